//! The optimisation, and the choice of a model by held-out self-play.

use std::f64::consts::PI;
use std::time::Instant;

use anyhow::{Context, Result};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Options;
use crate::model::Model;
use crate::samples::{Batch, Lesson};

/// Small enough that a batch's layers stay in the processor's cache.
const BATCH: usize = 16;
const WARM_UP_STEPS: f64 = 200.0;
const WEIGHT_DECAY: f64 = 0.02;

/// Trains for the given epochs, and returns the model of the epoch with the lowest held-out loss.
pub fn train(options: &Options, mut lessons: Vec<Lesson>, held_out: &[Lesson]) -> Result<Model> {
    let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
    let model = Model::new(&mut rng)?;
    let parameters = ParamsAdamW { weight_decay: WEIGHT_DECAY, beta2: 0.99, ..ParamsAdamW::default() };
    let mut optimiser = AdamW::new(model.matrices.clone(), parameters)?;
    let checks: Vec<_> = held_out.iter().map(|lesson| lesson.sample(&mut rng)).collect();

    let steps = (options.epochs * lessons.len().div_ceil(BATCH)) as f64;
    let (started, mut step, mut best) = (Instant::now(), 0.0, None);
    for epoch in 1..=options.epochs {
        lessons.shuffle(&mut rng);
        let mut total = 0.0;
        for chunk in lessons.chunks(BATCH) {
            step += 1.0;
            let cosine = (1.0 + (PI * step / steps).cos()) / 2.0;
            optimiser.set_learning_rate(options.rate * (step / WARM_UP_STEPS).min(1.0) * cosine);
            let samples: Vec<_> = chunk.iter().map(|lesson| lesson.sample(&mut rng)).collect();
            let loss = model.loss(&Batch::new(&samples)?)?;
            optimiser.backward_step(&loss)?;
            total += f64::from(loss.to_scalar::<f32>()?) * chunk.len() as f64;
        }

        let mut held_out_loss = 0.0;
        for chunk in checks.chunks(BATCH) {
            let loss = model.loss(&Batch::new(chunk)?)?.to_scalar::<f32>()?;
            held_out_loss += f64::from(loss) * chunk.len() as f64 / checks.len() as f64;
        }
        println!(
            "epoch {epoch}: loss {:.3}, held out {held_out_loss:.3}, after {} s",
            total / lessons.len() as f64,
            started.elapsed().as_secs()
        );
        if best.as_ref().is_none_or(|&(lowest, _)| held_out_loss < lowest) {
            best = Some((held_out_loss, model.snapshot()?));
        }
    }
    best.map(|(_, model)| model).context("no epoch was run")
}
