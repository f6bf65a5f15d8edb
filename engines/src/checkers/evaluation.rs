//! The static value: a weighted sum of what each side has. `docs/checkers.md` says how the weights were fitted.

use plybench_positions::Side;
use plybench_positions::checkers::Board;
use plybench_positions::checkers::squares::{self, DIRECTIONS, row, set, stepped, turned};

use super::settings::CheckersSettings;

/// The weights' unit, and what it is worth in a score.
const MAN: i32 = 1000;
const MAN_IN_SCORE: i32 = 100;
const FULL_BOARD: i32 = 24;
/// The most steps of a runaway's path.
const RUN: usize = 4;

const BRIDGE: u64 = set(&[1, 3]);
const CENTRE: u64 = set(&[10, 11, 14, 15, 18, 19, 22, 23]);
const WING: u64 = set(&[1, 5, 6, 9, 13, 14, 17, 21, 22, 25, 29, 30]);

#[inline]
pub(super) fn evaluate(board: &Board, weights: &CheckersSettings) -> i32 {
    let mover = board.side_to_move();
    let [own, other] = [mover, mover.opponent()].map(|side| View::of(board, side));
    let mut value = own.material(weights) - other.material(weights);
    if weights.positional {
        value += weights.turn + own.placement(weights) - other.placement(weights);
    }
    value / (MAN / MAN_IN_SCORE)
}

/// The board as one side sees it: its men move up from row 0.
pub(super) struct View {
    own: u64,
    other: u64,
    kings: u64,
}

impl View {
    #[inline]
    pub(super) fn of(board: &Board, side: Side) -> Self {
        let seen = |squares| if side == Side::Black { squares } else { turned(squares) };
        Self { own: seen(board.pieces(side)), other: seen(board.pieces(side.opponent())), kings: seen(board.kings()) }
    }

    /// The steps after which the piece cannot be taken at once.
    #[inline]
    pub(super) fn safe_steps(&self) -> i32 {
        let empty = self.empty();
        let exposed = DIRECTIONS.into_iter().fold(0, |all, jump| all | self.reach(jump) & stepped(empty, -jump));
        let safe = |direction: i32| {
            let movers = if direction > 0 { self.own } else { self.own & self.kings };
            // An enemy straight ahead would land on the square that was left.
            count(stepped(movers, direction) & empty & !exposed & !self.reach(-direction))
        };
        DIRECTIONS.into_iter().map(safe).sum()
    }

    #[inline]
    fn material(&self, weights: &CheckersSettings) -> i32 {
        MAN * count(self.own & !self.kings) + weights.king * count(self.own & self.kings)
    }

    #[inline]
    fn placement(&self, weights: &CheckersSettings) -> i32 {
        let (men, kings) = (self.own & !self.kings, self.own & self.kings);
        let (pieces, lead) = (count(self.own | self.other), (count(self.own) - count(self.other)).max(0));
        let guards = if self.other & !self.kings == 0 { 0 } else { men & row(0) };
        let rows: i32 = (1..7).map(|at| at as i32 * count(men & row(at))).sum();
        let early = weights.advance_early * rows;
        let late = weights.advance_late * rows + weights.exchange * lead;
        (early * pieces + late * (FULL_BOARD - pieces)) / FULL_BOARD
            + weights.back_row * count(guards)
            + weights.bridge * i32::from(guards & BRIDGE == BRIDGE)
            + weights.centre * count(men & CENTRE)
            + weights.support * count(men & above(self.own))
            + weights.runaway * count(men & below(self.free_paths()))
            + weights.mobility * self.safe_steps()
            + weights.lopsided * (count(men & WING) - count(men & turned(WING))).abs()
            + weights.king_centre * count(kings & CENTRE)
            + if lead > 0 { weights.distance * self.steps_to_enemy(kings) } else { 0 }
    }

    #[inline]
    fn empty(&self) -> u64 {
        squares::ALL & !(self.own | self.other)
    }

    /// The squares that an enemy going in `direction` stands next to.
    #[inline]
    fn reach(&self, direction: i32) -> u64 {
        stepped(if direction < 0 { self.other } else { self.other & self.kings }, direction)
    }

    /// The squares that lead to the last row without meeting an enemy.
    #[inline]
    fn free_paths(&self) -> u64 {
        let free = DIRECTIONS.into_iter().fold(self.empty(), |free, direction| free & !self.reach(direction));
        (1..RUN).fold(free & row(7), |paths, _| paths | below(paths) & free)
    }

    /// Summed over `kings`, as if the board were empty.
    #[inline]
    fn steps_to_enemy(&self, kings: u64) -> i32 {
        let (mut near, mut steps) = (self.other, 0);
        while near != 0 && kings & !near != 0 {
            steps += count(kings & !near);
            near |= above(near) | below(near);
        }
        steps
    }
}

#[inline]
fn above(squares: u64) -> u64 {
    stepped(squares, DIRECTIONS[0]) | stepped(squares, DIRECTIONS[1])
}

#[inline]
fn below(squares: u64) -> u64 {
    stepped(squares, DIRECTIONS[2]) | stepped(squares, DIRECTIONS[3])
}

#[inline]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}
