//! Positions in the viewer, each with what several engines made of it.

use serde::Serialize;

use super::{GameNotation, LineNode, List, ListLayout, NamedMove, Row, SearchNumbers, is_default};
use crate::format::{self, UNKNOWN, one_line};
use crate::page::Section;

/// A position, and the searches of it.
pub struct ShownPosition {
    /// Its number in the run.
    pub number: usize,
    /// Its name.
    pub id: String,
    /// `White` or `Black`.
    pub side_to_move: &'static str,
    /// The rule by which the game is over already.
    pub outcome: Option<&'static str>,
    /// What is right there.
    pub expected: Expected,
    /// The position, and those that the lines lead to.
    pub nodes: Vec<LineNode>,
    /// By engine.
    pub searches: Vec<Option<ShownSearch>>,
    /// What a reference engine made of it.
    pub reference: Option<ShownSearch>,
    /// Whether the lines were left out to keep the page small.
    pub lacks_lines: bool,
}

/// What a suite says is right.
pub struct Expected {
    /// The moves to find.
    pub best: Vec<NamedMove>,
    /// The moves to avoid.
    pub avoid: Vec<NamedMove>,
    /// In moves, and negative if the side to move is mated.
    pub mate: Option<i32>,
    /// What each move earns.
    pub points: Vec<(NamedMove, u32)>,
}

/// What one engine made of a position: an `EntrySearch` of `dialog.js`.
#[derive(Default, Serialize)]
pub struct ShownSearch {
    /// Its move.
    pub chosen: Option<NamedMove>,
    /// Unless nothing says what is right.
    pub is_right: Option<bool>,
    /// Of the whole search.
    pub numbers: SearchNumbers,
    /// Whatever else there is to say, in sentences.
    pub remarks: Vec<String>,
    /// Its lines, the shallowest first.
    pub depths: Vec<ShownDepth>,
}

/// A completed iteration.
#[derive(Default, Serialize)]
pub struct ShownDepth {
    /// In plies.
    pub depth: Option<u32>,
    /// For the side to move.
    pub score: Option<String>,
    /// From the start of the search.
    pub nodes: Option<u64>,
    /// The node at which its line ends.
    pub end: usize,
    /// The rest of the line, from its first move that cannot be played.
    #[serde(skip_serializing_if = "is_default")]
    pub rest: String,
}

/// An `Entry` of `dialog.js`.
#[derive(Serialize)]
struct Entry<'a> {
    title: String,
    facts: Vec<(&'static str, String)>,
    nodes: &'a [LineNode],
    expected: Vec<&'a NamedMove>,
    avoid: &'a [NamedMove],
    reference: Option<&'a ShownSearch>,
    searches: &'a [Option<ShownSearch>],
    #[serde(skip_serializing_if = "is_default")]
    note: &'static str,
}

/// Takes positions one at a time, and keeps them compressed.
pub struct PositionList {
    list: List,
    by_mistakes: bool,
    has_moves: bool,
    has_answers: bool,
    lacking_lines: usize,
}

impl PositionList {
    /// With `by_mistakes`, a search is right unless a reference engine calls it a mistake.
    pub fn new(game: GameNotation, engines: &[String], by_mistakes: bool) -> Self {
        let engines: Vec<String> = engines.iter().map(|name| one_line(name)).collect();
        let columns = ["position", if by_mistakes { "reference" } else { "expected" }].map(String::from);
        let narrowing = if by_mistakes { ["No mistake by", "Mistake by"] } else { ["Solved by", "Missed by"] };
        let layout =
            ListLayout { game, noun: "position", header: [&columns[..], &engines].concat(), engines, narrowing };
        Self { list: List::new(layout), by_mistakes, has_moves: false, has_answers: false, lacking_lines: 0 }
    }

    /// Adds a position.
    pub fn push(&mut self, position: &ShownPosition) {
        let searches = || position.searches.iter().map(Option::as_ref);
        let mut chosen = searches().filter_map(|search| search?.chosen.as_ref());
        let first = chosen.next();
        let is_disputed = chosen.any(|other| Some(other) != first);
        self.has_moves |= first.is_some();
        let outcomes: Vec<_> = searches().map(|search| search?.is_right).collect();
        let brief = |it: Option<&ShownSearch>| {
            position.outcome.map(String::from).or(it.map(ShownSearch::brief)).unwrap_or(UNKNOWN.into())
        };
        let best = position.reference.iter().filter_map(|reference| reference.chosen.as_ref());
        let cells =
            [one_line(&position.id), if self.by_mistakes { names(best, "") } else { position.expected.brief() }];
        let cells = cells.into_iter().chain(searches().map(brief)).collect();
        self.has_answers |= outcomes.iter().any(Option::is_some);
        self.lacking_lines += usize::from(position.lacks_lines);
        self.list.push(Row { number: position.number, outcomes, is_disputed, cells }, &position.entry());
    }

