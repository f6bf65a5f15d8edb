//! The Zobrist numbers that make up a position's key.
//!
//! They are those of cozy-chess, so that the search's keys can be compared with the keys of the game before it.
//! It keeps them private, so they are read off the hashes of small boards.

use std::sync::LazyLock;

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square};

pub(super) static KEYS: LazyLock<Keys> = LazyLock::new(Keys::read);

#[derive(Clone)]
pub(super) struct Keys {
    /// A king's numbers are known only up to a constant, which cancels in any move.
    placed: [[[u64; Square::NUM]; Piece::NUM]; Color::NUM],
    castling: [[u64; File::NUM]; Color::NUM],
    en_passant: [u64; File::NUM],
    turn: u64,
}

impl Keys {
    fn read() -> Self {
        let kings = [(Color::White, Piece::King, Square::A1), (Color::Black, Piece::King, Square::H8)];
        Self {
            placed: Color::ALL
                .map(|color| Piece::ALL.map(|piece| Square::ALL.map(|square| placed_number(color, piece, square)))),
            castling: Color::ALL.map(|color| File::ALL.map(|file| castling_number(color, file))),
            en_passant: File::ALL.map(en_passant_number),
            turn: hash(&board(Color::White, &kings)) ^ hash(&board(Color::Black, &kings)),
        }
    }

    #[inline(always)]
    pub(super) fn placed(&self, color: Color, piece: Piece, square: Square) -> u64 {
        self.placed[color as usize][piece as usize][square as usize]
    }

    #[inline(always)]
    pub(super) fn castling(&self, rook: Square) -> u64 {
        self.castling[usize::from(rook.rank() != Rank::First)][rook.file() as usize]
    }

    #[inline(always)]
    pub(super) fn en_passant(&self, target: Square) -> u64 {
        self.en_passant[target.file() as usize]
    }

    #[inline(always)]
    pub(super) fn turn(&self) -> u64 {
        self.turn
    }
}

fn placed_number(color: Color, piece: Piece, square: Square) -> u64 {
    let placed = (color, piece, square);
    if piece == Piece::King {
        let far_king = (!color, Piece::King, if square < Square::A5 { Square::H8 } else { Square::A1 });
        return hash(&board(color, &[placed, far_king])) ^ hash(&board(color, &[(color, piece, Square::D4), far_king]));
    }
    let [ours, theirs] = match square {
        Square::A1 | Square::H8 => [Square::H1, Square::A8],
        _ => [Square::A1, Square::H8],
    };
    let pieces = [placed, (color, Piece::King, ours), (!color, Piece::King, theirs)];
    hash(&board(!color, &pieces)) ^ hash(&board(!color, &pieces[1..]))
}

fn castling_number(color: Color, file: File) -> u64 {
    let home = |file| Square::new(file, Rank::First.relative_to(color));
    let king = if file == File::E { File::D } else { File::E };
    let pieces =
        [(color, Piece::Rook, home(file)), (color, Piece::King, home(king)), (!color, Piece::King, Square::A4)];
    let without = board(!color, &pieces);
    let mut with = without.clone();
    let rights = with.castle_rights_mut(color);
    *if file < king { &mut rights.long } else { &mut rights.short } = Some(file);
    hash(&with) ^ hash(&without)
}

fn en_passant_number(file: File) -> u64 {
    let pawn = (Color::White, Piece::Pawn, Square::new(file, Rank::Fourth));
    let without =
        board(Color::Black, &[pawn, (Color::White, Piece::King, Square::A1), (Color::Black, Piece::King, Square::H8)]);
    hash(&BoardBuilder { en_passant: Some(Square::new(file, Rank::Third)), ..without.clone() }) ^ hash(&without)
}

fn board(side_to_move: Color, pieces: &[(Color, Piece, Square)]) -> BoardBuilder {
    let mut builder = BoardBuilder { side_to_move, fullmove_number: 1, ..BoardBuilder::empty() };
    for &(color, piece, square) in pieces {
        *builder.square_mut(square) = Some((piece, color));
    }
    builder
}

/// Zero for an impossible board, such as one with a pawn on the last rank.
fn hash(builder: &BoardBuilder) -> u64 {
    builder.build().as_ref().map_or(0, Board::hash)
}
