//! Plane geometry in pixels, with y growing downward.

use std::f64::consts::TAU;

/// A place: x, then y.
pub(crate) type Spot = (f64, f64);

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The least x.
    pub left: f64,
    /// The least y.
    pub top: f64,
    /// The greatest x.
    pub right: f64,
    /// The greatest y.
    pub bottom: f64,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The rectangle with this centre and size.
    pub fn around((x, y): (f64, f64), width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The rectangle with these opposite corners.
    pub fn between(a: (f64, f64), b: (f64, f64)) -> Self {
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) }
    }

    /// Its width.
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    /// Its height.
    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// Its centre.
    pub fn center(&self) -> (f64, f64) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// The rectangle with every side moved outward, or inward if `by` is negative.
    #[must_use]
    pub fn grown(&self, by: f64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub(crate) fn encloses(&self, other: &Self) -> bool {
        self.left <= other.left && other.right <= self.right && self.top <= other.top && other.bottom <= self.bottom
    }

    /// The outline with its corners rounded, clockwise.
    pub(crate) fn rounded(&self, radius: f64) -> Vec<Spot> {
        const STEPS: usize = 5;
        let radius = radius.min(self.width() / 2.0).min(self.height() / 2.0);
        let core = self.grown(-radius);
        let corners =
            [(core.right, core.bottom), (core.left, core.bottom), (core.left, core.top), (core.right, core.top)];
        let arc = |(quarter, corner): (usize, Spot)| {
            (0..=STEPS).map(move |step| polar(corner, radius, (quarter * STEPS + step) as f64 / (4 * STEPS) as f64))
        };
        corners.into_iter().enumerate().flat_map(arc).collect()
    }
}

pub(crate) fn distance(a: Spot, b: Spot) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// Places from one end to the other, at most `spacing` apart.
pub(crate) fn along(from: Spot, to: Spot, spacing: f64) -> impl Iterator<Item = Spot> {
    let steps = (distance(from, to) / spacing).ceil().max(1.0);
    let shares = (0..=steps as usize).map(move |step| step as f64 / steps);
    shares.map(move |share| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share))
}

/// The corners of a regular polygon, clockwise, the first at `start` turns from the right.
pub(super) fn regular(center: Spot, radius: f64, sides: usize, start: f64) -> Vec<Spot> {
    (0..sides).map(|corner| polar(center, radius, start + corner as f64 / sides as f64)).collect()
}

/// The corners of an upright star with five points.
pub(super) fn star(center: Spot, radius: f64) -> Vec<Spot> {
    (0..10).map(|corner| polar(center, radius * [1.0, 0.45][corner % 2], 0.75 + corner as f64 / 10.0)).collect()
}

/// The corners of a cross whose first arm is `start` turns from the right.
pub(super) fn cross(center: Spot, radius: f64, start: f64) -> Vec<Spot> {
    const ARM: [(f64, f64); 3] = [(1.0, -0.04), (1.0, 0.04), (0.35, 0.125)];
    let arm = |arm: u8| ARM.map(|(reach, turns)| polar(center, radius * reach, start + f64::from(arm) / 4.0 + turns));
    (0..4).flat_map(arm).collect()
}

fn polar(center: Spot, radius: f64, turns: f64) -> Spot {
    (center.0 + radius * (turns * TAU).cos(), center.1 + radius * (turns * TAU).sin())
}
