//! Seeded chess games of an engine against itself. Node limits make them the same on every machine.

use anyhow::{Context, Result};
use plybench_engines::{Control, Engine, Limits, Score};
use plybench_positions::Move;
use plybench_positions::chess::Position;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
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

/// Plays `plies` moves, each drawn from those that a shallow search puts within `margin` of the best.
///
/// Gives `None` if the game ends on the way.
pub fn varied_opening(
    engine: &mut dyn Engine,
    rng: &mut ChaCha8Rng,
    plies: u32,
    margin: i32,
) -> Result<Option<Position>> {
    const REPLY_DEPTH: u32 = 3;
    let mut position = Position::default();
    for _ in 0..plies {
        let mut valued = Vec::new();
        for candidate in position.legal_moves() {
            let mut after = position.clone();
            after.play(candidate)?;
            if after.outcome().is_some() {
                return Ok(None);
            }
            valued.push((-choose(engine, &after, &Limits::depth(REPLY_DEPTH))?.value, after));
        }
        let best = valued.iter().map(|(value, _)| *value).max().unwrap_or(0);
        valued.retain(|(value, _)| *value >= best - margin);
        position = valued.choose(rng).context("an unfinished game has a move")?.1.clone();
    }
    Ok(Some(position))
}
