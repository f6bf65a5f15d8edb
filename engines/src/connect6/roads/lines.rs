//! The rows, columns and diagonals as bit strings. A road is six adjacent bits of a line.

use plybench_positions::connect6::{POINTS, Point, SIZE};

/// 19 rows, 19 columns and twice 37 diagonals, those too short for a road included.
pub(super) const LINES: usize = 112;

/// Spare bits below a line's first point, so that looking five points back never shifts by less than zero.
const MARGIN: usize = 5;

/// Where a point lies on one of its four lines.
#[derive(Clone, Copy)]
pub(super) struct Place {
    line: u8,
    bit: u8,
}

impl Place {
    #[inline]
    pub(super) fn line(self) -> usize {
        usize::from(self.line)
    }

    #[inline]
    pub(super) fn bit(self) -> u32 {
        u32::from(self.bit)
    }
}

struct Geometry {
    places: [[Place; 4]; POINTS],
    points: [[u16; 32]; LINES],
    /// The bits of each line that are off the board.
    walls: [u32; LINES],
}

static GEOMETRY: Geometry = {
    let mut geometry = Geometry {
        places: [[Place { line: 0, bit: 0 }; 4]; POINTS],
        points: [[0; 32]; LINES],
        walls: [u32::MAX; LINES],
    };
    let mut index = 0;
    while index < POINTS * 4 {
        let (point, direction) = (index / 4, index % 4);
        let (column, row) = (point % SIZE, point / SIZE);
        let (line, along) = match direction {
            0 => (row, column),
            1 => (19 + column, row),
            2 => (38 + 18 + row - column, column),
            _ => (75 + row + column, column),
        };
        let bit = along + MARGIN;
        geometry.places[point][direction] = Place { line: line as u8, bit: bit as u8 };
        geometry.points[line][bit] = point as u16;
        geometry.walls[line] &= !(1 << bit);
        index += 1;
    }
    geometry
};

/// A point's place on its row, column, rising diagonal and falling diagonal.
#[inline]
pub(super) fn places(point: Point) -> &'static [Place; 4] {
    &GEOMETRY.places[point.index()]
}

/// Which of [`places`] a line is.
#[inline]
pub(super) fn direction(line: usize) -> usize {
    usize::from(line >= 19) + usize::from(line >= 38) + usize::from(line >= 75)
}

#[inline]
pub(super) fn point_at(line: usize, bit: u32) -> Point {
    Point::from_index(usize::from(GEOMETRY.points[line][bit as usize % 32])).unwrap_or(Point::CENTRE)
}

#[inline]
pub(super) fn wall(line: usize) -> u32 {
    GEOMETRY.walls[line]
}

/// The places of two points on the line that they share, if one road can hold both.
#[inline]
pub(super) fn shared(one: Point, other: Point) -> Option<(Place, Place)> {
    let both = places(one).iter().zip(places(other)).find(|(a, b)| a.line == b.line)?;
    (both.0.bit.abs_diff(both.1.bit) < 6).then_some((*both.0, *both.1))
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(bit)
    })
}

#[inline]
pub(super) fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let line = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(line as usize)
    })
}

/// The first bits of the six roads through `bit`.
#[inline]
pub(super) fn roads_through(bit: u32) -> u32 {
    0b11_1111 << (bit - 5)
}

/// The points of the roads that start at the bits of `roads`.
#[inline]
pub(super) fn points_of(roads: u32) -> u32 {
    let pairs = roads | roads << 1;
    pairs | pairs << 2 | pairs << 4
}

/// One side's view of a line.
#[derive(Clone, Copy)]
pub(super) struct BoardLine {
    pub(super) own: u32,
    /// The other side's stones and the wall.
    pub(super) blocked: u32,
}

/// The live roads of a line with at least so many stones, each as its first bit.
pub(super) struct LiveRoads {
    pub(super) twos: u32,
    pub(super) threes: u32,
    pub(super) fours: u32,
}

impl BoardLine {
    /// Counts the stones of all the line's roads at once, with each bit as its own adder.
    #[inline]
    pub(super) fn live_roads(self) -> LiveRoads {
        let free = !self.blocked & !self.blocked >> 1;
        let live = free & free >> 2 & free >> 4;
        let (a, b, c) = (self.own, self.own >> 1, self.own >> 2);
        let (one, two, three) = (a | b | c, a & b | a & c | b & c, a & b & c);
        let (next_one, next_two, next_three) = (one >> 3, two >> 3, three >> 3);
        LiveRoads {
            twos: live & (two | next_two | one & next_one),
            threes: live & (three | next_three | two & next_one | one & next_two),
            fours: live & (three & next_one | two & next_two | one & next_three),
        }
    }

    /// All that matters of the five points on each side of `bit`, as an index below [`SHAPES`].
    #[inline]
    pub(super) fn shape(self, bit: u32) -> usize {
        let half = |shift: u32| ((self.own >> shift & 31) | (self.blocked >> shift & 31) << 5) as usize;
        (usize::from(HALVES[0][half(bit - 5)]) << 6 | usize::from(HALVES[1][half(bit + 1)])) % SHAPES
    }
}

/// The number of shapes. Each half of a shape is the stones going outwards, then a 1 where the free points end.
pub(super) const SHAPES: usize = 1 << 12;

static HALVES: [[u8; 1024]; 2] = {
    let mut halves = [[0; 1024]; 2];
    let mut index = 0;
    while index < 2048 {
        let (is_above, cells) = (index / 1024, index % 1024);
        let (mut half, mut distance) = (0, 0);
        while distance < 5 {
            let bit = if is_above == 1 { distance } else { 4 - distance };
            if cells >> (5 + bit) & 1 == 1 {
                break;
            }
            half |= (cells >> bit & 1) << distance;
            distance += 1;
        }
        halves[is_above][cells] = (half | 1 << distance) as u8;
        index += 1;
    }
    halves
};

/// For each shape, byte `k` is the number of live roads through its centre that hold `k` stones.
pub(super) static TALLIES: [u64; SHAPES] = {
    let mut tallies = [0; SHAPES];
    let mut index = 0;
    while index < SHAPES * 6 {
        let (shape, back) = (index / 6, index % 6);
        let (below, above, forward) = (shape >> 6, shape & 63, 5 - back);
        if below >> back != 0 && above >> forward != 0 {
            let stones = (below & ((1 << back) - 1)).count_ones() + (above & ((1 << forward) - 1)).count_ones();
            tallies[shape] += 1 << (8 * stones);
        }
        index += 1;
    }
    tallies
};
