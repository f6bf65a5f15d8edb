//! What the tuner in `scripts/` needs of the evaluation.

use std::sync::LazyLock;

use cozy_chess::Color;

use super::material::{self, FULL_PHASE, sign};
use super::terms::{self, Pair, TermSink, WEIGHT_COUNT};
use super::{FITTED, FULL_SCALE, endgame, pawns, pieces};
use crate::chess::ChessEngine;
use crate::chess::board::{Board, Tables};
use crate::settings::SearchSettings;
use crate::{Engine, Failure, FailureKind};

/// Each term's name and number of weights, in order. The first is piece placement, 64 squares for each piece.
pub const TERMS: &[(&str, usize)] = terms::TERMS;
/// The most that the terms after the first may add up to.
pub const POSITIONAL_LIMIT: i32 = super::POSITIONAL_LIMIT;

/// A position as the evaluation sees it.
pub struct Features {
    /// Each weight that applies, and White's count of it less Black's.
    pub counts: Vec<(u16, i8)>,
    /// 1 in the opening, 0 with only pawns left.
    pub middlegame_share: f32,
    /// The share of an advantage that counts, if White leads and if Black does.
    pub scales: [f32; 2],
}

impl Features {
    /// Counts every term on `board`.
    pub fn of(board: &cozy_chess::Board) -> Self {
        static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::new(&FITTED));
        let board = &Board::new(board, &TABLES);
        let mut counts = Counts([0; WEIGHT_COUNT]);
        for (color, piece, square) in material::pieces(board) {
            counts.add(color, material::placement(color, piece, square), 1);
        }
        let terrain = pawns::tally(board, &mut counts);
        pieces::tally(board, &terrain, &mut counts);
        counts.add(board.side_to_move(), terms::TEMPO, 1);
        Self {
            counts: (0..).zip(counts.0).filter(|&(_, count)| count != 0).collect(),
            middlegame_share: board.material().phase() as f32 / FULL_PHASE as f32,
            scales: Color::ALL.map(|leader| endgame::scale(board, leader) as f32 / FULL_SCALE as f32),
        }
    }
}

struct Counts([i8; WEIGHT_COUNT]);

impl TermSink for Counts {
    fn add(&mut self, color: Color, index: usize, count: u32) {
        self.0[index] += (count as i32 * sign(color)) as i8;
    }
}

/// The engine that `search` describes, with other weights.
pub(crate) fn reweighted(search: &SearchSettings, weights: &[[i16; 2]]) -> Result<Box<dyn Engine>, Failure> {
    let unsupported = |why| Failure::new(FailureKind::Unsupported, why);
    let pairs: Vec<_> = weights.iter().map(|&[middlegame, endgame]| Pair::new(middlegame, endgame)).collect();
    let weights = pairs.try_into().map_err(|_| unsupported("the number of weights does not match the terms"))?;
    Ok(Box::new(ChessEngine::new(search, &weights)?))
}
