//! Files of games.

use super::{Reader, stop_if, too_many};
use crate::text::Stream;
use crate::{GameKind, GameRecord, ReadError, Warnings};

/// Games are held in memory here, so one file may have only so many. [`Reader::games`] has no limit.
const MAX_MOVES: usize = 20_000_000;
const MAX_GAMES: usize = 500_000;

/// The games of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Games {
    /// The games that could be read, at least one.
    pub games: Vec<GameRecord>,
    /// What was repaired or skipped.
    pub warnings: Warnings,
}

/// Reads games from memory; `name` is the file's name in messages. A broken game is reported and left out, and a file
/// with no usable game is an error.
pub fn parse_games(name: &str, bytes: &[u8], game: GameKind) -> Result<Games, ReadError> {
    let (mut games, mut moves, mut is_too_large) = (Vec::new(), 0, false);
    let warnings = Reader::new(game).games_of(Stream::new(name, bytes), |game| {
        moves += game.turns().len();
        games.push(game);
        is_too_large = moves > MAX_MOVES || games.len() > MAX_GAMES;
        stop_if(is_too_large)
    })?;
    if is_too_large {
        return Err(too_many(name, format_args!("{MAX_GAMES} games or {MAX_MOVES} moves; split it")));
    }
    Ok(Games { games, warnings })
}
