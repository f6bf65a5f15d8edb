//! The one table of what differs between games. Other code reads it, and does not ask which game it has.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{Log, excerpt};
use crate::formats::{self, Format, Request};
use crate::{GameKind, GameRecord, ReadError, Side};

/// Tells a file's format from its first few megabytes.
type Recognise = fn(&str, Request, &mut Log) -> Result<Box<dyn Format>, ReadError>;

/// What plybench must know about a game, beside its rules.
///
/// ```
/// let game: plybench_positions::GameKind = "Connect6".parse()?;
/// assert_eq!(game.facts().record_extension, "sgf");
/// # Ok::<(), plybench_positions::UnknownGame>(())
/// ```
pub struct GameFacts {
    /// Its name in options and result files.
    pub name: &'static str,
    /// Its name inside a sentence.
    pub title: &'static str,
    /// Who starts.
    pub first_to_move: Side,
    /// Whether one move number stands for a move of each side.
    pub numbers_move_pairs: bool,
    /// Whether a position is written as the moves that led to it, and not as a board.
    pub writes_position_as_moves: bool,
    /// The extension of a file of [`GameRecord::text`].
    pub record_extension: &'static str,
    /// What 100 points of score are called, if all engines agree on a unit.
    pub score_unit: Option<&'static str>,
    /// Whether matches end games early on the engines' scores, unless told otherwise.
    pub adjudicates_by_score: bool,
    /// Whether an announced mate must be shown by its line, and a short one hold against every move. A search that
    /// proves wins by threats leaves those out of its lines.
    pub mates_are_proved: bool,
    /// The score, in points, past which a game is as good as won.
    pub decisive_score: i32,
    /// The depth without a limit: deep enough for pruning to show, and quick without it.
    pub usual_depth: u32,
    /// The preset that is used when no engine is named.
    pub usual_engine: &'static str,
    /// Whether the bundled models of historical machines play it.
    pub has_historical_machines: bool,
    pub(crate) suite: &'static [u8],
    pub(crate) large_suite: Option<&'static [u8]>,
    pub(crate) book: &'static [u8],
    /// The book for `--chess960`.
    pub(crate) shuffled_starts: Option<fn() -> String>,
    pub(crate) recognise: Recognise,
    write_game: fn(&GameRecord) -> String,
}

static CHESS: GameFacts = GameFacts {
    name: "chess",
    title: "chess",
    first_to_move: Side::White,
    numbers_move_pairs: true,
    writes_position_as_moves: false,
    record_extension: "pgn",
    score_unit: Some("pawns"),
    adjudicates_by_score: true,
    mates_are_proved: true,
    decisive_score: 800,
    usual_depth: 6,
    usual_engine: "modern",
    has_historical_machines: true,
    suite: include_bytes!("../data/middlegames.epd"),
    large_suite: Some(include_bytes!("../data/large.epd")),
    book: include_bytes!("../data/openings.epd"),
    shuffled_starts: Some(crate::chess::fen::chess960_starts),
    recognise: formats::chess::recognise,
    write_game: |game| formats::chess::pgn::PGN.write(game),
};

static CONNECT6: GameFacts = GameFacts {
    name: "connect6",
    title: "Connect6",
    first_to_move: Side::Black,
    numbers_move_pairs: false,
    writes_position_as_moves: true,
    record_extension: "sgf",
    score_unit: None,
    adjudicates_by_score: false,
    mates_are_proved: false,
    decisive_score: 2000,
    usual_depth: 3,
    usual_engine: "alphabeta",
    has_historical_machines: false,
    suite: include_bytes!("../data/connect6-suite.txt"),
    large_suite: None,
    book: include_bytes!("../data/connect6-openings.txt"),
    shuffled_starts: None,
    recognise: formats::connect6::recognise,
    write_game: formats::connect6::sgf::write,
};

static CHECKERS: GameFacts = GameFacts {
    name: "checkers",
    title: "checkers",
    first_to_move: Side::Black,
    numbers_move_pairs: true,
    writes_position_as_moves: false,
    record_extension: "pdn",
    score_unit: Some("men"),
    adjudicates_by_score: false,
    mates_are_proved: false,
    decisive_score: 400,
    usual_depth: 8,
    usual_engine: "lmr",
    has_historical_machines: false,
    suite: include_bytes!("../data/checkers-suite.txt"),
    large_suite: None,
    book: include_bytes!("../data/checkers-openings.txt"),
    shuffled_starts: None,
    recognise: formats::checkers::recognise,
    write_game: |game| formats::checkers::PDN.write(game),
};

impl GameKind {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Chess, Self::Connect6, Self::Checkers];

    /// This game's row of the table.
    pub const fn facts(self) -> &'static GameFacts {
        match self {
            Self::Chess => &CHESS,
            Self::Connect6 => &CONNECT6,
            Self::Checkers => &CHECKERS,
        }
    }
}

impl GameRecord {
    /// The record in its game's file format, such as PGN. Records written one after another make a valid file.
    pub fn text(&self) -> String {
        (self.end().game().facts().write_game)(self)
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

/// A name that no game has.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a game; the games are {}", excerpt(.0), GameKind::ALL.iter().map(|game| game.facts().name).collect::<Vec<_>>().join(", "))]
pub struct UnknownGame(String);

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        let known = Self::ALL.iter().copied().find(|game| game.facts().name.eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownGame(name.to_owned()))
    }
}
