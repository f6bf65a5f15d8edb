//! `check --base`: is an engine weaker than its base? It takes the cheapest way to a true answer.
//!
//! Its own jobs are searches of a suite, which show whether the search has changed. Each later [`Stage`] has a run folder
//! inside its own. `evidence` reads them and says which are due, and `verdict` concludes.

mod evidence;
mod forfeits;
mod length;
pub(crate) mod speed;
mod stage;
mod verdict;

use std::time::{Duration, Instant};

use anyhow::Result;
use plybench_engines::{Limits, Spec};
use plybench_positions::{GameKind, Suite};
use serde::{Deserialize, Serialize};

use evidence::Evidence;
pub(crate) use evidence::are_alike;
pub(crate) use length::GameLength;
pub(crate) use speed::{Speed, SpeedRounds};
use stage::Stage;
pub(crate) use verdict::verdict_of_lead;

use super::budget::Budget;
use crate::matches::{Allowance, Book, Openings, Player, Tournament};
use crate::measure::{Bench, Contender, Plan, PositionSet, Repeatability, searches_of_plan};
use crate::runner::{RunFolder, RunOptions};

/// The engines' numbers, in searches and in games.
const CANDIDATE: usize = 0;
const BASE: usize = 1;
const POSITIONS: usize = 64;
const TIME_FOR_SPEED: Duration = Duration::from_secs(25);

/// A check against a base, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Gate {
    plan: Plan,
    repeatability: [Repeatability; 2],
    length: GameLength,
    /// Why the games are on a clock, if the user did not ask for one.
    why_on_clock: Option<String>,
    /// Whether a SPEC has limits, which take the place of the games' length.
    has_own_limits: bool,
    book: Openings,
}

searches_of_plan!(Gate, "check-base", plan);

impl Gate {
    pub(crate) const USUAL_BUDGET: Duration = Duration::from_secs(600);
}

/// The positions on which searches and speeds are compared.
pub(crate) fn positions(game: GameKind, count: usize) -> PositionSet {
    PositionSet::of(vec![Suite::large(game).unwrap_or_else(|| Suite::bundled(game))], game, Some(count))
}

/// Two engines, ready to be compared.
pub(crate) struct Rivals {
    gate: Gate,
    contenders: [Contender; 2],
    positions: PositionSet,
    book: Book,
}

impl Rivals {
    /// Tries the engines out: whether they obey a limit on nodes, and whether they repeat their searches.
    pub(crate) fn new(
        [candidate, base]: [Spec; 2],
        wanted: GameLength,
        book: Book,
        options: &RunOptions,
    ) -> Result<Self> {
        let game = candidate.game();
        let positions = positions(game, POSITIONS);
        let (length, why_on_clock) = wanted.possible_for([&candidate, &base], &positions, &options.stop);
        let mut contenders = [candidate, base].map(|spec| Contender::new(spec, length.trial_limits(game)));
        if contenders[BASE].name == contenders[CANDIDATE].name {
            contenders[BASE].name += " (base)";
        }
        let mut repeatability = [Repeatability::Repeats; 2];
        for (contender, found) in contenders.iter_mut().zip(&mut repeatability) {
            *found = contender.make_repeatable(&positions, &options.stop)?;
            contender.limits = contender.spec.limits_or(length.suite_limits());
        }
        let plan = Bench::new(contenders.to_vec(), &positions)?.plan().clone();
        let has_own_limits = contenders.iter().any(|contender| contender.spec.has_limits());
        let gate = Gate { plan, repeatability, length, why_on_clock, has_own_limits, book: book.record() };
        Ok(Self { gate, contenders, positions, book })
    }

    /// Does the stages that the run folder lacks, with `for_games` in all for their games.
    pub(crate) fn record(&self, for_games: Duration, options: &RunOptions) -> Result<RunFolder> {
        options.announce("Comparing the two searches");
        let folder = Bench::new(self.contenders.to_vec(), &self.positions)?.record(&self.gate, options)?;
        let mut budget = Budget::grant(&folder, for_games)?;
        let mut evidence = Evidence::read(&self.gate, &folder)?;
        let is_retried = |evidence: &Evidence<'_>, stage| options.retry_failed && evidence.has_faults(stage);
        if Stage::ALL.into_iter().any(|stage| is_retried(&evidence, stage)) {
            budget = budget.renew(&folder)?;
        }
        for stage in Stage::ALL {
            if options.is_stopped() || !(evidence.is_due(stage) || is_retried(&evidence, stage)) {
                continue;
            }
            options.announce(stage.title());
            let options = &options.stage(folder.path(), stage.folder());
            match stage {
                Stage::Speed => speed::measure(&self.contenders, &self.speed_tasks(&evidence), TIME_FOR_SPEED, options),
                _ => budget
                    .spend(&folder, stage.share_of_budget(), options, |end| self.play(stage, &evidence, end, options)),
            }?;
            evidence = Evidence::read(&self.gate, &folder)?;
        }
        Ok(folder)
    }

    fn speed_tasks(&self, evidence: &Evidence<'_>) -> Vec<speed::Task<'_>> {
        evidence
            .pairs()
            .filter_map(|(at, pair)| speed::task(&self.positions.records[at], pair, self.gate.length))
            .collect()
    }

    fn play(&self, stage: Stage, evidence: &Evidence<'_>, deadline: Instant, options: &RunOptions) -> Result<()> {
        let on_clock = [Allowance::of_clock(self.gate.length.clock()); 2];
        let allowances = match (stage, self.gate.length.nodes()) {
            (Stage::Clock, _) => [Allowance::of_clock(length::short_clock()); 2],
            (Stage::Mirror, nodes) => [nodes.map_or(Limits::depth(evidence.usual_depth()), Limits::nodes).into(); 2],
            (_, Some(nodes)) if !evidence.spends_time_differently() => {
                let factor = if stage == Stage::LongerGames { Allowance::CONFIRMING_FACTOR.into() } else { 1 };
                evidence.speed.shares(nodes.saturating_mul(factor)).map(|share| Limits::nodes(share).into())
            }
            _ => on_clock,
        };
        let player = |side: usize| Player {
            name: self.contenders[side].name.clone(),
            ..Player::sharing(self.contenders[side].spec.clone().for_games(), allowances[side])
        };
        let tournament = Tournament::open_ended([CANDIDATE, BASE].map(player), self.book.clone());
        tournament.play_until(deadline, |so_far| stage.is_settled_by(so_far), options)
    }
}
