//! `plybench why`.

use std::sync::atomic::AtomicBool;

use plybench_engines::search::Technique;
use plybench_engines::{Control, Limits, Recording, Shortcut, Spec};
use plybench_positions::{GameKind, Position};
use serde_json::{Value, json};

use crate::support::{OWN_UCI_ENGINE, SMALL_SUITE, Sandbox, column, shared};

/// Ra6 mates in two, but only because Black must move.
const ZUGZWANG: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const BLIND: &str = "nmp,nmp.verification=false";

fn why(sandbox: &Sandbox, line: &str, more: &[&str]) -> Value {
    serde_json::from_str(&sandbox.run_with(&format!("why --json {line}"), more).exits(0).stdout).unwrap()
}

#[test]
fn null_move_is_named_where_it_hides_a_zugzwang_and_a_run_without_it_agrees() {
    let sandbox = Sandbox::new();
    let found = why(&sandbox, &format!("--move Ra6 -e {BLIND} --depth 6 --out w"), &[ZUGZWANG]);
    assert_eq!([&found["cause"], &found["technique"], &found["culprit"]["action"]], ["technique", "nmp", "cut"]);
    assert!(found["line"][0] == "a1a6" && found["line_names"][2].as_str().unwrap().ends_with('#'), "{found}");
    let node = &found["steps"][found["culprit"]["ply"].as_u64().unwrap() as usize]["node"];
    assert_eq!([&found["culprit"]["ply"], &node["depth_left"]], [1, 5]);
    assert!(node["static_value"].as_i64().unwrap() >= node["beta"].as_i64().unwrap());

    sandbox.write("z.epd", ZUGZWANG);
    sandbox.run("run z.epd -e nmp,nmp=false --depth 6 --out r").exits(0);
    let iterations = sandbox.csv("r/iterations.csv");
    let first = iterations.iter().find(|row| row["best_move"] == "a1a6").unwrap();
    assert_eq!(found["found_without"].to_string(), first["depth"]);
    sandbox
        .run("report w")
        .exits(0)
        .prints("After 1.Ra6, null move cut the node. There the window")
        .prints("Confirmed");
}

#[test]
#[cfg(unix)]
fn an_outside_engine_gets_the_same_answer_through_its_trace() {
    let sandbox = Sandbox::new();
    let outside = format!("{OWN_UCI_ENGINE},Preset=nmp,nmp.verification=false");
    let [ours, theirs] = [BLIND, &outside].map(|spec| why(&sandbox, "--move Ra6 --depth 6", &[ZUGZWANG, "-e", spec]));
    for field in ["technique", "culprit", "found_without", "best_move", "confirmed"] {
        assert_eq!(theirs[field], ours[field], "{field}");
    }
    assert_eq!(theirs["steps"][1], ours["steps"][1]);
    let verified = why(&sandbox, "--move Ra6 --depth 6 --off nmp:nmp.verification=true", &[ZUGZWANG, "-e", &outside]);
    assert_eq!(verified["culprit"]["switch"], "nmp.verification=true");
}

/// Checks each answer of a `why.json` by searches of its own. Returns the misses that the lossless search solves, and how
/// many of them are confirmed.
fn audit(report: &Value, engine: &str, is_right: impl Fn(&Value, &str) -> bool) -> [usize; 2] {
    let (spec, go_on) = (Spec::parse(engine, GameKind::Chess).unwrap(), AtomicBool::new(false));
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut counts = [0; 2];
    for miss in report["positions"].as_array().unwrap().iter().filter(|it| it["lossless_solves"].is_boolean()) {
        let root = Position::parse(GameKind::Chess, &text(&miss["position"])).unwrap();
        let limits = Limits::depth(miss["depth"].as_u64().unwrap() as u32);
        let solves =
            |analysis: plybench_engines::Analysis| is_right(miss, &root.move_text(analysis.best_move.unwrap()));
        let plays_it = |spec: &Spec| solves(spec.build().unwrap().analyse(&root, &limits, Control::default()).unwrap());
        let is_hidden = plays_it(&spec.lossless());
        assert_eq!(miss["lossless_solves"], is_hidden, "{miss}");
        assert!(!is_hidden || !["horizon", "evaluation"].contains(&&*text(&miss["cause"])), "{miss}");
        counts = [counts[0] + usize::from(is_hidden), counts[1] + usize::from(is_hidden && miss["confirmed"] == true)];

        let shortcut = |undone: &Value| {
            let position = Position::parse(GameKind::Chess, &text(&undone["position"])).unwrap();
            let technique = *Technique::ALL.iter().find(|it| it.key() == undone["technique"]).unwrap();
            Shortcut::new(&position, technique, undone["move"].as_str().map(|it| position.parse_move(it).unwrap()))
                .unwrap()
        };
        let undone: Vec<_> = miss["undone"].as_array().unwrap().iter().map(shortcut).collect();
        let finds =
            |undone: &[Shortcut]| solves(Recording::undoing(&spec, &root, undone, &limits, &go_on).unwrap().analysis);
        assert_eq!(finds(&undone), !undone.is_empty(), "{miss}");
        assert!((0..undone.len()).all(|spare| !finds(&[&undone[..spare], &undone[spare + 1..]].concat())), "{miss}");
        let switches = String::from_iter(
            miss["turned_off"].as_array().unwrap().iter().map(|it| format!(",{}", text(&it["switch"]))),
        );
        assert!(
            switches.is_empty() || plays_it(&Spec::parse(&format!("{engine}{switches}"), GameKind::Chess).unwrap())
        );
    }
    counts
}

