//! The scale of search values, and the mate distances at its ends.

use crate::Score;

/// The longest line that a search follows, extensions and quiescence included.
pub(crate) const MAX_PLY: usize = 128;
/// Beyond every value.
pub(crate) const INFINITY: i32 = 32_001;
/// A win on the board. A win in `n` plies is `MATE - n`.
const MATE: i32 = 32_000;
/// The largest value that is not a forced result.
pub(crate) const MAX_EVALUATION: i32 = 30_000;

/// The value of having lost, `ply` plies below the root.
pub(crate) fn loss_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

pub(crate) fn is_decisive(value: i32) -> bool {
    value.abs() > MAX_EVALUATION
}

pub(crate) fn plies_to_end(value: i32) -> Option<i32> {
    is_decisive(value).then(|| MATE - value.abs())
}

/// Measures a mate from `plies` further down the tree. The table holds mates as seen from their own node.
pub(crate) fn rebased(value: i32, plies: i32) -> i32 {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

pub(crate) fn score(value: i32) -> Score {
    match plies_to_end(value) {
        Some(plies) => Score::Mate(value.signum() * ((plies + 1) / 2)),
        None => Score::Cp(value),
    }
}

/// How some engine's values stand for mates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// A win on the board.
    pub(crate) mate: i32,
}

impl Scale {
    pub(crate) const OURS: Self = Self { mate: MATE };
    const LONGEST_MATE: i32 = 1000;
    pub(crate) const LEAST_MATE: i32 = 2 * Self::LONGEST_MATE;

    pub(crate) fn with_mate(mate: i32) -> Option<Self> {
        (mate >= Self::LEAST_MATE).then_some(Self { mate })
    }

    /// A value as users see it.
    pub(crate) fn score(self, value: i32) -> Score {
        match (self.mate - value.abs()).max(0) {
            plies @ ..Self::LONGEST_MATE => score(value.signum() * (MATE - plies)),
            _ => Score::Cp(value),
        }
    }

    /// An end of a window, unless it is open.
    pub(crate) fn bound(self, value: i32) -> Option<Score> {
        (value.abs() <= self.mate).then(|| self.score(value))
    }
}
