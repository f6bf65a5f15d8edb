//! Moves as people and programs write them.

use super::{Board, Move};
use crate::MoveError;
use crate::diagnostic::excerpt;

/// Old books write a capture with a dash too, so the sign is not held against a move.
const SEPARATORS: [char; 7] = ['-', '–', '—', 'x', 'X', '×', ':'];
/// Marks that may follow a move. The star says that no other move holds.
const SUFFIXES: [char; 5] = ['!', '?', '*', ',', '.'];

pub(super) fn square(text: &str) -> Option<u8> {
    let text = text.trim();
    text.parse().ok().filter(|number| (1..=32).contains(number) && !text.starts_with('+'))
}

fn named_squares(word: &str) -> Option<Vec<u8>> {
    let named: Option<Vec<u8>> = word.trim().trim_end_matches(SUFFIXES).split(SEPARATORS).map(square).collect();
    named.filter(|named| named.len() >= 2)
}

/// Whether a word has the form of a move, legal or not.
pub(crate) fn resembles_move(word: &str) -> bool {
    named_squares(word).is_some()
}

impl Board {
    /// A legal move with every square that it lands on: `11-15` or `26x17x10x1`.
    pub fn path_text(&self, spelt: Move) -> String {
        self.path(spelt).numbers().iter().map(u8::to_string).collect::<Vec<_>>().join(spelt.separator())
    }

    /// A legal move as PDN has it: its ends alone, `26x1`, unless another move has the same.
    pub fn name(&self, named: Move) -> String {
        let is_alike =
            |other: Move| other != named && (other.origin(), other.target()) == (named.origin(), named.target());
        if named.is_capture() && self.moves().into_iter().any(is_alike) {
            self.path_text(named)
        } else {
            named.to_string()
        }
    }

    /// Reads a legal move from its ends, and as many of the squares between them as tell it from the others.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let refuse = |why: &str| Err(MoveError(format!("{} {why}", excerpt(text))));
        let listed = |moves: &[Move]| moves.iter().map(|&it| self.path_text(it)).collect::<Vec<_>>().join(" or ");
        match self.meanings(text)[..] {
            [only] => Ok(only),
            [] if !resembles_move(text) => refuse("is not a move of checkers, such as 11-15"),
            [] if self.must_capture() => {
                refuse(&format!("is not legal here: {} must be played", listed(&self.moves())))
            }
            [] => refuse("is not legal here"),
            ref several => refuse(&format!("is ambiguous: {}", listed(several))),
        }
    }

    /// The legal moves that a text fits, one for each board that they lead to.
    pub(crate) fn meanings(&self, text: &str) -> Vec<Move> {
        let (named, mut fitting) = (named_squares(text).unwrap_or_default(), Vec::new());
        for legal in self.moves() {
            let path = self.path(legal).numbers();
            if path == named {
                return vec![legal];
            }
            let mut passed = path.iter();
            let has_ends = (path.first(), path.last()) == (named.first(), named.last());
            // A king may go round a ring of pieces either way.
            let is_new = || fitting.iter().all(|&other| self.after(other) != self.after(legal));
            if has_ends && named.iter().all(|wanted| passed.any(|it| it == wanted)) && is_new() {
                fitting.push(legal);
            }
        }
        fitting
    }
}
