//! Runs the unfinished jobs on a pool of workers, while the calling thread journals what they return.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plybench_engines::FailureKind;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::attempt::{attempt, unsuspended};
use super::journal::Writer;
use super::pauses::Pauses;
use super::workers::Workers;
use super::{Event, JobError, JobFailure, JobResult, Results, RunFolder, RunOptions, Shard, Unit, indented, loss};

/// Searches recurse, with a move list in each frame.
pub(crate) const STACK_BYTES: usize = 32 << 20;
/// How often the stop flag is looked at while no job finishes.
pub(super) const POLL: Duration = Duration::from_millis(100);
/// The most results that can wait for the journal, and so be lost to `kill -9`.
const BACKLOG: usize = 64;
/// How many jobs each thread starts between two neighbours that are kept apart.
const NEIGHBOURS_APART: usize = 4;
const FAILURES_SHOWN: usize = 5;

type Watcher<'a, R> = Box<dyn FnMut(usize, &JobResult<R>) -> ControlFlow<()> + 'a>;
type Finished<R> = (usize, Result<R, JobError>);

/// One pass over an experiment's jobs.
pub struct Runner<'a, R> {
    folder: Option<&'a RunFolder>,
    options: &'a RunOptions,
    jobs: usize,
    shard: Shard,
    label: &'a str,
    unit: Unit,
    is_flawed: fn(&R) -> bool,
    is_possible: Box<dyn Fn(usize) -> bool + 'a>,
    name_job: Box<dyn Fn(usize) -> String + 'a>,
    describe_job: Box<dyn Fn(usize) -> Value + 'a>,
    watcher: Option<Watcher<'a, R>>,
    /// The first job that the watcher has not seen.
    watched: usize,
    deadline: Option<Instant>,
    /// The machines to which the jobs hand their work.
    remote: Option<&'a Workers>,
    keeps_neighbours_apart: bool,
    failures: usize,
}

impl<'a, R: DeserializeOwned> Runner<'a, R> {
    /// Runs what `folder`'s journal lacks.
    pub fn new(folder: &'a RunFolder, options: &'a RunOptions) -> Self {
        let manifest = folder.manifest();
        Self { folder: Some(folder), shard: manifest.shard, ..Self::unsaved(manifest.jobs, options) }
    }

    /// Runs `jobs` jobs and keeps their results in memory only.
    pub fn unsaved(jobs: usize, options: &'a RunOptions) -> Self {
        let (name_job, shard) = (Box::new(|job| format!("job {job}")), Shard::WHOLE);
        Self {
            folder: None,
            options,
            jobs,
            shard,
            label: "searching",
            unit: Unit::JOBS,
            is_flawed: |_| false,
            is_possible: Box::new(|_| true),
            name_job,
            describe_job: Box::new(|_| Value::Null),
            watcher: None,
            watched: 0,
            deadline: None,
            remote: None,
            keeps_neighbours_apart: false,
            failures: 0,
        }
    }

    /// The word before the progress bar.
    pub(crate) fn label(self, label: &'a str) -> Self {
        Self { label, ..self }
    }

    /// Counts the progress in `unit`.
    pub(crate) fn counting(self, unit: Unit) -> Self {
        Self { label: unit.plural, unit, ..self }
    }

    /// Which results are done again, like failures, when the options ask for a retry.
    pub(crate) fn retrying(self, is_flawed: fn(&R) -> bool) -> Self {
        Self { is_flawed, ..self }
    }

    /// Leaves the other jobs unfinished.
    pub(crate) fn only(self, is_possible: impl Fn(usize) -> bool + 'a) -> Self {
        Self { is_possible: Box::new(is_possible), ..self }
    }

    /// What to call a job in the warning that it failed.
    pub(crate) fn name_jobs(self, name: impl Fn(usize) -> String + 'a) -> Self {
        Self { name_job: Box::new(name), ..self }
    }

    /// What to journal as the subject of a job that failed.
    pub(crate) fn describe_jobs(self, describe: impl Fn(usize) -> Value + 'a) -> Self {
        Self { describe_job: Box::new(describe), ..self }
    }

