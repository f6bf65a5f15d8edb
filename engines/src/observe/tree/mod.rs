//! A search's tree itself, folded to a size that can be looked at.

mod naming;
#[cfg(test)]
mod tests;
mod tracer;

use super::{Notation, Source};
use crate::search::game::KnownGame;
use crate::search::{Attempt, NodeType, Reason, Technique};
use crate::{Analysis, Failure, Score};
use naming::Namer;
use tracer::Tracer;

/// A search, and the tree of its last completed iteration, in memory. On disk, a search is a [`TraceFile`](crate::TraceFile).
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use plybench_engines::{Limits, Spec, Trace};
/// use plybench_positions::{GameKind, Position};
///
/// let (spec, start) = (Spec::parse("minimax", GameKind::Chess)?, Position::start(GameKind::Chess));
/// let trace = Trace::of(&spec, &start, &Limits::depth(3), 100, &AtomicBool::new(false))?;
/// assert_eq!((trace.nodes.len(), trace.nodes[0].searched), (100, 9323));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace {
    /// What the search found.
    pub analysis: Analysis,
    /// The depth of its last completed iteration; 0 if there was none.
    pub depth: u32,
    /// The nodes of all its iterations. An outside engine may count its own in another way.
    pub entered: u64,
    /// The nodes that were kept, in the order of entry. Empty if no iteration was completed.
    pub nodes: Vec<TraceNode>,
}

/// One node of a [`Trace`]. Its window and score are for its side to move, with mates counted from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceNode {
    /// How it was reached.
    pub arrival: Arrival,
    /// The technique whose trial search it starts, if any but null move. Its arrival is then a move or a verification.
    pub probe_of: Option<Technique>,
    /// The technique that reduced its move, if any.
    pub reduced_by: Option<Technique>,
    /// As [`Position::text`](plybench_positions::Position::text) gives it. In Connect6 a null move is the turn `pass`.
    pub position: String,
    /// Its distance from the root.
    pub ply: usize,
    /// The plies left. At 0 it is a leaf or belongs to quiescence.
    pub depth: i32,
    /// The lower end of its window, if there is one.
    pub alpha: Option<Score>,
    /// The upper end of its window, if there is one.
    pub beta: Option<Score>,
    /// What it returned: exact at a PV node, and otherwise a bound.
    pub score: Score,
    /// Its type if moves were ordered perfectly.
    pub expected: NodeType,
    /// The type that it turned out to be.
    pub actual: NodeType,
    /// Why it returned.
    pub reason: Reason,
    /// Whether it lies on the principal variation.
    pub is_principal: bool,
    /// Whether its move was searched again, deeper or with a wider window.
    pub is_superseded: bool,
    /// The nodes searched at and below it, kept or not.
    pub searched: u64,
    /// The places of its kept children in [`Trace::nodes`].
    pub children: Vec<usize>,
    /// The one of them that its score comes from.
    pub best_child: Option<usize>,
    /// How many more children were searched, but not kept.
    pub folded: usize,
    /// The names of the moves that it never searched, each with the technique that skipped it alone. The others fell
    /// to the node's [`reason`](Self::reason).
    pub unsearched: Vec<(String, Option<Technique>)>,
}

/// How a [`TraceNode`] was reached from the node above it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It is the root.
    Root,
    /// By a move.
    Move {
        /// The move as result files spell it.
        text: String,
        /// The move as people write it.
        name: String,
        /// Its place among the moves tried, from 1.
        number: u32,
        /// The plies taken off its depth.
        reduction: i32,
        /// Why it was searched.
        attempt: Attempt,
    },
    /// By a pass.
    NullMove {
        /// The plies taken off its depth.
        reduction: i32,
    },
    /// It is the same position, searched to confirm a null move cut.
    Verification,
}

impl Trace {
    pub(super) fn of_game<G: KnownGame>(
        game: &mut G,
        root: &impl Notation,
        source: Source<'_, '_>,
        most: usize,
    ) -> Result<Self, Failure> {
        let (mut tracer, scale) = (Tracer::new(most), source.scale());
        let analysis = source.show(game, root, &mut tracer, &|| false)?;
        let (depth, entered) = (tracer.depth, tracer.entered);
        let mut namer = Namer { game, scale, nodes: Vec::new() };
        if let Some(visit) = tracer.finish() {
            namer.add(&visit, Arrival::Root, root, true);
        }
        Ok(Self { analysis, depth, entered, nodes: namer.nodes })
    }
}
