//! The ends of the game, as every preset must see them.

use plybench_engines::{Limits, Score};
use plybench_positions::Position;

use crate::{analyse, position, preset_names};

fn assert_every_preset_scores(position: &Position, depth: u32, score: Score) {
    for preset in preset_names() {
        assert_eq!(analyse(preset, position, Limits::depth(depth)).score, Some(score), "{preset}: {}", position.text());
    }
}

#[test]
fn mates_have_their_distance() {
    assert_every_preset_scores(&position("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), 1, Score::Mate(1));
    assert_every_preset_scores(&position("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), 5, Score::Mate(1));
    assert_every_preset_scores(&position("r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - -"), 4, Score::Mate(2));
    assert_every_preset_scores(&position("r3R1k1/5ppp/8/8/8/8/8/4R1K1 b - -"), 4, Score::Mate(-1));
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in [("R5k1/5ppp/8/8/8/8/8/4K3 b - -", Score::Mate(0)), ("7k/5Q2/8/8/8/8/8/K7 b - -", Score::Cp(0))]
    {
        let analysis = analyse("modern", &position(fen), Limits::depth(3));
        assert_eq!((analysis.best_move, analysis.score, analysis.nodes), (None, Some(score), Some(1)));
    }
}

#[test]
fn a_lost_side_finds_stalemate() {
    // Rxg8+ Kxg8 leaves White without a move.
    assert_every_preset_scores(&position("6rk/7p/8/8/8/8/2q5/K5R1 w - -"), 4, Score::Cp(0));
}

#[test]
fn too_little_material_is_a_draw() {
    assert_every_preset_scores(&position("8/8/4k3/8/8/2B5/8/4K3 w - -"), 3, Score::Cp(0));
    assert_every_preset_scores(&position("8/8/4k3/8/8/2n5/3q4/4K3 w - -"), 3, Score::Cp(0));
}

#[test]
fn the_hundredth_quiet_ply_draws_unless_it_mates() {
    assert_every_preset_scores(&position("8/8/4k3/8/8/8/8/Q3K3 w - - 99 80"), 3, Score::Cp(0));
    assert_every_preset_scores(&position("6k1/8/6K1/8/8/8/8/Q7 w - - 99 80"), 3, Score::Mate(1));
}

#[test]
fn a_third_repetition_of_the_game_draws_and_a_second_does_not() {
    let mut game = position("1q2k3/8/8/8/8/8/8/4K1N1 b - -");
    let shuffle = ["b8a8", "g1h3", "a8b8", "h3g1"];
    for (ply, text) in shuffle.iter().cycle().take(7).enumerate() {
        game.play(game.parse_move(text).unwrap()).unwrap();
        if ply == 2 {
            assert!(matches!(analyse("modern", &game, Limits::depth(3)).score, Some(Score::Cp(..-300))));
        }
    }
    assert_every_preset_scores(&game, 3, Score::Cp(0));
}

#[test]
fn the_table_solves_fine_70() {
    // Lasker and Reichhelm, 1901: only Kb1 wins a pawn, more than twenty plies on.
    let study = position("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -");
    for preset in ["lmr", "modern"] {
        assert_eq!(
            study.move_name(analyse(preset, &study, Limits::nodes(400_000)).best_move.unwrap()),
            "Kb1",
            "{preset}"
        );
    }
}
