//! The outcome of checking engines against a baseline, in the forms that people and CI services read.

mod benchmarks;
mod junit;
mod text;
mod total;
mod verdict;

use serde::Serialize;

pub use benchmarks::Benchmark;
pub(crate) use junit::{JunitCase, junit};
pub use total::{Direction, Total};
pub use verdict::{Assessment, Shift, Verdict};

/// The version of the JSON.
const FORMAT: u32 = 1;

/// The forms in which CI services read a check of any kind. `Display` gives the terminal's.
pub trait CheckForms: std::fmt::Display {
    /// For a job summary or a pull request.
    fn to_markdown(&self) -> String;

    /// For a CI service's list of tests.
    fn to_junit(&self) -> String;

    /// The whole check.
    fn to_json(&self) -> String;

    /// Its figures, for the services that chart benchmarks.
    fn benchmarks(&self) -> Vec<Benchmark<'_>>;

    /// The input of github-action-benchmark's `customSmallerIsBetter` or `customBiggerIsBetter`, which each take the
    /// measures of one direction.
    fn to_github_benchmark(&self, better: Direction) -> String {
        benchmarks::for_github(&self.benchmarks(), better)
    }

    /// Bencher Metric Format, with a benchmark for each engine.
    fn to_bencher(&self) -> String {
        benchmarks::for_bencher(&self.benchmarks())
    }
}

/// What a check found. `Display` gives the terminal form.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckReport {
    /// The baseline file, as the user named it.
    pub baseline: String,
    /// The positions and limits, in words.
    pub setup: String,
    /// The engines, in the baseline's order.
    pub engines: Vec<EngineCheck>,
    /// The command that makes these results the baseline.
    pub accept: String,
    /// Whether that is being done.
    pub accepted: bool,
}

/// One engine against its recorded self.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EngineCheck {
    /// What `--significant` found.
    #[serde(flatten)]
    pub significance: Option<Significance>,
    /// Its name in the baseline.
    pub name: String,
    /// Whether it does not repeat its own searches, so that recording them again would not help.
    #[serde(skip)]
    pub varies: bool,
    /// The positions searched.
    pub positions: usize,
    /// Those on which it has no result.
    #[serde(skip_serializing_if = "is_zero")]
    pub failed: usize,
    /// Its totals, and the baseline's, over the positions on which it has a result.
    pub measures: Vec<TotalCheck>,
    /// Every position whose result differs, the one that moved most first.
    pub changed: Vec<ChangedPosition>,
    /// Why it fails. It passes if there is nothing here.
    pub faults: Vec<String>,
}

/// Whether an engine changed by more than chance explains.
#[derive(Clone, Debug, Serialize)]
pub struct Significance {
    /// The assessment's verdict, where a script finds it first.
    pub verdict: Verdict,
    /// The evidence.
    #[serde(rename = "significance")]
    pub assessment: Assessment,
    /// What a reader must know to weigh it.
    pub notes: Vec<String>,
    /// The match that would settle a mixed verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settle: Option<String>,
}

/// One total, then and now.
#[derive(Clone, Debug, Serialize)]
pub struct TotalCheck {
    /// What is measured.
    pub measure: Total,
    /// Its value in the baseline.
    pub before: Option<f64>,
    /// Its value now.
    pub after: Option<f64>,
    /// How far it may move, in words, if it can fail the check.
    pub allowed: Option<String>,
    /// Whether it stayed within that.
    pub passed: bool,
}

/// A position whose result differs from the baseline's.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ChangedPosition {
    /// Its number in the run.
    pub index: usize,
    /// Its name in its suite.
    pub id: String,
    /// Its nodes in the baseline.
    pub nodes_before: Option<u64>,
    /// Its nodes now.
    pub nodes_after: Option<u64>,
    /// What else differs, such as `no longer solved`.
    pub differences: Vec<String>,
}

impl CheckReport {
    /// Whether every engine passes.
    pub fn passed(&self) -> bool {
        self.engines.iter().all(|engine| engine.faults.is_empty())
    }

