//! One engine over a grid of settings.

mod figures;
mod ratings;
mod timing;

use std::fmt;

pub use ratings::Ratings;
use serde::Serialize;
pub use timing::{Losses, TimedSweep, Timing};

use crate::check::Named;
use crate::matches::elo_text;
use crate::page::{Page, Section};
use crate::run::RunReport;
use crate::{Cell, Interval, Output, Table, WriteError, format, row};

const FORMAT: u32 = 1;
/// A terminal shows only the Pareto front of a larger grid.
const ROWS_SHOWN: usize = 60;

/// The results of a grid. `Display` gives the terminal form.
#[derive(Clone, Debug, Serialize)]
pub struct Sweep {
    /// What varies, the slowest first.
    pub dimensions: Vec<Dimension>,
    /// How work is counted.
    pub work: Work,
    /// How accuracy is judged.
    pub accuracy: Accuracy,
    /// The positions that every setting searched, on which all figures rest.
    pub positions: usize,
    /// Every combination, the last dimension changing fastest.
    pub points: Vec<SweepPoint>,
}

/// A setting and the values that it takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Dimension {
    /// The setting.
    pub key: String,
    /// Its values, in the order given.
    pub values: Vec<String>,
}

/// The cost of reaching the deepest iteration that every setting completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    /// In nodes.
    Nodes,
    /// In milliseconds, for an engine that counts no nodes.
    TimeMs,
}

/// What a right move is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Accuracy {
    /// One that solves the position.
    Solved,
    /// One that earns the suite's points.
    Points,
    /// The move of the engine with this name.
    Agreement(String),
}

/// One combination of values.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SweepPoint {
    /// Its name in the run's other files.
    pub engine: String,
    /// Its value in each dimension.
    pub values: Vec<String>,
    /// Its total work.
    pub work: Option<f64>,
    /// Its accuracy as a share, with a 95% interval.
    pub accuracy: Option<Interval>,
    /// Its effective branching factor.
    pub ebf: Option<Interval>,
    /// Its mean depth.
    pub mean_depth: Option<f64>,
    /// Its jobs that failed.
    pub failed: usize,
    /// Whether no other point is as good in both work and accuracy, and better in one.
    pub pareto: bool,
}

impl Work {
    fn title(self) -> &'static str {
        match self {
            Self::Nodes => "Nodes to the same depth",
            Self::TimeMs => "Time to the same depth",
        }
    }

    fn show(self, work: f64) -> String {
        match self {
            Self::Nodes => format!("{} nodes", format::count(work as u64)),
            Self::TimeMs => format::millis(work),
        }
    }
}

impl Accuracy {
    fn title(&self) -> String {
        match self {
            Self::Solved => "Positions solved".into(),
            Self::Points => "Points earned".into(),
            Self::Agreement(engine) => format!("Same move as {engine}"),
        }
    }
}

impl Sweep {
    /// With the timing of each point.
    pub fn with_timings<'a>(&'a self, timings: &'a [Timing]) -> TimedSweep<'a> {
        TimedSweep { sweep: self, timings, verdicts: None, losses: None, defaults: &[], ratings: None }
    }

    /// Writes `sweep.csv`, `sweep.json`, `report.html` and its figures. `run` tells how the grid was measured.
    pub fn write(&self, output: &Output, run: &RunReport) -> Result<(), WriteError> {
        self.with_timings(&[]).write(output, run)
    }
}

