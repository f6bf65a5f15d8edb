//! `plybench tree`.

use serde_json::Value;

use crate::support::{Output, Sandbox};

fn nodes(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.json("t/tree.json")["nodes"].as_array().unwrap().clone()
}

#[test]
fn a_full_width_tree_has_the_perft_counts_and_every_format() {
    let sandbox = Sandbox::new();
    sandbox.run("tree startpos -e minimax --depth 2 --out t").exits(0).prints("421 nodes at depth 2");
    let nodes = nodes(&sandbox);
    assert_eq!([0, 1, 2].map(|ply| nodes.iter().filter(|node| node["ply"] == ply).count()), [1, 20, 400]);
    assert_eq!(sandbox.json("t/tree.json")["format"], 1);
    assert!(sandbox.read("t/tree.svg").contains("13 of 421 nodes are drawn"));
    assert_eq!(sandbox.read("t/tree.dot").matches("fillcolor").count(), 13);
    assert!(sandbox.read("t/tree.html").contains("Every node is here"));
    assert!(std::fs::read(sandbox.path("t/tree.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_deep_search_is_folded_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run("tree -e lmr --nodes 200k --keep 300 --out t").exits(0).prints("300 nodes kept");
    let nodes = nodes(&sandbox);
    let depth = sandbox.json("t/tree.json")["depth"].as_u64().unwrap() as usize;
    assert!(nodes.iter().filter(|node| node["principal"] == true).count() > depth);
    assert!(nodes.iter().any(|node| node["ending"] == "null_move" && node["cut"][0]["by"] == "null move"));
    assert!(nodes.iter().any(|node| node["via"] == "move" && node["reduction"] != 0));
    assert!(sandbox.read("t/tree.html").contains("are folded") && sandbox.read("t/tree.svg").len() < 300_000);
}

#[test]
fn a_position_comes_from_a_file_a_fen_or_moves() {
    let sandbox = Sandbox::new();
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    sandbox.write("s.epd", format!("8/8/8/8/8/k7/p7/K7 b - -\n{mate} id \"<b>\\\";\n"));
    sandbox.run("tree s.epd --index 2 --out t").exits(0).prints("score is #1, with the line Ra8#");
    assert!(!sandbox.read("t/tree.html").contains("<b>"));
    Output::of(sandbox.command("tree --out t").arg(mate)).exits(0).prints("Ra8#");
    Output::of(sandbox.command("tree startpos --out t --moves").arg("1. f3 e7e5 2.g4")).exits(0).prints("line Qh4#");
}

#[test]
fn connect6_has_a_tree_too() {
    let sandbox = Sandbox::new();
    Output::of(sandbox.command("tree --game connect6 --depth 2 --out t").arg("j10 i9k9")).exits(0);
    let child = &nodes(&sandbox)[1];
    assert_eq!(child["position"], format!("j10 i9k9 {}", child["move"].as_str().unwrap()));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("gone.epd", "gone.epd"),
        ("8/8/8", "neither a file nor a chess position"),
        ("--index 9999", "has only"),
        ("--id nobody", "no position called `nobody`"),
        ("startpos --moves e5", "move 1 of --moves"),
        ("startpos --nodes 3", "first iteration"),
        ("--game connect6 j10 -e net", "cannot be observed"),
        ("--keep 1M", "from 200 to 100k"),
    ] {
        sandbox.run(&format!("tree {line}")).exits(2).says(cause);
    }
    Output::of(sandbox.command("tree startpos --moves").arg("f3 e5 g4 Qh4")).exits(2).says("the game is over");
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn reproduce_draws_the_three_pictures_and_report_draws_them_again() {
    let sandbox = Sandbox::new();
    sandbox.run("reproduce --first 3 --nodes 5k --out r").exits(0);
    let pictures =
        || ["alphabeta", "null-move", "reductions"].map(|name| sandbox.read(&format!("r/figures/tree-{name}.svg")));
    let drawn = pictures();
    assert!(!drawn[0].contains("null move cut") && drawn[1].contains("null move cut"));
    assert_eq!(drawn.each_ref().map(|svg| svg.contains("plies reduced")), [false, false, true]);
    std::fs::remove_dir_all(sandbox.path("r/figures")).unwrap();
    sandbox.run("report r").exits(0);
    assert_eq!(pictures(), drawn);
}
