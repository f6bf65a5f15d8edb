//! Every kind of experiment, cut short or with failed jobs, claims only what its finished jobs show.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Output, Sandbox};

/// The positions that every engine has finished in a ragged run.
const SHARED: usize = 3;
const GAME: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

struct Experiment {
    sandbox: Sandbox,
    line: &'static str,
    page: &'static str,
    /// The journal of the whole run, in the order of its jobs.
    jobs: Vec<Value>,
}

impl Experiment {
    fn run(sandbox: Sandbox, line: &'static str) -> Self {
        sandbox.write("game.pgn", GAME);
        let output = sandbox.run(&format!("{line} --out whole"));
        assert!(matches!(output.code, Some(0 | 1)), "{output:?}");
        let mut jobs: Vec<Value> = sandbox.read("whole/journal.jsonl").lines().map(|it| it.parse().unwrap()).collect();
        jobs.sort_by_key(|entry| entry["job"].as_u64());
        let page = if line.starts_with("trend") { "trend.html" } else { "report.html" };
        Self { sandbox, line, page, jobs }
    }

    fn of_suite(line: &'static str) -> Self {
        Self::run(Sandbox::with_both_suites(), line)
    }

    fn report(&self, folder: &str, jobs: impl IntoIterator<Item = Value>) -> Output {
        self.sandbox.write(&format!("{folder}/run.json"), self.sandbox.read("whole/run.json"));
        self.sandbox
            .write(&format!("{folder}/journal.jsonl"), String::from_iter(jobs.into_iter().map(|it| format!("{it}\n"))));
        let output = self.sandbox.run(&format!("report {folder}"));
        let has_nonsense = output.stdout.contains("NaN") || !matches!(output.code, Some(0 | 1 | 3));
        assert!(!has_nonsense, "{folder}: {output:?}");
        output
    }

    /// The notices and the lead of a folder's page, if it has one.
    fn top_of_page(&self, folder: &str) -> Option<String> {
        let html = fs::read_to_string(self.sandbox.path(folder).join(self.page)).ok()?;
        Some(html.split_once("</h1>")?.1.split_once("</header>")?.0.split("<nav>").next()?.to_lowercase())
    }

    /// The terminal, the page and each figure say that a run is partial, wherever it was cut.
    fn says_when_it_is_partial(self) -> Self {
        for cut in HashSet::from([0, self.jobs.len() / 2, self.jobs.len() - 1]) {
            let folder = format!("cut-{cut}");
            let said = self.report(&folder, self.jobs[..cut].to_vec()).stdout;
            assert!(said.contains("Partial"), "{folder}:\n{said}");
            let top = self.top_of_page(&folder);
            assert!(top.as_ref().map_or(cut == 0, |top| top.contains("class=\"notice\">partial")), "{folder}: {top:?}");
            for figure in fs::read_dir(self.sandbox.path(&folder).join("figures")).into_iter().flatten() {
                let (path, is_marked) = (figure.unwrap().path(), |svg: String| svg.contains("Partial"));
                assert!(fs::read_to_string(&path).map_or(true, is_marked), "{}", path.display());
            }
        }
        self
    }

    /// A failure shows in the status, in the terminal and at the top of the page.
    fn says_when_jobs_failed(self) -> Self {
        let jobs = self.jobs.iter().enumerate().map(|(at, job)| if at % 2 == 1 { failed(job) } else { job.clone() });
        let said = self.report("failed", jobs).exits(3).stdout.to_lowercase();
        let tells = |text: &str| ["fail", "could not be"].iter().any(|words| text.contains(words));
        let said = said.lines().filter(|line| !line.contains(self.page)).collect::<String>();
        assert!(tells(&said), "{said}");
        let top = self.top_of_page("failed").unwrap();
        assert!(tells(&top), "{top}");
        self
    }

