//! What a gate's finished stages show, and which stage is needed next.

use std::cmp::Ordering;

use anyhow::Result;
use plybench_reports::matches::MatchReport;

use super::speed::Speed;
use super::{BASE, CANDIDATE, Gate, forfeits};
use crate::experiments::paired::Paired;
use crate::matches;
use crate::measure::{Measurement, Repeatability, SavedIteration, Search};
use crate::runner::RunFolder;
use crate::stats::Pentanomial;

/// Engines that spend this many times more or less of their clocks cannot be compared by nodes.
const TIME_USE_MARGIN: f64 = 1.5;
/// Fewer longer games than this lose half of a true gain too often.
pub(super) const FEWEST_TO_OVERRULE: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Speed,
    /// A few games at equal effort, which are the same with either colour if the search is. They reach what a suite
    /// does not: endgames, repetitions, and a table that is kept from move to move.
    Mirror,
    /// A few games on a clock, to catch crashes and losses on time.
    Clock,
    /// The games that decide.
    Games,
    /// Short games can reward a search for pruning too much, so such a gain must also hold in longer ones.
    LongerGames,
}

impl Stage {
    pub(super) const MATCHES: [Self; 4] = [Self::Mirror, Self::Clock, Self::Games, Self::LongerGames];

    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Speed => "speed",
            Self::Mirror => "equal-effort",
            Self::Clock => "clock",
            Self::Games => "games",
            Self::LongerGames => "longer-games",
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Speed => "Measuring the speeds",
            Self::Mirror => "The searches agree; trying whether whole games do",
            Self::Clock => "A few games on a clock",
            Self::Games => "Games decide",
            Self::LongerGames => "Trying whether the gain holds in longer games",
        }
    }
}

pub(super) struct Evidence<'a> {
    pub(super) gate: &'a Gate,
    pub(super) searches: Measurement,
    pub(super) speed: Speed,
    finished: Vec<Stage>,
    matches: Vec<(Stage, MatchReport)>,
    are_games_mirrored: bool,
}

impl<'a> Evidence<'a> {
    pub(super) fn read(gate: &'a Gate, folder: &RunFolder) -> Result<Self> {
        let searches = Measurement::read(folder, gate.plan.clone())?;
        let (finished, matches, speed) = (Vec::new(), Vec::new(), Speed::default());
        let mut evidence = Self { gate, searches, speed, finished, matches, are_games_mirrored: true };
        for stage in [Stage::Speed].into_iter().chain(Stage::MATCHES) {
            let Some(folder) = folder.stage(stage.folder())? else { continue };
            if !folder.is_finished()? {
                continue;
            }
            evidence.finished.push(stage);
            match stage {
                Stage::Speed => evidence.speed = Speed::read(&folder)?,
                _ => evidence.matches.push((stage, matches::results(&folder)?)),
            }
            if stage == Stage::Mirror {
                evidence.are_games_mirrored = matches::are_mirrored(&folder)?;
            }
        }
        Ok(evidence)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.searches.partial_note().is_none() && self.next_stage().is_none()
    }

    pub(super) fn next_stage(&self) -> Option<Stage> {
        if self.searches.partial_note().is_some() || self.failure().is_some() {
            return None;
        }
        let may_play = !self.gate.budget.is_zero() && self.too_many_forfeits().is_none();
        let needs_games = !self.is_same_search() || self.spends_time_differently();
        let needed = [
            (Stage::Speed, true),
            (Stage::Mirror, may_play && self.is_same_search()),
            (Stage::Clock, may_play && !(needs_games && self.gate.length.nodes().is_none())),
            (Stage::Games, may_play && needs_games),
            (Stage::LongerGames, may_play && self.has_gained_by_pruning()),
        ];
        needed.into_iter().find(|(stage, is_needed)| *is_needed && !self.finished.contains(stage)).map(|it| it.0)
    }

    pub(super) fn played(&self, stage: Stage) -> Option<&MatchReport> {
        self.matches.iter().find(|(played, report)| *played == stage && report.first.games > 0).map(|it| &it.1)
    }

    /// How the candidate stands to its base, if the games of a stage show it.
    pub(super) fn lead_in(&self, stage: Stage) -> Option<Ordering> {
        Pentanomial::new(self.played(stage)?.first.strength.pentanomial).shown_change()
    }

