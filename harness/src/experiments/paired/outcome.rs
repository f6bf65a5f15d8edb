//! A search, as a baseline keeps it.

use plybench_reports::page::viewer::SearchNumbers;
use serde::{Deserialize, Serialize};

use crate::measure::{SavedIteration, Search, SearchToView};

/// What one search gave. It has no time, so that an unchanged search leaves its line unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Outcome {
    pub(crate) engine: String,
    pub(crate) position: String,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// The nodes through the last completed iteration, if a limit cut another short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) completed_nodes: Option<u64>,
    pub(crate) best_move: Option<String>,
    pub(crate) score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) points: Option<u32>,
    /// A baseline may lack them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) iterations: Vec<RecordedIteration>,
}

/// A completed iteration: its depth, the nodes through it, and its move's points, or else 1 if it solves and 0 if not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedIteration(pub(super) u32, pub(super) u64, pub(super) Option<u32>);

impl Outcome {
    pub(crate) fn of(engine: &str, position: String, search: &Search) -> Self {
        let completed_nodes = search.iterations.last().and_then(|step| step.nodes);
        let earned =
            |step: &SavedIteration| search.subject.expected.points_for(step.best_move()).or(step.solved.map(u32::from));
        let recorded = |step: &SavedIteration| Some(RecordedIteration(step.depth, step.nodes?, earned(step)));
        Self {
            engine: engine.to_owned(),
            position,
            depth: search.depth(),
            nodes: search.nodes,
            completed_nodes: completed_nodes.filter(|_| completed_nodes != search.nodes),
            best_move: search.best_move.clone(),
            score: search.score.map(|score| score.to_string()),
            solved: search.solved,
            points: search.points,
            iterations: search.iterations.iter().filter_map(recorded).collect(),
        }
    }

    /// Its depths and counts, to be paired with a search.
    pub(super) fn as_search(&self) -> Search {
        let step = |depth, nodes| SavedIteration { depth, nodes, ..SavedIteration::default() };
        let mut iterations: Vec<_> = self.iterations.iter().map(|it| step(it.0, Some(it.1))).collect();
        // An iteration without a count of nodes is not recorded, but the last one's depth is.
        let uncounted = self.depth.filter(|&depth| iterations.last().is_none_or(|last| last.depth != depth));
        iterations.extend(uncounted.map(|depth| step(depth, None)));
        Search { nodes: self.nodes, solved: self.solved, points: self.points, iterations, ..Search::default() }
    }

    /// For the board viewer. A baseline keeps no lines.
    pub(crate) fn attempt(&self) -> SearchToView {
        let numbers = SearchNumbers { score: self.score.clone(), depth: self.depth, nodes: self.nodes, time_ms: None };
        SearchToView { chosen: self.best_move.clone(), solved: self.solved, numbers, ..SearchToView::default() }
    }

    /// Whether both searches ended alike.
    pub(crate) fn has_result_of(&self, other: &Self) -> bool {
        let counts = |it: &Self| (it.depth, it.nodes, it.completed_nodes, it.solved, it.points);
        counts(self) == counts(other) && self.best_move == other.best_move && self.score == other.score
    }
}
