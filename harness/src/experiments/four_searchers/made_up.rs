//! For tests: a run's games with chosen results.

use plybench_reports::four_searchers::{BEST_SEARCHER, Games, Stage};
use plybench_reports::matches::{MatchReport, Pairing};

use super::lineup::entries;

/// `lead` gives the ends of the interval of the ensemble on trial, from the stage and the later player's name.
pub(super) fn games(lead: impl Fn(Stage, &str) -> (f64, f64)) -> Games {
    let report = |stage| {
        let entries = entries(stage);
        let pairings = entries[1..].iter().map(|other| {
            let (engine, opponent) = (entries[0].name.clone(), other.name.clone());
            let (low, high) = lead(stage, &opponent);
            let (low, high) = if engine == BEST_SEARCHER { (-high, -low) } else { (low, high) };
            let mut pairing = Pairing { engine, opponent, ..Pairing::default() };
            let strength = &mut pairing.results.strength;
            (strength.elo, strength.elo_low, strength.elo_high) = (Some((low + high) / 2.0), Some(low), Some(high));
            pairing
        });
        MatchReport { pairings: pairings.collect(), ..MatchReport::default() }
    };
    Games { stages: Stage::ALL.iter().map(|&stage| (stage, report(stage))).collect(), ..Games::default() }
}
