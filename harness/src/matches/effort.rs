//! The depth, nodes and time of an engine's moves.

use std::ops::AddAssign;

use plybench_engines::{Analysis, Score};
use serde::{Deserialize, Serialize};

/// What an engine spent on its moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Effort {
    pub(super) depth: Mean,
    pub(super) nodes: Mean,
    pub(super) time_ms: Mean,
    pub(super) cpu_ms: Mean,
}

/// A sum, and the number of its terms: an engine need not report every figure for every move.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Mean(f64, u64);

impl Mean {
    fn of(term: Option<f64>) -> Self {
        term.map_or_else(Self::default, |term| Self(term, 1))
    }

    pub(super) fn value(self) -> Option<f64> {
        (self.1 > 0).then(|| self.0 / self.1 as f64)
    }

    pub(super) fn terms(self) -> u64 {
        self.1
    }
}

impl Effort {
    pub(super) fn of(analysis: &Analysis) -> Self {
        // Once a mate is seen, engines stop early or race to their greatest depth.
        let depth = analysis.shown_depth().filter(|_| !matches!(analysis.score, Some(Score::Mate(_))));
        Self {
            depth: Mean::of(depth.map(f64::from)),
            nodes: Mean::of(analysis.nodes.map(|nodes| (nodes + analysis.unreported_nodes) as f64)),
            time_ms: Mean::of(Some(analysis.time.as_secs_f64() * 1000.0)),
            cpu_ms: Mean::of(analysis.cpu_time.map(|time| time.as_secs_f64() * 1000.0)),
        }
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Self) {
        let sums = [&mut self.depth, &mut self.nodes, &mut self.time_ms, &mut self.cpu_ms];
        for (sum, more) in sums.into_iter().zip([more.depth, more.nodes, more.time_ms, more.cpu_ms]) {
            *sum = Mean(sum.0 + more.0, sum.1 + more.1);
        }
    }
}
