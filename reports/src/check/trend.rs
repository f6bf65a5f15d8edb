//! Checks over many commits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Measure;
use crate::figure::{Axis, Chart, Figure, Heading, Key, Palette, Point, Series, Style};
use crate::page::{Page, Section};
use crate::{Table, format, row};

/// One engine's totals at one commit: a line of a history file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrendEntry {
    /// The commit that was checked.
    pub commit: String,
    /// When, in UTC.
    pub date: String,
    /// The engine's name.
    pub engine: String,
    /// Names the positions and limits. Totals can be compared only where this is the same.
    pub experiment: String,
    /// Whether the engine passed.
    pub passed: bool,
    /// Its totals.
    pub totals: BTreeMap<Measure, f64>,
}

/// The entries of a history, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Trend(pub Vec<TrendEntry>);

impl Trend {
    /// The newest `most` entries, oldest first.
    pub fn table(&self, most: usize) -> Table {
        let line = |entry: &TrendEntry| {
            let mut cells = row![short(&entry.commit), &entry.date, &entry.engine, entry.passed];
            cells.extend(Measure::ALL.map(|measure| measure.cell(entry.totals.get(&measure).copied())));
            cells
        };
        let header = ["commit", "date", "engine", "passed"].into_iter().chain(Measure::ALL.map(Measure::key));
        let newest = &self.0[self.0.len().saturating_sub(most)..];
        Table::new(header).rows(newest.iter().map(line)).without_empty_columns()
    }

    /// A figure for each measure, and the table.
    pub fn page(&self) -> Page {
        let commits = distinct(self.0.iter().map(|entry| &entry.commit));
        let engines = distinct(self.0.iter().map(|entry| &entry.engine));
        let figures = Measure::ALL.into_iter().filter_map(|measure| self.figure(measure, &commits, &engines));
        Page::new("Trend by commit")
            .lead(format!(
                "{} over {}.",
                format::counted(engines.len(), "engine"),
                format::counted(commits.len(), "commit")
            ))
            .section(Section::new("Totals").figures(figures))
            .section(Section::new("Checks").table(self.table(1000)))
    }

    fn figure(&self, measure: Measure, commits: &[&str], engines: &[&str]) -> Option<Figure> {
        let values = || self.0.iter().filter_map(|entry| entry.totals.get(&measure).copied());
        let (least, most) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
        let places: BTreeMap<&str, f64> = commits.iter().zip(0..).map(|(&commit, at)| (commit, at.into())).collect();
        let palette = Palette::new(engines);
        let mut heading = Heading::new(format!("{} by commit", measure.title()));
        let mut lines = Vec::new();
        for &engine in engines {
            let mut entries: Vec<&TrendEntry> = self.0.iter().filter(|entry| entry.engine == engine).collect();
            entries.sort_by(|a, b| places[a.commit.as_str()].total_cmp(&places[b.commit.as_str()]));
            for (at, stretch) in entries.chunk_by(|a, b| a.experiment == b.experiment).enumerate() {
                let points = stretch.iter().filter_map(|entry| {
                    Some(Point::new(places[entry.commit.as_str()], *entry.totals.get(&measure)?).hollow(!entry.passed))
                });
                lines.push(Series::line(if at == 0 { engine } else { "" }, palette.style(engine), points));
            }
        }
        if lines.len() > engines.len() {
            heading = heading.note("A line breaks where the positions or limits changed.");
        }
        let y = if least > 0.0 && most > 10.0 * least { Axis::log } else { Axis::linear }(measure.title());
        let y = match measure {
            Measure::Time => y.millis(),
            Measure::Solved | Measure::Points => y.integers(),
            _ => y,
        };
        let x = Axis::linear("Commit").ticks(commits.iter().map(|commit| (places[commit], short(commit))));
        let mut chart = Chart::new(heading, x, y).all_series(lines).height(260.0);
        if self.0.iter().any(|entry| !entry.passed) {
            chart = chart.key(Key::marker("failed its check", Style::NEUTRAL, true));
        }
        Some(chart.figure(&format!("trend-{}", measure.key())))
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.map(String::as_str).filter(|name| seen.insert(*name)).collect()
}

/// A full hash is cut as Git cuts it; a tag or any other label is kept.
fn short(commit: &str) -> &str {
    if commit.len() >= 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit()) { &commit[..7] } else { commit }
}
