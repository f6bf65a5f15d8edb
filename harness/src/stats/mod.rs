//! The effective branching factor, bootstrap intervals, paired tests, Elo and the sequential test.

mod bootstrap;
mod ebf;
mod games;
mod paired;
mod shapley;

pub(crate) use bootstrap::ratio_interval;
pub use bootstrap::{Estimate, bootstrap, geometric_mean_interval, mean_interval};
pub use ebf::effective_branching_factor;
pub use games::{EloModel, Hypothesis, Pentanomial, Sprt};
pub(crate) use games::{Prior, Race, Tally, ratings};
pub(crate) use paired::log_ratios;
pub(crate) use paired::student_interval;
pub use paired::{mean_difference, share_interval, sign_test};
pub(crate) use shapley::{shapley_interaction, shapley_value};

/// The standard normal quantile of a two-sided 95% interval.
pub(crate) const Z95: f64 = 1.959_963_984_540_054;

/// The arithmetic mean, or `None` of nothing.
pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0_usize), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f64)
}

/// The geometric mean of positive values, or `None` of nothing.
pub(crate) fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    // `libm` rounds alike on every platform, as the system's mathematics does not.
    mean(values.into_iter().map(libm::log)).map(libm::exp)
}

/// The value below which `share` of the `sorted` values lie, interpolated. Panics if there are none.
pub(crate) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    below + (above - below) * rank.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn means_and_quantiles_of_known_values() {
        assert_eq!(mean([1.0, 2.0, 6.0]), Some(3.0));
        assert!((geometric_mean([2.0, 4.0, 27.0]).unwrap() - 6.0).abs() < 1e-12);
        assert_eq!(geometric_mean([]), None);
        assert_eq!([0.0, 0.5, 1.0].map(|share| quantile(&[1.0, 2.0, 4.0, 8.0], share)), [1.0, 3.0, 8.0]);
    }
}
