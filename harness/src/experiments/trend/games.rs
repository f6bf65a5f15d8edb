//! What follows the searches: speeds and games. Each measurement of two commits has a run folder of its own, so that
//! they can be added to a finished trend.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use plybench_engines::{Building, Limits, Spec};
use plybench_positions::GameKind;
use plybench_reports::format;

use super::evidence::{CHOSEN_GAMES, Change, Ends, Evidence, FIXED_GAMES, SPEED};
use super::{Walk, chooser};
use crate::experiments::budget::Budget;
use crate::experiments::gate::{GameLength, Speed, speed};
use crate::matches::{self, Allowance, Arrangement, Book, Player, Tournament};
use crate::measure::{Contender, Reading, Repeatability};
use crate::runner::{RunFolder, RunOptions};

/// How long to measure a speed that gives a verdict, and one that only scales the nodes of games.
const TIME_TO_JUDGE_SPEED: Duration = Duration::from_secs(15);
const TIME_TO_SCALE_NODES: Duration = Duration::from_secs(6);
/// So that cores wait little for the last games of a batch.
const PAIRS_A_CORE: usize = 8;
/// Enough for about 30 Elo either way.
const GAMES_A_RELEASE: u64 = 400;

/// The games that a trend is to play.
pub(crate) struct Games {
    pub(crate) length: GameLength,
    /// The wall time for games between commits of its own choice.
    pub(crate) budget: Duration,
    /// The number and limits of games between each commit and the one before.
    pub(crate) fixed: Option<(usize, Limits)>,
}

impl Games {
    pub(crate) const USUAL_BUDGET: Duration = Duration::from_secs(20 * 60);
}

impl Walk<'_> {
    /// Measures the speeds and plays the games that the folder lacks.
    pub(crate) fn weigh(&self, games: &Games, folder: &RunFolder, options: &RunOptions) -> Result<()> {
        let weigh = || {
            options.go_on()?;
            let rows = self.trend.rows(&mut folder.index()?)?;
            let is_measured = |job: &usize| rows[*job].as_ref().is_some_and(|row| row.failure.is_none());
            let measured = Vec::from_iter((0..rows.len()).filter(is_measured));
            self.time_releases(&measured, folder, options)?;
            self.probe(&measured, games.length, folder, options)?;
            options.go_on()?;
            let evidence = &mut Evidence::read(&self.trend.commits, &rows, folder)?;
            let Some(length) = evidence.probes.as_ref().map(|(plan, _)| plan.length) else { return Ok(()) };
            let mut stages = Stages { walk: self, evidence, length, folder, options };
            stages.measure_speeds(!games.budget.is_zero())?;
            games.fixed.map(|(games, limits)| stages.play_each_step(games, limits)).transpose()?;
            stages.spend(games.budget)
        };
        options.unless_stopped(weigh())
    }
}

struct Stages<'a, 'b> {
    walk: &'a Walk<'a>,
    evidence: &'a mut Evidence<'b>,
    length: GameLength,
    folder: &'a RunFolder,
    options: &'a RunOptions,
}

impl Stages<'_, '_> {
    fn options_for(&self, kind: &str, ends: Ends) -> RunOptions {
        self.options.stage(self.folder.path(), &self.evidence.stage_name(kind, ends))
    }

    /// The later engine and the earlier. One that leaks state is restarted, if that is allowed.
    fn engines(&self, [earlier, later]: Ends, may_restart: bool) -> Result<[Spec; 2]> {
        let engine = |job: usize| {
            let spec = self.walk.engine_at(&self.walk.trend.commits[job], Building::Once, &self.options.stop)?;
            let leaks = self.evidence.probe(job).is_some_and(|it| it.repeatability == Repeatability::NeedsRestart);
            anyhow::Ok(if leaks && may_restart { spec.with("restart", "true")? } else { spec })
        };
        Ok([engine(later)?, engine(earlier)?])
    }

    fn measure_speeds(&mut self, has_budget: bool) -> Result<()> {
        let judged = [self.evidence.steps_of(Change::Program), self.evidence.stretches()].concat();
        let scales_nodes = has_budget && self.length.nodes().is_some();
        let scaled = self.evidence.steps_of(Change::Search).into_iter().filter(|_| scales_nodes);
        let all =
            judged.into_iter().map(|it| (it, TIME_TO_JUDGE_SPEED)).chain(scaled.map(|it| (it, TIME_TO_SCALE_NODES)));
        let lacking: Vec<_> = all.filter(|(ends, _)| !self.evidence.speeds.contains_key(ends)).collect();
        let positions = self.walk.probed_positions();
        for (number, &(ends, longest)) in (1..).zip(&lacking) {
            let [Some(earlier), Some(later)] = ends.map(|job| self.evidence.probe(job)) else { continue };
            self.options.announce(&format!("Measuring speed {number} of {}", lacking.len()));
            let searches = positions.records.iter().zip(earlier.searches.iter().zip(&later.searches));
            let task = |(record, pair): (_, (_, _))| speed::task(record, pair.into(), self.length);
            let tasks: Vec<_> = searches.filter_map(task).collect();
            let engines = self.engines(ends, true)?.map(|spec| Contender::new(spec, self.length.suite_limits()));
            speed::measure(&engines, &tasks, longest, &self.options_for(SPEED, ends))?;
            self.options.go_on()?;
            self.evidence.read_stage(SPEED, ends, self.folder)?;
        }
        Ok(())
    }

