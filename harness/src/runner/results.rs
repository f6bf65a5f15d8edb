//! What jobs give back.

use plybench_engines::{Failure, FailureKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Shard;

/// How a run ended, from best to worst: combine the statuses of several stages with `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// All went well.
    Done,
    /// The jobs ran, and what they were to check does not hold.
    CheckFailed,
    /// Some jobs failed; the results of the rest are kept.
    JobsFailed,
    /// It was stopped.
    Interrupted,
}

/// What users count a run's progress in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub(crate) plural: &'static str,
    pub(crate) per_job: usize,
}

impl Unit {
    pub(super) const JOBS: Self = Self { plural: "jobs", per_job: 1 };

    /// `6 of 8 games`.
    pub(crate) fn share(self, finished: usize, jobs: usize) -> String {
        format!("{} of {} {}", finished * self.per_job, jobs * self.per_job, self.plural)
    }
}

/// A finished job, as the journal holds it.
pub type JobResult<R> = Result<R, Box<JobFailure>>;

/// Why one job has no result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JobFailure {
    /// The word for a `status` column.
    pub status: String,
    /// What happened, for a person.
    pub message: String,
    /// The last lines exchanged with an outside engine.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) transcript: Vec<String>,
    /// What the job was about, where `run.json` does not say.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub(crate) subject: Value,
}

impl JobFailure {
    /// A failure with this word and message.
    pub fn new(status: &str, message: impl Into<String>) -> Self {
        Self { status: status.into(), message: message.into(), transcript: Vec::new(), subject: Value::Null }
    }
}

impl From<Failure> for JobFailure {
    fn from(failure: Failure) -> Self {
        Self { transcript: failure.transcript, ..Self::new(failure.kind.status(), failure.message) }
    }
}

/// How the work of a job can go wrong.
#[derive(Debug)]
#[non_exhaustive]
pub enum JobError {
    /// This job failed. It is recorded, and the others go on.
    Failed(JobFailure),
    /// There is no point in going on: the run ends with this error, and what was finished stays in the journal.
    Fatal(anyhow::Error),
}

impl From<Failure> for JobError {
    fn from(failure: Failure) -> Self {
        match failure.kind {
            plybench_engines::FailureKind::Changed => Self::Fatal(failure.into()),
            _ => Self::Failed(failure.into()),
        }
    }
}

/// The results of a run, by job number.
#[derive(Debug)]
pub struct Results<R> {
    slots: Vec<Option<JobResult<R>>>,
    shard: Shard,
    pub(super) was_stopped: bool,
}

impl<R> Results<R> {
    pub(super) fn new(jobs: usize, shard: Shard) -> Self {
        Self { slots: std::iter::repeat_with(|| None).take(jobs).collect(), shard, was_stopped: false }
    }

    /// Jobs that all succeeded.
    pub(crate) fn of(results: Vec<R>) -> Self {
        Self { slots: results.into_iter().map(|result| Some(Ok(result))).collect(), ..Self::new(0, Shard::WHOLE) }
    }

    pub(super) fn set(&mut self, job: usize, result: JobResult<R>) {
        self.slots[job] = Some(result);
    }

    pub(super) fn forget_failures(&mut self, is_flawed: fn(&R) -> bool) {
        for slot in &mut self.slots {
            slot.take_if(|result| result.as_ref().map_or(true, is_flawed));
        }
    }

    /// The cache of builds knows whether trying again could help, as it does with another compiler or time limit.
    pub(super) fn forget_failed_builds(&mut self) {
        for slot in &mut self.slots {
            slot.take_if(|result| result.as_ref().is_err_and(|failure| failure.status == FailureKind::Build.status()));
        }
    }

    /// Ends the experiment after its first `jobs` jobs, as a sequential test does when it has its answer.
    pub(crate) fn truncate(&mut self, jobs: usize) {
        self.slots.truncate(jobs);
    }

    /// The result of a job, if it has finished.
    pub fn get(&self, job: usize) -> Option<&JobResult<R>> {
        self.slots.get(job)?.as_ref()
    }

    /// Moves the result of a job out, after which the job counts as unfinished.
    pub(crate) fn take(&mut self, job: usize) -> Option<JobResult<R>> {
        self.slots.get_mut(job)?.take()
    }

    /// The finished jobs, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &JobResult<R>)> {
        self.slots.iter().enumerate().filter_map(|(job, slot)| Some((job, slot.as_ref()?)))
    }

    /// The jobs that gave a result, in order.
    pub fn successes(&self) -> impl Iterator<Item = (usize, &R)> {
        self.iter().filter_map(|(job, result)| Some((job, result.as_ref().ok()?)))
    }

    /// How many jobs have finished before the first that has not. Later ones may have finished only for being short.
    pub(crate) fn unbroken(&self) -> usize {
        self.pending().next().unwrap_or(self.slots.len())
    }

    /// This shard's jobs that have not finished.
    pub(crate) fn pending(&self) -> impl Iterator<Item = usize> {
        self.shard.jobs(self.slots.len()).filter(|&job| self.slots[job].is_none())
    }

    /// The sentence that marks a report as partial, unless every job of every shard has finished.
    pub(crate) fn partial_note(&self) -> Option<String> {
        self.partial_note_in(Unit::JOBS)
    }

    /// The same sentence, counted in `unit`.
    pub(crate) fn partial_note_in(&self, unit: Unit) -> Option<String> {
        let (finished, jobs) = (self.iter().count(), self.slots.len());
        (finished < jobs).then(|| self.shard.partial_note_in(unit, finished, jobs))
    }

    /// How the run ended.
    pub fn status(&self) -> Status {
        if self.was_stopped {
            Status::Interrupted
        } else if self.iter().any(|(_, result)| result.is_err()) {
            Status::JobsFailed
        } else {
            Status::Done
        }
    }
}

/// An engine's transcript, to follow the line that tells of its failure.
pub(crate) fn indented(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["\n    ", line]).collect()
}
