//! A sweep's positions, for the board viewer.

use anyhow::Result;
use plybench_reports::page::Section;
use plybench_reports::sweep::Sweep;

use super::SweepPlan;
use crate::measure::Measurement;

/// Each is a column of the list.
const MOST_COMBINATIONS: usize = 32;

impl SweepPlan {
    pub(super) fn viewer(&self, measurement: &Measurement, sweep: &Sweep) -> Result<Section> {
        let all = sweep.points.len();
        let mut shown: Vec<usize> = (0..all).collect();
        shown.sort_by_key(|at| (!sweep.points[*at].is_default, !sweep.points[*at].pareto));
        shown.truncate(MOST_COMBINATIONS);
        shown.sort_unstable();
        shown.extend(self.has_reference.then_some(all));
        let section = measurement.viewer(shown, self.plan.reference.is_some())?;
        let limit = format!(
            "Only {MOST_COMBINATIONS} combinations are shown. The unchanged engine is preferred, and then those that \
             no other beats in both work and accuracy. positions.csv has them all."
        );
        Ok(if all > MOST_COMBINATIONS { section.note(limit) } else { section })
    }
}
