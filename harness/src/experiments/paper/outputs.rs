//! The report, made from the run folder and the folders of its stages.

use anyhow::Result;
use plybench_reports::paper::PaperReport;

use super::{Reproduction, SURVEY_FOLDER, claims, findings};
use crate::experiments::{Report, Summary, ensemble};
use crate::matches;
use crate::measure::write_rows;
use crate::runner::{RunFolder, Status};

impl Report for Reproduction {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let (writer, ladder) = write_rows(folder, &self.ladder)?;
        let mut report = PaperReport::default();
        (report.ladder, report.suites) = (ladder, self.ladder.describe_suites());
        (report.games.turn, report.games.searcher_nodes) = (self.budget.turn, self.budget.searcher_nodes());
        (report.games.cores, report.games.lacks_controls) = (folder.manifest().machine.cores, !self.has_controls);
        let has_failed = report.ladder.engines.iter().any(|engine| engine.summary.failed > 0);
        let mut status = if has_failed { Status::JobsFailed } else { Status::Done };

        if let Some(survey) = folder.stage(SURVEY_FOLDER)? {
            let found = ensemble::write_outputs(&survey)?;
            (report.ensemble, status) = (found.report, status.max(found.status));
        }
        for &stage in report.games.planned() {
            let Some(games) = folder.stage(stage.folder())? else { continue };
            let (played, ended) = matches::write_outputs(&games)?;
            report.games.stages.push((stage, played));
            status = status.max(ended);
        }
        report.findings = findings::findings(&report.games);
        report.verdicts = claims::claims(&report.ladder, report.ensemble.as_ref().map(|it| &it.survey), &report.games);
        report.write(folder.output(), writer)?;
        Ok(Summary::new(status).line(report).page(folder.path()))
    }
}
