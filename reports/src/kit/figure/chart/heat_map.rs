//! A value for each pair of two settings, as a grid of colours.

use super::{Axis, no_data};
use crate::figure::{Align, Canvas, Color, Drawing, Figure, Heading, Layout, Medium, Rect, Stroke, Text};

/// Samples of viridis, whose brightness rises evenly for every kind of colour vision.
const RAMP: [Color; 5] =
    [Color(68, 1, 84), Color(59, 82, 139), Color(33, 145, 140), Color(94, 201, 98), Color(253, 231, 37)];

/// A grid of values. A cell shows its number if there is room, and is blank if it has none.
#[derive(Clone, Debug)]
pub struct HeatMap {
    heading: Heading,
    value: Axis,
    columns: NamedAxis,
    rows: NamedAxis,
    cells: Vec<(usize, usize, f64)>,
    outlined: Vec<(usize, usize)>,
    is_cost: bool,
}

#[derive(Clone, Debug, Default)]
struct NamedAxis {
    title: String,
    names: Vec<String>,
}

impl NamedAxis {
    fn new(title: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.into(), names: names.into_iter().map(Into::into).collect() }
    }

    fn labels(&self, medium: Medium) -> (Vec<Text>, f64) {
        let labels: Vec<Text> =
            self.names.iter().map(|name| medium.text(name, 11.5).muted().fitted(medium.pick(170.0, 125.0))).collect();
        let widest = labels.iter().map(Text::width).fold(0.0, f64::max);
        (labels, widest)
    }
}

impl HeatMap {
    /// A map whose colours follow the axis `value`.
    pub fn new(heading: impl Into<Heading>, value: Axis) -> Self {
        let (columns, rows) = Default::default();
        Self { heading: heading.into(), value, columns, rows, cells: Vec::new(), outlined: Vec::new(), is_cost: false }
    }

