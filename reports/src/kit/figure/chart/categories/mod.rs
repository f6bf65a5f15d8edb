//! Dots with intervals, or bars, in one row for each category.
//!
//! Names and values stand in columns of their own, so they cannot collide with the marks.

mod stacked;

use super::axis::Scale;
use super::{Axis, grey, no_data};
use crate::figure::{Align, Canvas, Color, Drawing, Figure, Heading, Key, Layout, Medium, Rect, Stroke, Style, Text};
use crate::{Interval, format};

const MOST_ROWS: usize = 200;
const NAME_WIDTH: f64 = 250.0;
const GAP: f64 = 22.0;
const REFERENCE: Color = Color(0xb9, 0xc1, 0xca);

/// One measure of every category, on its own axis.
#[derive(Clone, Debug)]
pub struct Panel {
    axis: Axis,
    bars: bool,
    rule: Option<f64>,
    reference: String,
    share: f64,
}

impl Panel {
    /// A dot for each value.
    pub fn dots(axis: Axis) -> Self {
        Self { axis, bars: false, rule: None, reference: "reference".into(), share: 1.0 }
    }

    /// A bar for each value, from 0, or from 1 on a log axis.
    pub fn bars(axis: Axis) -> Self {
        let origin = axis.origin();
        Self { bars: true, ..Self::dots(axis.including(origin)) }
    }

    /// Adds an upright line, such as at the value that means no change.
    #[must_use]
    pub fn rule(self, value: f64) -> Self {
        Self { rule: Some(value), ..self }
    }

    /// Names the source of the marks' reference values, such as `article`.
    #[must_use]
    pub fn reference(self, source: impl Into<String>) -> Self {
        Self { reference: source.into(), ..self }
    }

    /// Sets its width against the other panels, which each have 1 otherwise.
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self { share: share.clamp(0.2, 5.0), ..self }
    }
}

/// A published value or range, shown beside a measured one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    /// The lower end.
    pub low: f64,
    /// The upper end: the same as `low` for a single value.
    pub high: f64,
    /// The value as published, such as `30 to 40`.
    pub label: String,
}

/// One category's value in one panel. A number, an [`Interval`] or an `Option` of either converts to one.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    value: Option<Interval>,
    label: Option<String>,
    hollow: bool,
    reference: Option<Reference>,
}

impl Mark {
    /// A mark for this value.
    pub fn new(value: impl Into<Self>) -> Self {
        value.into()
    }

    /// Writes this in place of the value.
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// If `hollow`, marks the value as extrapolated.
    #[must_use]
    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }

    /// Shows a published value in grey behind the mark and in a column beside it.
    #[must_use]
    pub fn reference(self, reference: impl Into<Option<Reference>>) -> Self {
        Self { reference: reference.into(), ..self }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        let own = self.value.iter().flat_map(|value| [value.value, value.low, value.high]);
        own.chain(self.reference.iter().flat_map(|reference| [reference.low, reference.high]))
    }
}

impl From<Interval> for Mark {
    fn from(value: Interval) -> Self {
        Self { value: Some(value), ..Self::default() }
    }
}

impl From<f64> for Mark {
    fn from(value: f64) -> Self {
        Interval::exact(value).into()
    }
}

impl<T: Into<Mark>> From<Option<T>> for Mark {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::default, Into::into)
    }
}

/// One row of a [`CategoryChart`].
#[derive(Clone, Debug)]
pub struct Category {
    name: String,
    detail: String,
    style: Style,
    marks: Vec<Mark>,
}

impl Category {
    /// A row with no marks yet.
    pub fn new(name: impl Into<String>, style: Style) -> Self {
        Self { name: name.into(), detail: String::new(), style, marks: Vec::new() }
    }

    /// Adds small print under the name.
    #[must_use]
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Adds its mark in the next panel.
    #[must_use]
    pub fn mark(mut self, mark: impl Into<Mark>) -> Self {
        self.marks.push(mark.into());
        self
    }

    fn lines(&self, is_bold: bool) -> Vec<Text> {
        let name = Text::new(&self.name).size(13.0);
        let name = if is_bold { name.bold() } else { name };
        [name.wrapped(NAME_WIDTH, 3), Text::new(&self.detail).size(11.0).muted().wrapped(NAME_WIDTH, 2)].concat()
    }
}

/// Categories down the side, and one or more panels across.
#[derive(Clone, Debug)]
pub struct CategoryChart {
    heading: Heading,
    panels: Vec<Panel>,
    rows: Vec<Category>,
    given_rows: usize,
    keys: Vec<Key>,
}

