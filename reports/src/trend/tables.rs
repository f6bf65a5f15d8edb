//! A row for each commit.

use super::{Trend, TrendRow, short};
use crate::check::{Total, Verdict};
use crate::paired::Quantity;
use crate::{Cell, Table, row};

const SUBJECT_WIDTH: usize = 60;
/// Each has three columns: the change against the commit before, and the ends of its interval.
const CHANGES: [(Quantity, &str); 4] = [
    (Quantity::Nodes, "nodes_ratio"),
    (Quantity::Depth, "depth_change"),
    (Quantity::Accuracy, "accuracy_change"),
    (Quantity::AccuracyAtEqualNodes, "accuracy_at_equal_nodes_change"),
];

impl TrendRow {
    pub(super) fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }

    pub(super) fn short_subject(&self) -> String {
        let end = self.subject.char_indices().nth(SUBJECT_WIDTH);
        end.map_or_else(|| self.subject.clone(), |(end, _)| format!("{}...", &self.subject[..end]))
    }

    fn change(&self, quantity: Quantity) -> Option<Cell> {
        let shift = self.assessment.as_ref()?.shift(quantity).filter(|shift| shift.verdict != Verdict::Unchanged)?;
        Some(Cell::interval(shift.change.map(|end| quantity.as_step(end)), 1))
    }

    fn total(&self, measure: Total) -> Cell {
        measure.cell(self.totals.get(&measure).copied())
    }
}

impl Trend {
    /// The newest `most` rows, oldest first.
    pub(super) fn table(&self, most: usize) -> Table {
        let line = |row: &TrendRow| {
            let mut cells = match self.is_of_checks {
                true => row![row.label(), &row.date, &row.engine, row.passed],
                false => row![row.label(), row.day(), "", ""],
            };
            cells.extend(Total::ALL.map(|measure| match row.ebf.filter(|_| measure == Total::Ebf) {
                Some(ebf) => Cell::interval(ebf, 2),
                None => row.total(measure),
            }));
            let change = |quantity| row.change(quantity).filter(|_| !self.is_of_checks);
            cells.extend(row![change(Quantity::Nodes), change(Quantity::Accuracy)]);
            let elo = row.elo.map(|elo| Cell::interval(elo, 0));
            let speed = row.speed.map(|speed| Cell::interval(speed, 2));
            [cells, row![elo, speed, row.verdict().map(Verdict::key), row.short_subject()]].concat()
        };
        let header = ["commit", "date", "engine", "passed"].into_iter().chain(Total::ALL.map(Total::key));
        let verdict = if self.is_of_checks && !self.is_of_strength() { "against its baseline" } else { "verdict" };
        let newest = &self.rows[self.rows.len().saturating_sub(most)..];
        let header =
            header.chain(["change in nodes, %", "change in accuracy, points", "Elo", "speed", verdict, "subject"]);
        Table::new(header).rows(newest.iter().map(line)).without_empty_columns()
    }

    pub(super) fn csv_table(&self) -> Table {
        let is_known = |measure: &Total| self.rows.iter().any(|row| row.totals.contains_key(measure));
        let measures: Vec<Total> = Total::ALL.into_iter().filter(is_known).collect();
        let has_strength = !self.is_of_checks || self.is_of_strength();
        let line = |row: &TrendRow| {
            let assessment = row.assessment.as_ref();
            let mut cells = row![short(&row.commit), &row.date, &row.engine, row.passed];
            cells.extend(measures.iter().map(|&measure| row.total(measure)));
            cells.extend(row![&row.subject, row.verdict().map(Verdict::key), &row.commit, &row.tags]);
            cells.extend(row![row.against.as_ref(), assessment.map(|it| it.changed)]);
            cells.extend(Cell::with_ends(row.ebf).into_iter().skip(1));
            for (quantity, _) in CHANGES {
                cells.extend(Cell::with_ends(assessment.and_then(|it| it.change(quantity))));
            }
            cells.extend(Cell::with_ends(row.elo));
            cells.extend(row![row.games, row.failure.as_ref().map(|(cause, _)| cause)]);
            if has_strength {
                cells.extend(Cell::with_ends(row.speed));
                cells.extend(row![row.work()].into_iter().chain(Cell::with_ends(row.rating)));
            }
            cells
        };
        let plain = ["commit", "date", "engine", "passed"].into_iter().chain(measures.iter().map(|it| it.key()));
        let plain = plain.chain(["subject", "verdict", "hash", "tags", "against", "changed", "ebf_low", "ebf_high"]);
        let estimates = CHANGES.map(|(_, name)| name).into_iter().chain(["elo"]);
        let estimates = estimates.flat_map(|name| ["", "_low", "_high"].map(|end| format!("{name}{end}")));
        let header = plain.map(String::from).chain(estimates).chain(["games", "failure"].map(String::from));
        let of_strength =
            ["speed_ratio", "speed_ratio_low", "speed_ratio_high", "work", "rating", "rating_low", "rating_high"];
        let header = header.chain(of_strength.into_iter().filter(|_| has_strength).map(String::from));
        Table::new(header).rows(self.rows.iter().map(line))
    }
}
