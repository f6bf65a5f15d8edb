//! Cheap signs that a king is under attack, by which the search decides where not to prune.

use cozy_chess::{
    BitBoard, Color, Piece, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::board::Board;
use super::moves::Packed;
use super::squares::{attacks, each};

/// Whether the moving piece itself gives check. Discovered checks, castling and promotions are not seen.
#[inline(always)]
pub(super) fn checks_directly(board: &Board, packed: Packed) -> bool {
    let them = !board.side_to_move();
    let (king, occupied) = (board.king(them), board.occupied());
    // All of them and a lookup, so that a loop over moves finds them once and has no branch.
    let (diagonal, straight) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
    let by_piece = [
        get_pawn_attacks(king, them),
        get_knight_moves(king),
        diagonal,
        straight,
        diagonal | straight,
        BitBoard::EMPTY,
    ];
    by_piece[packed.piece() as usize].has(packed.target())
}

/// The enemy pieces' attacks on the squares next to the king of `color`. Pawns do not count.
#[inline(always)]
pub(super) fn around_king(board: &Board, color: Color) -> i32 {
    let (ring, occupied) = (get_king_moves(board.king(color)), board.occupied());
    let mut count = 0;
    for (piece, movers) in [
        (Piece::Knight, board.pieces(Piece::Knight)),
        (Piece::Bishop, board.diagonal_sliders()),
        (Piece::Rook, board.straight_sliders()),
    ] {
        for from in each(movers & board.colors(!color)) {
            count += (attacks(!color, piece, from, occupied) & ring).len() as i32;
        }
    }
    count
}