/// Runs `why` on a suite, and audits it against the suite's own answers.
fn audited(suite: &std::path::Path, engine: &str, limit: &str) -> [usize; 2] {
    let report = why(&Sandbox::new(), &format!("-e {engine} {limit}"), &[suite.to_str().unwrap()]);
    let mut records = Vec::new();
    let keep = |record| {
        records.push(record);
        std::ops::ControlFlow::Continue(())
    };
    plybench_positions::Reader::new(GameKind::Chess).positions(suite, keep).unwrap();
    audit(&report, engine, |miss, played| {
        let record = &records[miss["index"].as_u64().unwrap() as usize - 1];
        assert_eq!(miss["position"], record.position.text());
        record.bm.iter().any(|&best| record.position.move_text(best) == played)
    })
}

#[test]
fn each_confirmed_search_can_be_repeated_and_has_nothing_to_spare() {
    // The answers are the lossless search's, so every miss is due to pruning.
    let (sandbox, engine) = (Sandbox::new(), "modern,rfp.margin=10,futility.margin=10");
    let mut lossless = Spec::parse(engine, GameKind::Chess).unwrap().lossless().build().unwrap();
    let mut labelled = |record: &plybench_positions::Record| {
        lossless.reset().unwrap();
        let best =
            lossless.analyse(&record.position, &Limits::depth(4), Control::default()).unwrap().best_move.unwrap();
        let fields: Vec<_> = record.position.text().split(' ').map(str::to_owned).collect();
        format!("{} bm {};\n", fields[..4].join(" "), record.position.move_name(best))
    };
    let suite = plybench_positions::Suite::bundled(GameKind::Chess);
    sandbox.write("s.epd", String::from_iter(suite.records.iter().map(&mut labelled)));
    let [hidden, confirmed] = audited(&sandbox.path("s.epd"), engine, "--depth 4");
    assert!(hidden >= 3 && confirmed == hidden, "{confirmed} of {hidden}");
}

/// The manual's figures come from this test, with other suites in `WHY_SUITES`.
#[test]
#[ignore = "needs the public suites"]
fn on_public_suites_nearly_every_miss_that_pruning_causes_is_confirmed() {
    for name in std::env::var("WHY_SUITES").unwrap_or("wacnew.epd --first 80 --depth 5".into()).split(',') {
        let (name, limit) = name.split_once(' ').unwrap();
        let [hidden, confirmed] = audited(&shared(&format!("suites/{name}")), "modern", limit);
        println!("{name} {limit}: {confirmed} of {hidden}");
        assert!(hidden >= 3 && 10 * confirmed >= 9 * hidden);
    }
}

#[test]
#[cfg(unix)]
fn an_outside_engine_is_confirmed_by_two_switches_where_either_technique_hides_the_move() {
    let engine = format!("{OWN_UCI_ENGINE},Preset=nmp,nmp.verification=false,rfp=true,rfp.margin=0");
    let found = why(&Sandbox::new(), "--move Ra6 --depth 6", &[ZUGZWANG, "-e", &engine]);
    let mut switches =
        Vec::from_iter(found["turned_off"].as_array().unwrap().iter().map(|it| it["switch"].as_str().unwrap()));
    switches.sort_unstable();
    assert_eq!((switches, &found["confirmed"]), (vec!["nmp=false", "rfp=false"], &json!(true)), "{found}");
}

#[test]
fn a_miss_that_no_technique_causes_has_another_answer() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("--move Ra6 -e tt --depth 4", "plays"),
        ("--move Ra6 -e tt --depth 1", "horizon"),
        ("--move Ra6 -e modern --depth 1", "horizon"),
        ("--move Rxa7 -e tt --depth 2", "evaluation"),
        ("--move Rxa7 -e tt --depth 4", "refuted"),
        ("--move Rxa7 -e tt --depth 4 --reference lmr,depth=5", "refuted"),
    ] {
        let found = why(&sandbox, options, &[ZUGZWANG]);
        assert_eq!([&found["cause"], &found["technique"]], [&json!(cause), &Value::Null], "{options}");
        assert_eq!(found["line"][0], found["move"]);
    }
}

#[test]
fn a_move_that_is_dropped_in_an_unfinished_iteration_is_followed_there() {
    let position = "8/8/p3R3/1p5p/1P5p/6rp/5K1p/7k w - -";
    let found = why(&Sandbox::new(), &format!("--move Re1+ -e {BLIND} --nodes 50k"), &[position]);
    assert_eq!([&found["technique"], &found["depth"]], [&json!("nmp"), &json!(8)]);
}

