//! A position of any game, so that the harness is written once.

use crate::{GameKind, Outcome, Side, chess};

/// A whole turn in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A chess move. Castling is king-takes-rook here; [`Position::move_text`] spells it for users.
    Chess(cozy_chess::Move),
}

/// Why a move cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// A position of any game, with the moves that led to it from where it was set up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// A chess position.
    Chess(chess::Position),
}

impl Position {
    /// The position in which `game` begins.
    pub fn start(_game: GameKind) -> Self {
        Self::Chess(chess::Position::default())
    }

    /// The game that this is a position of.
    pub fn game(&self) -> GameKind {
        match self {
            Self::Chess(_) => GameKind::Chess,
        }
    }

    /// The chess position, if this is one.
    pub fn as_chess(&self) -> Option<&chess::Position> {
        match self {
            Self::Chess(position) => Some(position),
        }
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        match self {
            Self::Chess(position) => position.side_to_move(),
        }
    }

    /// The moves played since the position was set up.
    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Chess(position) => position.moves().iter().copied().map(Move::Chess).collect(),
        }
    }

    /// Plays a move, or refuses an illegal one.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        match (self, played) {
            (Self::Chess(position), Move::Chess(played)) => position.play(played),
        }
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Chess(position) => position.outcome(),
        }
    }

    /// Reads a legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match self {
            Self::Chess(position) => position.parse_move(text).map(Move::Chess),
        }
    }

    /// A legal move as engines and result files spell it: `e2e4`, or `e1g1` for castling.
    pub fn move_text(&self, spelt: Move) -> String {
        match (self, spelt) {
            (Self::Chess(position), Move::Chess(spelt)) => position.uci(spelt),
        }
    }

    /// The position on one line: a six-field FEN in chess.
    pub fn text(&self) -> String {
        match self {
            Self::Chess(position) => position.board().to_string(),
        }
    }
}
