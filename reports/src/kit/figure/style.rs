//! Colours and markers, and which engine gets which.

use std::collections::HashMap;

/// An opaque colour: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    /// The background.
    pub const WHITE: Self = Self(255, 255, 255);
    /// Main text.
    pub const INK: Self = Self(0x1c, 0x23, 0x2b);
    /// Secondary text and reference lines.
    pub const MUTED: Self = Self(0x5c, 0x66, 0x72);
    /// Axes and quiet outlines.
    pub const FAINT: Self = Self(0xb4, 0xbc, 0xc5);
    /// Grid lines.
    pub const GRID: Self = Self(0xe6, 0xe9, 0xed);

    /// The colour that lies `share` of the way from this one to `other`.
    #[must_use]
    pub fn toward(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Ink or white: whichever reads better on this colour.
    #[must_use]
    pub fn contrast(self) -> Self {
        if self.brightness() > 135.0 { Self::INK } else { Self::WHITE }
    }

    /// The grey that it prints as, from 0 for black to 255.
    pub(super) fn brightness(self) -> f64 {
        0.299 * f64::from(self.0) + 0.587 * f64::from(self.1) + 0.114 * f64::from(self.2)
    }
}

/// The shape of a point, which tells series apart where colour cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
    /// A triangle that points up.
    Up,
    /// A triangle that points down.
    Down,
    /// A pentagon.
    Pentagon,
    /// A triangle that points right.
    Right,
    /// A triangle that points left.
    Left,
    /// A star with five points.
    Star,
    /// An upright cross.
    Plus,
    /// A slanted cross.
    Cross,
}

/// How one engine, or any other series, looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    /// Its colour.
    pub color: Color,
    /// Its marker.
    pub marker: Marker,
}

/// The palette of Okabe and Ito without its yellow, which is faint on white, and five of Paul Tol's muted colours.
const COLORS: [Color; 12] = [
    Color(0x00, 0x72, 0xb2),
    Color(0xd5, 0x5e, 0x00),
    Color(0x00, 0x9e, 0x73),
    Color(0xcc, 0x79, 0xa7),
    Color(0xe6, 0x9f, 0x00),
    Color(0x56, 0xb4, 0xe9),
    Color(0x33, 0x22, 0x88),
    Color(0x4d, 0x4d, 0x4d),
    Color(0x88, 0x22, 0x55),
    Color(0x99, 0x99, 0x33),
    Color(0x11, 0x77, 0x33),
    Color(0xaa, 0x44, 0x99),
];

const MARKERS: [Marker; 7] =
    [Marker::Circle, Marker::Square, Marker::Diamond, Marker::Up, Marker::Down, Marker::Pentagon, Marker::Right];

/// Names that own the style at their place here, so that figures of different runs agree.
const OWNERS: [&str; 8] = ["nmp", "tt", "lmr", "alphabeta", "ordered", "lmr-2005", "modern", "minimax"];

impl Style {
    /// Grey, for what is only background.
    pub const NEUTRAL: Self = Self { color: Color(0x8a, 0x93, 0x9e), marker: Marker::Circle };

    /// The style of the series at this place: blue, vermilion, green, and so on. The first 84 all differ.
    pub fn nth(index: usize) -> Self {
        Self { color: COLORS[index % COLORS.len()], marker: MARKERS[index % MARKERS.len()] }
    }
}

/// One style for each engine. A chess preset always has the same one; the others take those that are free, in order.
#[derive(Clone, Debug, Default)]
pub struct Palette {
    places: HashMap<String, usize>,
}

impl Palette {
    /// Styles for these engines. Give every figure of an experiment the same names in the same order.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let is_owned = |place: usize| OWNERS.get(place).is_some_and(|owner| names.iter().any(|name| name == owner));
        let mut free = (0..).filter(|&place| !is_owned(place));
        let mut places = HashMap::new();
        for name in &names {
            let owned = OWNERS.iter().position(|owner| owner == name);
            places.entry(name.clone()).or_insert_with(|| owned.or_else(|| free.next()).unwrap_or_default());
        }
        Self { places }
    }

    /// The style of `name`, or grey for a name that was not given.
    pub fn style(&self, name: &str) -> Style {
        self.places.get(name).map_or(Style::NEUTRAL, |&place| Style::nth(place))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_preset_keeps_its_style_and_no_two_engines_share_one() {
        let names: Vec<String> = (0..60).map(|n| format!("engine {n}")).chain(OWNERS.map(String::from)).collect();
        let palette = Palette::new(&names);
        assert_eq!(names.iter().map(|name| palette.style(name)).collect::<HashSet<_>>().len(), names.len());
        assert_eq!(palette.style("lmr"), Palette::new(["lmr"]).style("lmr"));
    }
}
