//! Watching a search without changing it.

use super::game::MoveCode;

/// The node types of Knuth and Moore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// Its value lies inside its window.
    Pv,
    /// It fails high, so one good move is enough.
    Cut,
    /// It fails low, so every move must be tried.
    All,
}

impl NodeType {
    /// What a node turned out to be, from its value and the window that it was given.
    pub(crate) fn of_result(value: i32, alpha: i32, beta: i32) -> Self {
        match () {
            () if value >= beta => Self::Cut,
            () if value <= alpha => Self::All,
            () => Self::Pv,
        }
    }

    /// What a child is expected to be if the moves are ordered perfectly.
    pub(crate) fn of_child(self, is_first: bool) -> Self {
        let first = match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        };
        // A Cut node that needs a second move is likely to be an All node after all.
        if is_first { first } else { Self::Cut }
    }
}

/// How a node was reached from the node above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    /// The top of an iteration, or of a repeat after the aspiration window failed.
    Root,
    /// A move, the `number`th (from 1) that its node tried, searched `reduction` plies short.
    Move { code: MoveCode, number: u32, reduction: i32, attempt: Attempt },
    /// The probe after a pass, `reduction` plies shorter than after a move.
    NullMove { reduction: i32 },
    /// The same position again, shallower and without a pass, to confirm a null move cut.
    Verification,
}

/// Why a move is being searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It is its turn.
    First,
    /// It was reduced, and beat alpha.
    FullDepth,
    /// It had a null window, and beat alpha.
    FullWindow,
}

/// A node as it is entered. Each counted node gives exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) edge: Edge,
    pub(crate) ply: usize,
    /// Plies left, extensions included. At 0 the node is a leaf or belongs to quiescence.
    pub(crate) depth: i32,
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
    pub(crate) expected: NodeType,
}

/// Why a node returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The rules end the game here.
    GameOver,
    /// The static value was taken at the depth limit.
    Horizon,
    /// In quiescence, the static value already reached beta.
    StandPat,
    /// No mate from here can beat one already found.
    MateDistance,
    /// The table held a deep enough value.
    TableCut,
    /// The static value is so far above beta that no search is needed.
    ReverseFutility,
    /// Even a pass held beta.
    NullMoveCut,
    /// A move reached beta.
    Cutoff {
        /// Its place among the moves tried, from 1.
        number: u32,
    },
    /// No move reached beta.
    Exhausted,
    /// A limit ended the search; the value means nothing.
    Aborted,
}

/// Why a move was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// It could hardly lift the static value to alpha.
    Futility,
    /// It is a quiet move, and came too late in the order.
    MoveCount,
    /// It loses material.
    Exchange,
}

/// Receives a search's events. `game` is always at the node concerned, and must be left as found.
///
/// Entries and exits nest like brackets, also when the search is aborted.
pub(crate) trait Observer<G> {
    fn enter(&mut self, _game: &mut G, _entry: Entry) {}

    fn exit(&mut self, _game: &mut G, _value: i32, _exit: Exit) {}

    /// The current node looked itself up in the table.
    fn table_probe(&mut self, _hit: bool) {}

    /// The current node skipped a move. After [`Pruning::MoveCount`] its other quiet moves go unreported.
    fn pruned(&mut self, _game: &mut G, _code: MoveCode, _why: Pruning) {}

    /// Iteration `depth` ran to its end.
    fn iteration_completed(&mut self, _depth: u32) {}
}

/// The observer of an ordinary search. It compiles to nothing.
pub(crate) struct Unobserved;

impl<G> Observer<G> for Unobserved {}
