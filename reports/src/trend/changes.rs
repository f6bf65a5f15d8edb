//! Which commits changed the search, and how.

use std::collections::{BTreeMap, HashMap};

use super::{Trend, TrendRow, distinct, short};
use crate::check::{Total, Verdict};
use crate::{Cell, Table, format, row};

/// The verdicts of a change, the most pressing first.
pub(super) const PRESSING: [Verdict; 4] = [Verdict::Worse, Verdict::Mixed, Verdict::Better, Verdict::Noise];

/// What one commit did, apart from those before it.
pub(super) struct Change<'a> {
    pub(super) row: &'a TrendRow,
    /// A check's verdict is left out if it is also on earlier commits.
    pub(super) verdict: Option<Verdict>,
    how: String,
}

impl Trend {
    pub(super) fn changes_table(&self, most: usize) -> Table {
        let mut changes = self.changes();
        changes.sort_by_key(|change| PRESSING.iter().position(|&verdict| change.verdict == Some(verdict)));
        self.told(changes.into_iter().take(most))
    }

    /// Every commit if there are at most `most`, and else the newest of those with something to tell.
    pub(super) fn verdict_table(&self, most: usize) -> Table {
        let is_told = |row: &&TrendRow| self.rows.len() <= most || row.verdict() != Some(Verdict::Unchanged);
        let rows: Vec<_> = self.rows.iter().filter(is_told).collect();
        self.told(rows[rows.len().saturating_sub(most)..].iter().map(|&row| self.as_judged(row)))
    }

    fn told<'a>(&self, changes: impl Iterator<Item = Change<'a>>) -> Table {
        let has_several = distinct(self.rows.iter().map(|row| &row.engine)).len() > 1;
        let line = |Change { row, verdict, how }| {
            let (engine, elo) = (has_several.then_some(&row.engine), row.elo.map(|elo| Cell::interval(elo, 0)));
            let work = row.work().filter(|_| !self.is_of_checks);
            row![row.label(), row.day(), row.short_subject(), engine, verdict.map(Verdict::key), elo, work, how]
        };
        let header = ["commit", "date", "subject", "engine", "verdict", "Elo", "work", "what changed"];
        Table::new(header).rows(changes.map(line)).without_empty_columns()
    }

    pub(super) fn label<'a>(&'a self, hash: &'a str) -> &'a str {
        self.rows.iter().find(|row| row.commit == hash).map_or(short(hash), TrendRow::label)
    }

    fn as_judged<'a>(&self, row: &'a TrendRow) -> Change<'a> {
        let reason = match (&row.failure, &row.assessment) {
            // The page has the rest, such as where the log is.
            (Some((cause, _)), _) => cause.split("; ").next().map(str::to_owned),
            _ if self.is_of_checks && row.strength.is_some() => row.strength.clone().map(|it| it.1),
            _ if row.has_same_search => {
                row.speed.map(|it| format!("the same search, at {} times the speed", format::interval(it, 2)))
            }
            (None, Some(assessment)) if assessment.verdict != Verdict::Unchanged => Some(assessment.reason()),
            _ => row.strength.as_ref().map(|_| "the search differs only when it goes deeper".into()),
        };
        let since = row.against.as_deref().filter(|_| row.spans_others).map(|it| format!("since {}: ", self.label(it)));
        Change {
            row,
            verdict: row.verdict(),
            how: reason.map(|it| since.unwrap_or_default() + &it).unwrap_or_default(),
        }
    }

    /// The rows whose search is not the one before.
    pub(super) fn changes<'a>(&'a self) -> Vec<Change<'a>> {
        let mut latest = HashMap::new();
        let measured = self.rows.iter().filter(|row| row.verdict() != Some(Verdict::Failed));
        let change = |row: &'a TrendRow| match self.is_of_checks && row.strength.is_none() {
            true => self.change_of_check(row, latest.insert((&row.engine, &row.experiment), row)),
            false => row.is_judged_a_change().then(|| self.as_judged(row)),
        };
        measured.filter_map(change).collect()
    }

    /// A baseline may be older than the check `before`, and a verdict then holds all that has changed since.
    fn change_of_check<'a>(&self, row: &'a TrendRow, before: Option<&TrendRow>) -> Option<Change<'a>> {
        let moved = moved_totals(before.map_or(&row.baseline, |before| &before.totals), &row.totals);
        let newly_fails = !row.passed && before.is_none_or(|before| before.passed);
        let is_own = before.is_none_or(|before| row.has_baseline_of(before));
        let is_news = match before {
            // The totals then move by themselves.
            _ if row.is_unsteady => newly_fails || (is_own && row.is_judged_a_change()),
            Some(_) => newly_fails || moved.is_some(),
            None => newly_fails || moved.is_some() || row.is_judged_a_change(),
        };
        is_news.then(|| match is_own && row.is_judged_a_change() {
            true => self.as_judged(row),
            false => Change { row, verdict: None, how: moved.unwrap_or("it failed its check".into()) },
        })
    }
}

impl TrendRow {
    pub(super) fn is_judged_a_change(&self) -> bool {
        let work_moved =
            self.assessment.as_ref().is_some_and(|it| !matches!(it.verdict, Verdict::Noise | Verdict::Unchanged));
        let may_be_chance = self.has_same_search || (self.is_unsteady && !work_moved);
        let is_change = |verdict| PRESSING.contains(&verdict) && !(may_be_chance && verdict == Verdict::Noise);
        self.verdict().is_some_and(is_change)
    }

    /// Whether its baseline is the search of that earlier check, as far as the two lines tell.
    fn has_baseline_of(&self, earlier: &Self) -> bool {
        let [own, theirs] = [self, earlier].map(|row| row.assessment.as_ref().and_then(|it| it.shifts.first()));
        if self.is_unsteady {
            // Two searches are never the same, so only a baseline that was kept through a clear change is known to be older.
            !(earlier.is_judged_a_change() && moved_totals(&earlier.baseline, &self.baseline).is_none())
        } else if self.baseline.is_empty() {
            own.zip(theirs)
                .is_some_and(|(own, theirs)| own.before == theirs.after || theirs.verdict == Verdict::Unchanged)
        } else {
            moved_totals(&earlier.totals, &self.baseline).is_none()
        }
    }
}

/// The totals that differ, time apart, in words.
pub(super) fn moved_totals(before: &BTreeMap<Total, f64>, after: &BTreeMap<Total, f64>) -> Option<String> {
    let moved = |(&total, &after): (&Total, &f64)| {
        let before = *before.get(&total).filter(|&&before| total != Total::Time && before != after)?;
        Some(format!("{} {}", total.key(), total.show_change(before, after)))
    };
    after.iter().filter_map(moved).reduce(|all, next| format!("{all}, {next}"))
}
