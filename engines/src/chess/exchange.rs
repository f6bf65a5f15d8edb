//! Static exchange evaluation: the result of both sides capturing on one square, cheapest piece first.
//!
//! It ignores pins, checks and moves in between, so it is a guess.

use cozy_chess::{BitBoard, Color, Piece, Square, get_king_moves, get_knight_moves, get_pawn_attacks};

use super::board::Board;
use super::moves::Packed;
use crate::instructions::{Instructions, compiled_for};

/// The king is worth more than everything, so it never captures a defended piece.
const VALUES: [i32; Piece::NUM] = [100, 325, 325, 500, 950, 20_000];

/// Whether the mover ends the exchange that `played` starts at least `threshold` ahead.
#[inline(always)]
pub(super) fn at_least(board: &Board, played: Packed, threshold: i32, instructions: Instructions) -> bool {
    if played.is_castling() {
        return threshold <= 0;
    }
    let taken = played.victim(board);
    let standing = played.promotion().unwrap_or(played.piece());
    // How far the side that captured last is above what it needs, if nothing more is taken.
    let surplus = taken.map_or(0, value) + value(standing) - value(played.piece()) - threshold;
    let at_stake = value(standing);
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    // The commonest loser needs no more thought: a pawn takes back, and winning that pawn would not be enough.
    let us = board.side_to_move();
    let is_guarded = !get_pawn_attacks(played.target(), us).is_disjoint(board.colored_pieces(!us, Piece::Pawn));
    if is_guarded && surplus + value(Piece::Pawn) < at_stake {
        return false;
    }
    compiled_for!(instructions, survives_recaptures, board, played, surplus, at_stake)
}

#[inline(always)]
fn value(piece: Piece) -> i32 {
    VALUES[piece as usize]
}

#[inline(always)]
fn survives_recaptures(board: &Board, played: Packed, mut surplus: i32, mut at_stake: i32) -> bool {
    let target = played.target();
    let mut occupied = board.occupied() & !played.origin().bitboard() & !played.taken_square().bitboard();
    let mut last_capturer = board.side_to_move();
    let steppers = stepping_attackers(board, target);
    while surplus < at_stake {
        let sliders = board.sliding_attackers(target, occupied);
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
