//! The board that the search copies and changes.
//!
//! cozy-chess is the authority on the rules, and the tests hold this board to it. This one exists for speed: it knows
//! the piece on each square, and is inlined into the search.

use cozy_chess::{BitBoard, Color, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_rook_moves};
use plybench_positions::chess::repetition_key;

use super::evaluation::{Material, Weights};
use super::keys::{KEYS, Keys};
use super::moves::Packed;
use super::squares::{around, beside, each, lowest};
use crate::instructions::rarely;

/// The halfmove clock of a draw. It counts no further.
pub(super) const FIFTY_MOVES: u32 = 100;

/// What a board looks up as its pieces move.
pub(super) struct Tables {
    pub(super) keys: Keys,
    /// Eight kinds of piece make the address quicker to work out than six.
    placed: [[[Placed; Square::NUM]; 8]; Color::NUM],
}

/// What a piece on a square adds to a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    pub(super) key: u64,
    material: Material,
}

impl Tables {
    pub(super) fn new(weights: &Weights) -> Self {
        let (keys, mut placed) = (KEYS.clone(), [[[Placed::default(); Square::NUM]; 8]; Color::NUM]);
        for color in Color::ALL {
            for piece in Piece::ALL {
                placed[color as usize][piece as usize] = Square::ALL.map(|square| Placed {
                    key: keys.placed(color, piece, square),
                    material: Material::of(weights, color, piece, square),
                });
            }
        }
        Self { keys, placed }
    }

