//! Makes the bundled chess opening book: distinct, roughly level positions after a few varied moves.
//!
//! The committed book was played and judged by Stockfish 15.1:
//!
//! `cargo run --release -p plybench-scripts --example openings > positions/data/openings.epd`

use std::collections::HashSet;

use anyhow::Result;
use clap::Parser;
use plybench_engines::{Limits, Spec};
use plybench_positions::GameKind;
use plybench_scripts::self_play::{choose, epd_fields, game_rng, varied_opening};

const PLIES: u32 = 8;
/// In hundredths of a pawn, as is `LARGEST_ADVANTAGE`.
const MOVE_MARGIN: i32 = 50;
const LARGEST_ADVANTAGE: i32 = 110;
const JUDGING_DEPTH: u32 = 7;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 2)]
    seed: u64,
    #[arg(long, default_value_t = 5000)]
    positions: usize,
    /// The engine that plays and judges
    #[arg(long, default_value = "uci:stockfish,Hash=1")]
    engine: String,
    /// Its name in the file's heading
    #[arg(long, default_value = "Stockfish 15.1")]
    credit: String,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut engine = Spec::parse(&args.engine, GameKind::Chess)?.build()?;
    println!("# Openings of {PLIES} plies, played and judged by {}; seed {}.", args.credit, args.seed);
    println!("# Written by scripts/examples/openings.rs.");
    let (mut book, mut game) = (HashSet::new(), 0);
    while book.len() < args.positions {
        game += 1;
        let position = varied_opening(engine.as_mut(), &mut game_rng(args.seed, game), PLIES, MOVE_MARGIN)?;
        let is_level = position.outcome().is_none()
            && choose(engine.as_mut(), &position, &Limits::depth(JUDGING_DEPTH))?.value.abs() <= LARGEST_ADVANTAGE;
        if is_level && book.insert(plybench_positions::chess::repetition_key(position.board())) {
            println!("{}", epd_fields(&position));
        }
    }
    Ok(())
}
