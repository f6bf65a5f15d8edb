//! Watching a search.

use super::game::MoveCode;
pub use crate::settings::Technique;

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
pub enum Edge {
    /// The top of an iteration, or of a repeat after the aspiration window failed.
    Root,
    /// A move that its node tries.
    Move {
        /// The move.
        code: MoveCode,
        /// Its place among the moves tried, from 1.
        number: u32,
        /// The plies taken off its depth.
        reduction: i32,
        /// Why it is searched.
        attempt: Attempt,
    },
    /// The probe after a pass.
    NullMove {
        /// The plies by which it is shorter than after a move.
        reduction: i32,
    },
    /// The same position again, shallower and without a pass, to confirm a null move cut.
    Verification,
    /// A trial search on which another technique decides: after a move, or with `None` of the same position.
    Probe(Technique, Option<MoveCode>),
}

impl Edge {
    /// The technique of our search that makes such a trial search or reduction.
    #[inline(always)]
    pub(crate) fn technique(self) -> Option<Technique> {
        match self {
            Self::Root => None,
            Self::Move { reduction, .. } => (reduction > 0).then_some(Technique::Lmr),
            Self::NullMove { .. } | Self::Verification => Some(Technique::NullMove),
            Self::Probe(technique, _) => Some(technique),
        }
    }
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
pub struct Entry {
    /// How it was reached.
    pub edge: Edge,
    /// The technique that reduced it, or whose trial search it is.
    pub technique: Option<Technique>,
    /// Its distance from the root.
    pub ply: usize,
    /// Plies left, extensions included. At 0 the node is a leaf or belongs to quiescence.
    pub depth: i32,
    /// The lower end of its window, for its side to move.
    pub alpha: i32,
    /// The upper end.
    pub beta: i32,
    /// Its type if moves are ordered perfectly.
    pub expected: NodeType,
}

/// Why a node returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The rules end the game here.
    GameOver,
    /// The static value was taken at the depth limit.
    Horizon,
    /// In quiescence, the static value already reached beta.
    StandPat,
    /// A technique answered the node without searching its moves in full.
    CutBy(Technique),
    /// The move with this place among those tried, from 1, reached beta.
    Cutoff(u32),
    /// No move reached beta.
    Exhausted,
    /// A limit ended the search; the value means nothing.
    Aborted,
}

impl Reason {
    /// Whether a pass answered the node, in any engine.
    pub(crate) fn is_null_move_cut(self) -> bool {
        matches!(self, Self::CutBy(technique) if technique.is_null_move())
    }
}

/// What a technique that may overlook a move is about to do at the current node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// End the node with this value.
    Cut(i32),
    /// Leave out a move.
    Skip(MoveCode),
    /// Leave out all the quiet moves that are left.
    SkipRest,
    /// Take these plies off a move.
    Reduce(MoveCode, i32),
    /// Take these plies off the node.
    Shorten(i32),
}

/// Receives a search's events. `game` is always at the node concerned, and must be left as found.
///
/// Entries and exits nest like brackets, also when the search is aborted.
pub trait Observer<G> {
    /// A node is entered, and becomes the current one.
    fn enter(&mut self, _game: &mut G, _entry: Entry) {}

    /// The current node returns. A value beyond ±30,000 is a forced result.
    fn exit(&mut self, _game: &mut G, _value: i32, _reason: Reason) {}

    /// The current node looked itself up in the table.
    fn table_probe(&mut self, _hit: bool) {}

    /// The current node has this static value. Our search says so only where it corrects the game's.
    fn evaluated(&mut self, _value: i32) {}

    /// The current node takes plies off its own depth.
    fn shortened(&mut self, _plies: i32, _by: Technique) {}

    /// The current node skipped a move. After [`Technique::MoveCount`] its other quiet moves go unreported.
    fn pruned(&mut self, _game: &mut G, _code: MoveCode, _why: Technique) {}

    /// Iteration `depth` ran to its end.
    fn iteration_completed(&mut self, _depth: u32) {}

    /// Whether the search must go on without this deed. Nothing else in an observer can change a search.
    fn forbids(&mut self, _by: Technique, _deed: Deed) -> bool {
        false
    }
}

/// The observer of an ordinary search. It compiles to nothing.
pub(crate) struct Unobserved;

impl<G> Observer<G> for Unobserved {}
