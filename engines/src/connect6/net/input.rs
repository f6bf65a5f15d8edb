//! A position as the network takes it.

use plybench_positions::connect6::{POINTS, Point, Position};

use super::planes::{Cells, PLANES, planes};

/// How far from a stone the network looks, in columns and rows. Every win and every block is within two.
const REACH: isize = 2;

/// The eight directions: along rows and columns first, then along diagonals.
const DIRECTIONS: [(isize, isize); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The points near the stones, each with its planes. To the convolutions, the rest of the board is zero padding.
#[derive(Clone, Debug)]
pub struct Input {
    points: Vec<Point>,
    planes: Vec<[f32; PLANES]>,
    is_empty: Vec<bool>,
    rows: [Option<u16>; POINTS],
}

impl Input {
    /// The input for the mover's first stone, or for the second once the first is `placed` on an empty point.
    pub fn new(position: &Position, placed: Option<Point>) -> Self {
        let mut cells: Cells = [None; POINTS];
        let mover = position.side_to_move();
        for (point, side) in position.stones().chain(placed.map(|point| (point, mover))) {
            cells[point.index()] = Some(side == mover);
        }

        let mut is_near = [false; POINTS];
        for stone in Point::all().filter(|point| cells[point.index()].is_some()) {
            let square = (-REACH..=REACH).flat_map(|up| (-REACH..=REACH).map(move |right| (right, up)));
            square.filter_map(|(right, up)| stone.offset(right, up)).for_each(|point| is_near[point.index()] = true);
        }
        is_near[Point::CENTRE.index()] |= position.turns().is_empty();

        let points: Vec<Point> = Point::all().filter(|point| is_near[point.index()]).collect();
        let mut rows = [None; POINTS];
        points.iter().zip(0..).for_each(|(point, row)| rows[point.index()] = Some(row));
        let all_planes = planes(position, placed, &cells);
        Self {
            planes: points.iter().map(|point| all_planes[point.index()]).collect(),
            is_empty: points.iter().map(|point| cells[point.index()].is_none()).collect(),
            points,
            rows,
        }
    }

    /// The points that the network looks at, in index order. A point's place in this list is its row.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The planes of each row.
    pub fn planes(&self) -> &[[f32; PLANES]] {
        &self.planes
    }

    /// The rows on which the rules allow a stone, with their points.
    pub fn legal(&self) -> impl Iterator<Item = (usize, Point)> {
        self.points.iter().copied().enumerate().filter(|&(row, _)| self.is_empty[row])
    }

    /// For each row, the rows at `distance` from it: four along rows and columns, then four along diagonals.
    pub fn neighbours(&self, distance: usize) -> impl Iterator<Item = [Option<usize>; 8]> {
        let distance = distance as isize;
        self.points.iter().map(move |point| {
            DIRECTIONS
                .map(|(right, up)| self.rows[point.offset(right * distance, up * distance)?.index()].map(usize::from))
        })
    }
}
