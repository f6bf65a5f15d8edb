//! Static exchange evaluation: the result of both sides capturing on one square, cheapest piece first.
//!
//! It ignores pins, checks and moves in between, so it is a guess.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves,
};

use super::moves::Packed;

/// The king is worth more than everything, so it never captures a defended piece.
const VALUES: [i32; Piece::NUM] = [100, 325, 325, 500, 950, 20_000];

/// Whether the mover ends the exchange that `played` starts at least `threshold` ahead.
#[inline]
pub(super) fn at_least(board: &Board, played: Packed, threshold: i32) -> bool {
    if played.is_castling() {
        return threshold <= 0;
    }
    let value = |piece: Piece| VALUES[piece as usize];
    let target = played.target();
    let taken = if played.is_en_passant() { Some(Piece::Pawn) } else { played.victim(board) };
    let standing = played.promotion().unwrap_or(played.piece());
    // How far the side that captured last is above what it needs, if nothing more is taken.
    let mut surplus = taken.map_or(0, value) + value(standing) - value(played.piece()) - threshold;
    let mut at_stake = value(standing);
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    let mut occupied = board.occupied() ^ played.origin().bitboard();
    if played.is_en_passant() {
        occupied ^= Square::new(target.file(), played.origin().rank()).bitboard();
    }
    let mut last_capturer = board.side_to_move();
    while surplus < at_stake {
        let Some((piece, from)) = cheapest_attacker(board, target, !last_capturer, occupied) else { break };
        occupied ^= from.bitboard();
        last_capturer = !last_capturer;
        // One side needs to reach the threshold and the other to stay below it, hence the 1.
        surplus = at_stake - surplus - 1;
        at_stake = value(piece);
    }
    last_capturer == board.side_to_move()
}

#[inline(always)]
fn cheapest_attacker(board: &Board, target: Square, side: Color, occupied: BitBoard) -> Option<(Piece, Square)> {
    let available = board.colors(side) & occupied;
    let among = |piece, attacks: BitBoard| Some((piece, (attacks & board.pieces(piece) & available).next_square()?));
    among(Piece::Pawn, get_pawn_attacks(target, !side))
        .or_else(|| among(Piece::Knight, get_knight_moves(target)))
        .or_else(|| {
            let (diagonal, straight) = (get_bishop_moves(target, occupied), get_rook_moves(target, occupied));
            among(Piece::Bishop, diagonal)
                .or_else(|| among(Piece::Rook, straight))
                .or_else(|| among(Piece::Queen, diagonal | straight))
                .or_else(|| among(Piece::King, get_king_moves(target)))
        })
}
