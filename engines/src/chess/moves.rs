//! Chess moves as the search holds them, and their generation in stages.

use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, PieceMoves, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

use crate::search::game::{Candidate, MoveCode, Stage};

/// Kinds 0 to 5 are plain moves of that piece, and 8 + piece is a promotion to it.
const CASTLING: u16 = 6;
const EN_PASSANT: u16 = 7;
const PROMOTION: u16 = 8;
const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];
const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// Six bits of target, six of origin and four of kind. Carrying the piece saves looking it up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed(u16);

impl From<MoveCode> for Packed {
    #[inline(always)]
    fn from(code: MoveCode) -> Self {
        Self(code.0)
    }
}

impl Packed {
    #[inline(always)]
    fn new(kind: u16, from: Square, to: Square) -> Self {
        Self(kind << 12 | (from as u16) << 6 | to as u16)
    }

    #[inline(always)]
    fn kind(self) -> u16 {
        self.0 >> 12
    }

    #[inline(always)]
    pub(super) fn origin(self) -> Square {
        Square::index_const(usize::from(self.0 >> 6 & 63))
    }

    #[inline(always)]
    pub(super) fn target(self) -> Square {
        Square::index_const(usize::from(self.0 & 63))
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

    /// The enemy piece on the target square. A pawn taken en passant is not there.
    #[inline(always)]
    pub(super) fn victim(self, board: &Board) -> Option<Piece> {
        let target = self.target();
        let on_target = |piece| (board.pieces(piece).0 >> target as u32 & 1) as usize;
        board.colors(!board.side_to_move()).has(target).then(|| {
            let [knight, bishop, rook, queen] =
                [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].map(on_target);
            Piece::ALL[knight + 2 * bishop + 3 * rook + 4 * queen]
        })
    }

    /// Captures and promotions to a queen. Other promotions are quiet, even when they capture.
    #[inline(always)]
    pub(super) fn is_tactical(self, board: &Board) -> bool {
        match self.promotion() {
            Some(piece) => piece == Piece::Queen,
            None => self.is_en_passant() || board.colors(!board.side_to_move()).has(self.target()),
        }
    }

    /// Whether [`generate`] would give exactly this code here.
    pub(super) fn is_legal(self, board: &Board) -> bool {
        let (from, to, piece) = (self.origin(), self.target(), self.piece());
        let kind = match self.promotion() {
            Some(promoted) => PROMOTION + promoted as u16,
            None if board.colors(board.side_to_move()).has(to) => CASTLING,
            None if piece == Piece::Pawn && en_passant_target(board).has(to) => EN_PASSANT,
            None => piece as u16,
        };
        kind == self.kind() && board.pieces(piece).has(from) && board.is_legal(self.unpack())
    }

    /// Most valuable victim first, then least valuable attacker.
    #[inline(always)]
    fn ranked(self, board: &Board) -> Candidate {
        let victim = self.victim(board).map_or(i32::from(self.is_en_passant()), |victim| victim as i32 + 1);
        let gain = victim + if self.promotion() == Some(Piece::Queen) { Piece::Queen as i32 } else { 0 };
        Candidate { code: MoveCode(self.0), rank: if gain > 0 { 8 * gain - self.piece() as i32 } else { 0 } }
    }

    #[inline(always)]
    fn unranked(self) -> Candidate {
        Candidate { code: MoveCode(self.0), rank: 0 }
    }
}

#[inline(always)]
fn en_passant_target(board: &Board) -> BitBoard {
    let rank = Rank::Sixth.relative_to(board.side_to_move());
    board.en_passant().map_or(BitBoard::EMPTY, |file| Square::new(file, rank).bitboard())
}

/// The squares one step ahead of `squares`, as `color` moves.
#[inline(always)]
pub(super) fn forward(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

/// The squares to the left and right of `squares`.
#[inline(always)]
pub(super) fn beside(squares: BitBoard) -> BitBoard {
    use cozy_chess::File;
    BitBoard((squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1)
}

/// Appends the legal moves of `stage`: pawns, knights, bishops, rooks, queens, then the king.
#[inline(always)]
pub(super) fn generate(board: &Board, stage: Stage, list: &mut Vec<Candidate>) {
    let us = board.side_to_move();
    let (ours, theirs) = (board.colors(us), board.colors(!us));
    let en_passant = en_passant_target(board);
    let (movers, targets) = match stage {
        Stage::All => (ours, BitBoard::FULL),
        Stage::Tactical => (tactical_movers(board, theirs | en_passant), theirs),
        Stage::Quiet => (ours, !theirs),
    };
    if !(board.checkers() | board.pinned() & ours | en_passant).is_empty() {
        return add_by_the_rules(board, stage, movers, targets, list);
    }
    // With no check, pin or en passant, every move but the king's is legal.
    let occupied = board.occupied();
    let pawns = board.pieces(Piece::Pawn) & ours & movers;
    for from in pawns {
        let step = forward(from.bitboard(), us) & !occupied;
        let double_step = forward(step & Rank::Third.relative_to(us).bitboard(), us) & !occupied;
        let to = step | double_step | get_pawn_attacks(from, us) & theirs;
        if to.is_disjoint(LAST_RANKS) {
            add_plain_moves(board, stage, PieceMoves { piece: Piece::Pawn, from, to: to & targets }, list);
        } else {
            add_special_moves(board, stage, PieceMoves { piece: Piece::Pawn, from, to }, list);
        }
    }
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        for from in board.pieces(piece) & ours {
            let attacks = match piece {
                Piece::Knight => get_knight_moves(from),
                Piece::Bishop => get_bishop_moves(from, occupied),
                Piece::Rook => get_rook_moves(from, occupied),
                _ => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
            };
            add_plain_moves(board, stage, PieceMoves { piece, from, to: attacks & targets & !ours }, list);
        }
    }
    let king = board.pieces(Piece::King) & ours & movers;
    if !king.is_empty() {
        add_by_the_rules(board, stage, king, targets, list);
    }
}

/// The general case, in the same order.
#[inline(never)]
fn add_by_the_rules(board: &Board, stage: Stage, movers: BitBoard, targets: BitBoard, list: &mut Vec<Candidate>) {
    let (ours, en_passant) = (board.colors(board.side_to_move()), en_passant_target(board));
    board.generate_moves_for(movers, |PieceMoves { piece, from, to }| {
        let special = to & if piece == Piece::Pawn { LAST_RANKS | en_passant } else { ours };
        add_plain_moves(board, stage, PieceMoves { piece, from, to: to & targets & !special }, list);
        if !special.is_empty() {
            add_special_moves(board, stage, PieceMoves { piece, from, to: special }, list);
        }
        false
    });
}

#[inline(always)]
fn add_plain_moves(board: &Board, stage: Stage, moves: PieceMoves, list: &mut Vec<Candidate>) {
    for to in moves.to {
        let packed = Packed::new(moves.piece as u16, moves.from, to);
        list.push(if stage == Stage::Quiet { packed.unranked() } else { packed.ranked(board) });
    }
}

/// Leaves out the king and the pawns that cannot capture or promote: their moves are the dearest to generate.
#[inline(always)]
fn tactical_movers(board: &Board, pawn_targets: BitBoard) -> BitBoard {
    let us = board.side_to_move();
    let active_pawns = forward(beside(pawn_targets), !us) | Rank::Seventh.relative_to(us).bitboard();
    let king_is_idle = get_king_moves(board.king(us)).is_disjoint(board.colors(!us));
    let idle_king = if king_is_idle { board.pieces(Piece::King) } else { BitBoard::EMPTY };
    !(board.pieces(Piece::Pawn) & !active_pawns | idle_king)
}

/// Castling, en passant and promotions.
fn add_special_moves(board: &Board, stage: Stage, moves: PieceMoves, list: &mut Vec<Candidate>) {
    for to in moves.to {
        let mut add = |kind| {
            let packed = Packed::new(kind, moves.from, to);
            if stage == Stage::All || packed.is_tactical(board) == (stage == Stage::Tactical) {
                list.push(packed.ranked(board));
            }
        };
        if moves.piece == Piece::King {
            add(CASTLING);
        } else if LAST_RANKS.has(to) {
            PROMOTIONS.into_iter().for_each(|piece| add(PROMOTION + piece as u16));
        } else {
            add(EN_PASSANT);
        }
    }
}
