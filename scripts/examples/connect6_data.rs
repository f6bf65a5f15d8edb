//! Makes the bundled Connect6 suite and openings. The same seed gives the same files on any machine.
//!
//! `cargo run --release -p plybench-scripts --example connect6_data`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use plybench_engines::{Analysis, Control, Engine, Limits, Score, Spec};
use plybench_positions::connect6::{self, Point, Turn};
use plybench_positions::{GameKind, Position, Side};
use plybench_scripts::self_play::game_rng;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// The weights that the files were made with. They are fixed here so that tuning the engine changes no benchmark.
const WEIGHTS: &str = "eval.road2=16,eval.road4=40,eval.road5=40,eval.threat=30";
/// It plays the games and judges the balance.
const PLAYER: &str = "lmr,tt.entries=30000";
const PLAYER_NODES: u64 = 4000;
const JUDGE_DEPTH: u32 = 4;
/// The greatest score of a balanced position.
const BALANCED: i32 = 120;
/// Much wider than the preset, so that it misses few short wins. A label is a proof, but a shorter win may exist.
const PROVER: &str = "dfs,dfs.width=1000,dfs.attacks=6";
const PROVER_NODES: u64 = 10_000;
/// A win in fewer turns shows at depth 1.
const SHORTEST_WIN: i32 = 4;
const LONGEST_GAME: usize = 40;
/// The work is done in batches of a fixed size, so that the number of threads changes nothing.
const BATCH: u64 = 16;

#[derive(Parser)]
struct Options {
    /// The folder for connect6-suite.txt and connect6-openings.txt.
    #[arg(long, default_value = "positions/data")]
    out: PathBuf,
    #[arg(long, default_value_t = 6)]
    seed: u64,
    #[arg(long, default_value_t = 100)]
    openings: usize,
    /// The suite's forced wins. It has two balanced positions for each.
    #[arg(long, default_value_t = 30)]
    wins: usize,
}

