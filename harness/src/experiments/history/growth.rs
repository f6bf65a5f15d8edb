//! The depth that a budget of nodes buys: read off searches that went that far, or extrapolated from those that did not.

use plybench_engines::MAX_DEPTH;
use plybench_reports::history::Validation;

use crate::measure::Search;
use crate::stats::{self, Estimate};

/// The extrapolation is tried on searches that are cut to this part of their nodes.
const VALIDATION_RATIO: u64 = 20;
/// Depths are whole plies, so a validation cannot see an error much smaller than this.
const LEAST_MARGIN: f64 = 0.5;

/// How one search's tree grew.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    /// Each completed depth, and the nodes through it.
    totals: Vec<(u32, u64)>,
    /// The nodes after which the search was stopped.
    limit: u64,
    branching: Option<f64>,
}

impl Curve {
    /// `None` if something other than the limit ended the tree's growth, or the engine counts no nodes.
    pub(super) fn of(search: &Search, limit: u64) -> Option<Self> {
        let totals: Vec<_> = search.iterations.iter().filter_map(|step| Some((step.depth, step.nodes?))).collect();
        let ended = search.found_mate() || search.best_move.is_none() || search.depth() >= Some(MAX_DEPTH);
        let uncounted = totals.is_empty() && search.nodes.is_none();
        (!ended && !uncounted).then(|| Self::new(totals, limit))
    }

    fn new(mut totals: Vec<(u32, u64)>, limit: u64) -> Self {
        totals.retain(|&(_, nodes)| nodes <= limit);
        let at = |depth| totals.iter().rfind(|total| total.0 == depth).map(|total| total.1);
        let branching = totals.last().and_then(|&(depth, _)| stats::effective_branching_factor(depth, at));
        Self { totals, limit, branching }
    }

    /// The last iteration that ends within `budget`, which must be within the limit.
    fn depth_within(&self, budget: u64) -> f64 {
        self.totals.iter().rfind(|&&(_, nodes)| nodes <= budget).map_or(0.0, |&(depth, _)| depth.into())
    }

    /// The last iteration that would end within `budget`, if each further ply multiplied the nodes by `factor`.
    ///
    /// Odd and even depths each grow from their own last count, since alpha-beta's trees alternate between the two.
    fn depth_beyond(&self, budget: u64, factor: f64) -> f64 {
        let Some(&(depth, nodes)) = self.totals.last() else { return 0.0 };
        let before = self.totals.iter().rfind(|total| total.0 + 1 == depth);
        let next = before.map_or(nodes as f64 * factor, |total| total.1 as f64 * factor * factor);
        let pairs_after = |nodes: f64| (libm::log(budget as f64 / nodes) / libm::log(factor) / 2.0).floor();
        // The next iteration is known not to have ended within the limit.
        let other_parity = f64::from(depth + 1) + 2.0 * pairs_after(next.max(self.limit as f64 + 1.0));
        (f64::from(depth) + 2.0 * pairs_after(nodes as f64)).max(other_parity).min(MAX_DEPTH.into())
    }

    fn first_iteration(&self) -> Option<(f64, f64)> {
        self.totals.first().map(|&(depth, nodes)| (depth.into(), nodes.max(1) as f64))
    }
}

/// The searches of one engine, all to the same limit.
pub(super) struct Growth {
    pub(super) curves: Vec<Curve>,
    pub(super) limit: u64,
}

impl Growth {
    /// The mean depth within a budget that the searches covered.
    pub(super) fn measured(&self, budget: u64) -> Option<Estimate> {
        stats::mean_interval(&self.curves.iter().map(|curve| curve.depth_within(budget)).collect::<Vec<_>>())
    }

    /// The geometric mean of the positions' effective branching factors.
    pub(super) fn branching(&self) -> Option<f64> {
        pooled_branching(self.curves.iter())
    }

    /// The mean depth within a budget beyond the searches.
    ///
    /// Resampling shows how positions differ, but not how the growth changes with depth. So the interval is widened by
    /// the validation's error for each ply extrapolated, and there is none without a validation.
    pub(super) fn extrapolated(&self, budget: u64) -> Option<Estimate> {
        let curves: Vec<_> = self.curves.iter().collect();
        predict(&curves, budget)?;
        let sampled = stats::bootstrap(&curves, |sample| predict(sample, budget).unwrap_or(f64::NAN))?;
        let interval = sampled.interval.zip(self.validation()).map(|((low, high), validation)| {
            let Validation { from_depth, predicted, measured, .. } = validation;
            let error_a_ply = (predicted - measured).abs() / (predicted - from_depth).max(1.0);
            let margin = (error_a_ply * (sampled.value - measured)).max(LEAST_MARGIN);
            ((low - margin).max(low.min(measured)), (high + margin).min(MAX_DEPTH.into()))
        });
        Some(Estimate { interval, ..sampled })
    }

