//! Correction history: where searches keep disagreeing with the static value, it is shifted towards them.
//!
//! The evaluation tends to make the same mistake in all positions of one structure. Like the table, this makes a
//! node's value depend on what was searched before it.

use super::game::Game;
use super::node::Outlook;
use super::observer::Observer;
use super::value::{self, MAX_EVALUATION};
use super::{Node, Search};

const ENTRIES: usize = 1 << 14;
/// Shifts are kept in this many parts of a unit, which is also the weight of all earlier results together.
const GRAIN: i32 = 256;
const LARGEST_SHIFT: i32 = 100;
const HEAVIEST_RESULT: i32 = 16;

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

impl<G: Game, O: Observer<G>> Search<'_, '_, G, O> {
    /// The corrected static value, or a bound on it that is at least `beta`.
    #[inline(always)]
    pub(super) fn static_value(&mut self, beta: Option<i32>) -> i32 {
        let shift = match self.memory.settings.correction {
            true => i32::from(self.memory.corrections.0[self.game.structure() % ENTRIES]) / GRAIN,
            false => 0,
        };
        let value = match beta {
            Some(beta) => self.game.evaluate_or_exceed(beta - shift),
            None => self.game.evaluate(),
        };
        (value + shift).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Learns from a node whose `value` did not come from a capture.
    #[inline(always)]
    pub(super) fn correct_static_value(&mut self, node: &Node, outlook: &Outlook, value: i32) {
        let Some(guess) = outlook.static_value.filter(|_| self.memory.settings.correction) else { return };
        let bound_allows_guess = (value >= node.beta && value <= guess) || (value <= node.alpha && value >= guess);
        if !bound_allows_guess && !value::is_decisive(value) {
            let entry = &mut self.memory.corrections.0[self.game.structure() % ENTRIES];
            let step = (value - guess).clamp(-LARGEST_SHIFT, LARGEST_SHIFT) * (node.depth + 1).min(HEAVIEST_RESULT);
            *entry = (i32::from(*entry) + step).clamp(-LARGEST_SHIFT * GRAIN, LARGEST_SHIFT * GRAIN) as i16;
        }
    }
}
