//! Statistics of two engines on the same positions.

use plybench_reports::Interval;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};

use super::{Estimate, Z95, mean, mean_interval};

/// With fewer values than this, resampling cannot reach far enough into the tails.
const FEW: usize = 12;

/// The mean of per-position differences, with its bootstrap interval. For a handful of positions, the interval is
/// widened to hold Student's.
pub fn mean_difference(differences: &[f64]) -> Option<Estimate> {
    let estimate = mean_interval(differences)?;
    let Some((low, high)) = estimate.interval.filter(|_| differences.len() < FEW) else { return Some(estimate) };
    let student = student_interval(differences, 0.95)?;
    Some(Estimate { interval: Some((low.min(student.low), high.max(student.high))), ..estimate })
}

/// The mean of two or more values, with Student's interval.
pub(crate) fn student_interval(values: &[f64], confidence: f64) -> Option<Interval> {
    let (centre, freedom) = (mean(values.iter().copied())?, (values.len() - 1) as f64);
    let variance = mean(values.iter().map(|each| (each - centre).powi(2)))?;
    let quantile = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(f64::midpoint(1.0, confidence));
    let reach = quantile * (variance / freedom).sqrt();
    Some(Interval::new(centre, centre - reach, centre + reach))
}

/// The logarithm of `b / a` for each pair of positive values.
pub(crate) fn log_ratios(pairs: impl IntoIterator<Item = (f64, f64)>) -> Vec<f64> {
    pairs.into_iter().filter(|(a, b)| a.min(*b) > 0.0).map(|(a, b)| libm::log(b / a)).collect()
}

/// The exact two-sided sign test, which on paired successes is McNemar's: the chance that a fair coin splits
/// `won + lost` tosses at least this unevenly.
pub fn sign_test(won: usize, lost: usize) -> f64 {
    let tosses = Binomial::new(0.5, (won + lost) as u64).expect("a half is a probability");
    (2.0 * tosses.cdf(won.min(lost) as u64)).min(1.0)
}

/// A share of `count` trials with Wilson's 95% interval, which stays honest near none and near all.
pub fn share_interval(share: f64, count: usize) -> Estimate {
    let pull = Z95 * Z95 / count as f64;
    let middle = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
    Estimate { value: share, interval: Some(((middle - reach).clamp(0.0, share), (middle + reach).clamp(share, 1.0))) }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The share of simulated suites whose interval holds the true ratio.
    fn coverage(positions: usize, suites: usize) -> f64 {
        const TRUE_RATIO: f64 = 0.7;
        let mut random = ChaCha8Rng::seed_from_u64(positions as u64);
        let mut normal = || (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
        let covers = |_: &usize| {
            // Positions differ in size by far more than engines do, which is what pairing is for.
            let pairs = (0..positions).map(|_| {
                let size = (11.0 + 2.0 * normal()).exp();
                (size * (0.3 * normal()).exp(), size * TRUE_RATIO * (0.3 * normal()).exp())
            });
            let (low, high) = mean_difference(&log_ratios(pairs)).unwrap().map(f64::exp).interval.unwrap();
            (low..=high).contains(&TRUE_RATIO)
        };
        (0..suites).filter(covers).count() as f64 / suites as f64
    }

    #[test]
    fn intervals_of_a_ratio_cover_about_95_percent() {
        for (positions, suites) in [(4, 400), (24, 400)] {
            let covered = coverage(positions, suites);
            assert!((0.92..=0.98).contains(&covered), "{covered} with {positions} positions");
        }
    }

    #[test]
    fn the_sign_test_gives_binomial_tails() {
        for (won, lost, chance) in [(0, 0, 1.0), (3, 3, 1.0), (6, 0, 2.0 / 64.0), (1, 9, 22.0 / 1024.0)] {
            assert!((sign_test(won, lost) - chance).abs() < 1e-9, "{won} and {lost}");
        }
    }

    #[test]
    fn wilsons_interval_has_its_known_ends() {
        for (share, count, low, high) in [(0.5, 100, 0.4038, 0.5962), (0.0, 20, 0.0, 0.1611), (1.0, 20, 0.8389, 1.0)] {
            let found = share_interval(share, count).interval.unwrap();
            assert!((found.0 - low).abs() < 1e-4 && (found.1 - high).abs() < 1e-4, "{found:?}");
        }
    }
}
