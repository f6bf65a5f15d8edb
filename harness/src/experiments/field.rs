//! Several forms of one engine, set up to play at equal effort under a budget, as `check --base` has two play.

use std::time::Duration;

use anyhow::{Result, anyhow};
use plybench_engines::Limits;

use super::budget::Budget;
use super::gate::{self, GameLength, Speed, speed};
use crate::matches::{Allowance, Book, Player};
use crate::measure::{Contender, Measurement};
use crate::runner::{RunFolder, RunOptions, indented};

const POSITIONS: usize = 64;
/// The most time to measure one speed, and the share of the budget that all together may take besides it.
const TIME_FOR_A_SPEED: Duration = Duration::from_secs(3);
const SHARE_FOR_SPEEDS: f64 = 0.1;

/// The games that `--budget` asks for.
pub(crate) struct BudgetedGames {
    pub(crate) budget: Duration,
    /// That of the engine as it was given.
    pub(crate) allowance: Allowance,
    pub(crate) book: Book,
}

/// Refuses, before any search, an engine that all the others would have to play and that cannot start.
pub(crate) fn check_opponent(engine: &Contender) -> Result<()> {
    engine.spec.identify().map(drop).map_err(|failure| {
        let (name, transcript) = (&engine.name, indented(&failure.transcript));
        anyhow!("--budget needs `{name}` as the opponent, and it cannot start: {}{transcript}", failure.message)
    })
}

/// Leaves out the engines, each with its place in `searches`, that have no result on any position. Returns whether the
/// first is left with someone to play.
pub(super) fn keep_working(engines: &mut Vec<(Option<usize>, Contender)>, searches: &Measurement) -> bool {
    let works = |(place, _): &(Option<usize>, Contender)| place.is_none_or(|it| searches.searches(it).next().is_some());
    let has_first = works(&engines[0]);
    engines.retain(works);
    if !has_first || engines.len() < 2 {
        let failing = if has_first { "every variant" } else { "the engine as it was given" };
        log::warn!("no games are played, since {failing} failed on every position");
    }
    has_first && engines.len() >= 2
}

impl BudgetedGames {
    /// The folder's account. It starts afresh if games that went wrong are to be played again.
    pub(super) fn grant(&self, folder: &RunFolder, has_faults: bool, options: &RunOptions) -> Result<Budget> {
        let budget = Budget::grant(folder, self.budget)?;
        if has_faults && options.retry_failed { budget.renew(folder) } else { Ok(budget) }
    }

    /// Under a limit on nodes, each engine gets as many as take it as long as the first one's take that. Their speeds
    /// are measured once, in folders under `speeds`.
    pub(super) fn players(
        &self,
        engines: &[Contender],
        speeds: &str,
        folder: &RunFolder,
        options: &RunOptions,
    ) -> Result<Vec<Player>> {
        let player = |(engine, allowance): (&Contender, Allowance)| Player {
            name: engine.name.clone(),
            ..Player::sharing(engine.spec.clone().for_games(), allowance)
        };
        Ok(engines.iter().zip(self.allowances(engines, speeds, folder, options)?).map(player).collect())
    }

    fn allowances(
        &self,
        engines: &[Contender],
        speeds: &str,
        folder: &RunFolder,
        options: &RunOptions,
    ) -> Result<Vec<Allowance>> {
        let is_scaled = !self.allowance.is_timed() && !engines.iter().any(|engine| engine.spec.has_limits());
        let Some(nodes) = self.allowance.limits.nodes.filter(|_| is_scaled) else {
            return Ok(vec![self.allowance; engines.len()]);
        };
        let (positions, specs) =
            (gate::positions(engines[0].spec.game(), POSITIONS), engines.iter().map(|it| &it.spec));
        if let (length, Some(why)) = GameLength::Nodes(nodes).possible_for(specs, &positions, &options.stop) {
            log::info!("The games have a clock, as {why}.");
            return Ok(vec![Allowance::of_clock(length.clock()); engines.len()]);
        }
        let tasks: Vec<_> = positions.records.iter().map(|record| (&record.position, Limits::nodes(nodes))).collect();
        let longest = self.budget.mul_f64(SHARE_FOR_SPEEDS / engines.len() as f64).min(TIME_FOR_A_SPEED);
        let mut allowances = vec![self.allowance];
        for (number, engine) in engines.iter().enumerate().skip(1) {
            let name = format!("{speeds}/{number}");
            let rounds = || RunFolder::read(&folder.path().join(&name));
            if !rounds().and_then(|rounds| rounds.is_finished()).unwrap_or(false) {
                options.announce(&format!("Measuring speed {number} of {}", engines.len() - 1));
                let pair = [engine.clone(), engines[0].clone()];
                speed::measure(&pair, &tasks, longest, &options.stage(folder.path(), &name))?;
            }
            options.go_on()?;
            let speed = Speed::read(&rounds()?)?;
            allowances.push(Limits::nodes(speed.shares(nodes)[0]).into());
        }
        Ok(allowances)
    }
}
