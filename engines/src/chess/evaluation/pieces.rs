//! The terms that depend on the pieces: activity, threats and attacks on the king.

use cozy_chess::{BitBoard, Color, Piece, get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

use super::pawns::Terrain;
use super::terms::*;
use crate::chess::board::Board;
use crate::chess::squares::{beside, each, forward};

#[derive(Clone, Copy)]
struct Attacks {
    by_piece: [BitBoard; Piece::NUM],
    all: BitBoard,
}

#[inline(always)]
pub(super) fn tally(board: &Board, terrain: &[Terrain; Color::NUM], tally: &mut impl TermSink) {
    let white = activity(board, Color::White, tally);
    let black = activity(board, Color::Black, tally);
    threats(board, Color::White, &white, &black, tally);
    threats(board, Color::Black, &black, &white, tally);
    use_of_terrain(board, Color::White, &terrain[0], &black, tally);
    use_of_terrain(board, Color::Black, &terrain[1], &white, tally);
}

/// Mobility, and pressure on the enemy king.
#[inline(always)]
fn activity(board: &Board, us: Color, tally: &mut impl TermSink) -> Attacks {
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
            for $square in each(board.pieces($piece) & ours) {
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
fn threats(board: &Board, us: Color, ours: &Attacks, theirs: &Attacks, tally: &mut impl TermSink) {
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
fn use_of_terrain(board: &Board, us: Color, terrain: &Terrain, theirs: &Attacks, tally: &mut impl TermSink) {
    let free_rooks = board.colored_pieces(us, Piece::Rook) & terrain.files_without_own_pawn;
    tally.add(us, ROOK_FILE, free_rooks.len());
    tally.add(us, ROOK_FILE + 1, (free_rooks & terrain.open_ahead).len());
    tally.add(us, OUTPOST, (board.colored_pieces(us, Piece::Knight) & terrain.outposts).len());
    for free in each(terrain.passed_pawns & !forward(board.occupied() | theirs.all, !us)) {
        tally.add(us, FREE_PASSED_PAWN + free.rank().relative_to(us) as usize, 1);
    }
}
