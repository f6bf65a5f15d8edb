//! `tune`.

use crate::support::{OWN_UCI_ENGINE, Sandbox};

const QUICK: &str = "--nodes 150 --max-moves 30 --resign-score 150 --resign-moves 1";

#[test]
fn the_values_depend_neither_on_jobs_nor_on_interruptions() {
    let sandbox = Sandbox::new();
    let tune = format!(
        "tune -e nmp,futility=true --set futility.margin=0..200 --set aspiration.window=5..200 --games 48 --match-games 4 {QUICK}"
    );
    sandbox.run(&format!("{tune} --jobs 1 --out one")).exits(0).prints("in 4 games on unused openings at 600 nodes");
    sandbox.run(&format!("{tune} --jobs 12 --out many")).exits(0);
    assert_eq!(sandbox.read("one/paths.csv"), sandbox.read("many/paths.csv"));
    assert_eq!(sandbox.json("one/tune.json"), sandbox.json("many/tune.json"));

    // As after a kill: a journal with a gap, and no match yet.
    let journal = sandbox.read("one/journal.jsonl");
    let kept: Vec<_> = journal.split_inclusive('\n').take(12).enumerate().filter(|&(line, _)| line != 9).collect();
    sandbox.write("cut/journal.jsonl", kept.iter().map(|(_, line)| *line).collect::<String>());
    sandbox.write("cut/run.json", sandbox.read("one/run.json"));
    sandbox.run("report cut").exits(0).prints("after 18 of 48 games").prints("no gain is shown");
    sandbox.run(&format!("{tune} --out cut")).exits(0).says("Resuming");
    assert_eq!(sandbox.json("one/tune.json"), sandbox.json("cut/tune.json"));

    let [report, engine] = [sandbox.json("one/tune.json"), sandbox.json("one/match/run.json")["experiment"].clone()];
    assert_eq!(report["spec"], engine["engines"][0]["spec"]);
    assert_eq!(engine["openings"]["count"], 1000);
    sandbox.run("engines one/tuned.toml --json").exits(0).prints(&report["spec"].to_string());
    sandbox.assert_rebuilds("one", 0, &["tune.json", "tuned.toml", "paths.csv", "figures/path-futility-margin.svg"]);
}

#[test]
fn a_uci_option_starts_at_the_engines_default() {
    let sandbox = Sandbox::new();
    let tune = format!("tune -e {OWN_UCI_ENGINE},Hash=1 --games 2 --match-games 0 {QUICK}");
    sandbox.run(&format!("{tune} --set RFP.margin=0..300 --out run")).exits(0);
    assert_eq!(sandbox.json("run/tune.json")["parameters"][0]["start"], 75.0);
    sandbox.run("run -e run/tuned.toml --depth 1 --first 1").exits(0);
    sandbox.run(&format!("{tune} --set rfp.margin=0..3000")).exits(2).says("from 0 to 1000");
    sandbox.run(&format!("{tune} --set rfp.margin=0.0..300.0")).exits(2).says("whole number");
    sandbox.run(&format!("{tune} --set rfp.margn=0..300")).exits(2).says("did you mean");
}

#[test]
fn a_parameter_file_is_read_and_its_mistakes_are_named() {
    let sandbox = Sandbox::new();
    let tune = format!("tune -e nmp --params spsa.txt --games 2 --match-games 0 {QUICK}");
    let lines = sandbox.run("uci -e nmp --spsa").exits(0).stdout;
    sandbox.write("spsa.txt", format!("# ours\n\n{lines}"));
    sandbox.run(&format!("{tune} --out run")).exits(0);
    assert_eq!(sandbox.json("run/tune.json")["parameters"].as_array().unwrap().len(), lines.lines().count());
    sandbox.run(&format!("{tune} --set nmp.reduction")).exits(2).says("tuned twice");
    sandbox.write("spsa.txt", "\nnmp.reduction, int, 2, 0, eight, 1, 0.002");
    sandbox.run(&tune).exits(2).says("spsa.txt:2: `eight` is not a number");
}

#[test]
fn a_parameter_file_may_have_tabs_a_trailing_comma_and_a_step_of_0() {
    let sandbox = Sandbox::new();
    let lines = "rfp.margin, int, 75, 70, 80, 0, 0.002\nsee.margin, int, 80, 0, 200, 10, 0.002,\n\
                 lmr.base\tint\t75\t0\t200\t10\t0.002\n";
    sandbox.write("spsa.txt", lines);
    sandbox.run(&format!("tune -e modern --params spsa.txt --games 2 --match-games 0 {QUICK} --out run")).exits(0);
    let report = sandbox.json("run/tune.json");
    assert_eq!([0, 1, 2].map(|at| report["parameters"][at]["c_end"].as_f64().unwrap()), [0.5, 10.0, 10.0]);
}

/// Wraps an engine, and adds two options that take decimals.
#[cfg(unix)]
const DECIMAL_OPTIONS: &str = r#"while read -r line; do
  case $line in "setoption name CPuct"* | "setoption name Scale"*) ;; *) echo "$line" ;; esac
done | "$1" | while read -r line; do
  if [ "$line" = uciok ]; then
    echo 'option name CPuct type string default 3.000000'
    echo 'option name Scale type spin default 0.75 min 0.25 max 1.50'
  fi
  echo "$line"
done"#;

#[cfg(unix)]
#[test]
fn an_option_with_a_decimal_default_takes_decimals() {
    let sandbox = Sandbox::with_suite();
    sandbox.write("decimal.sh", DECIMAL_OPTIONS);
    sandbox.write("spsa.txt", "Scale, 1, 0.25, 1.5, 0.1, 0.002");
    let engine = format!("uci:sh,args=decimal.sh '{}',Hash=1", env!("CARGO_BIN_EXE_plybench-engine"));
    let tune = format!("tune --set CPuct=1..5 --params spsa.txt --games 2 --match-games 0 {QUICK} --out run -e");
    sandbox.run_with(&tune, &[&engine]).exits(0);
    let plan = sandbox.read("run/run.json");
    assert_eq!(plan.matches("\"is_whole\": false").count(), 2, "{plan}");
    let sweep = "sweep small.epd --first 1 --depth 1 --set CPuct=2..3 --set Scale=0.5,0.750 --out swept -e";
    sandbox.run_with(sweep, &[&engine]).exits(0);
    assert_eq!(sandbox.json("swept/sweep.json")["defaults"], serde_json::json!([3]));
}
