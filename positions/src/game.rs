//! The vocabulary that every game shares.

use serde::{Deserialize, Serialize};

/// A player, by colour. White starts in chess, Black in Connect6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The white pieces or stones.
    White,
    /// The black pieces or stones.
    Black,
}

impl Side {
    /// `White` or `Black`.
    pub fn name(self) -> &'static str {
        if self == Self::White { "White" } else { "Black" }
    }

    /// The other player.
    #[inline]
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Its first moves.
    Opening,
    /// Neither of the others.
    Middlegame,
    /// In chess, few pieces are left.
    Endgame,
}

impl Phase {
    /// In their order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// Its name in result files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }
}

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that applies, such as `checkmate` or `threefold repetition`.
    pub reason: &'static str,
}

/// Why a move cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// Why a position cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(pub(crate) String);
