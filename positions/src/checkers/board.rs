//! The pieces, and how they move. The search plays on this board too.

use std::sync::atomic::{AtomicBool, Ordering};

use super::moves::{Move, Path};
use super::squares::{self, DIRECTIONS, row, stepped};
use crate::Side;

/// Where the pieces stand, as sets of [`squares`], and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The mover's pieces.
    own: u64,
    other: u64,
    kings: u64,
    mover: Side,
}

impl Default for Board {
    fn default() -> Self {
        let black = row(0) | row(1) | row(2);
        Self::new(black, squares::turned(black), 0, Side::Black)
    }
}

impl Board {
    pub(super) fn new(black: u64, white: u64, kings: u64, mover: Side) -> Self {
        let (own, other) = if mover == Side::Black { (black, white) } else { (white, black) };
        Self { own, other, kings, mover }
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Side {
        self.mover
    }

    /// A side's men and kings.
    #[inline]
    pub fn pieces(&self, side: Side) -> u64 {
        if side == self.mover { self.own } else { self.other }
    }

    /// The kings of both sides.
    #[inline]
    pub fn kings(&self) -> u64 {
        self.kings
    }

    /// The row on which a side's men become kings.
    #[inline]
    pub fn crowning_row(side: Side) -> u64 {
        row(if side == Side::Black { 7 } else { 0 })
    }

    /// Whether the mover can capture, and so must.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.jumpers() != 0
    }

