//! No command destroys a file that plybench did not write.

use std::process::Command;

use crate::support::{OWN_UCI_ENGINE, Output, Sandbox};

const CHECK: &str = "check --file b.json";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_suite();
    sandbox.run("baseline small.epd -e tt --depth 2 --file b.json").exits(0);
    sandbox
}

#[test]
fn a_name_that_plybench_chooses_is_refused_if_it_is_the_users() {
    let sandbox = sandbox();
    // A trend draws only what has moved.
    sandbox.run(&format!("{CHECK} --history h.jsonl --commit 1")).exits(0);
    sandbox.run(&format!("{CHECK} --history h.jsonl --commit 2 -e minimax,name=tt")).exits(1);
    sandbox.run("match -e tt -e nmp --depth 1 --games 2 --out run").exits(0);
    let (tree, trend) = ("tree startpos --depth 2 --paper --out .", "trend h.jsonl --paper --out .");
    for (line, file) in [
        (tree, "paper.tex"),
        (trend, "trend.csv"),
        ("trend h.jsonl --out e", "e/trend.html"),
        ("tree startpos --depth 2 --out a", "a/tree.json"),
        ("tree startpos --depth 2 --out b", "b/tree.png"),
        ("trend h.jsonl --paper --out c", "c/paper.tex"),
        ("trend h.jsonl --out d", "d/figures/trend-nodes.svg"),
        ("report run --paper", "run/paper.tex"),
    ] {
        sandbox.write(file, "mine");
        sandbox.run(line).exits(2).says(file).says("plybench did not write");
        assert_eq!(sandbox.read(file), "mine");
        std::fs::remove_file(sandbox.path(file)).unwrap();
        assert_eq!(sandbox.run(line).exits(0).stderr, "");
    }
}

#[test]
fn an_output_that_was_edited_or_named_is_kept_as_a_copy() {
    let sandbox = sandbox();
    sandbox.run(&format!("{CHECK} --out run")).exits(0);
    let summary = sandbox.read("run/summary.csv");
    sandbox.write("run/summary.csv", "mine");
    sandbox.run("report run").exits(0).says("summary.kept-1.csv");
    assert_eq!([sandbox.read("run/summary.csv"), sandbox.read("run/summary.kept-1.csv")], [&summary, "mine"]);

    for form in ["markdown", "junit", "json", "github-smaller", "github-bigger", "bencher"] {
        sandbox.write(form, r#"{"mine": 1}"#);
        let line = format!("{CHECK} --{form} {form}");
        sandbox.run(&line).exits(0).says(&format!("{form}.kept-1"));
        assert_eq!(sandbox.read(&format!("{form}.kept-1")), r#"{"mine": 1}"#);
        assert_eq!(sandbox.run(&line).exits(0).stderr, "", "its own {form} is replaced");
    }
}

#[test]
fn a_file_that_is_named_for_a_trace_is_kept_unless_it_is_one() {
    let sandbox = Sandbox::with_suite();
    sandbox.write("t", "mine");
    for _ in 0..2 {
        let mut command = sandbox.command("run small.epd --depth 1 -e");
        Output::of(command.arg(OWN_UCI_ENGINE).env("PLYBENCH_TRACE", sandbox.path("t"))).exits(0);
    }
    assert!(sandbox.read("t").starts_with("plybench-trace") && sandbox.read("t.kept-1") == "mine");
    assert!(!sandbox.path("t.kept-2").exists());
}

#[test]
fn a_new_runs_folder_stays_out_of_the_repository_and_the_users_own_is_left_alone() {
    for (own_file, status) in [(None, ""), (Some("runs/notes.txt"), "?? runs/\n")] {
        let sandbox = Sandbox::new();
        let git = |arguments: &[&str]| Output::of(Command::new("git").args(arguments).current_dir(sandbox.path("")));
        git(&["init"]).exits(0);
        own_file.inspect(|file| sandbox.write(file, "mine"));
        sandbox.run("tree startpos --depth 1").exits(0);
        assert_eq!(git(&["status", "--porcelain"]).exits(0).stdout, status);
    }
}
