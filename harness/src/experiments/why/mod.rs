//! Why an engine rejects a move: the experiment behind `why`.

mod explain;
mod justification;
mod miss;
mod narrowing;
mod proof;
mod searcher;
mod switches;
mod walk;

use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use plybench_engines::Anatomy;
use plybench_positions::{Move, Position, Record};
use plybench_reports::why::{Explanation, WhyReport};
use serde::{Deserialize, Serialize};
pub(crate) use switches::Switch;

use crate::experiments::{Report, Summary};
use crate::measure::{Bench, Contender, Entrant, Plan, PositionSet, searches_of_plan};
use crate::runner::{RunFolder, RunOptions, Runner, Status};

/// One engine is asked about the wanted moves of each position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Why {
    plan: Plan,
    reference: Option<Entrant>,
    switches: Vec<Switch>,
}

searches_of_plan!(Why, "why", plan);

struct Question<'a> {
    engine: &'a Contender,
    reference: Option<&'a Contender>,
    switches: &'a [Switch],
    position: &'a Position,
    /// Any of them would do. There is at least one.
    wanted: &'a [Move],
    stop: &'a AtomicBool,
}

impl Report for Why {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let (report, status) = write_outputs(folder)?;
        Ok(Summary::new(status).block(report).page(folder.path()))
    }
}

/// Asks about each position that has a wanted move, in the folder `options.out` or a new one.
pub(crate) fn ask(
    engine: &Contender,
    reference: Option<&Contender>,
    switches: &[Switch],
    positions: &PositionSet,
    options: &RunOptions,
) -> Result<RunFolder> {
    let has_question = positions.records.iter().any(|record| !wanted_moves(record).is_empty());
    ensure!(
        has_question,
        "there is no move to ask about: give --move, or positions with `bm` or points (`am` and `dm` name no move to play)"
    );
    let plan_of = |contender: &Contender| Bench::new(vec![contender.clone()], positions).map(|it| it.plan().clone());
    let why = Why {
        plan: plan_of(engine)?,
        reference: reference.map(plan_of).transpose()?.and_then(|mut plan| plan.engines.pop()),
        switches: switches.to_vec(),
    };
    Anatomy::check(&engine.spec)?;
    let folder = RunFolder::open(&why, options)?;
    let options = &options.sharing_cores([engine].into_iter().chain(reference).map(|it| it.spec.threads()));
    Runner::new(&folder, options).label("asking").name_jobs(|job| positions.subject(job).label()).run(
        || (),
        |(), job, stop| {
            let record = &positions.records[job];
            let (position, wanted) = (&record.position, &wanted_moves(record));
            let question = Question { engine, reference, switches, position, wanted, stop };
            let explanation = (!wanted.is_empty()).then(|| question.explain()).transpose()?;
            let (index, id) = (job + 1, positions.subject(job).label());
            Ok(Answer { explanation: explanation.map(|explanation| Explanation { index, id, ..explanation }) })
        },
    )?;
    Ok(folder)
}

/// A job's result, as the journal holds it.
#[derive(Serialize, Deserialize)]
struct Answer {
    /// `None` if the position has no wanted move.
    #[serde(rename = "finding")]
    explanation: Option<Explanation>,
}

impl Answer {
    /// A journal without the field `confirmed` has only the search with the technique off to go by.
    fn explanation(&self) -> Option<Explanation> {
        let stored = self.explanation.clone()?;
        Some(Explanation { confirmed: stored.confirmed || stored.found_without.is_some(), ..stored })
    }
}

/// The best moves, or else those with the most points.
fn wanted_moves(record: &Record) -> Vec<Move> {
    let with_most_points = record.points.iter().filter(|&&(_, points)| Some(points) == record.max_points());
    if record.bm.is_empty() { with_most_points.map(|&(listed, _)| listed).collect() } else { record.bm.clone() }
}

/// Writes every file, and returns their report and how the run ended.
pub(crate) fn write_outputs(folder: &RunFolder) -> Result<(WhyReport, Status)> {
    let Why { plan, .. } = folder.experiment()?;
    let results = folder.results::<Answer>()?;
    let failures = results.iter().filter_map(|(job, result)| Some((job + 1, result.as_ref().err()?)));
    let report = WhyReport {
        game: plan.game.to_string(),
        engine: plan.engines.first().map(|engine| engine.name.clone()).unwrap_or_default(),
        positions: plan.positions(),
        scope: plan.describe_some_positions(results.successes().count()),
        limits: plan.describe_limits(),
        explanations: results.successes().filter_map(|(_, answer)| answer.explanation()).collect(),
        unasked: results.successes().filter(|(_, answer)| answer.explanation.is_none()).count(),
        failures: failures.map(|(index, failure)| format!("position {index}: {}", failure.message)).collect(),
        method: folder.manifest().method(),
        skipped: plan.suites.iter().flat_map(|suite| suite.skips.clone()).collect(),
        partial_note: results.partial_note(),
    };
    report.write(folder.output())?;
    Ok((report, results.status()))
}
