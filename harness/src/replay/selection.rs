//! Which games, and which of their moves, are replayed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plybench_positions::{GameRecord, Position, Side};
use plybench_reports::format::{self, counted};

use super::Game;

const PLAYERS_SHOWN: usize = 12;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Selection")]
pub(crate) struct Selection {
    /// Only these games of the file, such as 3 or 1,4-6
    #[arg(long, value_name = "LIST", value_parser = range, value_delimiter = ',')]
    games: Vec<RangeInclusive<usize>>,
    /// Only the moves with these numbers, such as 34 or 10-
    #[arg(long, value_name = "LIST", value_parser = range, value_delimiter = ',')]
    moves: Vec<RangeInclusive<usize>>,
    /// Only the moves of players whose names hold this text
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the moves of one side
    #[arg(long, ignore_case = true, value_parser = side_parser())]
    side: Option<Side>,
}

fn side_parser() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new(["white", "black"])
        .map(|name| if name.eq_ignore_ascii_case("white") { Side::White } else { Side::Black })
}

fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
    let (first, last) = match text.split_once('-') {
        Some((first, "")) => (number(first), Some(usize::MAX)),
        Some((first, last)) => (number(first), number(last)),
        None => (number(text), number(text)),
    };
    let range = first.zip(last).map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or_else(|| "expected a number from 1, or a rising range such as 4-6 or 10-".into())
}

fn holds(ranges: &[RangeInclusive<usize>], number: usize) -> bool {
    ranges.is_empty() || ranges.iter().any(|range| range.contains(&number))
}

/// The number of the move that is about to be played.
pub(super) fn move_number(position: &Position) -> usize {
    position.turn_label().trim_end_matches('.').parse().unwrap_or_default()
}

impl Selection {
    /// The games that have a selected move, with at most `most_moves` of those in all. A game of no moves is kept
    /// unless moves were asked for.
    pub(crate) fn apply(&self, records: &[GameRecord], most_moves: Option<usize>) -> Result<Vec<Game>> {
        self.check_against(records)?;
        let whole_games = self.moves.is_empty() && self.player.is_none() && self.side.is_none();
        let (mut games, mut room) = (Vec::new(), most_moves.unwrap_or(usize::MAX));
        for (number, record) in (1..).zip(records).filter(|&(number, _)| holds(&self.games, number)) {
            let plies = record.steps().enumerate().filter(|(_, (position, _))| self.wants(record, position));
            let searched: Vec<_> = plies.map(|(ply, _)| ply).take(room).collect();
            if !searched.is_empty() || (whole_games && room > 0) {
                room -= searched.len();
                games.push(Game::new(number, record, searched));
            }
        }
        ensure!(!games.is_empty(), "no move fits --games, --moves, --player and --side together");
        Ok(games)
    }

    fn wants(&self, record: &GameRecord, position: &Position) -> bool {
        let side = position.side_to_move();
        self.side.is_none_or(|wanted| wanted == side)
            && holds(&self.moves, move_number(position))
            && self.is_player(record.player(side))
    }

    fn is_player(&self, name: &str) -> bool {
        self.player.as_ref().is_none_or(|wanted| name.to_lowercase().contains(&wanted.to_lowercase()))
    }

    fn check_against(&self, records: &[GameRecord]) -> Result<()> {
        for first in self.games.iter().map(RangeInclusive::start) {
            ensure!(
                *first <= records.len(),
                "there is no game {first}: the file has {}",
                counted(records.len(), "game")
            );
        }
        let players: BTreeSet<_> =
            records.iter().flat_map(|record| [Side::White, Side::Black].map(|side| record.player(side))).collect();
        let some: Vec<_> = players.iter().take(PLAYERS_SHOWN).map(|name| format!("`{name:.40}`")).collect();
        let found = players.iter().any(|name| self.is_player(name));
        ensure!(found, "no player's name holds that text; the players include {}", format::list(&some));
        Ok(())
    }
}
