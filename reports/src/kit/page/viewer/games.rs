//! The games of a match in the viewer.

use serde::Serialize;

use super::{GameNotation, LineNode, List, ListLayout, Row, SearchNumbers, is_default};
use crate::format::{self, one_line};
use crate::page::Section;

/// A finished game.
#[derive(Default)]
pub struct ShownGame {
    /// Its number in the match.
    pub number: usize,
    /// The engines that had White and Black.
    pub engines: [usize; 2],
    /// The engine that won.
    pub winner: Option<usize>,
    /// How it ended, in words.
    pub ending: String,
    /// What the loser did wrong, if it forfeited.
    pub fault: Option<String>,
    /// The moves that the engines searched for.
    pub plies: u64,
    /// Its positions in order, or none if they were left out to keep the page small.
    pub nodes: Vec<LineNode>,
    /// The move that led to each of those after the first.
    pub moves: Vec<ShownMove>,
}

/// What the mover thought of a move.
pub struct ShownMove {
    /// The engine that moved.
    pub engine: usize,
    /// None for a move of the opening book.
    pub numbers: Option<SearchNumbers>,
    /// Its score for White, from -1 for lost to 1 for won.
    pub lead: Option<f64>,
}

/// An `Entry` of `dialog.js`.
#[derive(Serialize)]
struct Entry<'a> {
    title: String,
    facts: Vec<(&'static str, String)>,
    nodes: &'a [LineNode],
    /// For each move, what was thought, and White's lead in percent.
    thoughts: Vec<(String, Option<i8>)>,
    #[serde(skip_serializing_if = "is_default")]
    note: String,
}

/// Takes games one at a time, and keeps them compressed.
pub struct GameList {
    list: List,
    file: String,
    lacking_moves: usize,
}

impl GameList {
    /// `file` is the one that has every game.
    pub fn new(game: GameNotation, engines: &[String], file: String) -> Self {
        let header = ["White", "Black", "winner", "ending", "plies played"].map(String::from).into();
        let engines = engines.iter().map(|name| one_line(name)).collect();
        let layout = ListLayout { game, noun: "game", header, engines, narrowing: ["Won by", "Lost by"] };
        Self { list: List::new(layout), file, lacking_moves: 0 }
    }

    /// Adds a game.
    pub fn push(&mut self, game: &ShownGame) {
        let names = &self.list.layout.engines;
        let [white, black] = game.engines.map(|engine| names[engine].clone());
        let winner = game.winner.map(|engine| names[engine].clone());
        let result = winner.as_ref().map_or("draw".to_owned(), |winner| format!("{winner} won"));
        let mut facts = vec![("White", white.clone()), ("Black", black.clone()), ("Result", result)];
        facts.push(("Ending", game.ending.clone()));
        facts.extend(game.fault.as_ref().map(|fault| ("Cause", one_line(fault))));
        let thought = |ShownMove { engine, numbers, lead }: &ShownMove| {
            let words = numbers.as_ref().map(|numbers| format!("{}: {}", names[*engine], numbers.words()));
            (words.unwrap_or_else(|| "opening book".into()), lead.map(|lead| (100.0 * lead).round() as i8))
        };
        let entry = Entry {
            title: format!("{white} against {black}"),
            facts,
            nodes: &game.nodes,
            thoughts: game.moves.iter().map(thought).collect(),
            note: if game.nodes.is_empty() { format!("{} has the moves of this game.", self.file) } else { "".into() },
        };
        let outcome = |engine| game.winner.filter(|_| game.engines.contains(&engine)).map(|winner| winner == engine);
        let outcomes = (0..names.len()).map(outcome).collect();
        let winner = winner.unwrap_or_else(|| "draw".into());
        let cells = vec![white, black, winner, game.ending.clone(), game.plies.to_string()];
        self.lacking_moves += usize::from(game.nodes.is_empty());
        self.list.push(Row { number: game.number, outcomes, is_disputed: false, cells }, &entry);
    }

    /// The section of a page, for a match of `all` games.
    pub fn section(self, all: usize) -> Section {
        let with_moves = self.list.count - self.lacking_moves;
        let limit = (with_moves < all).then(|| {
            let [with_moves, all] = [with_moves, all].map(|count| format::count(count as u64));
            format!(
                "To stay small, this page has the moves of {with_moves} of the {all} games. It prefers forfeits, then \
                 wins and losses. {} has every game.",
                self.file
            )
        });
        self.list.section("Games", ["Click a game to step through it.".to_owned()].into_iter().chain(limit))
    }
}
