//! From the searches to each combination's results.

use anyhow::{Result, ensure};
use plybench_reports::Interval;
use plybench_reports::check::Assessment;
use plybench_reports::sweep::{Accuracy, Sweep, SweepPoint, Timing, Work};
use rayon::prelude::*;

use super::{SweepPlan, grid, pareto};
use crate::experiments::paired::{Margins, Paired, SharedPosition, Variation};
use crate::measure::{Measurement, SavedIteration, Search};
use crate::stats::{geometric_mean_interval, mean, mean_interval, share_interval};

/// A suite gives all its points for about a pawn, which is about a tenth of the expected score.
const EXPECTED_SCORE_OF_A_POINT: f64 = 0.1;

/// The searches of a grid, on the positions that all its combinations share.
struct GridSearches<'a> {
    measurement: &'a Measurement,
    /// The number of combinations, and so that of the reference among the engines.
    count: usize,
    shared: Vec<SharedPosition>,
    accuracy: Accuracy,
}

impl SweepPlan {
    pub(super) fn summarise(&self, measurement: &Measurement) -> Result<Sweep> {
        let (count, engines) = (grid::size(&self.dimensions), &self.plan.engines);
        let expected = count.saturating_add(self.has_reference.into());
        ensure!(count > 0 && expected == engines.len(), "run.json is damaged: its engines are not its grid");
        let mut shared = measurement.shared(0..count);
        // Work and accuracy must be of the same positions.
        if self.has_reference && measurement.searches(count).next().is_some() {
            shared.retain(|place| measurement.search(count, place.position).is_some());
        }
        let mut subjects = shared.iter().filter_map(|place| measurement.subject(place.position));
        let accuracy = match engines.get(count) {
            Some(reference) => Accuracy::Agreement(reference.name.clone()),
            None if self.plan.reference.is_some() => Accuracy::ExpectedScoreKept,
            None if subjects.all(|subject| subject.max_points.is_some() || !subject.solvable) => Accuracy::Points,
            None => Accuracy::Solved,
        };
        let searches = GridSearches { measurement, count, shared, accuracy };
        let (work, totals) = searches.work();
        let base = self.defaults.first().copied().filter(|&at| at < count).unwrap_or(0);
        let differs = |engine| !Paired::new((measurement, base), (measurement, engine)).searches_alike();
        let point = |(engine, work)| SweepPoint {
            deciding_command: self.plan.deciding_command(engine, base).filter(|_| differs(engine)),
            values: grid::combination(&self.dimensions, engine).map(str::to_owned).collect(),
            is_default: self.defaults.contains(&engine),
            work,
            ..searches.point(engine)
        };
        let mut points: Vec<SweepPoint> = totals.into_par_iter().enumerate().map(point).collect();
        let trades: Vec<_> = points.iter().map(|point| Some((point.work?, point.accuracy?.value))).collect();
        pareto::front(&trades).into_iter().for_each(|at| points[at].pareto = true);
        Ok(Sweep {
            dimensions: self.dimensions.clone(),
            work,
            accuracy: searches.accuracy,
            positions: searches.shared.len(),
            points,
            judge: self.plan.describe_reference(),
            games: None,
            choice: None,
            coverage: measurement.coverage(0..engines.len(), searches.shared.len()),
            has_threads: Variation::is_in_nodes(&engines[..count]),
        })
    }
}

