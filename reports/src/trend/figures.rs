//! Each measure by commit. No axis is so short that noise fills it.

use std::collections::HashMap;

use super::{Trend, TrendRow, distinct};
use crate::check::{Total, Verdict};
use crate::figure::{Axis, Chart, Figure, Heading, Key, Palette, Point, Rule, Series, Style};
use crate::format;
use crate::page::Section;
use crate::paired::Quantity;

const HEIGHT: f64 = 260.0;
/// The axis of a total reaches at least this share of its first value to either side.
const LEAST_REACH: f64 = 0.1;
/// That of a change reaches at least this many margins.
const LEAST_MARGINS: f64 = 5.0;
/// And this many times as far as any bar that is only noise.
const LEAST_NOISES: f64 = 3.0;
const LEAST_ELO: f64 = 50.0;

/// The commits along the level axis.
struct Places<'a>(HashMap<&'a str, f64>, Axis);

impl Places<'_> {
    fn of(&self, row: &TrendRow) -> f64 {
        self.0[row.commit.as_str()]
    }

    fn chart(&self, heading: Heading, y: Axis) -> Chart {
        Chart::new(heading, self.1.clone(), y).height(HEIGHT)
    }
}

impl Trend {
    pub(super) fn charts(&self) -> Section {
        let commits = distinct(self.rows.iter().map(|row| &row.commit));
        let ends = Axis::linear("Commit").including(-0.5).including(commits.len() as f64 - 0.5);
        let places: HashMap<&str, f64> = commits.into_iter().zip((0..).map(f64::from)).collect();
        let ticks: HashMap<&str, &str> = self.rows.iter().map(|row| (row.commit.as_str(), row.label())).collect();
        let axis = ends.ticks(ticks.into_iter().map(|(commit, label)| (places[commit], label)));
        let places = Places(places, axis);

        let is_known = |measure: &Total| self.rows.iter().any(|row| row.totals.contains_key(measure));
        let (moved, constant): (Vec<_>, Vec<_>) =
            Total::ALL.into_iter().filter(is_known).partition(|&measure| self.moves(measure));
        let changes = [Quantity::Nodes, Quantity::Accuracy].map(|quantity| self.change_figure(quantity, &places));
        let section = Section::new("Each measure, commit by commit")
            .figures(
                [self.rating_figure(&places), self.elo_figure(&places), self.speed_figure(&places)]
                    .into_iter()
                    .chain(changes)
                    .flatten(),
            )
            .figures(moved.into_iter().filter_map(|measure| self.total_figure(measure, &places)));
        let constant: Vec<_> = constant.into_iter().map(Total::key).collect();
        if constant.is_empty() {
            return section;
        }
        section.note(format!("The same at every commit, and so not drawn: {}.", format::list(&constant)))
    }

    fn moves(&self, measure: Total) -> bool {
        let mut first = HashMap::new();
        self.rows.iter().any(|row| {
            let total = row.totals.get(&measure);
            total.is_some() && *first.entry((&row.engine, &row.experiment)).or_insert(total) != total
        })
    }

    fn total_figure(&self, measure: Total, places: &Places<'_>) -> Option<Figure> {
        let values = || self.rows.iter().filter_map(|row| row.totals.get(&measure).copied());
        let (first, least, most) = (values().next()?, values().reduce(f64::min)?, values().reduce(f64::max)?);
        let engines = distinct(self.rows.iter().map(|row| &row.engine));
        let palette = Palette::new(&engines);
        let has_failed = |row: &TrendRow| self.is_of_checks && !row.passed;
        let point = |row: &&TrendRow| {
            let total = row.ebf.filter(|_| measure == Total::Ebf).unwrap_or((*row.totals.get(&measure)?).into());
            Some(Point::new(places.of(row), total).hollow(has_failed(row)))
        };
        let mut lines = Vec::new();
        for &engine in &engines {
            let mut rows: Vec<&TrendRow> = self.rows.iter().filter(|row| row.engine == engine).collect();
            rows.sort_by(|a, b| places.of(a).total_cmp(&places.of(b)));
            for (at, stretch) in rows.chunk_by(|a, b| a.experiment == b.experiment).enumerate() {
                let name = if at == 0 && engines.len() > 1 { engine } else { "" };
                lines.push(Series::line(name, palette.style(engine), stretch.iter().filter_map(point)).band());
            }
        }
        let mut heading = Heading::new(format!("{} by commit", measure.title()));
        if lines.len() > engines.len() {
            heading = heading.note("A line breaks where the positions or limits changed.");
        }
        let starts_at_zero = matches!(measure, Total::Time | Total::Solved | Total::Points);
        let y = if !starts_at_zero && least > 0.0 && most > 10.0 * least { Axis::log } else { Axis::linear }(
            measure.title(),
        );
        let y = y.including(first * (1.0 - LEAST_REACH)).including(first * (1.0 + LEAST_REACH));
        let y = match measure {
            Total::Time => {
                heading = heading.note("Time also follows the machine's load.");
                y.millis().including(0.0)
            }
            // Any change to a search wins or loses a few answers by chance.
            Total::Solved | Total::Points => y.integers().including(0.0),
            Total::Ebf if !self.is_of_checks => {
                heading = heading.note("The band is the 95% interval over the positions.");
                y
            }
            _ => y,
        };
        let mut chart = places.chart(heading, y).all_series(lines);
        if self.rows.iter().any(has_failed) {
            chart = chart.key(Key::marker("failed its check", Style::NEUTRAL, true));
        }
        Some(chart.figure(&format!("trend-{}", measure.key())))
    }

