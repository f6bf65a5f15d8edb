use std::fs;
use std::time::{Duration, SystemTime};

use tempfile::tempdir;

use super::*;
use crate::figure::{Canvas, Figure};
use crate::page::{Page, Section};

fn output(folder: &Path) -> Output {
    Output::new(folder, &[])
}

fn page() -> Page {
    let inner = Section::new("More").figure(Figure::new("../a.b", "title", &[], Canvas::new(200.0, 10.0)));
    Page::new("<b> & c").section(Section::new("All").folded(inner))
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn addresses(folder: &Path, name: &str) -> Vec<String> {
    let html = text(folder, name);
    let all = html.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next());
    all.filter(|address| !address.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn figures_are_written_beside_the_page_and_say_if_the_run_is_partial() {
    let scratch = tempdir().unwrap();
    for note in [None, Some("Partial results: 1 of 2 jobs have finished.")] {
        output(scratch.path()).page("report.html", page().partial(note)).unwrap();
        assert!(scratch.path().join("figures/---a-b.png").is_file());
        for file in ["report.html", "figures/---a-b.svg"] {
            assert_eq!(text(scratch.path(), file).contains("Partial"), note.is_some(), "{file}");
        }
    }
}

#[test]
fn pages_link_down_and_back_and_a_sub_page_alone_finds_its_way_back() {
    let scratch = tempdir().unwrap();
    let (at, page) = (scratch.path(), || Page::new("<b> & c"));
    let write_games =
        |games: Output| games.write("d.pgn", "").and_then(|()| games.page("report.html", page())).unwrap();
    fs::write(at.join("diary.txt"), "the user's").unwrap();
    let whole = output(at);
    write_games(whole.part("games/10-a"));
    whole.part("games/2 #?").page("report.html", page()).unwrap();
    whole.part("steps").write("c.csv", "").unwrap();
    whole.write("a:b.csv", "").unwrap();
    whole.page("trend.html", page()).unwrap();
    let expected = ["games/2%20%23%3F/report.html", "games/10-a/report.html", "a%3Ab.csv", "steps/c.csv"];
    assert_eq!(addresses(at, "trend.html"), expected);
    assert_eq!(addresses(at, "games/10-a/report.html"), ["../../trend.html", "d.pgn"]);

    let before = text(at, "games/10-a/report.html");
    assert!(!before.contains("<b>"));
    write_games(output(&at.join("games/10-a")));
    assert_eq!(text(at, "games/10-a/report.html"), before);

    output(&at.join("stranger")).page("report.html", page()).unwrap();
    assert!(addresses(at, "stranger/report.html").is_empty());
}

#[test]
fn a_file_that_plybench_did_not_write_is_left_as_it_is() {
    for name in ["a.csv", "report.html", "figures/---a-b.png", "paper.tex", "paper/a-b.pdf"] {
        let scratch = tempdir().unwrap();
        let output = output(scratch.path()).for_paper(true);
        output.claim_folder().unwrap();
        files::write(&scratch.path().join(name), "mine").unwrap();
        output.remove(name).unwrap();
        let refusal = output.write("a.csv", "1").and_then(|()| output.page("report.html", page())).unwrap_err();
        assert!(refusal.path.ends_with(name) && refusal.to_string().contains("did not write"), "{refusal}");
        assert_eq!(text(scratch.path(), name), "mine");
    }
}

#[test]
fn its_own_file_is_replaced_and_an_edit_of_it_is_kept() {
    let scratch = tempdir().unwrap();
    let (at, output) = (scratch.path(), output(scratch.path()));
    for (content, edit) in [("1", None), ("2", Some("first edit")), ("3", Some("second edit")), ("4", None)] {
        output.write("a.csv", content).unwrap();
        assert_eq!(text(at, "a.csv"), content);
        edit.inspect(|edit| fs::write(at.join("a.csv"), edit).unwrap());
    }
    assert_eq!([text(at, "a.kept-1.csv"), text(at, "a.kept-2.csv")], ["first edit", "second edit"]);
    output.remove("a.csv").unwrap();
    assert!(!at.join("a.csv").exists() && !at.join("a.kept-3.csv").exists());
}

#[test]
fn a_folder_without_its_ledger_is_written_again_but_not_over_the_users_document() {
    for is_whole_folder in [true, false] {
        let scratch = tempdir().unwrap();
        let write = || {
            let _ = fs::remove_file(scratch.path().join(".plybench-files"));
            let output = output(scratch.path()).for_paper(true);
            if is_whole_folder { output.claim_folder() } else { output.claim_page("tree.html") }?;
            output.write("tree.json", "{}").and_then(|()| output.page("tree.html", page()))
        };
        write().and_then(|()| write()).unwrap();
        fs::write(scratch.path().join("paper.tex"), "mine").unwrap();
        assert!(write().unwrap_err().path.ends_with("paper.tex"));
        assert_eq!(text(scratch.path(), "paper.tex"), "mine");
    }
}

#[test]
fn an_edit_is_kept_in_a_folder_without_its_ledger_too() {
    for is_whole_folder in [true, false] {
        let scratch = tempdir().unwrap();
        let at = scratch.path();
        let write = || {
            let output = output(at).for_paper(true);
            if is_whole_folder { output.claim_folder() } else { output.claim_page("tree.html") }?;
            ["tree.json", "tree.dot"].iter().try_for_each(|name| output.write(name, "new"))?;
            output.page("tree.html", page())
        };
        write().unwrap();
        fs::remove_file(at.join(".plybench-files")).unwrap();
        for name in ["paper.tex", "tree.dot"] {
            let mut file = fs::File::options().append(true).open(at.join(name)).unwrap();
            file.write_all(b"my edit").unwrap();
            file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
        }
        write().and_then(|()| write()).unwrap();
        assert!(["paper.kept-1.tex", "tree.kept-1.dot"].iter().all(|name| text(at, name).ends_with("my edit")));
        assert!(["tree.kept-1.json", "tree.kept-2.dot", "paper.kept-2.tex"].iter().all(|name| !at.join(name).exists()));
    }
}
