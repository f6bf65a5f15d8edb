//! What each technique does, by the depth left. It needs no knowledge of any technique.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::counts::is_zero;
use crate::search::Technique;

/// What one technique did in a tree. Every technique is counted here, whether or not [`Counts`](super::Counts) has
/// fields for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TechniqueCounts {
    /// The nodes that it answered.
    #[serde(skip_serializing_if = "is_zero")]
    pub cuts: u64,
    /// The moves that it was reported to skip.
    #[serde(skip_serializing_if = "is_zero")]
    pub skips: u64,
    /// The trial searches that it started.
    #[serde(skip_serializing_if = "is_zero")]
    pub probes: u64,
    /// The moves and nodes that it reduced.
    #[serde(skip_serializing_if = "is_zero")]
    pub reductions: u64,
    /// The nodes at which it did any of those.
    #[serde(skip_serializing_if = "is_zero")]
    pub nodes: u64,
}

impl AddAssign<&Self> for TechniqueCounts {
    fn add_assign(&mut self, other: &Self) {
        self.cuts += other.cuts;
        self.skips += other.skips;
        self.probes += other.probes;
        self.reductions += other.reductions;
        self.nodes += other.nodes;
    }
}

/// Counts by the depth left. Nodes open and close like brackets.
#[derive(Default)]
pub(super) struct Firings {
    /// Few enough that a list is faster than a map.
    techniques: Vec<(Technique, Vec<TechniqueCounts>)>,
    nodes: Vec<u64>,
    /// The depth of each open node, and where its part of `fired` starts.
    open: Vec<(usize, usize)>,
    /// The techniques that have fired at each open node.
    fired: Vec<Technique>,
}

impl Firings {
    pub(super) fn open(&mut self, depth: i32) {
        let depth = depth.max(0) as usize;
        *grown_to(&mut self.nodes, depth) += 1;
        self.open.push((depth, self.fired.len()));
    }

    pub(super) fn close(&mut self) {
        self.fired.truncate(self.open.pop().map_or(0, |(_, start)| start));
    }

    /// Notes that `technique` fires at the current node, and returns its counts there for the caller to say how.
    pub(super) fn fire(&mut self, technique: Technique) -> &mut TechniqueCounts {
        let (depth, start) = self.open.last().copied().unwrap_or_default();
        let at = self.techniques.iter().position(|(known, _)| *known == technique).unwrap_or_else(|| {
            self.techniques.push((technique, Vec::new()));
            self.techniques.len() - 1
        });
        let counts = grown_to(&mut self.techniques[at].1, depth);
        if !self.fired[start..].contains(&technique) {
            self.fired.push(technique);
            counts.nodes += 1;
        }
        counts
    }

    /// The nodes by depth, and each technique's counts by its key and by depth. Counting starts again from nothing.
    pub(super) fn take(&mut self) -> (Vec<u64>, BTreeMap<String, Vec<TechniqueCounts>>) {
        let mut by_key = BTreeMap::<_, Vec<_>>::new();
        for (technique, by_depth) in self.techniques.drain(..) {
            let sums = by_key.entry(technique.key().to_owned()).or_default();
            by_depth.iter().enumerate().for_each(|(depth, counts)| *grown_to(sums, depth) += counts);
        }
        (std::mem::take(&mut self.nodes), by_key)
    }
}

/// The item at `index`, which is made if the list is too short.
pub(super) fn grown_to<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize(index + 1, T::default());
    }
    &mut list[index]
}
