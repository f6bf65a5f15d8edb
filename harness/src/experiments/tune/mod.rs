//! Tuning an engine's numbers by games, and then a match that tells what it gained.

mod outputs;
mod parameter_line;
mod parameters;
mod spsa;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use plybench_reports::format;
use serde::{Deserialize, Serialize};

pub(crate) use parameters::Parameter;
use parameters::engine_at;
use spsa::{Spsa, Walk};

use super::engine_file;
use super::sweep::warn_if_idle;
use crate::matches::{self, Bout, Contestant, GAMES, Player, Table, Tournament};
use crate::runner::{Event, Experiment, JobError, JobResult, RunFolder, RunOptions, Runner};

const MATCH_FOLDER: &str = "match";
/// One opening in this many is kept for the final match, which has about as small a share of the games.
const KEPT_ONE_IN: usize = 5;
const FEWEST_MATCH_GAMES: usize = 100;
/// How often a waiting worker looks at the stop flag.
const POLL: Duration = Duration::from_millis(100);
const VALUES_SHOWN: usize = 6;
const FORFEITS_SHOWN: usize = 5;
const INTERIM_LINES: usize = 50;

/// A tuning run, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TunePlan {
    /// The untuned engine against itself: the limits, openings and rules of every pair.
    games: matches::Plan,
    #[serde(flatten)]
    spsa: Spsa,
    /// Its SPEC with full paths, for `tuned.toml`.
    engine: String,
}

impl Experiment for TunePlan {
    const KIND: &'static str = "tune";

    fn job_count(&self) -> usize {
        self.spsa.pairs
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.games.adopt_remarks(&other.games);
        self.engine.clone_from(&other.engine);
        self.spsa.lag = Some(self.spsa.lag());
    }
}

pub(crate) struct Tuning {
    /// With the engine as its one player, and the games to tune by.
    pub(crate) tournament: Tournament,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) seed: u64,
    /// How many pairs before it a pair need not wait for.
    pub(crate) lag: Option<usize>,
    pub(crate) match_games: Option<usize>,
    /// How many times longer the games of the final match are.
    pub(crate) match_factor: u32,
}

impl Tuning {
    /// Plays the games that the run folder lacks.
    pub(crate) fn play(self, options: &RunOptions) -> Result<RunFolder> {
        let Self { mut tournament, parameters, seed, lag, match_games, match_factor } = self;
        let player = tournament.players[0].clone();
        parameters::check_together(&parameters, &player.spec)?;
        parameters.iter().for_each(|parameter| warn_if_idle(&parameter.name.to_lowercase(), [&player.spec]));
        let kept = tournament.book.split_off(tournament.book.len().div_ceil(KEPT_ONE_IN));
        let kept = kept.context("tuning needs at least two openings, since the final match has its own")?;
        tournament.players.push(player.clone());

        let options = &tournament.sharing_cores(options);
        // A run goes on with the lag that it began with.
        let begun = options.out.as_deref().and_then(|out| RunFolder::read(out).ok()?.experiment::<TunePlan>().ok());
        let lag = lag.or(begun.map(|begun| begun.spsa.lag()));
        let plan = TunePlan {
            games: tournament.checked_plan(options)?,
            spsa: Spsa::new(parameters, tournament.games.div_ceil(2), seed, lag),
            engine: engine_file::spec_in_full(&player.spec),
        };
        let folder = RunFolder::open(&plan, options)?;
        let values = plan.tune(&tournament, &folder, options)?;

        let parameters = &plan.spsa.parameters;
        let at = |name: &str, values: &[f64]| {
            let spec = engine_at(&player.spec, parameters.iter().zip(values.iter().copied()))?;
            anyhow::Ok(Player { name: name.to_owned(), spec, ..player.longer(match_factor) })
        };
        let players = vec![at("tuned", &values)?, at("start", Walk::new(&plan.spsa).values())?];
        let usual = (tournament.games / KEPT_ONE_IN).max(FEWEST_MATCH_GAMES).min(2 * kept.len());
        let games = match_games.unwrap_or(usual);
        if !options.is_stopped() && games > 0 && players[0].spec.resolved() != players[1].spec.resolved() {
            options.announce("The tuned values against the starting ones");
            Tournament { players, book: kept, games, ..tournament }
                .play(&options.stage(folder.path(), MATCH_FOLDER))?;
        }
        Ok(folder)
    }
}