    #[inline(always)]
    pub(super) fn placed(&self, color: Color, piece: Piece, square: Square) -> &Placed {
        &self.placed[color as usize][piece as usize][square as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pieces: [BitBoard; Piece::NUM],
    colors: [BitBoard; Color::NUM],
    piece_on: [Option<Piece>; Square::NUM],
    key: u64,
    material: Material,
    checkers: BitBoard,
    /// The mover's pieces that alone shield its king from a slider.
    pinned: BitBoard,
    /// The rooks that may still castle.
    castling_rooks: BitBoard,
    /// Where a pawn can legally capture en passant.
    en_passant: Option<Square>,
    side_to_move: Color,
    /// Wider than it needs to be: reading a word back from a byte just written stalls the processor.
    halfmove_clock: u32,
}

impl Board {
    pub(super) fn new(source: &cozy_chess::Board, tables: &Tables) -> Self {
        let castling_rooks = Color::ALL.into_iter().flat_map(|color| {
            let rights = source.castle_rights(color);
            let files = [rights.short, rights.long].into_iter().flatten();
            files.map(move |file| Square::new(file, Rank::First.relative_to(color)))
        });
        let key = repetition_key(source);
        let en_passant = source.en_passant().filter(|_| key == source.hash());
        let mut board = Self {
            pieces: Piece::ALL.map(|piece| source.pieces(piece)),
            colors: Color::ALL.map(|color| source.colors(color)),
            piece_on: Square::ALL.map(|square| source.piece_on(square)),
            key,
            material: Material::default(),
            checkers: source.checkers(),
            pinned: source.pinned() & source.colors(source.side_to_move()),
            castling_rooks: castling_rooks.fold(BitBoard::EMPTY, |rooks, rook| rooks | rook.bitboard()),
            en_passant: en_passant.map(|file| Square::new(file, Rank::Sixth.relative_to(source.side_to_move()))),
            side_to_move: source.side_to_move(),
            halfmove_clock: source.halfmove_clock().into(),
        };
        for (square, color, piece) in
            Square::ALL.into_iter().filter_map(|at| Some((at, source.color_on(at)?, source.piece_on(at)?)))
        {
            board.material.add(tables.placed(color, piece, square).material, 1);
        }
        board
    }

    #[inline(always)]
    pub(super) fn material(&self) -> Material {
        self.material
    }

    #[inline(always)]
    pub(super) fn pieces(&self, piece: Piece) -> BitBoard {
        self.pieces[piece as usize]
    }

    #[inline(always)]
    pub(super) fn colors(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    #[inline(always)]
    pub(super) fn colored_pieces(&self, color: Color, piece: Piece) -> BitBoard {
        self.colors(color) & self.pieces(piece)
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> BitBoard {
        self.colors(Color::White) | self.colors(Color::Black)
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub(super) fn diagonal_sliders(&self) -> BitBoard {
        self.pieces(Piece::Bishop) | self.pieces(Piece::Queen)
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub(super) fn straight_sliders(&self) -> BitBoard {
        self.pieces(Piece::Rook) | self.pieces(Piece::Queen)
    }

    #[inline(always)]
    pub(super) fn piece_on(&self, square: Square) -> Option<Piece> {
        self.piece_on[square as usize]
    }

    #[inline(always)]
    pub(super) fn king(&self, color: Color) -> Square {
        lowest(self.colored_pieces(color, Piece::King))
    }

    /// The same number as [`repetition_key`] gives.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(super) fn checkers(&self) -> BitBoard {
        self.checkers
    }

    #[inline(always)]
    pub(super) fn castling_rooks(&self) -> BitBoard {
        self.castling_rooks
    }

    #[inline(always)]
    pub(super) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    #[inline(always)]
    pub(super) fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    #[inline(always)]
    pub(super) fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The pieces of `color` that would attack `square` if `occupied` were all that blocks.
    #[inline(always)]
    pub(super) fn attackers(&self, color: Color, square: Square, occupied: BitBoard) -> BitBoard {
        let others = around(square).king & self.pieces(Piece::King) | self.sliding_attackers(square, occupied);
        self.leaping_attackers(color, square) | others & self.colors(color)
    }

    /// The pawns and knights.
    #[inline(always)]
    fn leaping_attackers(&self, color: Color, square: Square) -> BitBoard {
        let pawns = around(square).pawn[!color as usize] & self.pieces(Piece::Pawn);
        (pawns | around(square).knight & self.pieces(Piece::Knight)) & self.colors(color)
    }

    /// Those of both sides.
    #[inline(always)]
    pub(super) fn sliding_attackers(&self, square: Square, occupied: BitBoard) -> BitBoard {
        get_bishop_moves(square, occupied) & self.diagonal_sliders()
            | get_rook_moves(square, occupied) & self.straight_sliders()
    }

    #[inline(always)]
    pub(super) fn pinned(&self) -> BitBoard {
        self.pinned
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self, us: Color) {
        let king = self.king(us);
        let aimed = around(king).diagonals & self.diagonal_sliders() | around(king).straights & self.straight_sliders();
        let (mut checkers, mut pinned) = (self.leaping_attackers(!us, king), BitBoard::EMPTY);
        for slider in each(aimed & self.colors(!us)) {
            let between = get_between_rays(king, slider) & self.occupied();
            if between.len() <= 1 {
                checkers |= if between.is_empty() { slider.bitboard() } else { BitBoard::EMPTY };
                pinned |= between & self.colors(us);
            }
        }
        (self.checkers, self.pinned) = (checkers, pinned);
    }

    /// Whether the mover's king is unattacked once a piece has gone `from` `to`, taking whatever stood on `taken`.
    #[inline(always)]
    pub(super) fn king_survives(&self, from: Square, to: Square, taken: Square) -> bool {
        let king = Some(self.king(self.side_to_move)).filter(|&king| king != from).unwrap_or(to);
        let occupied = self.occupied() & !from.bitboard() & !taken.bitboard() | to.bitboard();
        self.attackers(!self.side_to_move, king, occupied).is_subset(taken.bitboard())
    }

    /// The mover's pawns that can legally capture en passant on `target`.
    pub(super) fn en_passant_capturers(&self, target: Square) -> BitBoard {
        let us = self.side_to_move;
        let near = around(target).pawn[!us as usize] & self.colored_pieces(us, Piece::Pawn);
        near.iter().filter(|&from| self.king_survives(from, target, Square::new(target.file(), from.rank()))).collect()
    }

    #[inline(always)]
    pub(super) fn play(&mut self, played: Packed, tables: &Tables) {
        let us = self.side_to_move;
        let (from, to, piece) = (played.origin(), played.target(), played.piece());
        self.change_turn(tables);
        if played.is_plain() {
            self.capture_on(to, tables);
            self.lift(us, piece, from, tables);
            self.put(us, piece, to, tables);
        } else {
            self.move_specially(played, tables);
        }
        if !self.castling_rooks.is_empty() {
            let home = if piece == Piece::King { Rank::First.relative_to(us).bitboard() } else { BitBoard::EMPTY };
            for rook in each(self.castling_rooks & (from.bitboard() | to.bitboard() | home)) {
                self.castling_rooks ^= rook.bitboard();
                self.key ^= tables.keys.castling(rook);
            }
        }
        self.find_checks_and_pins(!us);
        if piece == Piece::Pawn {
            self.halfmove_clock = 0;
            if from as u8 ^ to as u8 == 16 && !beside(to.bitboard()).is_disjoint(self.colored_pieces(!us, Piece::Pawn))
            {
                self.offer_en_passant(Square::new(to.file(), Rank::Third.relative_to(us)), tables);
            }
        }
    }

    /// Gives the turn away. Not in check.
    #[inline(always)]
    pub(super) fn pass(&mut self, tables: &Tables) {
        self.change_turn(tables);
        self.find_checks_and_pins(self.side_to_move);
    }

    #[inline(always)]
    fn change_turn(&mut self, tables: &Tables) {
        if let Some(target) = self.en_passant {
            rarely();
            self.en_passant = None;
            self.key ^= tables.keys.en_passant(target);
        }
        self.key ^= tables.keys.turn();
        self.side_to_move = !self.side_to_move;
        self.halfmove_clock = (self.halfmove_clock + 1).min(FIFTY_MOVES);
    }

    /// Moves the pieces of a castling, en passant or promotion, after the turn has changed.
    #[cold]
    fn move_specially(&mut self, played: Packed, tables: &Tables) {
        let (us, from, to) = (!self.side_to_move, played.origin(), played.target());
        self.lift(us, played.piece(), from, tables);
        if played.is_castling() {
            let [king, rook] = played.castled_squares();
            self.lift(us, Piece::Rook, to, tables);
            self.put(us, Piece::King, king, tables);
            self.put(us, Piece::Rook, rook, tables);
        } else {
            self.capture_on(played.taken_square(), tables);
            self.put(us, played.promotion().unwrap_or(Piece::Pawn), to, tables);
        }
    }

    #[cold]
    fn offer_en_passant(&mut self, target: Square, tables: &Tables) {
        if !self.en_passant_capturers(target).is_empty() {
            self.en_passant = Some(target);
            self.key ^= tables.keys.en_passant(target);
        }
    }

    /// After the turn has changed, so that the victim is the mover's.
    #[inline(always)]
    fn capture_on(&mut self, square: Square, tables: &Tables) {
        if let Some(victim) = self.piece_on(square) {
            self.lift(self.side_to_move, victim, square, tables);
            self.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    fn lift(&mut self, color: Color, piece: Piece, square: Square, tables: &Tables) {
        self.toggle(color, piece, square, tables);
        self.material.add(tables.placed(color, piece, square).material, -1);
        self.piece_on[square as usize] = None;
    }

    #[inline(always)]
    fn put(&mut self, color: Color, piece: Piece, square: Square, tables: &Tables) {
        self.toggle(color, piece, square, tables);
        self.material.add(tables.placed(color, piece, square).material, 1);
        self.piece_on[square as usize] = Some(piece);
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, piece: Piece, square: Square, tables: &Tables) {
        self.pieces[piece as usize] ^= square.bitboard();
        self.colors[color as usize] ^= square.bitboard();
        self.key ^= tables.placed(color, piece, square).key;
    }

    /// Whether no sequence of moves can mate: a lone minor piece, or only bishops of one square colour.
    #[inline(always)]
    pub(super) fn lacks_material(&self) -> bool {
        let (knights, bishops) = (self.pieces(Piece::Knight), self.pieces(Piece::Bishop));
        let one_colour = || bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
        (self.pieces(Piece::Pawn) | self.straight_sliders()).is_empty()
            && ((knights | bishops).len() <= 1 || (knights.is_empty() && one_colour()))
    }
}
