//! What each measure says of B against A.

use plybench_reports::comparison::{Comparison, Contrast, Finding, Losses, PairRow, Quantity, WonAndLost};
use plybench_reports::format::counted;

use super::Pair;
use crate::measure::{Loss, Plan, Search};
use crate::stats::{Estimate, geometric_mean, log_ratios, mean, mean_difference, sign_test};

const SIGNIFICANCE: f64 = 0.05;
/// A clock gives a new answer on every run, so at 95% an engine would differ from itself in one run of twenty. Its
/// intervals are stretched by this much, to about four standard errors.
const CLOCK_CAUTION: f64 = 2.0;

/// How a measure was obtained, which decides what counts as a difference.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Evidence {
    /// The same on every run. A mean difference under this margin does not count.
    Exact(f64),
    /// It depends on the clock, and a mean difference under this margin does not count.
    Clocked(f64),
    /// It says more of the machine than of the engines.
    Unfit,
}

impl Evidence {
    /// The interval that is both judged and shown.
    fn widen(self, mut estimate: Estimate) -> Estimate {
        if let (Self::Clocked(_), Some((low, high))) = (self, estimate.interval) {
            let stretched = |end: f64| estimate.value + (end - estimate.value) * CLOCK_CAUTION;
            estimate.interval = Some((stretched(low), stretched(high)));
        }
        estimate
    }
}

/// What differs from one run of the same searches to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Noise {
    OnlyTimes,
    /// A time limit ends the searches.
    WhereSearchesEnd,
    /// An engine has several threads.
    Everything,
}

/// The nodes a second of whole searches.
pub(super) fn speed(pairs: &[Pair], time_margin: Option<f64>) -> Option<Contrast> {
    let speed = |search: &Search| Some(search.nodes? as f64 * 1e3 / search.time_ms).filter(|speed| speed.is_finite());
    let speeds: Vec<_> = pairs.iter().filter_map(|pair| speed(&pair.a).zip(speed(&pair.b))).collect();
    contrast(Quantity::Nodes, &speeds, of_time(time_margin))
}

/// What the moves lose, if the plan has a reference.
pub(super) fn losses(pairs: &[Pair], plan: &Plan, noise: Noise) -> Option<Losses> {
    let reference = plan.describe_reference()?;
    let losses: Vec<_> = pairs.iter().filter_map(|pair| pair.a.loss(plan.game).zip(pair.b.loss(plan.game))).collect();
    let evidence = if noise == Noise::OnlyTimes { Evidence::Exact(0.0) } else { Evidence::Clocked(0.0) };
    let of = |part: fn(Loss) -> f64| {
        let values: Vec<_> = losses.iter().map(|&(a, b)| (part(a), part(b))).collect();
        let mut found = contrast(Quantity::Points, &values, evidence)?;
        if matches!(found.finding, Finding::Lower | Finding::Higher) && could_be_coin_tosses(&values, false) {
            found.finding = Finding::NotJudged;
        }
        Some(found)
    };
    let is_in_centipawns = plan.game.facts().score_unit.is_some();
    Some(Losses {
        reference,
        is_in_centipawns,
        loss_cp: of(|it| it.points)?,
        loss_percent: of(|it| it.expected * 100.0)?,
    })
}

/// Resampling is too bold where few moves change. Answers that are right or wrong must pass the sign test too, and
/// other values must have changed on enough positions that they could.
pub(crate) fn could_be_coin_tosses(values: &[(f64, f64)], is_right_or_wrong: bool) -> bool {
    let (won, lost) = (values.iter().filter(|(a, b)| b > a).count(), values.iter().filter(|(a, b)| b < a).count());
    (if is_right_or_wrong { sign_test(won, lost) } else { sign_test(won + lost, 0) }) >= SIGNIFICANCE
}

fn of_time(margin: Option<f64>) -> Evidence {
    margin.map_or(Evidence::Unfit, |margin| Evidence::Clocked(margin.ln_1p()))
}