impl TunePlan {
    /// Plays the pairs, and returns the values that they lead to.
    fn tune(&self, tournament: &Tournament, folder: &RunFolder, options: &RunOptions) -> Result<Vec<f64>> {
        let Spsa { parameters, pairs, .. } = &self.spsa;
        let (venue, mut is_limit_told) = (tournament.venue(&self.games, options)?, false);
        let (walk, advanced) = (Mutex::new(Walk::new(&self.spsa)), Condvar::new());
        let lock = || walk.lock().unwrap_or_else(PoisonError::into_inner);
        let mut forfeits = 0;
        let watch = |pair: usize, result: &JobResult<Bout>| {
            let mut walk = lock();
            walk.advance(result.as_ref().map_or(0, |bout| bout.lead));
            advanced.notify_all();
            if options.games_at_once().min(*pairs) > self.spsa.lag() + 1 && !std::mem::replace(&mut is_limit_told, true)
            {
                let most = self.spsa.lag() + 1;
                log::info!("With its length and steps, this run plays at most {most} pairs at once; see --lag.");
            }
            for forfeit in result.iter().flat_map(|bout| &bout.forfeits) {
                forfeits += 1;
                if forfeits <= FORFEITS_SHOWN {
                    log::warn!("a game of pair {} is forfeited ({}): {}", pair + 1, forfeit.status, forfeit.message);
                }
            }
            let show = |(it, &value): (&Parameter, &f64)| format!("{}={}", it.name, it.rounded(value));
            let shown: Vec<_> = parameters.iter().zip(walk.values()).take(VALUES_SHOWN).map(show).collect();
            let shown = format::one_line(&shown.join(" "));
            options.tell(Event::Standing(&shown));
            if (pair + 1).is_multiple_of((pairs / INTERIM_LINES).max(10)) {
                options.tell(Event::Interim(&format!("After {}: {shown}", GAMES.share(pair + 1, *pairs))));
            }
            ControlFlow::Continue(())
        };
        let play = |table: &mut Table, pair: usize, stop: &AtomicBool| {
            let mut walk = lock();
            let probes = loop {
                match walk.probes(pair) {
                    Some(probes) => break probes,
                    None if stop.load(Relaxed) => return Err(JobError::Fatal(anyhow!("stopped"))),
                    None => walk = advanced.wait_timeout(walk, POLL).unwrap_or_else(PoisonError::into_inner).0,
                }
            };
            drop(walk);
            let side = |(place, values): (usize, Vec<f64>)| {
                let change = |(it, value): (&Parameter, f64)| (it.name.clone(), it.rounded(value).to_string());
                Contestant { place, changes: parameters.iter().zip(values).map(change).collect() }
            };
            let [first, second] = probes;
            // Later pairs build on this one, so it cannot be left out and tried again afterwards.
            venue.bout(table, [(0, first), (1, second)].map(side), pair, stop).map_err(|error| match error {
                JobError::Failed(failure) => {
                    JobError::Fatal(anyhow!("pair {} cannot be played: {}", pair + 1, failure.message))
                }
                fatal => fatal,
            })
        };
        let mut in_order = options.clone();
        in_order.retry_failed = false;
        let runner = Runner::new(folder, &in_order).counting(GAMES).name_jobs(|job| format!("pair {}", job + 1));
        runner.watch(watch).on_workers().run(|| venue.table(), play)?;
        Ok(lock().values().to_vec())
    }
}
