//! Geometry on sets of squares.

use std::mem::transmute;

use cozy_chess::{
    BitBoard, Color, File, Piece, Square, get_bishop_moves, get_bishop_rays, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves, get_rook_rays,
};

/// The square that the low six bits name.
#[inline(always)]
pub(super) fn square(bits: u16) -> Square {
    // `Square::index` is sometimes compiled to a jump with 64 targets, and a lookup costs the search 4%.
    // SAFETY: the number is below 64, and the assertion below shows that each such byte is a square.
    unsafe { transmute::<u8, Square>(bits as u8 % Square::NUM as u8) }
}

const _: () = {
    let mut number = 0;
    while number < Square::NUM {
        // SAFETY: a `Square` has no fields, so its one byte is initialised. The compiler checks the size.
        assert!(unsafe { transmute::<Square, u8>(Square::ALL[number]) } as usize == number);
        number += 1;
    }
};

/// The first square of a set that is not empty.
#[inline(always)]
pub(super) fn lowest(squares: BitBoard) -> Square {
    square(squares.0.trailing_zeros() as u16)
}

/// Each square of a set, from a1 to h8. It compiles to half the instructions of the set's own iterator.
#[inline(always)]
pub(super) fn each(mut squares: BitBoard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let first = (!squares.is_empty()).then(|| lowest(squares));
            squares.0 &= squares.0.wrapping_sub(1);
            first
        },
    )
}

/// The squares one step ahead of `squares`, as `color` moves.
#[inline(always)]
pub(super) fn forward(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

#[inline(always)]
pub(super) fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1)
}

/// In king moves.
#[inline(always)]
pub(super) fn distance(a: Square, b: Square) -> usize {
    (a.file() as usize).abs_diff(b.file() as usize).max((a.rank() as usize).abs_diff(b.rank() as usize))
}

/// What is reached from one square of an empty board. It is kept together, to be found with one address.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Surroundings {
    /// By the pawn's colour.
    pub(super) pawn: [BitBoard; Color::NUM],
    pub(super) knight: BitBoard,
    pub(super) king: BitBoard,
    pub(super) diagonals: BitBoard,
    pub(super) straights: BitBoard,
}

#[inline(always)]
pub(super) fn around(square: Square) -> &'static Surroundings {
    const fn of(square: Square) -> Surroundings {
        Surroundings {
            pawn: [get_pawn_attacks(square, Color::White), get_pawn_attacks(square, Color::Black)],
            knight: get_knight_moves(square),
            king: get_king_moves(square),
            diagonals: get_bishop_rays(square),
            straights: get_rook_rays(square),
        }
    }
    static ALL: [Surroundings; Square::NUM] = {
        let (mut all, mut number) = ([of(Square::A1); Square::NUM], 0);
        while number < Square::NUM {
            all[number] = of(Square::ALL[number]);
            number += 1;
        }
        all
    };
    &ALL[square as usize]
}

#[inline(always)]
pub(super) fn attacks(color: Color, piece: Piece, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, color),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King => get_king_moves(from),
    }
}
