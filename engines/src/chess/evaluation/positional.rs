//! The sum of the positional terms, and the two caches that spare most of the counting.

use cozy_chess::{BitBoard, Color, Piece};

use super::material::sign;
use super::pawns::{self, Terrain};
use super::pieces;
use super::terms::{Pair, TermSink, Weights};
use crate::chess::board::Board;
use crate::instructions::{Instructions, compiled_for};

/// Both are small enough to stay in the processor's second cache.
const POSITION_ENTRIES: usize = 1 << 12;
const PAWN_ENTRIES: usize = 1 << 10;

/// The placement of the pawns and kings: White's, Black's, and which are the kings.
type PawnKey = [BitBoard; 3];

#[derive(Clone, Copy, Default)]
struct PawnEntry {
    key: PawnKey,
    sum: Pair,
    terrain: [Terrain; Color::NUM],
}

pub(super) struct Positional {
    /// Each iteration evaluates many of the last one's positions again. A key's high half is kept to check it.
    by_position: Box<[(u32, Pair); POSITION_ENTRIES]>,
    by_pawns: Box<[PawnEntry; PAWN_ENTRIES]>,
    instructions: Instructions,
}

impl Positional {
    pub(super) fn new(instructions: Instructions) -> Self {
        Self { by_position: boxed_defaults(), by_pawns: boxed_defaults(), instructions }
    }

    /// White's terms less Black's. `key` names the placement of the pieces, whoever is to move.
    #[inline(always)]
    pub(super) fn sum(&mut self, board: &Board, key: u64, weights: &Weights) -> Pair {
        // Never zero, which marks an empty entry.
        let (at, check) = (key as usize % POSITION_ENTRIES, (key >> 32) as u32 | 1);
        if self.by_position[at].0 != check {
            self.by_position[at] = (check, compiled_for!(self.instructions, Self::count, &mut *self, board, weights));
        }
        self.by_position[at].1
    }

    #[inline(always)]
    fn count(&mut self, board: &Board, weights: &Weights) -> Pair {
        let kings = board.pieces(Piece::King);
        let both = board.pieces(Piece::Pawn) | kings;
        let key = [both & board.colors(Color::White), both & board.colors(Color::Black), kings];
        let entry = &mut self.by_pawns[place(key)];
        if entry.key != key {
            let mut sum = Sum { weights, for_white: Pair::default() };
            let terrain = pawns::tally(board, &mut sum);
            *entry = PawnEntry { key, sum: sum.for_white, terrain };
        }
        let mut sum = Sum { weights, for_white: entry.sum };
        pieces::tally(board, &entry.terrain, &mut sum);
        sum.for_white
    }
}

/// Multiplying by an odd constant gathers all the bits at the top.
#[inline(always)]
fn place([white, black, _]: PawnKey) -> usize {
    let mixed = white.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ black.0.swap_bytes().wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed >> (u64::BITS - PAWN_ENTRIES.ilog2())) as usize
}

/// Built on the heap, since a thread's stack may be small.
fn boxed_defaults<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

struct Sum<'w> {
    weights: &'w Weights,
    for_white: Pair,
}

impl TermSink for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, color: Color, index: usize, count: u32) {
        self.for_white += self.weights[index] * (count as i32 * sign(color));
    }
}
