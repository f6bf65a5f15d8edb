//! The rows of a judgement.

use serde::Serialize;

use crate::Interval;
use crate::kit::table::record;

record! {
    /// One judged move: a row of `losses.csv`.
    #[derive(Default)]
    pub struct LossRow {
        /// The position's number in the run.
        pub index: usize,
        /// The engine or player that moved.
        pub engine: String,
        /// As result files spell it.
        pub position: String,
        /// The move, as result files spell it.
        pub played as "move": String,
        /// The reference's move.
        pub best_move: String,
        /// In the unit of scores.
        pub loss_cp: u64,
        /// In expected score, where a win is 1.
        pub loss_score: f64,
        /// Whether the loss is large enough to count as one.
        pub mistake: bool,
        /// The phase of the game.
        pub phase: &'static str,
        /// As people write it.
        pub move_name: String,
        /// The same for the reference's move.
        pub best_name: String,
        /// The reference's score of the move, for the side that made it.
        pub score: Option<String>,
        /// Its score of the position.
        pub best_score: Option<String>,
        /// The depth of that search.
        pub reference_depth: Option<u32>,
        /// The file that the position is from.
        pub file: String,
        /// The position's name in its file.
        pub id: String,
    }
}

/// The mean loss of some moves, with 95% intervals: a row of `phases.csv`.
#[derive(Serialize)]
pub struct MeanLoss {
    /// `None` for all players together.
    pub engine: Option<String>,
    /// `None` for all phases together.
    pub phase: Option<&'static str>,
    /// How many there are.
    pub moves: usize,
    /// In the unit of scores.
    pub loss_cp: Interval,
    /// In expected score, where a win is 1.
    pub loss_score: Interval,
    /// The moves that are the reference's own.
    pub best_moves: usize,
    /// The moves that are mistakes.
    pub mistakes: usize,
}

impl MeanLoss {
    pub(super) fn mover(&self) -> &str {
        self.engine.as_deref().unwrap_or("all players")
    }
}
