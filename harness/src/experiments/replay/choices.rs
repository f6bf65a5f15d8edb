//! What each machine or engine chose, beside what was played.

use anyhow::Result;
use plybench_engines::{MAX_DEPTH, Score};
use plybench_positions::{Position, Side};
use plybench_reports::format::{count, counted};
use plybench_reports::page::viewer::NamedMove;
use plybench_reports::replay::{Choice, Ply, ReplayReport, ReplayedGame, Replayer};
use plybench_reports::run::RunReport;

use super::selection::move_number;
use super::{Replay, ReplayedAs};
use crate::measure::{Measurement, Search, named_move};
use crate::runner::JobFailure;

impl Replay {
    pub(super) fn report_of(&self, measurement: &Measurement, searches: RunReport) -> Result<ReplayReport> {
        let (plan, facts) = (&self.plan, self.plan.game.facts());
        let replayers = self.replayers.iter().map(|replayer| Replayer {
            name: replayer.name(plan).to_owned(),
            model: replayer.model().cloned(),
            also_stands_for: Vec::new(),
        });
        let (games, mut moves) = (counted(self.games.len(), "game"), counted(plan.positions(), "move"));
        let has_result = |&at: &usize| (0..plan.engines.len()).any(|engine| measurement.search(engine, at).is_some());
        let replayed = (0..plan.positions()).filter(has_result).count();
        if replayed < plan.positions() {
            moves = format!("{} of {moves}", count(replayed as u64));
        }
        Ok(ReplayReport {
            game: facts.name.to_owned(),
            white_starts: facts.first_to_move == Side::White,
            score_unit: facts.score_unit,
            largest_score: facts.decisive_score,
            source: plan.describe_suites(),
            headline: format!("{games}{}, {moves} replayed", plan.skipped_note()),
            move_time: self.move_time,
            replayers: replayers.collect(),
            games: self.replayed_games(measurement)?,
            searches,
            partial_note: measurement.partial_note(),
        })
    }

    fn replayed_games(&self, measurement: &Measurement) -> Result<Vec<ReplayedGame>> {
        let (facts, mut searched, mut games) = (self.plan.game.facts(), 0..self.plan.positions(), Vec::new());
        for recorded in &self.games {
            let record = recorded.record(self.plan.game)?;
            let plies = record.steps().enumerate().map(|(index, (position, turn))| {
                let (played, mover) = (named_move(&position, turn.played), position.side_to_move());
                let choices =
                    recorded.searched.binary_search(&index).ok().and_then(|_| searched.next()).map(|number| {
                        let answer = |it: &ReplayedAs| {
                            Some(choice(it, measurement.result(it.searcher(), number)?, &position, &played))
                        };
                        self.replayers.iter().map(answer).collect()
                    });
                Ply {
                    position: position.text(),
                    number: move_number(&position),
                    is_reply: facts.numbers_move_pairs && mover != facts.first_to_move,
                    is_white: mover == Side::White,
                    label: position.turn_label() + &played.name,
                    played,
                    choices: choices.unwrap_or_default(),
                }
            });
            games.push(ReplayedGame { plies: plies.collect(), end: record.end().text(), ..recorded.game.clone() });
        }
        Ok(games)
    }
}

fn choice(
    replayer: &ReplayedAs,
    result: Result<&Search, &JobFailure>,
    position: &Position,
    played: &NamedMove,
) -> Choice {
    let search = match result {
        Ok(search) => search,
        Err(failure) => return Choice { failure: Some(failure.status.clone()), ..Choice::default() },
    };
    let budget = replayer.model().map(|model| model.budget);
    let (text, score, depth, nodes) = match budget {
        // A machine plays the move of its last whole iteration, however far a faster one took the shared search.
        Some(budget) if search.iterations.iter().any(|step| step.nodes.is_some()) => {
            let step = search.iterations.iter().rfind(|step| step.nodes.is_some_and(|nodes| nodes <= budget));
            step.map_or((None, None, Some(0), None), |it| (it.best_move(), it.score, Some(it.depth), it.nodes))
        }
        _ => (search.best_move.as_deref(), search.score, search.depth(), search.nodes),
    };
    let chosen = text.and_then(|text| position.parse_move(text).ok()).map(|chosen| named_move(position, chosen));
    let ended = search.found_mate() || search.depth() >= Some(MAX_DEPTH);
    Choice {
        failure: None,
        agrees: chosen.as_ref() == Some(played),
        chosen,
        depth,
        nodes,
        score: score.map(|(Score::Cp(number) | Score::Mate(number))| number),
        is_mate: matches!(score, Some(Score::Mate(_))),
        capped: !ended && budget.zip(search.nodes).is_some_and(|(budget, nodes)| nodes < budget),
    }
}
