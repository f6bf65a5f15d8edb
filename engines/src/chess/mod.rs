//! Chess for the search: its moves, exchanges and evaluation.

mod board;
mod entry;
pub(crate) mod evaluation;
mod exchange;
mod game;
mod generation;
mod keys;
mod moves;
mod squares;
#[cfg(test)]
mod tests;
mod threats;

use plybench_positions::Position;

pub(crate) use entry::ENTRY;
pub(crate) use game::ChessGame;

use crate::instructions::Instructions;
use crate::search::Searcher;
use crate::settings::SearchSettings;
use crate::{Analysis, Control, Engine, Failure, FailureKind, Limits};
use evaluation::Weights;

pub(crate) struct ChessEngine {
    searcher: Searcher,
    weights: Box<Weights>,
}

impl ChessEngine {
    pub(crate) fn new(settings: &SearchSettings, weights: &Weights) -> Result<Self, Failure> {
        Ok(Self { searcher: Searcher::for_game::<ChessGame>(settings)?, weights: Box::new(*weights) })
    }
}

impl Engine for ChessEngine {
    fn reset(&mut self) -> Result<(), Failure> {
        self.searcher.clear();
        Ok(())
    }

    fn analyse(&mut self, position: &Position, limits: &Limits, control: Control<'_>) -> Result<Analysis, Failure> {
        let position = position
            .as_chess()
            .ok_or_else(|| Failure::new(FailureKind::Unsupported, "a chess engine was given another game"))?;
        let game = ChessGame::with(position, self.searcher.settings(), &self.weights, Instructions::detect());
        Ok(self.searcher.analyse_fast(game, limits, control))
    }
}
