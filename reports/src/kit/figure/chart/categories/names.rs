//! The names of the rows of a [`CategoryChart`](super::CategoryChart), which decide how high each row is.

use super::{Category, gap};
use crate::figure::{Canvas, Color, Medium, Rect, Text};

pub(super) const LINE: f64 = 13.0;
/// The height of a printed mark with the air around it.
const PITCH: f64 = 16.0;
/// Names that are left less room than this stand above their marks.
const LEAST_WIDTH: f64 = 38.0;

/// Depths are from the top of the first row.
#[derive(Default)]
pub(super) struct Names {
    pub(super) canvas: Canvas,
    /// The depth of each row's mark.
    pub(super) middles: Vec<f64>,
    pub(super) height: f64,
    /// How far they push the plots to the right.
    pub(super) indent: f64,
}

impl Names {
    /// Beside the marks within `width`. In print, names that need more than two lines there all go above their marks.
    pub(super) fn new(rows: &[Category], with_details: bool, width: f64, medium: Medium) -> Self {
        let labels = |width: f64| rows.iter().map(move |row| row.label(with_details, width, medium));
        let tallest = labels(width).map(|label| label.bounds().height()).fold(18.0, f64::max);
        let mut names = Self::default();
        if medium == Medium::Screen || (width >= LEAST_WIDTH && tallest <= 2.0 * LINE) {
            for label in labels(width) {
                let size = label.bounds();
                let height = medium.pick(tallest + 13.0, PITCH.max(size.height() + 3.0));
                names.indent = names.indent.max(size.width() + gap(medium));
                names.add_row(label, (height - size.height()) / 2.0, height / 2.0, height);
            }
        } else {
            for label in labels(medium.width()) {
                let text = label.bounds().height();
                names.add_row(label, 0.0, text + PITCH / 2.0 - 1.5, text + PITCH + 4.0);
            }
        }
        names
    }

    fn add_row(&mut self, label: Canvas, label_top: f64, middle: f64, height: f64) {
        self.canvas.place((0.0, self.height + label_top), label);
        self.middles.push(self.height + middle);
        self.height += height;
    }
}

impl Category {
    /// Its name and detail, at most `width` wide. In print they share a line if they can.
    pub(super) fn label(&self, with_detail: bool, width: f64, medium: Medium) -> Canvas {
        let name = medium.text(&self.name, 13.0);
        let name = if with_detail && medium == Medium::Screen { name.bold() } else { name };
        let detail = medium.text(if with_detail { self.detail.as_str() } else { "" }, 11.0).muted();
        let indent = name.width() + if name.width() > 0.0 && detail.width() > 0.0 { gap(medium) } else { 0.0 };
        let mut label = Canvas::default();
        let mut write = |left: f64, top: f64, line: Text| {
            let area = Rect::new(left, top, line.width(), medium.pick(line.leading(), LINE));
            if medium != Medium::Screen {
                // Above its mark, a label would be crossed by the lines of the grid.
                label.rect(Rect { left: (left - gap(medium)).max(0.0), right: area.right + 2.0, ..area }, Color::WHITE);
            }
            label.text((left, area.center().1), line);
            label.resize(label.bounds().width().max(area.right), area.bottom);
            area.bottom
        };
        if medium != Medium::Screen && indent + detail.width() <= width {
            write(indent, 0.0, detail);
            write(0.0, 0.0, name);
        } else {
            let lines = [name.wrapped(width, 3), detail.wrapped(width, medium.pick(2, 3))].concat();
            lines.into_iter().fold(0.0, |top, line| write(0.0, top, line));
        }
        label
    }
}
