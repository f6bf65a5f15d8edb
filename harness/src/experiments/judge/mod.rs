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
use crate::measure::{Judgement, Loss, Measurement, Plan, common_positions, searches_of_plan, write_tables};
use crate::runner::RunFolder;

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
        let is_judged = |engine, at| measurement.search(engine, at).is_some_and(|search| search.judgement.is_some());
        let common = common_positions(0..plan.engines.len(), plan.positions(), is_judged);
        let compared: Vec<_> = moves.iter().filter(|it| common.binary_search(&(it.row.index - 1)).is_ok()).collect();
        let (failures, partial) = (run.failure_note(), measurement.partial_note());
        let mut positions = counted(plan.positions(), if is_played { "move" } else { "position" });
        if failures.is_some() || partial.is_some() {
            positions = format!("{} of {positions}", format::count(common.len() as u64));
        }
        let source = format!("{}{}", plan.describe_suites(), plan.skipped_note());
        let subject = if is_played {
            run.limits.clone_from(&reference);
            format!("{positions} from {} of {source}", counted(self.games.len(), "game"))
        } else {
            format!("{positions} of {source}, {}", plan.describe_limits())
        };
        let unpaired = (compared.len() < moves.len()).then(|| {
            "The means cover only the positions that the engines all finished. The mistakes are from all.".to_owned()
        });
        let least = Loss::of_least_mistake(plan.game);
        let (suite, positions) = mistakes::suite(&moves);
        folder.output().write("mistakes.epd", suite)?;
        let report = JudgeReport {
            subject,
            reference,
            is_played,
            unit: if plan.game.facts().score_unit == Some("pawns") { "centipawns" } else { "points" },
            least_mistake: (least.points as u64, least.expected),
            tallies: tally::tallies(&compared, is_played),
            notes: [
                outdated(folder, &measurement),
                unpaired,
                self.shallow_reference(&measurement),
                left_out(&run),
                mistakes::left_out(&moves),
            ]
            .into_iter()
            .flatten()
            .collect(),
            suite_positions: positions,
            rows: moves.into_iter().map(|judged| judged.row).collect(),
        };
        report.write(folder.output(), &run)?;
        Ok(Summary::new(measurement.status()).lines(failures).block(report).lines(partial).page(folder.path()))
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

/// Judgements without the better line are from a release that could give a move the score of another move order.
fn outdated(folder: &RunFolder, measurement: &Measurement) -> Option<String> {
    let mut searches = (0..measurement.plan.engines.len()).flat_map(|engine| measurement.searches(engine));
    let is_outdated = searches.any(|(_, search)| {
        let lacks_line = |it: &&Judgement| it.best_line.is_empty() && Some(&it.best_move) != search.best_move.as_ref();
        search.judgement.as_deref().filter(lacks_line).is_some()
    });
    (is_outdated && folder.manifest().build != plybench_engines::SOURCE_HASH).then(|| {
        "An earlier plybench judged these moves, and may have a loss wrong where games reach one position by \
         different moves. Run `judge` again in a new --out."
            .to_owned()
    })
}

fn left_out(run: &RunReport) -> Option<String> {
    let failed: usize = run.engines.iter().map(|engine| engine.summary.failed).sum();
    (failed > 0).then(|| format!("Left out: {} whose search failed; positions.csv says why.", counted(failed, "move")))
}
