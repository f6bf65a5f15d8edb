//! The kinds of chart, each a description that lays itself out and has plotters draw its plots.

mod axis;
mod categories;
mod grey;
mod heat_map;
mod labels;
mod plot;
mod scale;
mod series;
#[cfg(test)]
mod tests;
mod xy;

pub use axis::Axis;
pub use categories::{Category, CategoryChart, Mark, Panel, Reference};
pub use heat_map::HeatMap;
pub use series::{Point, Series};
pub use xy::{Chart, Rule};

use super::{Canvas, Color, Drawing, Medium};

/// A chart with nothing to draw.
fn no_data(medium: Medium) -> Drawing {
    let mut canvas = Canvas::new(medium.width(), 90.0);
    canvas.rounded(canvas.bounds(), 6.0, Color::GRID.toward(Color::WHITE, 0.5), None);
    canvas.text(canvas.bounds().center(), medium.text("No data", 14.0).muted().centered());
    Drawing::new(canvas, Vec::new())
}
