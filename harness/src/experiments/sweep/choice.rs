//! `sweep --budget`: a race chooses a setting, and a match of longer games on fresh openings confirms it or not.

use std::cmp::Ordering;

use anyhow::{Context, Result, ensure};
use plybench_engines::Spec;
use plybench_reports::matches::MatchReport;
use plybench_reports::sweep::{Choice, Confirmation, Sweep};

use super::Grid;
use super::race::{self, DEFAULT, Standing};
use crate::experiments::budget::Budget;
use crate::experiments::engine_file;
use crate::experiments::field::{self, BudgetedGames};
use crate::matches::{self, Allowance, MAX_ENGINES, Tournament};
use crate::measure::{Contender, Measurement};
use crate::runner::{RunFolder, RunOptions, Status};
use crate::stats::Pentanomial;

pub(super) const BEST: &str = "best.toml";
const RACE: &str = "race";
/// The race's share of the budget. It goes on beyond that while the default leads, since nothing then needs confirming.
const SHARE_OF_RACE: f64 = 0.5;
const FEWEST_CONFIRMING_GAMES: u64 = 40;

pub(crate) struct Choosing {
    games: BudgetedGames,
    /// The default and then the other combinations, each with its place in the grid.
    entrants: Vec<(Option<usize>, Contender)>,
}

impl Choosing {
    /// `default` is the place of `base` in the grid, if it has one.
    pub(crate) fn new(grid: &Grid, base: &Spec, default: Option<usize>, games: BudgetedGames) -> Result<Self> {
        let count = grid.contenders.len();
        ensure!(
            count < MAX_ENGINES,
            "--budget races at most {} combinations, not {count}; `plybench tune` can search a wide range",
            MAX_ENGINES - 1
        );
        ensure!(games.book.len() >= 2, "--budget needs at least two openings, since the final match has its own");
        let own_limits = |spec: &Spec| spec.limits_or(Default::default());
        ensure!(
            grid.contenders.iter().all(|it| own_limits(&it.spec) == own_limits(base)),
            "--budget compares settings at equal effort, and these differ in their limits; use --games N"
        );
        let given = Contender::new(base.clone(), grid.contenders[0].limits);
        let first = (default, default.map_or(given, |place| grid.contenders[place].clone()));
        let others = (0..count).map(Some).zip(grid.contenders.iter().cloned()).filter(|(place, _)| *place != default);
        let entrants: Vec<_> = [first].into_iter().chain(others).collect();
        ensure!(entrants.len() > 1, "--budget has nothing to choose, since the only combination is the default");
        field::check_opponent(&entrants[DEFAULT].1)?;
        Ok(Self { games, entrants })
    }

    /// Plays the games that the folder lacks. A combination that has no result on any position is left out.
    pub(crate) fn play(self, searches: &Measurement, folder: &RunFolder, options: &RunOptions) -> Result<()> {
        let Self { games, mut entrants } = self;
        let earlier = standing(folder)?.map(|so_far| (so_far.status, confirmation_folder(so_far.race.leader())));
        let has_faults = earlier.map_or(Ok(false), |(status, confirmation)| {
            matches::has_faults(folder, &confirmation).map(|has_faults| has_faults || status == Status::JobsFailed)
        })?;
        if !options.is_stopped() && !field::keep_working(&mut entrants, searches) {
            return Ok(());
        }
        let mut budget = games.grant(folder, has_faults, options)?;
        options.go_on()?;
        let (places, engines): (Vec<_>, Vec<_>) = entrants.into_iter().unzip();
        let mut tournament =
            Tournament::open_ended(games.players(&engines, "speeds", folder, options)?, games.book.clone());
        let fresh = tournament.book.split_off(tournament.book.len() / 2).context("the book has too few openings")?;

        options.announce("The settings race");
        let (enough, of_race) = (options.now() + budget.left_of(SHARE_OF_RACE), &options.stage(folder.path(), RACE));
        budget.spend(folder, 1.0, options, |deadline| race::play(&tournament, places, [enough, deadline], of_race))?;
        options.go_on()?;

        let leader = standing(folder)?.map_or(DEFAULT, |so_far| so_far.race.leader());
        let name = confirmation_folder(leader);
        let is_under_way = folder.stage(&name)?.map(|stage| stage.is_finished()).transpose()? == Some(false);
        if leader == DEFAULT || (budget.left_of(1.0).is_zero() && !is_under_way) {
            return Ok(());
        }
        // The race favours a setting whose speed was measured too high, so that is measured again.
        let pair = [DEFAULT, leader].map(|at| engines[at].clone());
        let players = games.players(&pair, &format!("speeds/{name}"), folder, options)?;
        let players = [1, 0].map(|at| players[at].longer(Allowance::CONFIRMING_FACTOR));
        options.announce("The leader against the default, in longer games");
        let (confirmation, options) = (Tournament::open_ended(players, fresh), &options.stage(folder.path(), &name));
        budget.spend(folder, 1.0, options, |deadline| confirmation.play_until(deadline, is_settled, options))
    }
}