    /// The gravest of the engines' verdicts.
    fn verdict(&self) -> Option<Verdict> {
        use Verdict::{Better, Failed, Mixed, Noise, Unchanged, Worse};
        let is_given = |verdict: &Verdict| self.engines.iter().any(|engine| engine.verdict() == Some(*verdict));
        [Failed, Worse, Mixed, Better, Noise, Unchanged].into_iter().find(is_given)
    }
}

impl CheckForms for CheckReport {
    fn to_markdown(&self) -> String {
        self.markdown()
    }

    fn to_junit(&self) -> String {
        junit(&self.baseline, self.engines.iter().map(|engine| self.junit_case(engine)))
    }

    fn benchmarks(&self) -> Vec<Benchmark<'_>> {
        self.engines.iter().flat_map(EngineCheck::benchmarks).collect()
    }

    fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct File<'a> {
            format: u32,
            passed: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            verdict: Option<Verdict>,
            #[serde(flatten)]
            report: &'a CheckReport,
        }
        pretty(&File { format: FORMAT, passed: self.passed(), verdict: self.verdict(), report: self })
    }
}

impl EngineCheck {
    /// Its totals over the whole suite, which are all that compares with another check's. After a failure it has none.
    pub fn whole_totals(&self) -> impl Iterator<Item = (Total, f64)> {
        self.measures.iter().filter(|_| self.failed == 0).filter_map(|total| Some((total.measure, total.after?)))
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.significance.as_ref()?.verdict)
    }
}

pub(crate) fn is_zero(count: &usize) -> bool {
    *count == 0
}

pub(crate) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("these records have a JSON form") + "\n"
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn failing() -> CheckReport {
        let total = |measure, before, after, allowed: Option<&str>| TotalCheck {
            measure,
            before: Some(before),
            after: Some(after),
            allowed: allowed.map(String::from),
            passed: allowed.is_none(),
        };
        let engine = EngineCheck {
            name: "a<b>|\"c\"".into(),
            positions: 2,
            measures: vec![total(Total::Nodes, 1000.0, 1500.0, Some("+5%")), total(Total::Solved, 2.0, 1.0, None)],
            changed: vec![ChangedPosition {
                index: 2,
                id: "]]>&\u{1}".into(),
                nodes_before: Some(500),
                nodes_after: Some(1000),
                differences: vec!["no longer solved".into()],
            }],
            faults: vec!["nodes rose".into()],
            ..EngineCheck::default()
        };
        let accept = "plybench check --file '```' --accept".into();
        CheckReport {
            baseline: "b.json".into(),
            setup: "2 positions, depth 3".into(),
            engines: vec![engine],
            accept,
            accepted: false,
        }
    }

    #[test]
    fn the_terminal_names_what_moved_and_how_to_accept_it() {
        let text = failing().to_string();
        for part in ["FAILED", "1,500", "+50.0%", "+100.0%", "no longer solved", "--accept"] {
            assert!(text.contains(part), "no {part} in {text}");
        }
    }

    #[test]
    fn markdown_and_junit_keep_names_as_text() {
        let (markdown, junit) = (failing().to_markdown(), failing().to_junit());
        assert!(markdown.contains(r#"a\<b\>\|"c""#) && markdown.contains("\n    plybench check"), "{markdown}");
        assert!(junit.contains(r#"name="a&lt;b&gt;|&quot;c&quot;""#) && junit.contains("]]&gt;&amp;\u{fffd}"));
        assert!(junit.contains(r#"tests="1""#) && junit.contains(r#"failures="1""#), "{junit}");
    }

    #[test]
    fn each_benchmark_file_has_one_direction() {
        let parse = |text: String| serde_json::from_str::<Value>(&text).unwrap();
        let name = &failing().engines[0].name;
        let smaller = json!([{ "name": format!("{name}: nodes"), "unit": "nodes", "value": 1500.0 }]);
        assert_eq!(parse(failing().to_github_benchmark(Direction::Smaller)), smaller);
        let bigger = json!([{ "name": format!("{name}: solved"), "unit": "positions", "value": 1.0 }]);
        assert_eq!(parse(failing().to_github_benchmark(Direction::Bigger)), bigger);
        let bencher = json!({ name: { "nodes": { "value": 1500.0 }, "solved": { "value": 1.0 } } });
        assert_eq!(parse(failing().to_bencher()), bencher);
    }
}
