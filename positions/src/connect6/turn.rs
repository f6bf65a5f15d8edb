//! The stones that one side places at once.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::MoveError;

/// One stone or two. Their order does not matter: `j9l11` equals `l11j9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn(Point, Point);

impl Turn {
    /// Two stones, or one if the points are the same.
    #[inline]
    pub fn new(one: Point, other: Point) -> Self {
        Self(one.min(other), one.max(other))
    }

    /// One stone: the first turn of a game, or a turn that wins with its first stone.
    #[inline]
    pub fn single(point: Point) -> Self {
        Self(point, point)
    }

    /// The one or two points, in index order.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        [self.0, self.1].into_iter().take(if self.is_single() { 1 } else { 2 })
    }

    /// Both points, in index order. They are equal for a single stone.
    #[inline]
    pub fn pair(self) -> (Point, Point) {
        (self.0, self.1)
    }

    /// Whether this is one stone.
    #[inline]
    pub fn is_single(self) -> bool {
        self.0 == self.1
    }

    /// The turn in Cloudict's protocol: `JJ` or `JILK`.
    pub fn letters(self) -> String {
        self.points().map(Point::letters).collect()
    }
}

impl FromStr for Turn {
    type Err = MoveError;

    /// Reads `j10`, `j9l11`, `j9-l11`, `JILK` or `JJJJ`, in either case.
    fn from_str(text: &str) -> Result<Self, MoveError> {
        let read = || {
            let (first, rest) = Point::split_off(text.trim())?;
            if rest.is_empty() {
                return Some(Self::single(first));
            }
            let (second, rest) = Point::split_off(rest.trim_start_matches(['-', '+', ',', ' ']))?;
            rest.is_empty().then(|| Self::new(first, second))
        };
        read().ok_or_else(|| {
            let shown: String = text.chars().take(24).collect();
            MoveError(format!("{shown:?} is not one or two points from a1 to s19, such as j9l11"))
        })
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().try_for_each(|point| write!(f, "{point}"))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        for text in ["j9l11", "l11j9", "J9-L11", "JILK", "lkji", " j9, l11 "] {
            assert_eq!(text.parse::<Turn>().unwrap().to_string(), "j9l11", "{text}");
        }
        for text in ["j10", "JJ", "JJJJ", "J,10"] {
            assert_eq!(text.parse(), Ok(Turn::single(Point::CENTRE)), "{text}");
        }
        assert_eq!("a19s1".parse::<Turn>().unwrap().letters(), "SAAS");
    }

    #[test]
    fn points_off_the_board_are_refused() {
        for text in ["", "j", "t1", "a0", "a20", "JT", "j9l11m3", "j9é", "é", "j99999999999999999999999"] {
            assert!(text.parse::<Turn>().is_err(), "{text}");
        }
    }
}
