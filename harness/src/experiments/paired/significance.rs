//! Whether a quantity really differs between two engines.

use plybench_reports::paired::{Contrast, Difference, Quantity};

use crate::measure::Entrant;
use crate::stats::{geometric_mean, log_ratios, mean, mean_difference, sign_test};

pub(crate) const SIGNIFICANCE: f64 = 0.05;
/// What varies gives a new answer on every run, so at 95% an engine would differ from itself in one run of twenty. Its
/// intervals are stretched by this much, to about four standard errors.
const CAUTION: f64 = 2.0;

/// What differs from one run of the same searches to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variation {
    OnlyTimes,
    /// A time limit ends the searches.
    WhereSearchesEnd,
    /// An engine has several threads.
    Everything,
}

impl Variation {
    pub(crate) fn of(engine: &Entrant) -> Self {
        match engine.threads() {
            2.. => Self::Everything,
            _ if engine.repeats() => Self::OnlyTimes,
            _ => Self::WhereSearchesEnd,
        }
    }

    /// Whether the node counts of any of these engines differ from run to run.
    pub(crate) fn is_in_nodes(engines: &[Entrant]) -> bool {
        engines.iter().any(|engine| Self::of(engine).affects(Quantity::Nodes))
    }

    fn affects(self, quantity: Quantity) -> bool {
        match quantity {
            Quantity::Time | Quantity::Speed => true,
            Quantity::Nodes => self == Self::Everything,
            _ => self >= Self::WhereSearchesEnd,
        }
    }
}

/// The second of each pair of `values` against the first. The interval that is shown is the one that is judged.
pub(super) fn contrast(
    measure: Quantity,
    values: &[(f64, f64)],
    margin: Option<f64>,
    variation: Variation,
) -> Option<Contrast> {
    let is_ratio = measure.is_ratio();
    let values: Vec<_> = values.iter().copied().filter(|(a, b)| !is_ratio || a.min(*b) > 0.0).collect();
    let differences =
        if is_ratio { log_ratios(values.iter().copied()) } else { values.iter().map(|(a, b)| b - a).collect() };
    let mut difference = mean_difference(&differences)?;
    if margin.is_some() && variation.affects(measure) {
        difference = difference.map(|end| difference.value + (end - difference.value) * CAUTION);
    }
    let finding = match margin.zip(difference.interval) {
        _ if differences.iter().all(|&difference| difference == 0.0) => Difference::Identical,
        None => Difference::NotJudged,
        Some((margin, (low, high))) if low <= margin && -margin <= high => Difference::Unclear,
        Some(_) if could_be_coin_tosses(measure, &values) => Difference::NotJudged,
        Some((margin, (low, _))) if low > margin => Difference::Higher,
        Some(_) => Difference::Lower,
    };
    let average = |side: Vec<f64>| if is_ratio { geometric_mean(side) } else { mean(side) };
    let (a, b) = values.into_iter().unzip();
    let change = if is_ratio { difference.map(libm::exp) } else { difference }.into();
    Some(Contrast { measure, positions: differences.len(), a: average(a)?, b: average(b)?, change, finding })
}

/// Resampling is too bold where few moves change. Answers that are right or wrong must pass the sign test too, and
/// other values of moves must have changed on enough positions that they could.
fn could_be_coin_tosses(quantity: Quantity, values: &[(f64, f64)]) -> bool {
    let (won, lost) = (values.iter().filter(|(a, b)| b > a).count(), values.iter().filter(|(a, b)| b < a).count());
    let is_right_or_wrong = values.iter().all(|&(a, b)| [a, b].iter().all(|value| [0.0, 100.0].contains(value)));
    match quantity {
        Quantity::Accuracy | Quantity::AccuracyAtEqualNodes if is_right_or_wrong => {
            sign_test(won, lost) >= SIGNIFICANCE
        }
        Quantity::Accuracy | Quantity::AccuracyAtEqualNodes | Quantity::Loss | Quantity::ExpectedScoreLost => {
            sign_test(won + lost, 0) >= SIGNIFICANCE
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The findings on many suites whose times are noisy by up to 20% either way, and slower in B by `factor`.
    fn findings(factor: f64, suites: usize) -> Vec<Difference> {
        let mut random = ChaCha8Rng::seed_from_u64(7);
        let mut noise = || random.random_range(0.8..1.2);
        let suite = |_| {
            let times: Vec<_> =
                (1..=12).map(|size| (f64::from(size) * noise(), f64::from(size) * factor * noise())).collect();
            contrast(Quantity::Time, &times, Some(0.02), Variation::OnlyTimes).unwrap().finding
        };
        (0..suites).map(suite).collect()
    }

    #[test]
    fn noise_in_time_is_no_difference_and_a_slowdown_is_one() {
        let false_alarms = findings(1.0, 150).into_iter().filter(|&finding| finding != Difference::Unclear).count();
        assert!(false_alarms <= 1, "{false_alarms}, where a plain 95% interval would give about 7");
        assert_eq!(findings(2.0, 20), [Difference::Higher; 20]);
    }

    #[test]
    fn the_interval_shown_is_the_one_judged() {
        // The mean is three standard errors from 0.
        let values: Vec<_> = (0..100).map(|at| (0.0, if at % 2 == 0 { 1.3 } else { -0.7 })).collect();
        let [exact, clocked] = [Variation::OnlyTimes, Variation::WhereSearchesEnd]
            .map(|variation| contrast(Quantity::Depth, &values, Some(0.0), variation).unwrap());
        assert_eq!((exact.finding, exact.change.contains(0.0)), (Difference::Higher, false));
        assert_eq!((clocked.finding, clocked.change.contains(0.0)), (Difference::Unclear, true));
    }

    #[test]
    fn a_ratio_is_the_geometric_mean_of_each_positions() {
        let found =
            contrast(Quantity::Nodes, &[(10.0, 20.0), (1000.0, 8000.0), (0.0, 5.0)], Some(0.0), Variation::OnlyTimes)
                .unwrap();
        assert_eq!((found.positions, found.finding), (2, Difference::Unclear));
        assert!((found.change.value - 4.0).abs() < 1e-9 && (found.a - 100.0).abs() < 1e-9);
    }
}