fn main() -> Result<()> {
    let Options { out, seed, openings, wins } = Options::parse();
    let mut seen = HashSet::new();
    let book = collect(openings, seed, 0, &mut seen, balanced_opening)?;
    let balanced = collect(2 * wins, seed, 1, &mut seen, balanced_position)?;
    let won = collect(wins, seed, 2, &mut seen, forced_win)?;

    // Mixed, so that the first few positions are a fair sample.
    let mut suite = Vec::new();
    for (index, (pair, win)) in balanced.chunks(2).zip(won).enumerate() {
        suite.extend((1..).zip(pair).map(|(n, line)| format!("{line}; id \"balanced {}\"", 2 * index + n)));
        suite.push(format!("{win}; id \"win {}\"", index + 1));
    }
    for (name, about, lines) in [
        ("connect6-openings.txt", "Random openings that a search finds balanced", book),
        ("connect6-suite.txt", "Self-play positions; forced wins are engine-labelled", suite),
    ] {
        let path = out.join(name);
        let text = format!("# format 1. {about}. Made by connect6_data with seed {seed}.\n{}\n", lines.join("\n"));
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// A position, and the fields that follow it on its line.
type Found = Option<(Position, String)>;

/// The first `count` finds that are new even after turning and mirroring the board.
fn collect(
    count: usize,
    seed: u64,
    purpose: u64,
    seen: &mut HashSet<Vec<(Point, bool)>>,
    find: impl Fn(&mut ChaCha8Rng) -> Result<Found> + Sync,
) -> Result<Vec<String>> {
    let (mut lines, mut first) = (Vec::new(), purpose << 32);
    while lines.len() < count {
        let attempt = |stream| find(&mut game_rng(seed, stream));
        let batch = (first..first + BATCH).into_par_iter().map(attempt).collect::<Result<Vec<_>>>()?;
        for (position, fields) in batch.into_iter().flatten() {
            if lines.len() < count && seen.insert(canonical(&position)) {
                lines.push(position.text() + &fields);
            }
        }
        first += BATCH;
    }
    Ok(lines)
}

fn canonical(position: &Position) -> Vec<(Point, bool)> {
    let image = |symmetry| {
        let stones = position.as_connect6().into_iter().flat_map(connect6::Position::stones);
        let mut stones: Vec<_> =
            stones.map(|(point, side)| (point.transformed(symmetry), side == Side::Black)).collect();
        stones.sort_unstable();
        stones
    };
    (0..8).map(image).min().unwrap_or_default()
}

fn engine(spec: &str) -> Result<Box<dyn Engine>> {
    Ok(Spec::parse(&format!("{spec},{WEIGHTS}"), GameKind::Connect6)?.build()?)
}

fn search(spec: &str, position: &Position, limits: Limits) -> Result<Analysis> {
    Ok(engine(spec)?.analyse(position, &limits, Control::default())?)
}

/// The score swings with whose turn is the last one searched, so two depths are averaged.
fn is_balanced(position: &Position) -> Result<bool> {
    let iterations = search(PLAYER, position, Limits::depth(JUDGE_DEPTH))?.iterations;
    Ok(match iterations.iter().map(|iteration| iteration.score).collect::<Vec<_>>()[..] {
        [.., Some(Score::Cp(one)), Some(Score::Cp(other))] => (one + other).abs() <= 2 * BALANCED,
        _ => false,
    })
}

/// The centre, then a random turn for each side within two points of it.
fn opening(random: &mut ChaCha8Rng) -> Result<Position> {
    let near = |value: usize| value.abs_diff(Point::CENTRE.row()) <= 2;
    let mut points: Vec<_> =
        Point::all().filter(|&p| p != Point::CENTRE && near(p.row()) && near(p.column())).collect();
    points.shuffle(random);
    let turns = [Turn::single(Point::CENTRE), Turn::new(points[0], points[1]), Turn::new(points[2], points[3])];
    Ok(Position::Connect6(connect6::Position::from_turns(turns)?))
}

fn balanced_opening(random: &mut ChaCha8Rng) -> Result<Found> {
    let position = opening(random)?;
    Ok(is_balanced(&position)?.then_some((position, String::new())))
}

/// The positions of one game of self-play, up to `turns` turns after its opening.
fn game(random: &mut ChaCha8Rng, turns: usize) -> Result<Vec<Position>> {
    let mut position = opening(random)?;
    let (mut player, mut positions) = (engine(PLAYER)?, Vec::new());
    while positions.len() < turns {
        let analysis = player.analyse(&position, &Limits::nodes(PLAYER_NODES), Control::default())?;
        let Some(best) = analysis.best_move else { break };
        positions.push(position.clone());
        position.play(best)?;
    }
    Ok(positions)
}

/// A level position in which the mover has a real choice, and not just two stones to block with.
fn balanced_position(random: &mut ChaCha8Rng) -> Result<Found> {
    const LEAST_CHOICE: u64 = 12;
    let turns = random.random_range(3..=16);
    let Some(position) = game(random, turns)?.pop() else { return Ok(None) };
    let has_choice = search("minimax", &position, Limits::depth(1))?.nodes > Some(LEAST_CHOICE);
    Ok((has_choice && is_balanced(&position)? && win(&position)?.is_none()).then_some((position, String::new())))
}

fn forced_win(random: &mut ChaCha8Rng) -> Result<Found> {
    const LAST_POSITIONS: usize = 16;
    let (positions, mut wins) = (game(random, LONGEST_GAME)?, Vec::new());
    for position in positions.into_iter().rev().take(LAST_POSITIONS) {
        wins.extend(win(&position)?.filter(|&(turns, _)| turns >= SHORTEST_WIN).map(|win| (position, win)));
    }
    Ok(wins.choose(random).map(|(position, (turns, line))| (position.clone(), format!("; dm {turns}; pv {line}"))))
}

/// The length and main line of a proven win.
fn win(position: &Position) -> Result<Option<(i32, String)>> {
    let analysis = search(PROVER, position, Limits::nodes(PROVER_NODES))?;
    let (Some(Score::Mate(turns)), Some(last)) = (analysis.score, analysis.iterations.last()) else { return Ok(None) };
    Ok(Some((turns, last.line.iter().map(|&turn| position.move_text(turn)).collect::<Vec<_>>().join(" "))))
}
