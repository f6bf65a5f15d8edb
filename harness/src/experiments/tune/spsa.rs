//! Simultaneous perturbation stochastic approximation (SPSA), with the gains of fishtest and OpenBench.
//!
//! Each pair of games is one iteration. Every parameter is moved up or down at random, the engine plays the mirror
//! image of itself, and all values step toward the winner. What helps gains on average; the rest cancels out.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::Parameter;

/// How fast steps and perturbations shrink, and the share of the run by which the steps' decay is delayed.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
const DELAY: f64 = 0.1;
/// Large steps from old values overshoot. In simulations the values begin to swing when the lag, times `r`, times the
/// square of `c`'s share of the range, passes this.
const MOST_GAIN_IN_FLIGHT: f64 = 0.02;
const LONGEST_LAG: usize = 4095;

/// All that decides the values, besides the games' results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Spsa {
    pub(super) parameters: Vec<Parameter>,
    pub(super) pairs: usize,
    pub(super) seed: u64,
    /// A run folder without it has the [`short_lag`].
    pub(super) lag: Option<usize>,
}

/// It suits even the large steps of `--set`.
fn short_lag(pairs: usize) -> usize {
    (pairs / 100).clamp(7, 255)
}

/// What one pair does with one parameter.
struct Trial {
    /// The perturbation `c`, with its random sign.
    shift: f64,
    /// `r × c`, with that sign: how far the value moves for each game of lead.
    step: f64,
    /// Added before rounding down, so that a whole number is right on average.
    dither: f64,
}

impl Spsa {
    /// Without a `lag`, it gets the longest that is safe.
    pub(super) fn new(parameters: Vec<Parameter>, pairs: usize, seed: u64, lag: Option<usize>) -> Self {
        let gain = |it: &Parameter| it.r_end * (it.c_end / (it.max - it.min)).powi(2);
        let stable = (MOST_GAIN_IN_FLIGHT / parameters.iter().map(gain).fold(0.0, f64::max)) as usize;
        let lag = lag.unwrap_or(stable.min(pairs / 16).min(LONGEST_LAG).max(short_lag(pairs)));
        Self { parameters, pairs, seed, lag: Some(lag.min(pairs.max(short_lag(pairs)))) }
    }

    /// A pair ignores the results of this many pairs just before it, so they can be played at once. Since that does
    /// not depend on the number of workers, neither do the values.
    pub(super) fn lag(&self) -> usize {
        self.lag.unwrap_or(short_lag(self.pairs))
    }

    fn trials(&self, pair: usize) -> impl Iterator<Item = Trial> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(pair as u64 + 1);
        let (now, last) = (pair as f64 + 1.0, self.pairs as f64);
        let widening = libm::pow(last / now, GAMMA);
        let haste = libm::pow((DELAY * last + last) / (DELAY * last + now), ALPHA);
        self.parameters.iter().map(move |&Parameter { is_whole, c_end, r_end, .. }| {
            let c = (c_end * widening).max(if is_whole { 0.5 } else { 0.0 });
            let a = r_end * c_end * c_end * haste;
            let sign = if random.random() { 1.0 } else { -1.0 };
            Trial { shift: sign * c, step: sign * a / c, dither: random.random() }
        })
    }
}