    fn play_each_step(&mut self, games: usize, limits: Limits) -> Result<()> {
        let steps = self.evidence.steps.clone();
        for (number, &(ends, _)) in (1..).zip(&steps) {
            // A match goes on with the engines that it began with.
            let begun = self.folder.stage(&self.evidence.stage_name(FIXED_GAMES, ends))?;
            let begun = begun.map(|stage| stage.experiment::<matches::Plan>()).transpose()?;
            let engines = self.engines(ends, begun.is_none_or(|plan| plan.restarts_an_engine()))?;
            let players = engines.map(|spec| Player::new(spec.for_games(), limits));
            let [later, earlier] = players.each_ref().map(|player| player.name.clone());
            let elo = format::interval(matches::duel(players, games, &self.options_for(FIXED_GAMES, ends))?.elo, 0);
            log::info!("Match {number} of {}: {later} is worth {elo} Elo against {earlier}.", steps.len());
            self.evidence.read_stage(FIXED_GAMES, ends, self.folder)?;
        }
        Ok(())
    }

    /// Plays batches of games between the commits whose result would tell most.
    fn spend(&mut self, allowed: Duration) -> Result<()> {
        let (mut budget, changes) = (Budget::grant(self.folder, allowed)?, self.evidence.steps_of(Change::Search));
        while !budget.left_of(1.0).is_zero()
            && let Some(steps) = self.next_match(&changes, budget.share_spent())
        {
            let (folder, options) = (self.folder, self.options);
            let has_played =
                budget.spend(folder, 1.0, options, |deadline| self.play_batch(&changes[steps], deadline))?;
            self.options.go_on()?;
            if !has_played {
                break;
            }
        }
        Ok(())
    }

    /// Which of the `changes` the next match spans. Releases take turns, since their timeline needs every step.
    fn next_match(&self, changes: &[Ends], share_spent: f64) -> Option<Range<usize>> {
        if !self.walk.trend.is_of_releases {
            return chooser::next_match(changes.len(), &self.evidence.readings(), share_spent);
        }
        let games = |step: &usize| self.evidence.matches.get(&(changes[*step], CHOSEN_GAMES)).map(|it| it.first.games);
        (0..changes.len())
            .min_by_key(games)
            .filter(|step| games(step) < Some(GAMES_A_RELEASE))
            .map(|step| step..step + 1)
    }

    /// Adds to the match over these steps. Returns whether it has grown: it cannot once its openings are used up.
    fn play_batch(&mut self, steps: &[Ends], deadline: Instant) -> Result<bool> {
        let ends = [steps[0][0], steps[steps.len() - 1][1]];
        let allowances = match self.length {
            GameLength::Clock(control) => [Allowance::of_clock(control); 2],
            GameLength::Nodes(nodes) => {
                let within = self.evidence.steps.iter().filter(|(step, _)| ends[0] <= step[0] && step[1] <= ends[1]);
                let speeds = within.filter_map(|(step, _)| self.evidence.speeds.get(step));
                Speed::shares_after(speeds, nodes).map(|share| Limits::nodes(share).into())
            }
        };
        let [later, earlier] = self.engines(ends, true)?.map(Spec::for_games);
        let title = format!("{} plays {}", later.name(), earlier.name());
        let book = book_for(later.game(), ends)?;
        let players = [Player::sharing(later, allowances[0]), Player::sharing(earlier, allowances[1])];
        let whole = Tournament::open_ended(players, book);

        let begun = self.folder.stage(&self.evidence.stage_name(CHOSEN_GAMES, ends))?;
        let pairs = begun.map_or(0, |stage| stage.manifest().jobs)
            + chooser::BATCH.max(PAIRS_A_CORE * self.options.games_at_once());
        let games =
            |evidence: &Evidence<'_>| evidence.matches.get(&(ends, CHOSEN_GAMES)).map_or(0, |it| it.first.games);
        let before = games(self.evidence);
        self.options.announce(&title);
        let options = self.options_for(CHOSEN_GAMES, ends).in_batches();
        Tournament { games: whole.games.min(2 * pairs), ..whole }.play_until(deadline, |_| false, &options)?;
        self.evidence.read_stage(CHOSEN_GAMES, ends, self.folder)?;
        Ok(games(self.evidence) > before)
    }
}

/// Each match has the openings in an order of its own, so that the luck of one is not that of another.
fn book_for(game: GameKind, [earlier, later]: Ends) -> Result<Book> {
    let arrangement = Arrangement { plies: None, seed: Some((later * (later + 1) / 2 + earlier) as u64 + Book::SEED) };
    Book::read(None, game, &Reading::default(), arrangement)
}
