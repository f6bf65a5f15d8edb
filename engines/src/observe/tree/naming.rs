//! Walks a recorded tree once more, to name its moves and find those that were never searched.
//!
//! Doing this after the search keeps the observer from touching the game, and spends nothing on folded nodes.

use super::tracer::Visit;
use super::{Arrival, TraceNode};
use crate::observe::Notation;
use crate::observe::source::skipped_by;
use crate::search::game::{KnownGame, MoveCode, Stage, generated};
use crate::search::value::Scale;
use crate::search::{Attempt, Edge, NodeType, Reason, Technique};

pub(super) struct Namer<'a, G> {
    pub(super) game: &'a mut G,
    pub(super) scale: Scale,
    pub(super) nodes: Vec<TraceNode>,
}

impl<G: KnownGame> Namer<'_, G> {
    /// Adds `visit` and all below it. The game is at `place`.
    pub(super) fn add(&mut self, visit: &Visit, arrival: Arrival, place: &impl Notation, is_principal: bool) {
        let (id, entry) = (self.nodes.len(), visit.entry);
        let best = visit
            .best_child()
            .filter(|&best| visit.reason.is_null_move_cut() || visit.children[best].value == -visit.value);
        let unsearched = self.unsearched(visit, place);
        self.nodes.push(TraceNode {
            arrival,
            probe_of: if let Edge::Probe(technique, _) = entry.edge { Some(technique) } else { None },
            reduced_by: entry.technique.filter(|_| matches!(entry.edge, Edge::Move { .. })),
            position: place.text(),
            ply: entry.ply,
            depth: entry.depth,
            alpha: self.scale.bound(entry.alpha),
            beta: self.scale.bound(entry.beta),
            score: self.scale.score(visit.value),
            expected: entry.expected,
            actual: NodeType::of_result(visit.value, entry.alpha, entry.beta),
            reason: visit.reason,
            is_principal,
            is_superseded: visit.is_superseded,
            searched: visit.searched,
            children: Vec::new(),
            best_child: None,
            folded: visit.folded.len(),
            unsearched,
        });
        for order in 0..visit.children.len() {
            let child_id = self.nodes.len();
            self.nodes[id].children.push(child_id);
            if best == Some(order) {
                self.nodes[id].best_child = Some(child_id);
            }
            self.follow(visit, order, place, is_principal && best == Some(order));
        }
    }

    fn follow(&mut self, parent: &Visit, order: usize, from: &impl Notation, is_principal: bool) {
        let child = &parent.children[order];
        let by_move = |code, number, reduction, attempt| {
            let (text, name) = from.spell(code);
            (Arrival::Move { text, name, number, reduction, attempt }, Some(code))
        };
        let (arrival, played) = match child.entry.edge {
            Edge::Root | Edge::Verification | Edge::Probe(_, None) => {
                return self.add(child, Arrival::Verification, from, false);
            }
            Edge::NullMove { reduction } => (Arrival::NullMove { reduction }, None),
            Edge::Move { code, number, reduction, attempt } => by_move(code, number, reduction, attempt),
            Edge::Probe(_, Some(code)) => {
                by_move(code, order as u32 + 1, parent.entry.depth - 1 - child.entry.depth, Attempt::First)
            }
        };
        match played {
            Some(code) => self.game.play(code.unpack()),
            None => _ = self.game.pass(),
        }
        self.add(child, arrival, &from.after(played), is_principal);
        self.game.undo();
    }

    /// The names of the moves that were never searched, each with the technique that skipped it alone.
    fn unsearched(&mut self, visit: &Visit, place: &impl Notation) -> Vec<(String, Option<Technique>)> {
        let stage = match visit.reason {
            Reason::GameOver | Reason::Horizon | Reason::Aborted => return Vec::new(),
            _ if visit.entry.depth <= 0 && !self.game.in_check() => Stage::Tactical,
            _ => Stage::All,
        };
        let mut moves = generated(self.game, stage);
        let edges = || visit.children.iter().map(|child| &child.entry.edge).chain(&visit.folded);
        moves.retain(|wanted| !edges().any(|edge| matches!(edge, Edge::Move { code, .. } if code == wanted)));
        let describe = |code: MoveCode| (place.spell(code).1, skipped_by(&visit.pruned, Some(code), visit.reason));
        moves.into_iter().map(describe).collect()
    }
}
