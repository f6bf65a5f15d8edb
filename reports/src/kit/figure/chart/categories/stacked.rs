//! A [`CategoryChart`] in print, where panels that have no room side by side go one below the other.

use std::collections::HashSet;

use super::{Category, CategoryChart, Column, Rows, first_rows};
use crate::figure::chart::axis::PRINT_OVERHANG;
use crate::figure::layout::{Drawing, Medium};
use crate::figure::{Canvas, Color, Rect, Text};

const GAP: f64 = 9.0;
const PANEL_GAP: f64 = 2.0 * PRINT_OVERHANG;
const LINE: f64 = 13.0;
/// The height of a mark with the air around it.
const PITCH: f64 = 16.0;
const LEAST_PLOT: f64 = 75.0;
/// The most of the width that names take beside their marks.
const NAME_SHARE: f64 = 0.4;
/// The characters of names and details that a caption can take.
const LONGEST_DETAILS: usize = 1200;

/// A row's name and detail, as lines of texts that follow one another.
type Label = Vec<Vec<Text>>;

impl CategoryChart {
    /// As many rows as fit in `height`.
    pub(super) fn stacked(&self, medium: Medium, height: f64) -> Drawing {
        let mut shown = self.clone();
        let details = shown.take_long_details(medium);
        loop {
            let (body, count) = (shown.draw_stacked(medium), shown.rows.len());
            if body.bounds().height() <= height || count == 1 {
                let notes = details.into_iter().take(count).flatten().chain(first_rows(count, self.given_rows));
                return Drawing { body, legend: shown.keys, notes: notes.collect(), is_cut: count < self.rows.len() };
            }
            shown.rows.truncate(((count as f64 * height / body.bounds().height()) as usize).clamp(1, count - 1));
        }
    }

    /// Moves each row's detail to a sentence for the caption, if they would crowd the marks and the names suffice.
    fn take_long_details(&mut self, medium: Medium) -> Vec<Option<String>> {
        let is_long = |row: &Category| !row.detail.is_empty() && row.label(true, medium.width(), medium).len() > 1;
        let length: usize = self.rows.iter().map(|row| row.name.len() + row.detail.len()).sum();
        if !self.names_differ() || !self.rows.iter().any(is_long) || length > LONGEST_DETAILS {
            return Vec::new();
        }
        let sentence = |row: &mut Category| {
            let detail = std::mem::take(&mut row.detail);
            (!detail.is_empty()).then(|| format!("{} – {detail}", row.name))
        };
        self.rows.iter_mut().map(sentence).collect()
    }

    fn names_differ(&self) -> bool {
        self.rows.iter().map(|row| &row.name).collect::<HashSet<_>>().len() == self.rows.len()
    }

    fn draw_stacked(&self, medium: Medium) -> Canvas {
        let (mut canvas, mut next, mut top) = (Canvas::default(), 0, 0.0);
        while next < self.panels.len() {
            // The details are given once, unless the rows cannot be told apart without them.
            let (band, panels) = self.draw_band(next, next == 0 || !self.names_differ(), medium);
            let bottom = top + band.bounds().height();
            canvas.place((0.0, top), band);
            canvas.resize(medium.width(), bottom);
            (next, top) = (next + panels, bottom + GAP);
        }
        canvas
    }

    /// Draws the rows with as many panels as fit, from `first` on. Returns how many those are.
    fn draw_band(&self, first: usize, with_details: bool, medium: Medium) -> (Canvas, usize) {
        let width = medium.width();
        let mut columns: Vec<Vec<Column>> = (first..self.panels.len()).map(|at| self.columns(at, medium)).collect();
        // What some panels take besides their plots.
        let overhead = |panels: &[Vec<Column>]| {
            let printed: f64 = panels.iter().flatten().map(|column| column.width() + GAP).sum();
            printed + PANEL_GAP * (panels.len() - 1) as f64
        };
        let room_for_names = (width * NAME_SHARE).min(width - overhead(&columns[..1]) - LEAST_PLOT - GAP);
        let labels = |room: f64| self.rows.iter().map(|row| row.label(with_details, room, medium)).collect::<Vec<_>>();
        let beside = Some(labels(room_for_names))
            .filter(|labels| room_for_names > LEAST_PLOT / 2.0 && labels.iter().all(|label| label.len() <= 2));
        let indent = beside
            .as_ref()
            .map_or(0.0, |labels| labels.iter().flatten().map(|line| length(line)).fold(0.0, f64::max) + GAP);
        let mut left = indent.max(PRINT_OVERHANG);

        let shares = |count: usize| self.panels[first..first + count].iter().map(|panel| panel.share);
        let unit = |count: usize| (width - left - overhead(&columns[..count])) / shares(count).sum::<f64>();
        let fits = |&count: &usize| shares(count).all(|share| share * unit(count) >= LEAST_PLOT);
        let count = (1..=columns.len()).rfind(fits).unwrap_or(1);
        let unit = unit(count);
        columns.truncate(count);

        let top = if columns.iter().any(|columns| columns.len() > 1) { LINE + 1.0 } else { 2.0 };
        let (mut rows, mut names) = (Rows { middles: Vec::new(), bottom: top }, Canvas::default());
        let is_beside = beside.is_some();
        for label in beside.unwrap_or_else(|| labels(width)) {
            let text_height = LINE * label.len() as f64;
            let height = if is_beside { PITCH.max(text_height + 3.0) } else { text_height + PITCH + 4.0 };
            rows.middles.push(rows.bottom + if is_beside { height / 2.0 } else { text_height + PITCH / 2.0 - 1.5 });
            write(&mut names, label, rows.bottom + if is_beside { (height - text_height) / 2.0 } else { 0.0 });
            rows.bottom += height;
        }

        let (mut canvas, mut end) = (Canvas::default(), rows.bottom);
        for (at, columns) in (first..).zip(columns) {
            let plot = Rect { left, top, right: left + unit * self.panels[at].share, bottom: rows.bottom };
            end = end.max(self.draw_panel(&mut canvas, at, plot, &rows, medium));
            let draw = |right: f64, column: Column| column.draw(&mut canvas, right + GAP, top - LINE / 2.0, &rows);
            left = columns.into_iter().fold(plot.right, draw) + PANEL_GAP;
        }
        canvas.place((0.0, 0.0), names);
        canvas.resize(width, end);
        (canvas, count)
    }
}

impl Category {
    fn label(&self, with_detail: bool, width: f64, medium: Medium) -> Label {
        let detail = if with_detail { self.detail.as_str() } else { "" };
        let line = vec![medium.text(&self.name, 13.0), medium.text(detail, 11.0).muted()];
        if length(&line) <= width {
            return vec![line];
        }
        line.iter().flat_map(|text| text.wrapped(width, 3)).map(|text| vec![text]).collect()
    }
}

fn length(line: &[Text]) -> f64 {
    line.iter().map(Text::width).filter(|&width| width > 0.0).reduce(|sum, width| sum + GAP + width).unwrap_or(0.0)
}

fn write(canvas: &mut Canvas, label: Label, mut top: f64) {
    for line in label {
        // Above its mark, a label would be crossed by the lines of the grid.
        canvas.rect(Rect::new(0.0, top, length(&line) + 2.0, LINE), Color::WHITE);
        let mut left = 0.0;
        for text in line.into_iter().filter(|text| text.width() > 0.0) {
            let advance = text.width() + GAP;
            canvas.text((left, top + LINE / 2.0), text);
            left += advance;
        }
        top += LINE;
    }
}
