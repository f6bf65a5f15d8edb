//! When a search must end.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The deepest iteration that plybench's own engines search.
pub const MAX_DEPTH: u32 = 100;

/// The limits of one search. It ends at the first that it meets; with none, when it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The most nodes to enter.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub time: Option<Duration>,
    /// A game clock, from which the engine budgets its own time.
    pub clock: Option<Clock>,
}

impl Limits {
    /// Limited by depth alone.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Limited by nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Limited by time alone.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// These limits with a game clock turned into this move's time, for a search that plans no time of its own.
    pub(crate) fn without_clock(&self) -> Self {
        let time = self.time.into_iter().chain(self.clock.map(|clock| clock.allowance().usual)).min();
        Self { time, clock: None, ..*self }
    }
}

/// A game clock, seen by the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// The time that the mover has left.
    pub remaining: Duration,
    /// What the mover gains after each move.
    pub increment: Duration,
    /// The time that the opponent has left.
    pub opponent_remaining: Duration,
    /// What the opponent gains after each move.
    pub opponent_increment: Duration,
    /// Moves until the next time control, if there is one.
    pub moves_to_go: Option<u32>,
}

/// The share of a game clock that one move may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub(crate) usual: Duration,
    pub(crate) most: Duration,
}

impl Clock {
    pub(crate) fn allowance(&self) -> Allowance {
        /// Kept back for the delay between choosing a move and the clock stopping.
        const RESERVE: Duration = Duration::from_millis(15);
        const MOVES_PLANNED: u32 = 22;
        let available = self.remaining.saturating_sub(RESERVE);
        let moves = self.moves_to_go.map_or(MOVES_PLANNED, |moves| moves.clamp(1, MOVES_PLANNED));
        let ceiling = available / 3 * 2;
        let usual = (available / moves).saturating_add(self.increment / 4 * 3).min(ceiling / 2);
        Allowance { usual, most: usual.saturating_mul(3).min(ceiling) }
    }
}
