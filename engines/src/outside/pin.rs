//! Making sure that every start of an engine runs what its first start did.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Launch;
use super::running::Executable;
use crate::{Failure, FailureKind};

/// A larger file is not read, so it counts as changed once it is touched.
const MOST_HASHED: u64 = 1 << 30;

/// The files of an engine and of its variants, as each was first seen. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pin(Arc<Mutex<Seen>>);

#[derive(Debug, Default)]
struct Seen {
    program: Option<PathBuf>,
    /// `None` for an argument that is no file, or one that the engine writes to.
    files: HashMap<PathBuf, Option<Version>>,
    /// Those with which an engine has started.
    started_with: HashSet<PathBuf>,
    /// For each list of arguments that has been started, the executable that answered, where the system tells.
    answered: HashMap<Vec<String>, Option<Version>>,
    /// Where that executable is, if it is neither the program nor an interpreter.
    wrapped: HashMap<Vec<String>, PathBuf>,
}

/// It is no part of what a SPEC describes.
impl PartialEq for Pin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Pin {
    /// The program that the first call found, whatever PATH leads to by now.
    pub(super) fn program(&self, find: impl FnOnce() -> Result<PathBuf, String>) -> Result<PathBuf, String> {
        let mut seen = self.lock();
        let program = seen.program.clone().map_or_else(find, Ok)?;
        Ok(seen.program.insert(program).clone())
    }

    /// Fails if the program, or a file among its arguments, is not as it was.
    pub(super) fn verify(&self, launch: &Launch) -> Result<(), Failure> {
        let seen = &mut *self.lock();
        let data = launch.data_files();
        for path in [launch.program.clone()].into_iter().chain(launch.named_paths()) {
            let known = seen.files.entry(path.clone()).or_insert_with(|| Version::of(&path));
            let Some(version) = known.as_mut().filter(|version| !version.is_untouched(&path)) else { continue };
            // What is not code, and is written as the engine first starts with it or only grows, is its log.
            if data.contains(&path) && (!seen.started_with.contains(&path) || version.has_grown(&path)) {
                *known = None;
            } else if !version.is_still(&path) {
                let verb = if path.exists() { "changed" } else { "removed" };
                return Err(refusal(&format!("{} was {verb}", path.display())));
            }
        }
        Ok(())
    }

    /// Verifies again once process `id` has read its files, and also what a wrapper has started.
    pub(super) fn verify_started(&self, launch: &Launch, id: u32) -> Result<(), Failure> {
        self.verify(launch)?;
        let (mut seen, process) = (self.lock(), id.to_string());
        seen.started_with.extend(launch.named_paths());
        let own = Executable::behind(&process);
        if let Some(own) = own.as_ref().filter(|own| launch.program.canonicalize().is_ok_and(|it| it != own.path)) {
            seen.wrapped.insert(launch.arguments.clone(), own.path.clone());
        }
        let Some(Executable { path, contents }) = own.or_else(|| Executable::of(&process)) else { return Ok(()) };
        let program = seen.files.get(&launch.program).copied().flatten();
        let first = || program.filter(|program| program.is_untouched(&contents)).or_else(|| Version::of(&contents));
        let known = seen.answered.entry(launch.arguments.clone()).or_insert_with(first);
        if known.as_mut().is_some_and(|version| !version.is_still(&contents)) && contents.exists() {
            return Err(refusal(&format!("{}, which {} runs, was changed", path.display(), launch.program.display())));
        }
        Ok(())
    }

    /// Takes each file that has been written during a trial of the engine for its output.
    pub(super) fn note_outputs(&self, launch: &Launch) {
        let mut seen = self.lock();
        for path in launch.data_files() {
            seen.files.get_mut(&path).and_then(|known| known.take_if(|version| !version.is_untouched(&path)));
        }
    }

    /// Whether the engine was seen to write this file.
    pub(super) fn is_log(&self, path: &Path) -> bool {
        self.lock().files.get(path).is_some_and(Option::is_none)
    }

    /// The executable that answered in the place of a wrapper.
    pub(super) fn wrapped(&self, launch: &Launch) -> Option<PathBuf> {
        self.lock().wrapped.get(&launch.arguments).cloned()
    }

    fn lock(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn refusal(what: &str) -> Failure {
    let message = format!(
        "{what} during the run, which stops so that two programs' results are not mixed. \
         Restore it to resume, or start a new run"
    );
    Failure::new(FailureKind::Changed, message)
}

/// A file at one moment.
#[derive(Clone, Copy, Debug)]
struct Version {
    stamp: u64,
    length: u64,
    contents: Option<u32>,
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(Metadata::is_file)?;
        let length = metadata.len();
        Some(Self { stamp: stamp(&metadata), length, contents: hash(path, length) })
    }

    fn is_untouched(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|now| stamp(&now) == self.stamp)
    }

    /// A file that was built again to the same bytes is the same.
    fn is_still(&mut self, path: &Path) -> bool {
        let is_same = |now: &Self| now.contents.is_some() && (now.length, now.contents) == (self.length, self.contents);
        self.is_untouched(path) || Self::of(path).filter(is_same).map(|now| *self = now).is_some()
    }

    fn has_grown(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|now| now.len() > self.length) && hash(path, self.length) == self.contents
    }
}

/// Differs whenever the file has been written or replaced.
fn stamp(metadata: &Metadata) -> u64 {
    let mut hasher = DefaultHasher::new();
    std::hash::Hash::hash(&(metadata.len(), metadata.modified().ok()), &mut hasher);
    // `cp -p` sets the time of modification back, but not these.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        std::hash::Hash::hash(&(metadata.ino(), metadata.ctime(), metadata.ctime_nsec()), &mut hasher);
    }
    hasher.finish()
}

/// Of the first `length` bytes.
fn hash(path: &Path, length: u64) -> Option<u32> {
    let read = || -> io::Result<u32> {
        let (mut file, mut hasher) = (BufReader::new(File::open(path)?.take(length)), crc32fast::Hasher::new());
        while let bytes @ [_, ..] = file.fill_buf()? {
            let count = bytes.len();
            hasher.update(bytes);
            file.consume(count);
        }
        Ok(hasher.finalize())
    };
    (length <= MOST_HASHED).then(read)?.ok()
}
