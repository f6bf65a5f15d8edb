//! Razoring.
//!
//! Near the leaves, a mover who stands far below alpha can catch up only by winning material, and quiescence shows
//! whether that is on offer. It misses the quiet move that wins at once, such as a mating threat after a sacrifice.

use std::ops::ControlFlow::Continue;

use super::game::Game;
use super::node::{OrAnswer, Outlook};
use super::observer::{Observer, Technique};
use super::{Node, Search, value};

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    #[inline(always)]
    pub(super) fn prune_by_razoring(&mut self, node: &Node, outlook: &Outlook) -> OrAnswer {
        let settings = &self.memory.settings;
        if !self.uses().razoring
            || node.is_pv()
            || node.depth > settings.razoring_depth
            || value::is_decisive(node.alpha)
        {
            return Continue(());
        }
        if outlook.static_value.is_none_or(|value| value + settings.razoring_margin * node.depth > node.alpha) {
            return Continue(());
        }
        let value = self.probe_here(Technique::Razoring, Node { depth: 0, ..node.testing(node.alpha + 1) })?;
        // Quiescence tries only some moves, so it proves no loss.
        let value = if value::is_decisive(value) { value.max(node.alpha) } else { value };
        if value <= node.alpha { self.cut_by(Technique::Razoring, value) } else { Continue(()) }
    }
}
