//! `anatomy` and `tree` for outside engines, and from saved traces.

use plybench_positions::{GameKind, Move, Suite};

use crate::outside::script;
use crate::support::{OWN_UCI_ENGINE, Output, Row, Sandbox};

/// One engine's rows of a file, without its name.
fn rows_of(sandbox: &Sandbox, file: &str, engine: &str) -> Vec<Row> {
    let mut rows = sandbox.csv(file);
    rows.retain_mut(|row| row.remove("engine").unwrap() == engine);
    assert!(!rows.is_empty(), "{file} has no {engine}");
    rows
}

/// An engine for the first bundled position that writes a search of these lines, or no trace.
fn writing(sandbox: &Sandbox, lines: Option<&str>) -> String {
    let write = lines.map(|lines| format!("printf 'plybench-trace 1\\nsearch 9000\\n{lines}' >\"$PLYBENCH_TRACE\";"));
    let position = Suite::bundled(GameKind::Chess).records.swap_remove(0).position;
    let legal = position.move_text(Move::Chess(position.as_chess().unwrap().legal_moves()[0]));
    script(sandbox, "hooked", &[("go", &format!("{} echo bestmove {legal}", write.unwrap_or_default()))])
}

#[test]
fn our_engine_has_the_same_anatomy_and_tree_through_its_trace() {
    let sandbox = Sandbox::new();
    let outside = format!("{OWN_UCI_ENGINE},Preset=lmr,name=traced");
    sandbox.run_with("anatomy --first 2 --depth 6 -e lmr --out a -e", &[&outside]).exits(0).prints("technique acts");
    for file in ["a/plies.csv", "a/trees.csv", "a/techniques_by_depth.csv"] {
        assert_eq!(rows_of(&sandbox, file, "traced"), rows_of(&sandbox, file, "lmr"), "{file}");
    }
    sandbox.run("tree --depth 5 --keep 200 -e lmr --out ours").exits(0);
    sandbox.run_with("tree --depth 5 --keep 200 --out theirs -e", &[&outside]).exits(0);
    assert_eq!(sandbox.json("theirs/tree.json")["nodes"], sandbox.json("ours/tree.json")["nodes"]);
}

#[test]
fn a_saved_trace_has_the_anatomy_of_its_searches_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.command("run --first 2 --depth 4 --jobs 1 --out r -e");
    Output::of(run.arg(format!("{OWN_UCI_ENGINE},Preset=nmp")).env("PLYBENCH_TRACE", "s.trace")).exits(0);
    sandbox.write("windows.trace", format!("\u{feff}{}", sandbox.read("s.trace").replace('\n', "\r\n")));
    sandbox.run("anatomy --first 2 --depth 4 -e nmp --out a").exits(0);
    for name in ["s.trace", "windows.trace"] {
        sandbox.run(&format!("anatomy --trace {name} --out {name}.out")).exits(0);
        assert_eq!(rows_of(&sandbox, &format!("{name}.out/plies.csv"), name), rows_of(&sandbox, "a/plies.csv", "nmp"));
    }
    sandbox.assert_rebuilds("s.trace.out", 0, &["techniques_by_depth.csv"]);
    sandbox.run("tree --trace s.trace --index 2 --keep 200 --out t").exits(0);
    sandbox.run("tree -e nmp --depth 4 --index 2 --keep 200 --out ours").exits(0);
    assert_eq!(sandbox.json("t/tree.json")["nodes"], sandbox.json("ours/tree.json")["nodes"]);
}

#[test]
fn a_saved_trace_holds_every_search_of_every_job_and_engine() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.command("run --first 6 --depth 4 --jobs 2");
    run.args(["a", "b"].map(|name| format!("--engine={OWN_UCI_ENGINE},Preset=nmp,name={name}")));
    Output::of(run.env("PLYBENCH_TRACE", "s.trace")).exits(0);
    sandbox.run("anatomy --trace s.trace --out saved").exits(0);
    sandbox.run("anatomy --first 6 --depth 4 -e nmp --out a").exits(0);
    let nodes = |file, engine| rows_of(&sandbox, file, engine)[0]["nodes"].parse::<u64>().unwrap();
    assert_eq!(nodes("saved/anatomy.csv", "s.trace"), 2 * nodes("a/anatomy.csv", "nmp"));

    // This engine opens the file again for each search.
    let engine = writing(&sandbox, Some("end\\n"));
    let mut run = sandbox.command(&format!("run --first 1 --jobs 1 --depth 1{engine}{engine},name=again"));
    Output::of(run.env("PLYBENCH_TRACE", "s.trace")).exits(0);
    assert_eq!(sandbox.read("s.trace"), "plybench-trace 1\nsearch 9000\nend\n".repeat(2));
}

#[test]
fn a_technique_keeps_the_name_that_its_engine_gives_it() {
    let sandbox = Sandbox::new();
    let search = "enter 0 - 2 -9001 9001\nenter 1 e2e4 1 -9001 9001\nreason <Razor>\nreturn 5\nreturn -5\niteration 2";
    sandbox.write("s.trace", format!("plybench-trace 1\nsearch 9000 startpos\n{search}\nend\n"));
    sandbox.run("anatomy --trace s.trace --out a").exits(0).prints("<Razor>");
    sandbox.run("tree --trace s.trace --out t").exits(0);
    let node = &sandbox.json("t/tree.json")["nodes"][1];
    assert_eq!([&node["ending"], &node["technique"], &node["cut"][0]["by"]], ["technique", "<Razor>", "<Razor>"]);
    assert!(!sandbox.read("t/tree.html").contains("<Razor>") && !sandbox.read("a/report.html").contains("<Razor>"));
}

#[test]
fn an_engine_whose_trace_is_missing_or_faulty_is_told_where_to_look() {
    for (lines, cause) in [
        (None, "wrote no trace"),
        (Some("enter 0 - 2 0 1\\n"), ":3: the trace is torn"),
        (Some("enter 0 - 2 0 1\\nenter 1 a1h7 1 0 1\\nend\\n"), ":4: `enter 1 a1h7 1 0 1`: the move is not legal"),
        (Some("enter 0 - 2 0 1\\nreturn 0\\nend\\n"), "has no `iteration` line"),
    ] {
        let sandbox = Sandbox::new();
        let engine = writing(&sandbox, lines);
        for command in ["anatomy", "tree"] {
            sandbox.run(&format!("{command} --depth 2{engine}")).exits(2).says(cause).says("docs/tracing.md");
        }
        assert!(!sandbox.path("runs").exists());
    }
}
