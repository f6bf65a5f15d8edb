//! The one search. It is generic over the game, and every technique in it is a setting.

mod budget;
mod candidate;
mod deepening;
mod extensions;
pub(crate) mod game;
mod history;
mod lines;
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

use budget::Budget;
use game::{Candidate, Game, MoveCode};
use history::History;
use lines::Lines;
use observer::{Entry, NodeType, Observer};
use reductions::Reductions;
use table::Table;
use value::MAX_PLY;

use crate::instructions::Instructions;
use crate::settings::SearchSettings;
use crate::{Analysis, Control, Failure, Limits};

/// The settings and tables of a search, kept from one position to the next. One searcher serves one game.
#[derive(Clone)]
pub(crate) struct Searcher {
    settings: SearchSettings,
    instructions: Instructions,
    table: Table,
    history: History,
    reductions: Reductions,
    lines: Lines,
    frames: [Frame; MAX_PLY + 2],
    /// The move lists of all open nodes, stacked, so that no node allocates.
    moves: Vec<Candidate>,
    /// The history slots of the quiet moves that each open node has tried, stacked likewise.
    tried_quiets: Vec<usize>,
}

/// What a node leaves for the nodes below and beside it.
#[derive(Clone, Copy)]
struct Frame {
    static_value: Option<i32>,
    /// The history slot of the move being searched; `None` for a pass.
    played_slot: Option<usize>,
    killers: [MoveCode; 2],
}

impl Frame {
    const EMPTY: Self = Self { static_value: None, played_slot: None, killers: [MoveCode::NONE; 2] };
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
        let mut settings = settings.clone();
        // Narrow windows mean nothing to a search that never cuts.
        settings.pvs &= settings.alphabeta;
        settings.aspiration &= settings.alphabeta;
        settings.quiescence_tt &= settings.tt;
        settings.history &= settings.ordering;
        settings.continuation &= settings.history;
        Ok(Self {
            instructions,
            table: Table::new(if settings.tt { settings.tt_entries as usize } else { 1 }, settings.tt_replacement)?,
            history: History::new(G::HISTORY_SLOTS, settings.continuation),
            reductions: Reductions::new(&settings),
            lines: Lines::new(),
            frames: [Frame::EMPTY; MAX_PLY + 2],
            moves: Vec::with_capacity(32 * MAX_PLY),
            tried_quiets: Vec::with_capacity(32 * MAX_PLY),
            settings,
        })
    }

    pub(crate) fn settings(&self) -> &SearchSettings {
        &self.settings
    }

    /// Forgets every earlier search.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
    }

    /// Searches ever deeper until a limit is met. `game` is left as it was.
    pub(crate) fn analyse<G: Game, O: Observer<G>>(
        &mut self,
        game: &mut G,
        limits: &Limits,
        control: Control<'_>,
        observer: &mut O,
    ) -> Analysis {
        self.table.begin_search();
        self.lines.forget();
        self.frames.fill(Frame::EMPTY);
        Search { memory: self, game, observer, budget: Budget::new(limits, control) }.deepen(limits.depth)
    }

    /// Searches one node as `entry` describes it, and returns its value unless a limit ended the search.
    pub(crate) fn search_node<G: Game, O: Observer<G>>(
        &mut self,
        game: &mut G,
        entry: Entry,
        limits: &Limits,
        control: Control<'_>,
        observer: &mut O,
    ) -> Option<i32> {
        let Entry { edge, ply, depth, alpha, beta, expected } = entry;
        let mut search = Search { memory: self, game, observer, budget: Budget::new(limits, control) };
        let value = search.enter(edge, Node { ply, depth, alpha, beta, expected });
        (!search.budget.is_exhausted()).then_some(value)
    }
}

/// A search in progress.
struct Search<'a, 'c, G, O> {
    memory: &'a mut Searcher,
    game: &'a mut G,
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
