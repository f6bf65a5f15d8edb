//! The moves of a game, of which one may be told from its like only by those that follow.

use super::{Dialect, Fault};
use crate::diagnostic::excerpt;
use crate::{GameRecord, Position, Turn};

/// The rules end every game before this.
const MAX_PLIES: usize = 20_000;
const MAX_READINGS: usize = 64;

pub(super) struct MainLine {
    /// Every game that the moves so far can mean: at least one.
    readings: Vec<GameRecord>,
    ambiguities: Vec<Ambiguity>,
}

struct Ambiguity {
    ply: usize,
    written: String,
    /// What to say if no later move settles it.
    fault: Fault,
}

impl MainLine {
    pub(super) fn new(setup: Position) -> Self {
        Self { readings: vec![GameRecord::new(setup)], ambiguities: Vec::new() }
    }

    /// One of the readings. They have the same length and the same move numbers.
    pub(super) fn game(&self) -> &GameRecord {
        &self.readings[0]
    }

    pub(super) fn annotate(&mut self, comment: &str) {
        self.readings.iter_mut().for_each(|game| game.annotate(comment));
    }

    pub(super) fn play(&mut self, dialect: &Dialect, line: usize, written: &str) -> Result<(), Fault> {
        let ply = self.game().turns().len();
        if ply == MAX_PLIES {
            return Err((line, format!("longer than the limit of {MAX_PLIES} plies")));
        }
        let push = |game: &mut GameRecord, played| {
            game.push_turn(Turn { played, comment: None, line }).expect("a move that was read is legal");
        };
        let parsed = self.game().end().parse_move(written);
        if let (Ok(played), [only]) = (&parsed, &mut self.readings[..]) {
            push(only, *played);
            return Ok(());
        }
        let meanings: Vec<_> = self.readings.iter().map(|game| (dialect.meanings)(game.end(), written)).collect();
        let cause = parsed.map_or_else(|error| error.to_string(), |_| format!("{} is ambiguous", excerpt(written)));
        let fault = (line, format!("at move {} {cause}", self.game().end().turn_label()));
        if !(1..=MAX_READINGS).contains(&meanings.iter().map(Vec::len).sum()) {
            return Err(fault);
        }
        if meanings.iter().any(|moves| moves.len() > 1) {
            self.ambiguities.push(Ambiguity { ply, written: excerpt(written), fault });
        }
        for (game, moves) in std::mem::take(&mut self.readings).into_iter().zip(meanings) {
            for (mut game, played) in std::iter::repeat_n(game, moves.len()).zip(moves) {
                push(&mut game, played);
                self.readings.push(game);
            }
        }
        Ok(())
    }

    /// The game, if the moves have left only one.
    pub(super) fn finish(mut self, repairs: &mut Vec<Fault>) -> Result<GameRecord, Fault> {
        let game = self.readings.swap_remove(0);
        for Ambiguity { ply, written, fault } in self.ambiguities {
            let played = game.turns()[ply].played;
            if self.readings.iter().any(|other| other.turns()[ply].played != played) {
                return Err(fault);
            }
            let meant = game.steps().nth(ply).map(|(before, _)| before.move_text(played)).unwrap_or_default();
            repairs.push((fault.0, format!("{written} is ambiguous; read as {meant}, which the later moves show")));
        }
        Ok(game)
    }
}
