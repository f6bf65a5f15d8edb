//! The fast paths against slow, plain versions, on seeded random games.

use std::collections::BTreeSet;

use cozy_chess::{Board, Color, Move, Piece, Square};
use plybench_positions::chess::Position;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::ChessGame;
use super::evaluation::tuning::{self, Features};
use super::moves::Packed;
use crate::search::game::{Game, MoveCode, Stage};
use crate::settings::SearchSettings;

fn game_at(board: Board) -> ChessGame<'static> {
    ChessGame::new(&Position::new(board), &SearchSettings::default())
}

fn codes(game: &mut ChessGame, stage: Stage) -> Vec<MoveCode> {
    let mut list = Vec::new();
    game.generate(stage, &mut list);
    list.iter().map(|candidate| candidate.code).collect()
}

fn spelt(codes: &[MoveCode]) -> Vec<String> {
    let mut texts: Vec<_> = codes.iter().map(|&code| Packed::from(code).unpack().to_string()).collect();
    texts.sort();
    texts
}

/// Visits each position of random games, half of them Chess960.
fn walk(games: u64, mut visit: impl FnMut(&mut ChessGame)) {
    for seed in 0..games {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut board =
            if seed % 2 == 0 { Board::default() } else { Board::chess960_startpos(rng.random_range(0..960)) };
        // The game's stack holds one search line, so a long game goes in legs.
        for _ in 0..3 {
            let mut game = game_at(board);
            for _ in 0..100 {
                visit(&mut game);
                let Some(&code) = codes(&mut game, Stage::All).choose(&mut rng) else { break };
                game.play(code);
            }
            board = game.board().clone();
        }
    }
}

#[test]
fn the_stages_together_give_each_legal_move_once() {
    walk(40, |game| {
        let mut legal = Vec::new();
        game.board().generate_moves(|moves| {
            legal.extend(moves.into_iter().map(|legal| legal.to_string()));
            false
        });
        legal.sort();
        let (tactical, quiet) = (codes(game, Stage::Tactical), codes(game, Stage::Quiet));
        assert!(
            tactical.iter().all(|&code| game.is_tactical(code)) && !quiet.iter().any(|&code| game.is_tactical(code))
        );
        assert_eq!(spelt(&[tactical, quiet].concat()), legal, "{}", game.board());
        assert_eq!(spelt(&codes(game, Stage::All)), legal, "{}", game.board());
        assert!(game.in_check() || game.is_stalemate() == legal.is_empty(), "{}", game.board());
    });
}

#[test]
fn a_move_from_another_position_is_legal_only_if_it_is_generated() {
    let mut seen = BTreeSet::new();
    walk(4, |game| {
        let here = codes(game, Stage::All);
        seen.extend(here.iter().map(|code| code.0));
        for code in seen.iter().copied().map(MoveCode) {
            assert_eq!(game.is_legal(code), here.contains(&code), "{:?} in {}", spelt(&[code]), game.board());
        }
    });
}

#[test]
fn the_guessed_key_is_right_for_every_ordinary_move() {
    let is_ordinary = |board: &Board| board.en_passant().is_none() && board.to_string().contains(" - - ");
    let mut checked = 0;
    walk(6, |game| {
        for code in codes(game, Stage::All) {
            let (guess, was_ordinary) = (game.likely_key_after(code, Stage::All), is_ordinary(game.board()));
            game.play(code);
            if was_ordinary && is_ordinary(game.board()) && Packed::from(code).promotion().is_none() {
                assert_eq!(guess, Some(game.key()), "{}", game.board());
                checked += 1;
            }
            game.undo();
        }
    });
    assert!(checked > 10_000);
}

#[test]
fn the_incremental_evaluation_equals_a_recount_and_respects_its_bound() {
    walk(20, |game| {
        let value = game.evaluate();
        assert_eq!(value, game_at(game.board().clone()).evaluate(), "{}", game.board());
        for beta in [-600, -100, 0, 100, 600] {
            let lazy = game.evaluate_or_exceed(beta);
            assert!(lazy == value || (beta..=value).contains(&lazy), "{}", game.board());
        }
    });
}

#[test]
fn the_evaluation_is_the_same_with_the_colours_swapped() {
    let swap_case = |text: &str| -> String {
        text.chars()
            .map(|c| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() })
            .collect()
    };
    walk(10, |game| {
        let fen = game.board().to_string();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
        let mover = if game.board().side_to_move() == Color::White { 'b' } else { 'w' };
        let mirrored = format!("{} {mover} - - 0 1", swap_case(&ranks.join("/")));
        assert_eq!(game.evaluate(), game_at(mirrored.parse().unwrap()).evaluate(), "{fen}");
    });
}

#[test]
fn the_tuner_sees_the_evaluation_that_the_engine_uses() {
    let weights = tuning::fitted();
    walk(10, |game| {
        let (value, board) = (game.evaluate() as f32, game.board());
        let features = Features::of(board);
        let (mut placement, mut positional, share) = (0.0, 0.0, features.middlegame_share);
        for (index, count) in features.counts {
            let [middlegame, endgame] = weights[usize::from(index)].map(f32::from);
            let part = if usize::from(index) < tuning::TERMS[0].1 { &mut placement } else { &mut positional };
            *part += f32::from(count) * (middlegame * share + endgame * (1.0 - share));
        }
        let limit = tuning::POSITIONAL_LIMIT as f32;
        let sum: f32 = placement + f32::clamp(positional, -limit, limit);
        let for_white = if board.side_to_move() == Color::White { value } else { -value };
        let has_bare_king = Color::ALL.iter().any(|&color| board.colors(color).len() == 1);
        assert!(has_bare_king || (sum * features.scales[usize::from(sum < 0.0)] - for_white).abs() <= 3.0, "{board}");
    });
}

#[test]
fn exchanges_are_counted_through_batteries_and_stop_when_it_pays() {
    let cases = [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", Square::D1, Square::D5, 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", Square::D1, Square::D5, -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", Square::D2, Square::D5, 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", Square::D2, Square::D5, -400),
        ("8/8/4k3/3p4/8/1B6/8/3RK3 w - - 0 1", Square::D1, Square::D5, 100),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w - - 0 1", Square::C3, Square::D5, -325),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6 0 1", Square::E5, Square::D6, 0),
    ];
    for (fen, from, to, gain) in cases {
        let mut game = game_at(fen.parse().unwrap());
        let wanted = Move { from, to, promotion: None::<Piece> };
        let code =
            codes(&mut game, Stage::All).into_iter().find(|&code| Packed::from(code).unpack() == wanted).unwrap();
        assert!(game.exchange_at_least(code, gain) && !game.exchange_at_least(code, gain + 1), "{fen}");
    }
}
