//! Records of whole games, in any game.

use crate::{Move, MoveError, Position, Side};

/// How a recorded game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    /// This side won.
    Win(Side),
    /// It was drawn.
    Draw,
    /// It was not finished, or the record does not say.
    #[default]
    Unknown,
}

impl GameResult {
    /// The result as PGN spells it, White's score first: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn text(self) -> &'static str {
        match self {
            Self::Win(Side::White) => "1-0",
            Self::Win(Side::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// The same with the score of `first` first.
    pub(crate) fn text_for(self, first: Side) -> &'static str {
        if first == Side::White { self.text() } else { self.swapped().text() }
    }

    #[must_use]
    pub(crate) fn swapped(self) -> Self {
        if let Self::Win(side) = self { Self::Win(side.opponent()) } else { self }
    }
}

/// One move of a recorded game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The move.
    pub played: Move,
    /// The comment after it.
    pub comment: Option<String>,
    /// The line of the file that it was read from, or 0.
    pub line: usize,
}

/// A game: its tags, where it began, and its moves, all legal.
///
/// ```
/// use plybench_positions::{GameKind, GameRecord, GameResult, Position};
///
/// let mut game = GameRecord::new(Position::start(GameKind::Chess));
/// game.set_tag("White", "Kaissa");
/// game.push(game.end().parse_move("e2e4")?, Some("book".into()))?;
/// game.result = GameResult::Draw;
/// assert!(game.text().ends_with("1. e4 {book} 1/2-1/2\n\n"));
/// # Ok::<(), plybench_positions::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// The line of the file on which it starts, or 0.
    pub line: usize,
    /// Its place among the games of its file, from 1, or 0. Those that were skipped count too.
    pub number: usize,
    /// Names and values, under PGN's names (`White`, `Black`, `Event`, `Date`) in every game.
    pub tags: Vec<(String, String)>,
    /// How it ended. This, and not a `Result` tag, is what gets written.
    pub result: GameResult,
    turns: Vec<Turn>,
    end: Position,
}

impl GameRecord {
    /// A game that has reached `position`. The moves that led there, such as an opening's, are its first moves.
    pub fn new(position: Position) -> Self {
        let turns = position.moves().into_iter().map(|played| Turn { played, comment: None, line: 0 }).collect();
        Self { line: 0, number: 0, tags: Vec::new(), result: GameResult::Unknown, turns, end: position }
    }

    /// The position before the first move.
    pub fn setup(&self) -> Position {
        self.end.setup()
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The moves, in order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Each move, with the position in which it was played.
    pub fn steps(&self) -> impl Iterator<Item = (Position, &Turn)> {
        self.turns.iter().scan(self.setup(), |position, turn| {
            let before = position.clone();
            position.play(turn.played).ok()?;
            Some((before, turn))
        })
    }

    /// The result that the rules give its last position, if that ends the game.
    pub(crate) fn result_on_board(&self) -> Option<GameResult> {
        self.end.outcome().map(|outcome| outcome.winner.map_or(GameResult::Draw, GameResult::Win))
    }

    /// Adds a move, or refuses an illegal one.
    pub fn push(&mut self, played: Move, comment: Option<String>) -> Result<(), MoveError> {
        self.push_turn(Turn { played, comment, line: 0 })
    }

    pub(crate) fn push_turn(&mut self, turn: Turn) -> Result<(), MoveError> {
        self.end.play(turn.played)?;
        self.turns.push(turn);
        Ok(())
    }

    /// Adds to the comment of the last move, if there is a move.
    pub fn annotate(&mut self, comment: &str) {
        match self.turns.last_mut().map(|turn| &mut turn.comment) {
            Some(Some(earlier)) => earlier.extend([" ", comment]),
            Some(empty) => *empty = Some(comment.to_owned()),
            None => {}
        }
    }

    /// A tag's value. The name's letter case does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Adds or replaces a tag.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// Who played a side, or `?`.
    pub fn player(&self, side: Side) -> &str {
        let name = self.tag(side.name());
        name.filter(|name| !name.is_empty()).unwrap_or("?")
    }
}
