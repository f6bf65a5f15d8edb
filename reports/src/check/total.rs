//! The totals that a check follows.

use serde::{Deserialize, Serialize};

use crate::run::SummaryRow;
use crate::{Cell, format};

/// One total of an engine over a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Total {
    /// The nodes of all searches.
    Nodes,
    /// The effective branching factor.
    Ebf,
    /// The mean depth completed.
    Depth,
    /// The positions solved.
    Solved,
    /// The points earned.
    Points,
    /// The time of all searches, in milliseconds.
    Time,
}

/// Which way a total improves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Smaller is better.
    Smaller,
    /// Bigger is better.
    Bigger,
}

impl Total {
    /// Every total, in the order in which reports show them.
    pub const ALL: [Self; 6] = [Self::Nodes, Self::Ebf, Self::Depth, Self::Solved, Self::Points, Self::Time];

    /// Its name in files and options.
    pub fn key(self) -> &'static str {
        self.words().0
    }

    pub(super) fn unit(self) -> &'static str {
        self.words().1
    }

    pub(crate) fn title(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Nodes => ("nodes", "nodes", "Nodes searched"),
            Self::Ebf => ("ebf", "ratio", "Effective branching factor"),
            Self::Depth => ("depth", "plies", "Mean depth"),
            Self::Solved => ("solved", "positions", "Positions solved"),
            Self::Points => ("points", "points", "Points earned"),
            Self::Time => ("time", "ms", "Search time"),
        }
    }

    /// Which way it improves.
    pub fn better(self) -> Direction {
        match self {
            Self::Nodes | Self::Ebf | Self::Time => Direction::Smaller,
            Self::Depth | Self::Solved | Self::Points => Direction::Bigger,
        }
    }

    /// Its value for one engine of a run.
    pub fn of(self, summary: &SummaryRow) -> Option<f64> {
        match self {
            Self::Nodes => summary.nodes.map(|nodes| nodes as f64),
            Self::Ebf => summary.ebf,
            Self::Depth => summary.mean_depth,
            Self::Solved => summary.solved.map(|solved| solved as f64),
            Self::Points => summary.points.map(|points| points as f64),
            Self::Time => Some(summary.time_ms),
        }
    }

    /// A value of it, as people read it.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Nodes | Self::Solved | Self::Points => format::count(value as u64),
            Self::Ebf => format::fixed(value, 3),
            Self::Depth => format::fixed(value, 2),
            Self::Time => format::millis(value),
        }
    }

    pub(crate) fn cell(self, value: Option<f64>) -> Cell {
        value.map(|value| Cell::number(value, self.show(value))).into()
    }

    /// How far it moved: a difference for what is counted in small numbers, and otherwise a percentage.
    pub fn show_change(self, before: f64, after: f64) -> String {
        match self {
            _ if before == after => "none".into(),
            Self::Solved | Self::Points => format::signed(after - before, 0),
            Self::Depth => format::signed(after - before, 2),
            _ if before == 0.0 => format::UNKNOWN.into(),
            _ => {
                let percent = (after / before - 1.0) * 100.0;
                // One node in a million is a change, and must not read as 0.0%.
                let decimals = (-percent.abs().log10().floor()).clamp(1.0, 9.0);
                format::signed(percent, decimals as usize) + "%"
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Total;

    #[test]
    fn no_change_rounds_to_nothing() {
        let changes = [1e6, 1e6 + 2.0, 5e5].map(|after| Total::Nodes.show_change(1e6, after));
        assert_eq!(changes, ["none", "+0.0002%", "-50.0%"]);
    }
}
