//! Killers and history: a quiet move that refuted one line often refutes similar ones.

use super::Node;
use super::game::MoveCode;
use super::memory::Memory;

/// Every score stays within this, in either direction.
pub(super) const HISTORY_LIMIT: i32 = 1 << 14;
/// A game with more history slots than this shares continuation entries among them.
const CONTINUATION_SIDE: usize = 1024;
const BONUS_PER_PLY: i32 = 160;
const LARGEST_BONUS: i32 = 1600;

/// Where the continuation scores for the last two moves start.
#[derive(Clone, Copy)]
pub(super) struct Context([Option<usize>; 2]);

#[derive(Clone)]
pub(super) struct History {
    by_move: Vec<i16>,
    by_continuation: Vec<i16>,
}

impl History {
    pub(super) fn new(slots: usize, with_continuation: bool) -> Self {
        let rows = if with_continuation { slots.min(CONTINUATION_SIDE) } else { 0 };
        Self { by_move: vec![0; slots], by_continuation: vec![0; rows * CONTINUATION_SIDE] }
    }

    pub(super) fn slots(&self) -> usize {
        self.by_move.len()
    }

    pub(super) fn clear(&mut self) {
        self.by_move.fill(0);
        self.by_continuation.fill(0);
    }

    #[inline(always)]
    pub(super) fn merit<const CLASSIC: bool>(&self, context: Context, slot: usize) -> i32 {
        // Only for speed: without continuation history, the context is empty too.
        if CLASSIC || self.by_continuation.is_empty() {
            return self.by_move[slot].into();
        }
        let after = |row: Option<usize>| row.map_or(0, |row| self.by_continuation[row + slot % CONTINUATION_SIDE]);
        i32::from(self.by_move[slot]) + i32::from(after(context.0[0])) + i32::from(after(context.0[1]))
    }

    fn update(&mut self, context: Context, slot: usize, bonus: i32) {
        nudge(&mut self.by_move[slot], bonus);
        for row in context.0.into_iter().flatten() {
            nudge(&mut self.by_continuation[row + slot % CONTINUATION_SIDE], bonus);
        }
    }
}

/// A score decays in proportion to its size, so recent results outweigh old ones and nothing overflows.
#[inline(always)]
pub(super) fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}

impl Memory {
    #[inline(always)]
    pub(super) fn context<const CLASSIC: bool>(&self, ply: usize) -> Context {
        let row = |back: usize| {
            let slot = self.frames[ply.checked_sub(back)?].played_slot?;
            Some(slot % CONTINUATION_SIDE * CONTINUATION_SIDE)
        };
        Context(if self.uses::<CLASSIC>().continuation { [row(1), row(2)] } else { [None; 2] })
    }

    /// Credits the move that cut, and debits the quiet moves tried before it, stacked above `quiets_mark`.
    pub(super) fn reward_quiet_cutoff<const CLASSIC: bool>(
        &mut self,
        node: &Node,
        code: MoveCode,
        slot: usize,
        quiets_mark: usize,
    ) {
        let killers = &mut self.frames[node.ply].killers;
        if killers[0] != code {
            *killers = [code, killers[0]];
        }
        if self.settings.history {
            let context = self.context::<CLASSIC>(node.ply);
            let bonus = (BONUS_PER_PLY * node.depth - BONUS_PER_PLY / 2).min(LARGEST_BONUS);
            self.history.update(context, slot, bonus);
            for &failed in &self.tried_quiets[quiets_mark..] {
                self.history.update(context, failed, -bonus);
            }
        }
    }
}
