use crate::support::{Output, Sandbox};

#[test]
fn one_position_gives_the_papers_table_and_a_board() {
    let sandbox = Sandbox::new();
    // Black's three in a row on two lines win by force.
    let position = "j10 a1a3 k10l10 s1s3 j11j12 a19c19";
    Output::of(sandbox.command("ensemble --depth 2 --out o --position").arg(position))
        .exits(0)
        .prints("Black to move")
        .prints("road score")
        .prints("Parallel speed-up: ");
    let rows = sandbox.csv("o/proposals.csv");
    assert_eq!(rows.iter().map(|row| &row["searcher"]).collect::<Vec<_>>(), ["dfs", "minimax", "alphabeta", "net"]);
    assert_eq!([&rows[0]["score"], &rows[0]["chosen"]], ["#2", "true"]);
    let board = sandbox.read("o/figures/proposals.svg");
    assert!(rows.iter().all(|row| board.contains(&format!("{} {}", row["searcher"], row["stones"]))));
    assert!(board.contains(&format!("chosen: {}", rows[0]["stones"])));
}

#[test]
fn a_suite_gives_shares_that_match_its_rows_and_can_be_rebuilt() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("ensemble --first 8 --nodes 2k --out o").exits(0).prints("as the only proposer").stdout;
    let (rows, summary) = (sandbox.csv("o/proposals.csv"), sandbox.json("o/summary.json"));
    assert_eq!(rows.len(), 32);
    for standing in summary["searchers"].as_array().unwrap() {
        for column in ["chosen", "paper_chosen"] {
            let own = rows.iter().filter(|row| row["searcher"] == standing["searcher"].as_str().unwrap());
            assert_eq!(standing[column]["value"], own.filter(|row| row[column] == "true").count() as f64 / 8.0);
        }
    }
    assert!(summary["speedup"]["value"].as_f64().unwrap() > 0.0);
    assert_eq!(sandbox.run("report o").exits(0).stdout, printed);
    sandbox.run("ensemble --first 8 --nodes 3k --out o").exits(2);
    sandbox.write("o/journal.jsonl", sandbox.read("o/journal.jsonl").trim_end());
    sandbox.run("report o").exits(0).prints("Partial results: 7 of 8");
}

#[test]
fn what_it_cannot_do_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.run("ensemble -e alphabeta").exits(2).says("`alphabeta` is not an ensemble");
    sandbox.run("ensemble -e ensemble,judge=best").exits(2).says("`judge` must be");
    for (position, cause) in [("j10 j10k10", "j10 is taken"), ("j10 a6b5 s1s3 c4d3 s5s7 e2f1", "the game is over")] {
        Output::of(sandbox.command("ensemble --position").arg(position)).exits(2).says(cause);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn members_are_chosen_in_a_spec_a_file_or_a_sweep() {
    let sandbox = Sandbox::new();
    sandbox.write("pair.toml", "preset = 'ensemble'\ndfs.mode = 'abstain'\n[ensemble]\nmembers = 'alphabeta+dfs'");
    sandbox.run("engines --game connect6").exits(0).prints("any of dfs+minimax+alphabeta+net");
    sandbox.run("engines --game connect6 pair.toml").exits(0).prints(" dfs+alphabeta");

    // Of these three positions only the last is a forced win.
    sandbox.run("ensemble -e pair.toml --first 3 --nodes 4k --out o").exits(0);
    let rows = sandbox.csv("o/proposals.csv");
    let searchers: Vec<_> = rows.iter().map(|row| &row["searcher"]).collect();
    assert_eq!(searchers, ["alphabeta", "alphabeta", "dfs", "alphabeta"]);
    assert_eq!(sandbox.json("o/summary.json")["searchers"].as_array().unwrap().len(), 2);

    sandbox.run("sweep --game connect6 -e ensemble --vary ensemble.members --first 1 --nodes 200 --out s").exits(0);
    // Every set but the empty one, and the `lossless` reference.
    assert_eq!(sandbox.csv("s/summary.csv").len(), 15 + 1);
}
