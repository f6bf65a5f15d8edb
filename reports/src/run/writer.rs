//! Writes the files of a run folder that derive from its results.

use serde::Serialize;

use super::mates::MateTotals;
use super::position_table::PositionTable;
use super::{IterationRow, MateAudit, Mates, PositionRow, Preface, RunReport, SummaryRow};
use crate::page::Section;
use crate::{CsvFile, Output, Record, WriteError};

/// Takes a run's rows one at a time, in engine order and then suite order, and holds few of them in memory.
///
/// No file changes before [`finish`](Self::finish).
#[derive(Debug)]
pub struct RunWriter {
    output: Output,
    iterations: CsvFile<IterationRow>,
    positions: CsvFile<PositionRow>,
    shown: PositionTable,
    mates: Mates,
    preface: Preface,
}

#[derive(Serialize)]
struct AuditedSummary<'a> {
    #[serde(flatten)]
    summary: &'a SummaryRow,
    #[serde(flatten)]
    mates: MateTotals,
}

impl RunWriter {
    /// Starts the files.
    pub fn create(output: &Output) -> Result<Self, WriteError> {
        Ok(Self {
            output: output.clone(),
            iterations: CsvFile::create(output, "iterations.csv")?,
            positions: CsvFile::with_more_columns(output, "positions.csv", MateAudit::COLUMNS)?,
            shown: PositionTable::default(),
            mates: Mates::default(),
            preface: Preface::default(),
        })
    }

    /// Adds a row to `iterations.csv`.
    pub fn iteration(&mut self, row: &IterationRow) -> Result<(), WriteError> {
        self.iterations.push(row)
    }

    /// Adds a row to `positions.csv`.
    pub fn position(&mut self, row: &PositionRow) -> Result<(), WriteError> {
        self.audited_position(row, MateAudit::default())
    }

    /// Adds a row to `positions.csv`, with the audit of its search.
    pub fn audited_position(&mut self, row: &PositionRow, audit: MateAudit) -> Result<(), WriteError> {
        self.shown.push(row);
        self.mates.add(&row.engine, audit);
        self.positions.push_with_more(row, audit.cells())
    }

    /// The same writer, for a page that tests a publication.
    pub(crate) fn with_preface(self, preface: Preface) -> Self {
        Self { preface, ..self }
    }

    /// Gives the page its board viewer.
    #[doc(hidden)]
    pub fn set_viewer(&mut self, viewer: Section) {
        self.shown.viewer = Some(viewer);
    }

    /// The audits so far.
    pub fn mates(&self) -> &Mates {
        &self.mates
    }

    /// Puts the CSV files in place, and writes the summaries, the figures and `report.html`.
    pub fn finish(mut self, report: &RunReport) -> Result<(), WriteError> {
        let page = report.page(std::mem::take(&mut self.shown), &self.mates, &self.preface);
        let output = self.output.clone();
        self.finish_tables(report)?;
        output.page("report.html", page)
    }

    /// Like [`finish`](Self::finish), without the figures and the page.
    pub fn finish_tables(self, report: &RunReport) -> Result<(), WriteError> {
        let output = &self.output;
        self.iterations.finish()?;
        self.positions.finish()?;
        let audited = |summary| AuditedSummary { summary, mates: self.mates.of(&summary.engine) };
        let summaries: Vec<_> = report.engines.iter().map(|engine| audited(&engine.summary)).collect();
        let mut csv = CsvFile::with_more_columns(output, "summary.csv", MateTotals::COLUMNS)?;
        summaries.iter().try_for_each(|row| csv.push_with_more(row.summary, row.mates.cells()))?;
        csv.finish()?;
        output.json("summary.json", &summaries)?;
        output.csv("depths.csv", report.engines.iter().flat_map(|engine| &engine.depths))
    }
}