impl TimedSweep<'_> {
    fn accuracy_title(&self) -> String {
        if self.losses.is_some() { "Expected score kept".into() } else { self.accuracy.title() }
    }

    fn verdict_list(&self) -> Option<Named<'_>> {
        Some(self.verdicts?.named(self.points.iter().map(|point| self.label(point))))
    }

    /// The mean loss of one of its points.
    fn loss(&self, point: &SweepPoint) -> Option<Interval> {
        *self.losses?.loss_cp.get(self.points.iter().position(|other| std::ptr::eq(other, point))?)?
    }

    /// The front, from the least work to the most.
    fn front(&self) -> Vec<&SweepPoint> {
        let mut front: Vec<&SweepPoint> = self.points.iter().filter(|point| point.pareto).collect();
        front.sort_by(|a, b| a.work.unwrap_or(0.0).total_cmp(&b.work.unwrap_or(0.0)));
        front
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.dimensions.iter().map(|dimension| dimension.key.as_str())
    }

    fn label(&self, point: &SweepPoint) -> String {
        self.keys().zip(&point.values).map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(",")
    }

    fn findings(&self) -> Vec<String> {
        let describe = |point: &SweepPoint| {
            let (work, accuracy) = (self.work.show(point.work?), format::percent(point.accuracy?.value, 1));
            Some(format!("{} ({work}, {accuracy})", self.label(point)))
        };
        let front = self.front();
        let (Some(&cheapest), Some(&best)) = (front.first(), front.last()) else {
            return vec!["No position has a result under every setting yet.".into()];
        };
        let [cheap, good] = [cheapest, best].map(|point| describe(point).unwrap_or_default());
        let finding = match front.len() {
            1 => format!("Least work and most accurate: {cheap}."),
            all if cheapest.work == best.work && all == self.points.len() => "No setting makes a difference.".into(),
            ties if cheapest.work == best.work => format!("Least work and most accurate: {cheap}, in a tie of {ties}."),
            _ => format!("Least work: {cheap}. Most accurate: {good}."),
        };
        let (work, accuracy) = (self.work.title().to_lowercase(), self.accuracy_title());
        let judge = self.losses.map(|losses| format!(", as judged by {}", losses.reference)).unwrap_or_default();
        let accuracy = accuracy[..1].to_lowercase() + &accuracy[1..] + &judge;
        let doubt = best.accuracy.map_or(0.0, |accuracy| (accuracy.high - accuracy.low) / 2.0);
        let accuracy = format!("{accuracy}, to within about ±{}", format::percent(doubt, usize::from(doubt < 0.01)));
        let basis = format!(
            "This is over {}. Work is measured as {work}, and accuracy as {accuracy}.",
            format::counted(self.positions, "position")
        );
        [Some(finding), self.verdict_list().and_then(|list| list.finding()), Some(basis), self.strongest()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn table<'a>(&self, points: impl IntoIterator<Item = &'a SweepPoint>) -> Table {
        let work = if self.work == Work::Nodes { "nodes" } else { "time" };
        let header =
            self.keys().chain([work, "accuracy", "loss", "EBF", "depth", "failed", "Pareto front", "default", "Elo"]);
        let line = |point: &SweepPoint| {
            let value = |text: &String| text.parse().map_or_else(|_| text.into(), |number| Cell::number(number, text));
            let results = row![
                point.work.map(|work| if self.work == Work::Nodes { (work as u64).into() } else { Cell::millis(work) }),
                point.accuracy.map(|accuracy| Cell::percent(accuracy.value, 1)),
                self.loss(point).map(|loss| Cell::interval(loss, 1)),
                point.ebf.map(|ebf| Cell::fixed(ebf.value, 2)),
                point.mean_depth.map(|depth| Cell::fixed(depth, 1)),
                (point.failed > 0).then_some(point.failed),
                if point.pareto { "yes" } else { "" },
                self.is_default(point).then_some("yes"),
                self.elo(point).map(|elo| if elo.low < elo.high {
                    Cell::number(elo.value, elo_text(elo))
                } else {
                    Cell::fixed(elo.value, 0)
                }),
            ];
            point.values.iter().map(value).chain(results).collect()
        };
        Table::new(header).rows(points.into_iter().map(line)).without_empty_columns()
    }

    fn csv(&self) -> (Vec<&str>, Vec<Vec<Cell>>) {
        let work = if self.work == Work::Nodes { "nodes" } else { "time_ms" };
        let results = [work, "accuracy", "accuracy_low", "accuracy_high", "ebf", "ebf_low", "ebf_high"];
        let header = ["engine"].into_iter().chain(self.keys()).chain(results).chain(["mean_depth", "failed", "pareto"]);
        let line = |point: &SweepPoint| {
            let mut cells = row![&point.engine];
            cells.extend(point.values.iter().map(Cell::from).chain([point.work.into()]));
            cells.extend([point.accuracy, point.ebf].into_iter().flat_map(Cell::with_ends));
            cells.extend(row![point.mean_depth, point.failed, point.pareto]);
            cells
        };
        (header.collect(), self.points.iter().map(line).collect())
    }

    fn page(&self, run: &RunReport, speed: Option<Section>) -> Page {
        let scope = run.scope();
        let sections = [
            self.games_section().unwrap_or_default(),
            Section::new("Work against accuracy").figure(self.pareto_figure(&scope)).table(self.table(self.front())),
            self.verdict_list().map(|list| list.section()).unwrap_or_default(),
            Section::new("What each setting does").figures(self.heat_maps(&scope)).figures(self.curves(&scope)),
            Section::new("Every combination").table(self.table(&self.points)),
        ];
        let sections = sections.into_iter().chain(speed);
        let page = run.framed(format!("The effect of {}", format::list(&self.keys().collect::<Vec<_>>())), sections);
        self.findings().into_iter().fold(page, Page::lead)
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_timings(&[]).write_results(f)
    }
}

impl TimedSweep<'_> {
    fn write_results(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.points.len() > ROWS_SHOWN {
            let (all, front) = (self.points.len(), self.table(self.front()));
            writeln!(f, "The Pareto front of {all} combinations; sweep.csv has them all.\n\n{front}")?;
        } else {
            writeln!(f, "{}", self.table(&self.points))?;
            self.verdict_list().iter().try_for_each(|list| write!(f, "{list}"))?;
        }
        self.findings().iter().try_for_each(|finding| write!(f, "\n{}", format::one_line(finding)))
    }
}
