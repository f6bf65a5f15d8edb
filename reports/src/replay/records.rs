//! What each machine or engine chose, beside what was played.

use serde::{Deserialize, Serialize};

use crate::history::Model;
use crate::page::viewer::NamedMove;

/// Who is asked for a move.
#[derive(Clone)]
pub struct Replayer {
    /// The machine's or engine's name.
    pub name: String,
    /// The machine, if it is one.
    pub model: Option<Model>,
    /// The later machines that it stands for too, since a limit made them the same.
    pub also_stands_for: Vec<Model>,
}

/// A recorded game. Its serial form has only what names it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ReplayedGame {
    /// Its place among the usable games of its file, from 1.
    pub number: usize,
    /// Who played White.
    pub white: String,
    /// Who played Black.
    pub black: String,
    /// The event and the date, as far as they are known.
    pub occasion: String,
    /// Such as `1-0`, with White's score first.
    pub result: String,
    /// Every move, replayed or not.
    #[serde(skip)]
    pub plies: Vec<Ply>,
    /// The last position.
    #[serde(skip)]
    pub end: String,
}

impl ReplayedGame {
    pub(super) fn player(&self, is_white: bool) -> &str {
        if is_white { &self.white } else { &self.black }
    }

    pub(super) fn replayed(&self) -> impl Iterator<Item = &Ply> {
        self.plies.iter().filter(|ply| !ply.choices.is_empty())
    }
}

/// One move of a game.
#[derive(Clone, Debug)]
pub struct Ply {
    /// The position in which it was played.
    pub position: String,
    /// Its move number.
    pub number: usize,
    /// Whether it is the second move of that number.
    pub is_reply: bool,
    /// Whether White played it.
    pub is_white: bool,
    /// With its number: `34...Re8`.
    pub label: String,
    /// The move.
    pub played: NamedMove,
    /// For each replayer, if its search has finished. Empty if the move is not replayed.
    pub choices: Vec<Option<Choice>>,
}

impl Ply {
    /// A replayer's choice, if its search has finished and did not fail.
    pub(super) fn answer(&self, replayer: usize) -> Option<&Choice> {
        self.choices.get(replayer)?.as_ref().filter(|choice| choice.failure.is_none())
    }
}

/// One replayer's answer in one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// The `status` of a search that failed.
    pub failure: Option<String>,
    /// Its move.
    pub chosen: Option<NamedMove>,
    /// The last completed iteration.
    pub depth: Option<u32>,
    /// The positions entered.
    pub nodes: Option<u64>,
    /// For the side to move, in the evaluation's units or in moves to mate.
    pub score: Option<i32>,
    /// Whether the score is a mate.
    pub is_mate: bool,
    /// Whether a limit stopped a machine before its budget was spent.
    pub capped: bool,
    /// Whether its move is the one played.
    pub agrees: bool,
}

impl Choice {
    /// `Re8 (7*) ✓`: the move, the depth, and whether it was played.
    pub(super) fn brief(&self) -> String {
        let name = self.name().unwrap_or("no move");
        let depth = self.depth.map(|depth| format!(" ({depth}{})", if self.capped { "*" } else { "" }));
        format!("{name}{}{}", depth.unwrap_or_default(), if self.agrees { " ✓" } else { "" })
    }

    /// The move for people, or how the search failed.
    pub(super) fn name(&self) -> Option<&str> {
        self.failure.as_deref().or(self.chosen.as_ref().map(|chosen| chosen.name.as_str()))
    }
}
