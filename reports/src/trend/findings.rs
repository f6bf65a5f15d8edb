//! What a trend shows, in sentences.

use super::changes::{PRESSING, moved_totals};
use super::{Trend, TrendRow, distinct};
use crate::check::Verdict;
use crate::format::{self, counted};

const FAILURES_NAMED: usize = 3;
const UNSTEADY: &str = "With a time limit or several threads, even the same program searches differently each time, \
    so noise does not count as a change. To see every change, use a depth or node limit and one thread.";

impl Trend {
    /// The sentences that a report opens with; and if games or speeds gave the answer, those that follow it.
    pub(super) fn finding(&self) -> (String, Option<String>) {
        let failed: Vec<_> = self.rows.iter().filter(|row| row.verdict() == Some(Verdict::Failed)).collect();
        let alone = self.rows.iter().filter(|row| !self.is_of_checks && row.verdict().is_none()).count();
        let named: Vec<_> = failed.iter().rev().take(FAILURES_NAMED).map(|row| row.label()).collect();
        let more = if failed.len() > named.len() { ", among others" } else { "" };
        let failure = (!failed.is_empty()).then(|| format!("The engine failed at {}{more}.", format::list(&named)));
        let (losses, mut lead) = (self.losses(), Vec::from_iter(failure.into_iter().chain(self.failed_gates())));
        let sentences = [
            Some(self.count_of_changes()),
            (!failed.is_empty()).then(|| format!("{} could not be measured.", failed.len())),
            (alone > 0).then(|| format!("{alone} had no earlier result to be compared with.")),
        ];
        let rest: Vec<_> =
            sentences.into_iter().flatten().chain(self.failing_checks()).chain(self.sums_of_changes()).collect();
        let following = (!losses.is_empty()).then(|| rest.join(" "));
        lead.extend(if losses.is_empty() { rest } else { losses });
        (lead.join(" "), following)
    }

    fn failed_gates(&self) -> Option<String> {
        let is_worse = |row: &&TrendRow| self.is_of_checks && matches!(row.strength, Some((Verdict::Worse, _)));
        let worse: Vec<_> = self.rows.iter().rev().filter(is_worse).map(TrendRow::label).collect();
        let (named, more) = worse.split_at(worse.len().min(FAILURES_NAMED));
        let more = if more.is_empty() { "" } else { ", among others" };
        (!named.is_empty()).then(|| format!("The engine got worse at {}{more}.", format::list(named)))
    }

    fn count_of_changes(&self) -> String {
        if !self.is_of_checks && self.rows.iter().all(|row| row.assessment.is_none()) {
            return "No two commits have been compared.".into();
        }
        let changes = self.changes();
        let commits = counted(distinct(self.rows.iter().map(|row| &row.commit)).len(), "commit");
        let changed = distinct(changes.iter().map(|change| &change.row.commit)).len();
        let count = |verdict| match changes.iter().filter(|change| change.verdict == Some(verdict)).count() {
            0 => None,
            count if verdict == Verdict::Noise => Some(format!("{count} within noise")),
            count => Some(format!("{count} {verdict}")),
        };
        let mut kinds: Vec<String> = PRESSING.into_iter().filter_map(count).collect();
        let later = changes.iter().filter(|change| change.verdict.is_none() && change.row.assessment.is_some()).count();
        kinds.extend((later > 0).then(|| format!("{later} on top of an earlier change")));
        let kinds = if kinds.is_empty() { String::new() } else { format!(": {}", format::list(&kinds)) };
        let clearly = if self.is_unsteady() { "clearly " } else { "" };
        format!("{changed} of {commits} {clearly}changed the {}{kinds}.", self.what_changes())
    }

    /// For each engine whose newest check gave results and failed.
    fn failing_checks(&self) -> impl Iterator<Item = String> {
        distinct(self.rows.iter().map(|row| &row.engine)).into_iter().filter_map(|engine| {
            let checks = self.rows.iter().rev().filter(|row| self.is_of_checks && row.engine == engine);
            // A check against a base says nothing of the commits after it.
            let checks = checks.take_while(|row| row.strength.is_none());
            let since = checks.filter(|row| row.failure.is_none()).take_while(|row| !row.passed).last()?;
            Some(format!("The check of {engine} has failed since {}.", since.label()))
        })
    }

    /// Changes that are each too small to count may add up.
    fn sums_of_changes(&self) -> Vec<String> {
        if let Some(([first, last], assessment)) = &self.overall {
            return vec![format!("In all, from {} to {}: {assessment}.", self.label(first), self.label(last))];
        }
        let changes = if self.is_of_checks { self.changes() } else { Vec::new() };
        let sum = |engine: &str| {
            let measured = || self.rows.iter().filter(|row| row.engine == engine && !row.totals.is_empty());
            let last = measured().next_back().filter(|last| !last.is_unsteady)?;
            let is_alike = |row: &TrendRow| row.engine == engine && row.experiment == last.experiment;
            let first = measured().find(|row| is_alike(row))?;
            changes.iter().filter(|change| is_alike(change.row)).nth(1)?;
            let start = if first.baseline.is_empty() { &first.totals } else { &first.baseline };
            let moved = moved_totals(start, &last.totals).unwrap_or("no change".into());
            Some(format!("In all, for {engine} up to {}: {moved}.", last.label()))
        };
        distinct(self.rows.iter().map(|row| &row.engine)).into_iter().filter_map(sum).collect()
    }

    fn is_unsteady(&self) -> bool {
        self.rows.iter().any(|row| row.is_unsteady)
    }

    /// What a reader must know to weigh the finding.
    pub(super) fn cautions(&self) -> impl Iterator<Item = &str> {
        let by_work = self.rows.iter().filter(|row| row.strength.is_none());
        let mut gains = by_work.filter(|row| row.verdict() == Some(Verdict::Better));
        let of_answers = gains.find_map(|row| row.assessment.as_ref()?.lack_of_answers());
        [self.is_unsteady().then_some(UNSTEADY), of_answers].into_iter().flatten()
    }

    pub(super) fn legend(&self) -> String {
        let other = if self.is_of_checks { "its check's baseline" } else { "the last measured commit before it" };
        let since = " A change \"since\" a commit may come from any that followed it.";
        let since = if self.changes().iter().any(|change| change.row.spans_others) { since } else { "" };
        if self.is_of_strength() || !self.is_of_checks {
            let other = if self.is_of_checks { "its check's base" } else { other };
            return format!(
                "A verdict compares a commit with {other}. Better and worse come from games, or from speed where the \
                 search is the same. Noise means that neither was shown. Work is the nodes to the same depth, and bad \
                 pruning saves it too. Brackets hold 95% intervals.{since}"
            );
        }
        format!(
            "A verdict compares a commit with {other}, position by position. Better or worse means that nodes or \
             accuracy clearly moved by more than the margin, which is the least change that counts. Mixed means that \
             one got better and the other worse, and noise that neither clearly moved. Brackets hold 95% intervals. \
             Only games measure playing strength.{since}"
        )
    }
}
