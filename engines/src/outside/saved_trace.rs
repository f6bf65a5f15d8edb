//! The trace file that the user names in the environment.
//!
//! Each process would empty it and write over the others. So each writes to a part of its own, from which whole
//! searches are moved to the file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

pub(super) struct TracePart {
    part: NamedTempFile,
    /// How much of it has been moved.
    moved: u64,
    whole: PathBuf,
}

impl TracePart {
    pub(super) fn of(whole: &Path) -> io::Result<Self> {
        Ok(Self { part: NamedTempFile::new()?, moved: 0, whole: whole.to_owned() })
    }

    /// Where the engine is to write.
    pub(super) fn path(&self) -> &Path {
        self.part.path()
    }

    /// Moves the search that has just ended, if the engine wrote it.
    pub(super) fn save_search(&mut self) -> io::Result<()> {
        static WHOLE: Mutex<Option<File>> = Mutex::new(None);
        let (mut part, mut first) = (File::options().read(true).write(true).open(self.part.path())?, [0]);
        if part.read(&mut first)? == 0 {
            return Ok(());
        }
        // An engine that keeps its place in the emptied part leaves zeros before it. One that appends does not.
        let start = part.seek(SeekFrom::Start(if first == [0] { self.moved } else { 0 }))?;
        let mut open = WHOLE.lock().unwrap_or_else(PoisonError::into_inner);
        let whole = open.take().map_or_else(|| File::create(&self.whole), Ok)?;
        self.moved = start + io::copy(&mut part, open.insert(whole))?;
        part.set_len(0)
    }
}
