//! Seeded chess games of an engine against itself. Depth and node limits make them the same on every machine.

use anyhow::{Context, Result};
use plybench_engines::{Control, Engine, Limits, Score};
use plybench_positions::Move;
use plybench_positions::chess::Position;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// What a mate counts for, in hundredths of a pawn.
const MATE: i32 = 10_000;

/// The random numbers of one game, whichever thread plays it.
pub fn game_rng(seed: u64, game: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(game);
    rng
}

/// A search's choice.
pub struct Choice {
    /// The best move.
    pub best: cozy_chess::Move,
    /// Its value for the mover, in hundredths of a pawn.
    pub value: i32,
}

/// Searches a position in which the game is not over.
pub fn choose(engine: &mut dyn Engine, position: &Position, limits: &Limits) -> Result<Choice> {
    let analysis =
        engine.analyse(&plybench_positions::Position::Chess(position.clone()), limits, Control::default())?;
    let Some(Move::Chess(best)) = analysis.best_move else { anyhow::bail!("no move in {}", position.board()) };
    let value = match analysis.score.context("the node limit is too low to complete an iteration")? {
        Score::Cp(value) => value,
        Score::Mate(moves) => MATE * moves.signum(),
    };
    Ok(Choice { best, value })
}

/// The value of `candidate` for the player who makes it.
pub fn value_of(engine: &mut dyn Engine, position: &Position, candidate: cozy_chess::Move, depth: u32) -> Result<i32> {
    let mut after = position.clone();
    after.play(candidate)?;
    Ok(match after.outcome() {
        Some(outcome) => outcome.winner.map_or(0, |_| MATE),
        None => -choose(engine, &after, &Limits::depth(depth))?.value,
    })
}

/// Plays up to `plies` moves, each drawn at random from those that a shallow search puts within `margin` of the best.
pub fn varied_opening(engine: &mut dyn Engine, rng: &mut ChaCha8Rng, plies: u32, margin: i32) -> Result<Position> {
    const DEPTH: u32 = 4;
    let mut position = Position::default();
    engine.reset()?;
    for _ in 0..plies {
        if position.outcome().is_some() {
            break;
        }
        let choice = choose(engine, &position, &Limits::depth(DEPTH))?;
        let mut candidates = position.legal_moves();
        candidates.shuffle(rng);
        for candidate in candidates {
            if candidate == choice.best || value_of(engine, &position, candidate, DEPTH - 1)? >= choice.value - margin {
                position.play(candidate)?;
                break;
            }
        }
    }
    Ok(position)
}

/// The first four fields of the FEN, as an EPD line begins.
pub fn epd_fields(position: &Position) -> String {
    position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
}
