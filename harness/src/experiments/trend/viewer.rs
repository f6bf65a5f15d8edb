//! What the commits that changed the search make of each position, for the board viewer.

use anyhow::Result;
use plybench_reports::page::Section;

use super::TrendPlan;
use crate::measure::{Measurement, Search, ViewerBuilder};
use crate::runner::Index;

/// Their searches are all in memory at once.
const MOST_COMMITS: usize = 12;

impl TrendPlan {
    /// `jobs` are the first commit measured and each that changed the search, oldest first.
    pub(super) fn viewer(&self, journal: &mut Index<Vec<Search>>, jobs: &[usize]) -> Result<Section> {
        let (mut names, mut measurements) = (Vec::new(), Vec::new());
        for &job in &jobs[jobs.len().saturating_sub(MOST_COMMITS)..] {
            if let Some(Ok(searches)) = journal.get(job)? {
                names.push(self.commits[job].short().to_owned());
                measurements.push(Measurement::of_searches(self.plan.clone(), searches));
            }
        }
        let viewer = ViewerBuilder::new(self.plan.game, names, self.plan.positions());
        let section = viewer.of(|commit, position| measurements[commit].attempt(0, position))?;
        let note = format!(
            "The columns are the first commit and those that changed the search, or the newest {MOST_COMMITS} of them."
        );
        Ok(if measurements.is_empty() { section } else { section.note(note) })
    }
}
