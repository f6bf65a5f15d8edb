//! The file that `check --history` adds to: a JSON line for each engine at each commit.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use plybench_positions::text;
use plybench_reports::check::{CheckReport, EngineCheck, Verdict};
use plybench_reports::format::counted;
use plybench_reports::trend::{Trend, TrendRow};
use serde::{Deserialize, Serialize};

use super::Check;
use crate::measure::Entrant;
use crate::runner::{refuse_newer, timestamp};

const FORMAT: u64 = 1;
const LINE_START: &str = "{\"format\":";
/// Where GitHub, GitLab and Jenkins put the commit that is being built.
const COMMIT_VARIABLES: [&str; 3] = ["GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT"];

#[derive(Serialize, Deserialize)]
struct VersionedEntry {
    format: u64,
    #[serde(flatten)]
    row: TrendRow,
    /// Of a check with `--significant`. The row has the evidence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
}

/// Lines are only ever added, so that no write can lose an earlier one. The last for a commit and engine counts.
pub(crate) struct CheckLog<'a>(pub(crate) &'a Path);

impl CheckLog<'_> {
    pub(crate) fn read(&self) -> Result<Trend> {
        let entries = self.entries()?;
        ensure!(!entries.is_empty(), "{} has no check's result yet; `check --history` adds one", self.0.display());
        Ok(Trend { rows: entries, is_of_checks: true, ..Trend::default() })
    }

    fn entries(&self) -> Result<Vec<TrendRow>> {
        let mut entries: Vec<TrendRow> = Vec::new();
        let mut places = std::collections::HashMap::new();
        let (mut damaged, mut has_foreign_lines) = (Vec::new(), false);
        for (text, number) in text::read(self.0)?.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
            let place = format!("{}:{number}", self.0.display());
            let json: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
            refuse_newer(&place, json["format"].as_u64(), FORMAT)?;
            match VersionedEntry::deserialize(json) {
                Ok(VersionedEntry { mut row, .. }) => {
                    let failed = row.failed.max(row.assessment.as_ref().map_or(0, |assessment| assessment.failed));
                    if failed > 0 {
                        // Totals of a part of the suite would pass for a saving.
                        row.totals.clear();
                        row.failure = Some((format!("no result on {}", counted(failed, "position")), Vec::new()));
                    }
                    let at = *places.entry((row.commit.clone(), row.engine.clone())).or_insert(entries.len());
                    entries.splice(at..entries.len().min(at + 1), [row]);
                }
                Err(_) => {
                    // A write that was cut short leaves the start of a line of ours.
                    has_foreign_lines |= !(text.starts_with(LINE_START) || LINE_START.starts_with(text));
                    damaged.push(place);
                }
            }
        }
        ensure!(
            !entries.is_empty() || !has_foreign_lines,
            "{} is not a history: no line of it is a check's",
            self.0.display()
        );
        damaged.iter().for_each(|place| log::warn!("{place}: not a check's result; skipped"));
        Ok(entries)
    }

    /// Fails if the file holds anything but lines that this version can add to.
    pub(crate) fn ensure_appendable(&self) -> Result<()> {
        if self.0.metadata().is_ok_and(|found| found.len() > 0) { self.entries().map(drop) } else { Ok(()) }
    }

    pub(crate) fn append(&self, commit: &str, check: &Check, report: &CheckReport) -> Result<()> {
        let subject = git(&["log", "-1", "--format=%s", "--no-show-signature", "--end-of-options", commit, "--"]);
        let line = |(engine, entrant): (&EngineCheck, &Entrant)| {
            let has_moved = engine.failed == 0 && !engine.changed.is_empty();
            let recorded = engine.measures.iter().filter_map(|total| Some((total.measure, total.before?)));
            let row = TrendRow {
                commit: commit.to_owned(),
                date: timestamp(),
                engine: engine.name.clone(),
                experiment: check.experiment_name(),
                passed: engine.faults.is_empty() || report.accepted,
                totals: engine.whole_totals().collect(),
                baseline: recorded.filter(|_| has_moved).collect(),
                failed: engine.failed,
                is_unsteady: !entrant.repeats(),
                subject: subject.clone().unwrap_or_default(),
                assessment: engine.significance.as_ref().map(|it| it.assessment.clone()),
                ..TrendRow::default()
            };
            Ok(serde_json::to_string(&VersionedEntry { format: FORMAT, verdict: row.verdict(), row })? + "\n")
        };
        let lines = report.engines.iter().zip(&check.plan.engines).map(line).collect::<Result<String>>()?;
        self.add(&lines).with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn add(&self, lines: &str) -> std::io::Result<()> {
        self.0.parent().map(std::fs::create_dir_all).transpose()?;
        let mut file = File::options().read(true).append(true).create(true).open(self.0)?;
        let mut last = [b'\n'];
        if file.seek(std::io::SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        // One write, so that the lines of checks that run at once do not mix.
        file.write_all(format!("{}{lines}", if last == [b'\n'] { "" } else { "\n" }).as_bytes())
    }
}

/// What Git prints in the working directory, if it succeeds.
fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The commit that CI is building, or else the one checked out in the working directory.
pub(crate) fn current_commit() -> Result<String> {
    let from_git = || git(&["rev-parse", "HEAD"]);
    let from_ci = COMMIT_VARIABLES.iter().find_map(|name| std::env::var(name).ok().filter(|commit| !commit.is_empty()));
    from_ci.or_else(from_git).context("--history needs a commit, and this is no Git checkout; give one with --commit")
}
