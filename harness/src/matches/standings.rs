//! The totals of the pairs played so far.

use std::collections::HashSet;

use plybench_positions::Side;
use plybench_reports::matches::{Forfeit, MatchReport, Pairing, Results, SprtState, Standing};

use super::effort::Effort;
use super::game::Pair;
use super::hosts::Hosts;
use super::{Plan, rating};
use crate::stats::{Hypothesis, Prior, Tally};

/// Fills a match's record. It takes pairs in job order.
pub(super) struct Standings<'a> {
    plan: &'a Plan,
    pub(super) report: MatchReport,
    /// The two engines of each pairing, and its games.
    pairings: Vec<([usize; 2], Tally)>,
    totals: Vec<Tally>,
    efforts: Vec<Effort>,
    /// The first oddity of each engine that showed one.
    pub(super) warnings: Vec<(usize, String)>,
    pub(super) hosts: Hosts,
    seen: HashSet<(usize, [String; 2])>,
}

impl<'a> Standings<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let (ends, name) = (plan.pairings(), |engine: usize| plan.engines[engine].name.clone());
        let standing = |engine: usize| {
            let limits = plan.engines[engine].allowance.to_string();
            Standing { engine: name(engine), limits, ..Standing::default() }
        };
        let pairing = |&[first, second]: &[usize; 2]| Pairing {
            engine: name(first),
            opponent: name(second),
            ..Pairing::default()
        };
        let report = MatchReport {
            game: plan.game.to_string(),
            engines: (0..plan.engines.len()).map(standing).collect(),
            pairings: ends.iter().map(pairing).collect(),
            sprt: plan.sprt.map(|sprt| sprt.state(Tally::default())),
            anchor: plan.anchor.clone(),
            ..MatchReport::default()
        };
        let efforts = vec![Effort::default(); plan.engines.len()];
        let pairings = ends.into_iter().map(|ends| (ends, Tally::default())).collect();
        let totals = vec![Tally::default(); plan.engines.len()];
        Self {
            plan,
            report,
            pairings,
            totals,
            efforts,
            warnings: Vec::new(),
            hosts: Hosts::default(),
            seen: HashSet::new(),
        }
    }

    pub(super) fn add(&mut self, job: usize, pair: &Pair) {
        let (_, pairing) = self.plan.place_of(job);
        self.hosts.add(pairing, pair);
        let ([first, second], report) = (self.pairings[pairing].0, &mut self.report);
        let earned = [pair[0].half_points(Side::White), pair[1].half_points(Side::Black)];
        let count = |games: &mut Tally, earned| {
            games.add_pair(earned);
            games.results()
        };
        report.pairings[pairing].results = count(&mut self.pairings[pairing].1, earned);
        report.engines[first].results = count(&mut self.totals[first], earned);
        report.engines[second].results = count(&mut self.totals[second], earned.map(|earned| 2 - earned));
        report.first = report.engines[0].results.clone();
        if let (Some(test), Some(state)) = (self.plan.sprt, &mut report.sprt) {
            *state = SprtState { path: std::mem::take(&mut state.path), ..test.state(self.totals[0]) };
            state.path.push(state.llr);
        }
        report.repeated_pairs +=
            usize::from(!self.seen.insert((pairing, pair.each_ref().map(|game| game.moves_hash.clone()))));

        for (index, (game, [white, black])) in pair.iter().zip([[first, second], [second, first]]).enumerate() {
            self.efforts[white] += game.effort[0];
            self.efforts[black] += game.effort[1];
            *report.endings.entry(game.reason.clone()).or_default() += 1;
            for (side, warning) in &game.warnings {
                let engine = if *side == Side::White { white } else { black };
                if self.warnings.iter().all(|&(warned, _)| warned != engine) {
                    self.warnings.push((engine, warning.clone()));
                }
            }
            report.faults += usize::from(game.has_fault());
            let loser = &mut report.engines[if game.winner == Some(Side::White) { black } else { white }];
            loser.forfeits += usize::from(game.forfeit.is_some());
            report.forfeits.extend(game.forfeit.clone().map(|fault| Forfeit {
                game: 2 * job + index + 1,
                engine: loser.engine.clone(),
                status: fault.status,
                message: fault.message,
                transcript: fault.transcript,
            }));
        }
    }

    pub(super) fn verdict(&self) -> Option<Hypothesis> {
        self.report.sprt.as_ref()?.verdict
    }

    /// The first engine's score in a few words, while the match runs.
    pub(super) fn running_score(&self) -> String {
        let Results { wins, draws, losses, strength, .. } = &self.report.first;
        let test = self.report.sprt.iter();
        let llr: String = test.map(|it| format!("LLR {:.2} ({:.2}, {:.2}), ", it.llr, it.lower, it.upper)).collect();
        let elo = strength.elo.zip(strength.elo_error).map(|(elo, error)| format!("Elo {elo:+.0} ± {error:.0}, "));
        format!("{llr}{}+{wins} ={draws} -{losses}", elo.unwrap_or_default().replace("inf", "∞"))
    }

    /// The record, with each engine's rating and means.
    pub(super) fn finish(mut self) -> MatchReport {
        rating::rate(&mut self.report, &self.pairings, Prior::EvenGame);
        for (standing, effort) in self.report.engines.iter_mut().zip(self.efforts) {
            standing.moves = effort.time_ms.terms();
            standing.mean_depth = effort.depth.value();
            standing.mean_nodes = effort.nodes.value();
            standing.mean_time_ms = effort.time_ms.value();
            standing.mean_cpu_ms = effort.cpu_ms.value();
        }
        self.report
    }
}
