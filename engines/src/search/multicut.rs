//! MultiCut (Björnsson and Marsland, 2001).
//!
//! If several of a Cut node's first moves reach beta in a shallow search, one of them will in a deep one. Unlike a null
//! move it plays only legal moves, so zugzwang cannot fool it. It errs where one deep threat refutes them all.

use std::ops::ControlFlow::{Break, Continue};

use super::game::{Game, MoveCode};
use super::node::{ABORTED, OrAnswer, Outlook};
use super::observer::{Edge, NodeType, Observer, Technique};
use super::picker::Picker;
use super::{Node, Search, value};

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    #[inline(always)]
    pub(super) fn prune_by_multicut(
        &mut self,
        node: &Node,
        outlook: &Outlook,
        table_move: Option<MoveCode>,
    ) -> OrAnswer {
        let settings = &self.memory.settings;
        let applies = settings.multicut && node.expected == NodeType::Cut && node.depth >= settings.multicut_min_depth;
        if !applies || outlook.in_check || value::is_decisive(node.beta) {
            return Continue(());
        }
        let mark = self.memory.moves.len();
        let is_cut = self.enough_moves_reach_beta(node, table_move);
        self.memory.moves.truncate(mark);
        match is_cut {
            _ if self.budget.is_exhausted() => Break(ABORTED),
            true => self.cut_by(Technique::MultiCut, node.beta),
            false => Continue(()),
        }
    }

    #[inline(always)]
    fn enough_moves_reach_beta(&mut self, node: &Node, table_move: Option<MoveCode>) -> bool {
        let settings = &self.memory.settings;
        let probe = node.child(node.depth - 1 - settings.multicut_reduction, node.beta - 1, node.beta, NodeType::All);
        let (mut moves_left, mut cuts_needed) = (settings.multicut_moves, settings.multicut_cuts);
        let mut picker = Picker::<CLASSIC>::new(&self.memory, node, table_move);
        while (1..=moves_left).contains(&cuts_needed) && !self.budget.is_exhausted() {
            let Some(picked) = picker.next(&mut self.memory, &mut self.game) else { break };
            self.memory.frames[node.ply].played_slot = Some(self.game.history_slot(picked.code.unpack()));
            self.game.play(picked.code.unpack());
            let value = -self.enter(Edge::Probe(Technique::MultiCut, Some(picked.code)), probe);
            self.game.undo();
            moves_left -= 1;
            cuts_needed -= i32::from(value >= node.beta);
        }
        cuts_needed == 0
    }
}
