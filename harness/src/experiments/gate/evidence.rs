//! What a gate's finished stages show, and which stage is needed next.

use anyhow::Result;
use plybench_reports::matches::MatchReport;

use super::speed::Speed;
use super::{BASE, CANDIDATE, Gate, verdict};
use crate::matches;
use crate::measure::{Measurement, Repeatability, SavedIteration, Search};
use crate::runner::RunFolder;

/// Engines that spend this many times more or less of their clocks cannot be compared by nodes.
const TIME_USE_MARGIN: f64 = 1.5;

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
}

impl Stage {
    pub(super) const MATCHES: [Self; 3] = [Self::Mirror, Self::Clock, Self::Games];

    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Speed => "speed",
            Self::Mirror => "equal-effort",
            Self::Clock => "clock",
            Self::Games => "games",
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Speed => "Measuring the speeds",
            Self::Mirror => "The searches agree; trying whether whole games do",
            Self::Clock => "A few games on a clock",
            Self::Games => "Games decide",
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
        let may_play = !self.gate.budget.is_zero() && verdict::forfeits(&self.all_matches()).is_none();
        let needs_games = !self.is_same_search() || self.spends_time_differently();
        let needed = [
            (Stage::Speed, true),
            (Stage::Mirror, may_play && self.is_same_search()),
            (Stage::Clock, may_play && !(needs_games && self.gate.length.nodes().is_none())),
            (Stage::Games, may_play && needs_games),
        ];
        needed.into_iter().find(|(stage, is_needed)| *is_needed && !self.finished.contains(stage)).map(|it| it.0)
    }

    pub(super) fn played(&self, stage: Stage) -> Option<&MatchReport> {
        self.matches.iter().find(|(played, report)| *played == stage && report.first.games > 0).map(|it| &it.1)
    }

    pub(super) fn all_matches(&self) -> Vec<&MatchReport> {
        self.matches.iter().map(|(_, report)| report).collect()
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
        let time = |side: usize| self.played(Stage::Clock)?.engines.get(side)?.mean_time_ms;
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