    /// Beyond the first positions, only one engine has each position, and the others' jobs are missing or have failed.
    /// What compares the engines must then be as in a whole run of those first positions.
    fn compares_only_what_all_finished(self, files: &[(&str, &[&str])]) {
        self.sandbox.run(&format!("{} --first {SHARED} --out short", self.line));
        let line_of = |job: &Value| job["result"]["subject"]["line"].as_u64().unwrap() as usize;
        for (folder, have_failed) in [("ragged", false), ("crashed", true)] {
            let mut begun = HashSet::new();
            let jobs = self.jobs.iter().filter_map(|job| match line_of(job) <= SHARED || begun.insert(line_of(job)) {
                true => Some(job.clone()),
                false => have_failed.then(|| failed(job)),
            });
            self.report(folder, jobs);
            for (file, columns) in files {
                let [found, expected] = [folder, "short"].map(|folder| {
                    let rows = self.sandbox.csv(&format!("{folder}/{file}"));
                    Vec::from_iter(rows.iter().map(|row| Vec::from_iter(columns.iter().map(|it| row[*it].clone()))))
                });
                assert!(!expected.is_empty(), "short/{file} has no rows");
                assert_eq!(found, expected, "{columns:?} of {folder}/{file}");
            }
        }
    }

    fn says_both(self) -> Self {
        self.says_when_it_is_partial().says_when_jobs_failed()
    }
}

fn failed(job: &Value) -> Value {
    let failure = json!({ "status": "crash", "message": "it ended", "subject": job["result"]["subject"] });
    json!({ "job": job["job"], "failure": failure })
}

#[test]
fn run() {
    Experiment::of_suite("run quiet.epd -e tt -e lmr --depth 3").says_both();
}

#[test]
fn compare() {
    Experiment::of_suite("compare small.epd -e tt -e lmr --depth 4")
        .says_both()
        .compares_only_what_all_finished(&[("pairs.csv", &["id", "nodes_ratio", "solved_a", "solved_b"])]);
}

#[test]
fn sweep() {
    Experiment::of_suite("sweep quiet.epd -e lmr --set nmp --depth 4")
        .says_both()
        .compares_only_what_all_finished(&[("sweep.csv", &["nodes", "ebf", "accuracy", "nodes_ratio", "pareto"])]);
}

#[test]
fn ablate() {
    let columns = ["nodes_ratio", "agreement", "score_error", "ebf", "solved", "hidden", "found"];
    Experiment::of_suite("ablate small.epd small.epd -e lmr --off tt,nmp --depth 4").says_both();
    Experiment::of_suite("ablate small.epd -e lmr --off tt,nmp --depth 4")
        .compares_only_what_all_finished(&[("ablation.csv", &columns), ("blame.csv", &["id", "blame"])]);
}

#[test]
fn check() {
    let sandbox = Sandbox::with_suite();
    sandbox.run("baseline small.epd -e tt --depth 3").exits(0);
    Experiment::run(sandbox, "check -e tt,nmp=true").says_both();
}

#[test]
#[cfg(unix)]
fn trend() {
    let history = crate::revisions::History::new();
    for spec in ["tt", "nmp", "nmp", "lmr"] {
        history.commit(spec, spec);
    }
    Experiment::run(
        history.0,
        "trend --repo repo --build ./build --exe engine --git main --first 2 --depth 3 --game-nodes 200 --budget 0",
    )
    .says_both();
}

#[test]
fn anatomy() {
    Experiment::of_suite("anatomy quiet.epd -e tt -e nmp --depth 3").says_both();
}

#[test]
fn judge() {
    Experiment::of_suite("judge quiet.epd -e tt -e lmr --nodes 200 --reference lmr,nodes=2k --no-cache")
        .says_both()
        .compares_only_what_all_finished(&[("phases.csv", &["phase", "moves"])]);
}

#[test]
fn why() {
    Experiment::of_suite("why small.epd small.epd -e lmr --depth 2").says_both();
}

#[test]
fn history() {
    Experiment::of_suite("history quiet.epd --first 2 --nodes 2k").says_both();
}

#[test]
fn replay() {
    Experiment::of_suite("replay game.pgn -e tt -e lmr --depth 2").says_both();
}

#[test]
fn matches() {
    Experiment::of_suite("match -e tt -e lmr --depth 1 --games 8").says_both();
}

#[test]
fn tune() {
    Experiment::of_suite("tune -e lmr --set lmr.base --nodes 50 --games 8").says_both();
}

#[test]
fn ensemble() {
    Experiment::of_suite("ensemble --first 3 --nodes 200").says_both();
}

#[test]
fn reproduce() {
    Experiment::of_suite("reproduce --first 2 --nodes 2k").says_both();
}

#[test]
fn reproduce_connect6() {
    Experiment::of_suite("reproduce --game connect6 --first 2 --nodes 300 --games 2 --turn-time 1ms").says_both();
}