    /// Shows `watcher` every result, resumed ones too, strictly in job order. `Break` ends the run and leaves later
    /// jobs out of its results, so where it ends depends neither on `--jobs` nor on interruptions.
    pub(crate) fn watch(self, watcher: impl FnMut(usize, &JobResult<R>) -> ControlFlow<()> + 'a) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// For jobs that share work with the next, and would wait for it if both ran at once.
    pub(crate) fn keeping_neighbours_apart(self, keeps_neighbours_apart: bool) -> Self {
        Self { keeps_neighbours_apart, ..self }
    }

    /// For jobs that only wait for the options' workers, if there are any: as many run at once as those have room for.
    pub(crate) fn on_workers(self) -> Self {
        Self { remote: self.options.workers.as_deref(), ..self }
    }

    /// Gives up the jobs that have not finished by `deadline`, on the options' clock.
    pub(crate) fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// Calls `work` with a worker's state, a job's number, and a flag that is set when it should give up. What it
    /// returns after that is dropped. Being stopped is not an error here: it gives partial results, whose status says so.
    /// A job is done again if the process was suspended during it.
    pub fn run<W>(
        self,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, usize, &AtomicBool) -> Result<R, JobError> + Sync,
    ) -> Result<Results<R>>
    where
        R: Serialize + Send,
    {
        self.run_into(new_worker, work)
    }

