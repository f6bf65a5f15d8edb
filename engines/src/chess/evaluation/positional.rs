//! The terms that are counted afresh: activity, king safety and pawn structure.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves,
};

use super::terms::*;
use crate::chess::moves::{beside, forward};

/// Receives `count` times the weight at `index`, in favour of `color`. The engine sums these; the tuner lists them.
pub(super) trait Tally {
    fn add(&mut self, color: Color, index: usize, count: u32);
}

/// The squares that one side attacks.
#[derive(Clone, Copy)]
struct Attacks {
    by_piece: [BitBoard; Piece::NUM],
    all: BitBoard,
}

#[inline(always)]
pub(super) fn tally(board: &Board, tally: &mut impl Tally) {
    let white = activity(board, Color::White, tally);
    let black = activity(board, Color::Black, tally);
    side(board, Color::White, &white, &black, tally);
    side(board, Color::Black, &black, &white, tally);
    tally.add(board.side_to_move(), TEMPO, 1);
}

#[inline(always)]
fn side(board: &Board, us: Color, ours: &Attacks, theirs: &Attacks, tally: &mut impl Tally) {
    threats(board, us, ours, theirs, tally);
    shelter(board, us, tally);
    pawns(board, us, ours, theirs, tally);
}

/// Mobility, and pressure on the enemy king.
#[inline(always)]
fn activity(board: &Board, us: Color, tally: &mut impl Tally) -> Attacks {
    let (occupied, ours) = (board.occupied(), board.colors(us));
    let pawn_attacks = |color| beside(forward(board.colored_pieces(color, Piece::Pawn), color));
    let reachable = !(pawn_attacks(!us) | ours & (board.pieces(Piece::Pawn) | board.pieces(Piece::King)));
    let king_ring = get_king_moves(board.king(!us));
    let king_zone = king_ring | forward(king_ring, !us);
    let mut by_piece = [BitBoard::EMPTY; Piece::NUM];
    let mut pressure = 0;
    // A macro, because a closure would not be compiled with the fast path's instructions.
    macro_rules! count {
        ($piece:expr, $mobility:expr, |$square:ident| $attacks:expr) => {
            for $square in board.pieces($piece) & ours {
                let attacks = $attacks;
                by_piece[$piece as usize] |= attacks;
                pressure += (attacks & king_zone & reachable).len() as usize;
                tally.add(us, $mobility + (attacks & reachable).len() as usize, 1);
            }
        };
    }
    count!(Piece::Knight, KNIGHT_MOBILITY, |square| get_knight_moves(square));
    count!(Piece::Bishop, BISHOP_MOBILITY, |square| get_bishop_moves(square, occupied));
    count!(Piece::Rook, ROOK_MOBILITY, |square| get_rook_moves(square, occupied));
    count!(Piece::Queen, QUEEN_MOBILITY, |square| get_bishop_moves(square, occupied)
        | get_rook_moves(square, occupied));
    let has_queen = !board.pieces(Piece::Queen).is_disjoint(ours);
    tally.add(us, KING_PRESSURE + 16 * usize::from(has_queen) + pressure.min(15), 1);
    tally.add(us, BISHOP_PAIR, u32::from((board.pieces(Piece::Bishop) & ours).len() > 1));
    by_piece[Piece::Pawn as usize] = pawn_attacks(us);
    by_piece[Piece::King as usize] = get_king_moves(board.king(us));
    let [pawn, knight, bishop, rook, queen, king] = by_piece;
    Attacks { by_piece, all: pawn | knight | bishop | rook | queen | king }
}

