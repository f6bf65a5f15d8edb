//! What the comparisons of two engines on the same positions have in common.

mod coverage;
mod quantity;
mod verdicts;

use serde::Serialize;

pub use coverage::{Coverage, EngineFailures};
pub use quantity::Quantity;
pub(crate) use verdicts::Verdicts;

use crate::Interval;

/// What a report says of an engine with several threads.
pub const THREADS_NOTE: &str = "With several threads, node counts differ from run to run, so the intervals that compare \
    nodes and accuracy are made twice as wide.";

/// One quantity of two engines: B, the candidate, against A, the reference.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Contrast {
    /// What is measured. `compare.json` has the speed under a key of its own.
    #[serde(skip_serializing_if = "Quantity::is_speed")]
    pub measure: Quantity,
    /// The positions on which both have it.
    pub positions: usize,
    /// A's mean: geometric where the two are compared by ratio.
    pub a: f64,
    /// B's mean.
    pub b: f64,
    /// The mean ratio or difference, with the interval that is judged: 95%, or twice as wide if it varies between runs.
    pub change: Interval,
    /// What that shows.
    pub finding: Difference,
}

/// What the positions say of B against A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    /// Equal on every position.
    Identical,
    /// No measurable difference.
    Unclear,
    /// B's is lower.
    Lower,
    /// B's is higher.
    Higher,
    /// The measurement cannot support a finding.
    NotJudged,
}

impl Difference {
    /// Whether B's is shown to be lower or higher.
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Lower | Self::Higher)
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Identical => "identical",
            Self::Unclear => "within chance",
            Self::Lower => "B is lower",
            Self::Higher => "B is higher",
            Self::NotJudged => "not judged",
        }
    }
}
