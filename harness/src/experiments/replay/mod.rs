//! Recorded games, move by move, as machines or engines would have played them.

mod choices;
mod selection;

use std::time::Duration;

use anyhow::{Context, Result};
use plybench_positions::{GameKind, GameRecord, Position, Side};
use plybench_reports::format::one_line;
use plybench_reports::history::Model;
use plybench_reports::replay::ReplayedGame;
use serde::{Deserialize, Serialize};

pub(crate) use self::selection::Selection;
use crate::experiments::{Report, Summary};
use crate::measure::{Measurement, Plan, searches_of_plan, write_tables};
use crate::runner::RunFolder;

/// What `run.json` records of a replay. It holds the games, so that `report` needs no other file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Replay {
    pub(crate) move_time: Duration,
    pub(crate) replayers: Vec<ReplayedAs>,
    pub(crate) games: Vec<Recorded>,
    /// Its positions are the games' searched plies, in order.
    pub(crate) plan: Plan,
}

searches_of_plan!(Replay, "replay", plan);

impl Report for Replay {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let measurement = Measurement::read(folder, self.plan.clone())?;
        let report = self.report_of(&measurement, write_tables(folder, &self.plan)?)?;
        report.write(folder.output())?;
        Ok(Summary::new(measurement.status()).line(report).page(folder.path()))
    }
}

/// Who is asked for a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReplayedAs {
    Machine(Model),
    /// The plan's engine of this number.
    Engine(usize),
}

impl ReplayedAs {
    fn searcher(&self) -> usize {
        match self {
            Self::Machine(model) => model.searcher,
            Self::Engine(number) => *number,
        }
    }

    fn model(&self) -> Option<&Model> {
        match self {
            Self::Machine(model) => Some(model),
            Self::Engine(_) => None,
        }
    }

    fn name<'a>(&'a self, plan: &'a Plan) -> &'a str {
        match self {
            Self::Machine(model) => &model.machine.name,
            Self::Engine(number) => plan.engines.get(*number).map_or("?", |engine| &engine.name),
        }
    }
}

/// A recorded game, and which of its moves are replayed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recorded {
    #[serde(flatten)]
    game: ReplayedGame,
    setup: String,
    /// With spaces between them.
    moves: String,
    /// Counted from 0, and rising.
    searched: Vec<usize>,
}

impl Recorded {
    fn new(number: usize, record: &GameRecord, searched: Vec<usize>) -> Self {
        const MOST_CHARS: usize = 80;
        let brief = |text: &str| one_line(text).chars().take(MOST_CHARS).collect::<String>();
        let known = ["Event", "Date"].map(|tag| record.tag(tag).unwrap_or_default().trim_end_matches(['?', '.']));
        let moves: Vec<_> = record.steps().map(|(position, turn)| position.move_text(turn.played)).collect();
        let game = ReplayedGame {
            number,
            white: brief(record.player(Side::White)),
            black: brief(record.player(Side::Black)),
            occasion: known.into_iter().filter(|text| !text.is_empty()).map(brief).collect::<Vec<_>>().join(", "),
            result: record.result.text().to_owned(),
            ..ReplayedGame::default()
        };
        Self { game, setup: record.setup().text(), moves: moves.join(" "), searched }
    }

    /// How many of the plan's positions are this game's.
    pub(crate) fn positions(&self) -> usize {
        self.searched.len()
    }

    pub(crate) fn player(&self, side: Side) -> &str {
        if side == Side::White { &self.game.white } else { &self.game.black }
    }

    fn record(&self, game: GameKind) -> Result<GameRecord> {
        let damaged = || format!("game {} in run.json is damaged", self.game.number);
        let mut record = GameRecord::new(Position::parse(game, &self.setup).with_context(damaged)?);
        for text in self.moves.split_whitespace() {
            record.end().parse_move(text).and_then(|played| record.push(played, None)).with_context(damaged)?;
        }
        Ok(record)
    }
}
