//! `sweep.csv` and `sweep.json`.

use serde::Serialize;

use super::{Choice, Games, Sweep, SweepPoint, Timing, Work};
use crate::paired::Verdicts;
use crate::{Cell, Interval, Output, Table, WriteError, row};

const FORMAT: u32 = 1;

/// Each list is in the order of the points.
#[derive(Serialize)]
struct Json<'a> {
    recommended: Option<&'a str>,
    #[serde(flatten)]
    sweep: &'a Sweep,
    timings: Vec<Timing>,
    verdicts: Verdicts<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losses: Option<Losses<'a>>,
    defaults: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratings: Option<Ratings<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    race: Option<Race<'a>>,
}

#[derive(Serialize)]
struct Race<'a> {
    #[serde(flatten)]
    choice: &'a Choice,
    possible_gain: Option<f64>,
    elo: Vec<Option<Interval>>,
}

#[derive(Serialize)]
struct Losses<'a> {
    reference: &'a str,
    loss_cp: Vec<Option<Interval>>,
}

#[derive(Serialize)]
struct Ratings<'a> {
    #[serde(flatten)]
    games: &'a Games,
    elo: Vec<Option<Interval>>,
}

impl Sweep {
    pub(super) fn write_json(&self, output: &Output) -> Result<(), WriteError> {
        let each = |of: fn(&SweepPoint) -> Option<Interval>| self.points.iter().map(of).collect();
        let json = Json {
            recommended: self.recommended().map(|point| point.engine.as_str()),
            race: self.choice.as_ref().map(|choice| Race {
                choice,
                possible_gain: self.possible_gain().map(|(_, most)| most.max(0.0)),
                elo: each(|point| point.race_elo),
            }),
            sweep: self,
            timings: self.points.iter().map(|point| point.timing).collect(),
            verdicts: self.verdicts(),
            losses: self.judge.as_ref().map(|reference| Losses { reference, loss_cp: each(|point| point.loss) }),
            defaults: (0..self.points.len()).filter(|&at| self.points[at].is_default).collect(),
            ratings: self.games.as_ref().map(|games| Ratings { games, elo: each(|point| point.elo) }),
        };
        match self.judge {
            // The file of a judged sweep has its keys in alphabetical order.
            Some(_) => output.versioned_json("sweep.json", FORMAT, &serde_json::json!(json)),
            None => output.versioned_json("sweep.json", FORMAT, &json),
        }
    }

    pub(super) fn csv(&self) -> Table {
        let header = self.points.iter().take(1).flat_map(|point| self.csv_row(point)).map(|(name, _)| name);
        let cells = |point| self.csv_row(point).into_iter().map(|(_, cell)| cell).collect();
        Table::new(header).rows(self.points.iter().map(cells))
    }

    fn csv_row(&self, point: &SweepPoint) -> Vec<(String, Cell)> {
        let named = |names: &[&str], cells: Vec<Cell>| names.iter().map(|&name| name.to_owned()).zip(cells).collect();
        let with_ends = |name: &str, estimate| {
            named(&[name, &format!("{name}_low"), &format!("{name}_high")], Cell::with_ends(estimate).into())
        };
        let (timing, counts_nodes) = (point.timing, self.work == Work::Nodes);
        let groups: [Option<Vec<_>>; 15] = [
            Some(named(&["engine"], row![&point.engine])),
            Some(named(&self.keys().collect::<Vec<_>>(), point.values.iter().map(Cell::from).collect())),
            Some(named(&[if counts_nodes { "nodes" } else { "time_ms" }], row![point.work])),
            Some(with_ends("accuracy", point.accuracy)),
            Some(with_ends("ebf", point.ebf)),
            Some(named(&["mean_depth", "failed", "pareto"], row![point.mean_depth, point.failed, point.pareto])),
            counts_nodes.then(|| named(&["time_ms"], row![timing.time_ms])),
            Some(named(&["nps"], row![timing.nps])),
            Some(with_ends("time_speedup", timing.speedup)),
            Some(with_ends("nodes_ratio", timing.nodes_ratio)),
            Some(named(&Verdicts::COLUMNS, Verdicts::csv_cells(point.assessment.as_ref()))),
            self.judge.is_some().then(|| with_ends("loss_cp", point.loss)),
            self.games.is_some().then(|| with_ends("elo", point.elo)),
            self.choice.is_some().then(|| named(&["race_games"], row![point.race_games])),
            self.choice.is_some().then(|| with_ends("race_elo", point.race_elo)),
        ];
        groups.into_iter().flatten().flatten().collect()
    }
}
