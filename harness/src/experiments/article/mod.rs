//! The article's reproduction: the ladder of presets, the experiments behind its other claims, and their report.
//!
//! The ladder is the run folder's own experiment. [`stages`] runs the others, each in a folder inside it, and the
//! report is made only from what [`evidence`] reads back, so that `report` gives the same without searching.

mod claims;
mod controlled;
mod controls;
mod effort;
mod evidence;
mod games;
mod misses;
mod outputs;
mod pictures;
mod rivals;
mod stages;

use anyhow::Result;
use plybench_engines::{Preset, Spec, presets};
use plybench_positions::GameKind;
use serde::{Deserialize, Serialize};

pub(crate) use effort::Effort;

use crate::measure::{Bench, Contender, Order, Plan, PositionSet};
use crate::runner::{Experiment, Interrupted, RunFolder, RunOptions};
use games::Schedule;
use stages::Stages;

/// The presets and then the user's engines on a suite, and the size of the stages that follow.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reproduction {
    /// Under this name, `compare` finds the searches of any experiment.
    #[serde(rename = "plan")]
    ladder: Plan,
    effort: Effort,
    /// A stored run without this key has neither the stages of [`controls`] and [`rivals`], nor their matches.
    #[serde(default)]
    has_controls: bool,
}

impl Experiment for Reproduction {
    const KIND: &'static str = "reproduce";

    fn job_count(&self) -> usize {
        self.ladder.job_count()
    }

    /// A run resumes with the stages that it began with.
    fn adopt_remarks(&mut self, other: &Self) {
        self.ladder.adopt_remarks(&other.ladder);
        self.has_controls = other.has_controls;
    }
}

impl Reproduction {
    fn schedule(&self) -> Result<Schedule> {
        Schedule::new(&self.effort, self.ladder.positions(), self.has_controls)
    }
}

/// The presets that stand for a figure of the article, the widest first.
fn rungs() -> Vec<Preset> {
    presets(GameKind::Chess).into_iter().filter(|preset| preset.article.is_some()).collect()
}

/// Runs or resumes a reproduction, with `guests` beside the presets.
pub(crate) fn run(
    guests: Vec<Spec>,
    positions: &PositionSet,
    effort: Effort,
    options: &RunOptions,
) -> Result<RunFolder> {
    let rungs = rungs().into_iter().map(|preset| stages::spec(preset.name));
    let mut specs = rungs.collect::<Result<Vec<_>>>()?;
    let guests: Vec<_> = guests.into_iter().filter(|guest| !specs.contains(guest)).collect();
    specs.extend(guests);
    let bench = Bench::in_order(Contender::each(specs, effort.ladder), positions, Order::ByEngine)?;
    let reproduction = Reproduction { ladder: bench.plan().clone(), effort, has_controls: true };
    let folder = RunFolder::open(&reproduction, options)?;

    options.announce("The presets, from minimax to modern");
    let ladder = bench.run(Some(&folder), options)?;
    let begun: Reproduction = folder.experiment()?;
    let schedule = begun.schedule()?;
    let stages =
        Stages { folder: folder.path(), effort, has_controls: begun.has_controls, schedule, positions, options };
    let controls = |()| if begun.has_controls { controls::run(&folder, &effort, positions, options) } else { Ok(()) };
    match options.go_on().and_then(controls).and_then(|()| stages.run(&ladder)) {
        Err(error) if !error.is::<Interrupted>() => Err(error),
        _ => Ok(folder),
    }
}
