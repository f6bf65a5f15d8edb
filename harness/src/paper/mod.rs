//! `reproduce --game connect6`: the experiment of Deng Yinying and Chang Hao, and Connect6's pruning ladder.
//!
//! The run folder itself holds the ladder. The ensemble's survey and the three tournaments are ordinary runs in
//! folders inside it, so each resumes by itself and has a page of its own.

mod claims;
mod games;
mod outputs;

use std::time::Duration;

use anyhow::Result;
use games::Stage;
pub(crate) use outputs::rebuild;
use plybench_engines::{Limits, Spec};
use plybench_positions::GameKind;
use serde::{Deserialize, Serialize};

use crate::console::announce_stage;
use crate::measure::{Bench, Contender, Order, Plan, PositionSet};
use crate::options::RunArgs;
use crate::runner::{Experiment, RunFolder};
use crate::status::Status;
use crate::{ensemble, interrupt};

const LADDER: [&str; 6] = ["minimax", "alphabeta", "ordered", "tt", "nmp", "lmr"];
const SURVEY_FOLDER: &str = "ensemble";

/// How much is searched and played.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Budget {
    /// For each search of a position of the suite, by a rung of the ladder or by the ensemble.
    pub(crate) search: Limits,
    /// For each turn of a game.
    pub(crate) turn: Duration,
    /// Between each two finalists. The round robin has a quarter as many.
    pub(crate) games: usize,
}

impl Budget {
    pub(crate) fn new(given: Option<Limits>, is_full: bool) -> Self {
        let (nodes, milliseconds, games) = if is_full { (1_000_000, 50, 100) } else { (60_000, 10, 24) };
        let given = given.unwrap_or_default();
        // A depth that suits the top of the ladder would never end for minimax, so it comes with the node limit.
        let search = Limits { nodes: given.nodes.or(given.time.is_none().then_some(nodes)), ..given };
        Self { search, turn: Duration::from_millis(milliseconds), games }
    }
}

/// The whole experiment. Its own jobs are the ladder's searches.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reproduction {
    ladder: Plan,
    budget: Budget,
}

impl Experiment for Reproduction {
    const KIND: &'static str = "reproduce-connect6";

    fn job_count(&self) -> usize {
        self.ladder.job_count()
    }
}

/// Does what the run folder lacks, and reports; after Ctrl-C, on what there is. `guests` join the ladder.
pub(crate) fn reproduce(
    guests: Vec<Spec>,
    positions: &PositionSet,
    budget: Budget,
    options: &RunArgs,
) -> Result<Status> {
    let mut rungs = LADDER.into_iter().map(preset).collect::<Result<Vec<_>>>()?;
    let guests: Vec<_> = guests.into_iter().filter(|guest| !rungs.contains(guest)).collect();
    rungs.extend(guests);
    let bench = Bench::in_order(Contender::each(rungs, budget.search), positions, Order::ByEngine)?;
    let folder = RunFolder::open(&Reproduction { ladder: bench.plan().clone(), budget }, options.out.as_deref(), None)?;

    announce_stage("The pruning ladder");
    let mut status = bench.run_to_journal(&folder, options)?;
    if !interrupt::requested() {
        announce_stage("The ensemble's proposals");
        let alone = RunArgs { jobs: Some(1), ..options.stage(folder.path(), SURVEY_FOLDER) };
        ensemble::run(&preset("ensemble")?, positions, budget.search, &alone)?;
    }
    for stage in Stage::ALL.into_iter().take_while(|_| !interrupt::requested()) {
        announce_stage(stage.title());
        stage.play(&budget, &options.stage(folder.path(), stage.folder()))?;
    }
    if interrupt::requested() {
        status = Status::Interrupted;
    }
    Ok(status.max(rebuild(&folder)?))
}

fn preset(text: &str) -> Result<Spec> {
    Ok(Spec::parse(text, GameKind::Connect6)?)
}
