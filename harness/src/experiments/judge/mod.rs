//! Moves, from games or from engines, as a deeper reference engine scores them.

mod mistakes;
mod moves;
mod tally;

use anyhow::{Context, Result};
use plybench_reports::format::{self, counted};
use plybench_reports::judge::JudgeReport;
use plybench_reports::run::RunReport;
use serde::{Deserialize, Serialize};

use crate::experiments::replay::Recorded;
use crate::experiments::{Report, Summary};
use crate::measure::{Measurement, Plan, searches_of_plan, write_tables};
use crate::runner::RunFolder;

/// A judgement, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Judge {
    /// It has a reference.
    pub(crate) plan: Plan,
    /// If there are any, the plan's positions are theirs, and its one engine stands for their players.
    pub(crate) games: Vec<Recorded>,
}

searches_of_plan!(Judge, "judge", plan);

impl Report for Judge {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let plan = &self.plan;
        let reference = plan.describe_reference().context("run.json is damaged: it has no reference")?;
        let measurement = Measurement::read(folder, plan.clone())?;
        let mut run = write_tables(folder, plan)?;
        run.appendices.push(measurement.viewer(0..plan.engines.len(), true)?);
        let moves = self.judged_moves(&measurement)?;
        let is_played = !self.games.is_empty();
        let source = format!("{}{}", plan.describe_suites(), plan.skipped_note());
        let subject = if is_played {
            run.limits.clone_from(&reference);
            format!("{} from {} of {source}", counted(plan.positions(), "move"), counted(self.games.len(), "game"))
        } else {
            format!("{} of {source}, {}", counted(plan.positions(), "position"), plan.describe_limits())
        };
        let (suite, positions) = mistakes::suite(&moves);
        folder.output().write("mistakes.epd", suite)?;
        let report = JudgeReport {
            subject,
            reference,
            is_played,
            is_in_centipawns: plan.game.facts().score_unit.is_some(),
            tallies: tally::tallies(&moves, is_played),
            notes: [self.shallow_reference(&measurement), left_out(&run), mistakes::left_out(&moves)]
                .into_iter()
                .flatten()
                .collect(),
            suite_positions: positions,
            rows: moves.into_iter().map(|judged| judged.row).collect(),
        };
        report.write(folder.output(), &run)?;
        Ok(Summary::new(measurement.status()).block(report).lines(measurement.partial_note()).page(folder.path()))
    }
}

impl Judge {
    fn shallow_reference(&self, measurement: &Measurement) -> Option<String> {
        let rivals: Vec<_> =
            (0..self.plan.engines.len()).filter(|&engine| measurement.outsearches_reference(engine)).collect();
        let names: Vec<_> = rivals.iter().map(|&engine| &self.plan.engines[engine].name).collect();
        (!names.is_empty()).then(|| {
            format!(
                "The reference searched no deeper than {}, so some of these mistakes may be its own.",
                format::list(&names)
            )
        })
    }
}

fn left_out(run: &RunReport) -> Option<String> {
    let failed: usize = run.engines.iter().map(|engine| engine.summary.failed).sum();
    (failed > 0).then(|| format!("Left out: {} whose search failed; positions.csv says why.", counted(failed, "move")))
}
