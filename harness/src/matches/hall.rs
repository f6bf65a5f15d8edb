//! Playing a pair of games on this machine, whether for its own run or as a worker.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use plybench_engines::{Failure, FailureKind, Spec};
use plybench_positions::{GameRecord, Position};
use serde::{Deserialize, Serialize};

use super::engine_log::{EngineLog, WorkerLog};
use super::game::{self, Game, Pair, Seat};
use super::{Plan, Tablebases};
use crate::runner::{Cores, EnginePool, Pinned, take_turns, timestamp};

/// Who plays a pair.
#[derive(Serialize, Deserialize)]
pub(super) struct Fixture {
    /// The first has White in the first game.
    pub(super) sides: [Contestant; 2],
    pub(super) job: usize,
    pub(super) round: usize,
    /// Whether the engines exist for this pair alone.
    pub(super) is_one_off: bool,
}

/// One of the plan's engines, with some settings changed.
#[derive(Serialize, Deserialize)]
pub(crate) struct Contestant {
    pub(crate) place: usize,
    pub(crate) changes: Vec<(String, String)>,
}

impl From<usize> for Contestant {
    fn from(place: usize) -> Self {
        Self { place, changes: Vec::new() }
    }
}

/// All that the games on one machine share.
pub(super) struct Hall {
    pub(super) plan: Plan,
    /// Of the plan's engines.
    pub(super) specs: Vec<Spec>,
    tablebases: Option<Arc<Tablebases>>,
    log: Option<Arc<EngineLog>>,
    cores: Option<Cores>,
}

/// What a thread keeps between games.
pub(crate) struct Table {
    pool: EnginePool,
    log: WorkerLog,
    _cores: Option<Pinned>,
}

impl Hall {
    pub(super) fn new(plan: Plan, specs: Vec<Spec>, tablebases: Option<Arc<Tablebases>>) -> Self {
        Self { plan, specs, tablebases, log: None, cores: None }
    }

    pub(super) fn logging_to(self, log: Option<&Path>) -> Result<Self> {
        Ok(Self { log: log.map(EngineLog::open).transpose()?, ..self })
    }

    /// With each of so many games at once on its own cores, if that is wanted.
    pub(super) fn pinning(self, games: Option<usize>) -> Result<Self> {
        Ok(Self { cores: games.map(|games| Cores::new(games, self.threads())).transpose()?, ..self })
    }

    /// The cores that a game needs.
    pub(super) fn threads(&self) -> usize {
        self.specs.iter().map(Spec::threads).max().unwrap_or(1)
    }

    /// For the calling thread.
    pub(super) fn table(&self) -> Table {
        if !self.plan.engines.iter().any(|engine| engine.allowance.is_timed()) {
            take_turns();
        }
        let _cores = self.cores.as_ref().map(Cores::pin);
        Table { pool: EnginePool::new(2), log: WorkerLog::new(self.log.clone()), _cores }
    }

    pub(super) fn play(
        &self,
        table: &mut Table,
        fixture: &Fixture,
        opening: &Position,
        stop: &AtomicBool,
    ) -> Result<Pair, Failure> {
        let (Fixture { sides: [first, second], job, round, .. }, mut one_off) = (fixture, EnginePool::new(2));
        let pool = if fixture.is_one_off { &mut one_off } else { &mut table.pool };
        let mut play = |number: usize, sides| {
            table.log.begin_game(2 * job + number);
            let mut record = GameRecord::new(opening.clone());
            record.set_tag("Event", "plybench match");
            record.set_tag("Date", timestamp()[..10].replace('-', "."));
            record.set_tag("Round", format!("{}.{number}", round + 1));
            self.play_game(pool, &table.log, sides, record, stop)
        };
        Ok([play(1, [first, second])?, play(2, [second, first])?])
    }

    fn play_game(
        &self,
        pool: &mut EnginePool,
        log: &WorkerLog,
        [white, black]: [&Contestant; 2],
        record: GameRecord,
        stop: &AtomicBool,
    ) -> Result<Game, Failure> {
        let entrants = &self.plan.engines;
        let mut take = |Contestant { place, changes }: &Contestant| {
            pool.take(*place, || {
                let spec =
                    changes.iter().try_fold(self.specs[*place].clone(), |spec, (key, value)| spec.with(key, value));
                log.build(
                    &spec.map_err(|error| Failure::new(FailureKind::Start, error.to_string()))?,
                    &entrants[*place].name,
                )
            })
        };
        let (mut of_white, mut of_black) = (take(white)?, take(black)?);
        let seats =
            [Seat::new(&entrants[white.place], &mut *of_white), Seat::new(&entrants[black.place], &mut *of_black)];
        let game = game::play(&self.plan, self.tablebases.as_deref(), record, seats, stop);
        pool.put_back(white.place, of_white);
        pool.put_back(black.place, of_black);
        game
    }
}
