//! `trend`.

use crate::revisions::{History, RECIPE};
use crate::support::{Sandbox, column};

const WITH_GAMES: &str = "trend --repo repo --build ./build --exe engine --game-nodes 200";
const TREND: &str = "trend --repo repo --build ./build --exe engine --game-nodes 200 --budget 0";

/// A commit for each SPEC, whose subject is its number.
fn history_of(specs: &[&str]) -> (History, Vec<String>) {
    let history = History::new();
    let hashes =
        specs.iter().zip(1..).map(|(spec, number)| history.commit(spec, &format!("Commit {number}"))).collect();
    (history, hashes)
}

#[test]
fn of_ten_commits_the_wasteful_the_harmless_and_the_broken_are_named_and_a_second_run_builds_nothing() {
    let (nudged, harmed) = ("lmr,lmr.growth=66", "lmr,lmr.growth=66,tt=false");
    let (history, hashes) = history_of(&["lmr", "lmr", nudged, nudged, "broken", nudged, harmed, harmed, harmed]);
    let (sandbox, subject) = (&history.0, "=Say \"<b>\", then é");
    history.commit(harmed, subject);
    let line = format!("{TREND} --git main --first 24 --depth 5");
    let output = sandbox.run(&format!("{line} --out a")).exits(3).says("search.c:7: error");
    output.prints("2 of 10 commits changed the search: 2 within noise. 1 could not be measured.");
    assert!(sandbox.read("a/trend.html").contains("With no games played, any commit that changed the search may"));
    let rows = sandbox.csv("a/trend.csv");
    let same = "unchanged";
    assert_eq!(column(&rows, "verdict"), ["", same, "noise", same, "failed", same, "noise", same, same, same]);
    assert_eq!(column(&rows, "work"), ["", "same", "noise", "same", "", "same", "more", "same", "same", "same"]);
    assert_eq!(column(&rows, "hash")[..9], hashes);
    assert_eq!([&rows[5]["against"], &rows[2]["date"]], [&hashes[3], "2020-01-03T12:00:00Z"]);
    assert!(rows[9]["subject"].ends_with(subject) && rows[6]["nodes_ratio_low"].parse::<f64>().unwrap() > 1.02);
    sandbox.run(&format!("run bundled:large --first 24 --depth 5 -e {harmed} --out direct")).exits(0);
    assert_eq!(rows[6]["nodes"], sandbox.csv("direct/summary.csv")[0]["nodes"]);

    let page = sandbox.read("a/trend.html");
    assert!(page.contains("search.c:7: error") && !page.contains("\"<b>") && !page.contains("failed its check"));
    assert!(sandbox.path("a/figures/trend-nodes.svg").exists() && !sandbox.path("a/figures/trend-depth.svg").exists());

    assert_eq!(history.builds(), 10);
    sandbox.run(&format!("{TREND} --git main --first 1 --depth 1 --out b")).exits(3).says("search.c:7: error");
    assert_eq!(history.builds(), 10);
    sandbox.run(&format!("{TREND} --git main --first 1 --depth 1 --out b --retry-failed")).exits(3);
    assert_eq!(history.builds(), 11);
}

#[test]
fn shards_build_their_own_commits_and_a_merged_range_can_grow_and_get_games() {
    let (history, hashes) = history_of(&["tt", "tt", "nmp", "nmp"]);
    let (sandbox, line) = (&history.0, format!("{TREND} quiet.epd --git {}.. --depth 4", hashes[0]));
    sandbox.run(&format!("{line} --shard 1/2 --out one")).exits(0).prints("2 of 4 commits have finished");
    assert_eq!(history.builds(), 2);
    sandbox.run(&format!("{line} --shard 2/2 --out two")).exits(0);
    sandbox.run("merge two one --out all").exits(0);
    let rows = sandbox.csv("all/trend.csv");
    assert_eq!([column(&rows, "hash"), column(&rows, "against")], [&hashes[1..], &hashes[..3]]);
    assert_eq!(column(&rows, "changed"), ["0", "6", "0"]);

    history.commit("minimax", "Forget everything");
    sandbox.run(&format!("{line} --out all --games 2")).exits(0).says("4 of 5 commits had finished");
    let rows = sandbox.csv("all/trend.csv");
    assert_eq!((column(&rows, "games"), rows[0]["elo"].parse()), (vec!["2"; 4], Ok(0.0)));
    std::fs::remove_dir_all(sandbox.path(".cache")).unwrap();
    sandbox.assert_rebuilds("all", 0, &["trend.csv", "trend.html"]);
    assert_eq!(history.builds(), 5);
}

