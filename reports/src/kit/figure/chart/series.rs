//! The data of a [`Chart`](super::Chart).

use std::collections::HashSet;

use super::axis::Scale;
use super::grey::Pen;
use super::labels::Labels;
use crate::Interval;
use crate::figure::draw::{Spot, along, distance};
use crate::figure::{Canvas, Key, Rect, Stroke, Style};

/// A line with more points than this has a marker on its last alone.
const MOST_MARKERS: usize = 40;
/// In print such a line has a marker at about every so many pixels, since its colour may be lost.
const MARKER_SPACING: f64 = 60.0;
/// The size of markers and the width of lines in print, against those on a screen.
const PRINT_SCALE: f64 = 0.72;

/// A data point. `(x, y)` converts to one, where either may be a number or an [`Interval`].
#[derive(Clone, Debug)]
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
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// If `hollow`, marks it as extrapolated or less sure: it is drawn hollow, and the line to it dashed.
    #[must_use]
    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }
}

impl<X: Into<Interval>, Y: Into<Interval>> From<(X, Y)> for Point {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x, y)
    }
}

/// Points that belong together. One with an empty name is left out of the legend.
#[derive(Clone, Debug)]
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
    #[must_use]
    pub fn band(self) -> Self {
        Self { band: true, ..self }
    }

    /// Dashes the whole line.
    #[must_use]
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
        let draw = |sample: &mut Canvas, area: Rect| {
            if self.kind != Kind::Scatter {
                self.draw_line(sample, &[area.left, area.right].map(|end| (end, area.center().1)), false);
            }
            // At the end, the marker leaves a whole round of the dashes in view.
            let x = if self.pattern().is_some() { area.right - 5.0 } else { area.center().0 };
            let is_hollow = self.points.iter().all(|point| point.hollow);
            sample.marker((x, area.center().1), self.scaled(4.0), self.style, is_hollow);
        };
        let key =
            if self.pattern().is_some() { Key::with_width(34.0, &self.name, draw) } else { Key::new(&self.name, draw) };
        (!self.name.is_empty() && !self.points.is_empty()).then_some(key)
    }

    pub(super) fn draw_band(&self, canvas: &mut Canvas, x: &Scale, y: &Scale) {
        if self.band && self.points.len() > 1 {
            let edge = |end: fn(&Interval) -> f64| {
                let spots = self.points.iter().map(|point| (x.place(point.x.value), y.place(end(&point.y))));
                self.path(spots.filter(|spot| !spot.1.is_nan()))
            };
            let outline = edge(|y| y.high).into_iter().chain(edge(|y| y.low).into_iter().rev());
            canvas.polygon(outline, self.style.color, self.scaled(0.16));
        }
    }

    /// Draws the line, error bars and markers, and tells `labels` to keep off them.
    pub(super) fn draw(&self, canvas: &mut Canvas, x: &Scale, y: &Scale, labels: &mut Labels) {
        let spot = |point: &Point| (x.place(point.x.value), y.place(point.y.value));
        if self.kind != Kind::Scatter {
            let pairs: Vec<&[Point]> = self.points.windows(2).collect();
            let is_unsure = |pair: &[Point]| pair.iter().any(|point| point.hollow);
            for run in pairs.chunk_by(|a, b| is_unsure(a) == is_unsure(b)) {
                let path = self.path([&run[0][0]].into_iter().chain(run.iter().map(|pair| &pair[1])).map(spot));
                labels.avoid_line(&path);
                self.draw_line(canvas, &path, is_unsure(run[0]));
            }
        }
        let is_crowded = self.points.len() > MOST_MARKERS;
        let marks_all = self.kind == Kind::Scatter || (self.kind == Kind::Line && !is_crowded);
        let radius = self.scaled(match self.kind {
            Kind::Scatter if is_crowded => 2.6,
            Kind::Scatter => 5.0,
            _ => 3.8,
        });
        if !marks_all {
            self.draw_spaced_markers(canvas, &self.path(self.points.iter().map(spot)), radius);
        }
        // A marker on top of another adds nothing but size to the file.
        let mut taken = HashSet::new();
        let cell = if self.points.len() > 5000 { radius } else { 0.5 };
        for (at, point) in self.points.iter().enumerate() {
            let center = spot(point);
            let is_marked = marks_all || at + 1 == self.points.len() || !point.label.is_empty();
            if !taken.insert(((center.0 / cell) as i32, (center.1 / cell) as i32, is_marked)) {
                continue;
            }
            if !self.band || self.points.len() == 1 {
                self.draw_bar(canvas, [point.y.low, point.y.high].map(|end| (center.0, y.place(end))), labels);
            }
            self.draw_bar(canvas, [point.x.low, point.x.high].map(|end| (x.place(end), center.1)), labels);
            if is_marked {
                canvas.marker(center, radius, self.style, point.hollow);
                labels.avoid_marker(center, radius);
            }
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, ends: [Spot; 2], labels: &mut Labels) {
        if distance(ends[0], ends[1]) > 1.0 {
            labels.avoid_line(&ends);
            canvas.error_bar(ends, Stroke::new(self.style.color, self.scaled(1.3)));
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, path: &[Spot], is_unsure: bool) {
        let stroke = |width: f64| Stroke::new(self.style.color, self.scaled(width));
        match self.pattern() {
            // Where dashes name the line, they cannot also say that it is unsure.
            Some(pattern) => canvas.patterned_line(path, stroke(if is_unsure { 1.0 } else { 2.0 }), pattern),
            None if self.dashed || is_unsure => canvas.line(path.iter().copied(), stroke(2.0).dashed()),
            None => canvas.line(path.iter().copied(), stroke(2.0)),
        }
    }

    /// Marks a printed line at intervals, if there are others to tell it from.
    fn draw_spaced_markers(&self, canvas: &mut Canvas, path: &[Spot], radius: f64) {
        let Some(Pen { pattern: Some(_), stagger, .. }) = self.pen else { return };
        let spots = path.windows(2).flat_map(|pair| along(pair[0], pair[1], 1.0).skip(1));
        for spot in spots.skip((stagger * MARKER_SPACING) as usize).step_by(MARKER_SPACING as usize) {
            canvas.marker(spot, radius, self.style, false);
        }
    }

    fn pattern(&self) -> Option<&'static [f64]> {
        self.pen?.pattern
    }

    fn scaled(&self, on_screen: f64) -> f64 {
        if self.pen.is_some() { on_screen * PRINT_SCALE } else { on_screen }
    }

    /// The line through `spots`, without the corners that are too close together to see.
    fn path(&self, spots: impl Iterator<Item = Spot>) -> Vec<Spot> {
        let mut path: Vec<Spot> = Vec::new();
        for spot in spots {
            match path.last() {
                Some(&last) if distance(last, spot) < 0.5 => continue,
                Some(&last) if self.kind == Kind::Steps => path.push((spot.0, last.1)),
                _ => {}
            }
            path.push(spot);
        }
        path
    }
}
