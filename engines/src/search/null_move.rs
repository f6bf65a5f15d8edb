//! Null move pruning.
//!
//! Having the move is nearly always an advantage. If the mover can pass and a shallow probe still holds beta,
//! some real move would too. That is false in zugzwang, against which the pawn guard and verification stand.

use std::ops::ControlFlow::{Break, Continue};

use super::game::Game;
use super::node::{ABORTED, OrAnswer, Outlook};
use super::observer::{Edge, NodeType, Observer, Technique};
use super::{Node, Search, value};

/// The most plies that a high static score adds to the reduction.
const MOST_PLIES_FOR_SCORE: i32 = 3;

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Never called straight after a pass, nor at the top of a verification.
    #[inline(always)]
    pub(super) fn prune_by_null_move(&mut self, node: &Node, outlook: &Outlook) -> OrAnswer {
        if !self.may_pass_at(node) || outlook.in_check {
            return Continue(());
        }
        let settings = &self.memory.settings;
        let surplus = outlook.static_value.map_or(0, |value| value - node.beta);
        let is_guarded = settings.nmp_pawn_guard && self.game.zugzwang_is_likely();
        if (settings.nmp_above_beta && surplus < 0) || is_guarded || self.is_forbidden_recursion(node.ply) {
            return Continue(());
        }
        let reduction = settings.nmp_reduction
            + node.depth.checked_div(settings.nmp_depth_divisor).unwrap_or(0)
            + surplus.checked_div(settings.nmp_eval_divisor).unwrap_or(0).clamp(0, MOST_PLIES_FOR_SCORE);
        self.probe_and_verify(node, reduction)
    }

    #[inline(always)]
    pub(super) fn null_move_needs_value(&self, node: &Node) -> bool {
        let settings = &self.memory.settings;
        self.may_pass_at(node) && (settings.nmp_above_beta || settings.nmp_eval_divisor > 0)
    }

    #[inline(always)]
    fn may_pass_at(&self, node: &Node) -> bool {
        let settings = &self.memory.settings;
        settings.nmp && !node.is_pv() && node.depth >= settings.nmp_min_depth && !value::is_decisive(node.beta)
    }

    fn is_forbidden_recursion(&self, ply: usize) -> bool {
        !self.memory.settings.nmp_recursive && self.memory.frames[..ply].iter().any(|frame| frame.played_slot.is_none())
    }

    #[inline(always)]
    fn probe_and_verify(&mut self, node: &Node, reduction: i32) -> OrAnswer {
        let probe = node.child(node.depth - 1 - reduction, node.beta - 1, node.beta, NodeType::All);
        if !self.game.pass() {
            return Continue(());
        }
        self.memory.frames[node.ply].played_slot = None;
        self.prefetch_table(probe.depth);
        let value = -self.enter(Edge::NullMove { reduction }, probe);
        self.game.undo();
        let holds = value >= node.beta && !self.budget.is_exhausted() && self.is_verified(node);
        if self.budget.is_exhausted() {
            return Break(ABORTED);
        }
        // A mate found after a pass is not a mate that the rules allow.
        let value = if value::is_decisive(value) { node.beta } else { value };
        if holds { self.cut_by(Technique::NullMove, value) } else { Continue(()) }
    }

    fn is_verified(&mut self, node: &Node) -> bool {
        let depth = node.depth - self.memory.settings.nmp_verification_reduction;
        if !self.memory.settings.nmp_verification || depth <= 0 {
            return true;
        }
        let value = self.enter(Edge::Verification, Node { depth, ..node.testing(node.beta) });
        self.memory.lines.open(node.ply);
        value >= node.beta
    }
}