#[test]
fn a_range_follows_the_first_parents_or_its_tags_or_every_nth() {
    let (history, _) = history_of(&["tt"; 5]);
    for line in ["tag v1 HEAD~4", "tag -am release v2 HEAD~2", "checkout -q -b side HEAD~1"] {
        history.git(line);
    }
    history.commit("tt", "Aside");
    for line in ["tag v3", "checkout -q main", "merge -q --no-ff -m Merge side"] {
        history.git(line);
    }
    let run = |choice: &str| history.0.run(&format!("{TREND} small.epd --first 1 --depth 1 --out a --git {choice}"));
    for (choice, subjects) in [
        ("v2..", &["Commit 4", "Commit 5", "Merge"][..]),
        ("v1..main --every 2", &["Commit 3", "Commit 5", "Merge"]),
        ("main --every 4", &["Commit 1", "Commit 5", "Merge"]),
        ("v1..main --tags", &["Commit 3", "Aside"]),
    ] {
        run(choice).exits(0);
        assert_eq!(column(&history.0.csv("a/trend.csv"), "subject"), subjects, "{choice}");
        std::fs::remove_dir_all(history.0.path("a")).unwrap();
    }
    history.commit("nmp", "Add null move");
    history.git("tag v4");
    let line = format!("{TREND} quiet.epd --depth 4 --git v1..main --tags --margin nodes=10000%,accuracy=100");
    history.0.run(&line).exits(0).prints("1 within noise").prints("since v3: nodes");
    for (choice, why) in [
        ("main..v1", "has no commits"),
        ("nowhere..main", "nowhere"),
        ("main~2...side", "not one line of history"),
        ("main~3..main~2 --tags", "has a tag"),
        ("main -e lmr", "must be a `git:` one"),
    ] {
        run(choice).exits(2).says(why);
    }
    history.0.run("trend --git main").exits(2).says("--build make");
    history.0.run("trend history.jsonl --depth 3").exits(2).says("--git");
}

#[test]
fn a_history_of_checks_keeps_verdicts_and_does_not_draw_an_accepted_change_as_a_failure() {
    let sandbox = Sandbox::with_both_suites();
    sandbox.run("baseline bundled:large --first 24 -e lmr,name=a --depth 5").exits(0);
    let check = "check --significant --history h.jsonl --commit";
    sandbox.run(&format!("{check} one")).exits(0);
    sandbox.run(&format!("{check} two -e lmr,tt=false,name=a --accept")).exits(0);
    sandbox.run(&format!("{check} three")).exits(0);
    sandbox.run("trend h.jsonl --out a").exits(0).prints("1 of 3 commits changed the search: 1 worse.");
    assert_eq!(column(&sandbox.csv("a/trend.csv"), "verdict"), ["unchanged", "worse", "unchanged"]);
    assert!(!sandbox.read("a/figures/trend-nodes.svg").contains("failed its check"));
    sandbox.run(&format!("{check} four -e tt,name=a")).exits(1);
    sandbox.run("trend h.jsonl --out a").exits(0);
    assert!(sandbox.read("a/figures/trend-nodes.svg").contains("failed its check"));
}

#[test]
fn the_finding_claims_no_more_than_was_measured() {
    let (history, _) = history_of(&["tt", "tt", "lmr"]);
    let run = |more: &str| history.0.run(&format!("{TREND} quiet.epd {more}"));
    run("--git main~2..main~1 --time 5ms --margin nodes=10000% --out clock")
        .exits(0)
        .prints("0 of 1 commit clearly changed the search.")
        .prints("noise does not count");
    run("--git main~1.. --depth 5 --out unlabelled").exits(0).prints("1 within noise").prints(" less ");
    run("--git main --depth 1 --set Unknown=1 --out none")
        .exits(3)
        .prints("No two commits have been compared. 3 could");
}

