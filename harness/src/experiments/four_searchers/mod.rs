//! `reproduce --game connect6`: the experiment of Deng Yinying and Chang Hao, and Connect6's pruning ladder.
//!
//! The run folder itself holds the ladder. The ensemble's survey and the tournaments are ordinary runs in
//! folders inside it, so each resumes by itself and has a page of its own.

mod claims;
mod findings;
mod games;
mod lineup;
#[cfg(test)]
mod made_up;
mod outputs;

use std::time::Duration;

use anyhow::Result;
use plybench_engines::{Limits, Spec};
use plybench_positions::GameKind;
use plybench_reports::four_searchers::Stage;
use serde::{Deserialize, Serialize};

use crate::experiments::ensemble;
use crate::measure::{Bench, Contender, Order, Plan, PositionSet, searches_of_plan};
use crate::runner::{RunFolder, RunOptions};

const LADDER: [&str; 6] = ["minimax", "alphabeta", "ordered", "tt", "nmp", "lmr"];
const SURVEY_FOLDER: &str = "ensemble";
/// The paper's four searchers, and the judge that tells which of their proposals lose.
const SURVEYED: &str = "ensemble,dfs.mode=plain";
/// Where nodes are equal, each searcher has so many for each millisecond of the turn time.
const NODES_A_MILLISECOND: u128 = 150;

/// How much is searched and played.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Budget {
    /// For each search of a position of the suite, by a rung of the ladder or by the ensemble.
    pub(crate) search: Limits,
    /// For each turn of a game.
    pub(crate) turn: Duration,
    /// In a pairing; a quarter as many against `dfs`, `minimax` or `net` alone.
    pub(crate) games: usize,
}

impl Budget {
    pub(crate) fn new(given: Option<Limits>, is_full: bool) -> Self {
        // The full run plays each of the 100 bundled openings once with each colour.
        let (nodes, milliseconds, games) = if is_full { (120_000, 15, 200) } else { (60_000, 10, 20) };
        let given = given.unwrap_or_default();
        // A depth that suits the top of the ladder would never end for minimax, so it comes with the node limit.
        let search = Limits { nodes: given.nodes.or(given.time.is_none().then_some(nodes)), ..given };
        Self { search, turn: Duration::from_millis(milliseconds), games }
    }

    fn searcher_nodes(&self) -> u64 {
        u64::try_from(self.turn.as_micros() * NODES_A_MILLISECOND / 1000).unwrap_or(u64::MAX).max(1)
    }
}

/// The whole experiment. Its own jobs are the ladder's searches.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reproduction {
    ladder: Plan,
    budget: Budget,
    /// A stored run without this key has a round robin in place of the controls.
    #[serde(default)]
    has_controls: bool,
}

searches_of_plan!(Reproduction, "reproduce-connect6", ladder);

/// Does what the run folder lacks, until it is stopped. `guests` join the ladder.
pub(crate) fn reproduce(
    guests: Vec<Spec>,
    positions: &PositionSet,
    budget: Budget,
    options: &RunOptions,
) -> Result<RunFolder> {
    let mut rungs = LADDER.into_iter().map(preset).collect::<Result<Vec<_>>>()?;
    let guests: Vec<_> = guests.into_iter().filter(|guest| !rungs.contains(guest)).collect();
    rungs.extend(guests);
    let bench = Bench::in_order(Contender::each(rungs, budget.search), positions, Order::ByEngine)?;
    options.announce("The pruning ladder");
    let folder = bench.record(&Reproduction { ladder: bench.plan().clone(), budget, has_controls: true }, options)?;
    if !options.is_stopped() {
        options.announce("The ensemble's proposals");
        let mut alone = options.stage(folder.path(), SURVEY_FOLDER);
        alone.jobs = Some(1);
        ensemble::run(&preset(SURVEYED)?, positions, budget.search, &alone)?;
    }
    for &stage in Stage::ALL.iter().take_while(|_| !options.is_stopped()) {
        options.announce(stage.title());
        games::play(stage, &budget, &options.stage(folder.path(), stage.folder()))?;
    }
    Ok(folder)
}

fn preset(text: &str) -> Result<Spec> {
    Ok(Spec::parse(text, GameKind::Connect6)?)
}
