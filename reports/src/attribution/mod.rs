//! How a saving of nodes divides among the techniques that make it.

use std::fmt;

use crate::figure::{Axis, Category, CategoryChart, Figure, Heading, Key, Mark, Panel, Style};
use crate::page::Section;
use crate::{Cell, Interval, Output, Table, WriteError, format, row};

const METHOD: &str = "Every combination of the techniques is searched to the same depth. Savings multiply, so each is \
    counted as the logarithm of a ratio of nodes, and the shares then add up to 100%. The intervals come from the \
    differences between positions. Fewer nodes means less work, and says nothing of strength.";

const OVERLAP: &str = "Two techniques overlap when they prune the same nodes, so that together they save less than \
    their separate savings would suggest. A negative overlap means that they help each other.";

/// Shapley shares of a saving. `Display` gives the terminal form.
pub struct Attribution {
    /// The positions with nodes for every combination.
    pub positions: usize,
    /// The nodes with no technique over those with all.
    pub saving: Interval,
    /// Each technique, which has no share if nothing is saved.
    pub shares: Vec<(String, Option<Interval>)>,
    /// Each pair's overlap as a share of the whole saving, the largest first.
    pub overlaps: Vec<([String; 2], Interval)>,
}

impl Attribution {
    /// The share of the technique with this name.
    pub fn share(&self, technique: &str) -> Option<Interval> {
        self.shares.iter().find(|(name, _)| name == technique)?.1
    }

    fn finding(&self) -> String {
        let (saving, positions) = (format::interval(self.saving, 1), format::counted(self.positions, "position"));
        let (times, rest) =
            saving.split_once(' ').map_or((&*saving, String::new()), |(times, rest)| (times, format!(" {rest}")));
        let names = format::list(&self.shares.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
        let whole =
            format!("With {names} all switched off, the search needs {times} times the nodes{rest}, on {positions}.");
        let overlap = match self.overlaps.first() {
            _ if self.saving.low <= 1.0 => " That is no clear saving, so the shares mean little.".to_owned(),
            Some(([first, second], overlap)) if overlap.low > 0.0 => {
                format!(
                    " The two that most often save the same nodes are {first} and {second}: they overlap by {} of the \
                     saving.",
                    percent(*overlap)
                )
            }
            Some(_) => " No two of them clearly save the same nodes.".to_owned(),
            None => String::new(),
        };
        whole + &overlap
    }

    fn table(&self) -> Table {
        let rows = self.shares.iter().map(|(technique, share)| row![technique, share.map(percent_cell)]);
        Table::new(["technique", "share of the saving (95% interval)"]).rows(rows)
    }

    fn figure(&self, scope: &str) -> Figure {
        let rows = self.shares.iter().map(|(name, share)| Category::new(name, Style::nth(0)).mark(Mark::new(*share)));
        let heading = Heading::new("Each technique's share of the nodes saved").subtitle(scope).note(
            "Each bar is a Shapley share: what the technique saves, averaged over every order of switching the \
             techniques on.",
        );
        let panel = Panel::bars(Axis::linear("Share of the saving").percent().including(0.0));
        CategoryChart::new(heading, [panel], rows).key(Key::interval("95% interval")).figure("attribution")
    }

    pub(crate) fn section(&self, scope: &str) -> Section {
        let pairs = self.overlaps.iter().map(|(pair, overlap)| row![pair.join(" and "), percent_cell(*overlap)]);
        Section::new("Which technique saves the most nodes")
            .prose(self.finding())
            .figure(self.figure(scope))
            .table(self.table())
            .prose(OVERLAP)
            .table(Table::new(["pair of techniques", "overlap, as a share of the saving"]).rows(pairs))
            .note(METHOD)
    }

    pub(crate) fn write_tables(&self, output: &Output) -> Result<(), WriteError> {
        let share_row = |(technique, share): &(String, Option<Interval>)| {
            let most = self.overlaps.iter().find(|(pair, _)| pair.contains(technique));
            let partner = most.and_then(|(pair, _)| pair.iter().find(|name| *name != technique));
            let overlap = Cell::with_ends(most.map(|(_, overlap)| *overlap));
            [row![technique], Cell::with_ends(*share).into(), row![partner], overlap.into()].concat()
        };
        let header =
            ["technique", "share", "low", "high", "overlaps_most_with", "overlap", "overlap_low", "overlap_high"];
        output.table("attribution.csv", &Table::new(header).rows(self.shares.iter().map(share_row)))?;
        let pairs = self.overlaps.iter().map(|([a, b], it)| row![a, b, it.value, it.low, it.high]);
        output.table("overlaps.csv", &Table::new(["first", "second", "overlap", "low", "high"]).rows(pairs))
    }
}

fn percent(share: Interval) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|end| format::percent(end, 1));
    if low == high { value } else { format!("{value} ({low} to {high})") }
}

fn percent_cell(share: Interval) -> Cell {
    Cell::number(share.value, percent(share))
}

impl fmt::Display for Attribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", self.table(), format::one_line(&self.finding()))
    }
}
