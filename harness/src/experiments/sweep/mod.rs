//! One engine over a grid of settings.

mod choice;
mod file;
mod games;
mod grid;
mod pareto;
mod points;
mod race;
mod values;
mod viewer;

use anyhow::Result;
use plybench_reports::sweep::Dimension;
use serde::{Deserialize, Serialize};

pub(crate) use choice::Choosing;
pub(crate) use file::SweepFile;
pub(crate) use games::Matches;
pub(crate) use grid::{Grid, parse_base, parse_dimension, plain, set_value, value_of, warn_if_idle};
pub(crate) use race::RacePlan;

use crate::experiments::{Report, Summary};
use crate::measure::{Measurement, Plan, write_tables};
use crate::runner::{Experiment, RunFolder};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SweepPlan {
    /// An engine for each combination, then the reference if there is one.
    pub(crate) plan: Plan,
    pub(crate) dimensions: Vec<Dimension>,
    /// Whether accuracy is agreement with a reference engine.
    pub(crate) has_reference: bool,
    /// The combinations that leave their engine as it was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) defaults: Vec<usize>,
}

impl Experiment for SweepPlan {
    const KIND: &'static str = "sweep";

    fn job_count(&self) -> usize {
        self.plan.job_count()
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.plan.adopt_remarks(&other.plan);
        self.defaults.clone_from(&other.defaults);
    }
}

impl Report for SweepPlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let measurement = Measurement::read(folder, self.plan.clone())?;
        let mut run = write_tables(folder, &self.plan)?;
        let mut sweep = self.summarise(&measurement)?;
        let of_games = games::rate(&self, &mut sweep, folder)?.max(choice::conclude(&mut sweep, folder)?);
        run.appendices.push(self.viewer(&measurement, &sweep)?);
        sweep.write(folder.output(), &run)?;
        let has_chosen = sweep.choice.as_ref().is_some_and(|choice| !choice.is_partial);
        let file = has_chosen.then(|| format!("Engine file: {}", folder.path().join(choice::BEST).display()));
        Ok(Summary::new(measurement.status().max(of_games)).measured(&sweep, &measurement, folder.path()).lines(file))
    }
}
