//! The commands that chess has, with `--game checkers`.

use crate::support::Sandbox;

#[test]
fn perft_prints_counts_and_checks_them() {
    let sandbox = Sandbox::new();
    let counts = sandbox.run("perft --game checkers --depth 5").exits(0).prints(";D3 302 ;D4 1469 ;D5 7361").stdout;
    sandbox.write("p.txt", counts.replace("1469", "1470"));
    sandbox.run("perft p.txt --game checkers").exits(1).prints("p.txt:1: depth 4 has 1469 leaves, not 1470");
    sandbox.run("perft --game connect6").exits(2).says("Connect6 has no perft");
}

#[test]
fn a_deep_search_finds_the_shots_that_a_shallow_one_misses() {
    let sandbox = Sandbox::new();
    // A shot wins material, which an engine that also weighs position may decline.
    let material = "eval.positional=false,eval.king=1300";
    let engines = format!("-e tt,{material},depth=10 -e minimax,{material},depth=2");
    sandbox.run(&format!("run --game checkers {engines} --first 18 --out o")).exits(0);
    let rows = sandbox.csv("o/positions.csv");
    let solved =
        |engine: &str| rows.iter().filter(|row| row["engine"].starts_with(engine) && row["solved"] == "true").count();
    assert!(solved("tt") == 6 && solved("minimax") < 4, "{rows:?}");
}

#[test]
fn a_position_is_typed_as_books_print_it() {
    let sandbox = Sandbox::new();
    let tree = |text| sandbox.run_with("tree --game checkers --depth 2", &[text]).exits(0);
    tree("W:W18,24,K10:B12,16,K22.").prints("W:WK10,18,24:B12,16,K22");
    tree("1. 11-15 23-19 2.8-11").prints("W:W19,21,22,24,");
    sandbox.run("tree --game checkers 1.pdn").exits(2).says("1.pdn");
    sandbox.run("run -e tt,eval.king=1500").exits(2).says("no setting `eval.king` in chess, but in checkers");
}

#[test]
fn check_and_compare_see_a_changed_weight() {
    let sandbox = Sandbox::new();
    let limits = "--game checkers --first 3 --depth 6";
    sandbox.run(&format!("baseline -e lmr,name=mine {limits} --file base.json")).exits(0);
    sandbox.run("check --file base.json").exits(0);
    sandbox.run("check --file base.json -e lmr,eval.centre=-200,name=mine").exits(1);
    sandbox.run(&format!("compare -e tt -e tt,eval.centre=-200 {limits}")).exits(0).prints("eval.centre=-200");
}

#[test]
fn a_match_writes_pdn_that_replays() {
    let sandbox = Sandbox::new();
    sandbox.run("match --game checkers -e tt,depth=5,name=deep -e minimax,depth=1 --games 4 --out o").exits(0);
    let games = sandbox.read("o/games.pdn");
    let won = |game: &&str| game.contains(if game.contains("[Black \"deep\"]") { "\"1-0\"" } else { "\"0-1\"" });
    let wins = games.split("[Event ").filter(won).count();
    assert!(wins >= 3 && sandbox.json("o/match.json")["wins"] == wins, "{games}");
    sandbox.run("replay o/games.pdn --game checkers --strict --games 2 --depth 2 --out r").exits(0).prints("deep");
    assert!(sandbox.read("r/report.html").contains("Black won"));
}

#[test]
fn a_tree_shows_passes_and_whole_captures() {
    let sandbox = Sandbox::new();
    sandbox.run("tree --game checkers startpos -e nmp --depth 7 --out o").exits(0);
    assert!(sandbox.read("o/tree.json").contains("\"null_move\""));
    sandbox.run("tree --game checkers B:W6,15,32:B1 --depth 2 --out p").exits(0);
    assert!(sandbox.read("p/tree.json").contains("1x10x19"));
}
