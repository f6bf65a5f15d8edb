//! Where several engines' searches can be set side by side.

use std::ops::Range;

use super::{Measurement, Search, Step};

/// The deepest iteration that all of `searches` completed.
pub(crate) fn common_depth(searches: &[&Search]) -> Option<u32> {
    let depths = searches.first()?.iterations.iter().rev().map(|step| step.depth);
    depths.into_iter().find(|&depth| searches.iter().all(|search| search.at_depth(depth).is_some()))
}

/// A position that a group of engines has searched.
pub(crate) struct SharedPosition {
    pub(crate) position: usize,
    /// The deepest iteration that they all completed.
    depth: Option<u32>,
}

impl SharedPosition {
    /// That iteration of one engine.
    pub(crate) fn step<'a>(&self, measurement: &'a Measurement, engine: usize) -> Option<&'a Step> {
        measurement.search(engine, self.position)?.at_depth(self.depth?)
    }
}

impl Measurement {
    /// The positions that all of `engines` have searched. An engine with no result at all does not hold the others back.
    pub(crate) fn shared(&self, engines: Range<usize>) -> Vec<SharedPosition> {
        let engines: Vec<usize> = engines.filter(|&engine| self.searches(engine).next().is_some()).collect();
        let shared = |position| {
            let searches: Vec<_> =
                engines.iter().map(|&engine| self.search(engine, position)).collect::<Option<_>>()?;
            (!searches.is_empty()).then(|| SharedPosition { position, depth: common_depth(&searches) })
        };
        (0..self.plan.positions()).filter_map(shared).collect()
    }
}