impl CategoryChart {
    /// A chart of these rows, the first on top. It grows to hold up to 200, and says so if there are more.
    pub fn new(
        heading: impl Into<Heading>,
        panels: impl IntoIterator<Item = Panel>,
        rows: impl IntoIterator<Item = Category>,
    ) -> Self {
        let (panels, rows) = (Vec::from_iter(panels), Vec::from_iter(rows));
        Self { heading: heading.into(), panels, given_rows: rows.len(), rows, keys: Vec::new() }
    }

    /// Adds an entry to the legend.
    #[must_use]
    pub fn key(mut self, key: Key) -> Self {
        self.keys.push(key);
        self
    }

    /// Lays the chart out. `name` is the name of its files.
    pub fn figure(mut self, name: &str) -> Figure {
        self.rows.truncate(MOST_ROWS);
        self.rows.iter_mut().for_each(|row| row.marks.resize(self.panels.len(), Mark::default()));
        Figure::of(name, std::mem::take(&mut self.heading), self)
    }

    /// The panels side by side, for a screen.
    fn draw(&self, medium: Medium) -> Canvas {
        let has_details = self.rows.iter().any(|row| !row.detail.is_empty());
        let names: Vec<Vec<Text>> = self.rows.iter().map(|row| row.lines(has_details)).collect();
        let height = |lines: &[Text]| lines.iter().map(Text::leading).sum::<f64>();
        let pitch = names.iter().map(|lines| height(lines)).fold(18.0, f64::max) + 13.0;
        let columns: Vec<Vec<Column>> = (0..self.panels.len()).map(|panel| self.columns(panel, medium)).collect();
        let top = if columns.iter().any(|columns| columns.len() > 1) { 24.0 } else { 4.0 };
        let rows = Rows {
            middles: (0..names.len()).map(|row| top + (row as f64 + 0.5) * pitch).collect(),
            bottom: top + names.len() as f64 * pitch,
        };

        let mut left = widest(names.iter().flatten()) + GAP;
        let printed: f64 = columns.iter().flatten().map(|column| column.width() + GAP).sum();
        let shares: f64 = self.panels.iter().map(|panel| panel.share).sum();
        let gaps = 1.5 * GAP * self.panels.len().saturating_sub(1) as f64;
        let narrowest = self.panels.iter().map(|panel| panel.share).fold(f64::INFINITY, f64::min);
        let unit = ((medium.width() - left - printed - gaps) / shares).max(110.0 / narrowest);

        let mut canvas = Canvas::default();
        let (mut width, mut end) = (left, rows.bottom);
        for (row, lines) in names.into_iter().enumerate() {
            canvas.paragraph((0.0, rows.middles[row] - height(&lines) / 2.0), lines);
        }
        for (at, (panel, columns)) in self.panels.iter().zip(columns).enumerate() {
            let plot = Rect { left, top, right: left + unit * panel.share, bottom: rows.bottom };
            end = end.max(self.draw_panel(&mut canvas, at, plot, &rows, medium));
            let draw = |right: f64, column: Column| column.draw(&mut canvas, right + GAP, top - 12.0, &rows);
            width = columns.into_iter().fold(plot.right, draw);
            left = width + 1.5 * GAP;
        }
        canvas.resize(width, end);
        canvas
    }

    /// The values as text, and the reference values if there are any.
    fn columns(&self, at: usize, medium: Medium) -> Vec<Column> {
        let panel = &self.panels[at];
        let marks = || self.rows.iter().map(|row| &row.marks[at]);
        let value = |mark: &Mark| {
            let plain = mark.value.map_or(format::UNKNOWN.into(), |value| panel.axis.describe(value.value));
            medium.text(mark.label.as_ref().unwrap_or(&plain), 13.0).fitted(medium.pick(190.0, medium.width() * 0.42))
        };
        if marks().all(|mark| mark.reference.is_none()) {
            return vec![Column::new("", marks().map(value), medium)];
        }
        let reference = |mark: &Mark| {
            let label = mark.reference.as_ref().map_or(format::UNKNOWN, |reference| &reference.label);
            medium.text(label, 12.0).muted().fitted(medium.pick(130.0, medium.width() * 0.25))
        };
        vec![
            // An extrapolated value was not measured.
            Column::new(
                if marks().any(|mark| mark.hollow) { "estimate" } else { "measured" },
                marks().map(|mark| medium.pick(value(mark).bold(), value(mark))),
                medium,
            ),
            Column::new(&panel.reference, marks().map(reference), medium),
        ]
    }

