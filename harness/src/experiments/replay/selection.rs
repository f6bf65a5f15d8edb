//! Which games, and which of their moves, are replayed.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use anyhow::{Result, ensure};
use plybench_positions::{GameKind, GameRecord, Position, Side, Suite};
use plybench_reports::format::{self, counted};

use super::Recorded;
use crate::measure::Reading;

const PLAYERS_SHOWN: usize = 12;

/// Games and moves by their numbers, a part of a player's name, and a side. What is empty selects all.
pub(crate) struct Selection {
    pub(crate) games: Vec<RangeInclusive<usize>>,
    pub(crate) moves: Vec<RangeInclusive<usize>>,
    pub(crate) player: Option<String>,
    pub(crate) side: Option<Side>,
}

fn holds(ranges: &[RangeInclusive<usize>], number: usize) -> bool {
    ranges.is_empty() || ranges.iter().any(|range| range.contains(&number))
}

/// The number of the move that is about to be played.
pub(super) fn move_number(position: &Position) -> usize {
    position.turn_label().trim_end_matches('.').parse().unwrap_or_default()
}

impl Selection {
    pub(crate) fn is_whole(&self) -> bool {
        self.games.is_empty() && self.takes_whole_games()
    }

    fn takes_whole_games(&self) -> bool {
        self.moves.is_empty() && self.player.is_none() && self.side.is_none()
    }

    /// The games of a file that have a selected move, and the positions before those moves: at most `reading.first`.
    /// A game of no moves is kept unless moves were asked for. Reading stops when no later game can be selected.
    pub(crate) fn read(&self, path: &Path, game: GameKind, reading: &Reading) -> Result<(Vec<Recorded>, Suite)> {
        let whole_games = self.takes_whole_games();
        let last_game = self.games.iter().map(|range| *range.end()).max().unwrap_or(usize::MAX);
        let most = reading.first.unwrap_or(usize::MAX).min(Suite::MAX_POSITIONS + 1);
        let (mut games, mut positions, mut players) = (Vec::new(), Vec::new(), Players::default());
        let (mut read, mut has_selected) = (0, false);
        let warnings = reading.reader(game).games(path, |record| {
            let number = record.number;
            read += 1;
            has_selected |= holds(&self.games, number);
            let names = [Side::White, Side::Black].map(|side| record.player(side));
            let has_player = names.iter().any(|name| self.is_player(name));
            players.add(names, has_player);
            if has_player && holds(&self.games, number) {
                let plies = record.steps().zip(record.positions()).enumerate();
                let wanted = plies.filter(|(_, ((position, _), _))| self.wants(&record, position));
                let (searched, records): (Vec<_>, Vec<_>) =
                    wanted.map(|(ply, (_, position))| (ply, position)).take(most - positions.len()).unzip();
                positions.extend(records);
                if !searched.is_empty() || whole_games {
                    games.push(Recorded::new(number, &record, searched));
                }
            }
            if number >= last_game || positions.len() == most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        reading.report(&warnings.diagnostics, warnings.count())?;
        let (name, limit) = (path.display().to_string(), Suite::MAX_POSITIONS);
        ensure!(positions.len() <= limit, "{name}: more than the limit of {limit} moves; give --games or --first");
        let count = read + warnings.skipped;
        for first in self.games.iter().map(RangeInclusive::start).filter(|_| positions.len() < most) {
            ensure!(*first <= count, "there is no game {first}: the file has {}", counted(count, "game"));
        }
        ensure!(has_selected, "{name}: every game that --games names was skipped");
        let some: Vec<_> = players.some.iter().map(|name| format!("`{name:.40}`")).collect();
        ensure!(players.has_wanted, "no player's name holds that text; the players include {}", format::list(&some));
        ensure!(!games.is_empty(), "no move fits --games, --moves, --player and --side together");
        Ok((games, Suite::new(&name, positions, warnings)))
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
}

/// What is known of the players so far, for the message when none fits.
#[derive(Default)]
struct Players {
    some: BTreeSet<String>,
    has_wanted: bool,
}

impl Players {
    fn add(&mut self, names: [&str; 2], is_wanted: bool) {
        self.has_wanted |= is_wanted;
        self.some.extend(names.map(str::to_owned));
        while self.some.len() > PLAYERS_SHOWN {
            self.some.pop_last();
        }
    }
}
