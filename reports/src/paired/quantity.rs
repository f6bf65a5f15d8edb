//! What two engines can be compared in.

use serde::{Deserialize, Serialize};

use crate::Cell;

/// What is compared position by position, in the order of a table's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    /// Nodes to the same depth.
    Nodes,
    /// Milliseconds to the same depth.
    Time,
    /// The nodes a second of whole searches.
    Speed,
    /// The effective branching factor.
    Ebf,
    /// The depth reached.
    Depth,
    /// The points earned.
    Points,
    /// The percentage of the points earned, or of the positions solved.
    Accuracy,
    /// The same, had both searches been stopped after the same nodes.
    AccuracyAtEqualNodes,
    /// What the move loses in a reference's opinion, in the unit of scores.
    #[serde(rename(serialize = "points"))]
    Loss,
    /// The same, in percentage points of expected score.
    #[serde(rename(serialize = "points"))]
    ExpectedScoreLost,
}

impl Quantity {
    /// Its name in a table or a sentence.
    pub fn words(self) -> &'static str {
        match self {
            Self::Nodes => "nodes to depth",
            Self::Time => "time to depth",
            Self::Speed => "nodes a second",
            Self::Ebf => "EBF",
            Self::Depth => "depth",
            Self::Points => "points a position",
            Self::Accuracy => "accuracy",
            Self::AccuracyAtEqualNodes => "accuracy at equal nodes",
            Self::Loss => "loss, points",
            Self::ExpectedScoreLost => "expected score lost, %",
        }
    }

    /// Whether its change is B ÷ A, and not B − A.
    pub fn is_ratio(self) -> bool {
        matches!(self, Self::Nodes | Self::Time | Self::Speed | Self::Ebf)
    }

    pub(super) fn is_speed(&self) -> bool {
        *self == Self::Speed
    }

    /// One side's mean.
    pub(crate) fn cell(self, mean: f64) -> Cell {
        match self {
            Self::Nodes | Self::Speed => Cell::compact(mean),
            Self::Time => Cell::millis(mean),
            Self::Accuracy | Self::AccuracyAtEqualNodes => Cell::percent(mean / 100.0, 1),
            _ => Cell::fixed(mean, 2),
        }
    }

    /// A ratio as a change in percent; a difference as it is.
    pub(crate) fn as_step(self, change: f64) -> f64 {
        if self.is_ratio() { (change - 1.0) * 100.0 } else { change }
    }
}
