//! Whether a limit may have cut a search short, and what the engine then left unsaid.

use std::time::Duration;

use crate::{Analysis, Limits};

/// The most that an engine is taken to keep in hand from a short time limit.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);
/// Engines count nodes in batches, so one that is cut off may show up to this many too few.
const NODE_BATCH: u64 = 2048;
/// An engine that has been cut off gives its move within this time, plus a twentieth of its search.
const PARTING: Duration = Duration::from_millis(20);
/// An iteration may take this many times the nodes of all before it, or more in an engine that has shown so.
const STEEP_GROWTH: u64 = 30;

/// How a search ended that a limit may have cut short.
pub(super) struct Cut {
    /// When the move came, and the nodes reported by then.
    time: Duration,
    nodes: Option<u64>,
    /// Whether the engine may have run out of time by its own reckoning.
    is_near_time: bool,
    node_limit: Option<u64>,
}

impl Cut {
    /// Of a search that got this far. `None` if only its depth limit can have ended it, unless the cut `is_sure`.
    pub(super) fn of(
        limits: &Limits,
        time: Duration,
        nodes: Option<u64>,
        depth: Option<u32>,
        is_sure: bool,
    ) -> Option<Self> {
        let has_depth = limits.depth.is_some() && depth >= limits.depth;
        // Engines do not say how much time they keep in hand, or what share of a clock they take.
        let earliest = |limit: Duration| {
            if has_depth { limit / 4 * 3 } else { limit.saturating_sub(MOVE_OVERHEAD).min(limit / 4) }
        };
        let on_clock = limits.clock.map(|clock| if has_depth { clock.allowance().usual / 4 } else { Duration::ZERO });
        let is_near_time = limits.time.map(earliest).into_iter().chain(on_clock).any(|earliest| time >= earliest);
        let cut = Self { time, nodes, is_near_time, node_limit: limits.nodes };
        let has_other_limit = *limits != Limits { depth: limits.depth, ..Limits::default() };
        (is_sure || is_near_time || cut.is_at_node_limit(nodes) || has_other_limit && !has_depth).then_some(cut)
    }

    /// Whether a line with these figures may have been printed because the search was cut off.
    pub(super) fn may_have_caused(&self, nodes: Option<u64>, time: Duration) -> bool {
        self.is_at_node_limit(nodes) || self.is_near_time && !self.went_on_after(nodes, time)
    }

    /// Whether more nodes, or a silence, show that the engine searched on after a line with these figures.
    pub(super) fn went_on_after(&self, nodes: Option<u64>, time: Duration) -> bool {
        self.has_more_nodes_than(nodes) || self.time.saturating_sub(time) > PARTING + self.time / 20
    }

    /// A search that unwinds still counts a few.
    fn has_more_nodes_than(&self, nodes: Option<u64>) -> bool {
        nodes.is_some_and(|nodes| self.nodes > Some(nodes.saturating_add(nodes / 100)))
    }

    fn is_at_node_limit(&self, nodes: Option<u64>) -> bool {
        let Some((limit, nodes)) = self.node_limit.zip(nodes) else { return false };
        let is_just_short = self.nodes < Some(limit) && nodes >= limit - (limit / 50).min(NODE_BATCH);
        (nodes >= limit || is_just_short) && !self.has_more_nodes_than(Some(nodes))
    }
}

/// Whether an engine whose last count came with an iteration may have spent the rest of its `limit` on the next.
pub(super) fn may_have_searched_on(analysis: &Analysis, limit: u64) -> bool {
    let last = analysis.last_report.as_ref().filter(|last| last.nodes == analysis.nodes);
    let Some((nodes, time)) = last.and_then(|last| Some((last.nodes?, last.time))) else { return false };
    let growths = analysis.iterations.windows(2).filter_map(|pair| pair[1].nodes?.checked_div(pair[0].nodes?));
    let steepest = growths.max().map(|growth| growth.saturating_mul(2).max(STEEP_GROWTH));
    let silence = analysis.time.saturating_sub(time).saturating_sub(PARTING);
    let in_silence = nodes as f64 * silence.div_duration_f64(time);
    steepest.is_some_and(|growth| nodes.saturating_mul(growth) >= limit) || 2.0 * in_silence >= limit as f64
}
