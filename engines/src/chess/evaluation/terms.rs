//! The layout of the evaluation's weights.

use std::ops::{Add, AddAssign, Mul};

use cozy_chess::Color;

/// Receives `count` times the weight at `index`, in favour of `color`. The engine sums these; the tuner lists them.
pub(super) trait TermSink {
    fn add(&mut self, color: Color, index: usize, count: u32);
}

/// A middlegame and an endgame value in one number, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pair(i32);

impl Pair {
    pub(crate) const fn new(middlegame: i16, endgame: i16) -> Self {
        Self(((endgame as i32) << 16) + middlegame as i32)
    }

    #[inline(always)]
    pub(crate) fn middlegame(self) -> i32 {
        (self.0 as i16).into()
    }

    #[inline(always)]
    pub(crate) fn endgame(self) -> i32 {
        (self.0 + 0x8000) >> 16
    }
}

impl Add for Pair {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<i32> for Pair {
    type Output = Self;
    #[inline(always)]
    fn mul(self, count: i32) -> Self {
        Self(self.0 * count)
    }
}

impl AddAssign for Pair {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Declares each term as the index of its first weight, and lists the terms with their sizes.
macro_rules! terms {
    ($($(#[doc = $about:literal])* $name:ident: $size:expr,)*) => {
        terms!(@offsets 0; $($(#[doc = $about])* $name: $size,)*);
        /// Each term's name and number of weights, in order.
        pub(crate) const TERMS: &[(&str, usize)] = &[$((stringify!($name), $size)),*];
    };
    (@offsets $at:expr; $(#[doc = $about:literal])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[doc = $about])*
        pub(super) const $name: usize = $at;
        terms!(@offsets $name + $size; $($rest)*);
    };
    (@offsets $at:expr;) => {
        pub(crate) const WEIGHT_COUNT: usize = $at;
    };
}

terms! {
    /// Each piece on each square, from its owner's side of the board, its material value included.
    PLACEMENT: 6 * 64,
    /// By the squares reached that no enemy pawn guards.
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    /// By the attacks on squares around the enemy king, without and then with a queen.
    KING_PRESSURE: 2 * 16,
    /// A knight, bishop, rook or queen can check from an unguarded square.
    SAFE_CHECK: 4,
    /// A pawn attacks a piece, a minor piece a major one, a rook a queen; anything attacks an undefended piece.
    THREAT: 4,
    /// Pawns one and two ranks ahead of the king, and the king's own file without one.
    SHELTER: 3,
    /// By rank.
    PASSED_PAWN: 8,
    /// By rank, if the square ahead is empty and unguarded.
    FREE_PASSED_PAWN: 8,
    /// By each king's distance from the square ahead, for each rank that the pawn has come.
    PASSED_PAWN_OWN_KING: 8,
    PASSED_PAWN_ENEMY_KING: 8,
    /// Isolated, doubled, defended and side-by-side pawns.
    PAWN_STRUCTURE: 4,
    /// On a file without its own pawns, and without any.
    ROOK_FILE: 2,
    BISHOP_PAIR: 1,
    /// A knight that a pawn defends and none can drive away.
    OUTPOST: 1,
    /// Having the move.
    TEMPO: 1,
}

pub(crate) type Weights = [Pair; WEIGHT_COUNT];
