//! For tests: the game worked out the slow and obvious way, with none of the engine's code.

use std::sync::LazyLock;

use plybench_positions::Side;
use plybench_positions::connect6::{Point, Position, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) static ROADS: LazyLock<Vec<Vec<Point>>> = LazyLock::new(|| {
    let road = |from: Point, (right, up): (isize, isize)| {
        (0..6).map(|i| from.offset(right * i, up * i)).collect::<Option<Vec<_>>>()
    };
    Point::all().flat_map(|from| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| road(from, step))).flatten().collect()
});

/// The free points of each road that holds at least `stones` of `side` and none of the other.
pub(crate) fn gaps(position: &Position, side: Side, stones: usize) -> Vec<Vec<Point>> {
    let count = |road: &[Point], side| road.iter().filter(|&&point| position.stone(point) == Some(side)).count();
    let live = ROADS.iter().filter(|road| count(road, side) >= stones && count(road, side.opponent()) == 0);
    live.map(|road| road.iter().copied().filter(|&point| position.stone(point).is_none()).collect()).collect()
}

pub(crate) fn free_points(position: &Position) -> Vec<Point> {
    Point::all().filter(|&point| position.stone(point).is_none()).collect()
}

pub(crate) fn pairs(points: &[Point]) -> impl Iterator<Item = Turn> {
    (0..points.len()).flat_map(move |i| points[..i].iter().map(move |&other| Turn::new(points[i], other)))
}

pub(crate) fn stops(turn: Turn, threats: &[Vec<Point>]) -> bool {
    threats.iter().all(|gaps| turn.points().any(|point| gaps.contains(&point)))
}

/// Every legal turn after which the opponent cannot make six.
pub(crate) fn defences(position: &Position) -> Vec<Turn> {
    let threats = gaps(position, position.side_to_move().opponent(), 4);
    pairs(&free_points(position)).filter(|&turn| stops(turn, &threats)).collect()
}

pub(crate) fn after(position: &Position, turn: Turn) -> Position {
    let mut next = position.clone();
    next.play(turn).unwrap();
    next
}

/// An unfinished game of random turns, crowded into a window that may touch an edge. Threats are mostly blocked.
pub(crate) fn scramble(seed: u64) -> Position {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let size = random.random_range(7..=10);
    let [left, bottom] = [(); 2].map(|()| *[0, 5, 19 - size].choose(&mut random).unwrap());
    let mut position = Position::default();
    for _ in 0..random.random_range(4..=18) {
        let mut window = free_points(&position);
        window.retain(|p| (left..left + size).contains(&p.column()) && (bottom..bottom + size).contains(&p.row()));
        let mut points: Vec<Point> = window.choose_multiple(&mut random, 2).copied().collect();
        for slot in 0..2 {
            let threats = gaps(&position, position.side_to_move().opponent(), 4);
            let open = threats.iter().find(|gaps| slot == 0 || !gaps.contains(&points[0]));
            if let Some(gaps) = open.filter(|_| random.random_bool(0.9)) {
                points[slot] = *gaps.choose(&mut random).unwrap();
            }
        }
        let turn = Turn::new(points[0], points[usize::from(!position.turns().is_empty())]);
        if position.check(turn).is_ok() && after(&position, turn).outcome().is_none() {
            position.play(turn).unwrap();
        }
    }
    position
}
