//! The verdict on two engines' searches of one suite.
//!
//! A measure is better or worse only if its whole 95% interval, over the paired positions, lies beyond a margin. Any
//! change to a search moves every position a little, so without the margin a large suite would fail harmless changes.

use plybench_engines::Limits;
use plybench_reports::check::{Assessment, Shift, Verdict};
use plybench_reports::paired::{Contrast, Difference, Quantity};
use serde::{Deserialize, Serialize};

use super::{Milestone, Paired};
use crate::experiments::regression::Allowed;

/// The changes that are too small to matter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Margins {
    /// In percent.
    pub(crate) nodes: f64,
    /// In percentage points.
    pub(crate) accuracy: f64,
}

impl Default for Margins {
    fn default() -> Self {
        Self { nodes: 2.0, accuracy: 0.5 }
    }
}

impl Margins {
    /// With the results of [`parse_margin`] in the place of the usual ones.
    pub(crate) fn with(given: &[(Quantity, f64)]) -> Self {
        let of = |measure| given.iter().rfind(|given| given.0 == measure).map(|given| given.1);
        let usual = Self::default();
        Self {
            nodes: of(Quantity::Nodes).unwrap_or(usual.nodes),
            accuracy: of(Quantity::Accuracy).unwrap_or(usual.accuracy),
        }
    }
}

/// Reads `nodes=5%`, `accuracy=1`, or `5%` for the nodes.
pub(crate) fn parse_margin(text: &str) -> Result<(Quantity, f64), String> {
    let (key, amount) = text.split_once('=').unwrap_or(("nodes", text));
    match (key.trim().to_lowercase().as_str(), Allowed::try_from(amount.to_owned())?) {
        ("nodes", Allowed::Percent(percent)) => Ok((Quantity::Nodes, percent)),
        ("accuracy", Allowed::Percent(points) | Allowed::Amount(points)) => Ok((Quantity::Accuracy, points)),
        _ => Err("expected a percentage such as nodes=5%, or percentage points such as accuracy=1".into()),
    }
}

impl Paired<'_> {
    /// The verdict on B against A. A position that B has failed or not yet searched makes it `Failed`.
    pub(crate) fn assess(&self, margins: Margins) -> Assessment {
        let (measurement, engine) = self.b;
        let failed = measurement.plan.positions() - measurement.searches(engine).count();
        let (positions, changed) = (self.places.len(), self.pairs().filter(|pair| pair.has_changed()).count());
        let shifts = self.shifts(margins);
        let any = |verdict| shifts.iter().any(|shift| shift.margin.is_some() && shift.verdict == verdict);
        let verdict = match (any(Verdict::Better), any(Verdict::Worse)) {
            _ if failed > 0 || positions == 0 => Verdict::Failed,
            _ if changed == 0 => Verdict::Unchanged,
            (false, false) => Verdict::Noise,
            (true, false) => Verdict::Better,
            (false, true) => Verdict::Worse,
            (true, true) => Verdict::Mixed,
        };
        Assessment { verdict, positions, changed, failed, shifts }
    }

    /// The verdict on one of several variants. An unfinished run has none, and nor has B if only A lacks results.
    pub(crate) fn assess_variant(&self, margins: Margins) -> Option<Assessment> {
        let is_finished = self.b.0.partial_note().is_none();
        is_finished.then(|| self.assess(margins)).filter(|assessment| assessment.positions + assessment.failed > 0)
    }

    fn shifts(&self, margins: Margins) -> Vec<Shift> {
        let [limits_before, limits] = self.limits();
        // Where the limits are what changed, a depth that both reached would hide it.
        let is_whole = limits.depth.map(Limits::depth) == Some(limits) || limits != limits_before;
        let mut work = self.clone();
        if is_whole {
            work.places.iter_mut().for_each(|place| *place = place.at_end());
        } else {
            work.places.retain(|place| place.milestone != Milestone::Unmatched);
        }
        let of_nodes = libm::log1p(margins.nodes / 100.0);
        let nodes = work.shift(Quantity::Nodes, of_nodes);
        // A ply costs about twice the nodes. Depth adds to the nodes only where a clock makes speed count.
        let depth = (limits.time.is_some() || limits.clock.is_some() || (nodes.is_none() && !is_whole))
            .then(|| self.shift(Quantity::Depth, of_nodes / std::f64::consts::LN_2));
        let accuracy = self.shift(Quantity::Accuracy, margins.accuracy);
        let at_equal_nodes = (limits.nodes.map(Limits::nodes) != Some(limits))
            .then(|| self.shift(Quantity::AccuracyAtEqualNodes, margins.accuracy));
        let at_equal_nodes = at_equal_nodes.flatten().map(|shift| Shift { margin: None, ..shift });
        [nodes, depth.flatten(), accuracy, at_equal_nodes].into_iter().flatten().collect()
    }

    fn shift(&self, measure: Quantity, margin: f64) -> Option<Shift> {
        let Contrast { positions, a, b, change, finding, .. } = self.contrast(measure, Some(margin))?;
        let verdict = match finding {
            Difference::Identical => Verdict::Unchanged,
            Difference::Unclear | Difference::NotJudged => Verdict::Noise,
            clear if (clear == Difference::Lower) == (measure == Quantity::Nodes) => Verdict::Better,
            _ => Verdict::Worse,
        };
        let margin = Some(if measure.is_ratio() { libm::exp(margin) } else { margin });
        Some(Shift { measure, positions, before: a, after: b, change, margin, verdict })
    }
}

