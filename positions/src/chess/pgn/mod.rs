//! Portable Game Notation.

mod write;

pub(crate) use write::write;

use crate::diagnostic::Log;
use crate::{GameRecord, ReadError};

pub(crate) fn is_pgn(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

pub(crate) fn read(_text: &str, log: &mut Log) -> Result<Vec<GameRecord>, ReadError> {
    Err(ReadError::new(&log.file, "PGN cannot be read yet"))
}
