//! `judge`, and its losses in `compare` and `sweep`.

use crate::support::{Output, Row, Sandbox, column};

/// Sound openings but for three moves: a queen is hung, a mate is allowed, and a bishop is given away.
const GAMES: &str = r#"
[White "Ann \"A\"; B"]
[Black "Bob"]

1. e4 e5 2. Nf3 Nc6 3. Bb5 Qh4 4. Nxh4 *

[White "Bob"]
[Black "Cy"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Cy"]
[Black "Bob"]

1. d4 d5 2. c4 e6 3. Bh6 Nxh6 *
"#;
const REFERENCE: &str = "--reference modern,depth=6";

fn with_games() -> Sandbox {
    let sandbox = Sandbox::with_both_suites();
    sandbox.write("games.pgn", GAMES);
    sandbox
}

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

fn mean_loss(rows: &[Row]) -> f64 {
    rows.iter().map(|row| number(row, "loss_cp")).sum::<f64>() / rows.len() as f64
}

#[test]
fn planted_blunders_are_found_and_become_a_suite() {
    let sandbox = with_games();
    sandbox.run("judge games.pgn --depth 6 --out run").exits(0).prints("3 mistakes in 20 moves");
    assert!(sandbox.read("run/losses.csv").starts_with("index,engine,position,move,best_move,loss_cp,"));
    let rows = sandbox.csv("run/losses.csv");
    let mistakes: Vec<Row> = rows.iter().filter(|row| row["mistake"] == "true").cloned().collect();
    assert_eq!(column(&mistakes, "move"), ["d8h4", "g8f6", "c1h6"]);
    assert_eq!(column(&mistakes, "engine"), ["Bob", "Cy", "Cy"]);
    assert_eq!(mistakes[1]["score"], "#-1");
    let all = &sandbox.csv("run/phases.csv")[0];
    assert!((number(all, "loss_cp") - mean_loss(&rows)).abs() < 0.01, "{all:?}");
    assert!(number(all, "loss_cp_low") < mean_loss(&rows) && mean_loss(&rows) < number(all, "loss_cp_high"));

    let suite = sandbox.read("run/mistakes.epd");
    assert!(["am Qh4;", "am Nf6;", "am Bh6;"].iter().all(|avoided| suite.contains(avoided)), "{suite}");
    sandbox.run("run run/mistakes.epd -e modern --depth 6 --strict --out again").exits(0);
    assert_eq!(column(&sandbox.csv("again/positions.csv"), "solved"), ["true"; 3]);
    sandbox.run("ablate run/mistakes.epd -e nmp --off nmp --depth 2 --out ablation").exits(0);
    sandbox.assert_rebuilds("run", 0, &["losses.csv", "phases.csv", "judge.json", "mistakes.epd", "report.html"]);
}

#[test]
fn the_references_searches_are_kept_for_that_reference_alone() {
    let sandbox = with_games();
    let judge = |more: &str| sandbox.run(&format!("judge games.pgn {more}")).exits(0);
    judge("--depth 4 --out first").says("new positions");
    let kept = std::fs::read_dir(sandbox.path(".cache/references")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(&kept, std::fs::read_to_string(&kept).unwrap() + "\n[\"torn").unwrap();
    judge("--depth 4 --out second").says("no new position");
    assert_eq!(sandbox.read("first/losses.csv"), sandbox.read("second/losses.csv"));
    for other in ["--depth 3", "--depth 4 --reference modern,nmp=false", "--depth 4 --no-cache --out third"] {
        judge(other).says("new positions");
    }
    assert_eq!(sandbox.read("first/losses.csv"), sandbox.read("third/losses.csv"));
    Output::of(sandbox.command("judge games.pgn --depth 1").env("PLYBENCH_CACHE", "games.pgn"))
        .exits(0)
        .says("will not be kept");
}

#[test]
fn shards_and_selections_give_the_same_losses() {
    let sandbox = with_games();
    for more in ["--out whole", "--shard 1/2 --out one", "--shard 2/2 --out two", "--player cy --out cy"] {
        sandbox.run(&format!("judge games.pgn --depth 4 --no-cache {more}")).exits(0);
    }
    sandbox.run("merge one two --out merged").exits(0);
    assert_eq!(sandbox.read("whole/losses.csv"), sandbox.read("merged/losses.csv"));
    let of_cy: Vec<Row> = sandbox.csv("whole/losses.csv").into_iter().filter(|row| row["engine"] == "Cy").collect();
    assert_eq!(column(&of_cy, "loss_cp"), column(&sandbox.csv("cy/losses.csv"), "loss_cp"));
}

#[test]
fn compare_and_sweep_take_the_same_losses_as_accuracy() {
    let sandbox = Sandbox::new();
    // Taking the pawn loses the queen, which one ply without quiescence cannot see.
    let trap = |king| format!("{king}/5ppp/4p3/3p4/8/8/5PPP/3QK3 w - -\n");
    sandbox.write("traps.epd", ["k7", "1k6", "2k5", "3k4", "4k3", "5k2", "6k1", "7k"].map(trap).concat());
    let setup = format!("traps.epd --depth 1 {REFERENCE} -e alphabeta");
    sandbox.run(&format!("judge {setup} -e alphabeta,quiescence=false --out judged")).exits(0);
    let rows = sandbox.csv("judged/losses.csv");
    let (careful, greedy) = rows.split_at(8);
    assert_eq!([column(careful, "mistake"), column(greedy, "mistake")], [["false"; 8], ["true"; 8]]);

    let compare = sandbox.run(&format!("compare {setup} -e alphabeta,quiescence=false --judge --out pair")).exits(0);
    compare.prints("more of expected score").says("no new position");
    sandbox.run("compare judged --out folder").exits(0);
    let losses = &sandbox.json("pair/compare.json")["losses"];
    assert_eq!([&losses["loss_cp"]["a"], &losses["loss_cp"]["b"]], [mean_loss(careful), mean_loss(greedy)]);
    assert_eq!(*losses, sandbox.json("folder/compare.json")["losses"]);

    sandbox.write("grid.toml", "judge = true\nset.quiescence = [true, false]");
    sandbox.run(&format!("sweep grid.toml {setup} --out grid")).exits(0).prints("expected score kept");
    let grid = sandbox.csv("grid/sweep.csv");
    let lost = greedy.iter().map(|row| number(row, "loss_score")).sum::<f64>() / 8.0;
    assert!((number(&grid[1], "accuracy") + lost - 1.0).abs() < 1e-3, "{grid:?}");
    assert!((number(&grid[1], "loss_cp") - mean_loss(greedy)).abs() < 0.01 && grid[1]["verdict"] == "mixed");
    assert_eq!(sandbox.json("grid/sweep.json")["accuracy"], "expected_score_kept");
}

#[test]
fn a_shallow_reference_is_pointed_out_and_connect6_is_judged_too() {
    let sandbox = with_games();
    sandbox.run("judge quiet.epd -e tt --depth 3 --reference modern,depth=2").exits(0).prints("no deeper than tt");
    sandbox.write("six.txt", "j10 a1a19 k10l10 s1s19 m10n10 a10s10 o10p10\n");
    sandbox.run("judge --game connect6 six.txt --depth 2 --out six").exits(0).prints("loss, points");
    assert_eq!(sandbox.csv("six/losses.csv").len(), 7);
}

#[test]
fn bad_usage_is_refused() {
    let sandbox = with_games();
    for (line, why) in [
        ("judge", "FILE"),
        ("judge quiet.epd", "for positions, give -e"),
        ("judge games.pgn --reference nonsense", "nonsense"),
        ("judge games.pgn --reference uci:./missing", "missing"),
        ("judge games.pgn --player nobody", "the players include"),
    ] {
        sandbox.run(line).exits(2).says(why);
    }
}

#[test]
#[cfg(unix)]
fn a_reference_that_gives_no_score_fails_the_move() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "1. d4 *");
    let mute = crate::outside::script(&sandbox, "mute", &[("go", "echo bestmove e2e4")]);
    let reference = mute.replace("-e ", "--reference ");
    sandbox.run(&format!("judge game.pgn {reference} --depth 1 --out run")).exits(3).prints("Left out: 1 move");
    assert!(sandbox.csv("run/losses.csv").is_empty() && sandbox.read("run/positions.csv").contains("gave no score"));
}

