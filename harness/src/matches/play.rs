//! Playing all the games of a match, round robin or gauntlet.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use plybench_positions::Record;
use plybench_reports::format::counted;
use plybench_reports::matches::MatchReport;
use plybench_reports::{Interval, format};

use super::game::{GAMES, Game, Pair};
use super::hall::{Fixture, Table};
use super::plan::Entrant;
use super::standings::Standings;
use super::{Adjudication, Book, Plan, Player, Tablebases, write_outputs};
use crate::measure::{Contender, Hashes, refuse_endless};
use crate::runner::{Event, Experiment, JobResult, RunFolder, RunOptions, Runner, Status, cores, indented};
use crate::stats::Sprt;

pub(crate) const MAX_ENGINES: usize = 128;
const FORFEITS_SHOWN: usize = 5;
/// The standing is told in a line after this many pairs, as in fastchess, or sooner if they take this long.
const INTERIM_PAIRS: usize = 10;
const INTERIM_TIME: Duration = Duration::from_secs(60);

/// How late a move may be in an open-ended match, whose machine may be shared.
const SCHEDULING_DELAY: Duration = Duration::from_millis(25);

/// When a match ends at the latest, and whether its games so far are enough.
type EarlyEnd<'a> = (Instant, &'a dyn Fn(&MatchReport) -> bool);

/// A match, round robin or gauntlet that is ready to be played.
pub(crate) struct Tournament {
    pub(crate) players: Vec<Player>,
    pub(crate) book: Book,
    /// The games between each two players that meet, rounded up to whole pairs.
    pub(crate) games: usize,
    pub(crate) adjudication: Adjudication,
    pub(crate) tablebases: Option<Arc<Tablebases>>,
    /// How far a clock may be overstepped.
    pub(crate) time_margin: Duration,
    pub(crate) sprt: Option<Sprt>,
    /// Whether only the first player meets each of the others.
    pub(crate) gauntlet: bool,
    /// The file for every line to and from the engines.
    pub(crate) log: Option<PathBuf>,
}

/// What a [`duel`] showed.
#[derive(Debug)]
pub struct Duel {
    /// The first player's lead, with its 95% interval. An end that the games do not bound is infinite.
    pub elo: Interval,
    /// The rest: games, each engine's mean depth and nodes a move, forfeits.
    pub report: MatchReport,
    /// Whether any game failed.
    pub status: Status,
}

/// Plays or resumes `games` games from the bundled book in the folder `options.out`, and writes a match's usual files
/// there. Being stopped is an error.
pub fn duel(players: [Player; 2], games: usize, options: &RunOptions) -> Result<Duel> {
    let game = players[0].spec.game();
    let tournament = Tournament::new(players.into(), Book::bundled(game)?, games, Adjudication::usual(game));
    let folder = tournament.play(options)?;
    let (report, status) = write_outputs(&folder)?;
    options.go_on()?;
    let elo =
        report.first.strength.elo().with_context(|| format!("no game in {} finished", folder.path().display()))?;
    Ok(Duel { elo, report, status })
}

impl Tournament {
    /// A round robin of fixed length, with no margin on the clocks.
    pub(crate) fn new(players: Vec<Player>, book: Book, games: usize, adjudication: Adjudication) -> Self {
        Self {
            players,
            book,
            games,
            adjudication,
            tablebases: None,
            time_margin: Duration::ZERO,
            sprt: None,
            gauntlet: false,
            log: None,
        }
    }

    /// The first player against each of the others, for as long as the book lasts. It is for [`Self::play_until`].
    pub(crate) fn open_ended(players: impl Into<Vec<Player>>, book: Book) -> Self {
        let players = players.into();
        let (games, adjudication) = (2 * book.len(), Adjudication::usual(players[0].spec.game()));
        Self { time_margin: SCHEDULING_DELAY, gauntlet: true, ..Self::new(players, book, games, adjudication) }
    }

