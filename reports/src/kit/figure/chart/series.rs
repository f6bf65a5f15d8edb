//! The data of a [`Chart`](super::Chart).

use std::collections::HashSet;

use plotters::element::Polygon;
use plotters::series::DottedLineSeries;
use plotters::style::Color as _;

use super::grey::Pen;
use super::plot::{MarkerElement, Plot, Values};
use crate::Interval;
use crate::figure::draw::{length, rgb};
use crate::figure::frame::SAMPLE;
use crate::figure::{Key, Stroke, Style};

/// A line with more points than this has a marker on its last alone.
const MOST_MARKERS: usize = 40;
/// In print such a line has a marker at about every so many pixels, since its colour may be lost.
const MARKER_SPACING: f64 = 60.0;
/// The size of markers and the width of lines in print, against those on a screen.
const PRINT_SCALE: f64 = 0.72;

/// A data point. `(x, y)` converts to one, where either may be a number or an [`Interval`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Point {
    pub(super) x: Interval,
    pub(super) y: Interval,
    pub(super) label: String,
    hollow: bool,
}

impl Point {
    /// A point, with an error bar for each coordinate that is an [`Interval`].
    pub fn new(x: impl Into<Interval>, y: impl Into<Interval>) -> Self {
        Self { x: x.into(), y: y.into(), label: String::new(), hollow: false }
    }

    /// Writes this beside the point, where there is room.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// If `hollow`, marks it as extrapolated or less sure: it is drawn hollow, and the line to it dashed.
    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }

    pub(super) fn values(&self) -> Values {
        (self.x.value, self.y.value)
    }
}

impl<X: Into<Interval>, Y: Into<Interval>> From<(X, Y)> for Point {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x, y)
    }
}

/// Points that belong together. One with an empty name is left out of the legend.
#[derive(Clone, Debug)]
#[must_use]
pub struct Series {
    pub(super) name: String,
    pub(super) style: Style,
    kind: Kind,
    pub(super) points: Vec<Point>,
    band: bool,
    dashed: bool,
    /// Only in print.
    pen: Option<Pen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Line,
    Curve,
    Steps,
    Scatter,
}

impl Series {
    /// Marked points joined in their order.
    pub fn line(name: impl Into<String>, style: Style, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { name: name.into(), style, kind: Kind::Line, points, band: false, dashed: false, pen: None }
    }

    /// A line with a marker at its end alone.
    pub fn curve(name: impl Into<String>, style: Style, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { kind: Kind::Curve, ..Self::line(name, style, points) }
    }

    /// A curve that holds each value until the next point.
    pub fn steps(name: impl Into<String>, style: Style, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { kind: Kind::Steps, ..Self::line(name, style, points) }
    }

    /// Points that are not joined.
    pub fn scatter(name: impl Into<String>, style: Style, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { kind: Kind::Scatter, ..Self::line(name, style, points) }
    }

    /// Shows the intervals of y as a shaded band, in place of error bars.
    pub fn band(self) -> Self {
        Self { band: true, ..self }
    }

    /// Dashes the whole line.
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Whether it has a line whose dashes are free to choose.
    pub(super) fn takes_pattern(&self) -> bool {
        self.kind != Kind::Scatter && !self.dashed
    }

    pub(super) fn print_with(&mut self, pen: Pen) {
        (self.style, self.pen) = (pen.style, Some(pen));
    }

    pub(super) fn key(&self) -> Option<Key> {
        // A longer sample with its marker at the end leaves a whole round of the dashes in view.
        let (width, x) = if self.stagger().is_some() { (34.0, 0.7) } else { (SAMPLE.0, 0.0) };
        let draw = |plot: &mut Plot| {
            if self.kind != Kind::Scatter {
                plot.line(&[(-1.0, 0.0), (1.0, 0.0)], self.stroke(false));
            }
            let hollow = self.points.iter().all(|point| point.hollow);
            plot.draw([MarkerElement { at: (x, 0.0), radius: self.scaled(4.0), style: self.style, hollow }]);
        };
        (!self.name.is_empty() && !self.points.is_empty()).then(|| Key::plotted(width, &self.name, draw))
    }

