//! A search kept whole, so that any line can be followed through it afterwards.

mod recorder;
#[cfg(test)]
mod tests;

use plybench_positions::Move;

use super::source::skipped_by;
use super::{Notation, Shortcut, Source, Undoer};
use crate::search::game::{KnownGame, MoveCode};
use crate::search::value::Scale;
use crate::search::{Reason, Technique};
use crate::{Analysis, Failure, Score};
use recorder::{Event, Events, Node, Recorder};

/// About 120 MB of nodes and skipped moves.
pub(super) const MOST_EVENTS: usize = 1 << 21;

/// All iterations of a search. Past two million nodes and skipped moves, those nearest to the leaves are left out.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use plybench_engines::{Limits, Recording, Spec};
/// use plybench_positions::{GameKind, Position};
///
/// let (spec, start) = (Spec::parse("lmr", GameKind::Chess)?, Position::start(GameKind::Chess));
/// let recording = Recording::of(&spec, &start, &Limits::depth(5), &AtomicBool::new(false))?;
/// let after = recording.after(&recording.root().unwrap(), start.parse_move("h4")?).unwrap();
/// assert_eq!(after.reduction.map(|(_, by)| by.key()), Some("lmr"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recording {
    /// What the search found.
    pub analysis: Analysis,
    /// The depth of its last completed iteration; 0 if there was none.
    pub depth: u32,
    /// The techniques that cut, skipped or reduced anywhere in it.
    pub techniques: Vec<Technique>,
    pub(crate) nodes: Nodes,
}

#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    events: Events,
    floor: i16,
    scale: Scale,
    export: fn(MoveCode) -> Option<Move>,
}

/// One node of a [`Recording`]. Its values are for its side to move, with mates counted from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The plies left. At 0 it is a leaf or belongs to quiescence.
    pub depth: i32,
    /// The lower end of its window, if there is one.
    pub alpha: Option<Score>,
    /// The upper end.
    pub beta: Option<Score>,
    /// What it returned.
    pub score: Score,
    /// Its static value, unless it is in check or the engine does not say.
    pub static_value: Option<i32>,
    /// Why it returned.
    pub reason: Reason,
    /// The plies taken off the move that led to it, and by what.
    pub reduction: Option<(i32, Technique)>,
    /// The plies that it took off its own depth, and by what.
    pub shortening: Option<(i32, Technique)>,
    /// Whether the moves that it searched and skipped were left out, for lack of room.
    pub is_folded: bool,
    at: usize,
}

impl Recording {
    pub(super) fn of_game<G: KnownGame>(
        game: &mut G,
        root: &impl Notation,
        source: Source<'_, '_>,
        undone: &[Shortcut],
        most_events: usize,
    ) -> Result<Self, Failure> {
        let undoer = Undoer::new(Some(undone), G::export);
        let (mut recorder, scale) = (Recorder::new(most_events, source.is_ours(), undoer), source.scale());
        let analysis = source.show(game, root, &mut recorder, &|| false)?;
        Ok(Self::new::<G>(recorder, analysis, scale))
    }

    fn new<G: KnownGame>(recorder: Recorder, analysis: Analysis, scale: Scale) -> Self {
        let Recorder { events, floor, depth, techniques, .. } = recorder;
        Self { analysis, depth, techniques, nodes: Nodes { events, floor, scale, export: G::export } }
    }

    /// The root of the last completed iteration.
    pub fn root(&self) -> Option<Visit> {
        self.before(self.nodes.events.len()).find(|(_, node)| node.completes).map(|found| self.visit(found))
    }

    /// The last search of a move at `visit`, unless there was none but a trial.
    pub fn after(&self, visit: &Visit, played: Move) -> Option<Visit> {
        self.moves(visit).find(|&(searched, _)| searched == played).map(|(_, found)| self.visit(found))
    }