    /// Like [`Self::run`], but keeps in memory only what each journaled result turns into.
    pub(crate) fn run_into<W, S: Serialize + Send + Into<R>>(
        mut self,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, usize, &AtomicBool) -> Result<S, JobError> + Sync,
    ) -> Result<Results<R>> {
        let mut results = self.resume()?;
        let (options, resumed, total) = (self.options, results.iter().count(), self.shard.jobs(self.jobs).count());
        let remote = self.remote;
        let workers = if remote.is_some() { 1 } else { options.at_once().min(total - resumed).max(1) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).stack_size(STACK_BYTES).build();
        let pool = pool.with_context(|| format!("cannot start {workers} threads; lower --jobs"))?;
        options.tell(Event::Begun { label: self.label, resumed, total, weight: self.unit.per_job });
        let mut journal = self
            .folder
            .map(|folder| Writer::open(folder.journal_path()))
            .transpose()
            .inspect_err(|_| options.tell(Event::Ended))?;
        let _ = self.show_watcher(&mut results);

        let mut pending: Vec<usize> = results.pending().filter(|&job| (self.is_possible)(job)).collect();
        if self.keeps_neighbours_apart && workers > 1 {
            let stride = NEIGHBOURS_APART * workers;
            pending.chunks_mut(stride * stride).for_each(|block| block.sort_by_key(|job| job % stride));
        }
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(options.is_stopped()));
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        Pauses::watching(|pauses| {
            // Threads draw from one queue, not from split ranges, so that jobs start in order.
            let draw = &|sender: &SyncSender<Finished<S>>| {
                let mut state = None;
                while let Some(&job) = pending.get(next.fetch_add(1, Relaxed)).filter(|_| !stop.load(Relaxed)) {
                    let mut once = || attempt(&mut state, |it| work(it.get_or_insert_with(&new_worker), job, &stop));
                    // Another machine's clocks are not upset by a pause of ours.
                    let outcome = if remote.is_some() { once() } else { unsuspended(pauses, &stop, once) };
                    if stop.load(Relaxed) || options.is_stopped() || sender.send((job, outcome)).is_err() {
                        break;
                    }
                }
            };
            thread::scope(|waiters| {
                let (mut spare, mut threads) = (remote.map(|remote| (remote, sender.clone())), workers);
                let add_threads = || {
                    spare.take_if(|_| next.load(Relaxed) >= pending.len() || stop.load(Relaxed));
                    while let Some((_, sender)) = spare.clone().filter(|(remote, _)| threads < remote.slots()) {
                        thread::Builder::new().spawn_scoped(waiters, move || draw(&sender))?;
                        threads += 1;
                    }
                    Ok(())
                };
                pool.in_place_scope(|scope| {
                    scope.spawn_broadcast(move |_, _| draw(&sender));
                    let collected = self.collect(receiver, &mut results, journal.as_mut(), &stop, add_threads);
                    stop.store(true, Relaxed);
                    options.tell(Event::Ended);
                    collected
                })
            })
        })?;
        journal.as_mut().map(Writer::sync).transpose()?;
        self.folder.map(|folder| loss::note_finished(folder, results.iter().count())).transpose()?;
        results.was_stopped = options.is_stopped();
        self.sign_off(&results);
        Ok(results)
    }

    fn resume(&self) -> Result<Results<R>> {
        let Some(folder) = self.folder else { return Ok(Results::new(self.jobs, self.shard)) };
        let mut results = folder.results()?;
        results.forget_failed_builds();
        if self.options.retry_failed {
            results.forget_failures(self.is_flawed);
        }
        let (finished, left) = (results.iter().count(), results.pending().count());
        if finished > 0 && !self.options.is_in_batches {
            log::info!(
                "Resuming {}: {} had finished.",
                folder.path().display(),
                self.unit.share(finished, finished + left)
            );
        }
        Ok(results)
    }

    fn collect<S: Serialize + Into<R>>(
        &mut self,
        receiver: Receiver<Finished<S>>,
        results: &mut Results<R>,
        mut journal: Option<&mut Writer>,
        stop: &AtomicBool,
        mut add_threads: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        loop {
            add_threads()?;
            if self.options.is_stopped() {
                stop.store(true, Relaxed);
            }
            if self.deadline.is_some_and(|deadline| self.options.now() >= deadline) {
                return Ok(());
            }
            let (job, result) = match receiver.recv_timeout(POLL) {
                Ok((job, Ok(result))) => (job, Ok(result)),
                Ok((job, Err(JobError::Failed(failure)))) => {
                    (job, Err(Box::new(JobFailure { subject: (self.describe_job)(job), ..failure })))
                }
                Ok((_, Err(JobError::Fatal(error)))) => return Err(error),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {
                    self.options.tell(Event::Waiting);
                    continue;
                }
            };
            if let Some(journal) = &mut journal {
                journal.append(job, &result)?;
            }
            if let Err(failure) = &result {
                self.show_failure(job, failure);
            }
            results.set(job, result.map(Into::into));
            self.options.tell(Event::Finished);
            if self.show_watcher(results).is_break() {
                return Ok(());
            }
        }
    }

    fn show_watcher(&mut self, results: &mut Results<R>) -> ControlFlow<()> {
        let Some(watcher) = &mut self.watcher else { return ControlFlow::Continue(()) };
        for job in (self.watched..self.jobs).filter(|&job| self.shard.owns(job)) {
            let Some(result) = results.get(job) else { break };
            self.watched = job + 1;
            if watcher(job, result).is_break() {
                results.truncate(self.watched);
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn show_failure(&mut self, job: usize, failure: &JobFailure) {
        // It was shown as the build ended.
        if failure.status == FailureKind::Build.status() {
            return;
        }
        self.failures += 1;
        if self.failures <= FAILURES_SHOWN {
            let transcript = indented(&failure.transcript);
            log::warn!("{} failed ({}): {}{transcript}", (self.name_job)(job), failure.status, failure.message);
        }
    }

    fn sign_off(&self, results: &Results<R>) {
        let failed = results.iter().filter(|(_, result)| result.is_err()).count();
        let Some(folder) = self.folder else {
            if failed > FAILURES_SHOWN {
                log::warn!("{failed} jobs failed in all");
            }
            return;
        };
        if failed > 0 {
            let journal = folder.journal_path();
            log::warn!("failed jobs: {failed}. {} has the details; --retry-failed runs them again", journal.display());
        }
        match self.options.unnamed(folder.path()) {
            _ if !results.was_stopped => {}
            None => log::info!("Interrupted. The same command resumes the run."),
            Some(path) => log::info!("Interrupted. To resume, add `--out {}` to the same command.", path.display()),
        }
    }
}
