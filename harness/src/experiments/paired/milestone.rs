//! Where several engines' searches can be set side by side.

use std::ops::Range;

use plybench_engines::Limits;
use plybench_reports::paired::{Coverage, EngineFailures};

use crate::measure::{Measurement, Plan, SavedIteration, Search, common_positions};

/// The point at which searches of one position have done the same task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Milestone {
    /// Their end: they were all asked for one depth.
    End,
    /// Their end too, for want of an iteration in common.
    Unmatched,
    /// The deepest iteration that they all completed before their limits stopped them.
    Depth(u32),
}

impl Milestone {
    fn of(plan: &Plan, searches: &[&Search]) -> Self {
        let asked = plan.engines.first().and_then(|engine| engine.limits.depth).map(Limits::depth);
        if plan.engines.iter().all(|engine| Some(engine.limits) == asked) {
            return Self::End;
        }
        let mut depths = searches.iter().take(1).flat_map(|first| first.iterations.iter().rev()).map(|step| step.depth);
        depths
            .find(|&depth| searches.iter().all(|search| search.at_depth(depth).is_some()))
            .map_or(Self::Unmatched, Self::Depth)
    }

    /// What `search` had spent and found by then.
    pub(super) fn in_search(self, search: &Search) -> Option<SavedIteration> {
        match self {
            Self::Depth(depth) => search.at_depth(depth).cloned(),
            Self::End | Self::Unmatched => Some(SavedIteration {
                depth: search.depth().unwrap_or(0),
                nodes: search.nodes,
                time_ms: search.time_ms,
                score: search.score,
                solved: search.solved,
                pv: search.best_move.clone().unwrap_or_default(),
                ..SavedIteration::default()
            }),
        }
    }
}

/// A position that a group of engines has searched.
#[derive(Clone, Copy)]
pub(crate) struct SharedPosition {
    pub(crate) position: usize,
    pub(super) milestone: Milestone,
}

impl SharedPosition {
    pub(super) fn new(plan: &Plan, position: usize, searches: &[&Search]) -> Self {
        Self { position, milestone: Milestone::of(plan, searches) }
    }

    /// With the whole of each search, for engines that were given different tasks on purpose.
    pub(crate) fn at_end(self) -> Self {
        Self { milestone: Milestone::End, ..self }
    }

    /// One engine's search at the group's milestone.
    pub(crate) fn step(&self, measurement: &Measurement, engine: usize) -> Option<SavedIteration> {
        self.milestone.in_search(measurement.search(engine, self.position)?)
    }
}

impl Measurement {
    /// The positions that all of `engines` have searched. An engine with no result at all does not hold the others back.
    pub(crate) fn shared(&self, engines: Range<usize>) -> Vec<SharedPosition> {
        let has_result = |engine, position| self.search(engine, position).is_some();
        let place = |position| {
            let searches: Vec<_> = engines.clone().filter_map(|engine| self.search(engine, position)).collect();
            SharedPosition::new(&self.plan, position, &searches)
        };
        common_positions(engines.clone(), self.plan.positions(), has_result).into_iter().map(place).collect()
    }

    /// What is missing from a comparison of `engines` that rests on `covered` positions.
    pub(crate) fn coverage(&self, engines: Range<usize>, covered: usize) -> Coverage {
        let mut coverage = Coverage { planned: self.plan.positions(), covered, ..Coverage::default() };
        for engine in engines {
            let name = &self.plan.engines[engine].name;
            let positions = (0..coverage.planned).filter_map(|position| self.result(engine, position)?.err()).count();
            coverage.failures.extend((positions > 0).then(|| EngineFailures { engine: name.clone(), positions }));
            coverage.without_results.extend(self.searches(engine).next().is_none().then(|| name.clone()));
        }
        coverage
    }
}