    pub(super) fn paired(&self) -> Paired<'_> {
        Paired::new((&self.searches, BASE), (&self.searches, CANDIDATE))
    }

    /// Whether the candidate won games that were limited by nodes, and needs fewer nodes for a depth.
    pub(super) fn has_gained_by_pruning(&self) -> bool {
        let prunes_more = || self.paired().nodes_ratio().is_some_and(|ratio| ratio.high < 1.0);
        let is_by_nodes = self.gate.length.nodes().is_some() && !self.spends_time_differently();
        is_by_nodes && self.lead_in(Stage::Games) == Some(Ordering::Greater) && prunes_more()
    }

    /// The longer games decide instead if less than half of the gain is left in them.
    pub(super) fn deciding_stage(&self) -> Stage {
        let elo = |stage| self.played(stage)?.first.strength.elo;
        let has_faded = elo(Stage::LongerGames).zip(elo(Stage::Games)).is_some_and(|(long, short)| long < short / 2.0);
        let are_enough = self.played(Stage::LongerGames).is_some_and(|it| it.first.games >= FEWEST_TO_OVERRULE);
        if has_faded && are_enough { Stage::LongerGames } else { Stage::Games }
    }

    pub(super) fn all_matches(&self) -> impl Iterator<Item = &MatchReport> + Clone {
        self.matches.iter().map(|(_, report)| report)
    }

    pub(super) fn too_many_forfeits(&self) -> Option<String> {
        self.matches.iter().find_map(|(stage, played)| forfeits::too_many(*stage, played))
    }

    /// Why the engines cannot be compared. A base that fails on only some positions must not hold back its repair.
    pub(super) fn failure(&self) -> Option<String> {
        let has_no_result = |engine| self.searches.searches(engine).next().is_none();
        self.failures_of(CANDIDATE).or_else(|| self.failures_of(BASE).filter(|_| has_no_result(BASE)))
    }

    pub(super) fn failures_of(&self, engine: usize) -> Option<String> {
        let (all, name) = (self.gate.plan.positions(), &self.gate.plan.engines[engine].name);
        let failures: Vec<_> = (0..all).filter_map(|position| self.searches.result(engine, position)?.err()).collect();
        let (first, count) = (failures.first()?, failures.len());
        Some(format!("{name} gave no result on {count} of {all} positions ({}: {})", first.status, first.message))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, [&Search; 2])> {
        let pair = |(position, search)| Some((position, [search, self.searches.search(BASE, position)?]));
        self.searches.searches(CANDIDATE).filter_map(pair)
    }

    pub(super) fn is_same_search(&self) -> bool {
        let engines = &self.gate.plan.engines;
        let can_tell = !self.gate.repeatability.contains(&Repeatability::Varies)
            && engines[CANDIDATE].limits == engines[BASE].limits;
        let is_timed = engines[BASE].limits.time.is_some();
        can_tell && self.are_games_mirrored && self.pairs().all(|(_, pair)| are_alike(pair, is_timed))
    }

    /// A depth that takes about as long as a move of the games.
    pub(super) fn usual_depth(&self) -> u32 {
        let without_mate = self.pairs().filter(|(_, pair)| !pair.iter().any(|search| search.found_mate()));
        let mut depths: Vec<_> = without_mate.filter_map(|(_, [one, other])| one.depth().min(other.depth())).collect();
        depths.sort_unstable();
        depths.get(depths.len() / 2).map_or(1, |depth| depth.saturating_sub(2).max(1))
    }

    /// Whether the games on a clock showed a change in time management.
    pub(super) fn spends_time_differently(&self) -> bool {
        let on_clock = self.played(Stage::Clock).filter(|_| !self.gate.has_own_limits);
        let time = |side: usize| on_clock?.engines.get(side)?.mean_time_ms;
        time(CANDIDATE).zip(time(BASE)).is_some_and(|(one, other)| one.max(other) > TIME_USE_MARGIN * one.min(other))
    }
}

/// Under a time limit the faster engine gets further, so only the iterations that both completed can agree.
pub(crate) fn are_alike([one, other]: [&Search; 2], is_timed: bool) -> bool {
    let result = |it: &SavedIteration| (it.nodes, it.score, it.best_move().map(str::to_owned));
    let shared = one.iterations.iter().filter_map(|iteration| Some((iteration, other.at_depth(iteration.depth)?)));
    let end_alike = if is_timed { shared.clone().next().is_some() } else { one.best_move == other.best_move };
    end_alike && shared.into_iter().all(|(one, other)| result(one) == result(other))
}
