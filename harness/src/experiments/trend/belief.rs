//! What matches between some commits suggest about each step between them.
//!
//! Most steps are small, and lean the same way. A rare one is a jump. Matches measure sums of steps, so a Kalman filter
//! follows the small ones exactly, and beside it each step is weighed as the place of one more jump.

use std::cmp::Ordering;
use std::ops::Range;

/// Standard deviations in Elo: of what all steps share, of a small step around that, and of one known to be a jump.
const DRIFT: f64 = 6.0;
const SMALL_STEP: f64 = 5.0;
const KNOWN_JUMP: f64 = 150.0;
/// The jumps that may be hidden: a loss, a collapse and a gain. Each has its mean and standard deviation, and the odds,
/// before any game, that a range holds one.
const JUMPS: [[f64; 3]; 3] = [[-50.0, 15.0, 1.0], [-200.0, 150.0, 0.1], [50.0, 15.0, 0.3]];
/// The share of those odds that is left once a jump has been found.
const ODDS_OF_ANOTHER: f64 = 0.25;
/// A jump with this chance is taken as known, so that the next can be looked for.
const NEARLY_CERTAIN: f64 = 0.9;

/// A match between the commits before and after some steps.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) steps: Range<usize>,
    /// The later commit's lead.
    pub(super) lead: Estimate,
    /// What these games prove by themselves.
    pub(super) shown: Option<Ordering>,
}

/// In Elo.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    pub(super) variance: f64,
}

/// The supposition that one step is a jump.
struct Jump {
    step: usize,
    chance: f64,
    size: Estimate,
}

pub(super) struct Belief {
    means: Vec<f64>,
    covariances: Vec<Vec<f64>>,
    /// For each step, by how much `means` would be off for each Elo of a jump there.
    errors: Vec<Vec<f64>>,
    jumps: Vec<Jump>,
}

impl Belief {
    pub(super) fn new(steps: usize, readings: &[Reading]) -> Self {
        let proven = readings.iter().filter(|it| it.steps.len() == 1 && it.shown.is_some());
        let mut known: Vec<usize> = proven.map(|it| it.steps.start).collect();
        loop {
            let belief = Self::given(&known, steps, readings);
            let chance = |jumps: &[Jump]| jumps.iter().map(|jump| jump.chance).sum::<f64>();
            match belief.jumps.chunks(JUMPS.len()).find(|of_step| chance(of_step) > NEARLY_CERTAIN) {
                Some(of_step) => known.push(of_step[0].step),
                None => return belief,
            }
        }
    }

    fn given(known: &[usize], steps: usize, readings: &[Reading]) -> Self {
        let matrix = |cell: &dyn Fn(usize, bool) -> f64| -> Vec<Vec<f64>> {
            (0..steps).map(|row| (0..steps).map(|column| cell(row, row == column)).collect()).collect()
        };
        let own = |step| if known.contains(&step) { KNOWN_JUMP } else { SMALL_STEP }.powi(2);
        let mut covariances = matrix(&|step, is_own| DRIFT.powi(2) + if is_own { own(step) } else { 0.0 });
        let (mut errors, mut means) = (matrix(&|_, is_own| f64::from(is_own)), vec![0.0; steps]);
        // The logarithm of the likelihood of a jump of x Elo at a step is slope * x - curvature * x² / 2.
        let (mut slopes, mut curvatures) = (vec![0.0; steps], vec![0.0; steps]);
        for Reading { steps: span, lead, .. } in readings {
            let with_sum: Vec<f64> = covariances.iter().map(|row| sum(row, span)).collect();
            let (surprise, variance) = (lead.mean - sum(&means, span), sum(&with_sum, span) + lead.variance);
            let correct = |row: &mut [f64], by: f64| {
                row.iter_mut().zip(&with_sum).for_each(|(cell, shared)| *cell += shared * by / variance);
            };
            correct(&mut means, surprise);
            for step in 0..steps {
                let seen = sum(&errors[step], span);
                slopes[step] += seen * surprise / variance;
                curvatures[step] += seen * seen / variance;
                correct(&mut errors[step], -seen);
                correct(&mut covariances[step], -with_sum[step]);
            }
        }

        let share = if known.is_empty() { 1.0 } else { ODDS_OF_ANOTHER } / steps as f64;
        let suppose = |step: usize, [usual, spread, odds]: [f64; 3]| {
            let precision = spread.powi(-2);
            let variance = (curvatures[step] + precision).recip();
            let mean = variance * (slopes[step] + usual * precision);
            let evidence = mean * mean / variance - usual * usual * precision + libm::log(variance * precision);
            (libm::log(odds * share) + evidence / 2.0, step, Estimate { mean, variance })
        };
        let open = (0..steps).filter(|step| !known.contains(step));
        let supposed: Vec<_> = open.flat_map(|at| JUMPS.map(|jump| suppose(at, jump))).collect();
        let most = supposed.iter().map(|it| it.0).fold(0.0, f64::max);
        let total = libm::exp(-most) + supposed.iter().map(|it| libm::exp(it.0 - most)).sum::<f64>();
        let jump = |(log_odds, step, size)| Jump { step, size, chance: libm::exp(log_odds - most) / total };
        Self { means, covariances, errors, jumps: supposed.into_iter().map(jump).collect() }
    }

    /// The chance of a jump down that has not been found.
    pub(super) fn chance_of_hidden_loss(&self) -> f64 {
        self.jumps.iter().filter(|jump| jump.size.mean < 0.0).map(|jump| jump.chance).sum()
    }

    /// What these steps add up to.
    pub(super) fn total(&self, steps: &Range<usize>) -> Estimate {
        let (of_jump, [between, within]) = self.jump_in(steps);
        Estimate { mean: sum(&self.means, steps) + of_jump, variance: between + within }
    }

    /// How much a match over these steps, with this variance, would tell about where a jump is.
    pub(super) fn use_of_match(&self, steps: &Range<usize>, variance: f64) -> f64 {
        let (_, [between, within]) = self.jump_in(steps);
        between / (within + variance)
    }

    /// What a jump adds to the sum of these steps; and the sum's variance between the suppositions, and within them.
    fn jump_in(&self, steps: &Range<usize>) -> (f64, [f64; 2]) {
        let (mut mean, mut square) = (0.0, 0.0);
        let mut within: f64 = self.covariances[steps.clone()].iter().map(|row| sum(row, steps)).sum();
        for Jump { step, chance, size } in &self.jumps {
            let seen = sum(&self.errors[*step], steps);
            mean += chance * seen * size.mean;
            square += chance * (seen * size.mean).powi(2);
            within += chance * seen * seen * size.variance;
        }
        (mean, [(square - mean * mean).max(0.0), within])
    }
}

fn sum(values: &[f64], steps: &Range<usize>) -> f64 {
    values[steps.clone()].iter().sum()
}