pub(super) fn compare(pairs: &[Pair], noise: Noise, time_margin: Option<f64>) -> Comparison {
    let rows: Vec<PairRow> = pairs.iter().map(row).collect();
    let both = |value: fn(&Search) -> Option<f64>| -> Vec<_> {
        pairs.iter().filter_map(|pair| value(&pair.a).zip(value(&pair.b))).collect()
    };
    let nodes: Vec<_> = rows.iter().filter_map(|row| Some((row.nodes_a? as f64, row.nodes_b? as f64))).collect();
    let times: Vec<_> = rows.iter().filter_map(|row| row.time_ms_a.zip(row.time_ms_b)).collect();
    let noisy_from = |least| if noise >= least { Evidence::Clocked(0.0) } else { Evidence::Exact(0.0) };
    let at_limit = noisy_from(Noise::WhereSearchesEnd);
    // A search that has found a mate goes deep for nothing.
    let depths = both(|search| search.depth().filter(|_| !search.found_mate()).map(f64::from));
    let contrasts = [
        contrast(Quantity::Nodes, &nodes, noisy_from(Noise::Everything)),
        contrast(Quantity::Time, &times, of_time(time_margin)),
        contrast(Quantity::Ebf, &both(Search::ebf), at_limit),
        contrast(Quantity::Depth, &depths, at_limit).filter(|depth| depth.finding != Finding::Identical),
        contrast(Quantity::Points, &both(|search| search.points.map(f64::from)), at_limit),
    ];
    let mut notes = Vec::new();
    let differing = nodes.iter().filter(|(a, b)| a != b).count();
    if differing > 0 && contrasts[0].as_ref().is_some_and(|nodes| nodes.finding == Finding::Unclear) {
        notes.push(format!("The node counts differ on {}, but not clearly one way.", counted(differing, "position")));
    }
    let is_leaning = |time: &Contrast| time.finding == Finding::Unclear && !time.change.contains(1.0);
    if let Some(margin) = time_margin.filter(|_| contrasts[1].as_ref().is_some_and(is_leaning)) {
        let margin = (margin * 1e4).round() / 100.0;
        notes.push(format!("The times differ, but not clearly by the margin of {margin}%; --repeat may tell."));
    }
    notes.push(match what_is_widened(noise, time_margin.is_some()) {
        Some(which) => format!("Intervals are 95%. Their width is doubled for {which}, which vary from run to run."),
        None => "Intervals are 95%.".into(),
    });
    let contrasts = contrasts.into_iter().flatten().collect();
    Comparison { contrasts, solved: won_and_lost(&rows), notes, pairs: rows, ..Comparison::default() }
}

fn what_is_widened(noise: Noise, is_time_judged: bool) -> Option<&'static str> {
    match (noise, is_time_judged) {
        (Noise::OnlyTimes, false) => None,
        (Noise::OnlyTimes, true) => Some("time and speed"),
        (Noise::WhereSearchesEnd, false) => Some("all but nodes, time and speed"),
        (Noise::WhereSearchesEnd, true) => Some("all but nodes"),
        (Noise::Everything, false) => Some("all but time and speed"),
        (Noise::Everything, true) => Some("all these measures"),
    }
}

fn row(Pair { position, a, b, milestone }: &Pair) -> PairRow {
    let [step_a, step_b] = [a, b].map(|search| milestone.in_search(search).unwrap_or_default());
    let (nodes_a, nodes_b) = (step_a.nodes, step_b.nodes);
    PairRow {
        index: position + 1,
        id: a.subject.label(),
        depth: (step_a.depth == step_b.depth).then_some(step_a.depth),
        nodes_a,
        nodes_b,
        nodes_ratio: nodes_a.filter(|&a| a > 0).zip(nodes_b).map(|(a, b)| b as f64 / a as f64),
        time_ms_a: Some(step_a.time_ms),
        time_ms_b: Some(step_b.time_ms),
        move_a: a.best_move.clone(),
        move_b: b.best_move.clone(),
        solved_a: a.solved,
        solved_b: b.solved,
    }
}

