//! Static exchange evaluation: the result of both sides capturing on one square, cheapest piece first.
//!
//! It ignores pins, checks and moves in between, so it is a guess.

use std::hint::select_unpredictable;

use cozy_chess::{BitBoard, Color, Piece, Square};

use super::board::Board;
use super::moves::Packed;
use super::squares::around;
use crate::instructions::{Instructions, compiled_for, rarely};

/// The king is worth more than everything, so it never captures a defended piece. The last is an empty square.
const VALUES: [i32; Piece::NUM + 1] = [100, 325, 325, 500, 950, 20_000, 0];

/// Whether the mover ends the exchange that `played` starts at least `threshold` ahead.
#[inline(always)]
pub(super) fn at_least(board: &Board, played: Packed, threshold: i32, instructions: Instructions) -> bool {
    let (gain, at_stake, taken) = if played.is_plain() {
        (worth(board.piece_on(played.target())), value(played.piece()), played.target())
    } else if played.is_castling() {
        return threshold <= 0;
    } else {
        rarely();
        let standing = value(played.promotion().unwrap_or(Piece::Pawn));
        (worth(played.victim(board)) + standing - value(Piece::Pawn), standing, played.taken_square())
    };
    // How far the side that captured last is above what it needs, if nothing more is taken.
    let surplus = gain - threshold;
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    // The commonest loser needs no more thought: a pawn takes back, and winning that pawn would not be enough.
    let us = board.side_to_move();
    let is_guarded = !around(played.target()).pawn[us as usize].is_disjoint(board.colored_pieces(!us, Piece::Pawn));
    if is_guarded && surplus + value(Piece::Pawn) < at_stake {
        return false;
    }
    let gone = played.origin().bitboard() | taken.bitboard();
    compiled_for!(instructions, survives_recaptures, board, (played.target(), gone), surplus, at_stake)
}

#[inline(always)]
fn value(piece: Piece) -> i32 {
    VALUES[piece as usize]
}

#[inline(always)]
fn worth(victim: Option<Piece>) -> i32 {
    VALUES[victim.map_or(Piece::NUM, |piece| piece as usize)]
}

#[inline(always)]
fn survives_recaptures(board: &Board, (target, gone): (Square, BitBoard), mut surplus: i32, mut at_stake: i32) -> bool {
    let mut occupied = board.occupied() & !gone;
    let mut last_capturer = board.side_to_move();
    let steppers = stepping_attackers(board, target);
    while surplus < at_stake {
        let sliders = board.sliding_attackers(target, occupied);
        let attackers = (steppers | sliders) & occupied & board.colors(!last_capturer);
        if attackers.is_empty() {
            break;
        }
        let (mut cheapest, mut its_value) = (attackers.0, value(Piece::King));
        for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
            let these = (attackers & board.pieces(piece)).0;
            cheapest = select_unpredictable(these == 0, cheapest, these);
            its_value = select_unpredictable(these == 0, its_value, value(piece));
        }
        occupied ^= BitBoard(cheapest & cheapest.wrapping_neg());
        last_capturer = !last_capturer;
        // One side needs to reach the threshold and the other to stay below it, hence the 1.
        surplus = at_stake - surplus - 1;
        at_stake = its_value;
    }
    last_capturer == board.side_to_move()
}

/// The pawns, knights and kings of both sides that attack `target`. No capture uncovers more of them.
#[inline(always)]
fn stepping_attackers(board: &Board, target: Square) -> BitBoard {
    let pawns = |side: Color| around(target).pawn[!side as usize] & board.colored_pieces(side, Piece::Pawn);
    pawns(Color::White)
        | pawns(Color::Black)
        | around(target).knight & board.pieces(Piece::Knight)
        | around(target).king & board.pieces(Piece::King)
}