#[test]
fn a_suite_is_counted_by_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("s.epd", format!("{SMALL_SUITE}{ZUGZWANG} bm Ra6; id \"<b>\";\n"));
    let output = sandbox.run(&format!("why s.epd -e {BLIND} --out w")).exits(0);
    output.prints("misses the move in 1 of 3 positions").prints("in 1 of 1").prints("2 positions with no best move");
    assert_eq!(sandbox.read("w/causes.csv"), "cause,misses,confirmed\nnmp,1,1\n");
    assert_eq!(column(&sandbox.csv("w/why.csv"), "cause"), ["plays", "plays", "technique"]);
    assert!(!sandbox.read("w/report.html").contains("<b>"));
    sandbox.assert_rebuilds("w", 0, &["why.json", "why.csv"]);
}

#[test]
fn a_connect6_turn_that_is_never_generated_is_not_played() {
    let found =
        why(&Sandbox::new(), "--game connect6 --move a1s19 --depth 1 --reference alphabeta,depth=1", &["j10 i9k9"]);
    assert_eq!([&found["cause"], &found["line"][0]], ["refuted", "a1s19"]);
}

#[test]
fn what_cannot_be_asked_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("startpos", "no move to ask about"),
        ("startpos --move e5", "--move"),
        ("startpos --move e4 --off nmp", "TECHNIQUE:KEY=VALUE"),
        ("startpos --move e4 --off nmp:nothing", "no setting `nothing`"),
        ("--game connect6 j10 --move i9k9 -e net", "cannot be observed"),
        ("startpos --move e4 --off nul:nmp", "no technique is called `nul`"),
        ("gone.epd", "gone.epd"),
    ] {
        sandbox.run(&format!("why {line}")).exits(2).says(cause);
    }
    sandbox.run_with("why startpos --move a3 --moves", &["f3 e5 g4 Qh4"]).exits(2).says("the game is over");
    assert!(!sandbox.path("runs").exists());
}

#[test]
#[ignore = "needs the public suites"]
fn null_move_is_named_for_the_zugzwangs_that_ablate_blames_on_it() {
    let sandbox = Sandbox::new();
    let suites = ["suites/nullmove.epd", "suites/zugzwang-allgeuer.epd"].map(shared);
    let suites = suites.each_ref().map(|path| path.to_str().unwrap());
    sandbox.run_with(&format!("ablate -e {BLIND} --off nmp --depth 6 --out a"), &suites).exits(0);
    let blamed: Vec<_> = sandbox.csv("a/blame.csv").into_iter().filter(|row| row["blame"] == "nmp").collect();
    let is_named = |index: usize| {
        let (suite, index) = if index <= 5 { (suites[0], index) } else { (suites[1], index - 5) };
        why(&sandbox, &format!("-e {BLIND} --depth 6 --index {index}"), &[suite])["technique"] == "nmp"
    };
    let named = blamed.iter().filter(|row| is_named(row["index"].parse().unwrap())).count();
    assert!(blamed.len() >= 5 && named * 5 >= blamed.len() * 4, "{named} of {}", blamed.len());
}

#[test]
#[ignore = "needs the public suites"]
fn an_answer_does_not_contradict_its_own_evidence() {
    let (sandbox, suite) = (Sandbox::new(), shared("suites/wacnew.epd"));
    let ask = |id| sandbox.run_with("why --nodes 1500 --id", &[id, suite.to_str().unwrap()]).exits(0);
    ask("WAC.100").prints("hidden by late move reductions").prints("Confirmed");
    ask("WAC.083").prints("does play").prints("no exact score");
    sandbox.run_with("why --nodes 2k --id WAC.090", &[suite.to_str().unwrap()]).exits(0).prints("Confirmed");
}

#[test]
fn a_failure_leads_and_a_partial_suite_counts_only_its_answers() {
    let sandbox = Sandbox::new();
    let failed = sandbox.run("why startpos --move e4 --nodes 3").exits(3);
    assert!(failed.stdout.starts_with("Left out: 1 position that failed. The first is position 1: the search ended"));

    sandbox.write("s.epd", format!("{ZUGZWANG} bm Ra6;\n{SMALL_SUITE}"));
    sandbox.run(&format!("why s.epd -e {BLIND} --out w")).exits(0);
    sandbox.keep_jobs("w", |job| job < 2);
    sandbox.run("report w").prints("misses the move in 1 of 2 positions").prints("hidden by null move (nmp)");
    assert!(sandbox.read("w/figures/causes.svg").contains("2 of the 5 positions"));
}

#[test]
fn a_line_that_mates_beside_a_score_that_does_not_is_qualified() {
    let sandbox = Sandbox::new();
    let caveat = "not shown to be forced";
    let proven = sandbox.run_with(&format!("why --move Ra6 -e {BLIND} --out w"), &[ZUGZWANG]).exits(0);
    assert!(!proven.prints("scores Ra6 at #2").stdout.contains(caveat));
    sandbox.write("w/journal.jsonl", sandbox.read("w/journal.jsonl").replace("\"#2\"", "500"));
    sandbox.run("report w").exits(0).prints("scores Ra6 at 500").prints(caveat);
}
