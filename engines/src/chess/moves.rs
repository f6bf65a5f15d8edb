//! Chess moves as the search holds them.

use cozy_chess::{File, Move, Piece, Square};

use super::board::Board;
use super::squares::square;
use crate::instructions::rarely;
use crate::search::game::{Candidate, MoveCode};

/// Kinds 0 to 5 are plain moves of that piece, and 8 + piece is a promotion to it. Castling is king takes rook.
pub(super) const CASTLING: u16 = 6;
pub(super) const EN_PASSANT: u16 = 7;
pub(super) const PROMOTION: u16 = 8;

/// Six bits of target, six of origin and four of kind. Carrying the piece saves looking it up.
#[derive(Clone, Copy)]
pub(super) struct Packed(u16);

impl From<MoveCode> for Packed {
    #[inline(always)]
    fn from(code: MoveCode) -> Self {
        Self(code.0)
    }
}

impl Packed {
    #[inline(always)]
    pub(super) fn new(kind: u16, from: Square, to: Square) -> Self {
        Self(kind << 12 | (from as u16) << 6 | to as u16)
    }

    #[inline(always)]
    fn kind(self) -> u16 {
        self.0 >> 12
    }

    #[inline(always)]
    pub(super) fn origin(self) -> Square {
        square(self.0 >> 6)
    }

    #[inline(always)]
    pub(super) fn target(self) -> Square {
        square(self.0)
    }

    #[inline(always)]
    pub(super) fn piece(self) -> Piece {
        const BY_KIND: [Piece; 16] = {
            let mut pieces = [Piece::Pawn; 16];
            let mut kind = 0;
            while kind < Piece::NUM {
                pieces[kind] = Piece::ALL[kind];
                kind += 1;
            }
            pieces[CASTLING as usize] = Piece::King;
            pieces
        };
        BY_KIND[usize::from(self.kind())]
    }

    #[inline(always)]
    pub(super) fn promotion(self) -> Option<Piece> {
        if self.kind() > PROMOTION { Piece::try_index(usize::from(self.kind() - PROMOTION)) } else { None }
    }

    #[inline(always)]
    pub(super) fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    #[inline(always)]
    pub(super) fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    #[inline(always)]
    pub(super) fn unpack(self) -> Move {
        Move { from: self.origin(), to: self.target(), promotion: self.promotion() }
    }

    /// Neither castling, en passant nor a promotion.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        self.kind() < CASTLING
    }

    /// Where castling leaves the king and the rook.
    pub(super) fn castled_squares(self) -> [Square; 2] {
        let files = if self.origin() < self.target() { [File::G, File::F] } else { [File::C, File::D] };
        files.map(|file| Square::new(file, self.origin().rank()))
    }

    /// Where the victim stands, if there is one.
    #[inline(always)]
    pub(super) fn taken_square(self) -> Square {
        if self.is_en_passant() { Square::new(self.target().file(), self.origin().rank()) } else { self.target() }
    }

    #[inline(always)]
    pub(super) fn victim(self, board: &Board) -> Option<Piece> {
        if self.is_plain() {
            board.piece_on(self.target())
        } else {
            rarely();
            board.piece_on(self.taken_square()).filter(|_| !self.is_castling())
        }
    }

    /// Captures and promotions to a queen. Other promotions are quiet, even when they capture.
    #[inline(always)]
    pub(super) fn is_tactical(self, board: &Board) -> bool {
        self.promotion().map_or_else(|| self.victim(board).is_some(), |piece| piece == Piece::Queen)
    }

    #[inline(always)]
    pub(super) fn ranked(self, board: &Board) -> Candidate {
        let victim = self.victim(board).map_or(0, |victim| victim as i32 + 1);
        let gain = victim + if self.promotion() == Some(Piece::Queen) { Piece::Queen as i32 } else { 0 };
        self.with_rank(if gain > 0 { capture_rank(gain, self.piece()) } else { 0 })
    }

    #[inline(always)]
    pub(super) fn with_rank(self, rank: i32) -> Candidate {
        Candidate::new(MoveCode(self.0), rank)
    }
}

/// Most valuable victim first, then least valuable attacker. The `gain` of a pawn is 1, and that of a queen 5.
#[inline(always)]
pub(super) fn capture_rank(gain: i32, attacker: Piece) -> i32 {
    8 * gain - attacker as i32
}
