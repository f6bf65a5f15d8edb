//! Each judged move, from the journal.

use anyhow::{Context, Result};
use plybench_positions::{Move, Phase, Position, Side};
use plybench_reports::judge::LossRow;

use super::Judge;
use crate::experiments::replay::Recorded;
use crate::measure::{Judgement, Measurement, Search};

pub(super) struct JudgedMove {
    pub(super) row: LossRow,
    pub(super) position: Position,
    pub(super) played: Move,
    pub(super) best: Move,
    pub(super) phase: Phase,
    pub(super) needs_history: bool,
}

impl Judge {
    /// In engine order, then suite order.
    pub(super) fn judged_moves(&self, measurement: &Measurement) -> Result<Vec<JudgedMove>> {
        let games: Vec<&Recorded> =
            self.games.iter().flat_map(|game| std::iter::repeat_n(game, game.positions())).collect();
        let files: Vec<&str> = self.plan.suite_of_each_position().collect();
        let mut moves = Vec::new();
        for (engine, entrant) in self.plan.engines.iter().enumerate() {
            for (at, search) in measurement.searches(engine) {
                let Some(judgement) = &search.judgement else { continue };
                let judged = self.judged(search, judgement);
                let mut judged =
                    judged.with_context(|| format!("the journal is damaged at {}", search.subject.label()))?;
                let side = judged.position.side_to_move();
                let mover = games.get(at).map_or(entrant.name.as_str(), |game| player(game, side));
                (judged.row.index, judged.row.engine, judged.row.file) = (at + 1, mover.into(), files[at].into());
                moves.push(judged);
            }
        }
        Ok(moves)
    }

    fn judged(&self, search: &Search, judgement: &Judgement) -> Result<JudgedMove> {
        let game = self.plan.game;
        let (position, _) = Position::parse_repairing(game, &search.subject.position)?;
        let played = position.parse_move(search.best_move.as_deref().unwrap_or_default())?;
        let (best, loss, phase) = (position.parse_move(&judgement.best_move)?, judgement.loss(game), position.phase());
        let row = LossRow {
            position: search.subject.position.clone(),
            played: position.move_text(played),
            best_move: position.move_text(best),
            loss_cp: loss.points as u64,
            loss_score: (loss.expected * 1e6).round() / 1e6,
            mistake: judgement.is_mistake(game),
            phase: phase.name(),
            move_name: position.move_name(played),
            best_name: position.move_name(best),
            score: judgement.score.map(|score| score.to_string()),
            best_score: judgement.best_score.map(|score| score.to_string()),
            reference_depth: judgement.depth,
            id: search.subject.label(),
            ..LossRow::default()
        };
        Ok(JudgedMove { row, position, played, best, phase, needs_history: judgement.needs_history })
    }
}

fn player(game: &Recorded, side: Side) -> &str {
    match game.player(side) {
        "?" => side.name(),
        name => name,
    }
}