    pub(super) fn draw_band(&self, plot: &mut Plot) {
        if self.has_band() {
            let edge = |end: fn(&Interval) -> f64| {
                self.path(self.points.iter().map(|point| (point.x.value, end(&point.y))).filter(|it| !it.1.is_nan()))
            };
            let outline = Vec::from_iter(edge(|y| y.high).into_iter().chain(edge(|y| y.low).into_iter().rev()));
            plot.draw([Polygon::new(outline, rgb(self.style.color).mix(self.scaled(0.16)))]);
        }
    }

    /// Draws the line, error bars and markers.
    pub(super) fn draw(&self, plot: &mut Plot) {
        if self.kind != Kind::Scatter {
            let pairs: Vec<&[Point]> = self.points.windows(2).collect();
            let is_unsure = |pair: &[Point]| pair.iter().any(|point| point.hollow);
            for run in pairs.chunk_by(|a, b| is_unsure(a) == is_unsure(b)) {
                let points = [&run[0][0]].into_iter().chain(run.iter().map(|pair| &pair[1]));
                plot.line(&self.path(points.map(Point::values)), self.stroke(is_unsure(run[0])));
            }
        }
        let is_crowded = self.points.len() > MOST_MARKERS;
        let marks_all = self.kind == Kind::Scatter || (self.kind == Kind::Line && !is_crowded);
        let style = self.style;
        let radius = self.scaled(match self.kind {
            Kind::Scatter if is_crowded => 2.6,
            Kind::Scatter => 5.0,
            _ => 3.8,
        });
        if let Some(stagger) = self.stagger().filter(|_| !marks_all) {
            let path = self.path(self.points.iter().map(Point::values));
            let marker = move |at| MarkerElement { at, radius, style, hollow: false };
            plot.draw(DottedLineSeries::new(path, length(stagger * MARKER_SPACING), length(MARKER_SPACING), marker));
        }
        // A marker on top of another adds nothing but size to the file.
        let mut taken = HashSet::new();
        let cell = if self.points.len() > 5000 { radius } else { 0.5 };
        for (at, point) in self.points.iter().enumerate() {
            let (x, y) = plot.spot(point.values());
            let is_marked = marks_all || at + 1 == self.points.len() || !point.label.is_empty();
            if taken.insert(((x / cell) as i32, (y / cell) as i32, is_marked)) {
                let y = if self.has_band() { point.y.value.into() } else { point.y };
                plot.error_bars(point.x, y, Stroke::new(style.color, self.scaled(1.3)));
                plot.draw(is_marked.then(|| MarkerElement { at: point.values(), radius, style, hollow: point.hollow }));
            }
        }
    }

    fn stroke(&self, is_unsure: bool) -> Stroke {
        let mut stroke = Stroke::new(self.style.color, self.scaled(2.0));
        if self.stagger().is_some() {
            // Where dashes name the line, they cannot also say that it is unsure.
            stroke.dashes = self.pen.and_then(|pen| pen.dashes);
            stroke.width *= if is_unsure { 0.5 } else { 1.0 };
        } else if self.dashed || is_unsure {
            stroke = stroke.dashed();
        }
        stroke
    }

    fn has_band(&self) -> bool {
        self.band && self.points.len() > 1
    }

    fn stagger(&self) -> Option<f64> {
        self.pen?.stagger
    }

    fn scaled(&self, on_screen: f64) -> f64 {
        if self.pen.is_some() { on_screen * PRINT_SCALE } else { on_screen }
    }

    /// The corners of the line through `points`.
    fn path(&self, points: impl Iterator<Item = Values>) -> Vec<Values> {
        let mut path: Vec<Values> = Vec::new();
        for point in points {
            path.extend(path.last().filter(|_| self.kind == Kind::Steps).map(|last| (point.0, last.1)));
            path.push(point);
        }
        path
    }
}
