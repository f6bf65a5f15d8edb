//! The statistics of games played in pairs.
//!
//! The two games of an opening are not independent: a lopsided opening gives each engine a win. So the unit is the
//! pair, with five possible scores, as in fishtest and fastchess. A game from elsewhere that has no partner is a unit of
//! its own.

mod change;
mod elo;
mod race;
mod ratings;
mod sprt;
mod tally;

pub use elo::Pentanomial;
pub use plybench_reports::matches::{EloModel, Hypothesis};
pub(crate) use race::Race;
pub(crate) use ratings::{Prior, ratings};
pub use sprt::Sprt;
pub(crate) use tally::Tally;

/// What a pair can score, as a share of its two points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalised Elo per standard deviation of a pair's score: 800 / ln 10 for a game, over √2 for the two.
const NORMALISED_ELO_PER_DEVIATION: f64 = 800.0 / std::f64::consts::LN_10 / std::f64::consts::SQRT_2;

/// The mean and variance of a pair's score, given weights for [`PAIR_SCORES`].
fn moments(weights: &[f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect = |of: &dyn Fn(f64) -> f64| weights.iter().zip(PAIR_SCORES).map(|(w, s)| w * of(s)).sum::<f64>() / total;
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)))
}

/// The share of the points that a lead of `elo` is expected to take.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
fn draw_pair(chances: &[f64; 5], rng: &mut impl rand::Rng) -> usize {
    use rand::distr::{Distribution, weighted::WeightedIndex};
    WeightedIndex::new(chances).unwrap().sample(rng)
}
