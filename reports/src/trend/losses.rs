//! Which commit lost strength, or the shortest range that is shown to have.

use super::{Trend, TrendRow};
use crate::check::Verdict;
use crate::format::{self, counted};
use crate::page::Section;
use crate::{Cell, Interval, Table, row};

const LOSSES_NAMED: usize = 3;

/// A direct comparison of two commits, by games or by speed.
#[derive(Debug, Default)]
pub struct Span {
    /// The earlier commit's hash, and the later's.
    pub ends: [String; 2],
    /// Their numbers in the range.
    pub places: [usize; 2],
    /// On the later against the earlier.
    pub verdict: Verdict,
    /// Its lead in games.
    pub elo: Option<Interval>,
    /// The games behind that.
    pub games: u64,
    /// Its speed over the other's, where the search is the same.
    pub speed: Option<Interval>,
}

impl Span {
    /// Whether it is shown to be better or worse.
    pub fn is_decided(&self) -> bool {
        matches!(self.verdict, Verdict::Better | Verdict::Worse)
    }

    fn length(&self) -> usize {
        self.places[1].saturating_sub(self.places[0])
    }

    fn holds(&self, other: &Self) -> bool {
        self.places[0] <= other.places[0] && other.places[1] <= self.places[1]
    }

    /// What was lost, as the end of a sentence.
    fn loss(&self) -> Option<String> {
        let Some(elo) = self.elo else {
            let speed = self.speed?;
            let [value, least, most] =
                [speed.value, speed.high, speed.low].map(|it| format::fixed(100.0 * (1.0 - it), 1));
            return Some(format!("made the same search {value}% slower ({least} to {most})"));
        };
        let [value, least, most] = [elo.value, elo.high, elo.low].map(|it| format::fixed(-it, 0));
        let size = if elo.low.is_finite() {
            format!("{value} Elo ({least} to {most})")
        } else {
            format!("at least {least} Elo")
        };
        Some(format!("lost {size}, in {}", counted(self.games as usize, "game")))
    }
}

impl Trend {
    /// What a range's games and speeds show, the answer first.
    pub(super) fn losses(&self) -> Vec<String> {
        let mut worse: Vec<_> = self.spans.iter().filter(|span| span.verdict == Verdict::Worse).collect();
        worse.sort_by_key(|span| span.length());
        let mut shortest: Vec<&Span> = Vec::new();
        for span in worse {
            // Games do not count the speed of commits that kept the search, so neither kind of loss explains the other.
            if !shortest.iter().any(|inner| span.holds(inner) && inner.elo.is_some() == span.elo.is_some()) {
                shortest.push(span);
            }
        }
        let elo = |span: &Span| span.elo.map_or(0.0, |elo| elo.value);
        shortest.sort_by(|a, b| elo(a).total_cmp(&elo(b)));
        let more = shortest.split_off(shortest.len().min(LOSSES_NAMED)).len();
        let mut sentences: Vec<_> = shortest.iter().filter_map(|span| self.blame(span)).collect();
        sentences.extend((more > 0).then(|| format!("The table has {more} more.")));
        sentences.extend(self.no_loss_in_games().filter(|_| shortest.iter().all(|span| span.elo.is_none())));
        sentences
    }

    fn blame(&self, span: &Span) -> Option<String> {
        let ([earlier, later], loss) = (&span.ends, span.loss()?);
        let is_whole =
            |row: &&TrendRow| row.commit == *later && row.against.as_ref() == Some(earlier) && !row.spans_others;
        Some(format::one_line(&match self.rows.iter().find(is_whole) {
            Some(row) => format!("{} \"{}\" {loss}.", row.label(), row.short_subject()),
            None => format!(
                "The commits after {}, up to {}, together {loss}; that may be one of them, or small steps that add up.",
                self.label(earlier),
                self.label(later)
            ),
        }))
    }

    fn no_loss_in_games(&self) -> Option<String> {
        let games = self.spans.iter().map(|span| span.games).sum::<u64>() as usize;
        if games == 0 {
            let has_changed = self.rows.iter().any(|row| row.strength.is_some() && !row.has_same_search);
            return (has_changed && !self.is_of_checks)
                .then(|| "With no games played, any commit that changed the search may have lost strength.".into());
        }
        let doubt = if self.is_open { ", but are too few to rule one out; a larger --budget plays on" } else { "" };
        Some(format!("{} show no loss from a change in the search{doubt}.", counted(games, "game")))
    }

    pub(super) fn spans_section(&self) -> Option<Section> {
        let line = |span: &Span| {
            let [earlier, later] = span.ends.each_ref().map(|hash| self.label(hash));
            let (elo, speed) = (span.elo.map(|it| Cell::interval(it, 0)), span.speed.map(|it| Cell::interval(it, 2)));
            row![later, earlier, span.verdict.key(), elo, Some(span.games).filter(|&games| games > 0), speed]
        };
        let table =
            Table::new(["commit", "against", "verdict", "Elo", "games", "speed"]).rows(self.spans.iter().map(line));
        (!table.is_empty()).then(|| Section::new("Direct comparisons").table(table.without_empty_columns()))
    }
}
