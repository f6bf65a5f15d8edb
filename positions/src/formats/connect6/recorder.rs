//! Builds a game from stones, as records give them one or two at a time.

use crate::connect6::{Point, Turn};
use crate::diagnostic::Log;
use crate::{GameKind, GameRecord, GameResult, Move, Position, Side};

pub(super) type Fault = (usize, String);

pub(super) struct Recorder {
    pub(super) game: GameRecord,
    /// A turn's first stone and its line, while the second is awaited.
    pending: Option<(Point, usize)>,
    pending_comment: Option<String>,
    /// The line of the first stone that came after the end of the game.
    surplus: Option<usize>,
}

impl Recorder {
    pub(super) fn new(line: usize) -> Self {
        let mut game = GameRecord::new(Position::start(GameKind::Connect6));
        game.line = line;
        Self { game, pending: None, pending_comment: None, surplus: None }
    }

    pub(super) fn place(&mut self, side: Side, point: Point, line: usize) -> Result<(), Fault> {
        if side != self.game.end().side_to_move() {
            self.flush()?;
        }
        if self.game.end().outcome().is_some() {
            self.surplus.get_or_insert(line);
            return Ok(());
        }
        if side != self.game.end().side_to_move() {
            return Err((line, format!("{side:?} plays {point} out of turn")));
        }
        match self.pending.take() {
            Some((first, _)) if first == point => Err((line, format!("{point} is played twice"))),
            Some((first, first_line)) => self.play(Turn::new(first, point), first_line),
            None if self.game.turns().is_empty() => self.play(Turn::single(point), line),
            None => {
                self.pending = Some((point, line));
                Ok(())
            }
        }
    }

    /// Adds a comment to the turn of the last stone.
    pub(super) fn annotate(&mut self, comment: &str) {
        match (&self.pending, &mut self.pending_comment) {
            (None, _) => self.game.annotate(comment),
            (Some(_), Some(earlier)) => earlier.extend([" ", comment]),
            (Some(_), empty) => *empty = Some(comment.to_owned()),
        }
    }

    /// The game, with the result that the board shows if it shows one.
    pub(super) fn finish(mut self, log: &mut Log) -> Result<GameRecord, Fault> {
        if let Some((point, line)) = self.pending {
            if self.game.end().as_connect6().is_some_and(|end| end.stone(point).is_some()) {
                return Err((line, format!("{point} is taken")));
            }
            if self.flush().is_err() {
                log.repair(line, format_args!("the last turn has only the stone {point}; that turn is left out"));
            }
        }
        if let Some(line) = self.surplus {
            log.repair(line, "the record goes on after the game is over; the rest is left out");
        }
        if let Some(result) = self.game.result_on_board() {
            if ![result, GameResult::Unknown].contains(&self.game.result) {
                log.repair(self.game.line, "the stated result is not that on the board; the board's is used");
            }
            self.game.result = result;
        }
        Ok(self.game)
    }

    fn flush(&mut self) -> Result<(), Fault> {
        self.pending.take().map_or(Ok(()), |(point, line)| self.play(Turn::single(point), line))
    }

    fn play(&mut self, turn: Turn, line: usize) -> Result<(), Fault> {
        let turn = crate::Turn { played: Move::Connect6(turn), comment: self.pending_comment.take(), line };
        self.game.push_turn(turn).map_err(|error| (line, error.to_string()))
    }
}