#[test]
fn a_mistake_by_repetition_is_listed_but_is_not_in_the_suite() {
    let sandbox = Sandbox::new();
    // A queen against a rook. The second Qd1 allows a third repetition; Qd8+ gives the queen away wherever it comes.
    let start = "[FEN \"r5k1/5pp1/7p/8/8/7P/5PP1/3Q2K1 w - - 0 40\"]\n\n40. Qd2 Rb8";
    sandbox.write("games.pgn", format!("{start} 41. Qd1 Ra8 42. Qd2 Rb8 43. Qd1 *\n\n{start} 41. Qd8+ *\n"));
    let output = sandbox.run("judge games.pgn --side white --depth 5 --out run").exits(0);
    output.prints("2 mistakes in 6 moves").prints("leaves out 1 mistake");
    let suite = sandbox.read("run/mistakes.epd");
    assert!(suite.lines().count() == 1 && suite.contains("am Qd8+;"), "{suite}");
}

#[test]
fn the_manual_has_each_games_threshold_for_a_mistake() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/mistakes.md")).unwrap();
    let sandbox = Sandbox::new();
    for game in ["chess", "checkers", "connect6"] {
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{game}` |"))).unwrap();
        sandbox
            .run(&format!("judge --game {game} --first 1 -e tt --depth 1 --reference tt,depth=1 -o {game}"))
            .exits(0);
        let threshold = format!("A mistake loses at least {} and 5%", row.split(" | ").nth(1).unwrap());
        assert!(sandbox.read(&format!("{game}/report.html")).contains(&threshold), "{threshold}");
    }
}

#[test]
fn a_partial_run_speaks_only_of_the_moves_judged() {
    let sandbox = with_games();
    sandbox.run("judge games.pgn --depth 4 --out run").exits(0);
    sandbox.keep_jobs("run", |job| job < 7);
    sandbox.run("report run").prints("1 mistake in 7 moves").prints("7 of 20 moves from");
    assert_eq!(sandbox.read("run/mistakes.epd").lines().count(), 1);
    sandbox.keep_jobs("run", |_| false);
    sandbox.run("report run").prints("No move has been judged");
    assert!(sandbox.read("run/mistakes.epd").is_empty() && sandbox.csv("run/phases.csv").is_empty());
}

#[test]
#[cfg(unix)]
fn a_failure_leads_and_engines_are_compared_where_both_finished() {
    let sandbox = Sandbox::with_both_suites();
    let go = "case $position in *' b '*) exit 1;; esac; echo bestmove a2a3";
    let crashing = crate::outside::script(&sandbox, "crashing", &[("go", go)]);
    let output = sandbox.run(&format!("judge quiet.epd -e tt {crashing} --depth 1 --reference tt,depth=2 -o run"));
    let output = output.exits(3).prints("5 of 6 positions");
    assert!(output.stdout.starts_with("1 job failed: crashing on 1 of 6"), "{}", output.stdout);
    let totals: Vec<Row> = sandbox.csv("run/phases.csv").into_iter().filter(|row| row["phase"] == "all").collect();
    assert_eq!((column(&totals, "moves"), sandbox.csv("run/losses.csv").len()), (vec!["5", "5"], 11));
}

#[test]
#[cfg(unix)]
fn the_references_failure_is_not_laid_to_the_engine() {
    let sandbox = Sandbox::with_both_suites();
    let reference = crate::outside::script(&sandbox, "crashing", &[("go", "exit 1")]).replace("-e ", "--reference ");
    let output = sandbox.run(&format!("judge quiet.epd --first 2 -e tt --depth 1 {reference} -o run")).exits(3);
    let note = "2 jobs failed: the reference for tt on 2 of 2 positions.";
    assert!(output.stdout.starts_with(note) && sandbox.read("run/report.html").contains(note), "{}", output.stdout);
}

#[test]
fn losses_that_an_earlier_release_may_have_wrong_are_said_to_be_its() {
    let sandbox = with_games();
    let fresh = sandbox.run("judge games.pgn --games 1 --reference modern,depth=2 --out out").exits(0);
    assert!(!fresh.stdout.contains("An earlier plybench"));
    sandbox
        .write("out/run.json", sandbox.read("out/run.json").replace(plybench_engines::SOURCE_HASH, "fe05cfce96838318"));
    sandbox.write("out/journal.jsonl", sandbox.read("out/journal.jsonl").replace("best_line", "unknown"));
    sandbox.run("report out").exits(0).prints("An earlier plybench judged these moves");
}
