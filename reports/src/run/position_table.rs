//! The per-position tables of the page, which stay small however large the run is.

use std::collections::BTreeMap;
use std::ops::Range;

use super::PositionRow;
use crate::page::{MOST_ROWS, Section};
use crate::{Cell, Table, format, row};

const MOVE_COLUMNS: Range<usize> = 8..10;

/// The first rows of a run, and the first of those that went wrong.
#[derive(Clone, Debug, Default)]
pub struct PositionTable {
    all: FirstRows,
    misses: FirstRows,
}

/// Rows come engine by engine. Keeping the lowest position numbers sets the engines side by side on each.
#[derive(Clone, Debug, Default)]
struct FirstRows {
    /// By position, then by arrival.
    kept: BTreeMap<(usize, usize), Vec<Cell>>,
    seen: usize,
}

impl PositionTable {
    /// Takes the next row of `positions.csv`.
    pub fn push(&mut self, row: &PositionRow) {
        self.all.push(row);
        if row.status != "ok" || row.solved == Some(false) {
            self.misses.push(row);
        }
    }

    pub(super) fn section(mut self, viewer: Option<Section>) -> Section {
        let is_cut = self.all.seen > MOST_ROWS;
        if let Some(viewer) = viewer {
            // The viewer's list has the moves, as people write them.
            for cells in self.all.kept.values_mut() {
                cells[MOVE_COLUMNS].fill(Cell::from(""));
            }
            return viewer.folded(self.all.add_to(Section::new("Depth, nodes and score of each search")));
        }
        let section = self.all.add_to(Section::new("Positions"));
        if is_cut { section.folded(self.misses.add_to(Section::new("Unsolved and failed only"))) } else { section }
    }
}

impl FirstRows {
    fn push(&mut self, row: &PositionRow) {
        let key = (row.index, self.seen);
        self.seen += 1;
        if self.kept.len() == MOST_ROWS {
            if self.kept.last_key_value().is_some_and(|(last, _)| *last < key) {
                return;
            }
            self.kept.pop_last();
        }
        self.kept.insert(key, cells(row));
    }

    fn add_to(self, mut section: Section) -> Section {
        if self.seen > self.kept.len() {
            let [shown, all] = [self.kept.len(), self.seen].map(|rows| format::count(rows as u64));
            section = section.note(format!("The first {shown} of {all} rows. positions.csv has them all."));
        }
        let header = [
            "#", "position", "engine", "depth", "nodes", "time", "EBF", "score", "move", "answer", "solved", "points",
            "failure",
        ];
        section.board_table(Table::new(header).rows(self.kept.into_values()).without_empty_columns())
    }
}

fn cells(row: &PositionRow) -> Vec<Cell> {
    let score = |text: &String| text.parse::<i32>().map_or_else(|_| Cell::from(text), Cell::from);
    row![
        row.index,
        &row.id,
        &row.engine,
        row.depth,
        row.nodes,
        row.time_ms.map(Cell::millis),
        row.ebf.map(|ebf| Cell::fixed(ebf, 2)),
        row.score.as_ref().map(score),
        row.best_move.as_ref(),
        &row.expected,
        row.solved,
        row.points,
        if row.status == "ok" { "" } else { &row.status },
    ]
}
