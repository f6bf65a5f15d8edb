//! `run`, `report` and `engines`.

use std::fs;

use crate::support::{SMALL_SUITE, Sandbox, column};

#[test]
fn minimax_counts_the_perft_sums_and_their_branching_factor() {
    let sandbox = Sandbox::new();
    sandbox.write("start.fen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n");
    sandbox.run("run start.fen -e minimax --depth 3 --out out").exits(0).prints("21.56");
    assert_eq!(column(&sandbox.csv("out/iterations.csv"), "nodes"), ["21", "442", "9765"]);
    let summary = &sandbox.json("out/summary.json")[0];
    assert!((summary["ebf"].as_f64().unwrap() - (9765.0_f64 / 21.0).sqrt()).abs() < 1e-9);
    assert!(summary["ebf_low"].is_null() && summary["solved"].is_null());
    let ratio: f64 = sandbox.csv("out/depths.csv")[2]["ratio"].parse().unwrap();
    assert!((ratio - 9765.0 / 442.0).abs() < 1e-3);
}

#[test]
fn rows_follow_the_engines_then_the_suite_whatever_the_jobs() {
    let sandbox = Sandbox::with_suite();
    for jobs in [1, 3] {
        sandbox.run(&format!("run small.epd -e lmr -e tt,name=old --depth 4 --jobs {jobs} --out j{jobs}")).exits(0);
    }
    sandbox.assert_same_rows("j1", "j3");
    let rows = sandbox.csv("j3/positions.csv");
    assert_eq!(column(&rows, "engine"), [["lmr"; 4], ["old"; 4]].concat());
    assert_eq!(column(&rows, "index")[..4], ["1", "2", "3", "4"]);
    assert_eq!(column(&rows, "solved")[4..], ["true", "true", "false", ""]);
    assert_eq!([&rows[0]["best_move"], &rows[0]["score"], &rows[0]["ebf"]], ["a1a8", "#1", ""]);
    let summary = &sandbox.csv("j3/summary.csv")[0];
    assert_eq!(["positions", "solved", "solvable", "left_out"].map(|name| &summary[name]), ["4", "2", "3", "1"]);
}

#[test]
fn a_bad_line_is_named_and_counted_unless_strict() {
    let sandbox = Sandbox::new();
    sandbox.write("mixed.epd", format!("{SMALL_SUITE}8/8/8/8/8/8/8/8 w - -\n"));
    sandbox.run("run mixed.epd -e tt --depth 1 --strict --out out").exits(2).says("mixed.epd:5:");
    assert!(!sandbox.path("out").exists());
    sandbox.run("run mixed.epd -e tt --depth 1 --out out").exits(0).says("mixed.epd:5:").prints("1 more skipped");
}

#[test]
fn mistakes_are_explained_before_any_folder_is_made() {
    let sandbox = Sandbox::with_suite();
    for (line, advice) in [
        ("-e lmr,nmp.reducton=3", "nmp.reduction"),
        ("-e lmr -e lmr", "name="),
        ("missing.epd -e lmr", "missing.epd"),
        ("-e lmr --time 100", "100ms"),
        ("-e lmr --shard 0/2", "1/2"),
        ("small.epd -e minimax --depth 12", "cannot finish depth 12"),
        ("-e minimax,deepening=false --depth 12", "Try --depth"),
    ] {
        sandbox.run(&format!("run {line}")).exits(2).says(advice);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn a_cap_makes_any_depth_acceptable_and_the_folder_is_chosen() {
    let sandbox = Sandbox::new();
    sandbox.run("run -e minimax --depth 12 --nodes 2k --first 2").exits(0).prints("report.html");
    let rows = sandbox.csv(&format!("{}/positions.csv", sandbox.new_run_folder().unwrap().display()));
    assert_eq!(column(&rows, "nodes"), ["2000"; 2]);
}

#[test]
fn a_report_needs_only_the_manifest_and_the_journal() {
    let sandbox = Sandbox::with_suite();
    let run = sandbox.run("run small.epd -e nmp --depth 4 --out out").exits(0);
    fs::remove_file(sandbox.path("small.epd")).unwrap();
    for file in ["run.json", "journal.jsonl"] {
        sandbox.write(&format!("copy/{file}"), sandbox.read(&format!("out/{file}")));
    }
    assert_eq!(sandbox.run("report copy").exits(0).stdout.replace("copy", "out"), run.stdout);
    for file in ["positions.csv", "iterations.csv", "summary.json", "report.html"] {
        assert!(sandbox.read(&format!("copy/{file}")) == sandbox.read(&format!("out/{file}")), "{file}");
    }
}

#[test]
fn a_folder_of_format_1_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("old/run.json", include_str!("../fixtures/run-format-1/run.json"));
    sandbox.write("old/journal.jsonl", include_str!("../fixtures/run-format-1/journal.jsonl"));
    sandbox.run("report old").exits(0).prints("minimax");
    let rows = sandbox.csv("old/positions.csv");
    assert_eq!(column(&rows, "id"), ["mate", "queen", "refuse", ""]);
    assert_eq!([&rows[1]["best_move"], &rows[3]["nodes"]], ["f3h4", "9765"]);
}

#[test]
fn engines_lists_presets_settings_and_values() {
    let sandbox = Sandbox::new();
    sandbox.run("engines").exits(0).prints("lmr-2005").prints("nmp.reduction");
    let listing = sandbox.run("engines tt nmp,tt=off --json").exits(0).stdout;
    let engines = &serde_json::from_str::<serde_json::Value>(&listing).unwrap()["engines"];
    assert_eq!([&engines[0]["values"]["tt"], &engines[1]["values"]["tt"]], ["true", "false"]);
    sandbox.run("engines tt nmp").exits(0).prints("quiescence");
}
