//! The observer that records a search as a tree, and folds it as it grows.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::search::game::MoveCode;
use crate::search::observer::{Attempt, Edge, Entry, Observer, Reason, Technique};

pub(super) struct Visit {
    /// Its place in the order of entry.
    serial: u64,
    pub(super) entry: Entry,
    pub(super) value: i32,
    pub(super) reason: Reason,
    /// Whether its move was searched again straight afterwards.
    pub(super) is_superseded: bool,
    /// The nodes searched at and below it.
    pub(super) searched: u64,
    /// How many of those are still here.
    kept: usize,
    pub(super) children: Vec<Visit>,
    pub(super) folded: Vec<Edge>,
    pub(super) pruned: Vec<(MoveCode, Technique)>,
}

impl Visit {
    /// The child that the value comes from, or that comes closest.
    pub(super) fn best_child(&self) -> Option<usize> {
        let counts = |child: &Visit| match child.entry.edge {
            Edge::Move { .. } => !child.is_superseded,
            Edge::NullMove { .. } => self.reason.is_null_move_cut(),
            Edge::Root | Edge::Verification | Edge::Probe(..) => false,
        };
        let candidates = self.children.iter().enumerate().filter(|(_, child)| counts(child));
        candidates.min_by_key(|(_, child)| child.value).map(|(at, _)| at)
    }

    /// Keeps the `most` nodes that a reader is likeliest to open: the best line, then what is nearest to the top.
    ///
    /// Distances add up along a path. So a node that is dropped from a subtree would hardly have been kept in the
    /// whole tree, and folding can start long before the search ends.
    fn fold(&mut self, most: usize) {
        if self.kept <= most {
            return;
        }
        let mut reached: Vec<&Visit> = vec![self];
        let mut queue = BinaryHeap::from([Reverse((false, 0, 0))]);
        let mut chosen = HashSet::with_capacity(most);
        while chosen.len() < most
            && let Some(Reverse((is_off_line, distance, at))) = queue.pop()
        {
            let visit = reached[at];
            chosen.insert(visit.serial);
            let best = visit.best_child();
            for (order, child) in visit.children.iter().enumerate() {
                let is_best = best == Some(order);
                let step = if is_best { 2 } else { 3 + (order + 1).ilog2() };
                queue.push(Reverse((is_off_line || !is_best, distance + step, reached.len())));
                reached.push(child);
            }
        }
        self.keep_only(&chosen);
    }

    fn keep_only(&mut self, chosen: &HashSet<u64>) {
        let dropped = self.children.extract_if(.., |child| !chosen.contains(&child.serial));
        self.folded.extend(dropped.map(|child| child.entry.edge));
        self.children.shrink_to_fit();
        self.children.iter_mut().for_each(|child| child.keep_only(chosen));
        self.kept = 1 + self.children.iter().map(|child| child.kept).sum::<usize>();
    }
}

/// Each open node holds a few times `most` nodes at worst, however long the search runs.
pub(super) struct Tracer {
    most: usize,
    pub(super) entered: u64,
    pub(super) depth: u32,
    open: Vec<Visit>,
    latest_root: Option<Visit>,
    completed: Option<Visit>,
}

impl Tracer {
    pub(super) fn new(most: usize) -> Self {
        Self {
            most: most.clamp(1, usize::MAX / 2),
            entered: 0,
            depth: 0,
            open: Vec::new(),
            latest_root: None,
            completed: None,
        }
    }

    /// The root of the last completed iteration.
    pub(super) fn finish(self) -> Option<Visit> {
        let mut root = self.completed?;
        root.fold(self.most);
        Some(root)
    }
}

impl<G> Observer<G> for Tracer {
    fn enter(&mut self, _game: &mut G, entry: Entry) {
        if let Some(parent) = self.open.last_mut() {
            let is_repeat = matches!(entry.edge, Edge::Move { attempt, .. } if attempt != Attempt::First);
            // Which child is best is only known between two moves, so only then is it safe to fold.
            match parent.children.last_mut() {
                Some(last) if is_repeat => last.is_superseded = true,
                Some(Visit { entry: Entry { edge: Edge::Move { .. }, .. }, .. }) if parent.kept > 2 * self.most => {
                    parent.fold(self.most);
                }
                _ => {}
            }
        }
        self.entered += 1;
        let (children, folded, pruned) = Default::default();
        self.open.push(Visit {
            serial: self.entered,
            entry,
            value: 0,
            reason: Reason::Aborted,
            is_superseded: false,
            searched: 0,
            kept: 1,
            children,
            folded,
            pruned,
        });
    }

    fn exit(&mut self, _game: &mut G, value: i32, reason: Reason) {
        let Some(mut visit) = self.open.pop() else { return };
        (visit.value, visit.reason, visit.searched) = (value, reason, self.entered - visit.serial + 1);
        if visit.kept > 2 * self.most {
            visit.fold(self.most);
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.kept += visit.kept;
                parent.children.push(visit);
            }
            None => self.latest_root = Some(visit),
        }
    }

    fn pruned(&mut self, _game: &mut G, code: MoveCode, why: Technique) {
        if let Some(visit) = self.open.last_mut() {
            visit.pruned.push((code, why));
        }
    }

    fn iteration_completed(&mut self, depth: u32) {
        self.depth = depth;
        self.completed = self.latest_root.take();
    }
}