impl GridSearches<'_> {
    fn point(&self, engine: usize) -> SweepPoint {
        let each = |of: fn(&Search) -> Option<f64>| self.searches(engine).filter_map(move |(_, search)| of(search));
        let results = (0..self.measurement.plan.positions()).filter_map(|at| self.measurement.result(engine, at));
        let losses = self.searches(engine).filter_map(|(_, search)| search.loss(self.measurement.plan.game));
        let (losses, kept): (Vec<_>, Vec<_>) = losses.map(|loss| (loss.points, 1.0 - loss.expected)).unzip();
        SweepPoint {
            accuracy: mean_interval(&kept).map(Into::into).or_else(|| self.share_of_credit(engine)),
            loss: mean_interval(&losses).map(Into::into),
            ebf: geometric_mean_interval(&each(Search::ebf).collect::<Vec<_>>()).map(Into::into),
            mean_depth: mean(each(|search| search.depth().map(f64::from))),
            failed: results.filter(Result::is_err).count(),
            engine: self.measurement.plan.engines[engine].name.clone(),
            timing: self.timing(engine),
            assessment: (engine > 0).then(|| self.assessment(engine)).flatten(),
            ..SweepPoint::default()
        }
    }

    fn searches(&self, engine: usize) -> impl Iterator<Item = (usize, &Search)> {
        self.shared.iter().filter_map(move |it| Some((it.position, self.measurement.search(engine, it.position)?)))
    }

    fn against_first(&self, engine: usize) -> Paired<'_> {
        Paired::new((self.measurement, 0), (self.measurement, engine))
    }

    /// How work is counted, and each combination's total.
    fn work(&self) -> (Work, Vec<Option<f64>>) {
        let engines = &self.measurement.plan.engines[..self.count];
        // Where the limits are what varies, a depth that all reached would hide it.
        let is_whole = engines.iter().any(|engine| engine.limits != engines[0].limits);
        let places = || self.shared.iter().map(move |&place| if is_whole { place.at_end() } else { place });
        let steps = |engine| places().filter_map(move |place| place.step(self.measurement, engine));
        let counts_nodes = (0..self.count).flat_map(steps).all(|step| step.nodes.is_some());
        let work_of = |step: SavedIteration| if counts_nodes { step.nodes.unwrap_or(0) as f64 } else { step.time_ms };
        let totals = (0..self.count).map(|engine| steps(engine).map(work_of).reduce(|sum, work| sum + work));
        (if counts_nodes { Work::Nodes } else { Work::TimeMs }, totals.collect())
    }

    /// What a search earned, and the most that it could.
    fn credit(&self, position: usize, search: &Search) -> Option<(u32, u32)> {
        match self.accuracy {
            Accuracy::Agreement(_) => {
                Some((u32::from(search.best_move == self.measurement.search(self.count, position)?.best_move), 1))
            }
            Accuracy::Points | Accuracy::ExpectedScoreKept => search.points.zip(search.subject.max_points),
            Accuracy::Solved => search.solved.map(|solved| (solved.into(), 1)),
        }
    }

    fn share_of_credit(&self, engine: usize) -> Option<Interval> {
        let credits = self.searches(engine).filter_map(|(position, search)| self.credit(position, search));
        let (earned, most): (Vec<_>, Vec<_>) =
            credits.map(|(earned, most)| (f64::from(earned), f64::from(most))).unzip();
        let [earned_in_all, most_in_all] = [&earned, &most].map(|each| each.iter().sum::<f64>());
        (most_in_all > 0.0).then(|| share_interval(earned_in_all / most_in_all, most.len()).into())
    }

    fn timing(&self, engine: usize) -> Timing {
        let steps = || self.shared.iter().filter_map(|place| place.step(self.measurement, engine));
        let time_ms = steps().map(|step| step.time_ms).reduce(|sum, time| sum + time);
        let nodes = steps().map(|step| Some(step.nodes? as f64)).sum::<Option<f64>>();
        let paired = self.against_first(engine).at(&self.shared);
        Timing {
            time_ms: time_ms.map(|time| (time * 1e3).round() / 1e3),
            nps: nodes.zip(time_ms.filter(|&time| time > 0.0)).map(|(nodes, time)| (nodes * 1e3 / time) as u64),
            speedup: paired.speedup(),
            nodes_ratio: paired.nodes_ratio(),
        }
    }

    fn assessment(&self, engine: usize) -> Option<Assessment> {
        let kept = |_, search: &Search| Some(100.0 - 100.0 * search.loss(self.measurement.plan.game)?.expected);
        let agrees = |position, search: &Search| Some(100.0 * f64::from(self.credit(position, search)?.0));
        let (paired, usual) = (self.against_first(engine).among(&self.shared), Margins::default());
        match self.accuracy {
            Accuracy::Solved | Accuracy::Points => paired.assess_variant(usual),
            // Without the reference, any saving of nodes would pass as better.
            Accuracy::Agreement(_) if self.searches(self.count).next().is_none() => None,
            Accuracy::Agreement(_) => paired.rated_by(&agrees).assess_variant(usual),
            Accuracy::ExpectedScoreKept => paired
                .rated_by(&kept)
                .assess_variant(Margins { accuracy: usual.accuracy * EXPECTED_SCORE_OF_A_POINT, ..usual }),
        }
    }
}
