//! A side's threats, and the stones that stop them.

use plybench_positions::Side;
use plybench_positions::connect6::{Point, Turn};

use super::{Board, lines};

/// Two stones lie on at most 48 roads, so one threat more than that already cannot be stopped.
const CAPACITY: usize = 49;

/// The free points of each of a side's threats: the turn that would complete it.
pub(crate) struct Threats {
    completions: [Turn; CAPACITY],
    count: usize,
}

impl Board {
    pub(crate) fn threats(&self, side: Side) -> Threats {
        let mut threats = Threats { completions: [Turn::single(Point::CENTRE); CAPACITY], count: 0 };
        if !self.has_threat(side) {
            return threats;
        }
        for index in self.threat_lines(side) {
            let line = self.line(side, index);
            for start in lines::bits(line.live_roads().fours) {
                let free = 0b11_1111 << start & !line.own;
                if free != 0 && threats.count < CAPACITY {
                    let ends = [free.trailing_zeros(), free.ilog2()].map(|bit| lines::point_at(index, bit));
                    threats.completions[threats.count] = Turn::new(ends[0], ends[1]);
                    threats.count += 1;
                }
            }
        }
        threats
    }

    /// The number of stones that stop all of `side`'s threats. 3 stands for any more than 2, which is too many.
    #[inline]
    pub(crate) fn blocks_needed(&self, side: Side) -> u32 {
        if self.has_threat(side) { self.threats(side).blocks_needed() } else { 0 }
    }
}

impl Threats {
    fn all(&self) -> &[Turn] {
        &self.completions[..self.count]
    }

    /// A turn that makes six, with one stone if that is enough.
    pub(crate) fn completion(&self) -> Option<Turn> {
        self.all().iter().copied().min_by_key(|turn| !turn.is_single())
    }

    pub(crate) fn are_stopped_by(&self, turn: Turn) -> bool {
        let (first, second) = turn.pair();
        self.all().iter().all(|&threat| holds(threat, first) || holds(threat, second))
    }

    /// The points on which one stone stops every threat.
    pub(crate) fn single_blocks(&self) -> impl Iterator<Item = Point> {
        self.first_points().filter(|&point| self.are_stopped_by(Turn::single(point)))
    }

    /// The turns that stop every threat and need both stones to do so, each once.
    pub(crate) fn double_blocks(&self) -> impl Iterator<Item = Turn> {
        // One stone must stop the first threat, and the other must stop the first that is left.
        self.first_points().flat_map(move |first| {
            let left = self.all().iter().find(|&&threat| !holds(threat, first));
            left.into_iter().flat_map(|threat| threat.points()).filter_map(move |second| {
                let turn = Turn::new(first, second);
                let is_repeat = second < first && holds(self.completions[0], second);
                (!is_repeat && self.are_stopped_by(turn) && !self.are_stopped_by(Turn::single(second))).then_some(turn)
            })
        })
    }

    pub(crate) fn blocks_needed(&self) -> u32 {
        if self.count == 0 {
            0
        } else if self.single_blocks().next().is_some() {
            1
        } else if self.double_blocks().next().is_some() {
            2
        } else {
            3
        }
    }

    pub(super) fn first_points(&self) -> impl Iterator<Item = Point> {
        self.all().first().into_iter().flat_map(|threat| threat.points())
    }
}

#[inline]
fn holds(threat: Turn, point: Point) -> bool {
    threat.pair().0 == point || threat.pair().1 == point
}
