//! Writes the files of a run folder that derive from its results.

use std::path::{Path, PathBuf};

use super::position_table::PositionTable;
use super::{IterationRow, PositionRow, RunReport, SummaryRow};
use crate::{CsvFile, WriteError, files};

/// Takes a run's rows one at a time, in engine order and then suite order, and holds few of them in memory.
///
/// No file changes before [`finish`](Self::finish).
#[derive(Debug)]
pub struct RunWriter {
    folder: PathBuf,
    iterations: CsvFile<IterationRow>,
    positions: CsvFile<PositionRow>,
    shown: PositionTable,
}

impl RunWriter {
    /// Starts the files in `folder`, and makes it if need be.
    pub fn create(folder: &Path) -> Result<Self, WriteError> {
        Ok(Self {
            folder: folder.to_owned(),
            iterations: CsvFile::create(&folder.join("iterations.csv"))?,
            positions: CsvFile::create(&folder.join("positions.csv"))?,
            shown: PositionTable::default(),
        })
    }

    /// Adds a row to `iterations.csv`.
    pub fn iteration(&mut self, row: &IterationRow) -> Result<(), WriteError> {
        self.iterations.push(row)
    }

    /// Adds a row to `positions.csv`.
    pub fn position(&mut self, row: &PositionRow) -> Result<(), WriteError> {
        self.shown.push(row);
        self.positions.push(row)
    }

    /// Puts the CSV files in place, and writes the summaries, the figures and `report.html`.
    pub fn finish(mut self, report: &RunReport) -> Result<(), WriteError> {
        let (page, path) = (report.page(std::mem::take(&mut self.shown)), self.folder.join("report.html"));
        self.finish_tables(report)?;
        page.write(&path)
    }

    /// Like [`finish`](Self::finish), without the figures and the page.
    pub fn finish_tables(self, report: &RunReport) -> Result<(), WriteError> {
        self.iterations.finish()?;
        self.positions.finish()?;
        let summaries: Vec<&SummaryRow> = report.engines.iter().map(|engine| &engine.summary).collect();
        CsvFile::write(&self.folder.join("summary.csv"), summaries.iter().copied())?;
        files::write_json(&self.folder.join("summary.json"), &summaries)?;
        CsvFile::write(&self.folder.join("depths.csv"), report.engines.iter().flat_map(|engine| &engine.depths))
    }
}
