//! Where a run's games are played: here, or on its workers.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow};
use plybench_positions::Side;
use serde::{Deserialize, Serialize};

use super::game::{self, Pair};
use super::hall::{Contestant, Fixture, Hall, Table};
use super::remote::{self, Posted};
use super::{Plan, Tournament};
use crate::runner::workers::Shift;
use crate::runner::{JobError, JobFailure, RunOptions};

pub(crate) struct Venue<'a> {
    tournament: &'a Tournament,
    options: &'a RunOptions,
    hall: Hall,
    /// Begun by the first pair, so that a finished run starts no worker.
    shift: OnceLock<Result<Shift<'a>>>,
}

/// What is kept of a pair between engines that exist for that pair alone, as in tuning and in a race.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bout {
    /// The first engine's wins less its losses.
    pub(crate) lead: i8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) forfeits: Vec<JobFailure>,
}

impl Bout {
    /// Whether an engine forfeited by misbehaving.
    pub(crate) fn has_fault(&self) -> bool {
        self.forfeits.iter().any(game::is_fault)
    }
}

impl Tournament {
    /// Give its jobs to a runner that is [`on_workers`](crate::runner::Runner::on_workers).
    pub(crate) fn venue<'a>(&'a self, plan: &Plan, options: &'a RunOptions) -> Result<Venue<'a>> {
        let specs = self.players.iter().map(|player| player.spec.clone()).collect();
        let pinned = (options.affinity && options.workers.is_none()).then(|| options.at_once());
        let hall = Hall::new(plan.clone(), specs, self.tablebases.clone()).logging_to(self.log.as_deref())?;
        Ok(Venue { tournament: self, options, hall: hall.pinning(pinned)?, shift: OnceLock::new() })
    }
}

impl Venue<'_> {
    pub(crate) fn table(&self) -> Table {
        self.hall.table()
    }

    /// Plays the opening of the fixture's round with each colour.
    pub(super) fn pair(&self, table: &mut Table, fixture: Fixture, stop: &AtomicBool) -> Result<Pair, JobError> {
        let opening = self.tournament.book.opening(fixture.round);
        let Some(workers) = &self.options.workers else { return Ok(self.hall.play(table, &fixture, &opening, stop)?) };
        let begin = || remote::begin(workers, &self.hall, self.tournament, self.options, stop);
        let shift = self.shift.get_or_init(begin).as_ref().map_err(|error| JobError::Fatal(anyhow!("{error:#}")))?;
        shift.work(&Posted::new(fixture, &opening), stop)
    }

    pub(crate) fn bout(
        &self,
        table: &mut Table,
        sides: [Contestant; 2],
        round: usize,
        stop: &AtomicBool,
    ) -> Result<Bout, JobError> {
        let [first, second] = self.pair(table, Fixture { sides, job: round, round, is_one_off: true }, stop)?;
        let lead = (first.half_points(Side::White) + second.half_points(Side::Black)) as i8 - 2;
        Ok(Bout { lead, forfeits: first.forfeit.into_iter().chain(second.forfeit).collect() })
    }
}
