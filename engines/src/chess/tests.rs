//! The fast paths against cozy-chess and slow, plain versions, on seeded random games.

use std::collections::BTreeSet;

use cozy_chess::{Board, Color, Move, Piece, Square};
use plybench_positions::chess::{Position, insufficient_material};
use plybench_positions::{GameKind, Suite};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::ChessGame;
use super::board::Tables;
use super::evaluation::FITTED;
use super::evaluation::tuning::{self, Features};
use super::moves::Packed;
use crate::instructions::Instructions;
use crate::search::Searcher;
use crate::search::game::{Game, MoveCode, Stage};
use crate::search::observer::Unobserved;
use crate::settings::SearchSettings;
use crate::{Control, Limits, Spec};

fn game_at(board: Board) -> ChessGame<'static> {
    ChessGame::new(&Position::new(board), &SearchSettings::default())
}

fn codes(game: &mut ChessGame, stage: Stage) -> Vec<MoveCode> {
    let mut list = Vec::new();
    game.generate(stage, &mut list);
    list.iter().map(|candidate| candidate.code()).collect()
}

fn spelt(codes: &[MoveCode]) -> Vec<String> {
    let mut texts: Vec<_> = codes.iter().map(|&code| Packed::from(code).unpack().to_string()).collect();
    texts.sort();
    texts
}

/// Visits each position of random games, half of them Chess960, beside the same position in cozy-chess.
fn walk(games: u64, mut visit: impl FnMut(&mut ChessGame, &Board)) {
    for seed in 0..games {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut board =
            if seed % 2 == 0 { Board::default() } else { Board::chess960_startpos(rng.random_range(0..960)) };
        // The game's stack holds one search line, so a long game goes in legs.
        for _ in 0..3 {
            let mut game = game_at(board.clone());
            for _ in 0..100 {
                visit(&mut game, &board);
                let Some(&code) = codes(&mut game, Stage::All).choose(&mut rng) else { break };
                game.play(code);
                board.play(Packed::from(code).unpack());
            }
        }
    }
}

/// Holds the board after every move and pass, `depth` plies deep, to the one that cozy-chess arrives at.
fn assert_same_tree(game: &mut ChessGame, board: &Board, tables: &Tables, depth: u32) {
    assert_eq!(*game.board(), super::board::Board::new(board, tables), "{board}");
    assert_eq!(game.board().lacks_material(), insufficient_material(board), "{board}");
    if depth == 0 {
        return;
    }
    let all = codes(game, Stage::All);
    assert_eq!(spelt(&all), legal_moves(board), "{board}");
    for code in all {
        let mut next = board.clone();
        next.play(Packed::from(code).unpack());
        game.play(code);
        assert_same_tree(game, &next, tables, depth - 1);
        game.undo();
    }
    if let Some(passed) = board.null_move() {
        game.pass();
        assert_same_tree(game, &passed, tables, 0);
        game.undo();
    }
}

fn legal_moves(board: &Board) -> Vec<String> {
    let mut legal = Vec::new();
    board.generate_moves(|moves| {
        legal.extend(moves.into_iter().map(|legal| legal.to_string()));
        false
    });
    legal.sort();
    legal
}

#[test]
fn every_move_gives_the_board_and_key_that_cozy_chess_gives() {
    let tables = Tables::new(&FITTED);
    walk(40, |game, board| assert_same_tree(game, board, &tables, 1));
}

#[test]
fn so_do_the_rare_cases_of_castling_en_passant_and_promotion() {
    let tables = Tables::new(&FITTED);
    let fens = [
        "r3k2r/1b4bq/8/8/8/8/7B/R3K2R w KQkq - 0 1",
        "r3k2r/8/3Q4/8/8/5q2/8/R3K2R b KQkq - 98 1",
        "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
        "3k4/3p4/8/K1P4r/8/8/8/8 b - - 0 1",
        "8/8/4k3/8/2p5/8/B2P2K1/8 w - - 0 1",
        "8/8/1k6/2b5/2pP4/8/5K2/8 b - d3 0 1",
        "8/8/8/2k5/2pPp3/8/8/4K3 b - d3 0 1",
        "4k3/p1pp1p2/8/1P2P3/p2p2p1/8/1PP1PP1P/4K3 w - - 0 1",
        // Chess960: a rook that shields the king's goal, and kings and rooks that are already there.
        "4k3/8/8/8/8/8/8/rR2K1R1 w GB - 0 1",
        "1rk2r2/8/8/8/8/8/8/3R2KR w HDfb - 0 1",
        "rk2r3/8/8/8/8/8/8/2R2KRq w GCea - 0 1",
    ];
    for fen in fens {
        let board: Board = fen.parse().unwrap();
        assert_same_tree(&mut game_at(board.clone()), &board, &tables, 3);
    }
}

