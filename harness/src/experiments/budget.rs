//! The wall time that an experiment may spend on games. Its folder keeps the account, so a resumed run gets what is left.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plybench_reports::files;
use serde::{Deserialize, Serialize};

use crate::runner::{RunFolder, RunOptions};

const FILE: &str = ".budget.json";

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Budget {
    allowed: Duration,
    spent: Duration,
    /// The experiment's jobs. One that has grown gets a new budget.
    jobs: usize,
}

impl Budget {
    /// The folder's account, which is empty before any is granted.
    pub(super) fn read(folder: &RunFolder) -> Result<Self> {
        let file = folder.path().join(FILE);
        let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(&file)?)?);
        if file.exists() {
            read().with_context(|| format!("cannot read {}; without it, the budget starts afresh", file.display()))
        } else {
            Ok(Self::default())
        }
    }

    /// Allows this much in all, counting what earlier runs have spent.
    pub(super) fn grant(folder: &RunFolder, allowed: Duration) -> Result<Self> {
        let (earlier, jobs) = (Self::read(folder)?, folder.manifest().jobs);
        Self { allowed, spent: if earlier.jobs == jobs { earlier.spent } else { Duration::ZERO }, jobs }.save(folder)
    }

    /// Forgets what has been spent.
    pub(super) fn renew(self, folder: &RunFolder) -> Result<Self> {
        Self { spent: Duration::ZERO, ..self }.save(folder)
    }

    pub(super) fn is_granted(self) -> bool {
        !self.allowed.is_zero()
    }

    pub(super) fn share_spent(self) -> f64 {
        self.spent.div_duration_f64(self.allowed)
    }

    /// What is left of the first `share` of the budget.
    pub(super) fn left_of(self, share: f64) -> Duration {
        self.allowed.mul_f64(share).saturating_sub(self.spent)
    }

    /// Gives `play` the moment at which `share` of the budget will be spent, and counts the time that it takes.
    pub(super) fn spend<T>(
        &mut self,
        folder: &RunFolder,
        share: f64,
        options: &RunOptions,
        play: impl FnOnce(Instant) -> Result<T>,
    ) -> Result<T> {
        let start = options.now();
        let outcome = play(start + self.left_of(share));
        self.spent += options.now().saturating_duration_since(start);
        self.save(folder).and(outcome)
    }

    fn save(self, folder: &RunFolder) -> Result<Self> {
        files::write(&folder.path().join(FILE), files::to_json(&self)?)?;
        Ok(self)
    }
}
