//! Finding the turns that make two threats or more, line by line and without playing them.

use plybench_positions::connect6::{POINTS, Point, Turn};

use super::Board;
use super::lines::{self, LINES, LiveRoads};

pub(super) struct AttackFinder {
    /// The points on which one stone makes a threat.
    sharp_points: Vec<Point>,
    /// The blocks that one stone on each point would force, added up over its lines.
    forced: [u8; POINTS],
    /// The sharp points again, by line.
    sharp_bits: [u32; LINES],
}

impl AttackFinder {
    pub(super) fn new() -> Self {
        Self { sharp_points: Vec::new(), forced: [0; POINTS], sharp_bits: [0; LINES] }
    }

    /// Calls `found` with each turn in which both stones help to force two blocks or more, and with that number.
    /// The number is too high where one block serves two crossing lines.
    pub(super) fn find(&mut self, board: &Board, mut found: impl FnMut(Turn, u32)) {
        let mut lines = board.active_lines(board.mover());
        for point in self.sharp_points.drain(..) {
            self.forced[point.index()] = 0;
            lines::places(point).iter().for_each(|place| self.sharp_bits[place.line()] = 0);
        }
        if board.roads(board.mover())[3] > 0 {
            lines::members(lines).for_each(|line| self.find_sharp_points(board, line));
        }
        for (index, &first) in self.sharp_points.iter().enumerate() {
            for &second in &self.sharp_points[..index] {
                match lines::shared(first, second) {
                    None => found(Turn::new(first, second), self.forced_by(first) + self.forced_by(second)),
                    Some((place, _)) => lines |= 1 << place.line(),
                }
            }
        }
        lines::members(lines).for_each(|line| self.find_pairs_on(board, line, &mut found));
    }

    /// The points on which one stone forces two blocks or more, as of the last [`find`](Self::find).
    pub(super) fn double_points(&self) -> impl Iterator<Item = (Point, u32)> {
        self.sharp_points.iter().map(|&point| (point, self.forced_by(point))).filter(|&(_, blocks)| blocks >= 2)
    }

    fn forced_by(&self, point: Point) -> u32 {
        u32::from(self.forced[point.index()])
    }

    fn find_sharp_points(&mut self, board: &Board, index: usize) {
        let line = board.line(board.mover(), index);
        let threes = line.live_roads().threes;
        for bit in lines::bits(lines::points_of(threes) & !line.own) {
            let point = lines::point_at(index, bit);
            if self.forced[point.index()] == 0 {
                self.sharp_points.push(point);
                lines::places(point).iter().for_each(|place| self.sharp_bits[place.line()] |= 1 << place.bit());
            }
            self.forced[point.index()] += blocks_on_line(threes & lines::roads_through(bit), line.own | 1 << bit) as u8;
        }
    }

    fn find_pairs_on(&self, board: &Board, index: usize, found: &mut impl FnMut(Turn, u32)) {
        let line = board.line(board.mover(), index);
        let LiveRoads { twos, threes, .. } = line.live_roads();
        let sharp = self.sharp_bits[index];
        if sharp == 0 && !may_need_two_blocks(twos) {
            return;
        }
        let useful = lines::points_of(twos) & !line.own | sharp;
        let mut elsewhere = [0; 32];
        for bit in lines::bits(sharp) {
            let here = blocks_on_line(threes & lines::roads_through(bit), line.own | 1 << bit);
            elsewhere[bit as usize] = self.forced_by(lines::point_at(index, bit)) - here;
        }
        for low in lines::bits(useful) {
            let through_low = lines::roads_through(low);
            for high in lines::bits(useful & 0b11_1110 << low) {
                let through_high = lines::roads_through(high);
                let fours = twos & through_low & through_high | threes & (through_low | through_high);
                let mut blocks = elsewhere[low as usize] + elsewhere[high as usize];
                if blocks > 0 || may_need_two_blocks(fours) {
                    blocks += blocks_on_line(fours, line.own | 1 << low | 1 << high);
                }
                if blocks >= 2 {
                    found(Turn::new(lines::point_at(index, low), lines::point_at(index, high)), blocks);
                }
            }
        }
    }
}

/// Whether there is more than one road.
#[inline]
fn may_need_two_blocks(roads: u32) -> bool {
    roads & roads.wrapping_sub(1) != 0
}

/// The fewest stones that stop `threats` on one line: blocking the lowest at its highest free point stops the most.
#[inline]
fn blocks_on_line(mut threats: u32, own: u32) -> u32 {
    let mut blocks = 0;
    while threats != 0 {
        let Some(highest) = (0b11_1111 << threats.trailing_zeros() & !own).checked_ilog2() else { return 3 };
        threats &= !lines::roads_through(highest);
        blocks += 1;
    }
    blocks
}
