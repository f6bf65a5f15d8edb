//! How often each technique fires.

use super::Profile;
use crate::figure::{Axis, Figure, HeatMap};
use crate::{Cell, Output, Table, WriteError, row};

/// The nodes that a technique ended, the moves that it skipped, its trial searches, its reductions, and the nodes at
/// which it did any of those.
pub type Firings = [u64; 5];

const COLUMNS: [&str; 5] = ["cuts", "skips", "probes", "reductions", "nodes_fired"];

/// A share of fewer nodes than this is mostly chance, and would set the colour scale.
const FEWEST_NODES: u64 = 30;

/// Writes `techniques.csv` and `techniques_by_depth.csv`.
pub fn write_techniques<'a>(output: &Output, engines: impl Iterator<Item = &'a Profile>) -> Result<(), WriteError> {
    let mut totals = Table::new([&["engine", "technique"][..], &COLUMNS].concat());
    let mut depths = Table::new([&["engine", "technique", "depth_left"][..], &COLUMNS, &["nodes"]].concat());
    for Profile { engine, techniques, nodes_by_depth, .. } in engines {
        for (key, (total, by_depth)) in techniques {
            totals.push([row![engine, key], cells(total)].concat());
            for (depth, (firings, &nodes)) in by_depth.iter().zip(nodes_by_depth).enumerate() {
                depths.push([row![engine, key, depth], cells(firings), row![nodes]].concat());
            }
        }
    }
    output.table("techniques.csv", &totals)?;
    output.table("techniques_by_depth.csv", &depths)
}

impl Profile {
    pub(super) fn technique_table(&self) -> Table {
        let rows = self.techniques.iter().map(|(key, (total, _))| [row![key], cells(total)].concat());
        Table::new(["technique", "nodes ended", "moves skipped", "trial searches", "reductions", "nodes where it acts"])
            .rows(rows)
    }

    /// The share of the nodes with `depth` left at which each technique fires, unless it never does.
    fn firing_shares(&self, depth: usize) -> impl Iterator<Item = Option<f64>> {
        self.techniques.values().map(move |(_, by_depth)| {
            let &[.., fired] = by_depth.get(depth)?;
            (fired > 0).then(|| fired as f64 / self.nodes_by_depth[depth] as f64)
        })
    }

    pub(super) fn firing_table(&self) -> Table {
        let rows = self.nodes_by_depth.iter().enumerate().map(|(depth, &nodes)| {
            let shares = self.firing_shares(depth).map(|share| share.map(|share| Cell::percent(share, 1)).into());
            row![depth, nodes].into_iter().chain(shares).collect()
        });
        Table::new(["depth left", "nodes"].into_iter().chain(self.techniques.keys().map(String::as_str))).rows(rows)
    }

    pub(super) fn firing_figure(&self, name: &str) -> Option<Figure> {
        let depths = self.nodes_by_depth.iter().take_while(|&&nodes| nodes >= FEWEST_NODES).count();
        let last_row = self.techniques.len().checked_sub(1).filter(|_| depths > 0)?;
        let cells = (0..depths).flat_map(|depth| {
            self.firing_shares(depth).enumerate().filter_map(move |(row, share)| Some((depth, last_row - row, share?)))
        });
        let heading = self.heading("How often each technique acts").note(format!(
            "A technique acts where it ends a node, skips or reduces a move, or starts a trial search. A blank \
             cell means never. Depth 0 is quiescence, and the figure ends at the first depth with under \
             {FEWEST_NODES} nodes."
        ));
        let map = HeatMap::new(heading, Axis::linear("Share of the nodes").percent().including(0.0))
            .columns("Depth left", (0..depths).map(|depth| depth.to_string()))
            .rows("Technique", self.techniques.keys().rev());
        Some(map.cells(cells).figure(name))
    }
}

fn cells(firings: &Firings) -> Vec<Cell> {
    firings.map(Cell::from).into()
}
