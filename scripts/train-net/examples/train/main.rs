//! Plays Connect6 games with plybench's own searchers, and trains the policy network to predict their stones.
//! `docs/connect6.md` has the command and the method.

mod model;
mod samples;
mod selfplay;
mod teacher;
mod training;

use std::fmt::Write;
use std::fs;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use plybench_engines::connect6::net::{Input, Network};
use plybench_positions::connect6::Position;

use model::Model;
use samples::Lesson;

/// One game in so many is never trained on.
const HELD_OUT_EVERY: usize = 25;

/// Trains the Connect6 policy network on self-play. The defaults make the bundled weights.
#[derive(Parser)]
struct Options {
    /// Seeds the games, the first weights and the order of the samples.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of games to play.
    #[arg(long, default_value_t = 6000)]
    games: usize,
    /// The engine that plays wherever `dfs` proves no win.
    #[arg(long, value_name = "SPEC", default_value = "lmr")]
    teacher: String,
    /// The teacher's nodes for a turn.
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// The number of passes over the games.
    #[arg(long, default_value_t = 10)]
    epochs: usize,
    /// The highest learning rate.
    #[arg(long, default_value_t = 0.004)]
    rate: f64,
    /// The games to play at once, which changes no result [default: one for each core].
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// Keeps the games in this file, or reads them from it if it exists.
    #[arg(long, value_name = "FILE")]
    games_file: Option<PathBuf>,
    /// The folder for weights.bin and candle-logits.txt.
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../engines/src/connect6/net"))]
    out: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(options.games >= HELD_OUT_EVERY, "--games must be at least {HELD_OUT_EVERY}, so that one is held out");
    ensure!(options.epochs > 0 && options.nodes > 0, "--epochs and --nodes must be at least 1");
    ensure!(options.rate > 0.0 && options.rate < 1.0, "--rate must be between 0 and 1");
    fs::create_dir_all(&options.out).with_context(|| format!("cannot create {}", options.out.display()))?;

    let (mut lessons, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in selfplay::games(&options)?.iter().enumerate() {
        if index.is_multiple_of(HELD_OUT_EVERY) { &mut held_out } else { &mut lessons }.extend(game.lessons()?);
    }
    println!("{} turns to train on, {} held out", lessons.len(), held_out.len());

    let model = training::train(&options, lessons, &held_out)?;
    let network = model.export()?;
    report(&network, &held_out);
    for (name, bytes) in [("weights.bin", network.to_bytes()), ("candle-logits.txt", fixture(&model)?.into_bytes())] {
        let path = options.out.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Scores the exported network, so these figures also go through play-time inference.
fn report(network: &Network, held_out: &[Lesson]) {
    let (mut first_stones, mut turns) = (0, 0);
    for Lesson { position, turn } in held_out {
        let Some((first, second)) = network.stones(position) else { continue };
        let was_played = |stone| turn.points().any(|point| point == stone);
        first_stones += u32::from(was_played(first));
        turns += u32::from(was_played(first) && second.is_none_or(was_played));
    }
    let percent = |count: u32| 100.0 * f64::from(count) / held_out.len() as f64;
    println!("held out: first stone {:.1}%, whole turn {:.1}%", percent(first_stones), percent(turns));
}

/// candle's outputs on a few positions, which a test of the engines crate compares with its own.
fn fixture(model: &Model) -> Result<String> {
    let mut text = String::from("# Written by scripts/train-net: turns;stone placed this turn;logit of each row\n");
    for (turns, placed) in [
        ("start", ""),
        ("j10", "k11"),
        ("a1 b2s19 r18a19", ""),
        ("j10 i9k9 k10l10 i11l12 m10k12", ""),
        ("j10 i9k9 k10l10 i11l12 m10k12", "i10"),
        ("j10 h8i8 k10l10 h12k13 m10k11 j8k8", "n10"),
    ] {
        let stone = (!placed.is_empty()).then(|| placed.parse::<plybench_positions::connect6::Turn>()).transpose()?;
        let input = Input::new(&turns.parse::<Position>()?, stone.map(|stone| stone.pair().0));
        let logits: Vec<_> = model.reference_logits(&input)?.iter().map(|logit| format!("{logit:.4}")).collect();
        writeln!(text, "{turns};{placed};{}", logits.join(" "))?;
    }
    Ok(text)
}
