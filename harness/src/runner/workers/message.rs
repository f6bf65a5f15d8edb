//! What passes between a run and a worker: a line of JSON for each message, on the worker's standard streams.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// Starts a worker's first line. A login script may print anything before it.
pub(super) const GREETING: &str = "plybench-worker ";

/// The rest of that line. Its form must never change, or another version could not be named.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) version: String,
    pub(super) host: String,
}

/// To a worker. Each stage has a number, so that a late reply is never taken for the next stage's.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Order {
    /// What the run calls this worker.
    Name(String),
    /// Ends any stage, and begins this one.
    Prepare {
        stage: u64,
        brief: Box<RawValue>,
    },
    Work {
        ticket: u64,
        job: Box<RawValue>,
    },
    /// What [`Reply::Ask`] asked for.
    Answer(Result<String, String>),
    /// Ends the stage.
    Rest,
}

/// From a worker.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Alive,
    /// For something that it needs in order to prepare.
    Ask {
        stage: u64,
        question: String,
    },
    /// It takes this many jobs at once.
    Ready {
        stage: u64,
        slots: usize,
        remark: String,
    },
    /// Its results could not be trusted.
    Unfit {
        stage: u64,
        cause: String,
    },
    Done {
        ticket: u64,
        result: Box<RawValue>,
    },
}

pub(super) fn line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has a JSON form") + "\n"
}