/// The values, as the results come in order.
pub(super) struct Walk<'a> {
    spsa: &'a Spsa,
    /// The pairs taken in.
    done: usize,
    /// The values after each of the last `lag + 1` of them, the latest first.
    recent: VecDeque<Vec<f64>>,
    /// The sum of each parameter's squared steps.
    variances: Vec<f64>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(spsa: &'a Spsa) -> Self {
        let start: Vec<f64> = spsa.parameters.iter().map(|parameter| parameter.start).collect();
        Self { spsa, done: 0, variances: vec![0.0; start.len()], recent: vec![start; spsa.lag() + 1].into() }
    }

    pub(super) fn values(&self) -> &[f64] {
        &self.recent[0]
    }

    /// The standard deviation of where a parameter would be by now if it had no effect on the games.
    pub(super) fn noise(&self, parameter: usize) -> f64 {
        self.variances[parameter].sqrt()
    }

    /// The values of the two sides of a pair that has not been taken in, once the results that it needs have.
    pub(super) fn probes(&self, pair: usize) -> Option<[Vec<f64>; 2]> {
        let values = &self.recent[(self.done + self.spsa.lag()).checked_sub(pair)?];
        Some([1.0, -1.0].map(|side| {
            let probe = |((parameter, value), trial): ((&Parameter, &f64), Trial)| {
                let probe = value + side * trial.shift;
                parameter.clamp(if parameter.is_whole { (probe + trial.dither).floor() } else { probe })
            };
            self.spsa.parameters.iter().zip(values).zip(self.spsa.trials(pair)).map(probe).collect()
        }))
    }

    /// Takes in the next pair, in which the first side won `lead` more games than it lost.
    pub(super) fn advance(&mut self, lead: i8) {
        let mut values = self.values().to_vec();
        for (at, trial) in self.spsa.trials(self.done).enumerate() {
            let step = trial.step * f64::from(lead);
            values[at] = self.spsa.parameters[at].clamp(values[at] + step);
            self.variances[at] += step * step;
        }
        self.recent.pop_back();
        self.recent.push_front(values);
        self.done += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tunes an engine whose strength is `elo`, in games of which a third are drawn.
    fn tuned(spsa: &Spsa, elo: impl Fn(&[f64]) -> f64) -> Walk<'_> {
        let (mut walk, mut random) = (Walk::new(spsa), ChaCha8Rng::seed_from_u64(spsa.seed + 1000));
        for pair in 0..spsa.pairs {
            let [first, second] = walk.probes(pair).unwrap();
            let score = 1.0 / (1.0 + 10_f64.powf((elo(&second) - elo(&first)) / 400.0));
            let mut game = || {
                let luck = random.random::<f64>() - score;
                i8::from(luck < -1.0 / 6.0) - i8::from(luck > 1.0 / 6.0)
            };
            walk.advance(game() + game());
        }
        walk
    }

    #[test]
    fn it_finds_the_optimum_of_a_noisy_objective() {
        let (pairs, optimum) = (10_000, [300.0, 7.0, 0.25]);
        let ranges = [(true, 900.0, 1000.0), (true, 2.0, 10.0), (false, 0.8, 1.0)];
        let parameters = ranges.map(|(is_whole, start, max)| Parameter::usual("x", is_whole, start, [0.0, max], pairs));
        let misses = |values: &[f64]| [0, 1, 2].map(|at| (values[at] - optimum[at]) / ranges[at].2);
        let elo = |values: &[f64]| misses(values).iter().map(|miss| -150.0 * miss * miss).sum::<f64>();
        assert!(elo(&ranges.map(|range| range.1)) < -130.0);
        for seed in 1..=3 {
            let spsa = Spsa::new(parameters.to_vec(), pairs, seed, None);
            let found = tuned(&spsa, elo).values().to_vec();
            assert!(elo(&found) > -4.0 && misses(&found).iter().all(|miss| miss.abs() < 0.15), "{found:?}");
        }
    }

    #[test]
    fn a_parameter_without_effect_leaves_its_band_once_in_twenty() {
        let idle = Parameter { c_end: 1.0, ..Parameter::usual("x", false, 0.0, [-1e3, 1e3], 200) };
        let spsa = Spsa::new(vec![idle; 1000], 200, 1, None);
        let walk = tuned(&spsa, |_| 0.0);
        let outside = (0..1000).filter(|&at| walk.values()[at].abs() > 1.96 * walk.noise(at)).count();
        assert!((30..=70).contains(&outside), "{outside}");
    }

    /// By OpenBench's formulae: c = 4 × (1000 / k)^0.101, and r = 0.002 × 4² × (1100 / (100 + k))^0.602 / c².
    #[test]
    fn the_gains_are_those_of_openbench() {
        let parameter = Parameter { c_end: 4.0, r_end: 0.002, ..Parameter::usual("x", true, 0.0, [0.0, 80.0], 1) };
        let spsa = Spsa::new(vec![parameter], 1000, 1, None);
        for (pair, c, r) in [(0, 8.036_371, 0.002_086_15), (999, 4.0, 0.002)] {
            let Trial { shift, step, .. } = spsa.trials(pair).next().unwrap();
            assert!((shift.abs() - c).abs() < 1e-5 && (step / shift - r).abs() < 1e-7, "{shift} {step}");
        }
    }

    #[test]
    fn small_steps_allow_a_long_lag_that_costs_nothing() {
        let fine = Parameter { c_end: 0.05, r_end: 0.002, ..Parameter::usual("x", false, 0.5, [0.0, 1.0], 1) };
        let elo = |values: &[f64]| -600.0 * (values[0] - 0.3).powi(2);
        let [long, short] = [None, Some(7)].map(|lag| Spsa::new(vec![fine.clone()], 30_000, 1, lag));
        assert!(long.lag() > 1500 && elo(tuned(&long, elo).values()) > elo(tuned(&short, elo).values()) - 0.5);
        assert!(Spsa::new(vec![Parameter::usual("x", false, 0.5, [0.0, 1.0], 30_000)], 30_000, 1, None).lag() < 300);
    }

    #[test]
    fn a_pair_is_the_same_however_many_results_have_come() {
        let spsa = Spsa::new(vec![Parameter::usual("x", false, 5.0, [0.0, 10.0], 40)], 40, 1, None);
        let (mut walk, mut seen) = (Walk::new(&spsa), Vec::new());
        for _ in 0..20 {
            walk.advance(2);
            seen.extend(walk.probes(20));
        }
        assert!(seen.len() == spsa.lag() + 1 && seen.iter().all(|probes| *probes == seen[0]));
    }
}