    /// Predicts the depth at the limit from the start of each search alone.
    pub(super) fn validation(&self) -> Option<Validation> {
        let from_nodes = self.limit / VALIDATION_RATIO;
        let starts: Vec<_> = self.curves.iter().map(|curve| Curve::new(curve.totals.clone(), from_nodes)).collect();
        let mean_depth = |budget| stats::mean(self.curves.iter().map(|curve| curve.depth_within(budget)));
        Some(Validation {
            nodes: [from_nodes, self.limit],
            from_depth: mean_depth(from_nodes)?,
            predicted: predict(&starts.iter().collect::<Vec<_>>(), self.limit)?,
            measured: mean_depth(self.limit)?,
        })
    }

    /// The mean depth if every iteration after the first cost `factor` times the one before.
    pub(super) fn assumed(&self, budget: u64, factor: f64) -> Option<Estimate> {
        let depth = |(depth, nodes): (f64, f64)| depth + (libm::log(budget as f64 / nodes) / libm::log(factor)).floor();
        let depths = self.curves.iter().filter_map(Curve::first_iteration).map(depth);
        stats::mean_interval(&depths.map(|depth| depth.clamp(0.0, MAX_DEPTH.into())).collect::<Vec<_>>())
    }

    /// The factor at which the iterations after the first would end `depth` just as `budget` runs out.
    pub(super) fn implied_branching(&self, budget: u64, depth: f64) -> Option<Estimate> {
        let firsts = self.curves.iter().filter_map(Curve::first_iteration).filter(|&(first, _)| first < depth);
        let factors = firsts.map(|(first, nodes)| libm::pow(budget as f64 / nodes, 1.0 / (depth - first)));
        stats::geometric_mean_interval(&factors.collect::<Vec<_>>())
    }
}

fn pooled_branching<'a>(curves: impl Iterator<Item = &'a Curve>) -> Option<f64> {
    stats::geometric_mean(curves.filter_map(|curve| curve.branching))
}

/// One position's last iterations say little about its next ten, so all grow by the factor that they have together.
fn predict(curves: &[&Curve], budget: u64) -> Option<f64> {
    let factor = pooled_branching(curves.iter().copied()).filter(|&factor| factor > 1.0)?;
    stats::mean(curves.iter().map(|curve| curve.depth_beyond(budget, factor)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches whose iteration `d` ends at `scale * nodes(d)`, for three scales.
    fn growth(limit: u64, nodes: impl Fn(u32) -> u64) -> Growth {
        let curve = |scale: u64| Curve::new((1..=16).map(|depth| (depth, scale * nodes(depth))).collect(), limit);
        Growth { curves: [10, 23, 61].map(curve).to_vec(), limit }
    }

    #[test]
    fn steady_growth_is_extrapolated_exactly_even_if_odd_and_even_plies_differ() {
        let alternating = |depth: u32| 12_u64.pow(depth.div_ceil(2)) * 3_u64.pow(depth / 2);
        for budget in [3_000_001, 50_000_000, 22_500_000_000] {
            let truth = growth(budget, alternating).measured(budget).unwrap();
            let predicted = growth(3_000_000, alternating).extrapolated(budget).unwrap();
            assert_eq!(predicted.value, truth.value, "{budget}");
            assert_eq!(predicted.high(), truth.high().map(|high| high + LEAST_MARGIN));
        }
    }

    #[test]
    fn growth_that_slows_shows_in_the_validation_and_widens_the_interval() {
        let slowing = |depth: u32| 10_u64.pow(depth.min(4)) * 2_u64.pow(depth.saturating_sub(4));
        let growth = growth(20_000_000, slowing);
        let validation = growth.validation().unwrap();
        assert!(validation.predicted < validation.measured - 1.0, "{validation:?}");
        let (low, high) = growth.extrapolated(1_000_000_000).unwrap().interval.unwrap();
        let (sampled_low, sampled_high) = growth.measured(20_000_000).unwrap().interval.unwrap();
        assert!(high - low > 2.0 * (sampled_high - sampled_low));
    }

    #[test]
    fn an_assumed_factor_and_an_implied_one_are_inverses() {
        let growth = Growth { curves: vec![Curve::new(vec![(1, 100), (2, 150)], 1000)], limit: 1000 };
        assert_eq!(growth.assumed(100 * 8_u64.pow(5) + 1, 8.0).unwrap().value, 6.0);
        assert!((growth.implied_branching(100 * 8_u64.pow(5), 6.0).unwrap().value - 8.0).abs() < 1e-9);
        assert_eq!(growth.extrapolated(5000), None);
    }
}
