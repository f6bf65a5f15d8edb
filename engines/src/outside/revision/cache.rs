//! The builds that have been made, each in a folder that is named for its commit, its command and its toolchain.

use std::env::consts;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use sha2::{Digest, Sha256};

use super::build::Attempt;
use super::{Repository, toolchain};
use crate::{Failure, FailureKind, cache_folder};

pub(super) const NO_HOME: &str = "there is no home folder to keep builds in; set PLYBENCH_CACHE";
const CHECKOUT: &str = "checkout";
const LOG: &str = "build.log";
/// Written last, so a folder without it holds a build that was cut short. It has [`SUCCESS`], or why the build failed.
const OUTCOME: &str = "outcome";
/// The repository that it was built from.
const SOURCE: &str = "source";
const SUCCESS: &str = "built";
const LINES_SHOWN: usize = 20;
const LINE_WIDTH: usize = 240;

/// The place of one build, whether or not it has been made.
pub(super) struct Slot {
    folder: PathBuf,
    /// How its name starts, as do those of the same commit and command under other toolchains.
    recipe: String,
    source: String,
}

impl Slot {
    pub(super) fn new(repository: &Repository, commit: &str, command: &str) -> Result<Self, String> {
        let hash = |parts: &[&str]| format!("{:.24x}", Sha256::digest(parts.join("\n")));
        let recipe = format!("{}-{}", &commit[..7], hash(&[commit, command]));
        // Unlike machines may share a home folder.
        let tools = hash(&[consts::OS, consts::ARCH, &toolchain::describe(repository, commit, command)]);
        let folder = cache_folder().ok_or(NO_HOME)?.join("builds").join(format!("{recipe}-{tools:.12}"));
        Ok(Self { folder, recipe, source: repository.git_folder.display().to_string() })
    }

    /// Whether the user has had this command run on this commit of this repository, under any toolchain.
    pub(super) fn was_asked_for(&self) -> bool {
        let mut builds = self.folder.parent().and_then(|all| fs::read_dir(all).ok()).into_iter().flatten().flatten();
        builds.any(|build| {
            let has = |name, text: &str| fs::read_to_string(build.path().join(name)).is_ok_and(|found| found == text);
            build.file_name().to_string_lossy().starts_with(&self.recipe)
                && has(SOURCE, &self.source)
                && has(OUTCOME, SUCCESS)
        })
    }

    /// The checkout of a finished build, or why that failed.
    pub(super) fn outcome(&self) -> Option<Result<PathBuf, Failure>> {
        let outcome = fs::read_to_string(self.folder.join(OUTCOME)).ok()?;
        Some(if outcome == SUCCESS { Ok(self.folder.join(CHECKOUT)) } else { Err(self.failure(&outcome)) })
    }

    /// The outcome, for which `build` is called unless one is known that `stands`. Of several processes, one builds
    /// and the rest wait.
    pub(super) fn fill(
        &self,
        stands: impl Fn(&Result<PathBuf, Failure>) -> bool,
        stop: &AtomicBool,
        build: impl FnOnce(&Path) -> Result<Attempt, String>,
    ) -> Result<Result<PathBuf, Failure>, String> {
        let unwritable = |error| format!("cannot write {}: {error}; PLYBENCH_CACHE moves it", self.folder.display());
        let known = || self.outcome().filter(&stands);
        if let Some(outcome) = known() {
            return Ok(outcome);
        }
        let _lock = self.lock(stop).map_err(unwritable)?;
        if let Some(outcome) = known() {
            return Ok(outcome);
        }
        if self.folder.exists() {
            fs::remove_dir_all(&self.folder).map_err(unwritable)?;
        }
        let Attempt { fault, log } = build(&self.folder.join(CHECKOUT))?;
        let write = |name, text: &str| fs::write(self.folder.join(name), text).map_err(unwritable);
        write(LOG, &log.into_iter().map(|line| line + "\n").collect::<String>())?;
        write(SOURCE, &self.source)?;
        // Others read it without the lock, so it must appear whole.
        write("draft", fault.as_deref().unwrap_or(SUCCESS))?;
        fs::rename(self.folder.join("draft"), self.folder.join(OUTCOME)).map_err(unwritable)?;
        self.outcome().ok_or_else(|| unwritable(io::ErrorKind::NotFound.into()))
    }

    /// A failure with the end of the log.
    pub(super) fn failure(&self, cause: &str) -> Failure {
        let path = self.folder.join(LOG);
        let log = fs::read_to_string(&path).unwrap_or_default();
        let last = log.lines().skip(log.lines().count().saturating_sub(LINES_SHOWN));
        let transcript = last.map(|line| line.chars().take(LINE_WIDTH).collect()).collect();
        Failure { transcript, ..Failure::new(FailureKind::Build, format!("{cause}; its log is {}", path.display())) }
    }

    fn lock(&self, stop: &AtomicBool) -> io::Result<File> {
        self.folder.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(self.folder.with_extension("lock"))?;
        // Any other error is from a file system without locks.
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            if stop.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            thread::sleep(Duration::from_millis(50));
        }
        Ok(file)
    }
}
