//! What a stone on each point would do for each side: the roads that it lengthens, and those that it kills.

use plybench_positions::Side;
use plybench_positions::connect6::{POINTS, Point, Turn};

use super::board::centrality;
use super::lines::{self, BoardLine, LINES, SHAPES, TALLIES};
use super::{Board, Weights};

/// Low enough that a taken point ranks below every free one.
const TAKEN: i32 = -(1 << 26);

/// The worth of a stone at the centre of a shape.
#[derive(Clone, Copy)]
struct Worth {
    to_owner: i32,
    to_blocker: i32,
}

/// The value of every point. Only nodes that generate moves need them, so they catch up with the board on demand.
pub(super) struct PointValues {
    worths: Box<[Worth; SHAPES]>,
    position: i32,
    /// The stones that the values were last computed from.
    seen: [[u32; LINES]; 2],
    /// Each point's value along each direction, for each side.
    parts: Box<[[[i32; 2]; 4]; POINTS]>,
    totals: [[i32; POINTS]; 2],
}

impl PointValues {
    pub(super) fn new(weights: &Weights) -> Self {
        let worth = |shape: usize| {
            let roads = TALLIES[shape].to_le_bytes();
            let sum = |each: &dyn Fn(usize) -> i32| (0..6).map(|stones| i32::from(roads[stones]) * each(stones)).sum();
            Worth {
                to_owner: sum(&|stones| weights.road(stones + 1) - weights.road(stones)),
                // A threat has to be stopped anyway: what tells its blocks apart is what else they do.
                to_blocker: sum(&|stones| match stones {
                    2 | 3 => weights.road(stones) * weights.dynamic / 100,
                    4 | 5 => 0,
                    _ => weights.road(stones),
                }),
            }
        };
        let mut position = [0; POINTS];
        Point::all().for_each(|point| position[point.index()] = weights.position * i32::from(centrality(point)));
        let mut values = Self {
            worths: Box::new(std::array::from_fn(worth)),
            position: weights.position,
            seen: [[0; LINES]; 2],
            parts: Box::new([[[0; 2]; 4]; POINTS]),
            totals: [position; 2],
        };
        (0..LINES).for_each(|line| values.compute(line, u32::MAX));
        values
    }

    /// Recomputes the points that share a road with a stone that has come or gone.
    pub(super) fn catch_up(&mut self, board: &Board) {
        let [one, other] = board.line_stones();
        for (line, (&one, &other)) in one.iter().zip(other).enumerate() {
            let changed = (one ^ self.seen[0][line]) | (other ^ self.seen[1][line]);
            if changed != 0 {
                (self.seen[0][line], self.seen[1][line]) = (one, other);
                self.compute(line, lines::points_of(lines::points_of(changed >> 5)));
            }
        }
    }

    fn compute(&mut self, line: usize, points: u32) {
        let (stones, wall) = ([self.seen[0][line], self.seen[1][line]], lines::wall(line));
        let views = [0, 1].map(|side| BoardLine { own: stones[side], blocked: stones[1 - side] | wall });
        let direction = lines::direction(line);
        for bit in lines::bits(points & !wall) {
            let mut part = [TAKEN; 2];
            if (stones[0] | stones[1]) >> bit & 1 == 0 {
                let (one, other) = (self.worths[views[0].shape(bit)], self.worths[views[1].shape(bit)]);
                part = [one.to_owner + other.to_blocker, other.to_owner + one.to_blocker];
            }
            let point = lines::point_at(line, bit).index();
            let old = std::mem::replace(&mut self.parts[point][direction], part);
            self.totals[0][point] += part[0] - old[0];
            self.totals[1][point] += part[1] - old[1];
        }
    }

    #[inline]
    pub(super) fn of_point(&self, side: Side, point: Point) -> i32 {
        self.totals[side as usize][point.index()]
    }

    /// The value of the mover's two stones together. On one road they can help or duplicate each other.
    #[inline]
    pub(super) fn of_turn(&self, board: &Board, turn: Turn) -> i32 {
        let (side, (first, second)) = (board.mover(), turn.pair());
        let apart = self.of_point(side, first) + self.of_point(side, second);
        let Some((placed, next)) = lines::shared(first, second) else { return apart };
        let (mut own, mut other) = (board.line(side, next.line()), board.line(side.opponent(), next.line()));
        own.own |= 1 << placed.bit();
        other.blocked |= 1 << placed.bit();
        let together = self.worths[own.shape(next.bit())].to_owner + self.worths[other.shape(next.bit())].to_blocker;
        apart + together - self.parts[second.index()][lines::direction(next.line())][side as usize]
    }

    /// The same as [`of_turn`](Self::of_turn), with no need to catch up first: cheaper for just a few turns.
    pub(super) fn of_turn_afresh(&self, board: &Board, turn: Turn) -> i32 {
        let (side, (first, second)) = (board.mover(), turn.pair());
        let mut value = self.position * i32::from(centrality(first) + centrality(second));
        for (one, other) in lines::places(first).iter().zip(lines::places(second)) {
            let placed = u32::from(one.line() == other.line()) << one.bit();
            for (place, placed) in [(one, 0), (other, placed)] {
                let (mut own, mut theirs) = (board.line(side, place.line()), board.line(side.opponent(), place.line()));
                own.own |= placed;
                theirs.blocked |= placed;
                value +=
                    self.worths[own.shape(place.bit())].to_owner + self.worths[theirs.shape(place.bit())].to_blocker;
            }
        }
        value
    }

    /// Puts `side`'s best `count` free points in `best`, the best first.
    pub(super) fn best_points(&self, side: Side, count: usize, best: &mut Vec<(i32, Point)>) {
        // Counting against a floor is much cheaper than sorting all 361, so lower one until enough points pass.
        let totals = &self.totals[side as usize];
        let mut floor = totals.iter().copied().max().unwrap_or(0).max(0) / 2;
        while floor > 0
            && totals.iter().map(|&value| u32::from(value >= floor)).fold(0, u32::wrapping_add) < count as u32
        {
            floor = floor * 3 / 4;
        }
        let floor = if floor > 0 { floor } else { TAKEN };
        best.clear();
        best.extend(
            Point::all().zip(totals).filter(|&(_, &value)| value >= floor).map(|(point, &value)| (value, point)),
        );
        best.sort_unstable_by_key(|&(value, point)| -i64::from(value) << 16 | point.index() as i64);
        best.truncate(count);
    }
}
