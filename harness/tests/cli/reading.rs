//! Which positions, games and openings of a file are used.

use std::collections::HashSet;

use plybench_positions::{GameKind, Suite, parse_games};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::support::{QUIET_SUITE, Sandbox, column};

const GAMES: &str = "[White \"A\"]\n1. e4 e5 2. Nf3 *\n[White \"B\"]\n1. d4 d5 2. c4 *\n[White \"C\"]\n1. e5 *\n";
const MATCH: &str = "match -e tt -e nmp --depth 1 --max-moves 1";

#[test]
fn reading_stops_before_a_fault_that_is_not_needed() {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", GAMES);
    sandbox.run("suite games.pgn --strict").exits(2);
    sandbox.run("suite games.pgn --strict --first 6").exits(0).prints("6 positions");
    sandbox.run("replay games.pgn --strict --games 2 -e tt --depth 1").exits(0);
    sandbox.run("replay games.pgn --games 1,4 -e tt --depth 1").exits(2).says("no game 4: the file has 3 games");
    sandbox.run(&format!("{MATCH} --games 2 --openings games.pgn --strict --first 2")).exits(0);
}

#[test]
fn a_sample_spans_its_files_and_is_the_same_each_time() {
    let sandbox = Sandbox::new();
    let lines = |numbers: std::ops::Range<u32>| numbers.map(|id| format!("startpos id {id}\n")).collect::<String>();
    sandbox.write("a.epd", lines(0..500));
    sandbox.write("b.epd", lines(500..1000));
    sandbox.run("run a.epd b.epd --sample 40 -e tt --depth 1 -o run").exits(0);
    let rows = sandbox.csv("run/positions.csv");
    let ids: Vec<u32> = column(&rows, "id").iter().map(|id| id.parse().unwrap()).collect();
    let quarters: HashSet<_> = ids.iter().map(|id| id / 250).collect();
    assert!(ids.len() == 40 && ids.is_sorted_by(|a, b| a < b) && quarters.len() == 4, "{ids:?}");
    assert!(ids.iter().zip(column(&rows, "suite")).all(|(&id, suite)| (id < 500) == (suite == "a.epd")));

    sandbox.run("baseline --file base.json a.epd b.epd --sample 40 -e tt --depth 1").exits(0);
    sandbox.run("check --file base.json").exits(0);
}

#[test]
fn one_position_is_run_by_its_name() {
    let sandbox = Sandbox::with_both_suites();
    sandbox.run("run small.epd quiet.epd --id french -e tt --depth 1 -o run").exits(0);
    assert_eq!(column(&sandbox.csv("run/positions.csv"), "id"), ["french"]);
    sandbox.run("run quiet.epd --id french --id dutch -e tt").exits(2).says("no position called `dutch`");
}

#[test]
fn chess960_flags_are_kept_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("frc.epd", "4k3/7p/8/8/8/8/7P/6KR w K -\n");
    sandbox.run("suite frc.epd").exits(0).says("--chess960");
    sandbox.run("suite frc.epd --chess960 --strict").exits(0).prints(" w H - ");
    sandbox.run("tree frc.epd --chess960 --strict --moves O-O --depth 1").exits(0);
    sandbox.run("baseline --file base.json frc.epd --chess960 -e tt --depth 1").exits(0);
    sandbox.run("check --file base.json").exits(0);
}

#[test]
fn every_warning_is_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.epd", format!("startpos\n{}", "bad\n".repeat(10_100)));
    sandbox.run("run bad.epd -e tt --depth 1").exits(0).says("bad.epd: 10050 more");
    sandbox.run("suite bad.epd").exits(0).says("bad.epd: 100 more").prints("10100 skipped");
}

#[test]
fn a_seed_shuffles_the_distinct_openings_and_the_books_faults_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", format!("{QUIET_SUITE}8/8/8 w - -\n{QUIET_SUITE}"));
    sandbox.run(&format!("{MATCH} --games 12 --openings book.epd --seed 7 -o match")).exits(0);
    let suite = Suite::parse("quiet", QUIET_SUITE.as_bytes(), GameKind::Chess).unwrap();
    let mut wanted: Vec<_> = suite.records.into_iter().map(|record| record.position).collect();
    wanted.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(7));
    let played = parse_games("games", sandbox.read("match/games.pgn").as_bytes(), GameKind::Chess).unwrap();
    assert_eq!(played.games.iter().step_by(2).map(|game| game.setup()).collect::<Vec<_>>(), wanted);
    for file in ["match/match.json", "match/report.html"] {
        let text = sandbox.read(file);
        assert!(text.contains("book.epd:7: the board has 3 ranks") && text.contains("left out 6 openings"), "{file}");
    }
}

#[test]
fn lines_are_cut_and_played_in_the_files_order() {
    let sandbox = Sandbox::new();
    let firsts = ["h3", "g3", "e3", "d3", "c3", "b3"];
    sandbox.write("book.pgn", firsts.map(|first| format!("1. {first} a6 2. a3 *\n")).concat());
    sandbox.run(&format!("{MATCH} --games 12 --openings book.pgn --plies 1 --order file -o match")).exits(0);
    let played = parse_games("games", sandbox.read("match/games.pgn").as_bytes(), GameKind::Chess).unwrap();
    let starts = played.games.iter().step_by(2).map(|game| game.setup().move_name(game.turns()[0].played));
    assert_eq!(starts.collect::<Vec<_>>(), firsts);
    assert!(played.games.iter().all(|game| game.turns().len() == 3));
}

#[test]
fn a_polyglot_book_is_played() {
    let sandbox = Sandbox::new();
    sandbox.write("book.bin", include_bytes!("../../../positions/tests/readers/three-lines.bin"));
    let line = "match -e tt -e nmp --depth 1 --max-moves 5 --games 6 --openings book.bin --strict -o match";
    sandbox.run(line).exits(0);
    assert_eq!(sandbox.read("match/games.pgn").matches("4. O-O").count(), 2);
    assert_eq!(sandbox.json("match/run.json")["experiment"]["openings"]["count"], 3);
}

#[test]
fn a_skipped_game_does_not_renumber_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", "[White \"First\"] 1. e5 *\n[White \"Second\"] 1. d4 *\n[White \"Third\"] 1. c4 *\n");
    sandbox.run("suite g.pgn").exits(0).prints("game 2 (Second").prints("game 3 (Third");
    for command in ["replay g.pgn -e tt", "judge g.pgn --no-cache"] {
        let out = command.split(' ').next().unwrap();
        sandbox.run(&format!("{command} --games 2 --depth 1 -o {out}")).exits(0);
        let plan = sandbox.read(&format!("{out}/run.json"));
        assert!(plan.contains("Second") && !plan.contains("Third"), "{plan}");
    }
}
