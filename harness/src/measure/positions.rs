//! The positions of a run: its suites, end to end.

use std::path::{Path, PathBuf};

use anyhow::Result;
use plybench_positions::{GameKind, Record, Remedy, Suite};
use plybench_reports::format::counted;

use super::{Reading, Subject, SuiteEntry};
use crate::runner::fingerprint;

/// `run.json` keeps this many of a suite's warnings of each kind.
const WARNINGS_KEPT: usize = 200;

/// Positions numbered from 0, and the suites that they came from.
#[derive(Clone, Debug)]
pub struct PositionSet {
    pub(crate) game: GameKind,
    pub(crate) suites: Vec<SuiteEntry>,
    pub(crate) records: Vec<Record>,
}

impl PositionSet {
    /// Reads the files, or the bundled suite if there are none, and logs their warnings.
    pub(crate) fn load(paths: &[PathBuf], game: GameKind, input: Reading) -> Result<Self> {
        let suites = input.suites(paths, game)?;
        for suite in &suites {
            input.report(&suite.warnings.diagnostics, suite.warnings.count())?;
        }
        Ok(Self::of(suites, game, None))
    }

    /// The first `first` positions of `suites` taken together.
    pub fn of(suites: Vec<Suite>, game: GameKind, first: Option<usize>) -> Self {
        let paths: Vec<String> = suites.iter().map(|suite| suite.name.clone()).collect();
        let mut set = Self { game, suites: Vec::new(), records: Vec::new() };
        for mut suite in suites {
            suite.records.truncate(first.unwrap_or(usize::MAX) - set.records.len());
            if suite.records.is_empty() {
                continue;
            }
            set.suites.push(entry(short_name(&suite.name, &paths), &suite));
            if set.records.is_empty() {
                set.records = suite.records;
            } else {
                set.records.append(&mut suite.records);
            }
        }
        set
    }

    /// What results say about the position numbered `position`.
    pub(crate) fn subject(&self, position: usize) -> Subject {
        Subject::of(&self.records[position])
    }
}

/// A suite is known by its file name, so that a run resumes from any working directory, unless two share one.
fn short_name<'a>(path: &'a str, all: &[String]) -> &'a str {
    let file_name = Path::new(path).file_name();
    let shared = all.iter().any(|other| other != path && Path::new(other).file_name() == file_name);
    file_name.and_then(|name| name.to_str()).filter(|_| !shared).unwrap_or(path)
}

fn entry(name: &str, suite: &Suite) -> SuiteEntry {
    let warnings = |remedy| {
        let chosen =
            suite.warnings.diagnostics.iter().filter(|diagnostic| diagnostic.remedy == remedy).take(WARNINGS_KEPT);
        chosen.map(|diagnostic| format!("{name}:{}: {}", diagnostic.line, diagnostic.cause)).collect::<Vec<_>>()
    };
    let (skips, mut repairs) = (warnings(Remedy::Skipped), warnings(Remedy::Repaired));
    if suite.warnings.count() > repairs.len() + skips.len() {
        let (repaired, skipped) = (counted(suite.warnings.repaired, "repair"), suite.warnings.skipped);
        repairs.push(format!("{name}: in all, {repaired} and {skipped} skipped"));
    }
    SuiteEntry {
        name: name.to_owned(),
        positions: suite.records.len(),
        hash: fingerprint(suite.records.iter().map(meaning)),
        skipped: suite.warnings.skipped,
        skips,
        repairs,
    }
}

/// All of a record that a result depends on. Line ends, encodings and comments are no part of it.
fn meaning(record: &Record) -> String {
    let Subject { id, position, expected, .. } = Subject::of(record);
    let moves = record.position.moves().into_iter().map(|played| record.position.move_text(played));
    [id, position, expected.to_string()].into_iter().chain(moves).collect::<Vec<_>>().join("\n")
}
