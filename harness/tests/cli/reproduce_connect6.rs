//! `plybench reproduce --game connect6`. The games are timed, so nothing here depends on who wins them.

use crate::support::{Output, Sandbox};

const SMALL: &str = "reproduce --game connect6 --first 4 --nodes 12k --games 2 --turn-time 1ms -e dfs --out out";

#[test]
fn it_reports_the_ladder_the_games_and_the_claims_and_resumes() {
    let sandbox = Sandbox::new();
    sandbox.run(SMALL).exits(0).prints("Of the paper's 9 claims").prints("Deng Yinying and Chang Hao");

    let (ladder, claims) = (sandbox.csv("out/summary.csv"), sandbox.csv("out/claims.csv"));
    let engines: Vec<_> = ladder.iter().map(|row| row["engine"].as_str()).collect();
    assert_eq!(engines, ["minimax", "alphabeta", "ordered", "tt", "nmp", "lmr", "dfs"]);
    let number = |text: &str| text.parse::<f64>().unwrap();
    assert_eq!(number(&claims[5]["measured"]), number(&ladder[0]["ebf"]) - number(&ladder[1]["ebf"]));

    let (measures, tables) = (sandbox.csv("out/claim-measures.csv"), sandbox.read("out/games.md"));
    for (stage, pairings, threads) in [
        ("equal-time", 4, "4"),
        ("equal-cpu", 6, "1"),
        ("head-to-head", 2, "1"),
        ("members", 5, "1"),
        ("static-rivals", 3, "4"),
        ("lookahead-rivals", 3, "4"),
    ] {
        let rows = sandbox.csv(&format!("out/{stage}/pairings.csv"));
        assert!(rows.len() == pairings && rows.iter().all(|row| tables.contains(&row["opponent"])), "{stage}");
        for engine in sandbox.json(&format!("out/{stage}/run.json"))["experiment"]["engines"].as_array().unwrap() {
            let settings = &engine["settings"];
            let is_fair = settings["dfs.mode"] != "fallback" || engine["name"] == "reply judge";
            assert!(settings["searcher"] != "ensemble" || (is_fair && settings["ensemble.threads"] == threads));
        }
    }
    // The gauntlet counts for lmr, and the claim for the ensemble.
    let pairing = &sandbox.csv("out/equal-cpu/pairings.csv")[0];
    let measure = measures.iter().find(|row| row["claim"] == "2").unwrap();
    assert!(measure["measure"].contains(&pairing["opponent"]), "{measure:?}");
    assert_eq!(number(&measure["measured"]), -number(&pairing["elo"]));
    for figure in ["progression", "ensemble-gain", "ensemble-controls", "proposals", "searchers-chosen"] {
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
fn a_run_without_controls_keeps_its_games_but_gets_no_verdict_on_strength() {
    let sandbox = Sandbox::new();
    sandbox.run("reproduce --game connect6 --first 1 --nodes 500 --games 2 --turn-time 1ms --out out").exits(0);
    let mut manifest = sandbox.json("out/run.json");
    manifest["experiment"].as_object_mut().unwrap().remove("has_controls").unwrap();
    sandbox.write("out/run.json", manifest.to_string());
    for stage in ["round-robin", "equal-time", "equal-cpu"] {
        let _ = std::fs::remove_dir_all(sandbox.path(&format!("out/{stage}")));
        let judges = ["ensemble,name=reply judge", "ensemble,judge=paper,name=paper's judge", "lmr"];
        let mut command = sandbox.command(&format!("match --game connect6 --nodes 50 --games 2 --out out/{stage}"));
        Output::of(command.args(judges.iter().flat_map(|judge| ["-e", judge]))).exits(0);
    }
    let printed = sandbox.run("report out").exits(0).prints("The round robin").prints("paper's 6 claims").stdout;
    assert!(printed.contains("With the reply judge, the ensemble scores") && !printed.contains("Partial run"));
    assert_eq!(sandbox.csv("out/claims.csv")[0]["verdict"], "not tested");
    assert!(sandbox.path("out/figures/ratings.png").is_file());
}

#[test]
fn an_engine_with_a_rungs_name_is_refused_and_not_dropped() {
    Sandbox::new().run(&format!("{SMALL} -e tt,name=lmr")).exits(2).says("two engines are called `lmr`");
}

#[test]
fn its_options_are_refused_for_chess() {
    Sandbox::new().run("reproduce --games 2").exits(2).says("--game connect6");
}