#[test]
fn the_stages_together_give_each_legal_move_once() {
    walk(40, |game, board| {
        let legal = legal_moves(board);
        let (tactical, quiet) = (codes(game, Stage::Tactical), codes(game, Stage::Quiet));
        assert!(
            tactical.iter().all(|&code| game.is_tactical(code)) && !quiet.iter().any(|&code| game.is_tactical(code))
        );
        assert_eq!(spelt(&[tactical, quiet].concat()), legal, "{board}");
        assert_eq!(spelt(&codes(game, Stage::All)), legal, "{board}");
        assert!(game.in_check() || game.is_stalemate() == legal.is_empty(), "{board}");
    });
}

#[test]
fn a_move_from_another_position_is_legal_only_if_it_is_generated() {
    let mut seen = BTreeSet::new();
    walk(4, |game, board| {
        let here = codes(game, Stage::All);
        seen.extend(here.iter().map(|code| code.0));
        for code in seen.iter().copied().map(MoveCode) {
            assert_eq!(game.is_legal(code), here.contains(&code), "{:?} in {board}", spelt(&[code]));
        }
    });
}

#[test]
fn the_guessed_key_is_right_for_every_ordinary_move() {
    let is_ordinary =
        |game: &ChessGame| game.board().en_passant().is_none() && game.board().castling_rooks().is_empty();
    let mut checked = 0;
    walk(6, |game, board| {
        for code in codes(game, Stage::All) {
            let (guess, was_ordinary) = (game.likely_key_after(code, Stage::All), is_ordinary(game));
            game.play(code);
            if was_ordinary && is_ordinary(game) && Packed::from(code).promotion().is_none() {
                assert_eq!(guess, Some(game.key()), "{board}");
                checked += 1;
            }
            game.undo();
        }
    });
    assert!(checked > 10_000);
}

#[test]
fn the_incremental_and_cached_evaluation_equals_a_recount_and_respects_its_bounds() {
    walk(20, |game, board| {
        let value = game.evaluate();
        assert_eq!(value, game_at(board.clone()).evaluate(), "{board}");
        assert!(game.static_range().contains(&value), "{board}");
    });
}

#[test]
fn the_evaluation_is_the_same_with_the_colours_swapped() {
    let swap_case = |text: &str| -> String {
        text.chars()
            .map(|c| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() })
            .collect()
    };
    walk(10, |game, board| {
        let fen = board.to_string();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
        let mover = if game.board().side_to_move() == Color::White { 'b' } else { 'w' };
        let mirrored = format!("{} {mover} - - 0 1", swap_case(&ranks.join("/")));
        assert_eq!(game.evaluate(), game_at(mirrored.parse().unwrap()).evaluate(), "{fen}");
    });
}

#[test]
fn the_tuner_sees_the_evaluation_that_the_engine_uses() {
    let weights = super::evaluation::FITTED.map(|pair| [pair.middlegame() as i16, pair.endgame() as i16]);
    walk(10, |game, board| {
        let value = game.evaluate() as f32;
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

#[test]
fn the_baseline_instructions_give_the_same_search() {
    let spec = Spec::parse("modern", GameKind::Chess).unwrap();
    let settings = &spec.built_in().unwrap().search;
    for record in &Suite::bundled(GameKind::Chess).records[..4] {
        let [fast, baseline] = [Instructions::detect(), Instructions::BASELINE].map(|instructions| {
            let position = record.position.as_chess().unwrap();
            let mut game = ChessGame::with(position, settings, &FITTED, instructions);
            let mut searcher = Searcher::with_instructions::<ChessGame>(settings, instructions).unwrap();
            let analysis = searcher.analyse(&mut game, &Limits::depth(8), Control::default(), &mut Unobserved);
            (analysis.nodes, analysis.score, analysis.best_move)
        });
        assert_eq!(fast, baseline);
    }
}

#[test]
fn a_check_is_foreseen_exactly_when_the_moved_piece_gives_it() {
    walk(10, |game, board| {
        for code in codes(game, Stage::All).into_iter().filter(|&code| Packed::from(code).is_plain()) {
            let (played, mut next) = (Packed::from(code).unpack(), board.clone());
            next.play(played);
            assert_eq!(game.gives_check(code), next.checkers().has(played.to), "{played} in {board}");
        }
    });
}

#[test]
fn danger_counts_the_attacks_on_the_squares_around_the_king() {
    // The queen attacks f7, h7 and h8, the rook f7 and f8, and the knight f7 and h7; the black rook attacks g2 and h2.
    let game = game_at("6k1/8/8/6NQ/8/8/r7/5R1K b - - 0 1".parse().unwrap());
    assert_eq!((game.danger(), game.pressure()), (7, 2));
}
