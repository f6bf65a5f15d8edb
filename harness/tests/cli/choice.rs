//! `sweep --budget` and `ablate --budget`. The books are small, so the games end with them and not with the time.

use serde_json::Value;

use crate::support::{Sandbox, column};

const GAMES: &str = "--first 2 --depth 2 --budget 1h --game-nodes 200 --openings book.epd";

/// With a book of the first `count` positions of the large bundled suite.
fn with_book(sandbox: Sandbox, count: usize) -> Sandbox {
    let suite = plybench_positions::Suite::large(plybench_positions::GameKind::Chess).unwrap();
    sandbox.write("book.epd", String::from_iter(suite.records[..count].iter().map(|it| it.position.text() + "\n")));
    sandbox
}

#[test]
fn a_clear_gain_is_recommended_on_the_strength_of_fresh_longer_games() {
    let sandbox = with_book(Sandbox::new(), 80);
    let sweep =
        format!("sweep -e ordered,quiescence=false,ordering=false --set quiescence --set ordering {GAMES} -o o");
    let said = sandbox.run(&sweep).exits(0).stdout;
    assert!(said.starts_with("Use quiescence=true,") && said.contains(": it gains +"), "{said}");

    let (json, rows) = (sandbox.json("o/sweep.json"), sandbox.csv("o/sweep.csv"));
    let (race, confirmation) = (&json["race"], &json["race"]["confirmation"]);
    assert_eq!(json["recommended"], rows[race["leader"].as_u64().unwrap() as usize]["engine"]);
    let folder = confirmation["folder"].as_str().unwrap();
    assert_eq!(confirmation["elo"], sandbox.json(&format!("o/{folder}/match.json"))["elo"]);
    assert_eq!([&race["limits"], &confirmation["limits"]], ["200 nodes", "800 nodes"]);
    let openings = |run: Value| run["openings"]["hash"].clone();
    let of_race = openings(sandbox.json("o/race/run.json")["experiment"]["games"].clone());
    assert!(
        of_race.is_string() && of_race != openings(sandbox.json(&format!("o/{folder}/run.json"))["experiment"].clone())
    );
    let seats: u64 = column(&rows, "race_games").iter().map(|games| games.parse::<u64>().unwrap()).sum();
    assert_eq!(race["games"], seats / 2);
    sandbox.run("engines o/best.toml --json").exits(0).prints("\"ordered\"");

    sandbox.assert_rebuilds("o", 0, &["sweep.json", "best.toml", "figures/race.svg"]);
    sandbox.run(&sweep).exits(0);
    assert_eq!(sandbox.json("o/sweep.json")["race"]["confirmation"], *confirmation);
    sandbox.run(&sweep.replace("200", "300")).exits(2).says("different experiment");

    sandbox.keep_jobs(&format!("o/{folder}"), |job| job < 15);
    assert!(sandbox.run("report o").stdout.starts_with("Partial results: the games have not finished"));
    assert!(sandbox.json("o/sweep.json")["recommended"].is_null() && !sandbox.path("o/best.toml").exists());
}

#[test]
fn a_setting_that_saves_nodes_and_loses_games_is_not_recommended() {
    let sandbox = with_book(Sandbox::new(), 60);
    let sweep = "sweep -e ordered --set quiescence=false -o o";
    let without_games = sandbox.run(&format!("{sweep} --first 2 --depth 2")).exits(0).prints("--budget").stdout;
    let files = sandbox.read("o/sweep.csv") + &sandbox.read("o/sweep.json");
    assert!(!(without_games + &files).contains("better") && sandbox.json("o/sweep.json")["recommended"].is_null());

    let said = sandbox.run(&format!("{sweep} {GAMES}")).exits(0).stdout;
    assert!(said.starts_with("Keep the default: no setting got ahead"), "{said}");
    let json = sandbox.json("o/sweep.json");
    assert!(json["recommended"].is_null() && json["race"]["possible_gain"] == 0.0, "{json}");
    assert!(sandbox.read("o/best.toml").ends_with("preset = \"ordered\"\n"));
}

