//! The one search. It is generic over the game, and every technique in it is a setting.
//!
//! Implement [`Game`], search it with a [`Searcher`], and watch that with an [`Observer`].
//! `harness/examples/own_game.rs` measures the pruning ladder of a game of its own.

mod borrowed;
mod budget;
mod candidate;
mod correction;
mod deepening;
mod extensions;
pub(crate) mod game;
mod history;
mod lines;
mod memory;
mod multicut;
mod node;
mod null_move;
pub(crate) mod observer;
mod picker;
mod probcut;
mod pruning;
mod quiescence;
mod razoring;
mod reductions;
mod searcher;
mod singular;
mod switches;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod transposition;
#[cfg(test)]
pub(crate) mod uniform;
pub(crate) mod value;

pub use crate::settings::OutsideName;
pub use candidate::Candidate;
pub use deepening::{DepthResult, SearchResult};
pub use game::{Game, GameEnd, MoveCode, Stage};
pub use observer::{Attempt, Deed, Edge, Entry, NodeType, Observer, Reason, Technique};
pub use searcher::Searcher;

use budget::Budget;
use memory::Memory;

/// A search in progress. It holds its memory and game in place, since reaching both through one pointer is faster.
/// `CLASSIC` makes its [`switches`] constants.
struct Search<'a, 'c, G, O, const CLASSIC: bool> {
    memory: Memory,
    game: G,
    observer: &'a mut O,
    budget: Budget<'c>,
}

impl<G, O, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    #[inline(always)]
    fn uses(&self) -> &switches::Switches {
        self.memory.uses::<CLASSIC>()
    }
}

/// The question put to one node.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    expected: NodeType,
    /// A move that it must leave out, or `MoveCode::NONE`. Its value is then not the position's.
    excluded: MoveCode,
}

impl Node {
    fn new(ply: usize, depth: i32, alpha: i32, beta: i32, expected: NodeType) -> Self {
        Self { ply, depth, alpha, beta, expected, excluded: MoveCode::NONE }
    }

    fn excludes_a_move(&self) -> bool {
        self.excluded != MoveCode::NONE
    }

    /// The same node, asked only whether its value reaches `bound`.
    fn testing(&self, bound: i32) -> Self {
        Self { alpha: bound - 1, beta: bound, ..*self }
    }

    fn is_pv(&self) -> bool {
        self.expected == NodeType::Pv
    }

    /// The node below, asked about the window `alpha..beta` of this node's mover.
    fn child(&self, depth: i32, alpha: i32, beta: i32, expected: NodeType) -> Self {
        Self::new(self.ply + 1, depth.max(0), -beta, -alpha, expected)
    }
}
