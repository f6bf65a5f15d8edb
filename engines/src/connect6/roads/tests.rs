use std::collections::HashSet;

use plybench_positions::Side;
use plybench_positions::connect6::{Point, Position, Turn};

use super::values::PointValues;
use super::*;
use crate::connect6::oracle::{self, ROADS, after, gaps, scramble};

const WEIGHTS: Weights =
    Weights { roads: [3, 17, 59, 101, 163], position: 2, mobility: 5, threat: 41, protection: 90, dynamic: 100 };
const NARROWEST: Widths = Widths { first: 1, second: 1, turns: 1, attacks: 0 };
const WIDE: Widths = Widths { first: 12, second: 6, turns: 40, attacks: 8 };

fn generate(position: &Position, widths: &Widths) -> Vec<Turn> {
    let mut list = Vec::new();
    Generator::new(&WEIGHTS).turns(&mut Board::new(position), widths, &mut list);
    list.iter().map(|ranked| ranked.turn).collect()
}

fn recount(position: &Position, side: Side) -> [i16; 8] {
    let mut roads = [0; 8];
    gaps(position, side, 1).iter().for_each(|gaps| roads[6 - gaps.len()] += 1);
    roads
}

fn blocks_needed(threats: &[Vec<Point>]) -> u32 {
    let points: Vec<Point> = threats.concat();
    match () {
        () if threats.is_empty() => 0,
        () if points.iter().any(|&point| oracle::stops(Turn::single(point), threats)) => 1,
        () if oracle::pairs(&points).any(|turn| oracle::stops(turn, threats)) => 2,
        () => 3,
    }
}

fn evaluate_afresh(position: &Position) -> i32 {
    let (mover, waiter) = (position.side_to_move(), position.side_to_move().opponent());
    let blocks = blocks_needed(&gaps(position, waiter, 4)) as i32;
    if !gaps(position, mover, 4).is_empty() {
        return 20_000;
    } else if blocks == 3 {
        return -20_000;
    }
    let material = |side| gaps(position, side, 1).iter().map(|gaps| WEIGHTS.roads[5 - gaps.len()] + 5).sum::<i32>();
    let inwards = |p: Point| p.row().min(p.column()).min(18 - p.row()).min(18 - p.column()) as i32;
    let centre: i32 = position.stones().map(|(p, side)| if side == mover { inwards(p) } else { -inwards(p) }).sum();
    material(mover) - material(waiter) * 90 / 100 + 2 * centre - 41 * blocks
}

#[test]
fn there_are_924_roads() {
    let board = Board::new(&Position::default());
    let through_each_point = (0..lines::LINES).flat_map(|index| {
        let line = board.line(Side::Black, index);
        lines::bits(!line.blocked).map(move |bit| lines::TALLIES[line.shape(bit)])
    });
    assert_eq!((ROADS.len(), through_each_point.sum::<u64>()), (924, 924 * 6));
}

#[test]
fn the_incremental_evaluation_equals_a_recount_forwards_and_backwards() {
    for seed in 0..60 {
        let (mut position, mut earlier) = (Position::default(), Vec::new());
        let mut board = Board::new(&position);
        for &turn in scramble(seed).turns() {
            earlier.push((board.key(), WEIGHTS.evaluate(&board)));
            position.play(turn).unwrap();
            board.play(turn);
            for side in [Side::Black, Side::White] {
                assert_eq!(*board.roads(side), recount(&position, side), "{position}");
                assert_eq!(board.blocks_needed(side), blocks_needed(&gaps(&position, side, 4)), "{position}");
            }
            assert_eq!(WEIGHTS.evaluate(&board), evaluate_afresh(&position), "{position}");
        }
        assert_eq!(board.key(), Board::new(&position).key());
        while let Some(expected) = earlier.pop() {
            board.undo();
            assert_eq!((board.key(), WEIGHTS.evaluate(&board)), expected);
        }
        assert!(Point::all().all(|point| board.is_free(point)));
    }
}

#[test]
fn a_turn_is_valued_at_what_it_changes() {
    let weights = Weights { position: 0, ..WEIGHTS };
    let balance = |board: &Board, side: Side| -> i32 {
        (1..=5).map(|n| i32::from(board.roads(side)[n] - board.roads(side.opponent())[n]) * weights.road(n)).sum()
    };
    // One set of values follows the board from game to game, so stale entries would show.
    let mut values = PointValues::new(&weights);
    for position in (0..60).map(scramble) {
        let (mut board, side) = (Board::new(&position), position.side_to_move());
        if board.has_threat(side) || board.has_threat(side.opponent()) {
            continue;
        }
        values.catch_up(&board);
        let before = balance(&board, side);
        for turn in oracle::pairs(&oracle::free_points(&position)).step_by(37) {
            let value = values.of_turn(&board, turn);
            assert_eq!(value, values.of_turn_afresh(&board, turn));
            board.play(turn);
            assert_eq!(value, balance(&board, side) - before, "{position}: {turn}");
            board.undo();
        }
    }
}

#[test]
fn turns_are_legal_and_come_once() {
    for position in (0..200).map(scramble).chain([Position::default()]) {
        let turns = generate(&position, &WIDE);
        assert!(!turns.is_empty() && turns.iter().all(|&turn| position.check(turn).is_ok()), "{position}");
        assert_eq!(turns.iter().collect::<HashSet<_>>().len(), turns.len(), "{position}");
    }
}

#[test]
fn the_narrowest_list_keeps_every_win_and_every_forced_defence() {
    let mut seen = [0; 4];
    for position in (0..400).map(scramble) {
        let (turns, mover) = (generate(&position, &NARROWEST), position.side_to_move());
        let threats = gaps(&position, mover.opponent(), 4);
        if !gaps(&position, mover, 4).is_empty() {
            assert_eq!(after(&position, turns[0]).outcome().unwrap().winner, Some(mover), "{position}");
            seen[0] += 1;
        } else if blocks_needed(&threats) == 2 {
            let defences = oracle::defences(&position);
            assert_eq!(turns.iter().collect::<HashSet<_>>(), defences.iter().collect(), "{position}");
            seen[2] += 1;
        } else if blocks_needed(&threats) == 1 {
            assert!(turns.iter().all(|&turn| oracle::stops(turn, &threats)), "{position}");
            let blocks_alone = |point| oracle::stops(Turn::single(point), &threats);
            for defence in oracle::defences(&position) {
                match defence.points().find(|&point| blocks_alone(point)) {
                    Some(block) => assert!(turns.iter().any(|turn| turn.points().any(|p| p == block)), "{position}"),
                    None => assert!(turns.contains(&defence), "{position}: {defence}"),
                }
            }
            seen[1] += 1;
        }
    }
    assert!(seen[..3].iter().all(|&count| count >= 5), "{seen:?}");
}

#[test]
fn the_narrowest_list_keeps_a_turn_that_makes_too_many_threats() {
    let mut decisive = 0;
    for position in (0..300).map(scramble) {
        let (mut board, mover) = (Board::new(&position), position.side_to_move());
        if board.has_threat(mover) {
            continue;
        }
        let mut points = [gaps(&position, mover, 2), gaps(&position, mover.opponent(), 4)].concat().concat();
        points.sort();
        points.dedup();
        let mut decides = |turn| {
            board.play(turn);
            let decides = !board.has_threat(mover.opponent()) && board.blocks_needed(mover) == 3;
            board.undo();
            decides
        };
        if oracle::pairs(&points).any(&mut decides) {
            assert!(generate(&position, &NARROWEST).into_iter().any(decides), "{position}");
            decisive += 1;
        }
    }
    assert!(decisive >= 20, "{decisive}");
}
