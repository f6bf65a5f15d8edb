//! Gradient descent (Adam) on the squared error of the expected score. One thread, so that sums repeat exactly.

use plybench_engines::tuning::{POSITIONAL_LIMIT, TERMS};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::games::Sample;
use crate::model::{Model, ODDS_SCALE, Pair, expected_score};

const STEPS: usize = 2500;
const BATCH: usize = 2048;
/// In hundredths of a pawn. It falls to zero over the steps.
const FIRST_STEP: f32 = 0.8;
/// The error, summed over all positions, that a parameter of one hundredth of a pawn costs at restraint 1.
const RESTRAINT: f32 = 1e-3;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;

struct Prediction {
    score: f32,
    /// The score's slope against the sum of the terms.
    slope: f32,
    is_positional_capped: bool,
}

fn is_positional(index: u16) -> bool {
    usize::from(index) >= TERMS[0].1
}

fn predict(weights: &[Pair], sample: &Sample) -> Prediction {
    let share = sample.features.middlegame_share;
    let mut parts = [0.0f32; 2];
    for &(index, count) in &sample.features.counts {
        let [middlegame, endgame] = weights[usize::from(index)];
        parts[usize::from(is_positional(index))] += f32::from(count) * (endgame + share * (middlegame - endgame));
    }
    let limit = POSITIONAL_LIMIT as f32;
    let sum = parts[0] + parts[1].clamp(-limit, limit);
    let scale = sample.features.scales[usize::from(sum < 0.0)];
    let score = expected_score(sum * scale);
    Prediction {
        score,
        slope: score * (1.0 - score) * scale / ODDS_SCALE,
        is_positional_capped: parts[1].abs() > limit,
    }
}

pub(crate) fn error(model: &Model, samples: &[&Sample]) -> f64 {
    let weights = model.weights();
    let errors = samples.iter().map(|sample| f64::from(predict(&weights, sample).score - sample.target).powi(2));
    errors.sum::<f64>() / samples.len() as f64
}

/// The slope of the batch's mean error against each parameter.
fn gradient(model: &Model, batch: &[&Sample]) -> Vec<Pair> {
    let weights = model.weights();
    let mut by_weight = vec![[0.0f32; 2]; weights.len()];
    for sample in batch {
        let prediction = predict(&weights, sample);
        let slope = 2.0 * (prediction.score - sample.target) * prediction.slope / batch.len() as f32;
        let share = sample.features.middlegame_share;
        for &(index, count) in &sample.features.counts {
            if !(prediction.is_positional_capped && is_positional(index)) {
                let pair = &mut by_weight[usize::from(index)];
                pair[0] += slope * f32::from(count) * share;
                pair[1] += slope * f32::from(count) * (1.0 - share);
            }
        }
    }
    let mut by_parameter = vec![[0.0; 2]; model.parameters.len()];
    for (recipe, pair) in model.recipes.iter().zip(by_weight) {
        for &(parameter, factor) in recipe {
            by_parameter[parameter][0] += factor * pair[0];
            by_parameter[parameter][1] += factor * pair[1];
        }
    }
    by_parameter
}

pub(crate) fn fit(model: &mut Model, samples: &mut [&Sample], rng: &mut ChaCha8Rng) {
    samples.shuffle(rng);
    let pull = 2.0 * RESTRAINT / samples.len() as f32;
    let mut moments = vec![[(0.0f32, 0.0f32); 2]; model.parameters.len()];
    let mut unseen_share = 1.0;
    for (step, batch) in samples.chunks(BATCH).cycle().take(STEPS).enumerate() {
        let slopes = gradient(model, batch);
        let length = FIRST_STEP * (1.0 - step as f32 / STEPS as f32);
        unseen_share *= VARIANCE_MEMORY;
        for ((parameter, slopes), moments) in model.parameters.iter_mut().zip(slopes).zip(&mut moments) {
            for ((value, slope), (mean, variance)) in parameter.value.iter_mut().zip(slopes).zip(moments) {
                let slope = slope + pull * parameter.restraint * *value;
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
                *value -= length * parameter.pace * *mean / ((*variance / (1.0 - unseen_share)).sqrt() + 1e-12);
            }
        }
    }
}
