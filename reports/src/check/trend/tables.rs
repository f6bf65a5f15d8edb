//! A row for each commit.

use super::{Timeline, TrendRow, as_shown, short};
use crate::check::{Gauge, Measure, Verdict};
use crate::{Cell, Table, row};

const SUBJECT_WIDTH: usize = 60;
/// Each has three columns: the change against the commit before, and the ends of its interval.
const CHANGES: [(Gauge, &str); 4] = [
    (Gauge::Nodes, "nodes_ratio"),
    (Gauge::Depth, "depth_change"),
    (Gauge::Accuracy, "accuracy_change"),
    (Gauge::AccuracyAtEqualNodes, "accuracy_at_equal_nodes_change"),
];

impl TrendRow {
    pub(super) fn day(&self) -> &str {
        self.entry.date.split('T').next().unwrap_or_default()
    }

    pub(super) fn short_subject(&self) -> String {
        let end = self.subject.char_indices().nth(SUBJECT_WIDTH);
        end.map_or_else(|| self.subject.clone(), |(end, _)| format!("{}...", &self.subject[..end]))
    }

    fn change(&self, gauge: Gauge) -> Option<Cell> {
        let shift = self.assessment.as_ref()?.shift(gauge).filter(|shift| shift.verdict != Verdict::Unchanged)?;
        Some(Cell::interval(shift.change.map(|end| as_shown(gauge, end)), 1))
    }

    fn total(&self, measure: Measure) -> Cell {
        measure.cell(self.entry.totals.get(&measure).copied())
    }
}

impl Timeline {
    /// The newest `most` rows, oldest first.
    pub(super) fn table(&self, most: usize) -> Table {
        let line = |row: &TrendRow| {
            let entry = &row.entry;
            let mut cells = match self.is_of_checks {
                true => row![row.label(), &entry.date, &entry.engine, entry.passed],
                false => row![row.label(), row.day(), "", ""],
            };
            cells.extend(Measure::ALL.map(|measure| match row.ebf.filter(|_| measure == Measure::Ebf) {
                Some(ebf) => Cell::interval(ebf, 2),
                None => row.total(measure),
            }));
            let change = |gauge| row.change(gauge).filter(|_| !self.is_of_checks);
            cells.extend(row![change(Gauge::Nodes), change(Gauge::Accuracy)]);
            let elo = row.elo.map(|elo| Cell::interval(elo, 0));
            [cells, row![elo, row.verdict().map(Verdict::key), row.short_subject()]].concat()
        };
        let header = ["commit", "date", "engine", "passed"].into_iter().chain(Measure::ALL.map(Measure::key));
        let newest = &self.rows[self.rows.len().saturating_sub(most)..];
        let header = header.chain(["change in nodes, %", "change in accuracy, points", "Elo", "verdict", "subject"]);
        Table::new(header).rows(newest.iter().map(line)).without_empty_columns()
    }

    pub(super) fn csv_table(&self) -> Table {
        let is_known = |measure: &Measure| self.rows.iter().any(|row| row.entry.totals.contains_key(measure));
        let measures: Vec<Measure> = Measure::ALL.into_iter().filter(is_known).collect();
        let line = |row: &TrendRow| {
            let (entry, assessment) = (&row.entry, row.assessment.as_ref());
            let mut cells = row![short(&entry.commit), &entry.date, &entry.engine, entry.passed];
            cells.extend(measures.iter().map(|&measure| row.total(measure)));
            cells.extend(row![&row.subject, row.verdict().map(Verdict::key), &entry.commit, &row.tags]);
            cells.extend(row![row.against.as_ref(), assessment.map(|it| it.changed)]);
            cells.extend(Cell::with_ends(row.ebf).into_iter().skip(1));
            for (gauge, _) in CHANGES {
                cells.extend(Cell::with_ends(assessment.and_then(|it| it.shift(gauge)).map(|shift| shift.change)));
            }
            cells.extend(Cell::with_ends(row.elo));
            [cells, row![row.games, row.failure.as_ref().map(|(cause, _)| cause)]].concat()
        };
        let plain = ["commit", "date", "engine", "passed"].into_iter().chain(measures.iter().map(|it| it.key()));
        let plain = plain.chain(["subject", "verdict", "hash", "tags", "against", "changed", "ebf_low", "ebf_high"]);
        let estimates = CHANGES.map(|(_, name)| name).into_iter().chain(["elo"]);
        let estimates = estimates.flat_map(|name| ["", "_low", "_high"].map(|end| format!("{name}{end}")));
        let header = plain.map(String::from).chain(estimates).chain(["games", "failure"].map(String::from));
        Table::new(header).rows(self.rows.iter().map(line))
    }
}
