//! What the network sees at each point: the stones, the roads through it, and the threats on the board.
//!
//! Every plane follows from the rules alone, and none tells one direction from another.

use plybench_positions::connect6::{POINTS, Point, Position, SIZE, Turn};

use crate::connect6::roads::Board;

/// The number of input values at a point.
pub const PLANES: usize = ROADS + 2 * 5 * ROAD_PLANES;

/// Always 1. It stands in for the layers' biases.
const ONE: usize = 0;
/// A stone of the mover, then one of the opponent.
const STONE: usize = 1;
/// The stone already placed this turn.
const PLACED: usize = 3;
/// Everywhere: this is the turn's last stone.
const LAST_STONE: usize = 4;
/// The point is on a road that the mover can finish this turn; then, everywhere, that there is such a road.
const WINS: usize = 5;
/// A stone here blocks all the opponent's threats; then, that one more stone would block the rest.
const BLOCKS: usize = 7;
/// Everywhere, for the mover's threats and then the opponent's: blocking takes at least one, two, three stones.
const THREATS: usize = 9;
/// The roads through the point that hold no stone, which is how the network senses room and the edge.
const EMPTY_ROADS: usize = 15;
/// For each side and each count of 1 to 5 stones: the roads through the point with that count, then the directions
/// in which it is the best count and one, two, or more roads have it.
const ROADS: usize = 16;
const ROAD_PLANES: usize = 4;

const MOVER: usize = 0;
const OPPONENT: usize = 1;

/// The stones of a board: whether each is the mover's.
pub(super) type Cells = [Option<bool>; POINTS];

/// The planes of every point, in index order. `cells` are the stones of `position` and the `placed` one.
pub(super) fn planes(position: &Position, placed: Option<Point>, cells: &Cells) -> Vec<[f32; PLANES]> {
    let mut planes = vec![[0.0; PLANES]; POINTS];
    for direction in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        add_roads(cells, direction, &mut planes);
    }

    let mut everywhere = [0.0; PLANES];
    everywhere[ONE] = 1.0;
    let mut board = Board::new(position);
    if let Some(point) = placed {
        board.play(Turn::single(point));
        everywhere[LAST_STONE] = 1.0;
        planes[point.index()][PLACED] = 1.0;
    }
    let mover = position.side_to_move();
    let threats = [mover, mover.opponent()].map(|side| board.threats(side));
    for side in [MOVER, OPPONENT] {
        everywhere[THREATS + 3 * side..][..threats[side].blocks_needed() as usize].fill(1.0);
    }
    threats[OPPONENT].single_blocks().for_each(|point| planes[point.index()][BLOCKS] = 1.0);
    for point in threats[OPPONENT].double_blocks().flat_map(Turn::points) {
        planes[point.index()][BLOCKS + 1] = 1.0;
    }

    let can_win = threats[MOVER].completion().is_some_and(|turn| placed.is_none() || turn.is_single());
    everywhere[WINS + 1] = f32::from(can_win);
    for (values, cell) in planes.iter_mut().zip(cells) {
        values.iter_mut().zip(everywhere).for_each(|(value, shared)| *value += shared);
        let lies_on = |stones| values[road_plane(MOVER, stones)] > 0.0;
        match cell {
            Some(is_own) => values[STONE + usize::from(!is_own)] = 1.0,
            None => values[WINS] = f32::from(lies_on(5) || (placed.is_none() && lies_on(4))),
        }
    }
    planes
}

/// Counts the roads of one direction into the planes.
fn add_roads(cells: &Cells, (right, up): (isize, isize), planes: &mut [[f32; PLANES]]) {
    // For each point and side: the most stones on a road through it, and how many roads have as many.
    let mut best = [[(0, 0); 2]; POINTS];
    let stride = up * SIZE as isize + right;
    for start in Point::all().filter(|start| start.offset(5 * right, 5 * up).is_some()) {
        let road: [usize; 6] = std::array::from_fn(|step| start.index().wrapping_add_signed(step as isize * stride));
        let count = |is_own| road.iter().filter(|&&point| cells[point] == Some(is_own)).count();
        let (side, stones) = match (count(true), count(false)) {
            (0, 0) => {
                road.iter().for_each(|&point| planes[point][EMPTY_ROADS] += 1.0 / 16.0);
                continue;
            }
            (stones @ 1..=5, 0) => (MOVER, stones),
            (0, stones @ 1..=5) => (OPPONENT, stones),
            _ => continue,
        };
        for &point in &road {
            planes[point][road_plane(side, stones)] += 0.25;
            let (most, roads) = &mut best[point][side];
            if stones > *most {
                (*most, *roads) = (stones, 0);
            }
            *roads += usize::from(stones == *most);
        }
    }
    for (values, best) in planes.iter_mut().zip(best) {
        for (side, (stones, roads)) in best.into_iter().enumerate().filter(|(_, (stones, _))| *stones > 0) {
            values[road_plane(side, stones) + roads.min(3)] += 1.0;
        }
    }
}

fn road_plane(side: usize, stones: usize) -> usize {
    ROADS + (side * 5 + stones - 1) * ROAD_PLANES
}

#[cfg(test)]
mod tests {
    use super::super::Input;
    use super::super::tests::point;
    use super::*;

    fn input(turns: &str, placed: Option<&str>) -> Input {
        Input::new(&turns.parse().unwrap(), placed.map(point))
    }

    fn marked(input: &Input, plane: usize) -> String {
        let rows = input.points().iter().zip(input.planes()).filter(|(_, values)| values[plane] > 0.0);
        rows.map(|(point, _)| point.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_empty_board_has_924_roads() {
        let planes = planes(&Position::default(), None, &[None; POINTS]);
        assert_eq!(planes.iter().map(|values| values[EMPTY_ROADS] * 16.0).sum::<f32>(), 924.0 * 6.0);
    }

    #[test]
    fn an_open_four_takes_two_stones_and_a_half_blocked_one_takes_one() {
        let four = "a1 h10i10 a19s1 j10k10";
        let open = input(four, None);
        assert_eq!(open.planes()[0][THREATS..THREATS + 6], [0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
        assert_eq!(marked(&open, BLOCKS), "");
        assert_eq!(marked(&open, BLOCKS + 1), "f10 g10 l10 m10");

        let closed = input(four, Some("g10"));
        assert_eq!(closed.planes()[0][THREATS + 3..THREATS + 6], [1.0, 0.0, 0.0]);
        assert_eq!(marked(&closed, BLOCKS), "l10 m10");
    }

    #[test]
    fn four_stones_win_with_a_whole_turn_but_not_with_its_last_stone() {
        let four = "a1 s1s3 b2c3 s9s11 d4a19 s17s19";
        assert_eq!(marked(&input(four, None), WINS), "e5 f6");
        assert_eq!(marked(&input(four, Some("j1")), WINS), "");
        assert_eq!(marked(&input(four, Some("f6")), WINS), "e5");
    }

    #[test]
    fn roads_are_counted_by_side_and_direction() {
        let input = input("j10 l12a1", Some("k10"));
        let at = input.planes()[input.points().iter().position(|&near| near == point("l10")).unwrap()];
        assert_eq!(at[road_plane(MOVER, 2)..][..ROAD_PLANES], [4.0 * 0.25, 0.0, 0.0, 1.0]);
        assert_eq!(at[road_plane(MOVER, 1)..][..ROAD_PLANES], [0.25, 0.0, 0.0, 0.0]);
        assert_eq!(at[road_plane(OPPONENT, 1)..][..ROAD_PLANES], [4.0 * 0.25, 0.0, 0.0, 1.0]);
    }
}