#[test]
fn shards_merge_wherever_their_repositories_are() {
    let (history, _) = history_of(&["tt", "tt"]);
    history.git("clone --quiet . ../elsewhere");
    let line = format!("{TREND} small.epd --first 1 --depth 1 --git main");
    history.0.run(&format!("{line} --shard 1/2 --out one")).exits(0);
    history.0.run(&format!("{} --shard 2/2 --out two", line.replace("--repo repo", "--repo elsewhere"))).exits(0);
    history.0.run("merge one two --out all").exits(0);
    assert_eq!(column(&history.0.csv("all/trend.csv"), "verdict"), ["", "unchanged"]);
}

#[test]
fn a_range_that_moves_with_new_commits_goes_on_in_its_folder() {
    let (history, _) = history_of(&["tt"; 4]);
    let run = |out: &str, choice: &str| {
        history.0.run(&format!("{TREND} small.epd --first 1 --depth 1 --out {out} --git {choice}"))
    };
    let choices = [("last", "HEAD~2.."), ("every", "main --every 2"), ("both", "HEAD~3.. --every 2")];
    for (out, choice) in choices {
        run(out, choice).exits(0);
    }
    for number in [5, 6, 7] {
        history.commit("tt", &format!("Commit {number}"));
    }
    for ((out, choice), numbers) in choices.into_iter().zip(["3 4 5 6 7", "1 3 4 5 7", "3 4 6 7"]) {
        run(out, choice).exits(0);
        let subjects = column(&history.0.csv(&format!("{out}/trend.csv")), "subject").join(" ");
        assert_eq!(subjects.replace("Commit ", ""), numbers, "{choice}");
    }
    assert_eq!(history.builds(), 7);
    // Neither older commits nor those in between can be added at the end.
    run("last", "main").exits(2);
    run("every", "main").exits(2);
}

#[test]
fn steps_within_the_margin_are_added_up() {
    let (history, _) = history_of(&["lmr", "nmp", "tt"]);
    let line = format!("{TREND} quiet.epd --git main --depth 5");
    history.0.run(&format!("{line} --out steps")).exits(0);
    let lows = history.0.csv("steps/trend.csv").into_iter().flat_map(|row| row["nodes_ratio_low"].parse::<f64>());
    let margin = (lows.fold(1.0, f64::max) - 1.0) * 100.0 + 1.0;
    let output = history.0.run(&format!("{line} --margin {margin}% --out sum")).exits(0);
    output
        .prints("2 within noise. 1 had no earlier result to be compared with. In all, from")
        .prints(": more work: nodes");
}

#[test]
fn a_check_is_charged_with_its_own_change_and_not_with_the_clocks() {
    let sandbox = Sandbox::with_both_suites();
    sandbox.run("baseline quiet.epd -e lmr,name=a --depth 5").exits(0);
    for (file, mode, finding) in [
        ("exact", "", "2 of 3 commits changed the search."),
        ("judged", "--significant", "2 of 3 commits changed the search: 1 worse and 1 on top of an earlier change."),
    ] {
        for (commit, engine) in [("one", "tt"), ("two", "tt"), ("three", "tt,aspiration.window=40,pvs=false")] {
            sandbox.run(&format!("check {mode} -e {engine},name=a --history {file} --commit {commit}")).exits(1);
        }
        sandbox
            .run(&format!("trend {file} --out {file}-trend"))
            .exits(0)
            .prints(finding)
            .prints("has failed since one. In all, for a up to");
    }
    sandbox.run("baseline quiet.epd -e lmr --time 3ms --threshold depth=99 --file timed.json").exits(0);
    for commit in ["one", "two", "three"] {
        sandbox.run(&format!("check --file timed.json --history timed --commit {commit}")).exits(0);
    }
    sandbox.run("trend timed --out timed-trend").exits(0).prints("0 of 3 commits clearly changed the search.");
}

