//! Lets plotters draw on a [`Canvas`], where its shapes can be measured, moved and joined with ours.

use std::convert::Infallible;

use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color as _, FontDesc, FontFamily, FontStyle, FontTransform, RGBColor, ShapeStyle, TextStyle};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};

use super::{Align, Canvas, Rect, Spot, Stroke, Text, distance};
use crate::figure::Color;

/// Plotters takes whole coordinates, so it is given this many to a pixel.
const UNITS: f64 = 10.0;
/// Plotters' font size for each unit of the em.
const SIZE_PER_EM: f64 = 1.24;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (length(self.bounds().width()), length(self.bounds().height()))
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &color, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.line(corners(path), stroke(style));
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.polygon(corners(path), color(style.color()), style.color().alpha);
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        if fill {
            self.rect(Rect::between(spot(from), spot(to)), color(style.color()));
        } else {
            self.outline(&[from, (to.0, from.1), to, (from.0, to.1)].map(spot), stroke(style));
        }
        Ok(())
    }

    /// Leaves out rings. Plotters puts one in each error bar, where our charts have a marker of their own.
    fn draw_circle<S: BackendStyle>(&mut self, center: BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        if fill {
            self.circle(spot(center), f64::from(radius) / UNITS, color(style.color()), None);
        }
        Ok(())
    }

    /// Turned text also hangs from its top anchor, so that upright tick labels clear their axis.
    fn draw_text<S: BackendTextStyle>(&mut self, content: &str, style: &S, at: BackendCoord) -> Drawn {
        let (text, (x, y)) = (text(content, style), spot(at));
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.5,
            VPos::Center => 0.0,
            VPos::Bottom => -0.5,
        };
        self.text((x, y + drop * text.area((x, y)).height()), text);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, content: &str, style: &S) -> Drawn<(u32, u32)> {
        let text = text(content, style);
        Ok((length(text.width()), length(text.size)))
    }
}

impl Stroke {
    pub(crate) fn style(&self) -> ShapeStyle {
        ShapeStyle { color: rgb(self.color).to_rgba(), filled: false, stroke_width: length(self.width) }
    }
}

impl Text {
    /// Its looks, for plotters. The top is the one anchor whose place does not depend on the font that a browser picks.
    pub(crate) fn style(&self) -> TextStyle<'static> {
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        let turn = if self.upward { FontTransform::Rotate270 } else { FontTransform::None };
        let side = match self.align {
            Align::Left => HPos::Left,
            Align::Center => HPos::Center,
            Align::Right => HPos::Right,
        };
        let font = FontDesc::new(FontFamily::SansSerif, f64::from(length(self.size)) * SIZE_PER_EM, weight);
        font.transform(turn).color(&rgb(self.color)).pos(Pos::new(side, VPos::Top))
    }
}

/// Pixels in plotters' units.
pub(crate) fn length(pixels: f64) -> u32 {
    (pixels * UNITS).round() as u32
}

pub(super) fn coordinates((x, y): Spot) -> BackendCoord {
    ((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}

pub(crate) fn spot((x, y): BackendCoord) -> Spot {
    (f64::from(x) / UNITS, f64::from(y) / UNITS)
}

pub(crate) fn rgb(Color(red, green, blue): Color) -> RGBColor {
    RGBColor(red, green, blue)
}

fn color(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> Color {
    Color(red, green, blue)
}

fn stroke(style: &impl BackendStyle) -> Stroke {
    Stroke::new(color(style.color()), f64::from(style.stroke_width()) / UNITS)
}

fn text(content: &str, style: &impl BackendTextStyle) -> Text {
    let align = match style.anchor().h_pos {
        HPos::Left => Align::Left,
        HPos::Center => Align::Center,
        HPos::Right => Align::Right,
    };
    let size = (style.size() / SIZE_PER_EM).round() / UNITS;
    let text = Text::new(content).size(size).color(color(style.color())).align(align);
    if matches!(style.transform(), FontTransform::Rotate270) { text.upward() } else { text }
}

/// Without those that are too close together to see, which would only swell the file.
fn corners(path: impl IntoIterator<Item = BackendCoord>) -> Vec<Spot> {
    let mut corners: Vec<Spot> = path.into_iter().map(spot).collect();
    corners.dedup_by(|next, last| distance(*last, *next) < 0.5);
    corners
}
