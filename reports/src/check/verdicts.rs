//! Several variants of an engine, each with its verdict against the same one.

use std::fmt;

use serde::Serialize;

use super::{Assessment, Gauge, Shift, Verdict};
use crate::page::Section;
use crate::{Cell, Table, format, row};

const GAUGES: [Gauge; 4] = [Gauge::Nodes, Gauge::Depth, Gauge::Accuracy, Gauge::AccuracyAtEqualNodes];
const NAMES_SHOWN: usize = 8;

/// The verdicts of `ablate` or `sweep`, or none.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verdicts {
    /// What they are held against, in words.
    pub against: String,
    /// In the order of the variants. The one that they are held against has none.
    pub assessments: Vec<Option<Assessment>>,
}

impl Verdicts {
    /// The columns that they add to a CSV file.
    pub(crate) const COLUMNS: [&str; 7] = [
        "verdict",
        "accuracy_change",
        "accuracy_change_low",
        "accuracy_change_high",
        "equal_nodes_change",
        "equal_nodes_change_low",
        "equal_nodes_change_high",
    ];

    pub(crate) fn of(&self, variant: usize) -> Option<&Assessment> {
        self.assessments.get(variant)?.as_ref()
    }

    pub(crate) fn csv_cells(&self, variant: usize) -> Vec<Cell> {
        let change = |gauge| Cell::with_ends(self.of(variant).and_then(|it| it.shift(gauge)).map(|shift| shift.change));
        let mut cells = row![self.of(variant).map(|assessment| assessment.verdict.key())];
        cells.extend([Gauge::Accuracy, Gauge::AccuracyAtEqualNodes].into_iter().flat_map(change));
        cells
    }

    /// With the variants' names.
    pub(crate) fn named(&self, names: impl Iterator<Item = String>) -> Named<'_> {
        let rows = names.zip(&self.assessments).filter_map(|(name, assessment)| Some((name, assessment.as_ref()?)));
        Named { against: &self.against, rows: rows.collect() }
    }
}

pub(crate) struct Named<'a> {
    against: &'a str,
    rows: Vec<(String, &'a Assessment)>,
}

impl Named<'_> {
    fn table(&self) -> Table {
        let cell = |shift: &Shift| {
            let mark = if shift.verdict == Verdict::Noise { " (noise)" } else { "" };
            Cell::number(shift.change.value, shift.amount() + mark)
        };
        let rows = self.rows.iter().map(|(name, assessment)| {
            let shifts = GAUGES.map(|gauge| assessment.shift(gauge).map(cell).into());
            row![name, assessment.verdict.key()].into_iter().chain(shifts).collect()
        });
        let header = ["variant", "verdict"].into_iter().chain(GAUGES.map(Gauge::words));
        Table::new(header).rows(rows).without_empty_columns()
    }

    fn caption(&self) -> String {
        format!(
            "Each variant against {}, as a mean over the positions, judged as check --significant would:",
            format::one_line(self.against)
        )
    }

    /// Fewer nodes are easier to show than a loss of accuracy.
    fn caution(&self) -> Option<&'static str> {
        let has_better = self.rows.iter().any(|row| row.1.verdict == Verdict::Better);
        has_better.then_some(
            "A better variant may still be weaker: a small loss of accuracy can pass as noise, and only games measure \
             strength.",
        )
    }

    /// Which variants are no more than noise.
    pub(crate) fn finding(&self) -> Option<String> {
        let is_slight = |it: &Assessment| matches!(it.verdict, Verdict::Noise | Verdict::Unchanged);
        let slight: Vec<&str> = self.rows.iter().filter(|row| is_slight(row.1)).map(|row| row.0.as_str()).collect();
        let which = match slight.len() {
            0 => return None,
            count if count == self.rows.len() => "every variant".into(),
            1..=NAMES_SHOWN => slight.join("; "),
            count => format!("{count} of {} variants", self.rows.len()),
        };
        Some(format!("Within noise of {}: {which}.", self.against))
    }

    pub(crate) fn section(&self) -> Section {
        let Some((_, first)) = self.rows.first() else { return Section::default() };
        let legend: Vec<_> = first.legend().chain(self.caution()).collect();
        Section::new("Which differences are more than noise")
            .prose(self.caption())
            .table(self.table())
            .note(legend.join(" "))
    }
}

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.rows.is_empty() {
            write!(f, "\n{}\n\n{}\n", self.caption(), self.table())?;
        }
        self.caution().iter().try_for_each(|caution| writeln!(f, "\n{caution}"))
    }
}
