//! The one search. It is generic over the game, and every technique in it is a setting.

mod borrowed;
mod budget;
mod candidate;
mod deepening;
mod extensions;
pub(crate) mod game;
mod history;
mod lines;
mod memory;
mod node;
mod null_move;
pub(crate) mod observer;
mod picker;
mod pruning;
mod quiescence;
mod reductions;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod transposition;
pub(crate) mod value;

use std::panic::{self, AssertUnwindSafe};

use budget::Budget;
use game::Game;
use memory::Memory;
use observer::{Entry, NodeType, Observer};

use crate::instructions::Instructions;
use crate::settings::SearchSettings;
use crate::{Analysis, Control, Failure, Limits};

const MEMORY_IS_HOME: &str = "the memory is away only inside `run`";

/// Searches one position after another. One searcher serves one game.
#[derive(Clone)]
pub(crate) struct Searcher {
    /// Away while a [`Search`] runs.
    memory: Option<Memory>,
}

impl Searcher {
    /// Allocates the tables for searching games of type `G`.
    pub(crate) fn new<G: Game>(settings: &SearchSettings) -> Result<Self, Failure> {
        Self::with_instructions::<G>(settings, Instructions::detect())
    }

    pub(crate) fn with_instructions<G: Game>(
        settings: &SearchSettings,
        instructions: Instructions,
    ) -> Result<Self, Failure> {
        Ok(Self { memory: Some(Memory::new::<G>(settings, instructions)?) })
    }

    pub(crate) fn settings(&self) -> &SearchSettings {
        &self.memory.as_ref().expect(MEMORY_IS_HOME).settings
    }

    /// Forgets every earlier search.
    pub(crate) fn clear(&mut self) {
        self.memory.as_mut().expect(MEMORY_IS_HOME).clear();
    }

    /// Searches ever deeper until a limit is met. A borrowed `game` is left as it was; an owned one is faster.
    pub(crate) fn analyse<G: Game, O: Observer<G>>(
        &mut self,
        game: G,
        limits: &Limits,
        control: Control<'_>,
        observer: &mut O,
    ) -> Analysis {
        self.run(game, observer, Budget::new(limits, control), |search| {
            search.memory.begin_search();
            search.deepen(limits.depth)
        })
    }

    /// Searches one node as `entry` describes it, and returns its value unless a limit ended the search.
    pub(crate) fn search_node<G: Game, O: Observer<G>>(
        &mut self,
        game: G,
        entry: Entry,
        limits: &Limits,
        control: Control<'_>,
        observer: &mut O,
    ) -> Option<i32> {
        let Entry { edge, ply, depth, alpha, beta, expected } = entry;
        self.run(game, observer, Budget::new(limits, control), |search| {
            let value = search.enter(edge, Node { ply, depth, alpha, beta, expected });
            (!search.budget.is_exhausted()).then_some(value)
        })
    }

    fn run<G, O, T>(
        &mut self,
        game: G,
        observer: &mut O,
        budget: Budget<'_>,
        work: impl FnOnce(&mut Search<'_, '_, G, O>) -> T,
    ) -> T {
        let mut search = Search { memory: self.memory.take().expect(MEMORY_IS_HOME), game, observer, budget };
        // The ensemble goes on using a searcher that has panicked, so the memory comes home even then.
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut search)));
        self.memory = Some(search.memory);
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// A search in progress. It holds its memory and game in place, since reaching both through one pointer is faster.
struct Search<'a, 'c, G, O> {
    memory: Memory,
    game: G,
    observer: &'a mut O,
    budget: Budget<'c>,
}

/// The question put to one node.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    expected: NodeType,
}

impl Node {
    fn is_pv(&self) -> bool {
        self.expected == NodeType::Pv
    }

    /// The node below, asked about the window `alpha..beta` of this node's mover.
    fn child(&self, depth: i32, alpha: i32, beta: i32, expected: NodeType) -> Self {
        Self { ply: self.ply + 1, depth: depth.max(0), alpha: -beta, beta: -alpha, expected }
    }
}
