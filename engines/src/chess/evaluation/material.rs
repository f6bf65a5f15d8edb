//! The part of the evaluation that is updated move by move: material and piece placement.

use cozy_chess::{Color, Piece, Square};

use super::terms::{PLACEMENT, Pair, Weights};
use crate::chess::board::Board;

/// How much each piece makes the game a middlegame.
const PHASES: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
/// The phase with every piece on the board.
pub(crate) const FULL_PHASE: i32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::chess) struct Material {
    /// White's placement less Black's.
    pub(super) placement: Pair,
    /// Four counts of a byte each: the phase, White's pawns, Black's pawns, and the rooks and queens.
    census: i32,
}

/// The index of the weight for a piece on a square.
#[inline(always)]
pub(super) fn placement(color: Color, piece: Piece, square: Square) -> usize {
    PLACEMENT + piece as usize * 64 + (square as usize ^ (color as usize * 56))
}

pub(super) fn pieces(board: &Board) -> impl Iterator<Item = (Color, Piece, Square)> {
    let kinds = Color::ALL.into_iter().flat_map(|color| Piece::ALL.map(|piece| (color, piece)));
    kinds.flat_map(|(color, piece)| board.colored_pieces(color, piece).iter().map(move |square| (color, piece, square)))
}

/// 1 for White and -1 for Black.
#[inline(always)]
pub(super) fn sign(color: Color) -> i32 {
    1 - 2 * color as i32
}

impl Material {
    /// What one piece adds.
    pub(in crate::chess) fn of(weights: &Weights, color: Color, piece: Piece, square: Square) -> Self {
        let counted = match piece {
            Piece::Pawn => 1 << (8 + 8 * color as u32),
            Piece::Rook | Piece::Queen => 1 << 24,
            _ => 0,
        };
        Self {
            placement: weights[placement(color, piece, square)] * sign(color),
            census: PHASES[piece as usize] + counted,
        }
    }

    #[inline(always)]
    pub(super) fn phase(self) -> i32 {
        (self.census & 0xff).min(FULL_PHASE)
    }

    /// Whether each side has a pawn, and there is a rook or a queen: then no rule for endings applies.
    #[inline(always)]
    pub(super) fn is_ordinary(self) -> bool {
        // Subtracting one sets the top bit of just those counts that are zero, and maybe of those above them.
        (self.census as u32).wrapping_sub(0x0101_0100) & 0x8080_8000 == 0
    }

    /// `count` is 1 for a piece that arrives and -1 for one that leaves.
    #[inline(always)]
    pub(in crate::chess) fn add(&mut self, worth: Self, count: i32) {
        self.placement += worth.placement * count;
        self.census += worth.census * count;
    }
}
