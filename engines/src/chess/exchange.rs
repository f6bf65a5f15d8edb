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
    let queens = board.pieces(Piece::Queen);
    let (diagonal, straight) = (board.pieces(Piece::Bishop) | queens, board.pieces(Piece::Rook) | queens);
    let steppers = stepping_attackers(board, target);
    while surplus < at_stake {
        let sliders = get_bishop_moves(target, occupied) & diagonal | get_rook_moves(target, occupied) & straight;
        let attackers = (steppers | sliders) & occupied & board.colors(!last_capturer);
        if attackers.is_empty() {
            break;
        }
        // One bit for each kind of piece finds the cheapest without a branch.
        let kinds =
            Piece::ALL.iter().map(|&piece| u32::from(!attackers.is_disjoint(board.pieces(piece))) << piece as u32);
        let piece = Piece::ALL[(kinds.sum::<u32>().trailing_zeros() as usize).min(Piece::NUM - 1)];
        let cheapest = (attackers & board.pieces(piece)).0;
        occupied ^= BitBoard(cheapest & cheapest.wrapping_neg());
        last_capturer = !last_capturer;
        // One side needs to reach the threshold and the other to stay below it, hence the 1.
        surplus = at_stake - surplus - 1;
        at_stake = value(piece);
    }
    last_capturer == board.side_to_move()
}

/// The pawns, knights and kings of both sides that attack `target`. No capture uncovers more of them.
#[inline(always)]
fn stepping_attackers(board: &Board, target: Square) -> BitBoard {
    let pawns = |side: Color| get_pawn_attacks(target, !side) & board.colored_pieces(side, Piece::Pawn);
    pawns(Color::White)
        | pawns(Color::Black)
        | get_knight_moves(target) & board.pieces(Piece::Knight)
        | get_king_moves(target) & board.pieces(Piece::King)
}
