//! One panel of a [`CategoryChart`](super::CategoryChart): its plot, and its values as columns of text.

use plotters::element::Rectangle;
use plotters::style::Color as _;

use super::{Category, Mark, Panel};
use crate::figure::chart::grey;
use crate::figure::chart::plot::{MarkerElement, Plot, Side};
use crate::figure::chart::scale::Scale;
use crate::figure::draw::rgb;
use crate::figure::{Canvas, Color, Key, Medium, Rect, Stroke, Style, Text};
use crate::format;

const REFERENCE: Color = Color(0xb9, 0xc1, 0xca);

/// A title, and then a text for each row.
pub(super) type Column = Vec<Text>;

impl Panel {
    /// The values of the rows' marks number `at` as text, and the reference values if there are any.
    pub(super) fn columns(&self, rows: &[Category], at: usize, medium: Medium) -> Vec<Column> {
        let marks = || rows.iter().map(|row| &row.marks[at]);
        let column = |title: &str, cell: &dyn Fn(&Mark) -> Text| {
            [medium.text(title, 11.0).muted().fitted(130.0)].into_iter().chain(marks().map(cell)).collect()
        };
        let value = |mark: &Mark| {
            let plain = mark.value.map_or(format::UNKNOWN.into(), |value| self.axis.describe(value.value));
            medium.text(mark.label.as_ref().unwrap_or(&plain), 13.0).fitted(medium.pick(190.0, medium.width() * 0.42))
        };
        if marks().all(|mark| mark.reference.is_none()) {
            return vec![column("", &value)];
        }
        let reference = |mark: &Mark| {
            let label = mark.reference.as_ref().map_or(format::UNKNOWN, |reference| &reference.label);
            medium.text(label, 12.0).muted().fitted(medium.pick(130.0, medium.width() * 0.25))
        };
        // An extrapolated value was not measured.
        let title = if marks().any(|mark| mark.hollow) { "estimate" } else { "measured" };
        vec![column(title, &|mark| medium.pick(value(mark).bold(), value(mark))), column(&self.reference, &reference)]
    }

    /// Plots the rows' marks number `at`, each at its depth in `middles`.
    pub(super) fn plot(&self, rows: &[Category], at: usize, middles: &[f64], area: Rect, medium: Medium) -> Canvas {
        let values = rows.iter().flat_map(|row| row.marks[at].values()).chain(self.rule);
        let x = self.axis.fit(values, 0.05).ticked_across(area.width(), medium);
        // A row's y is its depth on the canvas, negated since a plot's y grows upward.
        let guides = middles.iter().filter(|_| !self.bars).map(|middle| (-middle, Text::new("")));
        let mut plot = Plot::new(area, x, Scale::between(-area.bottom, -area.top).with_ticks(guides), Side::Left);
        plot.mesh(medium, |mesh| _ = mesh.disable_y_axis());
        let mut canvas = plot.take();
        for (row, &middle) in rows.iter().zip(middles) {
            if let Some(reference) = &row.marks[at].reference {
                // It has a rim in pixels, so that a single value shows too.
                let (reach, rim) = medium.pick((13.0, 2.0), (6.0, 1.5));
                let (from, to) =
                    (plot.spot((reference.low, reach - middle)), plot.spot((reference.high, -reach - middle)));
                canvas.rounded(Rect::between(from, to).grown(rim), rim, REFERENCE, None);
            }
            self.draw_mark(&mut plot, &row.marks[at], -middle, row.style, medium);
        }
        if let Some(x) = self.rule.filter(|&x| self.axis.shows(x)) {
            plot.line(&[(x, -area.top), (x, -area.bottom)], Stroke::new(Color::MUTED, 1.0).dashed());
        }
        canvas.place((0.0, 0.0), plot.take());
        canvas
    }

    fn draw_mark(&self, plot: &mut Plot, mark: &Mark, y: f64, style: Style, medium: Medium) {
        let Some(value) = mark.value.filter(|value| self.axis.shows(value.value)) else { return };
        let color = medium.pick(style.color, grey::of_mark(style.color, self.bars));
        if !self.bars {
            plot.error_bars(value, y.into(), Stroke::new(color, medium.pick(1.8, 1.3)));
            let (radius, style) = (medium.pick(5.0, 3.6), Style { color, ..style });
            return plot.draw([MarkerElement { at: (value.value, y), radius, style, hollow: mark.hollow }]);
        }
        let (start, end, half) = (self.axis.origin(), value.value, medium.pick(7.0, 4.5));
        let corners = [(start, y + half), (end, y + half), (end, y - half), (start, y - half), (start, y + half)];
        let fill = if mark.hollow { color.toward(Color::WHITE, 0.85) } else { color };
        plot.draw([Rectangle::new([corners[0], corners[2]], rgb(fill).filled())]);
        if mark.hollow {
            plot.line(&corners, Stroke::new(color, 1.2).dashed());
        }
        if color.contrast() == Color::WHITE {
            // Ink alone would be lost on a dark bar.
            plot.error_bars(value, y.into(), Stroke::new(Color::WHITE, 2.8));
        }
        plot.error_bars(value, y.into(), Stroke::new(Color::INK, 1.2));
    }
}

impl Key {
    /// The legend's entry for the reference values of a [`CategoryChart`](super::CategoryChart).
    pub fn reference(label: impl Into<String>) -> Self {
        Self::swatch(label, REFERENCE)
    }
}