#[test]
fn checks_against_a_base_are_drawn_in_the_order_of_their_commits() {
    let (history, hashes) = history_of(&["modern", "lmr", "minimax,quiescence=false", "broken"]);
    let sandbox = &history.0;
    for (at, budget, status) in [(3, "0", 3), (2, "10min", 1), (1, "0", 0)] {
        let engines = format!("-e git:{},{RECIPE},name=mine --base {}", hashes[at], hashes[at - 1]);
        sandbox.run(&format!("check {engines} --game-nodes 200 --budget {budget} --history h.jsonl")).exits(status);
    }
    sandbox.run("trend h.jsonl --out a").exits(0).prints(&format!("got worse at {}.", &hashes[2][..7]));
    let rows = sandbox.csv("a/trend.csv");
    assert_eq!([column(&rows, "hash"), column(&rows, "against")], [&hashes[1..], &hashes[..3]]);
    assert_eq!(column(&rows, "verdict"), ["noise", "worse", "failed"]);
    assert!(rows[1]["elo_high"].parse::<f64>().unwrap() < 0.0 && rows[0]["speed_ratio"].parse::<f64>().is_ok());
    assert!(sandbox.read("a/figures/change-elo.svg").contains(&hashes[2][..7]));
}

#[test]
fn games_name_the_commit_that_lost_strength_though_it_saves_work() {
    let (nudged, harmed) = ("modern,lmr.growth=66", "modern,lmr.growth=66,rfp.margin=0,quiescence=false");
    let (history, hashes) = history_of(&["modern", nudged, nudged, harmed, harmed]);
    let (sandbox, culprit) = (&history.0, &hashes[3][..7]);
    let line = format!("{WITH_GAMES} --git main --first 24 --depth 4 --out a");
    sandbox.run(&format!("{line} --budget 0")).exits(0).prints("With no games played");
    assert!(!sandbox.path("a/matches").exists());

    let output = sandbox.run(&line).exits(0);
    assert!(output.stdout.starts_with(&format!("{culprit} \"Commit 4\" lost ")), "{output:?}");
    let rows = sandbox.csv("a/trend.csv");
    assert_eq!(column(&rows, "verdict"), ["", "noise", "unchanged", "worse", "unchanged"]);
    let number = |row: usize, name: &str| rows[row][name].parse::<f64>().unwrap();
    assert!(
        rows[3]["work"] == "less" && number(3, "elo_high") < 0.0 && number(3, "rating_high") < number(2, "rating_low")
    );
    let page = sandbox.read("a/trend.html");
    assert!(page.find("Commit 4").unwrap() < page.find("Commit 2").unwrap(), "the worse commit leads");
    assert!(sandbox.read("a/figures/trend-elo.svg").contains(culprit));

    // Neither repeating the command nor `report` plays again.
    assert_eq!(sandbox.run(&line).exits(0).stdout, output.stdout);
    sandbox.assert_rebuilds("a", 0, &["trend.csv", "trend.html"]);
    sandbox.keep_jobs("a/probes", |job| job < 2);
    sandbox.run("report a").exits(0).prints("Partial results");
}

#[test]
fn a_range_that_changes_no_search_plays_no_games_even_if_its_engine_leaks_state() {
    let history = History::new();
    let filter = "while read -r line; do case $line in ucinewgame|*'Clear Hash') continue;; esac; echo \"$line\"; done";
    history.0.write("repo/leaky", format!("#!/bin/sh\n{filter} | '{}' uci -e lmr\n", env!("CARGO_BIN_EXE_plybench")));
    history.git("add --chmod=+x leaky");
    for subject in ["First", "Second"] {
        history.commit("lmr", subject);
    }
    let line = "trend quiet.epd --repo repo --build true --exe leaky --git main --depth 4 --game-nodes 200 --out a";
    history.0.run(line).exits(0).prints("0 of 2 commits changed the search.");
    assert_eq!(column(&history.0.csv("a/trend.csv"), "verdict"), ["", "unchanged"]);
    assert!(history.0.read("a/trend.html").contains("restart=true") && !history.0.path("a/matches").exists());
}
