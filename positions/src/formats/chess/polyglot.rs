//! Polyglot's opening books: moves with weights, sorted by the key of the position that they are played in.

use std::collections::hash_map::{Entry, HashMap};

use cozy_chess::{Board, Color, Move, Piece, Rank, Square};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::chess::{self, repetition_key};
use crate::diagnostic::Log;

/// A key of 8 bytes, a move of 2, a weight of 2, and 4 that engines learn in. Numbers have their high byte first.
type Row = [u8; 16];

/// No book means a line to be longer, though one that was made from whole games may have such.
const MAX_PLIES: usize = 200;
/// Where the numbers for each part of a position start. Those of the pieces come first.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

fn key_of(row: &Row) -> u64 {
    u64::from_be_bytes(*row.first_chunk().expect("a row has 16 bytes"))
}

/// Whether a file that starts with these bytes is a book. The format has no mark of its own, but text has no NUL, and
/// is not sorted.
pub(crate) fn starts_book(head: &[u8]) -> bool {
    let (rows, rest) = head.as_chunks();
    let can_hold_start = rows.first().is_some_and(|first| key_of(first) <= START_KEY);
    can_hold_start && rest.is_empty() && head.contains(&0) && rows.is_sorted_by_key(key_of)
}

/// Draws a book's lines one after another, each move by its weight among those that still lead to a new line.
pub(crate) struct Walk<'a> {
    rows: &'a [Row],
    numbers: Vec<u64>,
    plies: usize,
    random: ChaCha8Rng,
    /// Those moves and their weights, for each key and ply that was reached.
    untried: HashMap<(u64, usize), Vec<(Move, u32)>>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(book: &'a [u8], plies: usize, seed: u64) -> Result<Self, &'static str> {
        let (rows, rest) = book.as_chunks();
        let listed = include_str!("../../../data/polyglot-keys.txt").lines().filter(|line| !line.starts_with('#'));
        let number = |text| u64::from_str_radix(text, 16).expect("a test reads the keys");
        let numbers = listed.flat_map(str::split_whitespace).map(number).collect();
        let random = ChaCha8Rng::seed_from_u64(seed);
        let walk = Self { rows, numbers, plies: plies.min(MAX_PLIES), random, untried: HashMap::new() };
        if !rest.is_empty() || !rows.is_sorted_by_key(key_of) {
            Err("a Polyglot book that is cut short, or out of order")
        } else if walk.moves(&chess::Position::default(), &mut Log::new("")).is_empty() {
            Err("the Polyglot book has no move in the start position")
        } else {
            Ok(walk)
        }
    }

    /// Where a line through `position` ends that was not drawn before, if one is left.
    pub(crate) fn line_through(&mut self, position: chess::Position, log: &mut Log) -> Option<chess::Position> {
        let place = (repetition_key(position.board()), position.moves().len());
        let fresh = (!self.untried.contains_key(&place) && place.1 < self.plies).then(|| self.moves(&position, log));
        if let Entry::Vacant(unseen) = self.untried.entry(place)
            && unseen.insert(fresh.unwrap_or_default()).is_empty()
        {
            return Some(position);
        }
        loop {
            let moves = Some(&self.untried[&place]).filter(|moves| !moves.is_empty())?;
            let mut left = self.random.random_range(0..moves.iter().map(|&(_, weight)| u64::from(weight)).sum::<u64>());
            let at =
                moves.iter().position(|&(_, weight)| left.checked_sub(weight.into()).map(|it| left = it).is_none())?;
            let mut next = position.clone();
            next.play(moves[at].0).expect("only legal moves are kept");
            if let Some(end) = self.line_through(next, log) {
                return Some(end);
            }
            self.untried.get_mut(&place)?.swap_remove(at);
        }
    }

    /// The moves that the book would play, without those that go back to an earlier position of the line.
    fn moves(&self, position: &chess::Position, log: &mut Log) -> Vec<(Move, u32)> {
        let (board, key) = (position.board(), self.key(position.board()));
        let first = self.rows.partition_point(|row| key_of(row) < key);
        let mut moves = Vec::new();
        for (row, number) in self.rows[first..].iter().take_while(|row| key_of(row) == key).zip(first + 1..) {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([row[at], row[at + 1]]));
            let (listed, mut after) = (decode(code), board.clone());
            if weight == 0 {
                continue;
            }
            // The format castles by taking the rook, but some programs write the king's own step.
            match Some(listed)
                .filter(|&it| board.is_legal(it))
                .map_or_else(|| position.parse_move(&listed.to_string()), Ok)
            {
                Ok(played) => {
                    after.play_unchecked(played);
                    let is_new = !position.earlier_keys().contains(&repetition_key(&after));
                    moves.extend(is_new.then_some((played, weight.into())));
                }
                Err(_) => {
                    log.skip(number, format_args!("this entry's move, {listed}, is not legal in {}", position.fen()))
                }
            }
        }
        moves
    }

    fn key(&self, board: &Board) -> u64 {
        let mover = board.side_to_move();
        let men = board.occupied().into_iter().filter_map(|square| {
            let kind = 2 * board.piece_on(square)? as usize + usize::from(board.colors(Color::White).has(square));
            Some(64 * kind + square as usize)
        });
        let rights = Color::ALL.map(|color| board.castle_rights(color)).map(|rights| [rights.short, rights.long]);
        let castling = rights.as_flattened().iter().zip(CASTLING..).filter_map(|(right, at)| right.and(Some(at)));
        // It counts if a pawn stands ready to capture, even one that is pinned.
        let passed = board.en_passant().filter(|&file| {
            let target = Square::new(file, Rank::Sixth.relative_to(mover));
            !cozy_chess::get_pawn_attacks(target, !mover).is_disjoint(board.colored_pieces(mover, Piece::Pawn))
        });
        let others = [passed.map(|file| EN_PASSANT + file as usize), (mover == Color::White).then_some(WHITE_TO_MOVE)];
        men.chain(castling).chain(others.into_iter().flatten()).fold(0, |key, at| key ^ self.numbers[at])
    }
}

fn decode(code: u16) -> Move {
    let square = |shift: u16| Square::index(usize::from(code >> shift & 63));
    Move {
        from: square(6),
        to: square(0),
        promotion: Piece::try_index(usize::from(code >> 12)).filter(|_| code >> 12 > 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys are python-chess's.
    #[test]
    fn keys_count_castling_and_only_the_en_passant_that_a_pawn_is_ready_for() {
        let walk = Walk::new(include_bytes!("../../../tests/readers/three-lines.bin"), 1, 1).unwrap();
        for (moves, key) in [
            ("", 0x463b_9618_1691_fc9c),
            ("e4", 0x823c_9b50_fd11_4196),
            ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
            ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
            ("a4 b5 h4 b4 c4", 0x3c81_23ea_7b06_7637),
            ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
        ] {
            let mut position = chess::Position::default();
            moves.split_whitespace().for_each(|word| position.play(position.parse_move(word).unwrap()).unwrap());
            assert_eq!(walk.key(position.board()), key, "{moves}");
        }
    }
}
