//! A Connect6 board, and the game that led to it.

use std::fmt;
use std::str::FromStr;

use super::{POINTS, Point, Turn};
use crate::{MoveError, Outcome, Side};

/// How the empty board is written.
const START: &str = "start";

/// A game from the empty board. It is written as its turns, `j10 i9k9`, or `start` if it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    cells: [Option<Side>; POINTS],
    turns: Vec<Turn>,
    winner: Option<Side>,
}

impl Default for Position {
    fn default() -> Self {
        Self { cells: [None; POINTS], turns: Vec::new(), winner: None }
    }
}

impl Position {
    /// The position after `turns`.
    pub fn from_turns(turns: impl IntoIterator<Item = Turn>) -> Result<Self, MoveError> {
        let mut position = Self::default();
        turns.into_iter().try_for_each(|turn| position.play(turn))?;
        Ok(position)
    }

    /// The stone on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Side> {
        self.cells[point.index()]
    }

    /// Every stone, in index order.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        Point::all().filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// The turns played, Black's single stone first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        if self.turns.len().is_multiple_of(2) { Side::Black } else { Side::White }
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.winner.is_some() {
            Some(Outcome { winner: self.winner, reason: "six in a line" })
        } else {
            (self.turns.len() > POINTS / 2).then_some(Outcome { winner: None, reason: "full board" })
        }
    }

    /// Says why a turn is illegal, if it is. After the first turn, one stone is enough only if it wins.
    pub fn check(&self, turn: Turn) -> Result<(), MoveError> {
        let refuse = |cause: &str| Err(MoveError(format!("{turn} is not legal here: {cause}")));
        if self.outcome().is_some() {
            refuse("the game is over")
        } else if let Some(taken) = turn.points().find(|&point| self.stone(point).is_some()) {
            refuse(&format!("{taken} is taken"))
        } else if self.turns.is_empty() && !turn.is_single() {
            refuse("the first turn is one stone")
        } else if !self.turns.is_empty() && turn.is_single() && !self.makes_six(turn.pair().0, self.side_to_move()) {
            refuse("a turn is two stones")
        } else {
            Ok(())
        }
    }

    /// Plays a turn, or refuses an illegal one.
    pub fn play(&mut self, turn: Turn) -> Result<(), MoveError> {
        self.check(turn)?;
        let side = self.side_to_move();
        for point in turn.points() {
            self.cells[point.index()] = Some(side);
            if self.makes_six(point, side) {
                self.winner = Some(side);
            }
        }
        self.turns.push(turn);
        Ok(())
    }

    /// Reads a legal turn.
    pub fn parse_move(&self, text: &str) -> Result<Turn, MoveError> {
        let turn = text.parse()?;
        self.check(turn).map(|()| turn)
    }

    /// Whether a stone of `side` on `point` is one of six or more in a line.
    fn makes_six(&self, point: Point, side: Side) -> bool {
        let run = |right: isize, up: isize| {
            let is_own =
                |steps: &isize| point.offset(right * steps, up * steps).and_then(|p| self.stone(p)) == Some(side);
            (1..6).take_while(is_own).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(right, up)| run(right, up) + run(-right, -up) >= 5)
    }
}

impl FromStr for Position {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let mut position = Self::default();
        if !text.trim().eq_ignore_ascii_case(START) {
            text.split_whitespace().try_for_each(|word| position.play(word.parse()?))?;
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.turns.split_first() else { return f.write_str(START) };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|turn| write!(f, " {turn}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner(text: &str) -> Option<Side> {
        text.parse::<Position>().unwrap().outcome().and_then(|outcome| outcome.winner)
    }

    #[test]
    fn six_or_more_in_a_line_wins() {
        let five = "j10 a1a3 k10l10 a5a7 m10n10 a9a11";
        assert_eq!(winner(five), None);
        assert_eq!(winner(&format!("{five} o10")), Some(Side::Black));
        assert_eq!(winner(&format!("{five} i10o10")), Some(Side::Black));
        assert_eq!(winner("j10 a6b5 s1s3 c4d3 s5s7 e2f1"), Some(Side::White));
    }

    #[test]
    fn a_line_does_not_wrap_round_the_edge() {
        assert_eq!(winner("j10 q1r1 a9a11 s1a2 a13a15 b2c2"), None);
    }

    #[test]
    fn illegal_turns_say_why() {
        for (text, cause) in [
            ("j10k10", "the first turn is one stone"),
            ("j10 k10", "a turn is two stones"),
            ("j10 j10k10", "j10 is taken"),
            ("j10 a6b5 s1s3 c4d3 s5s7 e2f1 k1k2", "the game is over"),
        ] {
            assert!(text.parse::<Position>().unwrap_err().to_string().ends_with(cause), "{text}");
        }
    }

    #[test]
    fn a_full_board_is_a_draw() {
        // Runs of two along rows and diagonals, and of one along columns.
        let (mut black, mut white): (Vec<_>, Vec<_>) =
            Point::all().partition(|point| (point.column() + 2 * point.row()) % 4 < 2);
        let mut position = Position::from_turns(black.pop().map(Turn::single)).unwrap();
        while position.outcome().is_none() {
            let stones = if position.side_to_move() == Side::Black { &mut black } else { &mut white };
            position.play(Turn::new(stones.pop().unwrap(), stones.pop().unwrap())).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome { winner: None, reason: "full board" }));
        assert_eq!(position.to_string().parse(), Ok(position));
    }
}
