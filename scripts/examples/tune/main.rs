//! Fits the chess evaluation to its own games, starting from nothing but the textbook piece values.
//!
//! Each round plays games with the weights so far, then fits new weights to predict how those games went on.
//!
//! `cargo run --release -p plybench-scripts --example tune`

mod fit;
mod games;
mod model;
mod source;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use plybench_scripts::self_play::game_rng;

use model::Model;

/// Games from weaker weights than those of the last so many rounds are dropped.
const ROUNDS_KEPT: usize = 3;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games in each round
    #[arg(long, value_delimiter = ',', default_value = "500,1000,1500,2000,4000,6000")]
    games: Vec<u64>,
    /// Nodes for each move
    #[arg(long, default_value_t = 1500)]
    nodes: u64,
    /// The source file to write after each round
    #[arg(long, default_value = "engines/src/chess/evaluation/fitted.rs")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut model = Model::textbook();
    let mut rounds = Vec::new();
    let mut played = 0;
    for &games in &args.games {
        rounds.push(games::play(&model.rounded(), args.seed, played..played + games, args.nodes)?);
        played += games;
        if rounds.len() > ROUNDS_KEPT {
            rounds.remove(0);
        }
        let mut samples: Vec<_> = rounds.iter().flatten().collect();
        let before = fit::error(&model, &samples);
        fit::fit(&mut model, &mut samples, &mut game_rng(!args.seed, played));
        let after = fit::error(&model, &samples);
        println!("{played} games, {} positions: mean squared error {before:.5} to {after:.5}", samples.len());
        std::fs::write(&args.out, source::text(&model.rounded()))
            .with_context(|| format!("cannot write {}", args.out.display()))?;
    }
    Ok(())
}
