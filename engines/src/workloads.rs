//! The search's inner parts, wrapped for the benchmarks.

use plybench_positions::checkers;
use plybench_positions::chess::Position;

use crate::Failure;
use crate::checkers::{CheckersGame, CheckersSettings};
use crate::chess::ChessGame;
use crate::search::game::{Game, Stage};
use crate::search::observer::NodeType;
use crate::search::table::{Stored, Table};
use crate::settings::SearchSettings;

/// Each call generates the position's moves stage by stage, and counts them.
pub fn move_generation(position: &Position) -> impl FnMut() -> usize + use<> {
    let (mut game, mut moves) = (ChessGame::new(position, &SearchSettings::default()), Vec::new());
    move || {
        moves.clear();
        game.generate(Stage::Tactical, &mut moves);
        game.generate(Stage::Quiet, &mut moves);
        moves.len()
    }
}

/// Each call evaluates the position as if it were new but its pawns were not, the usual case in a search.
pub fn evaluation(position: &Position) -> impl FnMut() -> i32 + use<> {
    let mut game = ChessGame::new(position, &SearchSettings::default());
    let mut calls: u64 = 0;
    move || {
        calls += 1;
        game.evaluate_under_key(calls << 33)
    }
}

/// Each call evaluates the checkers position.
pub fn checkers_evaluation(position: &checkers::Position) -> impl FnMut() -> i32 + use<> {
    let mut game = CheckersGame::new(position, false, &CheckersSettings::default());
    move || game.evaluate()
}

/// Each call probes a table of the default size for a key, stores it, and says whether it was there.
pub fn table() -> Result<impl FnMut(u64) -> bool, Failure> {
    let settings = SearchSettings::default();
    let mut table = Table::new(settings.tt_entries as usize, settings.tt_replacement)?;
    Ok(move |key| {
        let was_there = table.probe(key).is_some();
        table.store(key, Stored { value: 0, found_as: NodeType::Cut, depth: (key % 16) as i32, best_move: None });
        was_there
    })
}