    /// Plays until the games so far are enough for `is_over`, or until `deadline`. Unless it is interrupted, the match
    /// is then a finished one, of the rounds that are whole.
    pub(crate) fn play_until(
        &self,
        deadline: Instant,
        is_over: impl Fn(&MatchReport) -> bool,
        options: &RunOptions,
    ) -> Result<()> {
        let options = &self.sharing_cores(options);
        let mut folder = RunFolder::open(&self.checked_plan(options)?, options)?;
        let plan: Plan = folder.experiment()?;
        let rounds = self.run(&plan, &folder, Some((deadline, &is_over)), options)? / plan.pairing_count();
        if options.is_stopped() { Ok(()) } else { folder.end_early(&Plan { rounds, ..plan }) }
    }

    /// `options`, with as many games at once as the players' threads leave room for.
    pub(crate) fn sharing_cores(&self, options: &RunOptions) -> RunOptions {
        if options.workers.is_some() {
            return options.clone();
        }
        options.sharing_cores(self.players.iter().map(|player| player.spec.threads()))
    }

    /// Plays the games that the run folder lacks.
    pub(crate) fn play(&self, options: &RunOptions) -> Result<RunFolder> {
        let options = &self.sharing_cores(options);
        let plan = self.checked_plan(options)?;
        self.advise(&plan);
        let folder = RunFolder::open(&plan, options)?;
        // The engines keep the names that they began with, though a `timeout=` in one may have changed.
        self.run(&folder.experiment()?, &folder, None, options)?;
        Ok(folder)
    }

    /// Its plan, if its games can be played.
    pub(crate) fn checked_plan(&self, options: &RunOptions) -> Result<Plan> {
        let plan = self.plan()?;
        self.refuse_endless_depths()?;
        if self.is_timed() && options.workers.is_none() && options.at_once() > cores() {
            log::warn!("more timed games run at once than there are cores, so each engine gets less than its time");
        }
        Ok(plan)
    }

    fn is_timed(&self) -> bool {
        self.players.iter().any(|player| player.allowance.is_timed())
    }

    fn plan(&self) -> Result<Plan> {
        let count = self.players.len();
        ensure!((2..=MAX_ENGINES).contains(&count), "a match needs from 2 to {MAX_ENGINES} engines: `-e A -e B`");
        ensure!(self.sprt.is_none() || count == 2, "a sequential test compares two engines, not {count}");
        let (mut engines, mut hashes) = (Vec::<Entrant>::new(), Hashes::default());
        for player in &self.players {
            let mut name = player.name.clone();
            for copy in 2.. {
                if engines.iter().all(|earlier| earlier.name != name) {
                    break;
                }
                name = format!("{} ({copy})", player.name);
            }
            let Player { spec, allowance, .. } = player;
            // An engine that cannot start is a mistake in the command, not a thousand forfeits.
            let identity = spec
                .identify()
                .map_err(|failure| anyhow!("engine `{name}`: {}{}", failure.message, indented(&failure.transcript)))?;
            engines.push(Entrant {
                identity,
                name,
                spec: spec.resolved(),
                settings: spec.values(),
                outside: spec.is_outside(),
                program: hashes.program(spec),
                files: hashes.files(spec),
                allowance: *allowance,
            });
        }
        let Self { book, adjudication, time_margin, sprt, .. } = self;
        Ok(Plan {
            game: self.players[0].spec.game(),
            engines,
            gauntlet: self.gauntlet && count > 2,
            rounds: self.games.div_ceil(2),
            openings: book.record(),
            adjudication: *adjudication,
            tablebases: self.tablebases.as_ref().map(|tables| tables.set.clone()),
            time_margin: *time_margin,
            sprt: *sprt,
            anchor: None,
        })
    }

    fn refuse_endless_depths(&self) -> Result<()> {
        let unclocked = self.players.iter().filter(|player| player.allowance.time_control.is_none());
        let contenders: Vec<_> =
            unclocked.map(|player| Contender::new(player.spec.clone(), player.allowance.limits)).collect();
        refuse_endless(&contenders, &[Record::new(0, self.book.opening(0))])
    }

