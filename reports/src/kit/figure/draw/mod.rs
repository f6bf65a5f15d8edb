//! Shapes and text on a canvas, and how they become SVG, PNG and PDF.

mod backend;
mod canvas;
mod convert;
mod geometry;
mod svg;
mod text;

pub(super) use backend::{length, rgb, spot};
pub use canvas::{Canvas, Stroke};
pub(super) use canvas::{Dashes, Shape};
pub(super) use convert::pdf;
pub(crate) use convert::png;
pub use geometry::Rect;
pub(super) use geometry::{Spot, along, distance};
pub(super) use svg::svg;
pub(crate) use text::font;
pub use text::{Align, Text};
