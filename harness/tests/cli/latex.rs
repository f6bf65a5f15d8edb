//! `plybench report --paper`. `.ci/checks/paper.sh` compiles what it writes.

use std::collections::BTreeSet;
use std::fs;

use crate::support::Sandbox;

/// The names of a folder's files with this extension, without it.
fn stems(sandbox: &Sandbox, folder: &str, extension: &str) -> BTreeSet<String> {
    let names =
        fs::read_dir(sandbox.path(folder)).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| Some(name.strip_suffix(extension)?.to_owned())).collect()
}

#[test]
fn a_released_folder_gives_each_figure_and_table_of_its_page() {
    let sandbox = Sandbox::new();
    sandbox.write("old/run.json", include_str!("../fixtures/run-format-1/run.json"));
    sandbox.write("old/journal.jsonl", include_str!("../fixtures/run-format-1/journal.jsonl"));
    sandbox.run("report old").exits(0);
    assert!(!sandbox.path("old/paper").exists() && !sandbox.path("old/paper.tex").exists());

    sandbox.run("report old --paper").exits(0).prints("minimax").prints("paper.tex");
    let (figures, tables) = (stems(&sandbox, "old/paper", ".pdf"), stems(&sandbox, "old/paper", ".tex"));
    assert!(figures.contains("progression") && figures == stems(&sandbox, "old/figures", ".svg"), "{figures:?}");
    assert!(tables.iter().any(|name| sandbox.read(&format!("old/paper/{name}.tex")).contains("9,765")), "{tables:?}");
    let document = sandbox.read("old/paper.tex");
    for file in figures.iter().map(|it| format!("{it}.pdf")).chain(tables.iter().map(|it| format!("{it}.tex"))) {
        assert!(document.contains(&format!("{{paper/{file}}}")), "{file}");
    }
}

#[test]
fn a_page_in_a_subfolder_gets_its_own() {
    let sandbox = Sandbox::with_both_suites();
    sandbox.run("run quiet.epd -e tt -e lmr,name=a_b&c --depth 3 --out a").exits(0);
    sandbox.run("run quiet.epd -e tt -e lmr,name=a_b&c --depth 3 --out b").exits(0);
    sandbox.run("compare a b --out out").exits(0);
    sandbox.run("report out --paper").exits(0).prints("2 more pages");
    let figures = stems(&sandbox, "out/pair-2/paper", ".pdf");
    assert!(!figures.is_empty() && figures == stems(&sandbox, "out/pair-2/figures", ".svg"));
    assert!(sandbox.read("out/pair-2/paper.tex").contains(r"a\_b\&c"));
    assert!(sandbox.read("out/paper/method-facts.tex").contains("plybench"));
}

#[test]
fn a_tree_is_printed_by_its_own_command() {
    let sandbox = Sandbox::new();
    sandbox.run("tree startpos --depth 3 --order search --scores white --out t --paper").exits(0).prints("1 figure");
    assert_eq!(stems(&sandbox, "t/paper", ".pdf"), ["tree".to_owned()].into());
    assert!(sandbox.read("t/paper.tex").contains("All values are for White"));
    sandbox.run("report t --paper").exits(2).says("repeat `plybench tree`");
}

#[test]
fn a_file_in_the_way_is_named() {
    let sandbox = Sandbox::with_suite();
    sandbox.run("run small.epd -e tt --depth 1 --out out").exits(0);
    sandbox.write("out/paper", "");
    sandbox.run("report out --paper").exits(2).says("cannot write").says("paper");
}
