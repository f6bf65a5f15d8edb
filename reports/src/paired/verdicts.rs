//! Several variants of an engine, each with its verdict against the same one.

use serde::{Serialize, Serializer};

use super::Quantity;
use crate::check::{Assessment, Shift, Verdict};
use crate::page::Section;
use crate::{Cell, Table, row};

const QUANTITIES: [Quantity; 4] =
    [Quantity::Nodes, Quantity::Depth, Quantity::Accuracy, Quantity::AccuracyAtEqualNodes];
const NAMES_SHOWN: usize = 8;

/// The verdicts of `ablate` or `sweep`, as their tables and JSON show them.
#[derive(Serialize)]
pub(crate) struct Verdicts<'a> {
    /// What they are held against, in words.
    against: &'static str,
    #[serde(skip)]
    names: Vec<String>,
    /// The variant that they are held against has none.
    #[serde(serialize_with = "in_plain_terms")]
    assessments: Vec<Option<&'a Assessment>>,
}

/// A verdict as files have it. Positions make no variant better, so that one says what it gains instead.
fn term(assessment: &Assessment) -> String {
    if assessment.verdict == Verdict::Better { assessment.words() } else { assessment.verdict.key().into() }
}

fn in_plain_terms<S: Serializer>(assessments: &[Option<&Assessment>], serializer: S) -> Result<S::Ok, S::Error> {
    let reworded = |assessment: &Assessment| {
        let mut json = serde_json::json!(assessment);
        json["verdict"] = term(assessment).into();
        for (at, shift) in assessment.shifts.iter().enumerate().filter(|(_, it)| it.verdict == Verdict::Better) {
            json["shifts"][at]["verdict"] = shift.words().into();
        }
        json
    };
    serializer.collect_seq(assessments.iter().map(|assessment| assessment.map(reworded)))
}

impl<'a> Verdicts<'a> {
    /// The columns that they add to a CSV file.
    pub(crate) const COLUMNS: [&'static str; 7] = [
        "verdict",
        "accuracy_change",
        "accuracy_change_low",
        "accuracy_change_high",
        "equal_nodes_change",
        "equal_nodes_change_low",
        "equal_nodes_change_high",
    ];

    pub(crate) fn new(against: &'static str, variants: impl Iterator<Item = (String, Option<&'a Assessment>)>) -> Self {
        let (names, assessments) = variants.unzip();
        Self { against, names, assessments }
    }

    pub(crate) fn csv_cells(assessment: Option<&Assessment>) -> Vec<Cell> {
        let change = |quantity| Cell::with_ends(assessment.and_then(|it| it.change(quantity)));
        let mut cells = row![assessment.map(term)];
        cells.extend([Quantity::Accuracy, Quantity::AccuracyAtEqualNodes].into_iter().flat_map(change));
        cells
    }

    fn rows(&self) -> impl Iterator<Item = (&str, &'a Assessment)> {
        self.names.iter().zip(&self.assessments).filter_map(|(name, assessment)| Some((name.as_str(), (*assessment)?)))
    }

    fn table(&self) -> Table {
        let cell = |shift: &Shift| {
            let mark = if shift.verdict == Verdict::Noise { " (noise)" } else { "" };
            Cell::number(shift.change.value, shift.amount() + mark)
        };
        let rows = self.rows().map(|(name, assessment)| {
            let shifts = QUANTITIES.map(|quantity| assessment.shift(quantity).map(cell).into());
            row![name, assessment.words()].into_iter().chain(shifts).collect()
        });
        let header = ["variant", "finding"].into_iter().chain(QUANTITIES.map(Quantity::words));
        Table::new(header).rows(rows).without_empty_columns()
    }

    fn caption(&self) -> String {
        format!(
            "Each variant against {}, as a mean over the positions, judged as check --significant would:",
            self.against
        )
    }

    /// Fewer nodes are easier to show than a loss of accuracy.
    fn caution(&self) -> Option<&'static str> {
        let has_better = self.rows().any(|row| row.1.verdict == Verdict::Better);
        has_better.then_some(
            "A variant that does less work may still be weaker: a small loss of accuracy can pass as noise, and only games measure \
             strength.",
        )
    }

    /// Which variants are no more than noise.
    pub(crate) fn finding(&self) -> Option<String> {
        let is_slight = |it: &Assessment| matches!(it.verdict, Verdict::Noise | Verdict::Unchanged);
        let slight: Vec<&str> = self.rows().filter(|row| is_slight(row.1)).map(|row| row.0).collect();
        let which = match slight.len() {
            0 => return None,
            count if count == self.rows().count() => "every variant".into(),
            1..=NAMES_SHOWN => slight.join("; "),
            count => format!("{count} of {} variants", self.rows().count()),
        };
        Some(format!("Within noise of {}: {which}. That is on the positions, not in games.", self.against))
    }

    pub(crate) fn section(&self) -> Section {
        let Some((_, first)) = self.rows().next() else { return Section::default() };
        let legend: Vec<_> = first.legend().chain(self.caution()).collect();
        Section::new("Which differences are more than noise")
            .prose(self.caption())
            .table(self.table())
            .note(legend.join(" "))
    }
}
