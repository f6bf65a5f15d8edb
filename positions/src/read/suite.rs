//! Suites of positions, from files of positions or of games.

use std::ops::ControlFlow;

use super::{Offer, Reader, stop_if, too_many};
use crate::text::Stream;
use crate::{GameKind, GameRecord, ReadError, Record, Warnings};

/// The positions of one file.
///
/// ```
/// use plybench_positions::{GameKind, Suite};
///
/// let epd = b"6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id \"back rank\";\n8/8/8 w - -\n";
/// let suite = Suite::parse("mates.epd", epd, GameKind::Chess)?;
/// assert_eq!(suite.records[0].id.as_deref(), Some("back rank"));
/// assert!(suite.warnings.diagnostics[0].to_string().starts_with("mates.epd:2: "));
/// # Ok::<(), plybench_positions::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The file, as the caller named it.
    pub name: String,
    /// The positions that could be read, at least one.
    pub records: Vec<Record>,
    /// What was repaired or skipped.
    pub warnings: Warnings,
}

impl Suite {
    /// The most positions that are kept in memory.
    pub const MAX_POSITIONS: usize = 10_000_000;

    /// A suite of what a [`Reader`] found.
    pub fn new(name: &str, records: Vec<Record>, warnings: Warnings) -> Self {
        Self { name: name.to_owned(), records, warnings }
    }

    /// Reads positions or games from memory; `name` is the file's name in messages. A game gives every position in it,
    /// with the move played as the best move.
    ///
    /// A bad line is reported and left out; a file with no usable position is an error.
    pub fn parse(name: &str, bytes: &[u8], game: GameKind) -> Result<Self, ReadError> {
        let mut records = Vec::new();
        let warnings = Reader::new(game).offers_of(Stream::new(name, bytes), |make| {
            records.push(make());
            stop_if(records.len() > Self::MAX_POSITIONS)
        })?;
        if records.len() > Self::MAX_POSITIONS {
            return Err(too_many(name, format_args!("{} positions; split it", Self::MAX_POSITIONS)));
        }
        Ok(Self::new(name, records, warnings))
    }

    /// The suite that is used when none is given.
    pub fn bundled(game: GameKind) -> Self {
        Self::parse("bundled", game.facts().suite, game).expect("a test reads the bundled suites")
    }

    /// The name of [`large`](Self::large), which the commands take in place of a file.
    pub const LARGE: &str = "bundled:large";

    /// A thousand positions from games, with points for their moves, if the game has such a suite.
    pub fn large(game: GameKind) -> Option<Self> {
        Some(Self::parse(Self::LARGE, game.facts().large_suite?, game).expect("a test reads the bundled suites"))
    }
}

impl GameRecord {
    /// The position before each move, with that move as the best; or the only position of a game with no moves.
    pub fn positions(&self) -> Vec<Record> {
        let mut records = Vec::new();
        let _ = self.offer_positions(|make| {
            records.push(make());
            ControlFlow::Continue(())
        });
        records
    }

    pub(super) fn offer_positions(&self, mut take: impl FnMut(Offer<'_>) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.turns().is_empty() {
            return take(&mut || Record { id: Some(title(self)), ..Record::new(self.line, self.end().clone()) });
        }
        let (mut begun, mut played) = (None, 0);
        self.turns().iter().enumerate().try_for_each(|(ply, turn)| {
            take(&mut || {
                let (title, position) = begun.get_or_insert_with(|| (title(self), self.setup()));
                for turn in &self.turns()[std::mem::replace(&mut played, ply)..ply] {
                    position.play(turn.played).expect("a record holds only legal moves");
                }
                *position = position.clone().without_distant_past();
                let id = Some(format!("{title}, move {}", position.turn_label()));
                Record { id, bm: vec![turn.played], ..Record::new(turn.line, position.clone()) }
            })
        })
    }
}

fn title(game: &GameRecord) -> String {
    // Each position repeats the names, so their length is bounded.
    let (number, first) = (game.number, game.end().game().facts().first_to_move);
    match [first, first.opponent()].map(|side| game.player(side)) {
        ["?", "?"] => format!("game {number}"),
        [first, second] => format!("game {number} ({first:.40} v {second:.40})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bundled_files_read_without_a_warning() {
        let games = || GameKind::ALL.iter().copied();
        for book in games().map(|game| Reader::new(game).book(None, None, None).unwrap()) {
            assert_eq!((book.warnings.count(), book.left_out), (0, 0));
        }
        for suite in games().map(Suite::bundled).chain(games().filter_map(Suite::large)) {
            assert_eq!(suite.warnings.diagnostics, []);
            assert!(suite.records.iter().all(|record| record.position.outcome().is_none()));
        }
    }
}
