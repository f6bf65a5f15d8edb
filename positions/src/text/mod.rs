//! Turns a user's file into plain text, however it was saved.

mod stream;
mod tidy;
mod unpack;

use std::path::Path;

pub(crate) use self::stream::{Stream, WINDOW_BYTES};
pub(crate) use self::unpack::unpacked;
use crate::ReadError;

/// Reads a file in any usual encoding, plain or packed with gzip, zip or zstd. Its lines end in `\n`.
pub fn read(path: &Path) -> Result<String, ReadError> {
    Stream::open(path)?.read_to_end()
}

/// Gives `read` the lines of a file of any size, as [`read`] would decode them.
pub fn read_lines<T>(path: &Path, read: impl FnOnce(&mut Lines) -> T) -> Result<T, ReadError> {
    Ok(read(&mut Lines(Stream::open(path)?)))
}

/// The lines of a file, of which only a few megabytes are in memory.
pub struct Lines(Stream<'static>);

impl Lines {
    /// Appends the next line to `line`, or returns false at the end.
    pub fn next_into(&mut self, line: &mut String) -> Result<bool, ReadError> {
        let text = self.0.ahead()?;
        let Some(next) = text.split_inclusive('\n').next() else { return Ok(false) };
        line.push_str(next);
        let (bytes_left, is_blank) = (text.len() - next.len(), next.trim_ascii().is_empty());
        self.0.pass(bytes_left);
        if !is_blank {
            self.0.idle_bytes = 0;
        }
        Ok(true)
    }
}
