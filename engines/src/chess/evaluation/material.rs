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
    phase: i32,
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

/// What each piece on each square adds to a [`Material`].
pub(in crate::chess) struct Worths([[[Material; Square::NUM]; Piece::NUM]; Color::NUM]);

impl Worths {
    pub(in crate::chess) fn new(weights: &Weights) -> Self {
        let worth = |color, piece, square| Material {
            placement: weights[placement(color, piece, square)] * sign(color),
            phase: PHASES[piece as usize],
        };
        Self(Color::ALL.map(|color| Piece::ALL.map(|piece| Square::ALL.map(|square| worth(color, piece, square)))))
    }
}

impl Material {
    pub(in crate::chess) fn of(board: &Board, worths: &Worths) -> Self {
        let mut sum = Self::default();
        pieces(board).for_each(|(color, piece, square)| sum.add(worths, color, piece, square, 1));
        sum
    }

    #[inline(always)]
    pub(super) fn phase(self) -> i32 {
        self.phase.min(FULL_PHASE)
    }

    /// `count` is 1 for a piece that arrives and -1 for one that leaves.
    #[inline(always)]
    pub(in crate::chess) fn add(&mut self, worths: &Worths, color: Color, piece: Piece, square: Square, count: i32) {
        let worth = worths.0[color as usize][piece as usize][square as usize];
        self.placement += worth.placement * count;
        self.phase += worth.phase * count;
    }
}