    /// Each commit's change against the one before, in the style of what it was found to be.
    fn change_figure(&self, quantity: Quantity, places: &Places<'_>) -> Option<Figure> {
        let shifts: Vec<_> = self
            .rows
            .iter()
            .filter_map(|row| Some((places.of(row), row.assessment.as_ref()?.shift(quantity)?)))
            .collect();
        let (_, moved) = shifts.iter().find(|(_, shift)| !self.is_of_checks && shift.verdict != Verdict::Unchanged)?;
        let (name, unit) =
            if quantity == Quantity::Nodes { ("nodes", "Percent") } else { ("accuracy", "Percentage points") };
        let shown = |change| quantity.as_step(change);
        let spanning: Vec<f64> = self.rows.iter().filter(|row| row.spans_others).map(|row| places.of(row)).collect();
        let point = |at: f64, change| Point::new(at, change).hollow(spanning.contains(&at));
        let series = |(verdict, style): (Verdict, Style)| {
            let alike = shifts.iter().filter(|(_, shift)| shift.verdict == verdict);
            let name = alike.clone().next().map_or(verdict.key(), |(_, shift)| shift.words());
            Series::scatter(name, style, alike.map(|(at, shift)| point(*at, shift.change.map(shown))))
        };
        let styles = [
            (Verdict::Worse, Style::nth(1)),
            (Verdict::Better, Style::nth(2)),
            (Verdict::Noise, Style::nth(0)),
            (Verdict::Unchanged, Style::NEUTRAL),
        ];
        let margin = shown(moved.margin?);
        let noise = shifts.iter().filter(|(_, shift)| shift.verdict == Verdict::Noise);
        let ends = noise.flat_map(|(_, shift)| [shift.change.low, shift.change.high]).map(shown);
        let reach = ends.map(|end| LEAST_NOISES * end.abs()).fold(LEAST_MARGINS * margin, f64::max);
        // Nothing falls by more than all of it.
        let y = Axis::linear(unit).including((-reach).max(-100.0)).including(reach);
        let heading = Heading::new(format!("What each commit did to {}", quantity.words()))
            .note("Bars are 95% intervals. A change counts when its whole bar lies beyond the margin.");
        let chart = places.chart(heading, y).rule(Rule::horizontal(margin, "margin"));
        let chart = chart
            .rule(Rule::horizontal(if quantity == Quantity::Nodes { shown(1.0 / moved.margin?) } else { -margin }, ""));
        let chart = chart.all_series(styles.map(series));
        let key = Key::marker("several commits together", Style::NEUTRAL, true);
        Some(if spanning.is_empty() { chart } else { chart.key(key) }.figure(&format!("change-{name}")))
    }

    fn reference(&self) -> &'static str {
        if self.is_of_checks { "each check's base" } else { "the commit before" }
    }

    fn rating_figure(&self, places: &Places<'_>) -> Option<Figure> {
        let point = |row: &TrendRow| {
            Some(Point::new(places.of(row), row.rating?).hollow(row.verdict() == Some(Verdict::Worse)))
        };
        let points: Vec<_> = self.rows.iter().filter_map(point).collect();
        points.first()?;
        let heading = Heading::new("Elo by commit").note(
            "Against the first commit measured. The line and its 95% band are fitted to all the games, on the assumption \
             that most steps are small.",
        );
        let chart = places.chart(heading, Axis::linear("Elo").including(-LEAST_ELO).including(LEAST_ELO));
        let mut chart = chart.rule(Rule::horizontal(0.0, "")).series(Series::line("", Style::nth(0), points).band());
        if self.rows.iter().any(|row| row.verdict() == Some(Verdict::Worse)) {
            chart = chart.key(Key::marker("worse", Style::nth(0), true));
        }
        Some(chart.figure("trend-elo"))
    }

    fn speed_figure(&self, places: &Places<'_>) -> Option<Figure> {
        let percent = |row: &TrendRow| Some((places.of(row), row.speed?.map(|ratio| 100.0 * (ratio - 1.0))));
        let points: Vec<_> = self.rows.iter().filter_map(percent).collect();
        points.first()?;
        let heading = Heading::new(format!("Speed against {}", self.reference())).note("Bars are 95% intervals.");
        let y = Axis::linear("Percent").including(-100.0 * LEAST_REACH).including(100.0 * LEAST_REACH);
        let chart = places.chart(heading, y).rule(Rule::horizontal(0.0, ""));
        Some(chart.series(Series::scatter("", Style::nth(0), points)).figure("change-speed"))
    }

    fn elo_figure(&self, places: &Places<'_>) -> Option<Figure> {
        let points: Vec<_> = self.rows.iter().filter_map(|row| Some((places.of(row), row.elo?))).collect();
        points.iter().find(|(_, elo)| elo.value != 0.0)?;
        let heading = Heading::new(format!("Elo against {}", self.reference()))
            .note("Bars are 95% intervals, so about one in 20 misses zero by chance.");
        let chart = places.chart(heading, Axis::linear("Elo").including(-LEAST_ELO).including(LEAST_ELO));
        Some(
            chart
                .rule(Rule::horizontal(0.0, ""))
                .series(Series::scatter("", Style::nth(0), points))
                .figure("change-elo"),
        )
    }
}