    /// The section of a page, for a run that has results on `all` positions.
    pub fn section(self, all: usize) -> Section {
        let [listed, all] = [self.list.count, all].map(|count| format::count(count as u64));
        let signs =
            if self.has_answers { " ✓ marks a right move, and ✗ a wrong one or a failed search." } else { "" };
        let with_lines = format::counted(self.list.count - self.lacking_lines, "position");
        let limits = [
            (listed != all).then(|| format!("lists {listed} of the {all} positions")),
            (self.lacking_lines > 0).then(|| format!("has the engines' lines for {with_lines}")),
        ];
        let limits: Vec<String> = limits.into_iter().flatten().collect();
        let limits = (!limits.is_empty()).then(|| {
            format!(
                "To stay small, this page {}. It prefers those where engines disagree or go wrong. The data files \
                 have everything.",
                format::list(&limits)
            )
        });
        let what = if self.has_moves { "The move that each engine chose." } else { "What each engine searched." };
        let hint = format!("{what}{signs} Click a row to see it on the board.");
        self.list.section("Positions", [hint].into_iter().chain(limits))
    }
}

impl ShownPosition {
    fn entry(&self) -> Entry<'_> {
        let expected = &self.expected;
        let over = self.outcome.map(|outcome| ("Game over", outcome.to_owned()));
        Entry {
            title: one_line(&self.id),
            facts: [("To move", self.side_to_move.to_owned())]
                .into_iter()
                .chain(over)
                .chain(expected.facts())
                .collect(),
            nodes: &self.nodes,
            expected: expected.right_moves(),
            avoid: &expected.avoid,
            reference: self.reference.as_ref(),
            searches: &self.searches,
            note: if self.lacks_lines { "iterations.csv has the lines of this position." } else { "" },
        }
    }
}

impl Expected {
    /// The best moves, or else those with the most points.
    fn right_moves(&self) -> Vec<&NamedMove> {
        let most = self.points.iter().map(|&(_, points)| points).max();
        let top = self.points.iter().filter(|&&(_, points)| Some(points) == most).map(|(named, _)| named);
        if self.best.is_empty() && self.avoid.is_empty() { top.collect() } else { self.best.iter().collect() }
    }

    /// The part that decides whether a move is right.
    fn brief(&self) -> String {
        match (self.right_moves(), self.mate) {
            (right, _) if !right.is_empty() => names(right, " or "),
            _ if !self.avoid.is_empty() => format!("not {}", names(&self.avoid, " or ")),
            (_, Some(moves)) if moves != 0 => format!("#{moves}"),
            _ => String::new(),
        }
    }

    fn facts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let points: Vec<_> = self.points.iter().map(|(it, points)| format!("{} ({points})", it.name)).collect();
        let mate = self.mate.map(|moves| match (moves.signum(), moves.unsigned_abs() as usize) {
            (0, _) => "a draw".to_owned(),
            (sign, moves) => {
                format!("a {} in {}", if sign > 0 { "win" } else { "loss" }, format::counted(moves, "move"))
            }
        });
        let facts = [
            ("Expected", names(self.right_moves(), " or ")),
            ("To avoid", names(&self.avoid, ", ")),
            ("With best play", mate.unwrap_or_default()),
            ("Points", points.join(", ")),
        ];
        facts.into_iter().filter(|(_, value)| !value.is_empty())
    }
}

fn names<'a>(moves: impl IntoIterator<Item = &'a NamedMove>, between: &str) -> String {
    moves.into_iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(between)
}

impl ShownSearch {
    /// Its move, or else its nodes.
    fn brief(&self) -> String {
        let nodes = || Some(format::counted(self.numbers.nodes? as usize, "node"));
        self.marked_move().or_else(nodes).unwrap_or_else(|| UNKNOWN.into())
    }

    fn marked_move(&self) -> Option<String> {
        let name = self.chosen.as_ref().map(|it| it.name.as_str());
        match self.is_right {
            Some(is_right) => Some(format!("{} {}", if is_right { '✓' } else { '✗' }, name.unwrap_or("no move"))),
            None => name.map(str::to_owned),
        }
    }
}
