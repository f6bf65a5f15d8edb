use std::collections::BTreeMap;
use std::path::Path;

use crate::support::{Row, Sandbox, column, shared};

const LADDER: [&str; 8] = ["minimax", "alphabeta", "ordered", "tt", "nmp", "lmr-2005", "lmr", "modern"];

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("no {column} in {row:?}"))
}

fn measures(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Row> {
    let rows = sandbox.csv(&format!("{folder}/claim-measures.csv"));
    rows.into_iter().map(|row| (row["measure"].clone(), row)).collect()
}

fn files_in(folder: &Path) -> usize {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { files_in(&path) } else { 1 }).sum()
}

#[test]
fn the_default_measures_the_ladder_and_judges_the_claims() {
    let sandbox = Sandbox::new();
    let command = "reproduce --first 3 --nodes 80k --out r -e lmr -e tt,ordering.history=true,name=<mine>";
    let output = sandbox.run(command).exits(0).prints("30 to 40");
    assert!(output.stdout.replace('\n', " ").contains("Claims 15, 16 and 19 to 21 need matches"));
    assert!(output.stdout.lines().all(|line| line.chars().count() <= 100) && output.stdout.contains("\n<mine> "));
    // Only so small a run has presets that miss the article.
    assert!(files_in(&sandbox.path("r")) - files_in(&sandbox.path("r/settings")) <= 100);

    let (headline, held_out) = (sandbox.csv("r/headline.csv"), sandbox.csv("r/held-out/summary.csv"));
    assert!(sandbox.read("r/headline.csv").starts_with("engine,article,ebf,ebf_low,ebf_high,depth_1ms,"));
    assert_eq!(column(&headline, "engine"), ["minimax", "alphabeta", "tt", "nmp", "lmr"]);
    assert_eq!(column(&headline, "article"), ["30 to 40", "11 to 14", "5.5", "3.5", "1.5"]);
    assert_eq!(column(&headline, "ebf_low"), column(&held_out, "ebf_low"));
    assert!(headline.iter().all(|row| number(row, "depth_1ms") <= number(row, "depth_100ms")));
    let [table, null_move, reductions] = [2, 3, 4].map(|row| number(&held_out[row], "ebf"));
    let answer = format!("from {table:.2} to {null_move:.2} to {reductions:.2}");
    assert!(output.stdout.lines().next().unwrap().contains(&answer) && output.stdout.matches(&answer).count() == 1);
    assert!(sandbox.read("r/report.html").contains(&answer));
    assert_eq!(sandbox.run("report r").exits(0).stdout, output.stdout);

    let summary = sandbox.csv("r/summary.csv");
    assert!(summary.iter().map(|row| row["engine"].as_str()).eq(LADDER.into_iter().chain(["<mine>"])));
    let claims = sandbox.csv("r/claims.csv");
    assert!(claims.iter().map(|row| number(row, "claim") as usize).eq(1..=21));
    let measures = measures(&sandbox, "r");
    // Where a setting was chosen on the bundled positions, the verdict rests on others.
    for rung in summary[..3].iter().chain(&sandbox.csv("r/held-out/summary.csv")[2..4]) {
        let claim = &measures[&format!("EBF of {}", rung["engine"])];
        assert_eq!(
            ["measured", "low", "high"].map(|it| &claim[it]),
            ["ebf", "ebf_low", "ebf_high"].map(|it| &rung[it])
        );
    }
    for claim in &claims {
        let (number, is_run) = (claim["claim"].as_str(), claim["verdict"] != "not run");
        // Claim 12 needs deeper trees than a test can afford.
        assert!(is_run != ["15", "16", "19", "20", "21"].contains(&number) || number == "12", "{claim:?}");
        assert!(!is_run || !claim["measured"].is_empty(), "{claim:?}");
        assert!(!is_run || sandbox.path(&format!("r/figures/{}.png", claim["figure"])).is_file(), "{claim:?}");
    }
    assert_eq!([&claims[6]["measured"], &claims[6]["verdict"]], ["1", "holds"], "alpha-beta is lossless");
    let shares: f64 = sandbox.csv("r/attribution.csv").iter().map(|row| number(row, "share")).sum();
    assert!((shares - 1.0).abs() < 1e-9);
    let steps = sandbox.csv("r/steps.csv");
    let engines: String = steps.iter().skip(6).map(|step| format!(" -e {}", step["spec"])).collect();
    sandbox.run(&format!("run --first 3 {engines} --out again")).exits(0);
    assert_eq!(column(&sandbox.csv("again/summary.csv"), "ebf"), column(&steps[6..], "ebf"));
    assert_eq!(measures["forbidden passes: two in a row, below beta, or with only pawns"]["measured"], "0");
    assert!(number(&measures["forbidden passes seen with two rules switched off"], "measured") > 0.0);
    // A pooled rate lies among its parts, if none is hidden.
    let levels = measures.iter().filter(|(name, _)| name.starts_with("All nodes removed at the level"));
    let levels: Vec<f64> = levels.map(|(_, row)| number(row, "measured")).collect();
    let pooled = number(&measures["All nodes that null move skips, not counting those below them"], "measured");
    assert!(levels.iter().any(|&it| it <= pooled) && levels.iter().any(|&it| it >= pooled), "{pooled}: {levels:?}");
    assert!(sandbox.read("r/claims.md").contains("chosen after seeing the EBF"));
    let of_nodes = number(&measures["alpha-beta's nodes as a power of minimax's, with move ordering"], "measured");
    assert!(claims[7]["remark"].contains(&format!("to the power {of_nodes:.2}")));
    assert!(number(&measures["nodes that null move saves in chess"], "measured") > 0.0);
    assert_eq!(measures["depth of Kaissa"]["extrapolated"], "false");
    assert_eq!(measures["depth of Deep Blue"]["extrapolated"], "true");

    let page = sandbox.read("r/report.html");
    assert!((1..=21).all(|n| page.contains(&format!(r#"id="claim-{n}""#))));
    assert!(page.contains(r#"href="https://habr.com"#) && output.stdout.contains("habr.com/ru/articles/1036214"));
    for claim in claims.iter().filter(|claim| claim["verdict"] != "not run") {
        let anchor = format!("figure-{}\"", claim["figure"]);
        assert!(page.contains(&format!("href=\"#{anchor}")) && page.contains(&format!("id=\"{anchor}")), "{claim:?}");
    }
    assert_eq!(page.matches("21 claims").count(), 1, "the tally stands once");
    assert!(page.contains("&lt;mine&gt;") && !page.contains("<mine>"));

    let verbose = sandbox.run(&format!("{command} --verbose")).exits(0).prints("Adding one technique at a time");
    let (printed, page) = (verbose.stdout.replace('\n', " "), sandbox.read("r/details/report.html"));
    assert!(sandbox.path("r/anatomy/report.html").is_file() && sandbox.path("r/details/figures/steps.png").is_file());
    for rung in summary.iter().filter(|rung| rung["engine"] != "minimax") {
        let Some(measure) = measures.get(&format!("EBF of {}", rung["engine"])) else { continue };
        let Ok(article) = measure["article"].parse::<f64>() else { continue };
        let misses = (number(rung, "ebf") / article - 1.0).abs() > 0.15;
        let sentence = format!("{} measures {:.2}, ", rung["engine"], number(rung, "ebf"));
        assert_eq!([printed.contains(&sentence), page.contains(&sentence)], [misses; 2], "{sentence}");
        let tried = |row: &Row| row["engine"].starts_with(&format!("{},", rung["engine"]));
        assert!(!misses || sandbox.csv("r/settings/summary.csv").iter().any(tried));
    }
}

#[test]
fn a_full_run_plays_matches_and_resumes_a_lost_stage() {
    let sandbox = Sandbox::new();
    let command = "reproduce --full --first 2 --nodes 3k --out r";
    sandbox.run(&format!("{command} --jobs 2")).exits(0);
    let played = sandbox.json("r/matches/tt-2-v-tt-1/match.json");
    let measured = number(&measures(&sandbox, "r")["Elo that ply 2 gains"], "measured");
    assert!((measured - played["elo"].as_f64().unwrap()).abs() < 1e-3);
    let claims = sandbox.csv("r/claims.csv");
    for (number, reason) in [(15, "stop at ply 2"), (16, "at depth 2"), (21, "scaled down")] {
        let claim = &claims[number - 1];
        assert!(claim["verdict"] == "not tested" && claim["remark"].contains(reason), "{claim:?}");
    }
    assert!(sandbox.read("r/matches/nmp-r3-3-v-tt-2/run.json").contains(r#""nmp.reduction": "3""#));
    let elo = |name: &str| sandbox.json(&format!("r/{name}/match.json"))["elo"].as_f64().unwrap();
    let gain = number(&measures(&sandbox, "r")["Elo that MultiCut gains in chess, in 4 games at 5 nodes"], "measured");
    assert!((gain - elo("matches/chess-multicut")).abs() < 1e-3);
    assert!(claims[18]["remark"].contains("5 nodes a move") && claims[19]["verdict"] == "not tested");
    assert!(measures(&sandbox, "r").contains_key("null move cuts that are wrong in checkers, without safeguards"));
    assert!(sandbox.path("r/matches/checkers-probcut/games.pdn").is_file());
    let whole = sandbox.read("r/claim-measures.csv");

    std::fs::remove_dir_all(sandbox.path("r/matches/tt-2-v-tt-1")).unwrap();
    sandbox.run("report r").exits(0).prints("Unfinished: matches/tt-2-v-tt-1.");
    assert_eq!(sandbox.csv("r/claims.csv")[14]["verdict"], "not run");
    sandbox.run(&format!("{command} --jobs 1")).exits(0).says("Resuming");
    assert_eq!(sandbox.read("r/claim-measures.csv"), whole);

    let journal = sandbox.read("r/matches/tt-2-v-tt-1/journal.jsonl");
    sandbox.run(&command.replace("--full", "--long")).exits(0);
    assert_eq!(sandbox.read("r/matches/tt-2-v-tt-1/journal.jsonl"), journal, "a long run reuses a full one");
    let name = "Elo that null move gains over MultiCut in chess, in 4 games at 100 nodes";
    assert!((number(&measures(&sandbox, "r")[name], "measured") - elo("long/chess-null-move-v-multicut")).abs() < 1e-3);
    std::fs::remove_dir_all(sandbox.path("r/long/tt-4-v-tt-3")).unwrap();
    sandbox.run("report r").exits(0).prints("Unfinished: long/tt-4-v-tt-3.");
    assert!(sandbox.csv("r/claims.csv")[14]["remark"].contains("stop at ply 3"));
    sandbox.run("compare r r").exits(0).prints("lmr-2005");
    sandbox.run("reproduce --first 2 --nodes 3k --out r").exits(2).says("effort.full");
}

#[test]
fn machines_play_on_budgets_that_are_scaled_alike_and_say_so() {
    let sandbox = Sandbox::new();
    let sides = |options: &str, out: &str| {
        sandbox.run(&format!("match {options} --games 2 --max-moves 3 --out {out}")).exits(0);
        let rows = sandbox.csv(&format!("{out}/standings.csv"));
        rows.iter().map(|row| format!("{}: {}", row["engine"], row["limits"])).collect::<Vec<_>>()
    };
    let scaled = ["Belle (scaled to 1/1,000): 18,000 nodes", "Kaissa (scaled to 1/1,000): 36 nodes"];
    assert_eq!(sides("-e belle -e kaissa --scale-down 1k", "given"), scaled);
    assert_eq!(sides("-e belle -e kaissa --nodes 18k", "fitted"), scaled);
    assert_eq!(sides("-e kaissa -e lmr", "whole"), ["Kaissa: 36,000 nodes", "lmr: 20,000 nodes"]);
    sandbox.run("match -e deep-blue -e kaissa --scale-down 1M").exits(2).says("leaves Kaissa nothing");
    sandbox.run("match -e tt -e lmr --scale-down 2").exits(2).says("is for machines");
}

#[test]
fn a_suite_of_the_user_s_gives_the_headline_and_the_verdicts() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.epd", "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - -\n");
    let output = sandbox.run("reproduce --suite mine.epd --nodes 20k --out r").exits(0);
    assert!(output.stdout.replace('\n', " ").contains("on 1 position of mine.epd, with 20,000 nodes"));
    assert!(output.stdout.lines().count() + output.stderr.lines().count() <= 30, "{output:?}");
    let table = &sandbox.csv("r/summary.csv")[3]["ebf"];
    assert_eq!(
        [&sandbox.csv("r/headline.csv")[2]["ebf"], &measures(&sandbox, "r")["EBF of tt"]["measured"]],
        [table; 2]
    );
}

#[test]
fn the_headline_says_when_it_leaves_out_a_position() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.epd", "8/8/4k3/8/8/4K3/4P3/8 w - -\n6k1/5ppp/8/8/8/8/8/R3K3 w - -\n");
    let output = sandbox.run("reproduce --suite mine.epd --nodes 3k --out r").exits(0);
    assert!(output.stdout.replace('\n', " ").contains("leaves out up to 1 position with"), "{output:?}");
}

#[test]
fn positions_that_show_nothing_give_no_verdicts() {
    let sandbox = Sandbox::new();
    sandbox.write("over.epd", "7k/5Q2/6K1/8/8/8/8/8 b - -\nR6k/8/6K1/8/8/8/8/8 b - -\n");
    sandbox.run("reproduce --suite over.epd --depth 2 --out r").exits(0);
    for claim in sandbox.csv("r/claims.csv") {
        assert_eq!([&claim["verdict"], &claim["measured"]], ["not run", ""], "{claim:?}");
    }
    sandbox.run("reproduce --suite missing.epd").exits(2).says("missing.epd");
    sandbox.run("reproduce -e lmr,nmp.reducton=3").exits(2).says("nmp.reduction");
}

#[test]
#[ignore = "needs ../shared and stockfish"]
fn an_outside_engine_joins_the_ladder() {
    let sandbox = Sandbox::new();
    std::fs::copy(shared("suites/bratko-kopec.epd"), sandbox.path("bk.epd")).unwrap();
    sandbox.run("reproduce --suite bk.epd --first 3 --nodes 20k -e uci:stockfish --out r").exits(0).prints("solved");
    let summary = sandbox.csv("r/summary.csv");
    assert_eq!(summary[8]["engine"], "uci:stockfish");
    assert!(number(&summary[8], "ebf") < number(&summary[3], "ebf"));
    assert!(sandbox.read("r/figures/progression.svg").contains("uci:stockfish"));
}
