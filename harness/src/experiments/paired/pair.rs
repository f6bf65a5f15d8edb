//! Each quantity of one position, under two engines.

use std::borrow::Cow;

use plybench_positions::GameKind;
use plybench_reports::paired::Quantity;

use super::{Accuracy, Milestone, Outcome};
use crate::measure::{SavedIteration, Search};
use crate::stats::mean;

/// Accuracy at equal nodes is a mean over this many limits, in equal ratios down to a quarter of the cheaper search. One
/// limit alone would favour the engine that had just finished an iteration.
const EQUAL_LIMITS: u32 = 16;
const LOWEST_LIMIT: f64 = 0.25;

pub(crate) struct Pair<'a> {
    pub(crate) position: usize,
    pub(crate) a: Cow<'a, Search>,
    pub(crate) b: Cow<'a, Search>,
    pub(super) milestone: Milestone,
    /// What A is made from, if that is a baseline.
    pub(super) recorded: Option<&'a Outcome>,
}

impl Pair<'_> {
    pub(super) fn values(&self, quantity: Quantity, game: GameKind, rated: Option<Accuracy<'_>>) -> Option<(f64, f64)> {
        let both = |value: &dyn Fn(&Search) -> Option<f64>| value(&self.a).zip(value(&self.b));
        match quantity {
            Quantity::Nodes => both(&|search| Some(self.milestone.in_search(search)?.nodes? as f64)),
            Quantity::Time => both(&|search| Some(self.milestone.in_search(search)?.time_ms)),
            Quantity::Speed => {
                both(&|search| Some(search.nodes? as f64 * 1e3 / search.time_ms).filter(|speed| speed.is_finite()))
            }
            Quantity::Ebf => both(&Search::ebf),
            // A search that has found a mate goes deep for nothing.
            Quantity::Depth => both(&|search| search.depth().filter(|_| !search.found_mate()).map(f64::from)),
            Quantity::Points => both(&|search| search.points.map(f64::from)),
            Quantity::Accuracy => match rated {
                Some(accuracy) => both(&|search| accuracy(self.position, search)),
                None => both(&|search| Some(self.percentage(search.points.or(search.solved.map(u32::from))?))),
            },
            Quantity::AccuracyAtEqualNodes => self.accuracy_at_equal_nodes().filter(|_| rated.is_none()),
            Quantity::Loss => both(&|search| Some(search.loss(game)?.points)),
            Quantity::ExpectedScoreLost => both(&|search| Some(search.loss(game)?.expected * 100.0)),
        }
    }

    /// What each had spent and found when they had done the same task.
    pub(crate) fn at_milestone(&self) -> [SavedIteration; 2] {
        [&self.a, &self.b].map(|search| self.milestone.in_search(search).unwrap_or_default())
    }

    /// Whether their nodes, depths, moves or scores differ.
    pub(super) fn has_changed(&self) -> bool {
        let [a, b] = self.outcomes();
        !a.has_result_of(&b)
    }

    /// Other work on the machine only ever adds time, so the least time of the same search is the truest.
    pub(super) fn keep_fastest(&mut self, repeats: [&Search; 2]) {
        for (search, repeat) in [self.a.to_mut(), self.b.to_mut()].into_iter().zip(repeats) {
            if repeat.nodes == search.nodes {
                search.time_ms = search.time_ms.min(repeat.time_ms);
            }
            for step in &mut search.iterations {
                if let Some(again) = repeat.at_depth(step.depth).filter(|again| again.nodes == step.nodes) {
                    step.time_ms = step.time_ms.min(again.time_ms);
                }
            }
        }
    }

    fn outcomes(&self) -> [Outcome; 2] {
        let of = |search| Outcome::of("", String::new(), search);
        [self.recorded.map_or_else(|| of(&self.a), Outcome::clone), of(&self.b)]
    }

    /// Stopped at a limit, an engine has the move of its last completed iteration.
    fn accuracy_at_equal_nodes(&self) -> Option<(f64, f64)> {
        let cheaper = self.a.nodes?.min(self.b.nodes?) as f64;
        let limit = |step| cheaper * libm::pow(LOWEST_LIMIT, (f64::from(step) + 0.5) / f64::from(EQUAL_LIMITS));
        let [a, b] = self.outcomes().map(|Outcome { iterations, .. }| {
            let first = iterations.first()?;
            let held = |limit| iterations.iter().rfind(|iteration| iteration.1 as f64 <= limit).unwrap_or(first).2;
            mean((0..EQUAL_LIMITS).filter_map(|step| held(limit(step))).map(|earned| self.percentage(earned)))
        });
        a.zip(b)
    }

    /// Of what the best move earns.
    fn percentage(&self, earned: u32) -> f64 {
        100.0 * f64::from(earned) / f64::from(self.b.subject.max_points.unwrap_or(1).max(1))
    }
}

#[cfg(test)]
mod tests {
    use plybench_engines::Score;

    use super::*;

    fn finding_at(nodes: u64, total: u64) -> Search {
        let step = |(depth, nodes)| SavedIteration {
            depth,
            nodes: Some(nodes),
            solved: Some(depth > 1),
            ..SavedIteration::default()
        };
        let iterations = [(1, 10), (2, nodes), (3, total)].map(step).into();
        Search { nodes: Some(total), solved: Some(true), iterations, ..Search::default() }
    }

    fn values(a: &Search, b: &Search, quantity: Quantity) -> Option<(f64, f64)> {
        let (a, b) = (Cow::Borrowed(a), Cow::Borrowed(b));
        Pair { position: 0, a, b, milestone: Milestone::Depth(3), recorded: None }.values(
            quantity,
            GameKind::Chess,
            None,
        )
    }

    #[test]
    fn an_answer_counts_at_equal_nodes_from_when_it_was_found() {
        // The limits run from 250 to 1,000, and half of them are over 500.
        let (a, b) = (finding_at(500, 1000), finding_at(1200, 4000));
        let found = [Quantity::Accuracy, Quantity::AccuracyAtEqualNodes, Quantity::Nodes].map(|it| values(&a, &b, it));
        assert_eq!(found, [(100.0, 100.0), (50.0, 0.0), (1000.0, 4000.0)].map(Some));
    }

    #[test]
    fn depths_do_not_compare_if_either_side_found_a_mate() {
        let plain = finding_at(500, 1000);
        let mating = Search { score: Some(Score::Mate(2)), ..plain.clone() };
        let sides = [(&plain, &plain), (&mating, &plain), (&plain, &mating)];
        assert_eq!(sides.map(|(a, b)| values(a, b, Quantity::Depth)), [Some((3.0, 3.0)), None, None]);
    }
}
