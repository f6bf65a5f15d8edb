//! The one chess evaluation: a weighted sum, tapered from middlegame to endgame weights as pieces leave.

mod endgame;
mod fitted;
mod material;
mod pawns;
mod pieces;
mod positional;
pub(crate) mod terms;
pub(crate) mod tuning;

use std::ops::RangeInclusive;

use cozy_chess::Color;

pub(crate) use fitted::FITTED;
pub(super) use material::Material;
pub(crate) use terms::Weights;

use super::board::Board;
use crate::instructions::Instructions;
use endgame::FULL_SCALE;
use material::{FULL_PHASE, sign};
use positional::Positional;
use terms::{Pair, TEMPO};

/// The most that the positional terms may add or take away. The limit makes [`range`] exact, not a guess.
const POSITIONAL_LIMIT: i32 = 300;

pub(super) struct Evaluator<'w> {
    weights: &'w Weights,
    positional: Positional,
}

impl<'w> Evaluator<'w> {
    pub(super) fn new(weights: &'w Weights, instructions: Instructions) -> Self {
        Self { weights, positional: Positional::new(instructions) }
    }

    /// The value for the side to move, in hundredths of a pawn. `key` must not depend on who is to move.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: &Board, key: u64) -> i32 {
        let material = board.material();
        let tempo = self.weights[TEMPO] * sign(board.side_to_move());
        let positional = taper(self.positional.sum(board, key, self.weights) + tempo, material);
        finish(board, taper(material.placement, material) + positional.clamp(-POSITIONAL_LIMIT, POSITIONAL_LIMIT))
    }
}

/// What [`Evaluator::evaluate`] can return here, found without counting the positional terms.
#[inline(always)]
pub(super) fn range(board: &Board) -> RangeInclusive<i32> {
    let (material, for_mover) = (board.material(), sign(board.side_to_move()));
    let sum = taper(material.placement, material);
    if board.material().is_ordinary() {
        return sum * for_mover - POSITIONAL_LIMIT..=sum * for_mover + POSITIONAL_LIMIT;
    }
    finish(board, sum - POSITIONAL_LIMIT * for_mover)..=finish(board, sum + POSITIONAL_LIMIT * for_mover)
}

#[inline(always)]
fn taper(pair: Pair, material: Material) -> i32 {
    (pair.middlegame() * material.phase() + pair.endgame() * (FULL_PHASE - material.phase())) / FULL_PHASE
}

/// Turns White's sum into the mover's value. A greater sum never gives White a smaller value.
#[inline(always)]
fn finish(board: &Board, sum: i32) -> i32 {
    (if board.material().is_ordinary() { sum } else { adjust_for_ending(board, sum) }) * sign(board.side_to_move())
}

#[inline(always)]
fn adjust_for_ending(board: &Board, sum: i32) -> i32 {
    let sum = sum + endgame::mating_drive(board, Color::Black) - endgame::mating_drive(board, Color::White);
    let leader = if sum >= 0 { Color::White } else { Color::Black };
    sum * endgame::scale(board, leader) / FULL_SCALE
}
