//! A position of any game, so that the harness is written once.

use crate::{GameKind, Outcome, Side, chess, connect6};

/// A whole turn in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A chess move. Castling is king-takes-rook here; [`Position::move_text`] spells it for users.
    Chess(cozy_chess::Move),
    /// A Connect6 turn.
    Connect6(connect6::Turn),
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
    /// A Connect6 position. It is always set up from the empty board.
    Connect6(connect6::Position),
}

impl Position {
    /// The position in which `game` begins.
    pub fn start(game: GameKind) -> Self {
        match game {
            GameKind::Chess => Self::Chess(chess::Position::default()),
            GameKind::Connect6 => Self::Connect6(connect6::Position::default()),
        }
    }

    /// The game that this is a position of.
    pub fn game(&self) -> GameKind {
        match self {
            Self::Chess(_) => GameKind::Chess,
            Self::Connect6(_) => GameKind::Connect6,
        }
    }

    /// The chess position, if this is one.
    pub fn as_chess(&self) -> Option<&chess::Position> {
        match self {
            Self::Chess(position) => Some(position),
            Self::Connect6(_) => None,
        }
    }

    /// The Connect6 position, if this is one.
    pub fn as_connect6(&self) -> Option<&connect6::Position> {
        match self {
            Self::Chess(_) => None,
            Self::Connect6(position) => Some(position),
        }
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        match self {
            Self::Chess(position) => position.side_to_move(),
            Self::Connect6(position) => position.side_to_move(),
        }
    }

    /// The moves played since the position was set up.
    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Chess(position) => position.moves().iter().copied().map(Move::Chess).collect(),
            Self::Connect6(position) => position.turns().iter().copied().map(Move::Connect6).collect(),
        }
    }

    /// Plays a move, or refuses an illegal one.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        match (self, played) {
            (Self::Chess(position), Move::Chess(played)) => position.play(played),
            (Self::Connect6(position), Move::Connect6(played)) => position.play(played),
            _ => Err(MoveError("that is a move of another game".to_owned())),
        }
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Chess(position) => position.outcome(),
            Self::Connect6(position) => position.outcome(),
        }
    }

    /// Reads a legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match self {
            Self::Chess(position) => position.parse_move(text).map(Move::Chess),
            Self::Connect6(position) => position.parse_move(text).map(Move::Connect6),
        }
    }

    /// A legal move as engines and result files spell it: `e2e4`, `e1g1` for castling, or `j9l11`.
    pub fn move_text(&self, spelt: Move) -> String {
        match (self, spelt) {
            (Self::Chess(position), Move::Chess(spelt)) => position.uci(spelt),
            (_, Move::Chess(spelt)) => spelt.to_string(),
            (_, Move::Connect6(spelt)) => spelt.to_string(),
        }
    }

    /// The position on one line: a six-field FEN in chess, the turns so far in Connect6.
    pub fn text(&self) -> String {
        match self {
            Self::Chess(position) => position.board().to_string(),
            Self::Connect6(position) => position.to_string(),
        }
    }
}
