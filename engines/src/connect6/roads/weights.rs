//! The road evaluation, and the paper's five factors in it.

use super::Board;

#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// Material: the worth of a live road with one to five stones.
    pub(crate) roads: [i32; 5],
    /// Position: the worth of each step that a stone lies from the edge.
    pub(crate) position: i32,
    /// Mobility: the worth of each road that only this side can still use.
    pub(crate) mobility: i32,
    /// Threat: the cost of each stone that must be spent on blocking.
    pub(crate) threat: i32,
    /// Protection: the percentage at which the waiting side's roads count against the mover.
    pub(crate) protection: i32,
    /// Dynamic adjustment: the percentage at which the mover's twos and threes count, as it can make threats of them.
    pub(crate) dynamic: i32,
}

/// No evaluation goes beyond this, which keeps it clear of the scores of forced wins.
const LIMIT: i32 = 20_000;
/// The road score of a game that is won.
pub(crate) const SIX: i32 = 30_000;

impl Weights {
    /// The value of a live road with 0 to 6 stones, before any adjustment for whose turn it is.
    pub(super) fn road(&self, stones: usize) -> i32 {
        if stones == 0 { 0 } else { self.roads[stones.min(5) - 1] + self.mobility }
    }

    /// The value of the position for the side to move.
    #[inline]
    pub(crate) fn evaluate(&self, board: &Board) -> i32 {
        let (mover, waiter) = (board.mover(), board.mover().opponent());
        if board.has_threat(mover) {
            return LIMIT;
        }
        let blocks = board.blocks_needed(waiter) as i32;
        if blocks > 2 {
            return -LIMIT;
        }
        let worth = |side, stones: usize| i32::from(board.roads(side)[stones]) * self.road(stones);
        let own = worth(mover, 1) + (worth(mover, 2) + worth(mover, 3)) * self.dynamic / 100;
        let other = (1..=5).map(|stones| worth(waiter, stones)).sum::<i32>() * self.protection / 100;
        let position = self.position * (board.centrality(mover) - board.centrality(waiter));
        (own - other + position - blocks * self.threat).clamp(1 - LIMIT, LIMIT - 1)
    }
}
