//! The games in which a sweep's settings play each other. A job is a pair, between the two whom [`Race`] names as it starts.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, ensure};
use plybench_reports::format::{counted, one_line};
use serde::{Deserialize, Serialize};

use crate::experiments::{Report, Summary, engine_file};
use crate::matches::{self, Bout, GAMES, Table, Tournament};
use crate::runner::{Event, Experiment, JobError, JobResult, Results, RunFolder, RunOptions, Runner, Status};
use crate::stats::Race;

/// The engine as it was given.
pub(super) const DEFAULT: usize = 0;
/// A prime, so that each pairing starts at an opening of its own.
const OPENINGS_APART: usize = 7919;

/// A race, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RacePlan {
    /// The engines with their limits, the openings and the rules.
    pub(super) games: matches::Plan,
    /// Each engine's place in the grid. The default may have none.
    pub(super) places: Vec<Option<usize>>,
    /// Each one's SPEC with full paths, for `best.toml`.
    pub(super) specs: Vec<String>,
    /// While it runs, the most that it may play.
    pairs: usize,
}

#[derive(Serialize, Deserialize)]
struct Heat {
    engines: [usize; 2],
    #[serde(flatten)]
    bout: Bout,
}

impl Experiment for RacePlan {
    const KIND: &'static str = "race";

    fn job_count(&self) -> usize {
        self.pairs
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.games.adopt_remarks(&other.games);
        self.specs.clone_from(&other.specs);
    }

    fn extend_to(&mut self, other: &Self) {
        self.pairs = self.pairs.max(other.pairs);
    }
}

impl Report for RacePlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let so_far = Standing::read(folder)?;
        let line = format!("This is a sweep's race, of {}. Report the folder above.", counted(so_far.games, "game"));
        Ok(Summary::new(so_far.status).lines(so_far.notes).line(line))
    }
}

/// What a race's journal shows.
pub(super) struct Standing {
    pub(super) plan: RacePlan,
    pub(super) race: Race,
    pub(super) games: usize,
    pub(super) is_finished: bool,
    /// Its forfeits and failures, in sentences.
    pub(super) notes: Vec<String>,
    pub(super) status: Status,
}

impl Standing {
    pub(super) fn read(folder: &RunFolder) -> Result<Self> {
        let (plan, results) = (folder.experiment::<RacePlan>()?, folder.results::<Heat>()?);
        let mut race = plan.begun(&results)?;
        results.successes().for_each(|(_, heat)| race.finish(heat.engines, heat.bout.lead));
        race.rate();
        let forfeits = results.successes().flat_map(|(_, heat)| heat.bout.forfeits.iter().map(|it| (heat.engines, it)));
        let forfeits: Vec<_> = forfeits.collect();
        let forfeited = forfeits.first().map(|(engines, first)| {
            let [one, other] = engines.map(|engine| plan.games.player(engine).0);
            let count = counted(forfeits.len(), "forfeited game");
            format!("Counted as lost in the race: {count}. The first, between {one} and {other}: {}.", first.message)
        });
        let failures: Vec<_> = results.iter().filter_map(|(_, result)| result.as_ref().err()).collect();
        let unplayed = failures.first().map(|first| {
            format!(
                "{} of the race could not be played. The first: {}.",
                counted(2 * failures.len(), "game"),
                first.message
            )
        });
        let has_faults = results.successes().any(|(_, heat)| heat.bout.has_fault());
        Ok(Self {
            race,
            games: 2 * results.successes().count(),
            is_finished: results.pending().next().is_none(),
            notes: unplayed.into_iter().chain(forfeited).collect(),
            status: if has_faults { Status::JobsFailed } else { results.status() },
            plan,
        })
    }
}

impl RacePlan {
    /// A race in which these pairs have been handed out.
    fn begun(&self, results: &Results<Heat>) -> Result<Race> {
        let count = self.places.len();
        ensure!(count >= 2 && count == self.specs.len(), "run.json is damaged: a race has two engines or more");
        let mut race = Race::new(count);
        for (job, &Heat { engines: [one, other], .. }) in results.successes() {
            ensure!(
                one < other && other < count,
                "the race's journal is damaged: pair {} names no two engines",
                job + 1
            );
            race.begin([one, other]);
        }
        Ok(race)
    }
}

/// Plays until the race is decided, or past `enough` with a leader that needs confirming, or else until `deadline`.
/// It also ends when two engines have used every opening, since their games would then repeat.
pub(super) fn play(
    tournament: &Tournament,
    places: Vec<Option<usize>>,
    [enough, deadline]: [Instant; 2],
    options: &RunOptions,
) -> Result<()> {
    let (options, openings) = (&tournament.sharing_cores(options), tournament.book.len());
    let specs = tournament.players.iter().map(|player| engine_file::spec_in_full(&player.spec)).collect();
    let plan =
        RacePlan { games: tournament.checked_plan(options)?, pairs: openings * (places.len() - 1), places, specs };
    // It must not end before the pair at which it ended last time. If it is still over there, it stays as it was.
    let earlier = options.out.as_deref().and_then(|out| RunFolder::read(out).ok());
    let resumed = earlier.map_or(Ok(0), |folder| folder.results::<Heat>().map(|results| results.unbroken()))?;
    let mut folder = RunFolder::open(&plan, options)?;
    let race = Mutex::new(plan.begun(&folder.results()?)?);
    let lock = || race.lock().unwrap_or_else(PoisonError::into_inner);
    let is_over = |race: &Race| {
        let end = if race.leader() == DEFAULT { deadline } else { enough };
        race.is_decided() || race.longest_pairing() >= openings || options.now() >= end
    };
    let watch = |job: usize, result: &JobResult<Heat>| {
        let mut race = lock();
        result.iter().for_each(|heat| race.finish(heat.engines, heat.bout.lead));
        if job + 1 < resumed {
            return Continue(());
        }
        if job + 1 == resumed {
            race.rate()
        } else {
            race.keep_up()
        }
        options.tell(Event::Standing(&one_line(&format!("ahead: {}", tournament.players[race.leader()].name))));
        if is_over(&race) {
            race.rate();
        }
        if is_over(&race) { Break(()) } else { Continue(()) }
    };
    let venue = tournament.venue(&plan.games, options)?;
    let play_heat = |table: &mut Table, _, stop: &AtomicBool| {
        let mut race = lock();
        let engines = race.next();
        let round = race.begin(engines) + OPENINGS_APART * (engines[0] * plan.places.len() + engines[1]);
        drop(race);
        Ok::<_, JobError>(Heat { engines, bout: venue.bout(table, engines.map(Into::into), round, stop)? })
    };
    let runner = Runner::new(&folder, options).counting(GAMES).name_jobs(|job| format!("pair {}", job + 1));
    let runner = runner.retrying(|heat: &Heat| heat.bout.has_fault()).watch(watch).until(Some(deadline));
    let pairs = runner.on_workers().run(|| venue.table(), play_heat)?.unbroken();
    if options.is_stopped() { Ok(()) } else { folder.end_early(&RacePlan { pairs, ..plan }) }
}
