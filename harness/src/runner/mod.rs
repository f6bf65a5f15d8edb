//! Durable runs. An experiment is a list of numbered jobs; each result is journaled as it arrives, so that the same
//! command picks up where the last one stopped, and every output can be rebuilt from the folder alone.
//!
//! A command describes its [`Experiment`], opens a [`RunFolder`] for it, and hands a [`Runner`] the work of one job:
//!
//! ```text
//! let folder = RunFolder::open(&experiment, args.run.out.as_deref(), args.shard.shard)?;
//! let results = Runner::new(&folder, &args.run).run(|| EnginePool::new(2), |engines, job, stop| play(...))?;
//! write_outputs(&folder, &experiment, &results)?;
//! Ok(results.status())
//! ```
//!
//! `report` and `merge` get the same two values back from [`RunFolder::experiment`] and [`RunFolder::results`].

mod engine_pool;
mod folder;
mod jobs;
mod journal;
mod manifest;
mod merge;
mod progress;
mod results;
mod shard;

pub(crate) use engine_pool::EnginePool;
pub(crate) use folder::{RunFolder, new_folder};
pub(crate) use jobs::{Runner, STACK_BYTES};
pub(crate) use manifest::{Experiment, Machine, Manifest, fingerprint, fingerprint_file, shell_word};
pub(crate) use merge::merge;
pub(crate) use progress::Progress;
pub(crate) use results::{JobError, JobFailure, JobResult, Results};
pub(crate) use shard::Shard;
