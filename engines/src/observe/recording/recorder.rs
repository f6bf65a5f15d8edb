//! The observer that keeps every iteration of a search as one list, in the order in which its nodes returned.

use crate::MAX_DEPTH;
use crate::observe::Undoer;
use crate::search::game::{Game, MoveCode, Stage, generated};
use crate::search::{Deed, Edge, Entry, Observer, Reason, Technique};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) key: u64,
    /// The move that led to it, unless it is a root or starts a trial search.
    pub(super) played: Option<MoveCode>,
    pub(super) depth: i16,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) value: i32,
    pub(super) static_value: Option<i32>,
    pub(super) reason: Reason,
    pub(super) reduction: Option<(i16, Technique)>,
    pub(super) shortening: Option<(i16, Technique)>,
    pub(super) is_in_table: bool,
    /// Whether it is the root that completed an iteration.
    pub(super) completes: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Returned(Node),
    Skipped(MoveCode, Technique),
}

/// Each event, with the number of nodes that were open above it. What a node did stands straight before it.
pub(super) type Events = Vec<(u16, Event)>;

pub(super) struct Recorder {
    pub(super) events: Events,
    /// Nodes with less depth left are kept without what they did.
    pub(super) floor: i16,
    pub(super) depth: u32,
    /// Those that cut, skipped or reduced.
    pub(super) techniques: Vec<Technique>,
    most_events: usize,
    open: Vec<Node>,
    /// Whether the game's evaluation is the engine's.
    is_ours: bool,
    undoer: Undoer,
}

impl Recorder {
    pub(super) fn new(most_events: usize, is_ours: bool, undoer: Undoer) -> Self {
        Self {
            events: Vec::new(),
            floor: 0,
            depth: 0,
            techniques: Vec::new(),
            most_events,
            open: Vec::new(),
            is_ours,
            undoer,
        }
    }

    fn note(&mut self, technique: Technique) {
        if !self.techniques.contains(&technique) {
            self.techniques.push(technique);
        }
    }

    fn push(&mut self, event: Event) {
        if self.events.len() >= self.most_events {
            self.make_room();
        }
        self.events.push((self.open.len() as u16, event));
    }

    /// Forgets what the nodes nearest to the leaves did, which is most of a tree.
    fn make_room(&mut self) {
        let wanted = self.most_events / 4 * 3;
        self.events.reverse();
        while self.events.len() > wanted && self.floor <= MAX_DEPTH as i16 {
            self.floor += 1;
            let mut folding = None;
            self.events.retain(|&(level, event)| {
                let is_kept = folding.is_none_or(|above| level <= above);
                if is_kept {
                    folding = matches!(event, Event::Returned(node) if node.depth < self.floor).then_some(level);
                }
                is_kept
            });
        }
        self.events.truncate(wanted);
        self.events.reverse();
    }
}

impl<G: Game> Observer<G> for Recorder {
    fn enter(&mut self, game: &mut G, entry: Entry) {
        self.undoer.enter(game, entry);
        let Entry { edge, technique, depth, alpha, beta, .. } = entry;
        let (played, reduction) = match edge {
            Edge::Move { code, reduction, .. } => (Some(code), technique.map(|by| (reduction as i16, by))),
            _ => (None, None),
        };
        reduction.into_iter().for_each(|(_, by)| self.note(by));
        self.open.push(Node {
            key: game.key(),
            played,
            depth: depth as i16,
            alpha,
            beta,
            value: 0,
            static_value: (self.is_ours && !game.in_check()).then(|| game.evaluate()),
            reason: Reason::Aborted,
            reduction,
            shortening: None,
            is_in_table: false,
            completes: false,
        });
    }

    fn exit(&mut self, game: &mut G, value: i32, reason: Reason) {
        self.undoer.exit(game, value, reason);
        let Some(node) = self.open.pop() else { return };
        if let Reason::CutBy(technique) = reason {
            self.note(technique);
        }
        if node.depth < self.floor {
            let before = self.events.iter().rposition(|&(level, _)| usize::from(level) <= self.open.len());
            self.events.truncate(before.map_or(0, |at| at + 1));
        }
        self.push(Event::Returned(Node { value, reason, ..node }));
    }

    fn table_probe(&mut self, hit: bool) {
        self.open.last_mut().into_iter().for_each(|node| node.is_in_table = hit);
    }

    fn evaluated(&mut self, value: i32) {
        self.open.last_mut().into_iter().for_each(|node| node.static_value = Some(value));
    }

    fn shortened(&mut self, plies: i32, by: Technique) {
        self.note(by);
        self.open.last_mut().into_iter().for_each(|node| node.shortening = Some((plies as i16, by)));
    }

    fn pruned(&mut self, game: &mut G, code: MoveCode, why: Technique) {
        self.note(why);
        // In quiescence, all that is left are tactical moves: the quiet ones were never to be searched.
        if code == MoveCode::NONE && self.open.last().is_some_and(|node| node.depth <= 0) && !game.in_check() {
            generated(game, Stage::Tactical).into_iter().for_each(|code| self.push(Event::Skipped(code, why)));
        } else {
            self.push(Event::Skipped(code, why));
        }
    }

    fn forbids(&mut self, by: Technique, deed: Deed) -> bool {
        Observer::<G>::forbids(&mut self.undoer, by, deed)
    }

    fn iteration_completed(&mut self, depth: u32) {
        self.depth = depth;
        if let Some((_, Event::Returned(root))) = self.events.last_mut() {
            root.completes = true;
        }
    }
}
