//! Endings whose result the sum of the terms misjudges.

use cozy_chess::{BitBoard, Color, Piece, Square};

use crate::chess::board::Board;
use crate::chess::squares::distance;

/// The share of an advantage that counts in an ordinary position.
pub(crate) const FULL_SCALE: i32 = 16;

/// How many sixteenths of its advantage the `leader` can hope to use.
#[inline(always)]
pub(super) fn scale(board: &Board, leader: Color) -> i32 {
    let others = board.pieces(Piece::Knight) | board.pieces(Piece::Rook) | board.pieces(Piece::Queen);
    if board.colored_pieces(leader, Piece::Pawn).is_empty() {
        scale_without_pawns(board, leader)
    } else if others.is_empty() && has_opposite_bishops(board) {
        FULL_SCALE / 2
    } else {
        FULL_SCALE
    }
}

fn has_opposite_bishops(board: &Board) -> bool {
    let bishops = board.pieces(Piece::Bishop);
    [board.colors(Color::White), BitBoard::DARK_SQUARES].iter().all(|&half| (bishops & half).len() == 1)
        && bishops.len() == 2
}

/// Without pawns it takes more than an extra minor piece to win, and two knights cannot force mate.
fn scale_without_pawns(board: &Board, leader: Color) -> i32 {
    let force = |color| {
        let worths = [(Piece::Knight, 3), (Piece::Bishop, 3), (Piece::Rook, 5), (Piece::Queen, 9)];
        worths.iter().map(|&(piece, worth)| board.colored_pieces(color, piece).len() as i32 * worth).sum::<i32>()
    };
    let knights = board.colored_pieces(leader, Piece::Knight).len() as i32;
    match force(leader) {
        0..=3 => 0,
        6 if knights == 2 => 1,
        ours if ours - force(!leader) <= 3 => 3,
        _ => FULL_SCALE,
    }
}

/// Against a bare king, a bonus for driving it to where it can be mated. Zero if `loser` has more than a king.
#[inline(always)]
pub(super) fn mating_drive(board: &Board, loser: Color) -> i32 {
    if board.colors(loser).is_subset(board.pieces(Piece::King)) { drive(board, loser) } else { 0 }
}

fn drive(board: &Board, loser: Color) -> i32 {
    const PER_STEP: i32 = 20;
    if !board.pieces(Piece::Pawn).is_empty() {
        return 0;
    }
    let bishops = board.pieces(Piece::Bishop);
    let has_major = !(board.pieces(Piece::Rook) | board.pieces(Piece::Queen)).is_empty();
    // Bishop and knight mate only in a corner of the bishop's colour.
    let corners: &[Square] = match bishops.len() {
        1 if !has_major && bishops.is_subset(BitBoard::DARK_SQUARES) => &[Square::A1, Square::H8],
        1 if !has_major => &[Square::A8, Square::H1],
        _ => &[Square::A1, Square::H8, Square::A8, Square::H1],
    };
    let king = board.king(loser);
    let steps = |corner: &Square| {
        (king.file() as i32 - corner.file() as i32).abs() + (king.rank() as i32 - corner.rank() as i32).abs()
    };
    let from_corner = corners.iter().map(steps).min().unwrap_or(0);
    PER_STEP * (2 * (7 - from_corner) + 7 - distance(king, board.king(!loser)) as i32)
}
