//! Playing a stage, with what is equal in it.

use anyhow::Result;
use plybench_engines::connect6::{Ensemble, SEARCHERS};
use plybench_engines::{Limits, Spec};
use plybench_positions::GameKind;
use plybench_reports::four_searchers::Stage;

use super::lineup::{self, Entry};
use super::{Budget, preset};
use crate::matches::{Adjudication, Book, Player, Tournament};
use crate::runner::{RunOptions, cores};

/// A game is drawn after this many turns each, which bounds the time that the experiment takes.
const MAX_TURNS: u32 = 40;

pub(super) fn play(stage: Stage, budget: &Budget, options: &RunOptions) -> Result<()> {
    let threads = if stage.is_parallel() { SEARCHERS.len() } else { 1 };
    let player = |Entry { name, spec }| {
        let mut spec = preset(&spec)?;
        if Ensemble::is_described_by(&spec) {
            spec = spec.with("ensemble.threads", &threads.to_string())?;
        }
        let (spec, limits) = match stage {
            Stage::Members => with_nodes_for_each(&spec, budget.searcher_nodes())?,
            _ => (spec, Limits::time(budget.turn)),
        };
        Ok(Player { name, ..Player::new(spec, limits) })
    };
    let players = lineup::entries(stage).into_iter().map(player).collect::<Result<_>>()?;
    // The gaps to the weaker searchers are wide, and need fewer games.
    let is_lopsided = matches!(stage, Stage::StaticRivals | Stage::LookaheadRivals);
    let games = if is_lopsided { budget.games.div_ceil(4) } else { budget.games };
    let rules = Adjudication { max_moves: Some(MAX_TURNS), ..Adjudication::usual(GameKind::Connect6) };
    let tournament = Tournament::new(players, Book::bundled(GameKind::Connect6)?, games, rules);
    // Games must not take cores from one another's threads.
    let mut options = options.clone();
    options.jobs = Some(options.at_once().min(cores() / threads).max(1));
    Tournament { gauntlet: true, ..tournament }.play(&options).map(drop)
}

/// The judge's share and the total under which each member that searches has `nodes`, and the judge about as many.
fn with_nodes_for_each(ensemble: &Spec, nodes: u64) -> Result<(Spec, Limits)> {
    let searching = ensemble.values()["ensemble.members"].split('+').filter(|&member| member != "net").count() as u64;
    let share = 100 / (searching + 1);
    let total = nodes.saturating_mul(100 * searching).div_ceil(100 - share) + 1;
    Ok((ensemble.with("judge.share", &share.to_string())?, Limits::nodes(total)))
}

#[cfg(test)]
mod tests {
    use plybench_engines::Control;

    use super::*;

    #[test]
    fn taking_a_member_out_gives_the_others_no_more_nodes() {
        for Entry { name, spec } in lineup::entries(Stage::Members) {
            let (spec, limits) = with_nodes_for_each(&preset(&spec).unwrap(), 700).unwrap();
            let position = "j10 i9k9".parse().unwrap();
            let found = Ensemble::new(&spec).unwrap().deliberate(&position, &limits, &Control::default()).unwrap();
            let trees = found.proposals.iter().filter(|it| ["minimax", "alphabeta"].contains(&it.searcher));
            let nodes: Vec<_> = trees.map(|it| it.analysis.nodes).collect();
            assert!(!nodes.is_empty() && nodes.iter().all(|&nodes| nodes == Some(700)), "{name}: {nodes:?}");
        }
    }
}
