//! The bundled network against the training crate, the board's symmetries and the rules.

use plybench_positions::connect6::{Point, Position, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Input, Network};

pub(super) fn point(name: &str) -> Point {
    name.parse::<Turn>().unwrap().pair().0
}

/// Up to `turns` random turns, stopping short of the end of the game.
fn random_position(turns: usize, rng: &mut ChaCha8Rng) -> Position {
    let mut position = Position::from_turns(Point::from_index(rng.random_range(0..361)).map(Turn::single)).unwrap();
    for _ in 0..turns {
        let near: Vec<_> = Input::new(&position, None).legal().map(|(_, point)| point).collect();
        let stones: Vec<_> = near.choose_multiple(rng, 2).copied().collect();
        let mut next = position.clone();
        next.play(Turn::new(stones[0], stones[1])).unwrap();
        if next.outcome().is_none() {
            position = next;
        }
    }
    position
}

/// The trainer writes the fixture with candle's own dense `conv2d` over the whole board.
#[test]
fn inference_equals_the_training_crate() {
    let cases: Vec<_> = include_str!("candle-logits.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert!(cases.len() >= 6);
    for case in cases {
        let [turns, placed, expected] = case.split(';').collect::<Vec<_>>()[..] else { panic!("bad case: {case}") };
        let input = Input::new(&turns.parse().unwrap(), (!placed.is_empty()).then(|| point(placed)));
        let expected: Vec<f32> = expected.split(' ').map(|logit| logit.parse().unwrap()).collect();
        let logits = Network::bundled().logits(&input);
        assert_eq!(logits.len(), expected.len(), "{turns}");
        for ((ours, theirs), point) in logits.iter().zip(expected).zip(input.points()) {
            assert!((ours - theirs).abs() < 1e-3, "{turns}: {point} has {ours}, not {theirs}");
        }
    }
}

#[test]
fn the_policy_is_a_distribution_over_empty_points_and_turns_with_the_board() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for turns in [0, 3, 10, 30] {
        let position = random_position(turns, &mut rng);
        let placed = Network::bundled().policy(&position, None)[0].0;
        let policy = Network::bundled().policy(&position, Some(placed));
        assert!((policy.iter().map(|(_, probability)| probability).sum::<f32>() - 1.0).abs() < 1e-4);
        assert!(policy.iter().all(|&(point, _)| point != placed && position.stone(point).is_none()));
        assert!(policy.is_sorted_by(|one, next| one.1 >= next.1));

        for symmetry in 1..8 {
            let turned = position.turns().iter().map(|turn| turn.pair());
            let turned = turned.map(|(one, other)| Turn::new(one.transformed(symmetry), other.transformed(symmetry)));
            let turned = Position::from_turns(turned).unwrap();
            let image = Network::bundled().policy(&turned, Some(placed.transformed(symmetry)));
            assert_eq!(image.len(), policy.len());
            for (point, probability) in &policy {
                let (_, same) = image.iter().find(|(other, _)| *other == point.transformed(symmetry)).unwrap();
                assert!((probability - same).abs() < 1e-4, "{position}: {point} under symmetry {symmetry}");
            }
        }
    }
}

#[test]
fn every_turn_is_legal_to_the_end_of_the_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    assert_eq!(Network::bundled().turn(&Position::default()), Some(Turn::single(Point::CENTRE)));
    for mut position in [Position::default(), random_position(5, &mut rng), random_position(400, &mut rng)] {
        while let Some(turn) = Network::bundled().turn(&position) {
            position.play(turn).unwrap();
        }
        assert!(position.outcome().is_some());
    }
}

#[test]
fn it_has_learnt_to_win_and_to_block() {
    let after_its_turn = |text: &str| {
        let mut position: Position = text.parse().unwrap();
        position.play(Network::bundled().turn(&position).unwrap()).unwrap();
        position
    };
    // Both sides have an open four, and Black is to move.
    assert!(after_its_turn("j10 h8i8 k10l10 h12k13 m10k11 j8k8").outcome().is_some());

    let blocked = after_its_turn("j10 i9k9 k10l10 i11l12 m10k12");
    let [f, g, l, m] = ["h10", "i10", "n10", "o10"].map(|name| blocked.stone(point(name)).is_some());
    assert!((g && (l || m)) || (f && l), "{blocked}");
}
