//! Ratings for a round robin: the Bradley-Terry model, fitted to all games at once.

use plybench_reports::Interval;

use super::{Pentanomial, expected_score, moments};
use crate::stats::Z95;

/// Every pairing is credited with one even game (a quarter of a pair won and a quarter lost). It keeps the rating of an
/// engine that wins or loses everything finite, and fades as games are added.
const PRIOR_PAIRS: f64 = 0.25;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Newton's method can overshoot from far away, so its steps are cut to this many Elo.
const LONGEST_STEP: f64 = 200.0;

/// The rating of each of `engines` against the mean of those that have played, from the pair counts of `[first, second]`
/// pairings. There are none until the games played link all of those.
pub(crate) fn ratings(engines: usize, pairings: &[([usize; 2], Pentanomial)]) -> Vec<Option<Interval>> {
    let played = || pairings.iter().filter(|(_, counts)| counts.pairs() > 0);
    let mut linked = Vec::from_iter(played().next().map(|(ends, _)| ends[0]));
    while let Some((ends, _)) = played().find(|([a, b], _)| linked.contains(a) != linked.contains(b)) {
        linked.push(ends[usize::from(linked.contains(&ends[0]))]);
    }
    linked.sort_unstable();
    let place = |engine| linked.binary_search(&engine).ok();
    let renumbered: Option<Vec<_>> = played().map(|&([a, b], counts)| Some(([place(a)?, place(b)?], counts))).collect();
    let fitted = renumbered.map(|pairings| fit(linked.len(), &pairings));
    (0..engines).map(|engine| Some(fitted.as_ref()?[place(engine)?])).collect()
}

/// The pairings must connect all engines. Intervals use the observed spread of pair scores (the sandwich estimator), so
/// draws and lopsided openings narrow them as they do in a match.
fn fit(engines: usize, pairings: &[([usize; 2], Pentanomial)]) -> Vec<Interval> {
    let edges: Vec<Edge> = pairings.iter().map(|&(ends, counts)| Edge::new(ends, counts)).collect();
    let mut ratings = vec![0.0; engines];
    let mut inverse = Vec::new();
    for _ in 0..200 {
        // The constant makes the matrix invertible, and keeps the mean rating at zero.
        let mut slopes = vec![vec![1.0 / ELO_PER_LOGIT; engines]; engines];
        let mut surplus = vec![0.0; engines];
        for &Edge { ends: [a, b], pairs, score, .. } in &edges {
            let expected = expected_score(ratings[a] - ratings[b]);
            let slope = pairs * expected * (1.0 - expected) / ELO_PER_LOGIT;
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[own] += sign * pairs * (score - expected);
                slopes[own][own] += slope;
                slopes[own][other] -= slope;
            }
        }
        inverse = invert(slopes);
        let steps: Vec<f64> = inverse.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        if longest < 1e-6 {
            break;
        }
        ratings.iter_mut().zip(steps).for_each(|(rating, step)| *rating += step * (LONGEST_STEP / longest).min(1.0));
    }
    let with_interval = |(value, row): (f64, Vec<f64>)| {
        let share = |edge: &Edge| (row[edge.ends[0]] - row[edge.ends[1]]).powi(2) * edge.pairs * edge.variance;
        let margin = Z95 * edges.iter().map(share).sum::<f64>().sqrt();
        Interval { value, low: value - margin, high: value + margin }
    };
    ratings.into_iter().zip(inverse).map(with_interval).collect()
}

struct Edge {
    ends: [usize; 2],
    pairs: f64,
    score: f64,
    variance: f64,
}

impl Edge {
    fn new(ends: [usize; 2], counts: Pentanomial) -> Self {
        let mut weights = counts.weights();
        weights[0] += PRIOR_PAIRS;
        weights[4] += PRIOR_PAIRS;
        let (score, variance) = moments(&weights);
        Self { ends, pairs: weights.iter().sum(), score, variance }
    }
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::draw_pair;
    use super::*;

    #[test]
    fn two_engines_share_their_match_result() {
        let counts = Pentanomial([3400, 5400, 6300, 6400, 7500]);
        let (table, direct) = (fit(2, &[([0, 1], counts)]), counts.elo().unwrap());
        assert!((table[0].value + table[1].value).abs() < 1e-6);
        assert!((2.0 * table[0].value - direct.value).abs() < 0.01);
        assert!((2.0 * (table[0].high - table[0].low) - (direct.high - direct.low)).abs() < 0.01);
    }

    #[test]
    fn intervals_cover_known_ratings() {
        let truth = [150.0, 0.0, -30.0, -120.0];
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let mut covered = 0;
        for _ in 0..200 {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|[a, b]| {
                let win = expected_score(truth[a] - truth[b]);
                let chances = [(1.0 - win).powi(2), 0.0, 2.0 * win * (1.0 - win), 0.0, win * win];
                let mut counts = Pentanomial::default();
                (0..40).for_each(|_| counts.0[draw_pair(&chances, &mut rng)] += 1);
                ([a, b], counts)
            });
            covered += fit(4, &pairings).iter().zip(truth).filter(|(elo, t)| elo.low <= *t && *t <= elo.high).count();
        }
        assert!((735..=785).contains(&covered), "{covered} of 800");
    }

    #[test]
    fn pairings_that_were_not_played_count_for_nothing() {
        let (won, none) = (Pentanomial([0, 1, 2, 5, 2]), Pentanomial::default());
        let alone = fit(2, &[([0, 1], won)]);
        assert_eq!(
            ratings(3, &[([0, 1], none), ([0, 2], none), ([1, 2], won)]),
            [None, Some(alone[0]), Some(alone[1])]
        );
        assert_eq!(ratings(4, &[([0, 1], won), ([1, 2], none), ([2, 3], won)]), [None; 4]);
        assert!(ratings(4, &[([0, 1], won), ([2, 3], won), ([1, 3], won)]).iter().all(Option::is_some));
        assert_eq!(ratings(2, &[([0, 1], none)]), [None; 2]);
    }

    #[test]
    fn clean_sweeps_give_finite_ratings_in_order() {
        let sweep = Pentanomial([0, 0, 0, 0, 500]);
        let table = fit(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)]);
        assert!(table.iter().all(|elo| elo.low.is_finite() && elo.low < elo.high));
        assert!(table[0].value > table[1].value && table[1].value > table[2].value);
    }
}
