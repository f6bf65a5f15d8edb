//! `plybench perft -e`, with plybench's own engine behind filters that change what it is told and what it prints.

use crate::outside::script;
use crate::support::{Sandbox, shared};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -\n";
const TOTAL: &str = r#"Nodes*) echo "$line""#;

/// Writes the engine `e`. `input` and `output` are arms of a shell's `case` on each `$line`.
fn filtered(sandbox: &Sandbox, input: &str, output: &str) {
    let filter = |arms| format!("while read -r line; do case $line in {arms};; *) echo \"$line\";; esac; done");
    sandbox
        .write("e", format!("{} | '{}' | {}\n", filter(input), env!("CARGO_BIN_EXE_plybench-engine"), filter(output)));
    sandbox.write("p.epd", CASTLING);
}

#[test]
fn a_right_engine_passes_in_every_form_and_a_fault_in_castling_is_named() {
    let no_queenside = r#"position*) echo "$line" | sed 's/ KQ/ K/; s/ Qk/ k/'"#;
    let by_command = r#""go perft"*) echo go depth 1;; perft*) echo "go $line""#;
    let as_info = r#"Nodes*) echo "info time 7 nodes ${line##* } nps 12";; [a-h][1-8]*) :"#;
    let numbered = r#"Nodes*) echo "${line##* } leaves in 0.25s";; [a-h][1-8]*) echo "1. ${line%:*} - ${line#*: }""#;
    for (input, output, deed) in [
        ("none) :", TOTAL, "misses e1c1 (O-O-O)"),
        ("none) :", numbered, "misses e1c1 (O-O-O)"),
        ("none) :", as_info, "misses castling O-O-O of White"),
        (by_command, r#"Nodes*) echo "${line##* }";; [a-h][1-8]*) :"#, "misses castling O-O-O of White"),
    ] {
        let (sandbox, line) = (Sandbox::new(), "perft p.epd -e uci:sh,args=e,name=e --depth 3");
        filtered(&sandbox, input, output);
        sandbox.run(line).exits(0).prints("e counts rightly in 1 position to depth 3 (13,744 leaves).");
        filtered(&sandbox, &format!("{no_queenside};; {input}"), output);
        let found = format!("in r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 it {deed}.");
        sandbox.run(line).exits(1).prints(&found).prints("p.epd:1: ").prints("counts 25 leaves, and there are 26");
    }
}

#[test]
fn an_engine_without_perft_is_refused_and_one_that_stops_answering_does_not_pass() {
    let sandbox = Sandbox::new();
    let searcher = script(&sandbox, "searcher", &[("perft", "echo Unknown command; echo $rest")]);
    sandbox.run(&format!("perft{searcher},timeout=500ms")).exits(2).says("it has no perft");
    sandbox.run("perft -e modern").exits(2).says("such as uci:");
    for (fault, status) in [("sleep 100", "no count within"), ("kill 0", "ended unexpectedly")] {
        filtered(&sandbox, &format!("\"go perft 2\") {fault}"), TOTAL);
        sandbox.run("perft p.epd -e uci:sh,args=e,timeout=3s").exits(3).prints("no count in 1 of 1").says(status);
    }
}

#[test]
#[ignore = "needs Debian's engines and the public suites"]
fn stockfish_and_ethereal_pass() {
    let sandbox = Sandbox::new();
    for engine in ["stockfish", "ethereal-chess"] {
        sandbox.run(&format!("perft -e uci:/usr/games/{engine} --depth 3")).exits(0).prints("rightly in 12 positions");
    }
    let file = shared("suites/perft-frc.epd");
    sandbox.run_with("perft -e uci:/usr/games/stockfish --first 20 --depth 3", &[file.to_str().unwrap()]).exits(0);
}

#[test]
fn a_deep_count_is_the_published_one_on_any_number_of_threads() {
    for jobs in [1, 3] {
        Sandbox::new().run(&format!("perft --depth 5 -j {jobs}")).exits(0).prints(";D4 197281 ;D5 4865609");
    }
}
