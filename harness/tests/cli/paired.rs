//! What `compare`, `check`, `trend`, `sweep` and `ablate` say of searches that crashed, never ran, or do not repeat.

use crate::outside::{START, script};
use crate::partial_results;
use crate::support::{Row, Sandbox, column};

const POSITIONS: &str = "bundled:large --first 12";

/// Writes an engine that searches as `preset` does, but crashes when Black is to move. Returns its SPEC.
fn crashing(sandbox: &Sandbox, preset: &str) -> String {
    let filter = r#"while read -r line; do case $line in position*" b "*) exit;; esac; echo "$line"; done"#;
    sandbox.write("crashing", format!("{filter} | '{}' uci -e {preset}\n", env!("CARGO_BIN_EXE_plybench")));
    "uci:sh,args=crashing,name=mine".into()
}

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

#[test]
fn an_interrupted_ablation_blames_and_clears_only_what_was_searched() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("ablate {POSITIONS} -e modern --depth 3 --out whole")).exits(0);
    let whole = sandbox.csv("whole/blame.csv");
    // The engines search one after another: the whole one, then 12 jobs for each variant.
    for jobs in [12, 24, 41] {
        let cut = format!("cut-{jobs}");
        partial_results::cut(&sandbox, "whole", &cut, |job| job < jobs);
        let text = sandbox.run(&format!("report {cut}")).exits(0).prints("There is no result of").stdout;
        for claim in ["no single technique", "Every variant misses", "lossless search misses", "no answers"] {
            assert!(!text.contains(claim) && !sandbox.read(&format!("{cut}/report.html")).contains(claim), "{text}");
        }
        assert_eq!(text.contains("only the 5 of 12 positions"), jobs == 41, "{text}");
        for miss in sandbox.csv(&format!("{cut}/blame.csv")) {
            let in_the_end = whole.iter().find(|row| row["id"] == miss["id"]).unwrap();
            assert!(!miss["blame"].is_empty() && in_the_end["blame"].starts_with(&miss["blame"]), "{miss:?}");
            assert_eq!(miss["lossless_solves"], "");
        }
    }
    assert!(!whole.is_empty() && sandbox.csv("cut-12/blame.csv").is_empty());
}

#[test]
fn an_interrupted_sweep_is_the_sweep_of_the_positions_that_all_finished() {
    let (sandbox, sweep) = (Sandbox::new(), "sweep bundled:large -e lmr --set lmr.base=0,100 --depth 4");
    for (reference, jobs) in [("", 11), ("--reference nmp", 17)] {
        let [whole, cut, five] = ["whole", "cut", "five"].map(|name| format!("{name}-{jobs}"));
        sandbox.run(&format!("{sweep} {reference} --first 8 --out {whole}")).exits(0);
        sandbox.run(&format!("{sweep} {reference} --first 5 --out {five}")).exits(0);
        partial_results::cut(&sandbox, &whole, &cut, |job| job < jobs);
        sandbox.run(&format!("report {cut}")).exits(0).prints("only the 5 of 8 positions");
        let [cut, five] = [cut, five].map(|folder| sandbox.csv(&format!("{folder}/sweep.csv")));
        for name in ["nodes", "accuracy", "ebf", "mean_depth", "nodes_ratio", "pareto"] {
            assert_eq!(column(&cut, name), column(&five, name), "{name}");
        }
    }
}

#[test]
fn crashes_lead_a_comparison() {
    let sandbox = Sandbox::new();
    let line = format!("compare {POSITIONS} -e lmr -e {} --depth 3 --out run", crashing(&sandbox, "lmr"));
    let text = sandbox.run(&line).exits(3).stdout;
    let (json, finished) = (sandbox.json("run/compare.json"), sandbox.csv("run/pairs.csv").len());
    let failure = format!("{0} jobs failed: mine on {0} of 12 positions.", 12 - finished);
    assert!(finished > 1 && text.find(&failure).unwrap() < text.find("nodes to depth").unwrap(), "{text}");
    let verdict = json["verdict"].as_str().unwrap();
    assert!(
        verdict.starts_with(&format!("{failure} On the {finished} of 12 positions that both finished")),
        "{verdict}"
    );
    assert!(!text.contains("solve the same positions") && json["differs"] == true);
}

