//! A position of any game, so that the harness is written once.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::{MoveError, Outcome, Phase, PositionError, Side, checkers, chess, connect6};

/// A game that plybench can search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameKind {
    /// Chess, Chess960 included.
    #[default]
    Chess,
    /// Connect6 on 19 × 19 points.
    Connect6,
    /// Checkers, or English draughts.
    Checkers,
}

/// A whole turn in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A chess move. Castling is king-takes-rook here; [`Position::move_text`] spells it for users.
    Chess(cozy_chess::Move),
    /// A Connect6 turn.
    Connect6(connect6::Turn),
    /// A checkers move, with all its jumps.
    Checkers(checkers::Move),
}

/// A position of any game, with the moves that led to it from where it was set up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// A chess position.
    Chess(chess::Position),
    /// A Connect6 position. It is always set up from the empty board.
    Connect6(connect6::Position),
    /// A checkers position.
    Checkers(checkers::Position),
}

impl Position {
    /// The position in which `game` begins.
    pub fn start(game: GameKind) -> Self {
        match game {
            GameKind::Chess => Self::Chess(chess::Position::default()),
            GameKind::Connect6 => Self::Connect6(connect6::Position::default()),
            GameKind::Checkers => Self::Checkers(checkers::Position::default()),
        }
    }

    /// Reads what [`text`](Self::text) writes: in chess, a FEN of four or six fields, or `startpos`.
    ///
    /// A position that needs a repair is refused; [`parse_repairing`](Self::parse_repairing) accepts it.
    pub fn parse(game: GameKind, text: &str) -> Result<Self, PositionError> {
        let (position, repairs) = Self::parse_repairing(game, text)?;
        match repairs.first() {
            // A repair reads "fault; remedy".
            Some(repair) => Err(PositionError(repair.split(';').next().unwrap_or(repair).to_owned())),
            None => Ok(position),
        }
    }

    /// Reads a position, and lists the faults that had one plain remedy, such as a stale castling flag.
    pub fn parse_repairing(game: GameKind, text: &str) -> Result<(Self, Vec<String>), PositionError> {
        match game {
            GameKind::Chess => {
                let (position, repairs) = chess::Position::parse(text, false).map_err(PositionError)?;
                Ok((Self::Chess(position), repairs))
            }
            GameKind::Connect6 => {
                let position = text.parse().map_err(|MoveError(cause)| PositionError(cause))?;
                Ok((Self::Connect6(position), Vec::new()))
            }
            GameKind::Checkers => {
                let (position, repairs) = checkers::Position::parse(text).map_err(PositionError)?;
                Ok((Self::Checkers(position), repairs))
            }
        }
    }

    /// The game that this is a position of.
    pub fn game(&self) -> GameKind {
        match self {
            Self::Chess(_) => GameKind::Chess,
            Self::Connect6(_) => GameKind::Connect6,
            Self::Checkers(_) => GameKind::Checkers,
        }
    }

    /// The chess position, if this is one.
    pub fn as_chess(&self) -> Option<&chess::Position> {
        match self {
            Self::Chess(position) => Some(position),
            _ => None,
        }
    }

    /// The Connect6 position, if this is one.
    pub fn as_connect6(&self) -> Option<&connect6::Position> {
        match self {
            Self::Connect6(position) => Some(position),
            _ => None,
        }
    }

    /// The checkers position, if this is one.
    pub fn as_checkers(&self) -> Option<&checkers::Position> {
        match self {
            Self::Checkers(position) => Some(position),
            _ => None,
        }
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        match self {
            Self::Chess(position) => position.side_to_move(),
            Self::Connect6(position) => position.side_to_move(),
            Self::Checkers(position) => position.board().side_to_move(),
        }
    }

