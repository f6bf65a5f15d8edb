//! Correction history.
//!
//! The evaluation errs alike in positions that share a structure, such as their pawns. So the search notes by how much
//! its results differed from the static value, and adds that to the static value of such positions.

use super::game::{Game, MoveCode};
use super::history::{HISTORY_LIMIT, nudge};
use super::node::Outlook;
use super::observer::Observer;
use super::value::{self, MAX_EVALUATION};
use super::{Node, Search};

const ENTRIES: usize = 1 << 14;

/// The errors seen, in the scale of history scores. All the structures of a game share the entries.
#[derive(Clone)]
pub(super) struct Corrections(Vec<i16>);

impl Corrections {
    pub(super) fn new(is_used: bool) -> Self {
        Self(vec![0; if is_used { ENTRIES } else { 0 }])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }
}

fn place(key: u64) -> usize {
    (key >> (u64::BITS - ENTRIES.ilog2())) as usize
}

/// How far the static value fell short of `best`. A bound that the static value also meets shows no error.
fn proven_error(node: &Node, static_value: i32, best: i32) -> Option<i32> {
    let error = best - static_value;
    ((best < node.beta || error > 0) && (best > node.alpha || error < 0)).then_some(error)
}

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// The static value with its usual error added. A node that material alone decides is never evaluated, nor corrected.
    #[inline(never)]
    pub(super) fn corrected(&self, static_value: i32) -> i32 {
        let Some(keys) = self.game.structure_keys() else { return static_value };
        let sum: i32 = keys.into_iter().map(|key| i32::from(self.memory.corrections.0[place(key)])).sum();
        let correction = sum * self.memory.settings.correction_limit / HISTORY_LIMIT;
        (static_value + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Learns from a node's result, unless a capture explains it.
    #[inline(always)]
    pub(super) fn learn_correction(&mut self, node: &Node, outlook: &Outlook, best: i32, best_move: Option<MoveCode>) {
        if !self.uses().correction || node.excludes_a_move() || value::is_decisive(best) {
            return;
        }
        let (Some(static_value), Some(keys)) = (outlook.static_value, self.game.structure_keys()) else { return };
        if let Some(error) = proven_error(node, static_value, best)
            && !best_move.is_some_and(|code| self.game.is_tactical(code.unpack()))
        {
            let bonus = error * node.depth * self.memory.settings.correction_rate / 10;
            let bonus = bonus.clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
            keys.into_iter().for_each(|key| nudge(&mut self.memory.corrections.0[place(key)], bonus));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NodeType;

    #[test]
    fn only_a_result_that_contradicts_the_static_value_is_an_error() {
        let node = Node::new(1, 3, -10, 10, NodeType::Pv);
        for (static_value, best, error) in
            [(0, 5, Some(5)), (0, 30, Some(30)), (50, 30, None), (0, -30, Some(-30)), (-50, -30, None)]
        {
            assert_eq!(proven_error(&node, static_value, best), error, "{static_value} against {best}");
        }
    }
}
