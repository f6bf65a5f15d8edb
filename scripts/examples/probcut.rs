//! Fits ProbCut's prediction of a deep score from a shallow one, and prints it as settings.
//!
//! `cargo run --release --example probcut -- chess`

use anyhow::{Context, Result};
use clap::Parser;
use plybench_engines::{Control, Limits, Score, Spec};
use plybench_positions::{GameKind, Reader};

/// The engine plays itself from the bundled openings, and each of its searches gives a pair of scores.
#[derive(Parser)]
struct Options {
    game: GameKind,
    /// The engine. Its `probcut.reduction` is the distance between the two depths
    #[arg(long, default_value = "lmr")]
    engine: String,
    /// The deeper depth [default: the game's usual depth]
    #[arg(long)]
    depth: Option<u32>,
    /// How many pairs of scores to fit
    #[arg(long, default_value_t = 3000)]
    pairs: usize,
}

fn main() -> Result<()> {
    let Options { game, engine, depth, pairs: wanted } = Options::parse();
    let spec = Spec::parse(&engine, game)?;
    let reduction: usize = spec.values().get("probcut.reduction").context("the engine is not built in")?.parse()?;
    let depth = depth.unwrap_or(game.facts().usual_depth) as usize;
    anyhow::ensure!(depth > reduction, "--depth must be more than the reduction of {reduction}");
    let (mut engine, mut pairs) = (spec.build()?, Vec::new());
    let book = Reader::new(game).book(None, None, None)?;
    for mut position in (0..book.len()).map(|index| book.opening(index)) {
        while position.outcome().is_none() && pairs.len() < wanted {
            engine.reset()?;
            let analysis = engine.analyse(&position, &Limits::depth(depth as u32), Control::default())?;
            let score = |depth: usize| match analysis.iterations.get(depth - 1)?.score? {
                Score::Cp(value) if value.abs() < game.facts().decisive_score => Some(f64::from(value)),
                _ => None,
            };
            // A decided game would swamp the close positions, where the cuts matter.
            let Some(pair) = score(depth - reduction).zip(score(depth)) else { break };
            pairs.push(pair);
            position.play(analysis.best_move.context("the engine gave no move")?)?;
        }
    }
    let (slope, offset, sigma) = least_squares(&pairs);
    eprintln!("Depth {depth} from depth {}, in {} searches:", depth - reduction, pairs.len());
    println!("probcut.slope={:.0},probcut.offset={offset:.0},probcut.sigma={sigma:.0}", 100.0 * slope);
    Ok(())
}

/// The line through `pairs`, and the standard deviation around it.
fn least_squares(pairs: &[(f64, f64)]) -> (f64, f64, f64) {
    let mean = |of: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / pairs.len() as f64;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    let offset = mean_y - slope * mean_x;
    (slope, offset, mean(&|x, y| (y - slope * x - offset).powi(2)).sqrt())
}
