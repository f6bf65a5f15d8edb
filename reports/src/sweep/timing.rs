//! A sweep's times and speeds, beside its nodes.

use std::fmt;

use serde::Serialize;

use super::{FORMAT, ROWS_SHOWN, Ratings, Sweep, Work};
use crate::check::Verdicts;
use crate::figure::{Axis, Category, CategoryChart, Figure, Heading, Mark, Palette, Panel};
use crate::page::Section;
use crate::run::RunReport;
use crate::{Cell, Interval, Output, Table, WriteError, format, row};

/// A figure with more rows than this cannot be read.
const MOST_DRAWN: usize = 24;
const METHOD: &str = "Each row is compared with the first, at the same depth. A speed-up of 2 means half the time, \
    and extra nodes are those beyond the first row's. Both are geometric means over the positions, with 95% \
    intervals.";

/// What one combination spent on the same depth as the others.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// Its total time.
    pub time_ms: Option<f64>,
    /// Its nodes a second.
    pub nps: Option<u64>,
    /// The first combination's time over its own.
    pub speedup: Option<Interval>,
    /// Its nodes over the first combination's.
    pub nodes_ratio: Option<Interval>,
}

/// A sweep with a [`Timing`] for each of its points. `Display` gives the terminal form.
#[derive(Clone, Debug, Serialize)]
pub struct TimedSweep<'a> {
    #[serde(flatten)]
    pub(super) sweep: &'a Sweep,
    pub(super) timings: &'a [Timing],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) verdicts: Option<&'a Verdicts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) losses: Option<&'a Losses>,
    pub(super) defaults: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ratings: Option<&'a Ratings>,
}

/// What the moves of each point lose. With these, a point's accuracy is the expected score that its moves keep.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    pub reference: String,
    pub loss_cp: Vec<Option<Interval>>,
}

impl std::ops::Deref for TimedSweep<'_> {
    type Target = Sweep;

    fn deref(&self) -> &Sweep {
        self.sweep
    }
}

impl<'a> TimedSweep<'a> {
    #[doc(hidden)]
    #[must_use]
    pub fn judged(self, verdicts: &'a Verdicts, losses: Option<&'a Losses>) -> Self {
        Self { verdicts: Some(verdicts), losses, ..self }
    }

    /// As [`Sweep::write`].
    pub fn write(&self, output: &Output, run: &RunReport) -> Result<(), WriteError> {
        output.table("sweep.csv", &self.whole_csv())?;
        self.write_json(output)?;
        let speed =
            Section::new("Time and speed").figures(self.figure(&run.scope())).table(self.timing_table()).note(METHOD);
        output.page("report.html", self.page(run, (!self.timings.is_empty()).then_some(speed)))
    }

    fn write_json(&self, output: &Output) -> Result<(), WriteError> {
        if self.losses.is_none() {
            return output.versioned_json("sweep.json", FORMAT, self);
        }
        // `Accuracy` is released, and cannot gain a kind.
        let mut json = serde_json::json!(self);
        json["accuracy"] = "expected_score_kept".into();
        output.versioned_json("sweep.json", FORMAT, &json)
    }

    fn whole_csv(&self) -> Table {
        let (mut header, mut rows) = self.csv();
        let lacks_time = self.work == Work::Nodes;
        header.extend(lacks_time.then_some("time_ms"));
        header.extend(["nps", "time_speedup", "time_speedup_low", "time_speedup_high"]);
        header.extend(["nodes_ratio", "nodes_ratio_low", "nodes_ratio_high"]);
        for (cells, timing) in rows.iter_mut().zip(self.timings) {
            cells.extend(lacks_time.then(|| timing.time_ms.into()).into_iter().chain([timing.nps.into()]));
            cells.extend([timing.speedup, timing.nodes_ratio].into_iter().flat_map(Cell::with_ends));
        }
        if let Some(verdicts) = self.verdicts {
            header.extend(Verdicts::COLUMNS);
            rows.iter_mut().enumerate().for_each(|(at, cells)| cells.extend(verdicts.csv_cells(at)));
        }
        if let Some(losses) = self.losses {
            header.extend(["loss_cp", "loss_cp_low", "loss_cp_high"]);
            rows.iter_mut().zip(&losses.loss_cp).for_each(|(cells, loss)| cells.extend(Cell::with_ends(*loss)));
        }
        if let Some(ratings) = self.ratings {
            header.extend(["elo", "elo_low", "elo_high"]);
            rows.iter_mut().zip(&ratings.elo).for_each(|(cells, elo)| cells.extend(Cell::with_ends(*elo)));
        }
        Table::new(header).rows(rows)
    }

    fn timing_table(&self) -> Table {
        let rows = self.points.iter().zip(self.timings).map(|(point, timing)| {
            let extra = |ratio: Interval| ratio.map(|ratio| (ratio - 1.0) * 100.0);
            let results = row![
                timing.time_ms.map(Cell::millis),
                timing.nps.map(|nps| Cell::compact(nps as f64)),
                timing.speedup.map(|speedup| Cell::interval(speedup, 2)),
                timing.nodes_ratio.map(|ratio| Cell::interval(extra(ratio), 1)),
            ];
            point.values.iter().map(Cell::from).chain(results).collect()
        });
        let header = self.keys().chain(["time", "nodes/s", "speed-up", "extra nodes, %"]);
        Table::new(header).rows(rows).without_empty_columns()
    }

    fn figure(&self, scope: &str) -> Option<Figure> {
        let first = self.points.first().filter(|_| (2..=MOST_DRAWN).contains(&self.timings.len()))?;
        let heading = Heading::new(format!("Time and nodes to the same depth, against {}", self.label(first)));
        let mark = |ratio: Option<Interval>| ratio.map(|ratio| Mark::new(ratio).label(format::fixed(ratio.value, 2)));
        let style = Palette::new(["all"]).style("all");
        let rows = self.points.iter().zip(self.timings).map(|(point, timing)| {
            Category::new(self.label(point), style).mark(mark(timing.speedup)).mark(mark(timing.nodes_ratio))
        });
        let panels = ["Speed-up", "Nodes ÷ the first row's"]
            .map(|title| Panel::dots(Axis::linear(title).including(1.0)).rule(1.0));
        Some(
            CategoryChart::new(heading.subtitle(scope).note("Lines are 95% intervals."), panels, rows)
                .figure("speed-up"),
        )
    }
}

impl fmt::Display for TimedSweep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_results(f)?;
        if self.timings.len() <= ROWS_SHOWN {
            write!(
                f,
                "\n\nTo the same depth, against the first row, as geometric means over the positions, with 95% intervals:\n\n{}",
                self.timing_table()
            )?;
        }
        Ok(())
    }
}
