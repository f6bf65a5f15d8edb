//! `plybench suite` and `plybench perft`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const MESSY: &str = "4k3/1P6/8/8/8/8/8/1N2K2R w K - bm O-O; am Nd2; dm 9; c0 \"O-O=10, b8=N=2\"; id \"one\";\n\
                     startpos bm e5;\n\
                     startpos\n";

#[test]
fn json_has_an_object_for_each_usable_line() {
    let sandbox = Sandbox::new();
    sandbox.write("s.epd", MESSY);
    let output = sandbox.run("suite s.epd --json").exits(0).says("s.epd:2: in `bm`, `e5` is not legal here");
    let objects: Vec<Value> = output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        objects,
        [
            json!({"line": 1, "id": "one", "fen": "4k3/1P6/8/8/8/8/8/1N2K2R w K - 0 1", "bm": ["e1g1"], "am": ["b1d2"],
               "dm": 9, "points": {"e1g1": 10, "b7b8n": 2}, "c0": "O-O=10, b8=N=2"}),
            json!({"line": 3, "id": null, "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
               "bm": [], "am": []}),
        ]
    );
}

#[test]
fn skips_are_counted_and_fatal_under_strict() {
    let sandbox = Sandbox::new();
    sandbox.write("s.epd", MESSY);
    sandbox.run("suite s.epd").exits(0).prints("2 positions, 1 with an answer; 0 repairs, 1 skipped.");
    assert_eq!(sandbox.run("suite s.epd --strict").exits(2).says("s.epd:2:").stdout, "");
    sandbox.run("suite missing.epd").exits(2).says("missing.epd");
}

#[test]
fn perft_checks_counts_up_to_the_depth_and_names_a_wrong_one() {
    let sandbox = Sandbox::new();
    sandbox.write("p.epd", "startpos ;D1 20 ;D2 400 ;D3 8903\nstartpos ;D5 4865609\n");
    sandbox.run("perft p.epd --depth 2").exits(0).prints("2 of 2 counts right").prints("Not checked: 1 position");
    sandbox.run("perft p.epd").exits(1).prints("p.epd:1: depth 3 has 8902 leaves, not 8903");
}

#[test]
fn perft_with_nothing_to_check_does_not_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("none.epd", "startpos\n");
    sandbox.run("perft none.epd").exits(2).says("no perft counts");
    sandbox.write("deep.epd", "startpos ;D5 4865609\n");
    sandbox.run("perft deep.epd --depth 4").exits(2).says("raise --depth");
}

#[test]
fn perft_with_no_depth_checks_every_position() {
    let sandbox = Sandbox::new();
    sandbox.write("deep.epd", "K1k5/8/P7/8/8/8/8/8 w - - ;D6 2217\nstartpos ;D1 20 ;D9 1\n");
    sandbox.run("perft deep.epd").exits(0).prints("2 of 2 counts right, 0 wrong, in 2 positions to depth 6");
}

#[test]
fn the_large_suite_stands_wherever_a_file_can() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run("suite bundled:large").exits(0).stdout;
    assert_eq!(listing.lines().last(), Some("1,000 positions, 1000 with an answer; 0 repairs, 0 skipped."));
    sandbox.run("baseline bundled:large --sample 3 -e lmr --depth 2").exits(0).prints("/300");
    sandbox.run("check").exits(0);
    sandbox.run("compare bundled:large --first 2 -e lmr -e nmp --depth 2").exits(0);
    sandbox.run("tree bundled:large --index 9 --depth 1").exits(0).prints("large 0009");
    sandbox.run("suite bundled:large --game connect6").exits(2).says("connect6 has no bundled:large");
}
