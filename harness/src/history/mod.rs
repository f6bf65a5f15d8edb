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

use anyhow::{Context, Result};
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
    let bench = Bench::in_order(contenders, positions, Order::ByEngine)?;
    let study = Study { move_time, models, plan: bench.plan().clone() };
    let folder = RunFolder::open(&study, options.out.as_deref(), None)?;
    let measurement = bench.run(Some(&folder), options)?;
    Ok((folder, Findings::new(study, &measurement)))
}

/// The bundled machines' findings from searches that were made anyway, by engines that include all of theirs.
pub(crate) fn of_measurement(measurement: &Measurement) -> Result<Findings> {
    let (mut models, needed) = share_searches(&Machines::bundled().0, MOVE_TIME, Limits::default(), GameKind::Chess)?;
    let mut plan = measurement.plan.clone();
    for model in &mut models {
        let spec = needed[model.searcher].spec.resolved();
        let searcher = plan.engines.iter().position(|engine| engine.spec == spec);
        model.searcher = searcher.with_context(|| format!("no engine searched for {}", model.machine.name))?;
    }
    for (number, engine) in plan.engines.iter_mut().enumerate() {
        // Whatever ended the searches, each has covered the nodes of the smallest.
        let searches = measurement.searches(number).map(|(_, search)| search);
        let open = searches.filter(|search| growth::Curve::of(search, u64::MAX).is_some());
        engine.limits.nodes = Some(open.filter_map(|search| search.nodes).min().unwrap_or(0));
    }
    Ok(Findings::new(Study { move_time: MOVE_TIME, models, plan }, measurement))
}

/// The findings of a folder's journal.
pub(crate) fn read(folder: &RunFolder) -> Result<Findings> {
    let study: Study = folder.experiment()?;
    let measurement = Measurement::read(folder, study.plan.clone())?;
    Ok(Findings::new(study, &measurement))
}
