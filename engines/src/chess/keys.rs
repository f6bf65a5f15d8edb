//! The key that a move will lead to, without playing it.
//!
//! cozy-chess keeps its Zobrist numbers private, so they are read off the hashes of small boards.

use std::sync::LazyLock;

use cozy_chess::{Board, BoardBuilder, Color, Piece, Square};

use super::moves::Packed;

pub(super) static KEYS: LazyLock<Keys> = LazyLock::new(Keys::read);

pub(super) struct Keys {
    /// A king's numbers are known only up to a constant, which cancels in any move.
    placed: [[[u64; Square::NUM]; Piece::NUM]; Color::NUM],
    turn: u64,
}

impl Keys {
    fn read() -> Self {
        let kings = [(Color::White, Piece::King, Square::A1), (Color::Black, Piece::King, Square::H8)];
        Self {
            placed: Color::ALL
                .map(|color| Piece::ALL.map(|piece| Square::ALL.map(|square| number(color, piece, square)))),
            turn: hash(Color::White, &kings) ^ hash(Color::Black, &kings),
        }
    }

    /// What a move changes in the key. Wrong for promotions, and where castling or en passant is involved.
    #[inline(always)]
    pub(super) fn change(&self, board: &Board, played: Packed, may_capture: bool) -> u64 {
        let (us, target) = (board.side_to_move(), played.target() as usize);
        let mover = &self.placed[us as usize][played.piece() as usize];
        let victim = if may_capture { played.victim(board) } else { None };
        let taken = victim.map_or(0, |victim| self.placed[!us as usize][victim as usize][target]);
        self.turn ^ mover[played.origin() as usize] ^ mover[target] ^ taken
    }
}

fn number(color: Color, piece: Piece, square: Square) -> u64 {
    let placed = (color, piece, square);
    if piece == Piece::King {
        let far_king = (!color, Piece::King, if square < Square::A5 { Square::H8 } else { Square::A1 });
        return hash(color, &[placed, far_king]) ^ hash(color, &[(color, piece, Square::D4), far_king]);
    }
    let [ours, theirs] = match square {
        Square::A1 | Square::H8 => [Square::H1, Square::A8],
        _ => [Square::A1, Square::H8],
    };
    let pieces = [placed, (color, Piece::King, ours), (!color, Piece::King, theirs)];
    hash(!color, &pieces) ^ hash(!color, &pieces[1..])
}

/// Zero for an impossible board, such as one with a pawn on the last rank.
fn hash(side_to_move: Color, pieces: &[(Color, Piece, Square)]) -> u64 {
    let mut builder = BoardBuilder { side_to_move, fullmove_number: 1, ..BoardBuilder::empty() };
    for &(color, piece, square) in pieces {
        *builder.square_mut(square) = Some((piece, color));
    }
    builder.build().map_or(0, |board| board.hash())
}