fn standing(folder: &RunFolder) -> Result<Option<Standing>> {
    folder.stage(RACE)?.as_ref().map(Standing::read).transpose()
}

/// A larger budget may find another leader, whose games must be its own.
fn confirmation_folder(leader: usize) -> String {
    format!("confirmation-{leader}")
}

fn pairs(played: &MatchReport) -> Pentanomial {
    Pentanomial::new(played.first.strength.pentanomial)
}

fn is_settled(played: &MatchReport) -> bool {
    played.first.games >= FEWEST_CONFIRMING_GAMES && pairs(played).is_gain_settled()
}

/// Adds what the games under `folder` show, if a budget was given, and writes `best.toml`. Returns how they ended.
pub(super) fn conclude(sweep: &mut Sweep, folder: &RunFolder) -> Result<Status> {
    let budget = Budget::read(folder)?;
    let Some(Standing { plan, race, games, is_finished, mut notes, mut status }) = standing(folder)? else {
        sweep.choice = budget.is_granted().then(|| Choice { is_partial: true, ..Choice::default() });
        return Ok(Status::Done);
    };
    for (engine, place) in plan.places.iter().enumerate().filter_map(|(engine, place)| Some((engine, (*place)?))) {
        let point =
            sweep.points.get_mut(place).context("the race's run.json is damaged: its engines are not the grid's")?;
        (point.race_games, point.race_elo) = (Some(race.games_of(engine)), race.elo(engine));
    }
    let (leader, mut confirmation) = (race.leader(), None);
    let mut is_partial = !is_finished || (leader != DEFAULT && !budget.left_of(1.0).is_zero());
    if let Some(stage) = folder.stage(&confirmation_folder(leader))?.filter(|_| is_finished) {
        let (played, of_match) = matches::write_outputs(&stage)?;
        let forfeits = [0, 1].map(|side| played.engines.get(side).map_or(0, |it| it.forfeits));
        let is_sound = (played.faults == 0 || forfeits[0] == 0) && played.failed_pairs == 0;
        notes.extend(played.failure_note().map(|note| format!("In the longer games: {note}")));
        (status, is_partial) = (status.max(of_match), played.partial);
        confirmation = Some(Confirmation {
            is_gain: !is_partial && is_sound && pairs(&played).shown_change() == Some(Ordering::Greater),
            is_sound,
            forfeits_of_default: if played.faults > 0 { forfeits[1] } else { 0 },
            limits: played.engines.last().map(|default| default.limits.clone()).unwrap_or_default(),
            folder: confirmation_folder(leader),
            results: played.first,
        });
    }
    let is_gain = confirmation.as_ref().is_some_and(|it| it.is_gain);
    let (default, limits) = plan.games.player(DEFAULT);
    sweep.choice = Some(Choice {
        default,
        limits,
        games,
        leader: plan.places[leader].filter(|_| leader != DEFAULT),
        rivals: race
            .rivals_of(leader)
            .into_iter()
            .filter(|&it| it != DEFAULT)
            .filter_map(|it| plan.places[it])
            .collect(),
        confirmation,
        is_partial,
        notes,
    });
    if is_partial {
        folder.output().remove(BEST)?;
    } else {
        let (best, remark) =
            if is_gain { (leader, None) } else { (DEFAULT, Some("The default, since no gain was shown.")) };
        let engine = Spec::parse(&plan.specs[best], plan.games.game())?;
        folder.output().write(BEST, engine_file::text(&engine, remark)?)?;
    }
    Ok(status)
}
