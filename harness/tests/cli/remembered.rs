//! A remembered result never stands in for another.

use plybench_positions::{GameKind, GameRecord, Position};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::outside::{START, script};
use crate::support::{Sandbox, column};

/// Random games that differ in one move, so that their positions are as alike as they can be.
fn near_twins(game: GameKind, rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut pick = |position: &Position| {
        let moves = position.legal_moves().unwrap();
        moves[rng.random_range(..moves.len())]
    };
    let mut trunk = Position::start(game);
    (0..4).for_each(|_| trunk.play(pick(&trunk)).unwrap());
    let mut twin = |_| {
        let mut position = trunk.clone();
        position.play(pick(&position)).unwrap();
        (0..2).for_each(|_| position.play(*position.legal_moves().unwrap().last().unwrap()).unwrap());
        GameRecord::new(position).text()
    };
    (0..3).map(&mut twin).collect()
}

/// Each move's judgement, without its place in the run.
fn judged(sandbox: &Sandbox, games: &str, options: &str) -> Vec<String> {
    sandbox.write("games.txt", games);
    sandbox.run(&format!("judge games.txt {options} --out out")).exits(0);
    let rows = sandbox.csv("out/losses.csv");
    std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    rows.iter().map(|row| ["position", "move", "best_move", "score", "loss_cp"].map(|it| &*row[it]).join(",")).collect()
}

#[test]
fn a_loss_is_the_same_with_and_without_the_cache_alone_and_among_others() {
    let mut rng = ChaCha8Rng::seed_from_u64(22);
    let same_last_move = include_str!("../cases/same-last-move.pgn").split_inclusive(" *\n");
    for (game, games) in [
        (GameKind::Chess, same_last_move.map(str::to_owned).collect()),
        (GameKind::Chess, near_twins(GameKind::Chess, &mut rng)),
        (GameKind::Checkers, near_twins(GameKind::Checkers, &mut rng)),
    ] {
        let (sandbox, limit) = (Sandbox::new(), format!("--game {game} --nodes 2k"));
        let judge = |games: &str, more: &str| judged(&sandbox, games, &format!("{limit} {more}"));
        let alone: Vec<_> = games.iter().map(|game| judge(game, "--no-cache")).collect();
        assert_eq!(alone.concat().len(), 21);
        let first = rng.random_range(..games.len());
        assert_eq!(judge(&games[first], ""), alone[first]);
        for more in ["--no-cache --jobs 1", "--jobs 2", "--jobs 1"] {
            assert_eq!(judge(&games.concat(), more), alone.concat(), "{game} {more}");
        }
    }
}

#[test]
fn a_reference_that_reads_a_file_by_itself_is_asked_again_when_that_changes() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "1. d4 *");
    let go = "case $position in *' b '*) move=g8f6;; *) move=g1f3;; esac; \
              echo info depth 1 score cp $(cat net) nodes 20 pv $move; echo bestmove $move";
    let reference = script(&sandbox, "e", &[("go", go)]).replace("-e ", "--reference ");
    for (net, out, loss, work) in [("10", "a", 20.0, "2 new"), ("10", "b", 20.0, "no new"), ("30", "c", 60.0, "2 new")]
    {
        sandbox.write("net", net);
        sandbox.run(&format!("judge game.pgn {reference} --depth 1 --out {out}")).exits(0).says(work);
        assert_eq!(column(&sandbox.csv(&format!("{out}/losses.csv")), "loss_cp")[0].parse(), Ok(loss));
    }
}

#[test]
fn what_an_engine_does_with_a_file_decides_whether_it_is_an_input() {
    let options = "echo option name Model type string; echo option name LogFile type string; echo uciok";
    let logging = "echo searched >>enginelog.txt; echo searched >moves.txt; echo bestmove g1f3";
    for (setting, input) in [("args=catalog.cfg", "catalog.cfg"), ("args=--book=log.txt", "log.txt"), ("Model=m", "m")]
    {
        let sandbox = Sandbox::new();
        [input, "enginelog.txt", "moves.txt"].iter().for_each(|file| sandbox.write(file, "1\n"));
        sandbox.write("start.epd", START);
        let engine = script(&sandbox, "e", &[("uci", options), ("go", logging)]);
        let line = format!("run start.epd --depth 1 -o out{engine},{setting},args=enginelog.txt,LogFile=moves.txt");
        (0..2).for_each(|_| drop(sandbox.run(&line).exits(0)));
        sandbox.write(input, "1\n2\n");
        sandbox.run(&line).exits(2).says(&format!("files.{input}"));
        std::fs::remove_file(sandbox.path(input)).unwrap();
        sandbox.run(&line).exits(2).says("against none");
    }
}
