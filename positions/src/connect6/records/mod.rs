//! Connect6 files: SGF, Chinese competition records, and lists of positions.

mod competition;
mod list;
mod recorder;
pub(crate) mod sgf;
#[cfg(test)]
mod tests;

use encoding_rs::{Encoding, GB18030};

use crate::diagnostic::Log;
use crate::{GameRecord, ReadError, Record, text};

/// A decoded file, by its format.
enum File {
    Sgf(String),
    Competition(String),
    List(String),
}

impl File {
    fn open(bytes: &[u8], log: &mut Log) -> Result<Self, ReadError> {
        // Latin-1 keeps every ASCII byte in place, so the format and a declared encoding can be read from it.
        let text = text::decode(&log.file, bytes)?;
        let first_bracket =
            text.lines().find_map(|line| line.trim_start().chars().next().filter(|c| "({".contains(*c)));
        Ok(match first_bracket {
            Some('{') => Self::Competition(text::decode_with(bytes, Some(GB18030), log)?),
            Some(_) => Self::Sgf(text::decode_with(bytes, declared_encoding(&text), log)?),
            None => Self::List(text::decode_with(bytes, None, log)?),
        })
    }
}

fn declared_encoding(sgf: &str) -> Option<&'static Encoding> {
    let label = sgf.split_once("CA[")?.1.split_once(']')?.0;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

/// The games of a file. A line of a list of positions is the game that leads to its position.
pub(crate) fn read_games(bytes: &[u8], log: &mut Log) -> Result<Vec<GameRecord>, ReadError> {
    Ok(match File::open(bytes, log)? {
        File::Sgf(text) => sgf::read(&text, log)?,
        File::Competition(text) => competition::read(&text, log)?,
        File::List(text) => list::read(&text, log)?.into_iter().map(game_to).collect(),
    })
}

/// The positions of a file, or `None` if it is a file of games.
pub(crate) fn read_positions(bytes: &[u8], log: &mut Log) -> Result<Option<Vec<Record>>, ReadError> {
    match File::open(bytes, log)? {
        File::List(text) => list::read(&text, log).map(Some),
        File::Sgf(_) | File::Competition(_) => Ok(None),
    }
}

fn game_to(record: Record) -> GameRecord {
    let mut game = GameRecord::new(record.position);
    game.line = record.line;
    game.result = recorder::result_on_board(&game).unwrap_or_default();
    game
}