#[cfg(test)]
mod tests {
    use plybench_engines::Spec;
    use plybench_positions::{GameKind, Suite};
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::measure::{Contender, Measurement, Plan, PositionSet, Search};

    fn search(nodes: f64, solved: bool) -> Search {
        Search { nodes: Some(nodes as u64), solved: Some(solved), ..Search::default() }
    }

    fn plan(positions: usize) -> Plan {
        let suite = PositionSet::of(vec![Suite::bundled(GameKind::Chess)], GameKind::Chess, Some(1));
        let mut plan = Contender::new(Spec::parse("tt", GameKind::Chess).unwrap(), Limits::depth(7)).plan_alone(&suite);
        plan.suites[0].positions = positions;
        plan
    }

    fn verdict_under(plan: &Plan, pairs: impl IntoIterator<Item = (Search, Search)>) -> Verdict {
        let (before, after) = pairs.into_iter().unzip();
        let [before, after] = [before, after].map(|searches| Measurement::of_searches(plan.clone(), searches));
        Paired::new((&before, 0), (&after, 0)).assess(Margins::default()).verdict
    }

    fn verdict(pairs: impl IntoIterator<Item = (Search, Search)>) -> Verdict {
        let pairs = Vec::from_iter(pairs);
        verdict_under(&plan(pairs.len()), pairs)
    }

    /// A suite whose nodes move by `factor` and by chance, and whose solve rate goes from a half to `rate`.
    fn simulated(factor: f64, rate: f64, positions: usize, random: &mut ChaCha8Rng) -> Verdict {
        let position = |_| {
            let (nodes, chance) = (random.random_range(1e3..1e6), libm::exp(random.random_range(-0.2..0.2)));
            (search(nodes, random.random_bool(0.5)), search(nodes * factor * chance, random.random_bool(rate)))
        };
        verdict((0..positions).map(position))
    }

    #[test]
    fn each_kind_of_change_gets_its_name() {
        use Verdict::{Better, Mixed, Worse};
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let changes = [(1.2, 0.5), (1.0, 0.1), (0.8, 0.5), (1.0, 0.9), (0.8, 0.1), (1.2, 0.9)];
        let found = changes.map(|(factor, rate)| simulated(factor, rate, 100, &mut random));
        assert_eq!(found, [Worse, Worse, Better, Better, Mixed, Mixed]);
        let all = |factor: f64| [1e4, 1e5, 1e6].map(|nodes| (search(nodes, true), search(nodes * factor, true)));
        assert_eq!([1.0, 1.019, 1.021].map(|factor| verdict(all(factor))), [Verdict::Unchanged, Verdict::Noise, Worse]);
        assert_eq!(verdict_under(&plan(4), all(1.0)), Verdict::Failed);
        assert_eq!(verdict([]), Verdict::Failed);
    }

    #[test]
    fn chance_seldom_fails() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        let failures = (0..100).filter(|_| !simulated(1.0, 0.5, 32, &mut random).passes()).count();
        assert!(failures <= 5, "{failures}");
    }

    #[test]
    fn five_lost_answers_could_be_chance_and_six_could_not() {
        let losing = |lost| (0..20).map(move |at| (search(1e4, true), search(1e4, at >= lost)));
        assert_eq!([5, 6].map(|lost| verdict(losing(lost))), [Verdict::Noise, Verdict::Worse]);
    }
}