    /// The moves played since the position was set up.
    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Chess(position) => position.moves().iter().copied().map(Move::Chess).collect(),
            Self::Connect6(position) => position.turns().iter().copied().map(Move::Connect6).collect(),
            Self::Checkers(position) => position.moves().iter().copied().map(Move::Checkers).collect(),
        }
    }

    /// The position before [`moves`](Self::moves) were played.
    #[must_use]
    pub fn setup(&self) -> Self {
        match self {
            Self::Chess(position) => Self::Chess(chess::Position::new(position.setup().clone())),
            Self::Connect6(_) => Self::start(GameKind::Connect6),
            Self::Checkers(position) => Self::Checkers(position.setup()),
        }
    }

    /// The same position without the moves that can no longer matter, so that a suite of games stays small.
    #[must_use]
    pub fn without_distant_past(self) -> Self {
        match self {
            Self::Chess(position) => Self::Chess(position.without_distant_past()),
            Self::Connect6(_) => self,
            Self::Checkers(position) => Self::Checkers(position.without_distant_past()),
        }
    }

    /// Plays a move, or refuses an illegal one.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        match (self, played) {
            (Self::Chess(position), Move::Chess(played)) => position.play(played),
            (Self::Connect6(position), Move::Connect6(played)) => position.play(played),
            (Self::Checkers(position), Move::Checkers(played)) => position.play(played),
            _ => Err(MoveError("that is a move of another game".to_owned())),
        }
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Chess(position) => position.outcome(),
            Self::Connect6(position) => position.outcome(),
            Self::Checkers(position) => position.outcome(),
        }
    }

    /// Whether `side` has the means to win. If not, its opponent draws by running out of time (FIDE's article 6.9).
    pub fn can_win(&self, side: Side) -> bool {
        self.as_chess().is_none_or(|position| position.can_mate(side))
    }

    /// The number of the next move, as [`turn_label`](Self::turn_label) shows it.
    pub fn move_number(&self) -> usize {
        match self {
            Self::Chess(position) => position.board().fullmove_number().into(),
            Self::Connect6(position) => position.turns().len() + 1,
            Self::Checkers(position) => position.move_number(),
        }
    }

    /// How far the game has come: by the pieces in chess, and otherwise by the number of the move.
    pub fn phase(&self) -> Phase {
        let by_number = || match self.move_number() {
            ..=6 => Phase::Opening,
            7..=30 => Phase::Middlegame,
            _ => Phase::Endgame,
        };
        self.as_chess().map_or_else(by_number, |position| chess::phase(position.board()))
    }

    /// The plies since the last capture or pawn move, in a game that counts them.
    pub fn quiet_plies(&self) -> Option<usize> {
        match self {
            Self::Chess(position) => Some(position.board().halfmove_clock().into()),
            Self::Connect6(_) => None,
            Self::Checkers(position) => Some(position.repeatable().len()),
        }
    }

    /// Every legal move. `None` in Connect6, whose rules list no moves.
    pub fn legal_moves(&self) -> Option<Vec<Move>> {
        match self {
            Self::Chess(position) => Some(position.legal_moves().into_iter().map(Move::Chess).collect()),
            Self::Connect6(_) => None,
            Self::Checkers(position) => Some(position.board().moves().into_iter().map(Move::Checkers).collect()),
        }
    }

    /// The number of sequences of exactly `depth` legal moves. `None` if `stop` was set first, or in Connect6, whose
    /// rules list no moves.
    pub fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        match self {
            Self::Chess(position) => chess::perft(position.board(), depth, stop),
            Self::Connect6(_) => None,
            Self::Checkers(position) => position.board().perft(depth, stop),
        }
    }

    /// Reads a legal move, spelt as by [`move_text`](Self::move_text) or [`move_name`](Self::move_name).
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match self {
            Self::Chess(position) => position.parse_move(text).map(Move::Chess),
            Self::Connect6(position) => position.parse_move(text).map(Move::Connect6),
            Self::Checkers(position) => position.board().parse_move(text).map(Move::Checkers),
        }
    }

    /// A legal move as engines and result files spell it: `e2e4`, `e1g1` for castling, `j9l11` or `26x17x10`.
    pub fn move_text(&self, spelt: Move) -> String {
        match (self, spelt) {
            (Self::Chess(position), Move::Chess(spelt)) => position.uci(spelt),
            (_, Move::Chess(spelt)) => spelt.to_string(),
            (_, Move::Connect6(spelt)) => spelt.to_string(),
            (Self::Checkers(position), Move::Checkers(spelt)) => position.board().path_text(spelt),
            (_, Move::Checkers(spelt)) => spelt.to_string(),
        }
    }

    /// A legal move as people write it: `Nf3` or `O-O`.
    pub fn move_name(&self, named: Move) -> String {
        match (self, named) {
            (Self::Chess(position), Move::Chess(named)) => position.san(named),
            (Self::Checkers(position), Move::Checkers(named)) => position.board().name(named),
            _ => self.move_text(named),
        }
    }

    /// The number that stands before the next move's name: `34.` for White and `34...` for Black in chess.
    pub fn turn_label(&self) -> String {
        match self {
            Self::Chess(position) => position.turn_label(),
            Self::Connect6(position) => format!("{}.", position.turns().len() + 1),
            Self::Checkers(position) => position.turn_label(),
        }
    }

    /// The position on one line: a FEN in chess (with six fields) and in checkers, the turns so far in Connect6.
    pub fn text(&self) -> String {
        match self {
            Self::Chess(position) => position.fen(),
            Self::Connect6(position) => position.to_string(),
            Self::Checkers(position) => position.board().to_string(),
        }
    }
}
