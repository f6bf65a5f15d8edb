//! The commands that chess has, with `--game connect6`.

use crate::support::Sandbox;

#[test]
fn run_ranks_the_ladder_and_dfs_finds_the_labelled_wins() {
    let sandbox = Sandbox::new();
    let line = "run --game connect6 -e minimax -e alphabeta,quiescence=false -e dfs -e net -e ensemble --first 2";
    sandbox.run(&format!("{line} --depth 3 --out ladder")).exits(0);
    let summary = sandbox.csv("ladder/summary.csv");
    let nodes = |engine: usize| summary[engine]["nodes"].parse::<u64>().unwrap();
    assert!(nodes(1) * 2 < nodes(0) && nodes(3) == 2, "{summary:?}");

    sandbox.run("run --game connect6 -e dfs,dfs.width=1000 --first 15 --nodes 10k --out wins").exits(0);
    for row in sandbox.csv("wins/positions.csv") {
        assert_eq!(row["solved"], if row["id"].starts_with("win") { "true" } else { "" }, "{row:?}");
    }
}

#[test]
fn a_baseline_holds_until_a_weight_changes() {
    let sandbox = Sandbox::new();
    sandbox.run("baseline --game connect6 -e tt,name=mine -e ensemble --first 3 --depth 2 --file base.json").exits(0);
    sandbox.run("check --file base.json").exits(0);
    sandbox.run("check --file base.json -e tt,eval.road2=40,name=mine").exits(1).prints("ensemble: unchanged");
}

#[test]
fn compare_and_sweep_take_connect6s_settings() {
    let sandbox = Sandbox::new();
    let limits = "--game connect6 --first 2 --depth 2";
    sandbox.run(&format!("compare -e alphabeta -e alphabeta,moves.turns=4 {limits}")).exits(0).prints("moves.turns=4");
    sandbox.run(&format!("sweep -e minimax --vary moves.turns=3,9 {limits} --out o")).exits(0);
    let nodes: Vec<u64> = sandbox.csv("o/summary.csv").iter().map(|row| row["nodes"].parse().unwrap()).collect();
    assert!(nodes[0] * 2 < nodes[1], "{nodes:?}");
}

#[test]
fn a_match_writes_sgf_that_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.run("match --game connect6 -e ensemble -e dfs --games 4 --nodes 1k --out o").exits(0);
    let result = sandbox.json("o/match.json");
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|count| result[count].as_u64().unwrap());
    let games = sandbox.read("o/games.sgf");
    let won = |game: &&str| game.contains("PB[ensemble]") == game.contains("RE[B+]") && !game.contains("RE[0]");
    assert_eq!((wins + draws + losses, games.lines().filter(won).count() as u64), (4, wins));
    sandbox.run("suite o/games.sgf --game connect6 --strict").exits(0).prints("0 skipped");
}

#[test]
fn the_search_sees_a_win_that_starts_with_a_single_threat() {
    let sandbox = Sandbox::new();
    // Cloudict won a game from here with i7i11, which the generator must value enough to list.
    sandbox.write("won.txt", "j10 i8h10 j11i12 j8i9 g11h11; dm 6");
    sandbox.run("run won.txt --game connect6 -e lmr -e dfs --nodes 100k --out o").exits(0);
    let rows = sandbox.csv("o/positions.csv");
    assert_eq!([&rows[0]["solved"], &rows[1]["solved"]], ["true", "false"]);
}

#[test]
fn replay_takes_connect6_games() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;FF[4]PB[Ann]PW[Bo];B[j10];W[a6b5];B[s1s3];W[c4d3];B[s5s7];W[e2f1])");
    sandbox.run("replay game.sgf --game connect6 -e tt --depth 2 --out o").exits(0).prints("Ann");
    assert!(sandbox.read("o/report.html").contains("d3c4"));
}
