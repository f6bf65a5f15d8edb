//! Pruning on a guess from the static value, and on mate distance.
//!
//! The guesses hold only near the leaves, and miss quiet moves that win at once. None applies at the root.

use std::ops::ControlFlow::{Break, Continue};

use super::game::Game;
use super::node::{OrAnswer, Outlook};
use super::observer::{Deed, Observer, Reason, Technique};
use super::picker::Picked;
use super::value::{self, MAX_EVALUATION};
use super::{Node, Search};

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// No line from here mates sooner than next move, or is mated sooner than now. Always safe.
    #[inline(always)]
    pub(super) fn prune_by_mate_distance(&self, node: &Node) -> OrAnswer {
        let (worst, best) = (value::loss_at(node.ply), -value::loss_at(node.ply + 1));
        match self.memory.settings.mate_distance {
            true if worst >= node.beta => Break((worst, Reason::CutBy(Technique::MateDistance))),
            true if best <= node.alpha => Break((best, Reason::CutBy(Technique::MateDistance))),
            _ => Continue(()),
        }
    }

    /// Reverse futility: the few plies left are unlikely to take away so large a lead over beta.
    #[inline(always)]
    pub(super) fn prune_by_reverse_futility(&mut self, node: &Node, outlook: &Outlook) -> OrAnswer {
        let settings = &self.memory.settings;
        let applies = self.uses().rfp && node.depth <= settings.rfp_depth && !node.is_pv() && !node.excludes_a_move();
        if !applies || value::is_decisive(node.beta) {
            return Continue(());
        }
        let half_plies = 2 * node.depth - i32::from(outlook.improving == Some(true));
        let is_safe = || settings.rfp_danger == 0 || self.game.danger() < settings.rfp_danger;
        match outlook.static_value {
            Some(value)
                if value - settings.rfp_margin * half_plies / 2 >= node.beta
                    && !self.game.is_stalemate()
                    && is_safe() =>
            {
                self.cut_by(Technique::ReverseFutility, value.midpoint(node.beta))
            }
            _ => Continue(()),
        }
    }

    /// Why the `number`th move of a node is not worth a search, if it is not.
    #[inline(always)]
    pub(super) fn reason_to_prune(
        &mut self,
        node: &Node,
        outlook: &Outlook,
        picked: Picked,
        number: i32,
        alpha: i32,
        best: i32,
    ) -> Option<Technique> {
        let settings = &self.memory.settings;
        // Until some move avoids mate, skipping the others could report a false one.
        if !(self.uses().lmp || self.uses().futility || self.uses().see) || node.ply == 0 || best < -MAX_EVALUATION {
            return None;
        }
        let is_quiet = !outlook.in_check && self.is_quiet(picked);
        let gives_check = || self.game.gives_check(picked.code.unpack());
        let skip = Deed::Skip(picked.code);
        if is_quiet
            && self.comes_too_late(node, outlook, number)
            && (settings.lmp_checks || !gives_check())
            && !self.observer.forbids(Technique::MoveCount, Deed::SkipRest)
        {
            Some(Technique::MoveCount)
        } else if is_quiet
            && self.is_futile(node, outlook, alpha)
            && !gives_check()
            && !self.observer.forbids(Technique::Futility, skip)
        {
            Some(Technique::Futility)
        } else if self.loses_too_much(node, picked) && !self.observer.forbids(Technique::Exchange, skip) {
            Some(Technique::Exchange)
        } else {
            None
        }
    }

    /// Whether a move seems to do nothing at once, which is the ground for reducing or skipping it.
    #[inline(always)]
    pub(super) fn is_quiet(&self, picked: Picked) -> bool {
        !(picked.is_tactical || (self.uses().advances && self.game.is_advance(picked.code.unpack())))
    }

    /// Move-count pruning: with good ordering, the best move is rarely among the last.
    #[inline(always)]
    fn comes_too_late(&self, node: &Node, outlook: &Outlook, number: i32) -> bool {
        let settings = &self.memory.settings;
        let kept = settings.lmp_base + node.depth * node.depth;
        let kept = if outlook.improving == Some(false) { kept / 2 } else { kept };
        self.uses().lmp && !node.is_pv() && node.depth <= settings.lmp_depth && number > kept
    }

    /// Futility: a quiet move is unlikely to close so large a gap to alpha.
    #[inline(always)]
    fn is_futile(&self, node: &Node, outlook: &Outlook, alpha: i32) -> bool {
        let settings = &self.memory.settings;
        self.uses().futility
            && node.depth <= settings.futility_depth
            && !value::is_decisive(alpha)
            && self.futility_ceiling(node, outlook).is_some_and(|ceiling| ceiling <= alpha)
    }

    /// The most that a quiet move is thought to reach.
    #[inline(always)]
    pub(super) fn futility_ceiling(&self, node: &Node, outlook: &Outlook) -> Option<i32> {
        Some(outlook.static_value? + self.memory.settings.futility_margin * (node.depth + 1))
    }

    /// Exchange pruning: a sacrifice needs more plies than are left to show its point.
    #[inline(always)]
    fn loses_too_much(&self, node: &Node, picked: Picked) -> bool {
        let settings = &self.memory.settings;
        self.uses().see
            && node.depth <= settings.see_depth
            && !self.game.exchange_at_least(picked.code.unpack(), -settings.see_margin * node.depth)
            && (settings.see_checks || !self.game.gives_check(picked.code.unpack()))
    }
}
