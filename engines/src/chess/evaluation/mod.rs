//! The one chess evaluation: a weighted sum, tapered from middlegame to endgame weights as pieces leave.

mod endgame;
mod fitted;
mod material;
mod positional;
pub(crate) mod terms;
pub mod tuning;

use cozy_chess::{Board, Color};

pub(crate) use fitted::FITTED;
pub(crate) use material::Material;
pub(crate) use terms::Weights;

use endgame::FULL_SCALE;
use material::{FULL_PHASE, sign};
use positional::Tally;
use terms::Pair;

/// The most that the positional terms may add or take away. The limit makes [`lower_bound`] exact, not a guess.
const POSITIONAL_LIMIT: i32 = 300;

#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'w> {
    weights: &'w Weights,
    #[cfg(target_arch = "x86_64")]
    has_bit_instructions: bool,
}

impl<'w> Evaluator<'w> {
    pub(crate) fn new(weights: &'w Weights) -> Self {
        Self {
            weights,
            #[cfg(target_arch = "x86_64")]
            has_bit_instructions: is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2"),
        }
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> &'w Weights {
        self.weights
    }

    /// The value for the side to move, in hundredths of a pawn.
    #[inline(always)]
    pub(crate) fn evaluate(&self, board: &Board, material: Material) -> i32 {
        let positional = taper(self.positional(board), material).clamp(-POSITIONAL_LIMIT, POSITIONAL_LIMIT);
        finish(board, taper(material.placement, material) + positional)
    }

    /// Baseline x86-64 has no instruction to count bits, so the same code is compiled twice and chosen at run time.
    #[inline(always)]
    fn positional(&self, board: &Board) -> Pair {
        #[cfg(target_arch = "x86_64")]
        if self.has_bit_instructions {
            #[target_feature(enable = "popcnt,bmi1,bmi2")]
            fn with_bit_instructions(board: &Board, weights: &Weights) -> Pair {
                Sum::of(board, weights)
            }
            // SAFETY: `new` found all three features on this processor.
            return unsafe { with_bit_instructions(board, self.weights) };
        }
        #[inline(never)]
        fn portable(board: &Board, weights: &Weights) -> Pair {
            Sum::of(board, weights)
        }
        portable(board, self.weights)
    }
}

/// The least that [`Evaluator::evaluate`] can return here, without counting the positional terms.
#[inline(always)]
pub(crate) fn lower_bound(board: &Board, material: Material) -> i32 {
    finish(board, taper(material.placement, material) - POSITIONAL_LIMIT * sign(board.side_to_move()))
}

#[inline(always)]
fn taper(pair: Pair, material: Material) -> i32 {
    (pair.middlegame() * material.phase() + pair.endgame() * (FULL_PHASE - material.phase())) / FULL_PHASE
}

/// Turns White's sum into the mover's value. A greater sum never gives White a smaller value.
#[inline(always)]
fn finish(board: &Board, sum: i32) -> i32 {
    let sum = sum + endgame::mating_drive(board, Color::Black) - endgame::mating_drive(board, Color::White);
    let leader = if sum >= 0 { Color::White } else { Color::Black };
    sum * endgame::scale(board, leader) / FULL_SCALE * sign(board.side_to_move())
}

struct Sum<'w> {
    weights: &'w Weights,
    for_white: Pair,
}

impl Sum<'_> {
    #[inline(always)]
    fn of(board: &Board, weights: &Weights) -> Pair {
        let mut sum = Sum { weights, for_white: Pair::default() };
        positional::tally(board, &mut sum);
        sum.for_white
    }
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, color: Color, index: usize, count: u32) {
        self.for_white += self.weights[index] * (count as i32 * sign(color));
    }
}
