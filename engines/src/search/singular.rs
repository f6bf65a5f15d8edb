//! Singular extensions (Anantharaman, Campbell and Hsu, 1988), for the table's move only.
//!
//! A move that is much better than all the others carries its node's value alone, so an error in it costs most, and
//! it is searched one ply deeper. The test is a shallow search of the other moves, which may misjudge one of them.

use std::ops::ControlFlow::Continue;

use super::game::{Game, MoveCode};
use super::node::OrAnswer;
use super::observer::{NodeType, Observer, Technique};
use super::{Node, Search, value};

/// The table's score may come from a search this many plies shallower.
const DEPTH_SLACK: i32 = 3;
/// An extended move costs no depth, so a line of them would not end. None is extended past this many times the depth left.
const PLIES_FOR_DEPTH: usize = 3;

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Whether the table's move is singular.
    #[inline(always)]
    pub(super) fn test_singularity(&mut self, node: &Node, table_move: Option<MoveCode>) -> OrAnswer<bool> {
        let settings = &self.memory.settings;
        if !settings.singular || node.depth < settings.singular_min_depth {
            return Continue(false);
        }
        let is_near_root = (1..PLIES_FOR_DEPTH * node.depth as usize).contains(&node.ply);
        let stored = self.memory.table.probe(self.game.key()).filter(|stored| {
            stored.found_as != NodeType::All
                && stored.depth >= node.depth - DEPTH_SLACK
                && stored.best_move == table_move
                && !value::is_decisive(stored.value)
        });
        let (true, Some(stored), Some(excluded)) = (is_near_root, stored, table_move) else { return Continue(false) };
        let bound = stored.value - settings.singular_margin * node.depth / 10;
        let others = Node { depth: node.depth / 2, expected: NodeType::All, excluded, ..node.testing(bound) };
        let others_reach_bound = self.probe_here(Technique::Singular, others)? >= bound;
        // Then two moves reach beta, which is MultiCut at no further cost.
        if others_reach_bound && bound >= node.beta && !node.is_pv() && self.memory.settings.singular_cut {
            self.cut_by(Technique::Singular, bound)?;
        }
        Continue(!others_reach_bound)
    }
}
