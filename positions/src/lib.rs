//! What a position is: the rules, notation, file readers and bundled suites of plybench's games.
//!
//! ```
//! use plybench_positions::{GameKind, Position};
//!
//! let mut position = Position::start(GameKind::Chess);
//! let opening = position.parse_move("e2e4")?;
//! position.play(opening)?;
//! assert_eq!(position.moves().len(), 1);
//! # Ok::<(), plybench_positions::MoveError>(())
//! ```

pub mod checkers;
pub mod chess;
pub mod connect6;
mod diagnostic;
mod facts;
mod formats;
mod game;
mod game_record;
mod game_summary;
mod position;
mod read;
mod record;
pub mod text;

pub use diagnostic::{Diagnostic, ReadError, Remedy, Warnings};
pub use facts::{GameFacts, UnknownGame};
pub use game::{MoveError, Outcome, Phase, PositionError, Side};
pub use game_record::{GameRecord, GameResult, Turn};
pub use game_summary::GameSummary;
pub use position::{GameKind, Move, Position};
pub use read::{Book, Games, Offer, Reader, Suite, parse_games};
pub use record::Record;
