//! The stones, and the count of live roads that follows them stone by stone.

use plybench_positions::Side;
use plybench_positions::connect6::{POINTS, Point, Position, Turn};

use super::lines::{self, BoardLine, LINES, TALLIES};

/// What a turn changes besides the stones, and taking it back restores.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// For each side, the number of its live roads that hold 1 to 6 stones, at those indices.
    roads: [[i16; 8]; 2],
    /// For each side, at least the lines on which it has a live road of two stones or more.
    active_lines: [u128; 2],
    /// For each side, at least the lines on which it has a threat.
    threat_lines: [u128; 2],
    centrality: [i16; 2],
    stones: u16,
    key: u64,
}

#[derive(Clone)]
pub(crate) struct Board {
    lines: [[u32; LINES]; 2],
    summary: Summary,
    mover: Side,
    past: Vec<(Summary, Option<Turn>)>,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let mover = position.side_to_move();
        let mut board =
            Self { lines: [[0; LINES]; 2], summary: Summary::default(), mover, past: Vec::with_capacity(64) };
        position.stones().for_each(|(point, side)| board.place(point, side));
        // Most of the lines that a game has used are dead by now, and need no more looking at.
        for side in [Side::White, Side::Black] {
            let lines_where = |test: fn(lines::LiveRoads) -> bool| -> u128 {
                (0..LINES).map(|line| u128::from(test(board.line(side, line).live_roads())) << line).sum()
            };
            let (active, threats) = (lines_where(|roads| roads.twos != 0), lines_where(|roads| roads.fours != 0));
            board.summary.active_lines[side as usize] = active;
            board.summary.threat_lines[side as usize] = threats;
        }
        board
    }

    #[inline]
    pub(crate) fn mover(&self) -> Side {
        self.mover
    }

    /// A hash of the stones and the side to move.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        if self.mover == Side::Black { self.summary.key } else { !self.summary.key }
    }

    #[inline]
    pub(crate) fn stones(&self) -> usize {
        usize::from(self.summary.stones)
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.stones() + 2 > POINTS
    }

    #[inline]
    pub(crate) fn is_free(&self, point: Point) -> bool {
        let row = lines::places(point)[0];
        (self.lines[0][row.line()] | self.lines[1][row.line()]) >> row.bit() & 1 == 0
    }

    /// The number of `side`'s live roads that hold 1 to 6 stones, at those indices.
    #[inline]
    pub(crate) fn roads(&self, side: Side) -> &[i16; 8] {
        &self.summary.roads[side as usize]
    }

    #[inline]
    pub(crate) fn has_six(&self, side: Side) -> bool {
        self.roads(side)[6] > 0
    }

    /// Whether `side` would win if it were to move.
    #[inline]
    pub(crate) fn has_threat(&self, side: Side) -> bool {
        self.roads(side)[4] > 0 || self.roads(side)[5] > 0
    }

    /// The sum of [`centrality`] over `side`'s stones.
    #[inline]
    pub(super) fn centrality(&self, side: Side) -> i32 {
        i32::from(self.summary.centrality[side as usize])
    }

    #[inline]
    pub(super) fn line(&self, side: Side, line: usize) -> BoardLine {
        let (own, other) = (self.lines[side as usize][line], self.lines[side.opponent() as usize][line]);
        BoardLine { own, blocked: other | lines::wall(line) }
    }

    #[inline]
    pub(super) fn line_stones(&self) -> &[[u32; LINES]; 2] {
        &self.lines
    }

    #[inline]
    pub(super) fn active_lines(&self, side: Side) -> u128 {
        self.summary.active_lines[side as usize]
    }

    #[inline]
    pub(super) fn threat_lines(&self, side: Side) -> impl Iterator<Item = usize> + use<> {
        lines::members(self.summary.threat_lines[side as usize])
    }

    /// Places the mover's stones, which must go on free points.
    #[inline]
    pub(crate) fn play(&mut self, turn: Turn) {
        self.past.push((self.summary, Some(turn)));
        let (first, second) = turn.pair();
        self.place(first, self.mover);
        if second != first {
            self.place(second, self.mover);
        }
        self.mover = self.mover.opponent();
    }

    #[inline]
    pub(crate) fn pass(&mut self) {
        self.past.push((self.summary, None));
        self.mover = self.mover.opponent();
    }

    /// Takes back the last turn or pass.
    #[inline]
    pub(crate) fn undo(&mut self) {
        let Some((summary, turn)) = self.past.pop() else { return };
        self.summary = summary;
        self.mover = self.mover.opponent();
        if let Some((first, second)) = turn.map(Turn::pair) {
            for place in lines::places(first).iter().chain(lines::places(second)) {
                self.lines[self.mover as usize][place.line()] &= !(1 << place.bit());
            }
        }
    }

    /// Each live road through the point gains a stone if it is `side`'s, and dies if it is the other's.
    fn place(&mut self, point: Point, side: Side) {
        debug_assert!(self.is_free(point));
        let (own, other) = (side as usize, side.opponent() as usize);
        let (mut grown, mut killed) = (0, 0);
        for place in lines::places(point) {
            let (line, bit) = (place.line(), place.bit());
            let tally = TALLIES[self.line(side, line).shape(bit)];
            grown += tally;
            killed += TALLIES[self.line(side.opponent(), line).shape(bit)];
            self.lines[own][line] |= 1 << bit;
            self.summary.active_lines[own] |= u128::from(tally >> 8 != 0) << line;
            self.summary.threat_lines[own] |= u128::from(tally >> 24 != 0) << line;
        }
        // Empty roads belong to neither side, and are not counted.
        let counts = |tally: u64| (tally & !0xff).to_le_bytes().map(i16::from);
        let (entering, leaving, dying) = (counts(grown << 8), counts(grown), counts(killed));
        for stones in 0..8 {
            let [own_roads, other_roads] = [own, other].map(|side| self.summary.roads[side][stones]);
            self.summary.roads[own][stones] = own_roads.wrapping_add(entering[stones]).wrapping_sub(leaving[stones]);
            self.summary.roads[other][stones] = other_roads.wrapping_sub(dying[stones]);
        }
        self.summary.centrality[own] += centrality(point);
        self.summary.stones += 1;
        self.summary.key ^= stone_key(point, side);
    }
}

/// How many points a stone is from the nearest edge: 9 at the centre.
#[inline]
pub(super) fn centrality(point: Point) -> i16 {
    9 - point.column().abs_diff(9).max(point.row().abs_diff(9)) as i16
}

/// A fixed random number for each stone: the finaliser of SplitMix64.
#[inline]
fn stone_key(point: Point, side: Side) -> u64 {
    let mut key = (2 * point.index() as u64 + side as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}