#[test]
fn among_settings_that_change_nothing_the_default_stays_and_the_doubt_is_told() {
    let sandbox = with_book(Sandbox::new(), 12);
    let said = sandbox.run(&format!("sweep -e ordered --set rfp.margin=50,75,100 {GAMES} -o o")).exits(0).stdout;
    assert!(said.starts_with("Keep the default, rfp.margin=75: "), "{said}");
    assert!(said.contains("is still possible") || said.contains("too few to rule out"), "{said}");
}

#[test]
fn a_race_that_cannot_be_run_is_refused_before_any_search() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("--set lmr.base=0..200 --budget 1s", "at most 127"),
        ("--set nodes=1k,2k --budget 1s", "differ in their limits"),
        ("--set nmp=true --budget 1s", "nothing to choose"),
        ("--set nmp --budget 1s --games 2", "cannot be used with"),
        ("--set nmp --game-nodes 5", "required"),
    ] {
        sandbox.run(&format!("sweep -e lmr {line}")).exits(2).says(cause);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn an_ablation_gives_each_techniques_elo_at_equal_time() {
    let sandbox = with_book(Sandbox::new(), 12);
    let line = format!("ablate -e ordered --off quiescence,twofold {GAMES} -o o");
    sandbox.run(&line).exits(0).prints("In 24 games each at equal time").prints("quiescence shows the greatest worth");
    let (ablation, played) = (sandbox.json("o/ablation.json"), sandbox.json("o/equal-time/match.json"));
    for at in 0..2 {
        assert_eq!(ablation["without"][at]["elo"]["value"], played["pairings"][at]["elo"]);
        assert_eq!(ablation["without"][at]["engine"], played["pairings"][at]["opponent"]);
    }
    sandbox.assert_rebuilds("o", 0, &["ablation.csv", "report.html"]);
}

#[test]
#[cfg(unix)]
fn a_constant_of_the_build_is_swept_with_a_build_for_each_value() {
    let history = crate::revisions::History::new();
    history.commit("tt", "Start");
    let sandbox = &history.0;
    sandbox.write("mine.toml", "repo = 'repo'\nexe = 'engine'\nbuild = 'printf %s {PRESET} >spec && sh build'\n");
    sandbox
        .run("sweep quiet.epd -e mine.toml --set PRESET=nmp,lmr --depth 5 -o theirs")
        .exits(0)
        .says("is its default");
    sandbox.run("sweep quiet.epd -e nmp -e lmr --set tt=true --depth 5 -o ours").exits(0);
    let [theirs, ours] = ["theirs", "ours"].map(|run| sandbox.csv(&format!("{run}/sweep.csv")));
    assert_eq!((column(&theirs, "nodes"), history.builds()), (column(&ours, "nodes"), 2));

    let planted = sandbox.path("planted");
    let value = format!("PRESET=tt;touch {0};$(touch {0})", planted.display());
    sandbox.write("text.toml", "repo = 'repo'\nexe = 'engine'\nbuild = 'echo {PRESET} \"{PRESET}\" && sh build'\n");
    sandbox.run_with("sweep quiet.epd -e text.toml --depth 1 --set", &[&value]).exits(0);
    assert!(!planted.exists());
    sandbox.run("tune -e mine.toml,PRESET=nmp --set PRESET=1..3 --games 2").exits(2);
}

#[test]
#[cfg(unix)]
fn a_default_that_crashes_is_not_kept_and_a_retry_loses_no_games() {
    let sandbox = with_book(Sandbox::new(), 24);
    // With the margin at 2 it searches a position, but ends as soon as it is given moves.
    let filter = "while read -r line; do case $line in *'margin value 2') bad=1;; *moves*) [ \"$bad\" ] && exit;; esac; echo \"$line\"; done";
    sandbox.write("crash.sh", format!("{filter} | '{}'\n", env!("CARGO_BIN_EXE_plybench-engine")));
    let sweep =
        format!("sweep -e uci:sh,args=crash.sh,Hash=1,rfp.margin=2,nodes=50 --set rfp.margin=2,75 {GAMES} -o o");
    sandbox.run(&sweep).exits(3).prints("Use rfp.margin=75: the default forfeited 24 times");
    assert!(sandbox.read("o/best.toml").contains("= 75"));
    let retry = sandbox.run(&format!("{} --retry-failed", sweep.replace("1h", "30min")));
    retry.exits(3).prints("Use rfp.margin=75");
}
