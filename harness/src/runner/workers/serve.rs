//! Being a worker.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

use super::message::{self, GREETING, Hello, Order, Reply};
use crate::runner::attempt::{attempt, unsuspended};
use crate::runner::pauses::Pauses;
use crate::runner::{JobError, JobFailure, STACK_BYTES, indented};

pub(super) const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long its engines have to end in good order.
const PARTING: Duration = Duration::from_secs(1);
/// What the command line gives when it cannot go on.
const FAILED: i32 = 2;

type Jobs = Mutex<Receiver<(u64, Box<RawValue>)>>;

/// What a worker does in one stage.
pub(crate) trait Stage: Sized + Sync + 'static {
    type Brief: DeserializeOwned;
    type Job: DeserializeOwned;
    type Outcome: Serialize;
    /// What each thread keeps between jobs.
    type State;

    /// Fails if this machine's results could not be trusted.
    fn prepare(brief: Self::Brief, uplink: &Uplink) -> Result<Self>;
    /// The jobs that it does at once, and what to tell the user, after the worker's name.
    fn capacity(&self) -> (usize, String);
    fn new_state(&self) -> Self::State;
    /// A fatal error ends the worker, and its jobs go to others.
    fn work(&self, state: &mut Self::State, job: &Self::Job, stop: &AtomicBool) -> Result<Self::Outcome, JobError>;
}

/// A stage's way to the run.
pub(crate) struct Uplink {
    stage: u64,
    answers: Arc<Mutex<Receiver<Result<String, String>>>>,
    /// What the run calls this worker.
    pub(crate) name: String,
}

impl Uplink {
    /// Asks the stage's [`Desk`](super::Desk).
    pub(crate) fn ask(&self, question: &str) -> Result<String> {
        send(&Reply::Ask { stage: self.stage, question: question.to_owned() });
        self.answers.lock().unwrap_or_else(PoisonError::into_inner).recv()?.map_err(anyhow::Error::msg)
    }
}

/// Follows the orders on standard input until it ends.
pub(crate) fn serve<S: Stage>(version: String) -> Result<()> {
    super::allow_many_files();
    write(&format!("{GREETING}{}", message::line(&Hello { version, host: host_name() })));
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            send(&Reply::Alive);
        }
    });
    let (answerer, answers) = mpsc::channel();
    let (answers, mut last_thread) = (Arc::new(Mutex::new(answers)), None::<JoinHandle<()>>);
    let (mut current, mut name) = (None::<Posting>, String::new());
    for line in io::stdin().lines() {
        match serde_json::from_str(&line?).context("a worker is started by --worker, and follows only that run")? {
            Order::Name(given) => name = given,
            Order::Prepare { stage, brief } => {
                let ((jobs, queue), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
                current = Some(Posting { jobs, stop: stop.clone() });
                let (uplink, earlier) = (Uplink { stage, answers: answers.clone(), name: name.clone() }, last_thread);
                last_thread = Some(thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                    // Its build may be of use, and its engines would spoil a measurement of speed.
                    earlier.into_iter().for_each(|earlier| drop(earlier.join()));
                    if !stop.load(Relaxed) {
                        run::<S>(&brief, &uplink, &Mutex::new(queue), &stop);
                    }
                })?);
            }
            Order::Work { ticket, job } => drop(current.as_ref().map(|stage| stage.jobs.send((ticket, job)))),
            Order::Answer(answer) => drop(answerer.send(answer)),
            Order::Rest => current = None,
        }
    }
    drop((current, answerer));
    let start = Instant::now();
    while last_thread.as_ref().is_some_and(|thread| !thread.is_finished()) && start.elapsed() < PARTING {
        thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}

/// The hold on a stage, which ends when this is dropped.
struct Posting {
    jobs: Sender<(u64, Box<RawValue>)>,
    stop: Arc<AtomicBool>,
}

impl Drop for Posting {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

fn run<S: Stage>(brief: &RawValue, uplink: &Uplink, jobs: &Jobs, stop: &AtomicBool) {
    let prepare = |_: &mut Option<()>| {
        let brief = serde_json::from_str(brief.get()).map_err(anyhow::Error::from);
        brief.and_then(|brief| S::prepare(brief, uplink)).map_err(JobError::Fatal)
    };
    let stage = match attempt(&mut None, prepare) {
        Ok(stage) => stage,
        Err(error) => return send(&Reply::Unfit { stage: uplink.stage, cause: in_words(error) }),
    };
    let (slots, remark) = stage.capacity();
    Pauses::watching(|pauses| {
        thread::scope(|scope| {
            for _ in 0..slots {
                let work = || work_through(&stage, jobs, pauses, stop).unwrap_or_else(|error| give_up(error));
                let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                started.unwrap_or_else(|error| give_up(JobError::Fatal(error.into())));
            }
            send(&Reply::Ready { stage: uplink.stage, slots, remark });
        });
    });
}

fn work_through<S: Stage>(stage: &S, jobs: &Jobs, pauses: &Pauses, stop: &AtomicBool) -> Result<(), JobError> {
    let (mut state, fatal) = (None, |error: serde_json::Error| JobError::Fatal(error.into()));
    while let Some((ticket, job)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()).filter(|_| !stop.load(Relaxed)) {
        let job = serde_json::from_str(job.get()).map_err(fatal)?;
        let outcome = unsuspended(pauses, stop, || {
            attempt(&mut state, |state| stage.work(state.get_or_insert_with(|| stage.new_state()), &job, stop))
        });
        let result: Result<_, JobFailure> = match outcome {
            _ if stop.load(Relaxed) => break,
            Ok(outcome) => Ok(outcome),
            Err(JobError::Failed(failure)) => Err(failure),
            Err(error) => return Err(error),
        };
        send(&Reply::Done { ticket, result: to_raw_value(&result).map_err(fatal)? });
    }
    Ok(())
}

fn in_words(error: JobError) -> String {
    match error {
        JobError::Failed(failure) => failure.message + &indented(&failure.transcript),
        JobError::Fatal(error) => format!("{error:#}"),
    }
}

fn give_up(error: JobError) -> ! {
    log::warn!("{}", in_words(error));
    std::process::exit(FAILED)
}

fn send(reply: &Reply) {
    write(&message::line(reply));
}

fn write(line: &str) {
    if io::stdout().write_all(line.as_bytes()).is_err() {
        // The run has gone.
        std::process::exit(FAILED);
    }
}

fn host_name() -> String {
    #[cfg(unix)]
    let own = Some(rustix::system::uname().nodename().to_string_lossy().into_owned());
    #[cfg(not(unix))]
    let own = std::env::var("COMPUTERNAME").ok();
    std::env::var("SLURMD_NODENAME").ok().or(own).unwrap_or_default()
}
