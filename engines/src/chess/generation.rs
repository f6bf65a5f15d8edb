//! Which moves are legal: generating them in stages, and testing a single one.

use cozy_chess::{BitBoard, Piece, Rank, Square, get_between_rays, get_line_rays, get_pawn_attacks};

use super::board::Board;
use super::moves::{CASTLING, EN_PASSANT, PROMOTION, Packed, capture_rank};
use super::squares::{attacks, beside, each, forward, lowest};
use crate::instructions::rarely;
use crate::search::game::{Candidate, Stage};

const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];
const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// Gives `receive` the legal moves of `stage`: pawns, knights, bishops, rooks, queens, then the king.
#[inline(always)]
pub(super) fn generate(board: &Board, stage: Stage, receive: impl FnMut(Candidate)) {
    // The usual case gets a copy of the code that tests for neither.
    if (board.checkers() | board.pinned()).is_empty() {
        generate_minding(board, stage, receive, BitBoard::EMPTY, BitBoard::EMPTY);
    } else {
        generate_minding(board, stage, receive, board.checkers(), board.pinned());
    }
}

#[inline(always)]
fn generate_minding(board: &Board, stage: Stage, receive: impl FnMut(Candidate), checkers: BitBoard, pinned: BitBoard) {
    let (us, king) = (board.side_to_move(), board.king(board.side_to_move()));
    let mut generator = Generator {
        board,
        stage,
        receive,
        pinned,
        allowed: match checkers.len() {
            0 => BitBoard::FULL,
            1 => checkers | get_between_rays(king, lowest(checkers)),
            _ => BitBoard::EMPTY,
        },
        wanted: match stage {
            Stage::All => !board.colors(us),
            Stage::Tactical => board.colors(!us),
            Stage::Quiet => !board.occupied(),
        },
    };
    // Most pawns can neither capture nor promote.
    let active_pawns = forward(beside(board.colors(!us)), !us) | Rank::Seventh.relative_to(us).bitboard();
    generator.add_pieces(Piece::Pawn, if stage == Stage::Tactical { active_pawns } else { BitBoard::FULL });
    if let Some(target) = board.en_passant() {
        rarely();
        for from in each(board.en_passant_capturers(target)) {
            generator.add_special(EN_PASSANT, from, target);
        }
    }
    generator.add_pieces(Piece::Knight, BitBoard::FULL);
    generator.add_pieces(Piece::Bishop, BitBoard::FULL);
    generator.add_pieces(Piece::Rook, BitBoard::FULL);
    generator.add_pieces(Piece::Queen, BitBoard::FULL);
    generator.add_king(king);
}

struct Generator<'b, F> {
    board: &'b Board,
    stage: Stage,
    receive: F,
    pinned: BitBoard,
    /// Where a piece other than the king may go, given the checks.
    allowed: BitBoard,
    /// The targets of the stage's plain moves.
    wanted: BitBoard,
}

