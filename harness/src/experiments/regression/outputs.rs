//! A check's verdict, in every form.

use anyhow::Result;
use plybench_reports::check::CheckReport;
use plybench_reports::page::Section;

use super::{Check, FORMS};
use crate::experiments::paired::Outcome;
use crate::experiments::{Report, Summary};
use crate::measure::{Measurement, ViewerBuilder, write_outputs, write_tables};
use crate::runner::{RunFolder, Status};

impl Report for Check {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        Ok(self.conclude(&Measurement::read(folder, self.plan.clone())?, Some(folder))?.1)
    }
}

impl Check {
    /// The verdict, which is also written in `folder`. An unfinished check has none.
    pub(crate) fn conclude(
        &self,
        measurement: &Measurement,
        folder: Option<&RunFolder>,
    ) -> Result<(Option<CheckReport>, Summary)> {
        if let Some(note) = measurement.partial_note() {
            if let Some(folder) = folder {
                // They would hold the verdict of an earlier check in this folder.
                FORMS.iter().try_for_each(|form| folder.output().remove(form.file))?;
                write_outputs(folder, &self.plan)?;
            }
            return Ok((None, Summary::new(measurement.status()).line(format!("{note} There is no verdict."))));
        }
        let report = self.judge(measurement)?;
        if let Some(folder) = folder {
            let mut run = write_tables(folder, &self.plan)?;
            run.appendices.push(self.viewer(measurement)?);
            FORMS.iter().try_for_each(|form| folder.output().write(form.file, (form.render)(&report)))?;
            folder.output().page("report.html", report.page(&run))?;
        }
        let status = measurement.status().max(if report.passed() { Status::Done } else { Status::CheckFailed });
        let summary = Summary::new(status).line(&report);
        Ok((Some(report), summary))
    }

    /// Each engine as the baseline has it, and then as it is now.
    fn viewer(&self, measurement: &Measurement) -> Result<Section> {
        let engines = self.baseline.engines.iter().take(self.plan.engines.len());
        let names = engines.flat_map(|engine| ["baseline", "now"].map(|when| format!("{} ({when})", engine.name)));
        ViewerBuilder::new(self.plan.game, names.collect(), self.plan.positions()).of(|column, position| {
            match column % 2 {
                0 => self.baseline.results_of(column / 2).get(position).map(Outcome::attempt),
                _ => measurement.attempt(column / 2, position),
            }
        })
    }
}
