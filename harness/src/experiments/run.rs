//! The report of `run`.

use anyhow::Result;
use plybench_reports::format::{counted, one_line};

use super::{Report, Summary};
use crate::measure::{Plan, write_outputs};
use crate::runner::{RunFolder, Status};

impl Report for Plan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let report = write_outputs(folder, &self)?;
        let mut tables = vec![report.summary_table()];
        tables.extend(report.mate_table());
        if report.is_mate_suite() {
            tables.reverse();
        }
        let (title, positions) = (one_line(&report.title), counted(self.positions(), "position"));
        let has_failed = report.engines.iter().any(|engine| engine.summary.failed > 0);
        Ok(Summary::new(if has_failed { Status::JobsFailed } else { Status::Done })
            .block(format!("{title}: {positions}{}, {}", self.skipped_note(), report.limits))
            .blocks(tables)
            .lines(report.partial.map(|progress| folder.manifest().shard.partial_note(progress.done, progress.total)))
            .page(folder.path()))
    }
}
