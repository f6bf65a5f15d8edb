//! One engine over a grid of settings.

mod choice;
mod data_files;
mod figures;
mod findings;
mod ratings;
mod timing;

use std::fmt;

pub use choice::{Choice, Confirmation};
pub use ratings::Games;
use serde::Serialize;
pub use timing::Timing;

use crate::check::Assessment;
use crate::matches::elo_text;
use crate::page::{Page, Section};
use crate::paired::{Coverage, Verdicts};
use crate::run::RunReport;
use crate::{Cell, Interval, Output, Table, WriteError, format, row};

/// A terminal shows only the Pareto front of a larger grid.
const ROWS_SHOWN: usize = 60;

/// The results of a grid. `Display` gives the terminal form.
#[derive(Debug, Serialize)]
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
    /// The reference that scored the moves, in words, if one did.
    #[serde(skip)]
    pub judge: Option<String>,
    /// The matches behind each Elo, if any were played.
    #[serde(skip)]
    pub games: Option<Games>,
    /// The games that choose a setting, if a budget was given.
    #[serde(skip)]
    pub choice: Option<Choice>,
    /// What is missing, if anything is.
    #[serde(skip_serializing_if = "Coverage::is_whole")]
    pub coverage: Coverage,
    /// Whether an engine has several threads.
    #[serde(skip)]
    pub has_threads: bool,
}

/// A setting and the values that it takes.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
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
    /// One that keeps the expected score, in the opinion of the judge.
    ExpectedScoreKept,
}

/// One combination of values. `sweep.json` has the skipped fields in lists beside the points.
#[derive(Debug, Default, Serialize)]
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
    /// Whether it leaves its engine as it was given.
    #[serde(skip)]
    pub is_default: bool,
    /// Its time and speed.
    #[serde(skip)]
    pub timing: Timing,
    /// Its verdict against the first combination. An unfinished sweep has none.
    #[serde(skip)]
    pub assessment: Option<Assessment>,
    /// What its moves lose on average, in the unit of scores.
    #[serde(skip)]
    pub loss: Option<Interval>,
    /// Its lead in games: exactly 0 for the combination that the others play against.
    #[serde(skip)]
    pub elo: Option<Interval>,
    /// Its games in the race, if it took part in one.
    #[serde(skip)]
    pub race_games: Option<u64>,
    /// Its Elo over the default there.
    #[serde(skip)]
    pub race_elo: Option<Interval>,
    /// The command that plays it against the default, or else the first combination, if it searches otherwise.
    #[serde(skip)]
    pub deciding_command: Option<String>,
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
            Self::ExpectedScoreKept => "Expected score kept".into(),
        }
    }
}

impl Sweep {
    /// Writes `sweep.csv`, `sweep.json`, `report.html` and its figures. `run` tells how the grid was measured.
    pub fn write(&self, output: &Output, run: &RunReport) -> Result<(), WriteError> {
        output.table("sweep.csv", &self.csv())?;
        self.write_json(output)?;
        output.page("report.html", self.page(run))
    }

    fn verdicts(&self) -> Verdicts<'_> {
        let points = self.points.iter().map(|point| (self.label(point), point.assessment.as_ref()));
        Verdicts::new("the first combination", points)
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

    fn table<'a>(&self, points: impl IntoIterator<Item = &'a SweepPoint>) -> Table {
        let header = self.keys().chain([
            "nodes",
            "time",
            "accuracy",
            "loss",
            "EBF",
            "depth",
            "failed",
            "Pareto front",
            "default",
            "Elo",
            "race games",
            "race Elo",
        ]);
        let elo_cell = |elo: Interval| match elo.low < elo.high {
            true => Cell::number(elo.value, elo_text(elo)),
            false => Cell::fixed(elo.value, 0),
        };
        let line = |point: &SweepPoint| {
            let value = |text: &String| text.parse().map_or_else(|_| text.into(), |number| Cell::number(number, text));
            let results = row![
                point.work.filter(|_| self.work == Work::Nodes).map(|nodes| nodes as u64),
                point.work.filter(|_| self.work == Work::TimeMs).or(point.timing.time_ms).map(Cell::millis),
                point.accuracy.map(|accuracy| Cell::percent(accuracy.value, 1)),
                point.loss.map(|loss| Cell::interval(loss, 1)),
                point.ebf.map(|ebf| Cell::fixed(ebf.value, 2)),
                point.mean_depth.map(|depth| Cell::fixed(depth, 1)),
                (point.failed > 0).then_some(point.failed),
                if point.pareto { "yes" } else { "" },
                if point.is_default { "yes" } else { "" },
                point.elo.map(elo_cell),
                point.race_games,
                point.race_elo.map(elo_cell),
            ];
            point.values.iter().map(value).chain(results).collect()
        };
        Table::new(header).rows(points.into_iter().map(line)).without_empty_columns()
    }

    fn page(&self, run: &RunReport) -> Page {
        let scope = run.scope();
        let trade =
            Section::new("Work against accuracy").figure(self.pareto_figure(&scope)).table(self.table(self.front()));
        let (exhibit, trade) = match self.choice_section().or_else(|| self.games_section()) {
            Some(games) => (games, trade),
            None => (trade, Section::default()),
        };
        let exhibit =
            self.deciding_commands().into_iter().fold(exhibit, |it, (how, all)| it.prose(how).code(all.join("\n")));
        let sections = [
            trade,
            self.verdicts().section(),
            Section::new("What each setting does").figures(self.heat_maps(&scope)).figures(self.curves(&scope)),
            Section::new("Every combination").table(self.table(&self.points)),
            self.timing_section(&scope),
        ];
        let page = run.framed(format!("The effect of {}", format::list(&self.keys().collect::<Vec<_>>())), sections);
        let page = self.coverage.gaps("setting").into_iter().fold(page, Page::notice);
        let page = self.choice.iter().flat_map(Choice::notices).fold(page, Page::notice);
        self.findings().into_iter().fold(page.answer(self.answer(), exhibit), Page::lead)
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.choice.iter().flat_map(Choice::notices).try_for_each(|it| writeln!(f, "{}", format::one_line(&it)))?;
        writeln!(f, "{}{}\n", self.coverage.lines("setting"), format::one_line(&self.answer()))?;
        if self.points.len() > ROWS_SHOWN {
            let (all, front) = (self.points.len(), self.table(self.front()));
            writeln!(f, "{front}\n\nThat is the Pareto front of {all} combinations; sweep.csv has them all.")?;
        } else {
            writeln!(f, "{}", self.table(&self.points))?;
        }
        self.findings().iter().try_for_each(|finding| write!(f, "\n{}", format::one_line(finding)))?;
        let Some((introduction, commands)) = self.deciding_commands() else { return Ok(()) };
        write!(f, "\n\n{introduction}")?;
        commands.iter().try_for_each(|command| write!(f, "\n  {}", format::one_line(command)))
    }
}
