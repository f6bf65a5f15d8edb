//! Jobs on other machines. A worker is a plybench that a command such as `ssh box` starts, and that is spoken to through
//! that command's standard streams. It keeps nothing: whatever it has not reported is given to another.

mod board;
mod link;
mod message;
mod process;
mod serve;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::to_raw_value;

use board::{Board, Shared};
pub(crate) use process::Prefix;
pub(crate) use serve::{Stage, Uplink, serve};

use super::jobs::POLL;
use super::{JobError, JobFailure};

/// How long a run that is over waits to hear whether its slowest workers were fit, so that it can name those that are not.
const LAST_WORD: Duration = Duration::from_secs(2);
/// When a wait with no worker is mentioned, and then how often.
const FIRST_REMINDER: Duration = Duration::from_secs(15);
const REMINDER: Duration = Duration::from_secs(300);

/// A command's workers. They start with its first stage, serve each stage in turn, and end when this is dropped.
pub(crate) struct Workers {
    prefixes: Vec<Prefix>,
    /// What a worker must say that it is.
    version: String,
    /// The jobs that each is to do at once, if the user has said.
    pub(crate) jobs: Option<usize>,
    board: Arc<Shared>,
    links: OnceLock<Vec<JoinHandle<()>>>,
}

/// Answers a worker's questions about a stage.
pub(crate) type Desk = Arc<dyn Fn(&str) -> Result<String, String> + Send + Sync>;

impl Workers {
    pub(crate) fn new(prefixes: Vec<Prefix>, jobs: Option<usize>, version: String) -> Self {
        let board = Arc::new(Shared(Mutex::new(Board::new(&prefixes))));
        Self { prefixes, version, jobs, board, links: OnceLock::new() }
    }

    /// The jobs that those now ready take at once.
    pub(crate) fn slots(&self) -> usize {
        self.board.lock().slots()
    }

    /// The most that they have ever taken.
    pub(crate) fn most_slots(&self) -> usize {
        self.board.lock().most_slots
    }

    /// The time that stages have waited with no worker: in a queue, in builds and in checks.
    pub(crate) fn time_waited(&self) -> Duration {
        self.board.lock().time_waited()
    }

    /// Has every worker prepare by the brief that `write` makes.
    pub(crate) fn begin<B: Serialize>(&self, write: impl FnOnce() -> Result<B>, desk: Desk) -> Result<Shift<'_>> {
        self.board.lock().start_waiting();
        let shift = Shift(self);
        let brief = to_raw_value(&write()?)?;
        self.board.lock().begin(brief, desk);
        self.links.get_or_init(|| {
            allow_many_files();
            let start = |(number, prefix): (usize, &Prefix)| {
                let (prefix, version, board) = (prefix.clone(), self.version.clone(), self.board.clone());
                thread::spawn(move || link::keep(number, &prefix, &version, &board))
            };
            self.prefixes.iter().enumerate().map(start).collect()
        });
        Ok(shift)
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let Some(links) = self.links.take() else { return };
        let start = Instant::now();
        while self.board.lock().has_untried_worker() && start.elapsed() < LAST_WORD {
            thread::sleep(POLL / 10);
        }
        self.board.lock().close();
        for link in links {
            link.thread().unpark();
            let _ = link.join();
        }
    }
}

/// A stage under way. Dropping it stops the jobs that are left.
pub(crate) struct Shift<'a>(&'a Workers);

impl Shift<'_> {
    /// Has a worker do `job`, and another if that one is lost. Jobs are handed out in the order of these calls.
    pub(crate) fn work<R: DeserializeOwned>(&self, job: &impl Serialize, stop: &AtomicBool) -> Result<R, JobError> {
        let (reply, replies) = mpsc::sync_channel(1);
        self.0.board.lock().post(to_raw_value(job).map_err(|error| JobError::Fatal(error.into()))?, reply);
        loop {
            match replies.recv_timeout(POLL) {
                Ok(result) => {
                    let result = serde_json::from_str::<Result<R, JobFailure>>(result.get());
                    return result.map_err(|error| JobError::Fatal(error.into()))?.map_err(JobError::Failed);
                }
                Err(RecvTimeoutError::Timeout) if !stop.load(Relaxed) => {
                    self.0.board.lock().check_hope().map_err(|cause| JobError::Fatal(anyhow!(cause)))?;
                }
                Err(_) => return Err(JobError::Fatal(anyhow!("stopped"))),
            }
        }
    }
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.board.lock().end();
    }
}

/// Each worker takes three files and each engine six, and the usual limit is 1,024.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const ENOUGH: u64 = 1 << 16;
        let limit = getrlimit(Resource::Nofile);
        let wanted = limit.maximum.map_or(ENOUGH, |most| most.min(ENOUGH));
        let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.current.map(|it| it.max(wanted)), ..limit });
    }
}
