//! Makes the bundled chess opening book: distinct, roughly level positions after a few varied moves.
//!
//! The committed book was played and judged by Stockfish 15.1:
//!
//! `cargo run --release -p plybench-scripts --example openings > positions/data/openings.epd`

use std::collections::HashSet;

use anyhow::Result;
use plybench_engines::Limits;
use plybench_scripts::generator::Generator;
use plybench_scripts::self_play::{choose, epd_fields, game_rng, varied_opening};

const PLIES: u32 = 8;
/// In hundredths of a pawn, as is `LARGEST_ADVANTAGE`.
const MOVE_MARGIN: i32 = 50;
const LARGEST_ADVANTAGE: i32 = 110;
const JUDGING_DEPTH: u32 = 7;

fn main() -> Result<()> {
    let Generator { seed, positions, mut engine, credit } =
        Generator::from_arguments([("seed", "2"), ("positions", "5000"), ("engine", "uci:stockfish,Hash=1")])?;
    println!("# Openings of {PLIES} plies, played and judged by {credit}; seed {seed}.");
    println!("# Written by scripts/examples/openings.rs.");
    let (mut book, mut game) = (HashSet::new(), 0);
    while book.len() < positions {
        game += 1;
        let position = varied_opening(engine.as_mut(), &mut game_rng(seed, game), PLIES, MOVE_MARGIN)?;
        let is_level = position.outcome().is_none()
            && choose(engine.as_mut(), &position, &Limits::depth(JUDGING_DEPTH))?.value.abs() <= LARGEST_ADVANTAGE;
        if is_level && book.insert(plybench_positions::chess::repetition_key(position.board())) {
            println!("{}", epd_fields(&position));
        }
    }
    Ok(())
}
