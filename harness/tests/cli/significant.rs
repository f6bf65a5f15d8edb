//! `check --significant`, and its verdicts in other commands.

use serde_json::Value;

use crate::support::{Sandbox, column};

/// Taking the pawn loses the queen, which one ply without quiescence cannot see.
fn traps() -> String {
    (1..=7).map(|number| format!("4k3/8/4p3/3p4/8/8/8/3QK3 w - - am Qxd5; id \"trap {number}\";\n")).collect()
}

fn checked(sandbox: &Sandbox, more: &str, code: i32) -> Value {
    sandbox.run(&format!("check --significant --json check.json {more}")).exits(code);
    sandbox.json("check.json")
}

#[test]
fn only_a_change_beyond_noise_and_the_margin_counts() {
    let sandbox = Sandbox::new();
    sandbox.run("baseline bundled:large --first 60 -e lmr,name=mine --depth 5").exits(0);
    assert_eq!(checked(&sandbox, "", 0)["verdict"], "unchanged");
    assert_eq!(checked(&sandbox, "-e lmr,lmr.full_moves=4,name=mine --margin 50%", 0)["verdict"], "noise");
    sandbox.run("check -e lmr,lmr.full_moves=4,name=mine").exits(1);

    let slower = "-e lmr,ordering.killers=0,lmr=false,name=mine --margin accuracy=100";
    let check = checked(&sandbox, &format!("{slower} --out run --history h.jsonl --commit a"), 1);
    assert_eq!([&check["verdict"], &sandbox.json("h.jsonl")["verdict"]], ["worse"; 2]);
    let (baseline, rows) = (sandbox.json("baseline.json"), sandbox.csv("run/positions.csv"));
    let before = baseline["results"].as_array().unwrap().iter().map(|result| result["nodes"].as_f64().unwrap());
    let logs = before.zip(&rows).map(|(before, row)| (row["nodes"].parse::<f64>().unwrap() / before).ln());
    let ratio = check["engines"][0]["significance"]["shifts"][0]["change"]["value"].as_f64().unwrap();
    assert!((ratio.ln() - logs.sum::<f64>() / 60.0).abs() < 1e-9, "{ratio}");
    sandbox.assert_rebuilds("run", 1, &["check.md", "junit.xml", "check.json", "report.html"]);

    sandbox.run(&format!("check --significant {slower} --accept")).exits(0);
    sandbox
        .run("check --significant -e lmr,name=mine --margin accuracy=100")
        .exits(0)
        .prints("less work")
        .prints("--accept");
}

#[test]
fn a_mixed_verdict_fails_and_names_a_match_that_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("traps.epd", traps());
    sandbox.run("baseline traps.epd -e alphabeta --depth 1").exits(0);
    let check = checked(&sandbox, "-e alphabeta,quiescence=false", 1);
    assert_eq!(check["verdict"], "mixed");
    let settle = check["engines"][0]["settle"].as_str().unwrap();
    let output = sandbox.run("check --significant -e alphabeta,quiescence=false --markdown -").exits(1);
    output.prints("accuracy at equal nodes").prints(settle);
    let short = settle.replace("plybench ", "").replace("--nodes 20k --sprt", "--nodes 100 --games 2");
    sandbox.run(&short.replace('\'', "")).exits(0).prints("baseline");
}

#[test]
fn a_baselines_thresholds_give_way_and_those_on_the_command_line_do_not() {
    let sandbox = Sandbox::with_both_suites();
    sandbox.run("baseline quiet.epd -e nmp --depth 4 --threshold nodes=0%").exits(0);
    let line = "check -e nmp,nmp=false --significant --margin 9999%";
    sandbox.run(line).exits(0).prints("changed within noise").prints("no answers");
    sandbox.run(&format!("{line} --threshold nodes=1%")).exits(1).prints("(allowed: +1%)");
    for (line, why) in [
        ("check --margin 5%", "--significant"),
        ("check --significant --exact", "--exact"),
        ("check --significant --margin ebf=5%", "such as nodes=5%"),
        ("check --significant --margin nodes=5", "such as nodes=5%"),
    ] {
        sandbox.run(line).exits(2).says(why);
    }
}

#[test]
fn a_baseline_of_format_1_gets_a_verdict() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/baseline-format-1.json");
    Sandbox::new().run_with("check --significant --file", &[fixture]).exits(0).prints("unchanged");
}

#[test]
fn a_sweep_gives_the_verdict_that_a_check_would() {
    let (sandbox, setup) = (Sandbox::new(), "bundled:large --first 40 --depth 4");
    let sweep = format!("sweep {setup} -e nmp --set ordering=true,false --set aspiration.window=25,26 --out grid");
    sandbox.run(&sweep).exits(0).prints("Within noise of the first combination");
    sandbox.run(&format!("baseline {setup} -e nmp")).exits(0);
    let rows = sandbox.csv("grid/sweep.csv");
    assert_eq!(rows[0]["verdict"], "");
    for (row, code) in [(&rows[1], 0), (&rows[2], 1)] {
        assert_eq!(checked(&sandbox, &format!("-e {}", row["engine"]), code)["verdict"], row["verdict"]);
    }
}

#[test]
fn ablate_marks_what_is_only_noise() {
    let sandbox = Sandbox::with_both_suites();
    let line = "ablate quiet.epd -e nmp --off ordering,aspiration --depth 4 --out run";
    sandbox.run(line).exits(0).prints("Within noise of the whole engine: without aspiration");
    let rows = sandbox.csv("run/ablation.csv");
    assert_eq!(column(&rows, "verdict")[..2], ["", "worse"]);
    assert!(["noise", "unchanged"].contains(&rows[2]["verdict"].as_str()), "{rows:?}");
}
