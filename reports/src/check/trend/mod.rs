//! An engine over many commits.

mod changes;
mod figures;
mod tables;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Assessment, Gauge, Measure, Verdict};
use crate::page::{Page, Section};
use crate::{Interval, Output, Table, WriteError};

const ROWS_ON_PAGE: usize = 1000;

/// One engine's totals at one commit: a line of a history file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrendEntry {
    /// The commit that was checked.
    pub commit: String,
    /// When, in UTC.
    pub date: String,
    /// The engine's name.
    pub engine: String,
    /// Names the positions and limits. Totals can be compared only where this is the same.
    pub experiment: String,
    /// Whether the engine passed, or its change was accepted.
    pub passed: bool,
    /// Its totals.
    pub totals: BTreeMap<Measure, f64>,
}

/// The entries of a history, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Trend(pub Vec<TrendEntry>);

impl Trend {
    /// The newest `most` entries, oldest first.
    pub fn table(&self, most: usize) -> Table {
        self.timeline().table(most)
    }

    /// What changed, a figure for each measure that moved, and the table.
    pub fn page(&self) -> Page {
        self.timeline().page()
    }

    fn timeline(&self) -> Timeline {
        Timeline::of_checks(self.0.iter().cloned().map(TrendRow::new).collect())
    }
}

/// An entry, with all else that is known of its commit.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrendRow {
    #[serde(flatten)]
    pub entry: TrendEntry,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assessment: Option<Assessment>,
    #[serde(skip)]
    pub tags: String,
    /// The commit that the assessment and the Elo are against. A check's are against its baseline.
    #[serde(skip)]
    pub against: Option<String>,
    /// Whether commits lie between the two, any of which may have made the change.
    #[serde(skip)]
    pub spans_others: bool,
    #[serde(skip)]
    pub ebf: Option<Interval>,
    #[serde(skip)]
    pub elo: Option<Interval>,
    #[serde(skip)]
    pub games: Option<u64>,
    /// Why it has no totals, and the end of its log.
    #[serde(skip)]
    pub failure: Option<(String, Vec<String>)>,
}

impl TrendRow {
    pub fn new(entry: TrendEntry) -> Self {
        let (subject, tags, assessment, against, spans_others, ebf, elo, games, failure) = Default::default();
        Self { entry, subject, tags, assessment, against, spans_others, ebf, elo, games, failure }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|_| Verdict::Failed).or(self.assessment.as_ref().map(|it| it.verdict))
    }

    /// Its first tag, or else its short hash.
    fn label(&self) -> &str {
        self.tags.split(' ').find(|tag| !tag.is_empty()).unwrap_or(short(&self.entry.commit))
    }
}

/// Commits, oldest first. `Display` gives what a terminal shows.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub rows: Vec<TrendRow>,
    /// Whether each row is a check against a baseline, and not a comparison with the commit before.
    pub is_of_checks: bool,
    /// Whether even one program would give other results each time, as under a clock.
    pub is_unsteady: bool,
    /// What was measured and how, in sentences.
    pub notes: Vec<String>,
    pub partial: Option<String>,
    pub method: Vec<(String, String)>,
    /// The board viewer of the positions, if they are known.
    pub viewer: Section,
}

impl Timeline {
    pub fn of_checks(rows: Vec<TrendRow>) -> Self {
        Self { rows, is_of_checks: true, ..Self::default() }
    }

    /// Writes `trend.html`, its figures and `trend.csv`.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        output.table("trend.csv", &self.csv_table())?;
        output.page("trend.html", self.page())
    }

    fn page(&self) -> Page {
        let mut page = Page::new("Trend by commit").wide().lead(self.finding());
        page = self.cautions().fold(page, Page::notice);
        let changes = self.changes_table(ROWS_ON_PAGE);
        if !changes.is_empty() {
            page = page.section(Section::new("Commits that changed the search").table(changes).note(self.legend()));
        }
        let method = self.notes.iter().fold(Section::new("Method"), Section::prose).facts(self.method.clone());
        page.sections(self.failures())
            .section(self.charts())
            .section(Section::new("Every commit").table(self.table(ROWS_ON_PAGE)))
            .section(self.viewer.clone())
            .sections((!self.notes.is_empty()).then_some(method))
    }

    fn failures(&self) -> Option<Section> {
        let mut failed = self.rows.iter().filter_map(|row| Some((row, row.failure.as_ref()?))).peekable();
        failed.peek()?;
        Some(failed.fold(Section::new("Commits that could not be measured"), |section, (row, (cause, log))| {
            let details = Section::new(format!("{} {}", row.label(), row.subject)).prose(cause);
            section.folded(if log.is_empty() { details } else { details.code(log.join("\n")) })
        }))
    }
}

impl std::fmt::Display for Timeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const ROWS_SHOWN: usize = 20;
        let table = if self.is_of_checks { self.table(ROWS_SHOWN) } else { self.verdict_table(2 * ROWS_SHOWN) };
        write!(f, "{}", self.finding())?;
        if !table.is_empty() {
            write!(f, "\n\n{table}")?;
        }
        self.cautions().try_for_each(|note| write!(f, "\n\n{note}"))
    }
}

/// A ratio of nodes as a change in percent; any other change as it is.
fn as_shown(gauge: Gauge, change: f64) -> f64 {
    if gauge == Gauge::Nodes { (change - 1.0) * 100.0 } else { change }
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.map(String::as_str).filter(|name| seen.insert(*name)).collect()
}

/// A full hash is cut as Git cuts it; a tag or any other label is kept.
fn short(commit: &str) -> &str {
    if commit.len() >= 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit()) { &commit[..7] } else { commit }
}
