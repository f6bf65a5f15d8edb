//! One engine over a grid of settings.

mod file;
mod games;
mod grid;
mod noise;
mod pareto;
mod timing;
mod values;
mod viewer;

use anyhow::{Result, ensure};
use plybench_reports::run::RunReport;
use plybench_reports::sweep::{Accuracy, Dimension, Sweep, SweepPoint, Work};
use serde::{Deserialize, Serialize};

pub(crate) use file::SweepFile;
pub(crate) use games::Matches;
pub(crate) use grid::{Grid, parse_dimension, plain, set_value, value_of, warn_if_idle};

use crate::experiments::{Report, Summary};
use crate::measure::write_tables;
use crate::measure::{Measurement, Plan, SavedIteration, Search, SharedPosition};
use crate::runner::{Experiment, RunFolder};
use crate::stats::{mean_interval, share_interval};

/// A sweep, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SweepPlan {
    /// An engine for each combination, then the reference if there is one.
    pub(crate) plan: Plan,
    pub(crate) dimensions: Vec<Dimension>,
    /// Whether accuracy is agreement with a reference engine.
    pub(crate) has_reference: bool,
    /// The combinations that leave their engine as it was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) defaults: Vec<usize>,
}

impl Experiment for SweepPlan {
    const KIND: &'static str = "sweep";

    fn job_count(&self) -> usize {
        self.plan.job_count()
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.plan.adopt_remarks(&other.plan);
        self.defaults.clone_from(&other.defaults);
    }
}

impl Report for SweepPlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let measurement = Measurement::read(folder, self.plan.clone())?;
        let mut run = write_tables(folder, &self.plan)?;
        let sweep = self.summarise(&measurement, &run)?;
        run.appendices.push(self.viewer(&measurement, &sweep)?);
        let timings = timing::timings(&measurement, sweep.points.len());
        let (verdicts, losses) = (noise::verdicts(&sweep, &measurement), noise::losses(&sweep, &measurement));
        let (ratings, of_games) = games::ratings(&self, folder)?;
        let sweep =
            sweep.with_timings(&timings).judged(&verdicts, losses.as_ref()).rated(&self.defaults, ratings.as_ref());
        sweep.write(folder.output(), &run)?;
        Ok(Summary::new(measurement.status().max(of_games)).measured(&sweep, &measurement, folder.path()))
    }
}

impl SweepPlan {
    fn summarise(&self, measurement: &Measurement, run: &RunReport) -> Result<Sweep> {
        let count = grid::size(&self.dimensions);
        let engines = count.saturating_add(self.has_reference.into());
        ensure!(engines == self.plan.engines.len(), "run.json is damaged: its engines are not its grid");
        let reference = self.has_reference.then_some(count);
        let mut shared = measurement.shared(0..count);
        // Where the limits are what varies, a depth that all reached would hide it.
        if self.plan.engines[..count].iter().any(|engine| engine.limits != self.plan.engines[0].limits) {
            shared = shared.into_iter().map(|place| place.at_end()).collect();
        }
        let at_depth = |engine| shared.iter().filter_map(move |place| place.step(measurement, engine));
        let counts_nodes = (0..count).flat_map(at_depth).all(|step| step.nodes.is_some());
        let work_of = |step: SavedIteration| if counts_nodes { step.nodes.unwrap_or(0) as f64 } else { step.time_ms };
        let subjects: Vec<_> = shared.iter().filter_map(|place| measurement.subject(place.position)).collect();
        let accuracy = match reference {
            Some(reference) => Accuracy::Agreement(self.plan.engines[reference].name.clone()),
            None if self.plan.reference.is_some() => Accuracy::Points,
            None if subjects.iter().all(|subject| subject.max_points.is_some() || !subject.solvable) => {
                Accuracy::Points
            }
            None => Accuracy::Solved,
        };
        // What a search earned, and the most that it could.
        let credit = |position: usize, search: &Search| match &accuracy {
            Accuracy::Agreement(_) => {
                Some((u32::from(search.best_move == measurement.search(count, position)?.best_move), 1))
            }
            Accuracy::Points => search.points.zip(search.subject.max_points),
            Accuracy::Solved => search.solved.map(|solved| (solved.into(), 1)),
        };
        let point = |engine: usize| {
            let credits =
                shared.iter().filter_map(|place| credit(place.position, measurement.search(engine, place.position)?));
            let credits: Vec<(u32, u32)> = credits.collect();
            let total =
                |part: fn(&(u32, u32)) -> u32| credits.iter().map(|credit| f64::from(part(credit))).sum::<f64>();
            let (earned, most) = (total(|credit| credit.0), total(|credit| credit.1));
            let kept = |place: &SharedPosition| {
                Some(1.0 - measurement.search(engine, place.position)?.loss(self.plan.game)?.expected)
            };
            let by_loss = mean_interval(&shared.iter().filter_map(kept).collect::<Vec<_>>());
            let by_credit = || (most > 0.0).then(|| share_interval(earned / most, credits.len()));
            let summary = &run.engines[engine].summary;
            SweepPoint {
                engine: summary.engine.clone(),
                values: grid::combination(&self.dimensions, engine).map(str::to_owned).collect(),
                work: at_depth(engine).map(work_of).reduce(|sum, work| sum + work),
                accuracy: by_loss.or_else(by_credit).map(Into::into),
                ebf: summary.ebf_interval(),
                mean_depth: summary.mean_depth,
                failed: summary.failed,
                pareto: false,
            }
        };
        let mut points: Vec<SweepPoint> = (0..count).map(point).collect();
        let trades: Vec<_> = points.iter().map(|point| Some((point.work?, point.accuracy?.value))).collect();
        pareto::front(&trades).into_iter().for_each(|at| points[at].pareto = true);
        let work = if counts_nodes { Work::Nodes } else { Work::TimeMs };
        Ok(Sweep { dimensions: self.dimensions.clone(), work, accuracy, positions: shared.len(), points })
    }
}
