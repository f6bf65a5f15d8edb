//! The historical machines: each is a speed and a search, and its depth is what that search reaches on its budget.
//!
//! ```text
//! let (folder, findings) = history::search(&Machines::bundled(), MOVE_TIME, 1_000_000, &positions, &options)?;
//! let belle = findings.get("Belle");
//! let page = page.section(findings.section());
//! ```

mod figures;
mod findings;
mod growth;
mod machine_file;
mod machines;
mod outputs;

use std::time::Duration;

use anyhow::Result;
use plybench_engines::Limits;
use plybench_positions::GameKind;
use serde::{Deserialize, Serialize};

pub(crate) use self::findings::{Finding, Findings};
pub(crate) use self::machines::{Machine, Machines, Model, share_searches};
pub(crate) use self::outputs::write_outputs;
use crate::measure::{Bench, Measurement, Order, Plan, PositionSet};
use crate::options::RunArgs;
use crate::runner::{Experiment, RunFolder};

/// The tournament pace of 40 moves in two hours.
pub(crate) const MOVE_TIME: Duration = Duration::from_secs(180);

/// What `run.json` records of a run of `history`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Study {
    move_time: Duration,
    models: Vec<Model>,
    plan: Plan,
}

impl Experiment for Study {
    const KIND: &'static str = "history";

    fn job_count(&self) -> usize {
        self.plan.job_count()
    }
}

/// Searches for every machine and what-if, to at most `most_nodes` a position, in the run folder of `options`.
pub(crate) fn search(
    machines: &Machines,
    move_time: Duration,
    most_nodes: u64,
    positions: &PositionSet,
    options: &RunArgs,
) -> Result<(RunFolder, Findings)> {
    let (models, contenders) = share_searches(&machines.0, move_time, Limits::nodes(most_nodes), GameKind::Chess)?;
    let bench = Bench::new(contenders, positions, Order::ByEngine)?;
    let study = Study { move_time, models, plan: bench.plan().clone() };
    let folder = RunFolder::open(&study, options.out.as_deref(), None)?;
    let measurement = bench.run(Some(&folder), options)?;
    Ok((folder, Findings::new(study, &measurement)))
}

/// The findings of a folder's journal.
pub(crate) fn read(folder: &RunFolder) -> Result<Findings> {
    let study: Study = folder.experiment()?;
    let measurement = Measurement::read(folder, study.plan.clone())?;
    Ok(Findings::new(study, &measurement))
}