    /// Sets what varies across, and its values from the left.
    #[must_use]
    pub fn columns(self, title: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: NamedAxis::new(title, names), ..self }
    }

    /// Sets what varies upward, and its values from the bottom.
    #[must_use]
    pub fn rows(self, title: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { rows: NamedAxis::new(title, names), ..self }
    }

    /// Adds cells as (column, row, value).
    #[must_use]
    pub fn cells(mut self, cells: impl IntoIterator<Item = (usize, usize, f64)>) -> Self {
        self.cells.extend(cells);
        self
    }

    /// If the value is a cost, makes the least the brightest, so that bright is good in every map.
    #[must_use]
    pub(crate) fn cost(self, is_cost: bool) -> Self {
        Self { is_cost, ..self }
    }

    /// Draws a frame around a cell, such as the best one.
    #[must_use]
    pub fn outline(mut self, column: usize, row: usize) -> Self {
        self.outlined.push((column, row));
        self
    }

    /// Lays the map out. `name` is the name of its files.
    pub fn figure(mut self, name: &str) -> Figure {
        let (columns, rows) = (self.columns.names.len(), self.rows.names.len());
        self.cells.retain(|&(column, row, value)| column < columns && row < rows && self.value.shows(value));
        Figure::of(name, std::mem::take(&mut self.heading), self)
    }

    fn draw(&self, medium: Medium) -> Canvas {
        let (row_labels, indent) = self.rows.labels(medium);
        let (columns, rows) = (self.columns.names.len() as f64, row_labels.len() as f64);
        let height = medium.pick((rows * 44.0).clamp(220.0, 520.0), (rows * 24.0).clamp(170.0, 340.0));
        let (left, right) = medium.pick((36.0, 140.0), (24.0, 84.0));
        let plot = Rect { left: indent + left, top: 8.0, right: medium.width() - right, bottom: 8.0 + height };
        let (across, down) = (plot.width() / columns, height / rows);
        let cell = |column: usize, row: usize| {
            Rect::new(plot.left + column as f64 * across, plot.bottom - (row + 1) as f64 * down, across, down)
        };

        let mut canvas = Canvas::default();
        // In grey, any fill would pass for a value.
        canvas.rounded(plot, 0.0, medium.pick(Color::GRID, Color::WHITE), Some(Stroke::new(Color::GRID, 1.0)));
        let shade = self.value.fit(self.cells.iter().map(|cell| cell.2), 0.0, (0.0, 1.0));
        for &(column, row, value) in &self.cells {
            let color = self.color(shade.place(value));
            canvas.rect(cell(column, row), color);
            let label = medium.text(self.value.describe(value), 12.0).color(color.contrast()).centered();
            if label.width() + 6.0 < across && down > 16.0 {
                canvas.text(cell(column, row).center(), label);
            }
        }
        for &(column, row) in &self.outlined {
            let edge = cell(column, row).grown(-1.5).rounded(1.0);
            for stroke in [Stroke::new(Color::WHITE, 4.0), Stroke::new(Color::INK, 2.0)] {
                canvas.line(edge.iter().chain(&edge[..2]).copied(), stroke);
            }
        }

        for (row, label) in row_labels.into_iter().enumerate().step_by((15.0 / down).ceil() as usize) {
            canvas.text((plot.left - 8.0, cell(0, row).center().1), label.align(Align::Right));
        }
        canvas.text((7.0, plot.center().1), medium.text(&self.rows.title, 13.0).centered().fitted(height).upward());
        let end = self.draw_columns(&mut canvas, plot, across, medium);
        self.draw_ramp(
            &mut canvas,
            Rect::new(plot.right + medium.pick(20.0, 6.0), plot.top, medium.pick(14.0, 8.0), height),
            medium,
        );
        canvas.resize(medium.width(), end);
        canvas
    }

    /// Names the columns, upright if they are too narrow, and returns where the names end.
    fn draw_columns(&self, canvas: &mut Canvas, plot: Rect, across: f64, medium: Medium) -> f64 {
        let (labels, widest) = self.columns.labels(medium);
        let is_level = widest + 8.0 < across;
        for (column, label) in labels.into_iter().enumerate().step_by((15.0 / across).ceil() as usize) {
            let x = plot.left + (column as f64 + 0.5) * across;
            if is_level {
                canvas.text((x, plot.bottom + 14.0), label.centered());
            } else {
                canvas.text((x, plot.bottom + 8.0), label.align(Align::Right).upward());
            }
        }
        let y = plot.bottom + 24.0 + if is_level { 12.0 } else { widest };
        canvas.text((plot.center().0, y), medium.text(&self.columns.title, 13.0).centered().fitted(plot.width()));
        y + 10.0
    }

    fn draw_ramp(&self, canvas: &mut Canvas, bar: Rect, medium: Medium) {
        const STEPS: u8 = 64;
        for step in 0..STEPS {
            let share = f64::from(step) / f64::from(STEPS);
            let color = self.color(f64::from(step) / f64::from(STEPS - 1));
            canvas.rect(Rect { bottom: bar.bottom - share * bar.height(), ..bar }, color);
        }
        let scale = self.value.fit(self.cells.iter().map(|cell| cell.2), 0.0, (bar.bottom, bar.top));
        let mut widest = 0.0_f64;
        for (y, label) in scale.ticks(medium, |_| 30.0) {
            let label = label.fitted(medium.pick(74.0, 46.0));
            widest = widest.max(label.width());
            canvas.line([(bar.right, y), (bar.right + 4.0, y)], Stroke::new(Color::MUTED, 1.0));
            canvas.text((bar.right + 7.0, y), label);
        }
        canvas.text(
            (bar.right + widest + medium.pick(22.0, 17.0), bar.center().1),
            self.value.title(medium).fitted(bar.height()).upward(),
        );
    }

    fn color(&self, share: f64) -> Color {
        let place = if self.is_cost { 1.0 - share } else { share } * (RAMP.len() - 1) as f64;
        let below = (place as usize).min(RAMP.len() - 2);
        RAMP[below].toward(RAMP[below + 1], place - below as f64)
    }
}

impl Layout for HeatMap {
    fn lay_out(&self, medium: Medium) -> Drawing {
        if self.cells.is_empty() { no_data(medium) } else { Drawing::new(self.draw(medium), Vec::new()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_cost_has_the_colour_of_the_greatest_gain() {
        let [gain, cost] = [false, true].map(|is_cost| HeatMap::new("", Axis::linear("")).cost(is_cost));
        assert_eq!([cost.color(0.0), gain.color(1.0)], [RAMP[4]; 2]);
    }
}
