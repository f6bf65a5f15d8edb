//! Mean losses, by mover and by phase.

use std::collections::BTreeMap;

use plybench_positions::Phase;
use plybench_reports::judge::{LossRow, MeanLoss};

use super::moves::JudgedMove;
use crate::stats::{Estimate, mean_interval, ratio_interval};

/// The moves of one game err together, so whole games are resampled, once there are this many.
const ENOUGH_GAMES: usize = 10;
/// Resampling takes whole numbers, and a row's expected score has six decimals.
const MILLIONTHS: f64 = 1e6;

/// For each mover its total, then its phases. Engines keep their order, and players come by their number of moves,
/// after all of them together.
pub(super) fn tallies(moves: &[&JudgedMove], is_played: bool) -> Vec<MeanLoss> {
    let mut movers: BTreeMap<&str, (usize, Vec<&JudgedMove>)> = BTreeMap::new();
    for (at, &judged) in moves.iter().enumerate() {
        movers.entry(&judged.row.engine).or_insert((at, Vec::new())).1.push(judged);
    }
    let mut movers: Vec<_> = movers.into_iter().map(|(name, (first, moves))| (first, Some(name), moves)).collect();
    movers.sort_by_key(|(first, _, moves)| (std::cmp::Reverse(if is_played { moves.len() } else { 0 }), *first));
    if is_played && movers.len() > 2 {
        movers.insert(0, (0, None, moves.to_vec()));
    }
    let phases = || [None].into_iter().chain(Phase::ALL.map(Some));
    movers.iter().flat_map(|(_, name, moves)| phases().filter_map(move |phase| tally(*name, phase, moves))).collect()
}

fn tally(mover: Option<&str>, phase: Option<Phase>, moves: &[&JudgedMove]) -> Option<MeanLoss> {
    let in_phase = moves.iter().filter(|judged| phase.is_none_or(|phase| phase == judged.phase));
    let rows: Vec<&LossRow> = in_phase.map(|judged| &judged.row).collect();
    let games: Vec<_> = rows.chunk_by(|a, b| game_of(a).is_some() && game_of(a) == game_of(b)).collect();
    let mean = |loss: fn(&LossRow) -> u64| -> Option<Estimate> {
        if games.len() < ENOUGH_GAMES || games.len() == rows.len() {
            return mean_interval(&rows.iter().map(|row| loss(row) as f64).collect::<Vec<_>>());
        }
        let total = |game: &&[&LossRow]| (game.iter().map(|row| loss(row)).sum(), game.len() as u64);
        ratio_interval(&games.iter().map(total).collect::<Vec<_>>())
    };
    Some(MeanLoss {
        engine: mover.map(str::to_owned),
        phase: phase.map(Phase::name),
        moves: rows.len(),
        loss_cp: mean(|row| row.loss_cp)?.into(),
        loss_score: mean(|row| (row.loss_score * MILLIONTHS).round() as u64)?.map(|loss| loss / MILLIONTHS).into(),
        best_moves: rows.iter().filter(|row| row.played == row.best_move).count(),
        mistakes: rows.iter().filter(|row| row.mistake).count(),
    })
}

/// The readers name a game's positions `game 3 (A v B), move 12.`.
fn game_of(row: &LossRow) -> Option<(&str, &str)> {
    Some((&row.file, row.id.rsplit_once(", move ")?.0))
}
