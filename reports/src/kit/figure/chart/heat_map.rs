//! A value for each pair of two settings, as a grid of colours.

use plotters::element::Rectangle;
use plotters::style::Color as _;
use plotters::style::colors::colormaps::ViridisRGB;

use super::plot::{Plot, Side};
use super::scale::{Scale, tick_label};
use super::{Axis, no_data};
use crate::figure::draw::{length, rgb};
use crate::figure::{Canvas, Color, Drawing, Figure, Heading, Layout, Medium, Rect, Stroke};

/// A grid of values. A cell shows its number if there is room, and is blank if it has none.
#[derive(Clone, Debug)]
#[must_use]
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

    /// A scale with each name at its number. Some are left out if `length` pixels cannot hold them all.
    fn scale(&self, length: f64, medium: Medium) -> Scale {
        let count = self.names.len() as f64;
        let labels = self.names.iter().map(|name| tick_label(name, medium).fitted(medium.pick(170.0, 125.0)));
        let ticks = (0..).map(f64::from).zip(labels).step_by((15.0 * count / length).ceil() as usize);
        Scale::between(-0.5, count - 0.5).with_ticks(ticks)
    }
}

impl HeatMap {
    /// A map whose colours follow the axis `value`.
    pub fn new(heading: impl Into<Heading>, value: Axis) -> Self {
        let (columns, rows) = Default::default();
        Self { heading: heading.into(), value, columns, rows, cells: Vec::new(), outlined: Vec::new(), is_cost: false }
    }

    /// Sets what varies across, and its values from the left.
    pub fn columns(self, title: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: NamedAxis::new(title, names), ..self }
    }

    /// Sets what varies upward, and its values from the bottom.
    pub fn rows(self, title: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { rows: NamedAxis::new(title, names), ..self }
    }

    /// Adds cells as (column, row, value).
    pub fn cells(mut self, cells: impl IntoIterator<Item = (usize, usize, f64)>) -> Self {
        self.cells.extend(cells);
        self
    }

    /// If the value is a cost, makes the least the brightest, so that bright is good in every map.
    pub(crate) fn cost(self, is_cost: bool) -> Self {
        Self { is_cost, ..self }
    }

    /// Draws a frame around a cell, such as the best one.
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
        let (columns, rows) = (self.columns.names.len() as f64, self.rows.names.len() as f64);
        let height = medium.pick((rows * 44.0).clamp(220.0, 520.0), (rows * 24.0).clamp(170.0, 340.0));
        let y = self.rows.scale(height, medium);
        let (left, right) = medium.pick((36.0, 140.0), (24.0, 84.0));
        let area =
            Rect { left: y.widest_label() + left, top: 8.0, right: medium.width() - right, bottom: 8.0 + height };
        let x = self.columns.scale(area.width(), medium);
        let (across, down) = (area.width() / columns, height / rows);
        let is_level = x.widest_label() + 8.0 < across;
        let title_y = area.bottom + 24.0 + if is_level { 12.0 } else { x.widest_label() };

        let mut canvas = Canvas::new(medium.width(), title_y + 10.0);
        canvas.text((area.center().0, title_y), medium.text(&self.columns.title, 13.0).centered().fitted(area.width()));
        canvas.text((7.0, area.center().1), medium.text(&self.rows.title, 13.0).centered().fitted(height).upward());
        // In grey, any fill would pass for a value.
        canvas.rounded(area, 0.0, medium.pick(Color::GRID, Color::WHITE), Some(Stroke::new(Color::GRID, 1.0)));

        let mut plot = Plot::new(area, x, y, Side::Left);
        plot.mesh(medium, |mesh| {
            let label = tick_label("", medium);
            mesh.disable_mesh().x_label_style(if is_level { label } else { label.upward() }.style());
        });
        let shade = self.value.fit(self.cells.iter().map(|cell| cell.2), 0.0);
        let cell =
            |column: usize, row: usize| [(-0.5, 0.5), (0.5, -0.5)].map(|(x, y)| (column as f64 + x, row as f64 + y));
        let mut numbers = Canvas::default();
        for &(column, row, value) in &self.cells {
            let color = self.color(shade.share(value));
            plot.draw([Rectangle::new(cell(column, row), rgb(color).filled())]);
            let label = medium.text(self.value.describe(value), 12.0).color(color.contrast()).centered();
            if label.width() + 6.0 < across && down > 16.0 {
                numbers.text(plot.spot((column as f64, row as f64)), label);
            }
        }
        for &(column, row) in &self.outlined {
            for stroke in [Stroke::new(Color::WHITE, 4.0), Stroke::new(Color::INK, 2.0)] {
                let (mut frame, inset) = (Rectangle::new(cell(column, row), stroke.style()), length(1.5));
                frame.set_margin(inset, inset, inset, inset);
                plot.draw([frame]);
            }
        }
        canvas.place((0.0, 0.0), plot.take());
        canvas.place((0.0, 0.0), numbers);
        let bar = Rect::new(area.right + medium.pick(20.0, 6.0), area.top, medium.pick(14.0, 8.0), height);
        self.draw_colour_bar(&mut canvas, bar, shade, medium);
        canvas
    }

    fn draw_colour_bar(&self, canvas: &mut Canvas, bar: Rect, shade: Scale, medium: Medium) {
        const STEPS: u8 = 64;
        let mut steps = Plot::new(bar, Scale::between(0.0, 1.0), Scale::between(0.0, STEPS.into()), Side::Right);
        // Each step reaches the top, so that no seam shows between them.
        steps.draw((0..STEPS).map(f64::from).map(|step| {
            Rectangle::new([(0.0, STEPS.into()), (1.0, step)], rgb(self.color(step / f64::from(STEPS - 1))).filled())
        }));
        canvas.place((0.0, 0.0), steps.take());

        let shade = shade.ticked(bar.height(), medium, |_| 30.0).with_labels_within(medium.pick(74.0, 46.0));
        let title_x = bar.right + shade.widest_label() + medium.pick(22.0, 17.0);
        canvas.text((title_x, bar.center().1), self.value.title(medium).fitted(bar.height()).upward());
        let mut ticks = Plot::new(bar, Scale::between(0.0, 1.0), shade, Side::Right);
        ticks.mesh(medium, |mesh| _ = mesh.disable_mesh().disable_x_axis());
        canvas.place((0.0, 0.0), ticks.take());
    }

    /// From viridis, whose brightness rises evenly for every kind of colour vision.
    fn color(&self, share: f64) -> Color {
        let (red, green, blue) = ViridisRGB::get_color(if self.is_cost { 1.0 - share } else { share }).rgb();
        Color(red, green, blue)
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
        assert_eq!([cost.color(0.0), gain.color(1.0)], [Color(254, 232, 37); 2]);
    }
}
