//! The file that `check --history` adds to: a JSON line for each engine at each commit.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use plybench_positions::text;
use plybench_reports::Interval;
use plybench_reports::check::{CheckReport, EngineCheck, Verdict};
use plybench_reports::format::counted;
use plybench_reports::gate::GateReport;
use plybench_reports::trend::{Trend, TrendRow};
use serde::{Deserialize, Serialize};

use super::checked_commit::{Lineage, in_order_of_commits};
use super::{Check, CheckedCommit};
use crate::measure::Entrant;
use crate::runner::{refuse_newer, timestamp};

const FORMAT: u64 = 1;
const LINE_START: &str = "{\"format\":";

#[derive(Serialize, Deserialize)]
struct VersionedEntry {
    format: u64,
    #[serde(flatten)]
    row: TrendRow,
    /// Of a check against a base, or with `--significant`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(flatten)]
    lineage: Lineage,
    #[serde(flatten)]
    gate: Option<GateResult>,
}

/// What a check against a base found. An end of the Elo that the games do not bound is `null`.
#[derive(Serialize, Deserialize)]
struct GateResult {
    sentence: String,
    #[serde(default)]
    same_search: bool,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    games: u64,
    speed_ratio: Option<f64>,
    speed_ratio_low: Option<f64>,
    speed_ratio_high: Option<f64>,
}

impl VersionedEntry {
    fn line(row: TrendRow, lineage: Lineage, gate: Option<GateResult>) -> Result<String> {
        Ok(serde_json::to_string(&Self { format: FORMAT, verdict: row.verdict(), row, lineage, gate })? + "\n")
    }

    fn unpack(self) -> (TrendRow, Lineage) {
        let Self { mut row, verdict, lineage, gate, .. } = self;
        let failed = row.failed.max(row.assessment.as_ref().map_or(0, |assessment| assessment.failed));
        if failed > 0 {
            // Totals of a part of the suite would pass for a saving.
            row.totals.clear();
            row.failure = Some((format!("no result on {}", counted(failed, "position")), Vec::new()));
        }
        if let Some(gate) = gate {
            let interval = |value: Option<f64>, low: Option<f64>, high: Option<f64>| {
                Some(Interval::new(value?, low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)))
            };
            row.elo = interval(gate.elo, gate.elo_low, gate.elo_high);
            row.speed = interval(gate.speed_ratio, gate.speed_ratio_low, gate.speed_ratio_high);
            row.has_same_search = gate.same_search;
            (row.games, row.against) = (Some(gate.games), lineage.base.clone());
            row.spans_others = lineage.base.is_some() && lineage.parent.is_some() && lineage.base != lineage.parent;
            let reason = gate.sentence.split_once(": ").map_or(&*gate.sentence, |(_, reason)| reason).to_owned();
            row.failure = (verdict == Some(Verdict::Failed)).then(|| (reason.clone(), Vec::new()));
            row.strength = verdict.map(|verdict| (verdict, reason));
        }
        (row, lineage)
    }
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
        let mut entries = Vec::new();
        let mut places = std::collections::HashMap::new();
        let (mut damaged, mut has_foreign_lines) = (Vec::new(), false);
        for (text, number) in text::read(self.0)?.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
            let place = format!("{}:{number}", self.0.display());
            let json: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
            refuse_newer(&place, json["format"].as_u64(), FORMAT)?;
            match VersionedEntry::deserialize(json) {
                Ok(entry) => {
                    let (row, lineage) = entry.unpack();
                    let at = *places.entry((row.commit.clone(), row.engine.clone())).or_insert(entries.len());
                    entries.splice(at..entries.len().min(at + 1), [(row, lineage)]);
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
        Ok(in_order_of_commits(entries))
    }

    /// Fails if the file holds anything but lines that this version can add to.
    pub(crate) fn ensure_appendable(&self) -> Result<()> {
        if self.0.metadata().is_ok_and(|found| found.len() > 0) { self.entries().map(drop) } else { Ok(()) }
    }

    pub(crate) fn append_gate(&self, commit: &CheckedCommit, base: Option<&str>, report: &GateReport) -> Result<()> {
        let (elo, speed) = (report.results.strength.elo(), report.speed);
        let result = GateResult {
            sentence: report.sentence(),
            same_search: report.is_same_search,
            elo: elo.map(|it| it.value),
            elo_low: elo.map(|it| it.low),
            elo_high: elo.map(|it| it.high),
            games: report.results.games,
            speed_ratio: speed.map(|it| it.value),
            speed_ratio_low: speed.map(|it| it.low),
            speed_ratio_high: speed.map(|it| it.high),
        };
        let row = TrendRow {
            engine: report.candidate.clone(),
            passed: report.verdict.passes(),
            strength: Some((report.verdict, String::new())),
            ..row_of(commit)
        };
        let lineage = Lineage { base: base.map(str::to_owned), ..commit.lineage.clone() };
        self.add(&VersionedEntry::line(row, lineage, Some(result))?)
    }

    pub(crate) fn append(&self, commit: &CheckedCommit, check: &Check, report: &CheckReport) -> Result<()> {
        let line = |(engine, entrant): (&EngineCheck, &Entrant)| {
            let has_moved = engine.failed == 0 && !engine.changed.is_empty();
            let recorded = engine.measures.iter().filter_map(|total| Some((total.measure, total.before?)));
            let row = TrendRow {
                engine: engine.name.clone(),
                experiment: check.experiment_name(),
                passed: engine.faults.is_empty() || report.accepted,
                totals: engine.whole_totals().collect(),
                baseline: recorded.filter(|_| has_moved).collect(),
                failed: engine.failed,
                is_unsteady: !entrant.repeats(),
                assessment: engine.significance.as_ref().map(|it| it.assessment.clone()),
                ..row_of(commit)
            };
            VersionedEntry::line(row, commit.lineage.clone(), None)
        };
        let lines = report.engines.iter().zip(&check.plan.engines).map(line).collect::<Result<String>>()?;
        self.add(&lines)
    }

    fn add(&self, lines: &str) -> Result<()> {
        self.write_at_end(lines).with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn write_at_end(&self, lines: &str) -> std::io::Result<()> {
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

fn row_of(commit: &CheckedCommit) -> TrendRow {
    TrendRow { commit: commit.id.clone(), date: timestamp(), subject: commit.subject.clone(), ..TrendRow::default() }
}
