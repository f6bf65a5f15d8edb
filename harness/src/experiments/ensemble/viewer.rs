//! The ensemble's turn and each searcher's proposal, for the board viewer.

use anyhow::Result;
use plybench_engines::connect6::SEARCHERS;
use plybench_reports::format::counted;
use plybench_reports::page::Section;
use plybench_reports::page::viewer::SearchNumbers;

use super::{Decision, EnsemblePlan, Offer};
use crate::measure::{SearchToView, ViewerBuilder};
use crate::runner::Results;

impl EnsemblePlan {
    pub(super) fn viewer(&self, results: &Results<Decision>) -> Result<Section> {
        let offers = || results.successes().flat_map(|(_, decision)| &decision.offers);
        let searchers: Vec<_> = SEARCHERS.into_iter().filter(|&name| offers().any(|it| it.searcher == name)).collect();
        let names = ["the ensemble"].iter().chain(&searchers).map(|&name| name.to_owned());
        ViewerBuilder::new(self.0.game, names.collect(), self.0.positions()).of(|column, position| {
            let decision = results.get(position)?.as_ref().ok()?;
            match column.checked_sub(1) {
                None => Some(decision.attempt()),
                Some(at) => decision.offers.iter().find(|offer| offer.searcher == searchers[at]).map(Offer::attempt),
            }
        })
    }
}

impl Decision {
    fn attempt(&self) -> SearchToView {
        let (nodes, time_ms) = (Some(self.parallel.nodes), Some(self.parallel.time_ms));
        let other =
            (self.paper_turn != self.turn).then(|| format!("The paper's judge would play {}.", self.paper_turn));
        SearchToView {
            subject: self.subject.clone(),
            chosen: Some(self.turn.clone()),
            numbers: SearchNumbers { nodes, time_ms, ..SearchNumbers::default() },
            remarks: other.into_iter().collect(),
            ..SearchToView::default()
        }
    }
}

impl Offer {
    fn attempt(&self) -> SearchToView {
        let score = self.score.map(|score| score.to_string());
        let loss = self.loses_in.map(|turns| format!("It loses by force in {}.", counted(turns as usize, "turn")));
        SearchToView {
            chosen: Some(self.turn.clone()),
            numbers: SearchNumbers { score, depth: self.depth, nodes: self.nodes, time_ms: Some(self.time_ms) },
            remarks: [format!("Its road score is {}.", self.road_score)].into_iter().chain(loss).collect(),
            ..SearchToView::default()
        }
    }
}
