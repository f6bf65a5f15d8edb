//! Durable runs. An experiment is a list of numbered jobs; each result is journaled as it arrives, so that the same
//! command picks up where the last one stopped, and every output can be rebuilt from the folder alone.
//!
//! ```
//! use plybench::runner::{Experiment, RunFolder, RunOptions, Runner};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Squares(usize);
//!
//! impl Experiment for Squares {
//!     const KIND: &'static str = "squares";
//!
//!     fn job_count(&self) -> usize {
//!         self.0
//!     }
//! }
//!
//! let scratch = tempfile::tempdir()?;
//! let options = RunOptions::default().in_folder(scratch.path());
//! let folder = RunFolder::open(&Squares(4), &options)?;
//! Runner::new(&folder, &options).run(|| (), |(), job, _stop| Ok(job * job))?;
//! assert_eq!(folder.results::<usize>()?.get(3), Some(&Ok(9)));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod attempt;
mod engine_pool;
mod folder;
mod jobs;
mod journal;
mod loss;
mod manifest;
mod merge;
mod options;
mod output;
mod pauses;
mod results;
mod scheduling;
mod shard;
pub(crate) mod values;
pub(crate) mod workers;

pub(crate) use engine_pool::EnginePool;
pub use folder::RunFolder;
pub(crate) use folder::{new_folder, runs_folder};
pub use jobs::Runner;
pub(crate) use jobs::STACK_BYTES;
pub(crate) use journal::Index;
pub use manifest::Experiment;
pub(crate) use manifest::{
    Machine, Manifest, Reconcile, Versioned, differ_harmlessly, fingerprint, fingerprint_file, refuse_newer,
    shell_word, timestamp,
};
pub(crate) use merge::merge;
pub use options::{Event, RunOptions};
pub(crate) use options::{Interrupted, cores};
pub(crate) use output::output_in;
pub use results::{JobError, JobFailure, JobResult, Results, Status};
pub(crate) use results::{Unit, indented};
pub(crate) use scheduling::{Cores, Pinned, take_turns};
pub use shard::Shard;
