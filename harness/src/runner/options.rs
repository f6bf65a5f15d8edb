//! How jobs are run and where their results go. None of this changes the results.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use plybench_reports::format::counted;

use super::Shard;
use super::workers::Workers;

/// The default runs every job, on all cores, in a new folder under `runs/`.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Jobs to run at once.
    pub jobs: Option<usize>,
    /// The run folder. The same experiment resumes there.
    pub out: Option<PathBuf>,
    /// Whether a resumed run tries its failed jobs again.
    pub retry_failed: bool,
    /// The part of the jobs that this process does.
    pub shard: Option<Shard>,
    /// Setting this ends the run with the results so far.
    pub stop: Arc<AtomicBool>,
    /// The machines that play the games, if not this one.
    pub(crate) workers: Option<Arc<Workers>>,
    /// Whether each game is pinned to cores of its own.
    pub(crate) affinity: bool,
    on_event: Option<Listener>,
    /// For a stage of an experiment that was given no folder: the new one that resumes the whole.
    unnamed_parent: Option<PathBuf>,
    /// Whether the run is extended again and again, so that resuming is no news.
    pub(super) is_in_batches: bool,
}

type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// How a run is getting on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An experiment of several runs comes to the one with this title.
    Stage(&'a str),
    /// The jobs start.
    #[non_exhaustive]
    Begun {
        /// What they do, in a word.
        label: &'a str,
        /// How many an earlier process finished.
        resumed: usize,
        /// How many there are.
        total: usize,
        /// What each counts for in a progress bar: a pair of games counts for two.
        weight: usize,
    },
    /// One more job has finished.
    Finished,
    /// None has for a moment.
    Waiting,
    /// A running figure, such as a match's score.
    Standing(&'a str),
    /// The same in a whole line, now and then, for a log.
    Interim(&'a str),
    /// No job is running any more.
    Ended,
}

impl RunOptions {
    /// The same options, with this run folder.
    #[must_use]
    pub fn in_folder(self, out: impl Into<PathBuf>) -> Self {
        Self { out: Some(out.into()), ..self }
    }

    /// The same options, with a callback that follows the progress.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { on_event: Some(Arc::new(listener)), ..self }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        self.on_event.iter().for_each(|listener| listener(event));
    }

    pub(crate) fn announce(&self, stage: &str) {
        self.tell(Event::Stage(stage));
    }

    /// The jobs that this machine runs at once.
    pub(crate) fn at_once(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    /// The same for games, which workers may play.
    pub(crate) fn games_at_once(&self) -> usize {
        self.workers.as_ref().map_or(self.at_once(), |workers| workers.most_slots())
    }

    /// The clock for deadlines. It stands still while the games wait with no worker.
    pub(crate) fn now(&self) -> Instant {
        Instant::now() - self.workers.as_ref().map_or(Duration::ZERO, |workers| workers.time_waited())
    }

    /// The same options for engines with these numbers of threads. A job needs a core for each, or times mean nothing.
    pub(crate) fn sharing_cores(&self, threads: impl Iterator<Item = usize>) -> Self {
        let threads = threads.max().unwrap_or(1);
        let jobs = self.jobs.unwrap_or((cores() / threads).max(1));
        if threads > 1 && jobs * threads > cores() {
            log::warn!("{} threads will share {}, so the times are too long", jobs * threads, counted(cores(), "core"));
        }
        Self { jobs: Some(jobs), ..self.clone() }
    }

    /// The same options, with one job at a time unless a number was asked for.
    pub(crate) fn alone_by_default(&self) -> Self {
        Self { jobs: self.jobs.or(Some(1)), ..self.clone() }
    }

    /// The same options for a stage of an experiment, whose folder is `name` inside `parent`.
    pub(crate) fn stage(&self, parent: &Path, name: &str) -> Self {
        Self { unnamed_parent: self.unnamed(parent).map(Path::to_owned), ..self.clone() }.in_folder(parent.join(name))
    }

    pub(crate) fn in_batches(self) -> Self {
        Self { is_in_batches: true, ..self }
    }

    /// The folder that must be named to resume the run in `folder`, if the user has not named it already.
    pub(super) fn unnamed<'a>(&'a self, folder: &'a Path) -> Option<&'a Path> {
        self.unnamed_parent.as_deref().or(self.out.is_none().then_some(folder))
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// `outcome`, unless it only says that the run was stopped: the report then has what was finished. A build that is
    /// stopped fails in its own words.
    pub(crate) fn unless_stopped(&self, outcome: Result<()>) -> Result<()> {
        outcome.or_else(|error| if self.is_stopped() || error.is::<Interrupted>() { Ok(()) } else { Err(error) })
    }

    /// Fails with [`Interrupted`] once the run has been stopped.
    pub(crate) fn go_on(&self) -> Result<()> {
        ensure!(!self.is_stopped(), Interrupted);
        Ok(())
    }
}

/// The error with which an experiment unwinds when it is stopped.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// The cores that this process may use. Not every cluster confines a task to those that it was given.
pub(crate) fn cores() -> usize {
    let given = std::env::var("SLURM_CPUS_ON_NODE").ok().and_then(|given| given.parse::<NonZero<usize>>().ok());
    std::thread::available_parallelism().into_iter().chain(given).min().map_or(1, NonZero::get)
}
