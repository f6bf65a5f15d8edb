//! The paper's searchers, each an engine of its own.

use std::time::Instant;

use plybench_positions::connect6::{self, Turn};
use plybench_positions::{Move, Position};

use super::dfs::Dfs;
use super::net::Network;
use super::settings::{Connect6Settings, DfsMode};
use super::traversal::Traversal;
use super::tree::Tree;
use crate::{Analysis, Control, Engine, Failure, FailureKind, Iteration, Limits, Score};

pub(super) enum Searcher {
    Dfs(Box<Dfs>),
    Traversal(Box<Traversal>),
    Tree(Box<Tree>),
    Net,
}

impl Searcher {
    pub(super) fn dfs(settings: &Connect6Settings, deepens: bool) -> Self {
        match settings.dfs_mode {
            DfsMode::Fallback | DfsMode::Abstain => Self::Dfs(Box::new(Dfs::new(settings, deepens))),
            DfsMode::Plain => Self::Traversal(Box::new(Traversal::new(settings, deepens))),
        }
    }

    /// Searches a game that is not over. The analysis always has a move.
    pub(super) fn search(&mut self, position: &connect6::Position, limits: &Limits, control: Control<'_>) -> Analysis {
        match self {
            Self::Dfs(dfs) => dfs.search(position, &limits.without_clock(), control),
            Self::Traversal(traversal) => traversal.search(position, &limits.without_clock(), control),
            Self::Tree(tree) => tree.search(position, None, limits, control),
            Self::Net => ask_network(position, control),
        }
    }
}

impl Engine for Searcher {
    fn reset(&mut self) -> Result<(), Failure> {
        if let Self::Tree(tree) = self {
            tree.reset();
        }
        Ok(())
    }

    fn analyse(&mut self, position: &Position, limits: &Limits, control: Control<'_>) -> Result<Analysis, Failure> {
        let position = as_connect6(position)?;
        Ok(game_over(position).unwrap_or_else(|| self.search(position, limits, control)))
    }
}

/// The network looks at one position and no further, whatever the limits.
fn ask_network(position: &connect6::Position, mut control: Control<'_>) -> Analysis {
    let start = Instant::now();
    let best_move = Network::bundled().turn(position).map(Move::Connect6);
    let (nodes, time) = (Some(1), start.elapsed());
    let iteration = Iteration { depth: 1, nodes, time, line: best_move.into_iter().collect(), ..Iteration::default() };
    let _ = control.report(&iteration);
    Analysis { best_move, nodes, time, iterations: vec![iteration], ..Analysis::default() }
}

pub(super) fn as_connect6(position: &Position) -> Result<&connect6::Position, Failure> {
    position.as_connect6().ok_or_else(|| Failure::new(FailureKind::Unsupported, "this engine plays only Connect6"))
}

pub(super) fn game_over(position: &connect6::Position) -> Option<Analysis> {
    let score = if position.outcome()?.winner.is_some() { Score::Mate(0) } else { Score::Cp(0) };
    Some(Analysis { score: Some(score), nodes: Some(1), ..Analysis::default() })
}

pub(super) fn best_turn(analysis: &Analysis) -> Option<Turn> {
    match analysis.best_move {
        Some(Move::Connect6(turn)) => Some(turn),
        _ => None,
    }
}

pub(super) fn depth_of(analysis: &Analysis) -> u32 {
    analysis.iterations.last().map_or(0, |iteration| iteration.depth)
}
