//! ProbCut (Buro, 1995).
//!
//! A deep score is about `slope × shallow score + offset`, with an error of standard deviation `sigma`. Where the
//! shallow score puts the deep one outside the window by enough of those deviations, the deep search is not made.
//! The errors are not normal: a tactic that needs the missing plies is just what the shallow search cannot see.

use std::ops::ControlFlow::Continue;

use super::game::Game;
use super::node::{OrAnswer, Outlook};
use super::observer::{NodeType, Observer, Technique};
use super::{Node, Search, value};

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Buro tests both ends of the window. Testing only the end that the static value points to halves the cost.
    #[inline(always)]
    pub(super) fn prune_by_probcut(&mut self, node: &Node, outlook: &Outlook) -> OrAnswer {
        let settings = &self.memory.settings;
        if !settings.probcut || node.is_pv() || node.depth < settings.probcut_min_depth {
            return Continue(());
        }
        let Some(static_value) = outlook.static_value else { return Continue(()) };
        let margin = settings.probcut_confidence * settings.probcut_sigma / 100;
        let shallow_for = |deep: i32| (deep - settings.probcut_offset) * 100 / settings.probcut_slope;
        let fails_high = static_value >= node.beta;
        let (edge, bound, expected) = match fails_high {
            true => (node.beta, shallow_for(node.beta + margin), NodeType::Cut),
            false => (node.alpha, shallow_for(node.alpha - margin) + 1, NodeType::All),
        };
        if value::is_decisive(edge) || value::is_decisive(bound) || !(fails_high || settings.probcut_low) {
            return Continue(());
        }
        let depth = (node.depth - settings.probcut_reduction).max(0);
        let value = self.probe_here(Technique::ProbCut, Node { depth, expected, ..node.testing(bound) })?;
        if (value >= bound) == fails_high { self.cut_by(Technique::ProbCut, edge) } else { Continue(()) }
    }
}