    /// Whether the mover has a move. If not, it has lost.
    #[inline]
    pub fn can_move(&self) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.steppers(direction) != 0) || self.must_capture()
    }

    /// Gives `visit` each legal move, and the pieces that it captures.
    #[inline]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move, u64)) {
        let jumpers = self.jumpers();
        if jumpers != 0 {
            for origin in squares::bits(jumpers) {
                self.for_each_capture(origin, |capture, path| visit(capture, path.captured));
            }
            return;
        }
        // In the same order for both sides, as each sees the board.
        let forward = if self.mover == Side::Black { 1 } else { -1 };
        for direction in DIRECTIONS.map(|direction| forward * direction) {
            for origin in squares::bits(self.steppers(direction)) {
                visit(Move::new(origin, (i32::from(origin) + direction) as u8, 0), 0);
            }
        }
    }

    /// Every legal move. Two ways to capture the same pieces are two moves.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(|legal, _| moves.push(legal));
        moves
    }

    /// Whether a move, which may come from any board, is among [`moves`](Self::moves).
    #[inline]
    pub fn is_legal(&self, played: Move) -> bool {
        let direction = i32::from(played.target()) - i32::from(played.origin());
        match played.is_capture() {
            true => self.path_of_capture(played).is_some(),
            false => {
                DIRECTIONS.contains(&direction)
                    && self.steppers(direction) & 1 << played.origin() != 0
                    && !self.must_capture()
            }
        }
    }

    /// Whether a legal move can be taken back later, as only a king's step can.
    #[inline]
    pub fn is_reversible(&self, played: Move) -> bool {
        !played.is_capture() && self.kings & 1 << played.origin() != 0
    }

    /// The board after a legal move.
    #[inline]
    #[must_use]
    pub fn after(&self, played: Move) -> Self {
        let captured =
            if played.is_capture() { self.path_of_capture(played).map_or(0, |path| path.captured) } else { 0 };
        let (origin, target) = (1 << played.origin(), 1 << played.target());
        let king = if self.kings & origin != 0 { target } else { target & Self::crowning_row(self.mover) };
        Self {
            own: self.other & !captured,
            other: self.own & !origin | target,
            kings: self.kings & !(origin | captured) | king,
            mover: self.mover.opponent(),
        }
    }

    /// The same pieces with the other side to move. The rules allow no pass, but a search may try one.
    #[inline]
    #[must_use]
    pub fn passed(&self) -> Self {
        Self { own: self.other, other: self.own, kings: self.kings, mover: self.mover.opponent() }
    }

    /// The number of sequences of exactly `depth` legal moves, or `None` if `stop` was set first.
    pub fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        let mut leaves = Some(u64::from(depth == 0));
        if depth > 0 {
            self.for_each_move(|played, _| {
                let below = || if depth == 1 { Some(1) } else { self.after(played).perft(depth - 1, stop) };
                leaves = leaves.and_then(|so_far| Some(so_far + below()?));
            });
        }
        leaves.filter(|_| !stop.load(Ordering::Relaxed))
    }

    pub(super) fn path(&self, played: Move) -> Path {
        self.path_of_capture(played).unwrap_or(Path::new(played.origin()).then(played.target(), 0))
    }

    #[inline]
    fn empty(&self) -> u64 {
        squares::ALL & !(self.own | self.other)
    }

    /// The mover's pieces that may go in `direction`.
    #[inline]
    fn facing(&self, direction: i32) -> u64 {
        if (direction > 0) == (self.mover == Side::Black) { self.own } else { self.own & self.kings }
    }

    #[inline]
    fn steppers(&self, direction: i32) -> u64 {
        self.facing(direction) & stepped(self.empty(), -direction)
    }

    #[inline]
    fn jumpers(&self) -> u64 {
        let toward = |direction: i32| {
            self.facing(direction) & stepped(self.other & stepped(self.empty(), -direction), -direction)
        };
        DIRECTIONS.into_iter().fold(0, |all, direction| all | toward(direction))
    }

    #[inline]
    fn path_of_capture(&self, wanted: Move) -> Option<Path> {
        let mut found = None;
        self.for_each_capture(wanted.origin(), |capture, path| found = found.or((capture == wanted).then_some(path)));
        found
    }

    #[inline]
    fn for_each_capture(&self, origin: u8, mut visit: impl FnMut(Move, Path)) {
        let mut routes_to = [0; squares::BITS as usize];
        self.jump_on(Path::new(origin), &mut |path| {
            let routes = &mut routes_to[usize::from(path.end())];
            *routes += 1;
            visit(Move::new(origin, path.end(), *routes), path);
        });
    }

    /// A piece jumps for as long as it can. A man is crowned only afterwards, so the last row ends its move.
    fn jump_on(&self, path: Path, visit: &mut impl FnMut(Path)) {
        let (origin, mut is_whole) = (1 << path.origin(), path.captured != 0);
        for direction in DIRECTIONS {
            let victim = stepped(1 << path.end(), direction) & self.other & !path.captured;
            let landing = stepped(victim, direction) & (self.empty() | origin);
            if landing != 0 && self.facing(direction) & origin != 0 {
                is_whole = false;
                self.jump_on(path.then(landing.trailing_zeros() as u8, victim), visit);
            }
        }
        if is_whole {
            visit(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// A king has nine squares that it can jump, so this tries every capture that there is.
    #[test]
    fn every_capture_has_a_code_of_its_own_and_takes_what_it_jumps() {
        let mut longest = 0;
        for victims in [[6, 7, 8, 14, 15, 16, 22, 23, 24], [9, 10, 11, 17, 18, 19, 25, 26, 27]] {
            for (subset, king) in
                (0..512).flat_map(|subset| squares::bits(squares::ALL).map(move |king| (subset, king)))
            {
                let white = squares::bits(subset).fold(0, |set, at| set | squares::set(&[victims[usize::from(at)]]))
                    & !(1 << king);
                let (board, mut codes) = (Board::new(1 << king, white, 1 << king, Side::Black), HashSet::new());
                board.for_each_move(|legal, captured| {
                    assert!(codes.insert(legal) && board.is_legal(legal) && legal.is_capture() == (captured != 0));
                    assert_eq!(
                        board.after(legal),
                        Board::new(1 << legal.target(), white & !captured, 1 << legal.target(), Side::White)
                    );
                    longest = longest.max(captured.count_ones());
                });
            }
        }
        assert_eq!(longest, 9);
    }
}
