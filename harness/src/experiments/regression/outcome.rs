//! A search, as a baseline keeps it.

use plybench_reports::page::viewer::Figures;
use serde::{Deserialize, Serialize};

use crate::measure::{Attempt, SavedIteration, Search};

/// What one search gave. It has no time, so that an unchanged search leaves its line unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Outcome {
    pub(super) engine: String,
    pub(super) position: String,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// The nodes through the last completed iteration, if a limit cut another short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) completed_nodes: Option<u64>,
    pub(super) best_move: Option<String>,
    pub(super) score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) solved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) points: Option<u32>,
    /// The first baselines have none.
    #[serde(default, rename = "iterations", skip_serializing_if = "Vec::is_empty")]
    pub(super) stages: Vec<Stage>,
}

/// A completed iteration: its depth, the nodes through it, and its move's points, or else 1 if it solves and 0 if not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stage(pub(super) u32, pub(super) u64, pub(super) Option<u32>);

impl Outcome {
    pub(super) fn of(engine: &str, position: String, search: &Search) -> Self {
        let completed_nodes = search.iterations.last().and_then(|step| step.nodes);
        let earned =
            |step: &SavedIteration| search.subject.expected.points_for(step.best_move()).or(step.solved.map(u32::from));
        let stage = |step: &SavedIteration| Some(Stage(step.depth, step.nodes?, earned(step)));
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
            stages: search.iterations.iter().filter_map(stage).collect(),
        }
    }

    /// For the board viewer. A baseline keeps no lines.
    pub(super) fn attempt(&self) -> Attempt {
        let figures = Figures { score: self.score.clone(), depth: self.depth, nodes: self.nodes, time_ms: None };
        Attempt { chosen: self.best_move.clone(), solved: self.solved, figures, ..Attempt::default() }
    }

    /// Whether both searches ended alike.
    pub(super) fn has_result_of(&self, other: &Self) -> bool {
        let counts = |it: &Self| (it.depth, it.nodes, it.completed_nodes, it.solved, it.points);
        counts(self) == counts(other) && self.best_move == other.best_move && self.score == other.score
    }
}
