//! A picture as a list of shapes.

use super::geometry::{cross, regular, star};
use super::{Rect, Spot, Text};
use crate::figure::{Color, Marker, Style};

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub(super) color: Color,
    pub(crate) width: f64,
    pub(crate) dashes: Option<Dashes>,
}

/// The lengths of a dash and of the gap after it, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dashes {
    pub(crate) dash: f64,
    pub(crate) gap: f64,
    /// How many dots a chart puts in each gap.
    pub(crate) dots: u32,
}

impl Stroke {
    /// A solid line this many pixels wide.
    pub const fn new(color: Color, width: f64) -> Self {
        Self { color, width, dashes: None }
    }

    /// Makes it dashed.
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { dashes: Some(Dashes { dash: 3.0 + self.width, gap: 2.0 + self.width, dots: 0 }), ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Line(Vec<Spot>, Stroke),
    /// Its corners, colour and opacity.
    Polygon(Vec<Spot>, Color, f64),
    Rect(Rect, Color),
    Disc(Spot, f64, Color),
    Text(Spot, Text),
}

/// A free drawing in pixels, from the top left. Later shapes cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    bounds: Rect,
    pub(crate) shapes: Vec<Shape>,
}

impl Canvas {
    /// An empty canvas.
    pub fn new(width: f64, height: f64) -> Self {
        Self { bounds: Rect::new(0.0, 0.0, width, height), shapes: Vec::new() }
    }

    /// Its whole area.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Changes its size, and leaves the shapes where they are.
    pub fn resize(&mut self, width: f64, height: f64) {
        self.bounds = Rect::new(0.0, 0.0, width, height);
    }

    /// A line through these points.
    pub fn line(&mut self, points: impl IntoIterator<Item = (f64, f64)>, stroke: Stroke) {
        let points: Vec<Spot> = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.shapes.extend((points.len() > 1).then_some(Shape::Line(points, stroke)));
    }

    /// A filled polygon. An `opacity` under 1 lets what is beneath show through.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = (f64, f64)>, color: Color, opacity: f64) {
        self.shapes.push(Shape::Polygon(corners.into_iter().collect(), color, opacity));
    }

    /// A filled rectangle.
    pub fn rect(&mut self, area: Rect, color: Color) {
        self.shapes.push(Shape::Rect(area, color));
    }

    /// A filled rectangle with round corners and perhaps an outline.
    pub fn rounded(&mut self, area: Rect, radius: f64, fill: Color, outline: Option<Stroke>) {
        self.outlined(area.rounded(radius), fill, outline);
    }

    /// A filled circle, perhaps with a solid outline.
    pub fn circle(&mut self, center: (f64, f64), radius: f64, fill: Color, outline: Option<Stroke>) {
        match outline {
            None => self.shapes.push(Shape::Disc(center, radius, fill)),
            Some(stroke) => {
                self.circle(center, radius + stroke.width / 2.0, stroke.color, None);
                self.circle(center, radius - stroke.width / 2.0, fill, None);
            }
        }
    }

    /// A data point that looks as large as a circle of this radius.
    pub fn marker(&mut self, center: (f64, f64), radius: f64, style: Style, hollow: bool) {
        let rim = (radius * 0.4).min(1.5);
        let (fill, outline) =
            if hollow { (Color::WHITE, Some(Stroke::new(style.color, rim))) } else { (style.color, None) };
        let radius = if hollow { radius - rim / 3.0 } else { radius };
        let (sides, start, scale) = match style.marker {
            Marker::Circle => return self.circle(center, radius, fill, outline),
            Marker::Square => (4, 0.125, 1.25),
            Marker::Diamond => (4, 0.0, 1.3),
            Marker::Up => (3, 0.75, 1.4),
            Marker::Down => (3, 0.25, 1.4),
            Marker::Pentagon => (5, 0.75, 1.18),
            Marker::Right => (3, 0.0, 1.4),
            Marker::Left => (3, 0.5, 1.4),
            Marker::Star => return self.outlined(star(center, radius * 1.6), fill, outline),
            Marker::Plus => return self.outlined(cross(center, radius * 1.45, 0.0), fill, outline),
            Marker::Cross => return self.outlined(cross(center, radius * 1.45, 0.125), fill, outline),
        };
        self.outlined(regular(center, radius * scale, sides, start), fill, outline);
    }

    /// A line of text whose vertical middle is at `at`.
    pub fn text(&mut self, at: (f64, f64), text: Text) {
        if !text.content.is_empty() {
            self.shapes.push(Shape::Text(at, text));
        }
    }

    /// Lines of text from `top` down. Returns their height.
    pub fn paragraph(&mut self, (x, top): (f64, f64), lines: Vec<Text>) -> f64 {
        lines.into_iter().fold(0.0, |height, line| {
            let leading = line.leading();
            self.text((x, top + height + leading / 2.0), line);
            height + leading
        })
    }

    /// Another canvas, with its top left corner at this place.
    pub fn place(&mut self, (left, top): (f64, f64), other: Self) {
        let shift = |spot: &mut Spot| *spot = (spot.0 + left, spot.1 + top);
        for mut shape in other.shapes {
            match &mut shape {
                Shape::Line(spots, _) | Shape::Polygon(spots, ..) => spots.iter_mut().for_each(shift),
                Shape::Rect(area, _) => {
                    *area = Rect::new(area.left + left, area.top + top, area.width(), area.height())
                }
                Shape::Disc(spot, ..) | Shape::Text(spot, _) => shift(spot),
            }
            self.shapes.push(shape);
        }
    }

    pub(crate) fn text_sizes(&self) -> impl Iterator<Item = f64> {
        self.shapes.iter().filter_map(|shape| if let Shape::Text(_, text) = shape { Some(text.size) } else { None })
    }

    fn outlined(&mut self, corners: Vec<Spot>, fill: Color, outline: Option<Stroke>) {
        self.polygon(corners.iter().copied(), fill, 1.0);
        if let Some(stroke) = outline {
            self.outline(&corners, stroke);
        }
    }

    pub(super) fn outline(&mut self, corners: &[Spot], stroke: Stroke) {
        // Going on past the first corner gives it a joint like the others.
        let closing = if stroke.dashes.is_some() { 1 } else { 2 };
        self.line(corners.iter().chain(corners.iter().take(closing)).copied(), stroke);
    }

    #[cfg(test)]
    pub(crate) fn texts(&self) -> Vec<(&str, Rect)> {
        let texts = self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(at, text) => Some((text.content.as_str(), text.area(*at))),
            _ => None,
        });
        texts.collect()
    }
}
