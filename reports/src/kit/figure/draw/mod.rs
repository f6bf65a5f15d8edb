//! Shapes and text on a canvas, and how they become SVG, PNG and PDF.

mod canvas;
mod geometry;
mod paint;
mod pdf;
mod raster;
mod text;

pub use canvas::{Canvas, Stroke};
pub use geometry::Rect;
pub(super) use geometry::{Spot, along, distance};
pub(super) use paint::svg;
pub(super) use pdf::pdf;
pub(crate) use raster::png;
pub(crate) use text::font;
pub use text::{Align, Text};