/// The second of each pair of `values` against the first. The margin of a ratio is its logarithm.
pub(crate) fn contrast(measure: Quantity, values: &[(f64, f64)], evidence: Evidence) -> Option<Contrast> {
    let is_ratio = measure.is_ratio();
    let values: Vec<_> = values.iter().copied().filter(|(a, b)| !is_ratio || a.min(*b) > 0.0).collect();
    let differences =
        if is_ratio { log_ratios(values.iter().copied()) } else { values.iter().map(|(a, b)| b - a).collect() };
    let difference = evidence.widen(mean_difference(&differences)?);
    let is_identical = differences.iter().all(|&difference| difference == 0.0);
    let average = |side: Vec<f64>| if is_ratio { geometric_mean(side) } else { mean(side) };
    let (a, b) = values.into_iter().unzip();
    Some(Contrast {
        measure,
        positions: differences.len(),
        a: average(a)?,
        b: average(b)?,
        change: if is_ratio { difference.map(libm::exp) } else { difference }.into(),
        finding: if is_identical { Finding::Identical } else { judge(difference, evidence) },
    })
}

fn judge(difference: Estimate, evidence: Evidence) -> Finding {
    let (Evidence::Exact(margin) | Evidence::Clocked(margin), Some((low, high))) = (evidence, difference.interval)
    else {
        return Finding::NotJudged;
    };
    if low > margin {
        Finding::Higher
    } else if high < -margin {
        Finding::Lower
    } else {
        Finding::Unclear
    }
}

fn won_and_lost(rows: &[PairRow]) -> Option<WonAndLost> {
    let with = |a, b| rows.iter().filter(move |row| (row.solved_a, row.solved_b) == (Some(a), Some(b)));
    let names = |a, b| with(a, b).map(|row| row.id.clone()).collect::<Vec<_>>();
    let (won, lost, both) = (names(false, true), names(true, false), with(true, true).count());
    let p_value = sign_test(won.len(), lost.len());
    let finding = match won.len().cmp(&lost.len()) {
        _ if won.is_empty() && lost.is_empty() => Finding::Identical,
        _ if p_value >= SIGNIFICANCE => Finding::Unclear,
        std::cmp::Ordering::Greater => Finding::Higher,
        _ => Finding::Lower,
    };
    let positions = both + won.len() + lost.len() + with(false, false).count();
    (positions > 0).then_some(WonAndLost { positions, both, won, lost, p_value, finding })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The findings on many suites whose times are noisy by up to 20% either way, and slower in B by `factor`.
    fn findings(factor: f64, suites: usize) -> Vec<Finding> {
        let mut random = ChaCha8Rng::seed_from_u64(7);
        let mut noise = || random.random_range(0.8..1.2);
        let suite = |_| {
            let times: Vec<_> =
                (1..=12).map(|size| (f64::from(size) * noise(), f64::from(size) * factor * noise())).collect();
            contrast(Quantity::Time, &times, Evidence::Clocked(0.02)).unwrap().finding
        };
        (0..suites).map(suite).collect()
    }

    #[test]
    fn noise_in_time_is_no_difference_and_a_slowdown_is_one() {
        let false_alarms = findings(1.0, 150).into_iter().filter(|&finding| finding != Finding::Unclear).count();
        assert!(false_alarms <= 1, "{false_alarms}, where a plain 95% interval would give about 7");
        assert_eq!(findings(2.0, 20), [Finding::Higher; 20]);
    }

    #[test]
    fn the_interval_shown_is_the_one_judged() {
        // The mean is three standard errors from 0.
        let values: Vec<_> = (0..100).map(|at| (0.0, if at % 2 == 0 { 1.3 } else { -0.7 })).collect();
        let [exact, clocked] = [Evidence::Exact(0.0), Evidence::Clocked(0.0)]
            .map(|evidence| contrast(Quantity::Depth, &values, evidence).unwrap());
        assert_eq!((exact.finding, exact.change.contains(0.0)), (Finding::Higher, false));
        assert_eq!((clocked.finding, clocked.change.contains(0.0)), (Finding::Unclear, true));
    }

    #[test]
    fn a_ratio_is_the_geometric_mean_of_each_positions() {
        let found =
            contrast(Quantity::Nodes, &[(10.0, 20.0), (1000.0, 8000.0), (0.0, 5.0)], Evidence::Exact(0.0)).unwrap();
        assert_eq!((found.positions, found.finding), (2, Finding::Unclear));
        assert!((found.change.value - 4.0).abs() < 1e-9 && (found.a - 100.0).abs() < 1e-9);
    }
}
