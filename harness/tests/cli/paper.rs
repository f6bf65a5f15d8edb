//! `plybench reproduce --game connect6`. The games are timed, so nothing here depends on who wins them.

use crate::support::Sandbox;

const SMALL: &str = "reproduce --game connect6 --first 4 --nodes 12k --games 2 --turn-time 1ms -e dfs --out out";

#[test]
fn it_reports_the_ladder_the_games_and_the_claims_and_resumes() {
    let sandbox = Sandbox::new();
    sandbox.run(SMALL).exits(0).prints("Of the paper's 6 claims");

    let (ladder, claims) = (sandbox.csv("out/summary.csv"), sandbox.csv("out/claims.csv"));
    let engines: Vec<_> = ladder.iter().map(|row| row["engine"].as_str()).collect();
    assert_eq!(engines, ["minimax", "alphabeta", "ordered", "tt", "nmp", "lmr", "dfs"]);
    assert_eq!((&claims[5]["measured"], claims[5]["verdict"].as_str()), (&ladder[1]["ebf"], "holds"));
    assert_eq!(sandbox.csv("out/round-robin/pairings.csv").len(), 21);
    for (stage, threads) in [("equal-time", "\"ensemble\""), ("equal-cpu", "ensemble.threads=1")] {
        assert!(sandbox.read(&format!("out/{stage}/run.json")).contains(threads), "{stage}");
    }
    let pairings = sandbox.csv("out/equal-cpu/pairings.csv");
    let paper = pairings.iter().find(|row| row["engine"] == "paper's judge").unwrap();
    let is_unbounded = paper["elo"].contains("inf") && claims[1]["measured"].is_empty();
    assert!(paper["opponent"] == "lmr" && (paper["elo"] == claims[1]["measured"] || is_unbounded), "{paper:?}");
    for figure in ["progression", "ensemble-gain", "ratings", "proposals", "searchers-chosen"] {
        assert!(sandbox.path(&format!("out/figures/{figure}.png")).is_file(), "{figure}");
    }

    sandbox.run("compare out -e tt -e lmr").exits(0).prints("B: lmr");

    std::fs::remove_dir_all(sandbox.path("out/equal-cpu")).unwrap();
    sandbox.run("report out").exits(0).prints("Partial run");
    assert_eq!(sandbox.csv("out/claims.csv")[1]["verdict"], "not run");
    assert!(!sandbox.run(SMALL).exits(0).stdout.contains("Partial run"));
    assert_eq!(sandbox.csv("out/claims.csv")[0], claims[0]);
    sandbox.run(&SMALL.replace("--games 2", "--games 4")).exits(2).says("different experiment");
}

#[test]
fn an_engine_with_a_rungs_name_is_refused_and_not_dropped() {
    Sandbox::new().run(&format!("{SMALL} -e tt,name=lmr")).exits(2).says("two engines are called `lmr`");
}

#[test]
fn its_options_are_refused_for_chess() {
    Sandbox::new().run("reproduce --games 2").exits(2).says("--game connect6");
}