impl<F: FnMut(Candidate)> Generator<'_, F> {
    #[inline(always)]
    fn add_pieces(&mut self, piece: Piece, among: BitBoard) {
        let us = self.board.side_to_move();
        let movers = self.board.colored_pieces(us, piece) & among;
        for from in each(movers & !self.pinned) {
            self.add_moves(piece, from, self.allowed);
        }
        for from in each(movers & self.pinned) {
            rarely();
            self.add_moves(piece, from, self.allowed & get_line_rays(self.board.king(us), from));
        }
    }

    #[inline(always)]
    fn add_moves(&mut self, piece: Piece, from: Square, allowed: BitBoard) {
        let us = self.board.side_to_move();
        if piece == Piece::Pawn && self.stage == Stage::Tactical && from.rank() != Rank::Seventh.relative_to(us) {
            for to in each(get_pawn_attacks(from, us) & allowed & self.wanted) {
                self.add_plain(piece, from, to);
            }
            return;
        }
        let targets = reach(self.board, piece, from) & allowed;
        if piece == Piece::Pawn && !targets.is_disjoint(LAST_RANKS) {
            rarely();
            return self.add_promotions(from, targets);
        }
        for to in each(targets & self.wanted) {
            self.add_plain(piece, from, to);
        }
    }

    #[inline(always)]
    fn add_king(&mut self, king: Square) {
        let board = self.board;
        for to in each(reach(board, Piece::King, king) & self.wanted) {
            if board.king_survives(king, to, to) {
                self.add_plain(Piece::King, king, to);
            }
        }
        if self.stage != Stage::Tactical {
            for rook in each(board.castling_rooks() & board.colors(board.side_to_move())) {
                if may_castle(board, Packed::new(CASTLING, king, rook)) {
                    self.add_special(CASTLING, king, rook);
                }
            }
        }
    }

    #[inline(always)]
    fn add_plain(&mut self, piece: Piece, from: Square, to: Square) {
        let packed = Packed::new(piece as u16, from, to);
        (self.receive)(match self.stage {
            Stage::Quiet => packed.with_rank(0),
            Stage::Tactical => packed.with_rank(capture_rank(
                self.board.piece_on(to).map_or(Piece::NUM, |it| it as usize) as i32 + 1,
                piece,
            )),
            Stage::All => packed.ranked(self.board),
        });
    }

    #[inline(always)]
    fn add_promotions(&mut self, from: Square, targets: BitBoard) {
        for to in each(targets) {
            for piece in PROMOTIONS {
                self.add_special(PROMOTION + piece as u16, from, to);
            }
        }
    }

    #[inline(always)]
    fn add_special(&mut self, kind: u16, from: Square, to: Square) {
        let packed = Packed::new(kind, from, to);
        if self.stage == Stage::All || packed.is_tactical(self.board) == (self.stage == Stage::Tactical) {
            (self.receive)(packed.ranked(self.board));
        }
    }
}

/// Where the mover's piece could go if its king did not matter, the squares of its own side's pieces included.
#[inline(always)]
fn reach(board: &Board, piece: Piece, from: Square) -> BitBoard {
    let (us, occupied) = (board.side_to_move(), board.occupied());
    let attacked = attacks(us, piece, from, occupied);
    if piece != Piece::Pawn {
        return attacked;
    }
    let step = forward(from.bitboard(), us) & !occupied;
    let double_step = forward(step & Rank::Third.relative_to(us).bitboard(), us) & !occupied;
    step | double_step | attacked & board.colors(!us)
}

/// For a rook that has the right. The pieces may start on any files, as in Chess960.
#[inline(always)]
fn may_castle(board: &Board, castling: Packed) -> bool {
    let (king, rook) = (castling.origin(), castling.target());
    let path = |from, to: Square| get_between_rays(from, to) | to.bitboard();
    let [king_goal, rook_goal] = castling.castled_squares();
    let others = board.occupied() ^ king.bitboard() ^ rook.bitboard();
    others.is_disjoint(path(king, king_goal) | path(rook, rook_goal))
        && board.checkers().is_empty()
        && path(king, king_goal).iter().all(|square| board.attackers(!board.side_to_move(), square, others).is_empty())
}

/// Whether [`generate`] would give exactly this move, which it gave in some other position.
#[inline(always)]
pub(super) fn is_legal(board: &Board, packed: Packed) -> bool {
    let (us, from, to, piece) = (board.side_to_move(), packed.origin(), packed.target(), packed.piece());
    if !board.colored_pieces(us, piece).has(from) {
        false
    } else if packed.is_castling() {
        (board.castling_rooks() & board.colors(us)).has(to) && may_castle(board, packed)
    } else if packed.is_en_passant() {
        board.en_passant() == Some(to) && board.king_survives(from, to, packed.taken_square())
    } else {
        (reach(board, piece, from) & !board.colors(us)).has(to) && board.king_survives(from, to, to)
    }
}

#[inline(always)]
pub(super) fn has_move(board: &Board) -> bool {
    // Nearly always a pawn can step.
    let us = board.side_to_move();
    let free_pawns = board.colored_pieces(us, Piece::Pawn) & !board.pinned();
    (board.checkers().is_empty() && !forward(free_pawns, us).is_subset(board.occupied())) || finds_move(board)
}

#[cold]
fn finds_move(board: &Board) -> bool {
    let (us, king) = (board.side_to_move(), board.king(board.side_to_move()));
    let mut found =
        (reach(board, Piece::King, king) & !board.colors(us)).iter().any(|to| board.king_survives(king, to, to));
    if !found {
        generate(board, Stage::All, |_| found = true);
    }
    found
}
