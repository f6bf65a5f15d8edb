//! The part of the evaluation that is updated move by move: material and piece placement.

use cozy_chess::{Board, Color, File, Piece, Square};

use super::terms::{PLACEMENT, Pair, Weights};
use crate::chess::moves::Packed;

/// How much each piece makes the game a middlegame.
const PHASES: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
/// The phase with every piece on the board.
pub(crate) const FULL_PHASE: i32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Material {
    /// White's placement less Black's.
    pub(super) placement: Pair,
    phase: i32,
}

/// The index of the weight for a piece on a square.
#[inline(always)]
pub(super) fn placement(color: Color, piece: Piece, square: Square) -> usize {
    PLACEMENT + piece as usize * 64 + (square as usize ^ (color as usize * 56))
}

/// Every piece on the board.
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
    pub(crate) fn of(board: &Board, weights: &Weights) -> Self {
        pieces(board).fold(Self::default(), |sum, (color, piece, square)| Self {
            placement: sum.placement + weights[placement(color, piece, square)] * sign(color),
            phase: sum.phase + PHASES[piece as usize],
        })
    }

    #[inline(always)]
    pub(super) fn phase(self) -> i32 {
        self.phase.min(FULL_PHASE)
    }

    /// Applies a move that is about to be played on `board`.
    #[inline(always)]
    pub(in crate::chess) fn update(&mut self, board: &Board, played: Packed, weights: &Weights) {
        let us = board.side_to_move();
        let (from, to, piece) = (played.origin(), played.target(), played.piece());
        let ours = |piece, square| weights[placement(us, piece, square)];
        let mut gain = ours(piece, to) - ours(piece, from);
        if let Some(victim) = played.victim(board) {
            gain += weights[placement(!us, victim, to)];
            self.phase -= PHASES[victim as usize];
        }
        if let Some(promoted) = played.promotion() {
            gain += ours(promoted, to) - ours(piece, to);
            self.phase += PHASES[promoted as usize];
        } else if played.is_en_passant() {
            gain += weights[placement(!us, Piece::Pawn, Square::new(to.file(), from.rank()))];
        } else if played.is_castling() {
            let (king, rook) = if from < to { (File::G, File::F) } else { (File::C, File::D) };
            gain += ours(Piece::King, Square::new(king, from.rank())) - ours(Piece::King, to);
            gain += ours(Piece::Rook, Square::new(rook, from.rank())) - ours(Piece::Rook, to);
        }
        self.placement += gain * sign(us);
    }
}
