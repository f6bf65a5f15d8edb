//! Choosing a few dozen of the some 60,000 pairs of free points.
//!
//! Each pair comes once, whichever stone is thought of first. However narrow the widths, the list holds a turn that
//! makes six if there is one, else every way of blocking the opponent's threats, and every turn that makes more
//! threats than can be blocked.

use plybench_positions::connect6::{Point, Turn};

use super::attacks::AttackFinder;
use super::threats::Threats;
use super::values::PointValues;
use super::{Board, Weights};

/// How many of the best points are tried as the second stone.
const SECOND_POINTS: usize = 32;
/// How many of the best points are tried as the spare stone of an attack that needs only one.
const SPARE_POINTS: usize = 6;
/// Added to the value of a turn that makes more threats than can be blocked.
const DECISIVE: i32 = 1 << 28;

/// How many turns the generator offers.
#[derive(Clone, Copy)]
pub(crate) struct Widths {
    pub(crate) first: usize,
    /// The second stones kept for each.
    pub(crate) second: usize,
    /// The best of those pairs that are kept.
    pub(crate) turns: usize,
    /// The double threats that are added to them.
    pub(crate) attacks: usize,
}

/// A turn and the generator's opinion of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ranked {
    pub(crate) turn: Turn,
    pub(crate) value: i32,
}

impl Ranked {
    /// Whether the turn makes six, or more threats than can be blocked.
    pub(crate) fn is_decisive(self) -> bool {
        self.value > DECISIVE / 2
    }
}

/// Generates turns for a board on which the game goes on. Each method fills `out`, the best first.
pub(crate) struct Generator {
    values: PointValues,
    finder: AttackFinder,
    points: Vec<(i32, Point)>,
    scratch: Vec<Ranked>,
}

impl Generator {
    pub(crate) fn new(weights: &Weights) -> Self {
        Self { values: PointValues::new(weights), finder: AttackFinder::new(), points: Vec::new(), scratch: Vec::new() }
    }

    /// The turns worth searching. There is always at least one.
    pub(crate) fn turns(&mut self, board: &mut Board, widths: &Widths, out: &mut Vec<Ranked>) {
        out.clear();
        if let Some(turn) = board.threats(board.mover()).completion() {
            return out.push(Ranked { turn, value: DECISIVE });
        }
        if board.stones() == 0 {
            return out.push(Ranked { turn: Turn::single(Point::CENTRE), value: 0 });
        }
        let threats = board.threats(board.mover().opponent());
        let needed = threats.blocks_needed();
        if needed == 2 {
            return self.double_blocks(board, &threats, out);
        }
        self.attacks(board, widths.attacks, out);
        self.values.catch_up(board);
        self.values.best_points(board.mover(), SECOND_POINTS.max(widths.first + 1), &mut self.points);
        self.scratch.clear();
        if needed == 0 {
            for index in 0..widths.first.min(self.points.len()) {
                self.pair_up(board, self.points[index].1, index + 1, widths.second);
            }
            keep_best(&mut self.scratch, widths.turns);
        } else if needed == 1 {
            let share = (widths.turns / threats.single_blocks().count()).max(1);
            threats.single_blocks().for_each(|block| self.pair_up(board, block, 0, share));
            out.extend(threats.double_blocks().map(|turn| self.rank(board, turn)));
        } else {
            // The game is lost, but one block makes the opponent prove it.
            threats.first_points().take(1).for_each(|block| self.pair_up(board, block, 0, 1));
        }
        out.append(&mut self.scratch);
        // An attack may also be among the quiet turns, there without its bonus.
        out.sort_unstable_by_key(|ranked| (ranked.turn, -ranked.value));
        out.dedup_by_key(|ranked| ranked.turn);
        keep_best(out, usize::MAX);
    }

    /// All the turns that stop threats which need both stones.
    pub(crate) fn double_blocks(&self, board: &Board, threats: &Threats, out: &mut Vec<Ranked>) {
        out.clear();
        out.extend(threats.double_blocks().map(|turn| Ranked { turn, value: self.values.of_turn_afresh(board, turn) }));
        keep_best(out, usize::MAX);
    }

    /// The turns that stop the opponent's threats and force two blocks or more in return: all that are decisive, or
    /// if there is none the best `width`. The mover must have no threat yet.
    pub(crate) fn attacks(&mut self, board: &mut Board, width: usize, out: &mut Vec<Ranked>) {
        out.clear();
        let roads = board.roads(board.mover());
        if roads[2] + roads[3] < 2 {
            return;
        }
        let least_blocks = if width == 0 { 3 } else { 2 };
        let threats = board.threats(board.mover().opponent());
        let found = &mut self.scratch;
        found.clear();
        let mut consider = |turn: Turn, blocks: u32| {
            if blocks >= least_blocks && !turn.is_single() && threats.are_stopped_by(turn) {
                found.push(Ranked { turn, value: if blocks > 2 { DECISIVE } else { 0 } });
            }
        };
        self.finder.find(board, &mut consider);
        if self.finder.double_points().any(|(_, blocks)| blocks >= least_blocks) {
            self.values.catch_up(board);
            self.values.best_points(board.mover(), SPARE_POINTS, &mut self.points);
            for (point, blocks) in self.finder.double_points() {
                let blocking = threats.single_blocks().chain(threats.double_blocks().flat_map(Turn::points));
                for spare in self.points.iter().map(|&(_, spare)| spare).chain(blocking) {
                    consider(Turn::new(point, spare), blocks);
                }
            }
        }
        for Ranked { turn, value } in found.drain(..) {
            let bonus = if value == DECISIVE && blocks_forced(board, turn) > 2 { DECISIVE } else { 0 };
            out.push(Ranked { turn, value: self.values.of_turn_afresh(board, turn) + bonus });
        }
        keep_best(out, usize::MAX);
        let decisive = out.partition_point(|ranked| ranked.is_decisive());
        out.truncate(if decisive > 0 { decisive } else { width });
    }

    /// What one stone on a free point would do for the mover.
    #[cfg(test)]
    pub(crate) fn value_of(&mut self, board: &Board, point: Point) -> i32 {
        self.values.catch_up(board);
        self.values.of_point(board.mover(), point)
    }

    fn rank(&self, board: &Board, turn: Turn) -> Ranked {
        Ranked { turn, value: self.values.of_turn(board, turn) }
    }

    /// Adds the best `count` pairs of `first` with the ranked points from index `from` on.
    fn pair_up(&mut self, board: &Board, first: Point, from: usize, count: usize) {
        let start = self.scratch.len();
        for &(_, second) in self.points[from..].iter().filter(|&&(_, second)| second != first) {
            let ranked = self.rank(board, Turn::new(first, second));
            if self.scratch.len() - start == count {
                if self.scratch.last().is_some_and(|worst| worst.value >= ranked.value) {
                    continue;
                }
                self.scratch.pop();
            }
            let place = start + self.scratch[start..].partition_point(|kept| kept.value >= ranked.value);
            self.scratch.insert(place, ranked);
        }
    }
}

fn blocks_forced(board: &mut Board, turn: Turn) -> u32 {
    let attacker = board.mover();
    board.play(turn);
    let blocks = board.blocks_needed(attacker);
    board.undo();
    blocks
}

/// Sorts by value, with ties in a fixed order, and drops repeats and all but the best `count`.
fn keep_best(turns: &mut Vec<Ranked>, count: usize) {
    turns.sort_unstable_by_key(|ranked| {
        let (first, second) = ranked.turn.pair();
        -i64::from(ranked.value) << 20 | (first.index() << 10 | second.index()) as i64
    });
    turns.dedup();
    turns.truncate(count);
}