    /// The move that the value of `visit` comes from, and its last search.
    pub fn best(&self, visit: &Visit) -> Option<(Move, Visit)> {
        let mut last_searches: Vec<_> = self.moves(visit).collect();
        last_searches.dedup_by_key(|&mut (played, _)| played);
        let (played, found @ (_, child)) = match visit.reason {
            Reason::Cutoff(_) => last_searches.into_iter().next()?,
            Reason::Exhausted => last_searches.into_iter().rev().min_by_key(|(_, (_, child))| child.value)?,
            _ => return None,
        };
        let stands_pat = visit.depth <= 0 && self.nodes.scale.score(-child.value) != visit.score;
        (!stands_pat || visit.reason != Reason::Exhausted).then(|| (played, self.visit(found)))
    }

    /// The technique that skipped a move which `visit` did not search.
    pub fn skipper(&self, visit: &Visit, skipped: Move) -> Option<Technique> {
        let skips = self.deeds(visit).filter_map(|(_, event)| match *event {
            Event::Skipped(code, by) => Some((code, by)),
            Event::Returned(_) => None,
        });
        let skips: Vec<_> = skips.collect();
        let is_meant = |&code: &MoveCode| code != MoveCode::NONE && (self.nodes.export)(code) == Some(skipped);
        skipped_by(&skips, skips.iter().map(|&(code, _)| code).find(is_meant), visit.reason)
    }

    /// If the table answered `visit`, the earlier search of its position that stored that answer.
    pub fn origin(&self, visit: &Visit) -> Option<Visit> {
        let (_, node) = self.before(visit.at + 1).next()?;
        let is_named = node.reason == Reason::CutBy(Technique::Table);
        // Under an engine's own name, a table cut shows by a hit and an earlier search with the same value.
        if !(is_named || (node.is_in_table && matches!(node.reason, Reason::CutBy(Technique::Outside(_))))) {
            return None;
        }
        let earlier =
            || self.before(visit.at).filter(|(_, other)| other.key == node.key && other.reason != node.reason);
        // A mate's value depends on the ply, and a fail-hard search returns an end of its window.
        let deep_enough = || earlier().find(|(_, other)| is_named && other.depth >= node.depth);
        let same_value = earlier().find(|(_, other)| other.value == node.value && other.depth + 1 >= node.depth);
        same_value.or_else(deep_enough).map(|found| self.visit(found))
    }

    /// The nodes that returned before event `end`, the latest first.
    fn before(&self, end: usize) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.events[..end].iter().enumerate().rev().filter_map(|(at, (_, event))| match event {
            Event::Returned(node) => Some((at, node)),
            Event::Skipped(..) => None,
        })
    }

    /// What `visit` itself searched and skipped, the latest first.
    fn deeds(&self, visit: &Visit) -> impl Iterator<Item = (usize, &Event)> {
        let own = self.nodes.events[visit.at].0;
        let below =
            self.nodes.events[..visit.at].iter().enumerate().rev().take_while(move |(_, (level, _))| *level > own);
        below.filter(move |(_, (level, _))| *level == own + 1).map(|(at, (_, event))| (at, event))
    }

    fn moves(&self, visit: &Visit) -> impl Iterator<Item = (Move, (usize, &Node))> {
        self.deeds(visit).filter_map(|(at, event)| match event {
            Event::Returned(node) => Some(((self.nodes.export)(node.played?)?, (at, node))),
            Event::Skipped(..) => None,
        })
    }

    fn visit(&self, (at, node): (usize, &Node)) -> Visit {
        let (scale, widen) = (self.nodes.scale, |(plies, by): (i16, Technique)| (plies.into(), by));
        Visit {
            depth: node.depth.into(),
            alpha: scale.bound(node.alpha),
            beta: scale.bound(node.beta),
            score: scale.score(node.value),
            static_value: node.static_value,
            reason: node.reason,
            reduction: node.reduction.map(widen),
            shortening: node.shortening.map(widen),
            is_folded: node.depth < self.nodes.floor,
            at,
        }
    }
}