    /// Returns where its axis ends.
    fn draw_panel(&self, canvas: &mut Canvas, at: usize, plot: Rect, rows: &Rows, medium: Medium) -> f64 {
        let panel = &self.panels[at];
        let values = self.rows.iter().flat_map(|row| row.marks[at].values()).chain(panel.rule);
        let scale = panel.axis.fit(values, 0.05, (plot.left, plot.right));
        let end = scale.draw_below(canvas, plot, medium);
        for (index, row) in self.rows.iter().enumerate() {
            let (mark, y) = (&row.marks[at], rows.middles[index]);
            if !panel.bars {
                canvas.line([(plot.left, y), (plot.right, y)], Stroke::new(Color::GRID, 1.0));
            }
            if let Some(reference) = &mark.reference {
                let (reach, rim) = medium.pick((13.0, 2.0), (6.0, 1.5));
                let span =
                    Rect::between((scale.place(reference.low), y - reach), (scale.place(reference.high), y + reach));
                canvas.rounded(span.grown(rim), rim, REFERENCE, None);
            }
            if let Some(value) = mark.value.filter(|value| panel.axis.shows(value.value)) {
                draw_mark(canvas, panel, &scale, (value, y), row.style, mark.hollow, medium);
            }
        }
        if let Some(x) = panel.rule.map(|value| scale.place(value)) {
            canvas.line([(x, plot.top), (x, plot.bottom)], Stroke::new(Color::MUTED, 1.0).dashed());
        }
        end
    }
}

impl Layout for CategoryChart {
    fn lay_out(&self, medium: Medium) -> Drawing {
        match medium {
            _ if self.rows.is_empty() => no_data(medium),
            Medium::Print { height, .. } => self.stacked(medium, height),
            Medium::Screen => Drawing {
                notes: first_rows(self.rows.len(), self.given_rows),
                ..Drawing::new(self.draw(medium), self.keys.clone())
            },
        }
    }
}

/// The note that rows are left out, if any are.
fn first_rows(shown: usize, given: usize) -> Vec<String> {
    Vec::from_iter((shown < given).then(|| format!("The first {shown} of {given} rows.")))
}

impl Key {
    /// The legend's entry for the reference values of a [`CategoryChart`].
    pub fn reference(label: impl Into<String>) -> Self {
        Self::swatch(label, REFERENCE)
    }
}

fn draw_mark(
    canvas: &mut Canvas,
    panel: &Panel,
    scale: &Scale,
    (value, y): (Interval, f64),
    style: Style,
    hollow: bool,
    medium: Medium,
) {
    let (half_bar, radius) = medium.pick((7.0, 5.0), (4.5, 3.6));
    let style = Style { color: medium.pick(style.color, grey::of_mark(style.color, panel.bars)), ..style };
    let x = scale.place(value.value);
    if panel.bars {
        let bar = Rect::between((scale.place(panel.axis.origin()), y - half_bar), (x, y + half_bar));
        let fill = if hollow { style.color.toward(Color::WHITE, 0.85) } else { style.color };
        canvas.rounded(bar, 1.5, fill, hollow.then(|| Stroke::new(style.color, 1.2).dashed()));
    }
    if value.low < value.high {
        let stroke =
            if panel.bars { Stroke::new(Color::INK, 1.2) } else { Stroke::new(style.color, medium.pick(1.8, 1.3)) };
        let ends = [value.low, value.high].map(|end| (scale.place(end), y));
        if panel.bars && style.color.contrast() == Color::WHITE {
            // Ink alone would be lost on a dark bar.
            canvas.error_bar(ends, Stroke::new(Color::WHITE, 2.8));
        }
        canvas.error_bar(ends, stroke);
    }
    if !panel.bars {
        canvas.marker((x, y), radius, style, hollow);
    }
}

/// The height of each row's mark, and where the last row ends.
struct Rows {
    middles: Vec<f64>,
    bottom: f64,
}

struct Column {
    title: Text,
    cells: Vec<Text>,
}

impl Column {
    fn new(title: &str, cells: impl Iterator<Item = Text>, medium: Medium) -> Self {
        Self { title: medium.text(title, 11.0).muted().fitted(130.0), cells: cells.collect() }
    }

    fn width(&self) -> f64 {
        widest(self.cells.iter().chain([&self.title]))
    }

    /// Returns where it ends on the right.
    fn draw(self, canvas: &mut Canvas, left: f64, title_y: f64, rows: &Rows) -> f64 {
        let right = left + self.width();
        canvas.text((right, title_y), self.title.align(Align::Right));
        for (cell, &y) in self.cells.into_iter().zip(&rows.middles) {
            canvas.text((right, y), cell.align(Align::Right));
        }
        right
    }
}

fn widest<'a>(texts: impl Iterator<Item = &'a Text>) -> f64 {
    texts.map(Text::width).fold(0.0, f64::max)
}
