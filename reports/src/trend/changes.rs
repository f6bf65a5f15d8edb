//! Which commits changed the search, and how.

use std::collections::HashMap;

use super::{Trend, TrendRow, distinct, short};
use crate::check::{Total, Verdict};
use crate::format::{self, counted};
use crate::{Cell, Table, row};

/// The verdicts of a change, the most pressing first.
const PRESSING: [Verdict; 4] = [Verdict::Worse, Verdict::Mixed, Verdict::Better, Verdict::Noise];
const UNSTEADY: &str = "With a time limit or several threads, even the same program searches differently each time, \
    so noise does not count as a change. To see every change, use a depth or node limit and one thread.";

impl Trend {
    /// The sentence that a report opens with.
    pub(super) fn finding(&self) -> String {
        let changes = self.changes();
        let commits = distinct(self.rows.iter().map(|row| &row.commit)).len();
        let changed = distinct(changes.iter().map(|(row, _)| &row.commit)).len();
        let count = |verdict| match changes.iter().filter(|(row, _)| row.verdict() == Some(verdict)).count() {
            0 => None,
            count if verdict == Verdict::Noise => Some(format!("{count} within noise")),
            count => Some(format!("{count} {verdict}")),
        };
        let kinds: Vec<String> = PRESSING.into_iter().filter_map(count).collect();
        let clearly = if self.is_unsteady { "clearly " } else { "" };
        let mut finding = match self.is_of_checks || self.rows.iter().any(|row| row.assessment.is_some()) {
            true => format!("{changed} of {} {clearly}changed the search", counted(commits, "commit")),
            false => "No two commits have been compared".to_owned(),
        };
        finding += &if kinds.is_empty() { ".".to_owned() } else { format!(": {}.", format::list(&kinds)) };
        let failed = self.rows.iter().filter(|row| row.verdict() == Some(Verdict::Failed)).count();
        if failed > 0 {
            finding += &format!(" {failed} could not be measured.");
        }
        match self.rows.iter().filter(|row| !self.is_of_checks && row.verdict().is_none()).count() {
            0 => finding,
            alone => format!("{finding} {alone} had no earlier result to be compared with."),
        }
    }

    /// What a reader must know to weigh the finding.
    pub(super) fn cautions(&self) -> impl Iterator<Item = &str> {
        let mut gains = self.rows.iter().filter(|row| row.verdict() == Some(Verdict::Better));
        let of_answers = gains.find_map(|row| row.assessment.as_ref()?.lack_of_answers());
        [self.partial.as_deref(), self.is_unsteady.then_some(UNSTEADY), of_answers].into_iter().flatten()
    }

    pub(super) fn legend(&self) -> String {
        let other = if self.is_of_checks { "its check's baseline" } else { "the last measured commit before it" };
        let since = " A change \"since\" a commit may come from any that followed it.";
        let since = if self.changes().iter().any(|(row, _)| row.spans_others) { since } else { "" };
        format!(
            "A verdict compares a commit with {other}, position by position. Better or worse means that nodes or \
             accuracy clearly moved by more than the margin, which is the least change that counts. Mixed means that \
             one got better and the other worse, and noise that neither clearly moved. Brackets hold 95% intervals. \
             Only games measure playing strength.{since}"
        )
    }

    pub(super) fn changes_table(&self, most: usize) -> Table {
        let mut changes = self.changes();
        changes.sort_by_key(|(row, _)| PRESSING.iter().position(|&verdict| row.verdict() == Some(verdict)));
        self.told(changes.into_iter().take(most))
    }

    /// Every commit if there are at most `most`, and else the newest of those with something to tell.
    pub(super) fn verdict_table(&self, most: usize) -> Table {
        let is_told = |row: &&TrendRow| self.rows.len() <= most || row.verdict() != Some(Verdict::Unchanged);
        let rows: Vec<_> = self.rows.iter().filter(is_told).collect();
        self.told(rows[rows.len().saturating_sub(most)..].iter().map(|&row| (row, self.reason(row))))
    }

    fn told<'a>(&self, rows: impl Iterator<Item = (&'a TrendRow, String)>) -> Table {
        let has_several = distinct(self.rows.iter().map(|row| &row.engine)).len() > 1;
        let line = |(row, how): (&TrendRow, String)| {
            let (engine, elo) = (has_several.then_some(&row.engine), row.elo.map(|elo| Cell::interval(elo, 0)));
            row![row.label(), row.day(), row.short_subject(), engine, row.verdict().map(Verdict::key), how, elo]
        };
        let header = ["commit", "date", "subject", "engine", "verdict", "what changed", "Elo"];
        Table::new(header).rows(rows.map(line)).without_empty_columns()
    }

    fn reason(&self, row: &TrendRow) -> String {
        let reason = match (&row.failure, &row.assessment) {
            // The page has the rest, such as where the log is.
            (Some((cause, _)), _) => cause.split("; ").next().unwrap_or_default().to_owned(),
            (None, Some(assessment)) if assessment.verdict != Verdict::Unchanged => assessment.reason(),
            _ => return String::new(),
        };
        let label = |hash| self.rows.iter().find(|row| row.commit == hash).map_or(short(hash), TrendRow::label);
        match row.against.as_deref().filter(|_| row.spans_others) {
            Some(earlier) => format!("since {}: {reason}", label(earlier)),
            None => reason,
        }
    }

    /// The rows whose search is not the one before, each with how it differs.
    fn changes(&self) -> Vec<(&TrendRow, String)> {
        let mut latest = HashMap::new();
        let mut changes = Vec::new();
        for row in self.rows.iter().filter(|row| row.verdict() != Some(Verdict::Failed)) {
            // A baseline may be older than the commit before, so a check's own verdict does not say what changed here.
            let before = latest.insert((&row.engine, &row.experiment), row).filter(|_| self.is_of_checks);
            let is_chance = self.is_unsteady && row.verdict() == Some(Verdict::Noise);
            let is_change = !is_chance && row.verdict().is_some_and(|verdict| PRESSING.contains(&verdict));
            match before.map(|before| moved_totals(before, row)) {
                Some(moved) if moved.is_empty() => {}
                _ if is_change => changes.push((row, self.reason(row))),
                moved => changes.extend(moved.map(|moved| (row, moved.join(", ")))),
            }
        }
        changes
    }
}

fn moved_totals(before: &TrendRow, after: &TrendRow) -> Vec<String> {
    let moved = |(&measure, &after): (&Total, &f64)| {
        let before = *before.totals.get(&measure).filter(|&&before| measure != Total::Time && before != after)?;
        Some(format!("{} {}", measure.key(), measure.show_change(before, after)))
    };
    after.totals.iter().filter_map(moved).collect()
}