#[inline(always)]
fn threats(board: &Board, us: Color, ours: &Attacks, theirs: &Attacks, tally: &mut impl Tally) {
    let [pawn, knight, bishop, rook, queen, _] = ours.by_piece;
    let targets = board.colors(!us) & !board.pieces(Piece::Pawn) & !board.pieces(Piece::King);
    let queens = targets & board.pieces(Piece::Queen);
    tally.add(us, THREAT, (pawn & targets).len());
    tally.add(us, THREAT + 1, ((knight | bishop) & (targets & board.pieces(Piece::Rook) | queens)).len());
    tally.add(us, THREAT + 2, (rook & queens).len());
    tally.add(us, THREAT + 3, (ours.all & board.colors(!us) & !theirs.all & !board.pieces(Piece::King)).len());

    let (king, safe) = (board.king(!us), !theirs.all & !board.colors(us));
    let diagonal = get_bishop_moves(king, board.occupied()) & safe;
    let straight = get_rook_moves(king, board.occupied()) & safe;
    tally.add(us, SAFE_CHECK, (knight & get_knight_moves(king) & safe).len());
    tally.add(us, SAFE_CHECK + 1, (bishop & diagonal).len());
    tally.add(us, SAFE_CHECK + 2, (rook & straight).len());
    tally.add(us, SAFE_CHECK + 3, (queen & (diagonal | straight)).len());
}

#[inline(always)]
fn shelter(board: &Board, us: Color, tally: &mut impl Tally) {
    let (king, pawns) = (board.colored_pieces(us, Piece::King), board.colored_pieces(us, Piece::Pawn));
    let ahead = forward(king | beside(king), us);
    tally.add(us, SHELTER, (pawns & ahead).len());
    tally.add(us, SHELTER + 1, (pawns & forward(ahead, us)).len());
    tally.add(us, SHELTER + 2, u32::from(king.is_disjoint(span(pawns, !us))));
}

#[inline(always)]
fn pawns(board: &Board, us: Color, ours: &Attacks, theirs: &Attacks, tally: &mut impl Tally) {
    let (own, enemy) = (board.colored_pieces(us, Piece::Pawn), board.colored_pieces(!us, Piece::Pawn));
    let (behind_own, before_enemy) = (span(own, !us), span(enemy, !us));
    let own_files = own | behind_own | span(own, us);
    let defended = ours.by_piece[Piece::Pawn as usize];
    tally.add(us, PAWN_STRUCTURE, (own & !beside(own_files)).len());
    tally.add(us, PAWN_STRUCTURE + 1, (own & behind_own).len());
    tally.add(us, PAWN_STRUCTURE + 2, (own & defended).len());
    tally.add(us, PAWN_STRUCTURE + 3, (own & beside(own)).len());

    let free_rooks = board.colored_pieces(us, Piece::Rook) & !own_files;
    tally.add(us, ROOK_FILE, free_rooks.len());
    tally.add(us, ROOK_FILE + 1, (free_rooks & !before_enemy).len());
    tally.add(us, OUTPOST, (board.colored_pieces(us, Piece::Knight) & defended & !beside(before_enemy)).len());

    for passed in own & !(before_enemy | beside(before_enemy) | behind_own) {
        let rank = passed.rank().relative_to(us) as usize;
        let ahead = forward(passed.bitboard(), us);
        let stop = ahead.next_square().unwrap_or(passed);
        tally.add(us, PASSED_PAWN + rank, 1);
        tally.add(us, FREE_PASSED_PAWN + rank, u32::from(ahead.is_disjoint(board.occupied() | theirs.all)));
        tally.add(us, PASSED_PAWN_OWN_KING + distance(board.king(us), stop), rank as u32 - 1);
        tally.add(us, PASSED_PAWN_ENEMY_KING + distance(board.king(!us), stop), rank as u32 - 1);
    }
}

/// Every square ahead of `squares`, as `color` moves.
#[inline(always)]
fn span(squares: BitBoard, color: Color) -> BitBoard {
    let mut bits = forward(squares, color).0;
    for shift in [8, 16, 32] {
        bits |= if color == Color::White { bits << shift } else { bits >> shift };
    }
    BitBoard(bits)
}

/// In king moves.
#[inline(always)]
pub(super) fn distance(a: Square, b: Square) -> usize {
    (a.file() as usize).abs_diff(b.file() as usize).max((a.rank() as usize).abs_diff(b.rank() as usize))
}
