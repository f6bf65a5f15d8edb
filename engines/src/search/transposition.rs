//! Using the transposition table.
//!
//! Different move orders reach the same position, and each iteration revisits the last one's. A stored bound can
//! answer a node, and a stored move orders it. The table does not know the path to a position, so a draw by
//! repetition or by the fifty-move rule can be carried to a line where it does not hold, or missed.

use std::ops::ControlFlow::{Break, Continue};

use super::game::{Game, MoveCode, Stage};
use super::node::OrAnswer;
use super::observer::{NodeType, Observer, Reason, Technique};
use super::table::Stored;
use super::{Node, Search, value};

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Answers the node from the table, or returns the table's move. PV nodes are searched, to keep their line whole.
    #[inline(always)]
    pub(super) fn consult_table(&mut self, node: &Node) -> OrAnswer<Option<MoveCode>> {
        if !self.uses().tt {
            return Continue(None);
        }
        let stored = self.memory.table.probe(self.game.key());
        self.observer.table_probe(stored.is_some());
        let Some(stored) = stored else { return Continue(None) };
        let value = value::rebased(stored.value, -(node.ply as i32));
        // `&` and `|`, so that there is one branch to mispredict, not four.
        let fails_high = (stored.found_as == NodeType::Cut) & (value >= node.beta);
        let fails_low = (stored.found_as == NodeType::All) & (value <= node.alpha);
        let settles = (stored.found_as == NodeType::Pv) | fails_high | fails_low;
        if settles & (stored.depth >= node.depth) & !node.is_pv() & self.memory.settings.tt_cutoffs {
            return Break((value, Reason::CutBy(Technique::Table)));
        }
        // The move is tried only after the evaluation and a null move, which is time enough for its entry to arrive.
        if node.depth > 1
            && let Some(key) = stored.best_move.and_then(|code| self.game.likely_key_after(code.unpack(), Stage::All))
        {
            self.memory.table.prefetch(key);
        }
        Continue(stored.best_move)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, node: &Node, value: i32, best_move: Option<MoveCode>) {
        // The value of some of a node's moves is not the position's.
        if self.uses().tt && !node.excludes_a_move() && (node.ply > 0 || self.budget.root_moves.is_none()) {
            let found_as = NodeType::of_result(value, node.alpha, node.beta);
            let value = value::rebased(value, node.ply as i32);
            self.memory.table.store(self.game.key(), Stored { value, found_as, depth: node.depth, best_move });
        }
    }

    /// Starts loading the entries after the moves that are tried before any list is made.
    #[inline(always)]
    pub(super) fn prefetch_early_moves(&self, node: &Node, table_move: Option<MoveCode>) {
        if self.uses().quiescence_tt || (self.uses().tt && node.depth > 1) {
            let [first, second] = self.memory.frames[node.ply].killers;
            for (code, stage) in [(table_move.unwrap_or(second), Stage::All), (first, Stage::Quiet)] {
                if code != MoveCode::NONE
                    && let Some(key) = self.game.likely_key_after(code.unpack(), stage)
                {
                    self.memory.table.prefetch(key);
                }
            }
        }
    }

    /// Starts loading the entry for the current position, if a node of this depth will probe it.
    #[inline(always)]
    pub(super) fn prefetch_table(&self, depth: i32) {
        if self.uses().quiescence_tt || (self.uses().tt && depth > 0) {
            self.memory.table.prefetch(self.game.key());
        }
    }
}
