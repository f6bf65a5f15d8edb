//! The article's reproduction: the ladder of presets, the experiments behind its other claims, and their report.
//!
//! The ladder is the run folder's own experiment. [`stages`] runs the others, each in a folder inside it, and the
//! report is made only from what [`evidence`] reads back, so that `report` gives the same without searching.

mod claims;
mod effort;
mod evidence;
mod misses;
mod outputs;
mod stages;
mod verdict;

use anyhow::Result;
use plybench_engines::{Spec, presets};
use plybench_positions::GameKind;
use serde::{Deserialize, Serialize};

pub(crate) use effort::Effort;
pub(crate) use outputs::rebuild;

use crate::console::announce_stage;
use crate::interrupt::Interrupted;
use crate::measure::{Bench, Contender, Order, Plan, PositionSet};
use crate::options::RunArgs;
use crate::runner::{Experiment, RunFolder};
use crate::status::Status;
use stages::Stages;

/// The presets and then the user's engines on a suite, and the size of the stages that follow.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reproduction {
    /// Under this name, `compare` finds the searches of any experiment.
    #[serde(rename = "plan")]
    ladder: Plan,
    effort: Effort,
}

impl Experiment for Reproduction {
    const KIND: &'static str = "reproduce";

    fn job_count(&self) -> usize {
        self.ladder.job_count()
    }
}

/// Runs or resumes a reproduction, with `guests` beside the presets, and reports on it.
pub(crate) fn run(guests: Vec<Spec>, positions: &PositionSet, effort: Effort, options: &RunArgs) -> Result<Status> {
    let rungs = presets(GameKind::Chess).into_iter().map(|preset| stages::spec(preset.name));
    let mut specs = rungs.collect::<Result<Vec<_>>>()?;
    let guests: Vec<_> = guests.into_iter().filter(|guest| !specs.contains(guest)).collect();
    specs.extend(guests);
    let bench = Bench::in_order(Contender::each(specs, effort.ladder), positions, Order::ByEngine)?;
    let reproduction = Reproduction { ladder: bench.plan().clone(), effort };
    let folder = RunFolder::open(&reproduction, options.out.as_deref(), None)?;

    announce_stage("The pruning ladder");
    let ladder = bench.run(Some(&folder), options)?;
    let stages = Stages { folder: folder.path(), effort, positions, options };
    let status = match stages::go_on(ladder.status()).and_then(|()| stages.run(&ladder)) {
        Ok(()) => Status::Done,
        Err(error) if error.is::<Interrupted>() => Status::Interrupted,
        Err(error) => return Err(error),
    };
    Ok(status.max(rebuild(&folder)?))
}
