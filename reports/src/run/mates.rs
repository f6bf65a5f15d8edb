//! The audit of the mates and lines that engines announce.

use serde::{Deserialize, Serialize};

use crate::kit::table::record;
use crate::page::Section;
use crate::{Cell, Table, format, row};

const DEFINITIONS: [(&str, &str); 4] = [
    ("Mates found", "The engine announced a mate for the right side, of any length, and nothing refutes it."),
    ("Best mates", "The mates found that are at least as short as the suite's."),
    ("Wrong mates", "The engine announced a mate that its own line, or the suite, refutes."),
    ("Illegal lines", "A line that the engine printed holds a move that cannot be played."),
];

record! {
    /// What became of one search's claims: the last columns of `positions.csv`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct MateAudit {
        /// Whether it found a mate for the right side, if the suite gives one.
        pub mate_found: Option<bool>,
        /// Whether that mate is also no longer than the suite's.
        pub best_mate: Option<bool>,
        /// Whether it announced a mate that its own line or the suite refutes.
        pub wrong_mate: bool,
        /// Whether a line of it holds an illegal move.
        pub illegal_line: bool,
    }
}

record! {
    /// One engine's audits: the last columns of `summary.csv`.
    #[derive(Clone, Copy, Debug, Default, Serialize)]
    pub(super) struct MateTotals {
        pub mate_positions: usize,
        /// This and the next are empty if the suite gives no mate.
        pub mates_found: Option<usize>,
        pub best_mates: Option<usize>,
        pub wrong_mates: usize,
        pub illegal_lines: usize,
    }
}

/// The audits of a run, engine by engine.
#[derive(Clone, Debug, Default)]
pub struct Mates {
    engines: Vec<(String, MateTotals)>,
    searches: usize,
}

impl Mates {
    pub(super) fn add(&mut self, engine: &str, audit: MateAudit) {
        let at = self.engines.iter().rposition(|(name, _)| name == engine).unwrap_or_else(|| {
            self.engines.push((engine.to_owned(), MateTotals::default()));
            self.engines.len() - 1
        });
        let count = |sum: Option<usize>, one: Option<bool>| one.map(|one| sum.unwrap_or(0) + usize::from(one)).or(sum);
        let totals = &mut self.engines[at].1;
        totals.mate_positions += usize::from(audit.mate_found.is_some());
        totals.mates_found = count(totals.mates_found, audit.mate_found);
        totals.best_mates = count(totals.best_mates, audit.best_mate);
        totals.wrong_mates += usize::from(audit.wrong_mate);
        totals.illegal_lines += usize::from(audit.illegal_line);
        self.searches += 1;
    }

    pub(super) fn of(&self, engine: &str) -> MateTotals {
        self.engines.iter().find(|(name, _)| name == engine).map(|(_, totals)| *totals).unwrap_or_default()
    }

    /// Whether most positions are mates. The branching factor then describes only the searches that missed them.
    pub fn is_mate_suite(&self) -> bool {
        2 * self.engines.iter().map(|(_, totals)| totals.mate_positions).sum::<usize>() > self.searches
    }

    /// A row an engine, unless there is neither a mate to find nor a fault.
    pub fn table(&self) -> Option<Table> {
        let is_news = |it: &MateTotals| it.mate_positions + it.wrong_mates + it.illegal_lines > 0;
        let rows = self.engines.iter().map(|(engine, it)| {
            let share = |part: usize| Cell::number(part as f64, format!("{part}/{}", it.mate_positions));
            row![engine, it.mates_found.map(share), it.best_mates.map(share), it.wrong_mates, it.illegal_lines]
        });
        let table = Table::new(["engine", "mates found", "best mates", "wrong mates", "illegal lines"]).rows(rows);
        self.engines.iter().any(|(_, totals)| is_news(totals)).then(|| table.without_empty_columns())
    }

    /// A sentence for each engine that looked for mates in a suite of them, or made a false claim.
    pub(super) fn findings(&self) -> impl Iterator<Item = String> {
        let is_mate_suite = self.is_mate_suite();
        self.engines.iter().filter_map(move |(engine, it)| {
            let found = it.mates_found.zip(it.best_mates).filter(|_| is_mate_suite).map(|(found, best)| {
                format!(
                    "found {found} of {} ({best} as short as the suite's)",
                    format::counted(it.mate_positions, "mate")
                )
            });
            let fault = |verb, count, noun| (count > 0).then(|| format!("{verb} {}", format::counted(count, noun)));
            let faults =
                [fault("announced", it.wrong_mates, "wrong mate"), fault("printed", it.illegal_lines, "illegal line")];
            let clauses: Vec<_> = found.into_iter().chain(faults.into_iter().flatten()).collect();
            (!clauses.is_empty()).then(|| format!("{engine} {}.", format::list(&clauses)))
        })
    }

    pub(super) fn section(&self) -> Option<Section> {
        Some(Section::new("Mates").table(self.table()?).facts(DEFINITIONS))
    }
}