    fn advise(&self, plan: &Plan) {
        if plan.rounds > self.book.len() {
            let (openings, games) = (counted(self.book.len(), "opening"), format::count(2 * self.book.len() as u64));
            log::warn!(
                "with {openings}, games {} repeat after the first {games}, and repeats make the interval too narrow; \
                 give a larger book with --openings",
                if self.is_timed() { "may" } else { "will" }
            );
        }
        if let Some(needed) =
            self.sprt.and_then(|test| test.longest_mean_games()).filter(|&games| games > self.games as f64)
        {
            log::info!(
                "If the engines are close, the test needs about {} games, and this one gives up after {}. To make a \
                 verdict likelier, move --elo0 and --elo1 further apart, or raise --games and give enough openings \
                 for them.",
                format::compact(needed),
                format::count(self.games as u64)
            );
        }
        if self.log.is_some() && plan.engines.iter().all(|engine| !engine.outside) {
            log::warn!("the log will be empty: only outside engines, such as uci:plybench-engine, exchange lines");
        }
    }

    /// Returns how many pairs have been played without a gap.
    fn run(&self, plan: &Plan, folder: &RunFolder, end: Option<EarlyEnd<'_>>, options: &RunOptions) -> Result<usize> {
        let pairings = plan.pairings();
        let mut standings = Standings::new(plan);
        let venue = self.venue(plan, options)?;
        let jobs = folder.manifest().shard.jobs(plan.job_count()).count();
        let (mut played, mut last_interim) = (0_usize, Instant::now());
        let watch = |job, result: &JobResult<Pair>| {
            let Ok(pair) = result else { return ControlFlow::Continue(()) };
            let (shown, warned) = (standings.report.forfeits.len(), standings.warnings.len());
            standings.add(job, pair);
            for forfeit in standings.report.forfeits.iter().take(FORFEITS_SHOWN).skip(shown) {
                let transcript = indented(&forfeit.transcript);
                log::warn!(
                    "{} forfeits game {} ({}): {}{transcript}",
                    forfeit.engine,
                    forfeit.game,
                    forfeit.status,
                    forfeit.message
                );
            }
            for (engine, warning) in standings.warnings.iter().skip(warned) {
                log::warn!("{}: {warning}", plan.engines[*engine].name);
            }
            let score = standings.running_score();
            options.tell(Event::Standing(&score));
            played += 1;
            if (end.is_none() && played.is_multiple_of(INTERIM_PAIRS)) || last_interim.elapsed() > INTERIM_TIME {
                let share = if end.is_some() { counted(2 * played, "game") } else { GAMES.share(played, jobs) };
                let candidate = &plan.engines[0].name;
                options.tell(Event::Interim(&format!("After {share}, {candidate}: {score}")));
                last_interim = Instant::now();
            }
            let is_over = standings.verdict().is_some() || end.is_some_and(|(_, is_over)| is_over(&standings.report));
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let play_pair = |table: &mut Table, job: usize, stop: &AtomicBool| {
            let (round, pairing) = plan.place_of(job);
            venue.pair(table, Fixture { sides: pairings[pairing].map(Into::into), job, round, is_one_off: false }, stop)
        };
        let results = Runner::new(folder, options)
            .counting(GAMES)
            .name_jobs(|job| format!("pair {}", job + 1))
            .retrying(|pair: &Pair| pair.iter().any(Game::has_fault))
            .watch(watch)
            .until(end.map(|(deadline, _)| deadline))
            .on_workers()
            .run(|| venue.table(), play_pair)?;
        // Such a match is a part of an experiment, whose summary does not have its notes.
        standings.hosts.notes().iter().filter(|_| end.is_some()).for_each(|note| log::warn!("{note}"));
        Ok(results.unbroken())
    }
}