#[test]
fn a_check_with_crashes_shows_no_saving_then_or_in_the_trend() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("baseline {POSITIONS} -e lmr,name=mine --depth 3")).exits(0);
    sandbox.run("check --history h.jsonl --commit good").exits(0);
    let check = format!("check -e {} --json c.json --bencher b.json --history h.jsonl", crashing(&sandbox, "lmr"));
    for (commit, mode) in [("exact", ""), ("significant", "--significant"), ("loose", "--threshold nodes=5%,ebf=5%")] {
        let text = sandbox.run(&format!("{check} --commit {commit} {mode}")).exits(3).prints("counted only on").stdout;
        assert!(text.lines().next().unwrap().ends_with("jobs failed") && !text.contains("--accept"), "{text}");
        let totals = sandbox.json("c.json")["engines"][0]["measures"].as_array().unwrap().clone();
        assert!(!totals.is_empty() && totals.iter().all(|total| total["before"] == total["after"]), "{totals:?}");
        assert_eq!(sandbox.json("b.json"), serde_json::json!({}));
    }
    let output = sandbox.run("trend h.jsonl --out trend").exits(0).prints("0 of 4 commits changed the search.");
    assert!(output.stdout.starts_with("The engine failed at loose, significant and exact."), "{}", output.stdout);
    let rows = sandbox.csv("trend/trend.csv");
    assert_eq!((&column(&rows, "nodes")[1..], &column(&rows, "verdict")[1..]), (&[""; 3][..], &["failed"; 3][..]));
}

#[test]
fn a_variant_that_crashes_leads_a_sweep_and_does_not_fail_the_others() {
    let sandbox = Sandbox::new();
    let engines = format!("-e {} -e uci:sh,args=sound,name=sound", crashing(&sandbox, "lmr"));
    sandbox.write("sound", format!("exec '{}' uci -e lmr\n", env!("CARGO_BIN_EXE_plybench")));
    let text = sandbox.run(&format!("sweep {POSITIONS} {engines} --set Hash=1 --depth 3 --out run")).exits(3).stdout;
    assert!(
        text.find("jobs failed").unwrap() < text.find("Pareto").unwrap() && !text.contains("makes a diff"),
        "{text}"
    );
    let rows = sandbox.csv("run/sweep.csv");
    assert_eq!(
        ["nodes", "ebf", "accuracy"].map(|it| &rows[0][it]),
        ["nodes", "ebf", "accuracy"].map(|it| &rows[1][it])
    );
    assert_eq!(rows[1]["verdict"], "unchanged");
}

#[test]
fn threads_widen_the_interval_of_nodes_alike_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START.repeat(8));
    let options =
        "for name in Threads Knob; do echo option name $name type spin default 1 min 1 max 2; done; echo uciok";
    let go =
        "n=$((n + 1)); echo info depth 1 score cp 5 nodes $((1000 + ${more:-0} * (n % 4))) pv g1f3; echo bestmove g1f3";
    let engine =
        script(&sandbox, "e", &[("uci", options), ("setoption", "case $rest in *2) more=100;; esac"), ("go", go)]);
    let width = |command: &str, option: &str| {
        let out = format!("{command}-{option}");
        let (choice, file) = match command {
            "sweep" => (format!("--set {option}=1,2"), "sweep.csv"),
            _ => (format!("--off {option}=2"), "ablation.csv"),
        };
        let output =
            sandbox.run(&format!("{command} start.epd{engine} {choice} --depth 1 --jobs 1 --out {out}")).exits(0);
        assert_eq!(output.stdout.contains("several threads"), option == "Threads");
        let row = &sandbox.csv(&format!("{out}/{file}"))[1];
        ((number(row, "nodes_ratio_high") / number(row, "nodes_ratio_low")).ln(), row["verdict"].clone())
    };
    for command in ["sweep", "ablate"] {
        let [alone, threaded] = ["Knob", "Threads"].map(|option| width(command, option));
        assert!((threaded.0 / alone.0 - 2.0).abs() < 0.01, "{alone:?} {threaded:?}");
        assert_eq!([alone.1, threaded.1], ["worse", "noise"]);
    }
}
