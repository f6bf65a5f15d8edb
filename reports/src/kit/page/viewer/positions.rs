//! Positions in the viewer, each with what several engines made of it.

use serde::Serialize;

use super::{About, Figures, Game, List, Named, Node, Row, is_default};
use crate::format::{self, UNKNOWN, one_line};
use crate::page::Section;

/// A position, and the attempts on it.
#[derive(Clone, Debug, Default)]
pub struct ShownPosition {
    /// Its number in the run.
    pub number: usize,
    pub id: String,
    pub side_to_move: &'static str,
    /// The rule by which the game is over already.
    pub outcome: Option<&'static str>,
    pub expected: Expected,
    /// The position, and those that the lines lead to.
    pub nodes: Vec<Node>,
    /// By engine.
    pub attempts: Vec<Option<Attempt>>,
    /// Whether the lines were left out to keep the page small.
    pub lacks_lines: bool,
}

/// What a suite, and a reference engine, say is right.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub best: Vec<Named>,
    pub avoid: Vec<Named>,
    /// In moves, and negative if the side to move is mated.
    pub mate: Option<i32>,
    pub points: Vec<(Named, u32)>,
    pub reference: Option<(Named, Figures)>,
}

/// What one engine made of a position.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    pub chosen: Option<Named>,
    pub is_right: Option<bool>,
    pub figures: Figures,
    pub remarks: Vec<String>,
    pub depths: Vec<Depth>,
}

/// A completed iteration.
#[derive(Clone, Debug, Default)]
pub struct Depth {
    pub figures: Figures,
    /// The node at which its line ends.
    pub end: usize,
    /// The rest of the line, from its first move that cannot be played. Released journals have such lines.
    pub rest: String,
}

/// An `Entry` of `dialog.js`.
#[derive(Serialize)]
struct Entry<'a> {
    title: String,
    facts: Vec<(&'static str, String)>,
    nodes: &'a [Node],
    marks: Vec<(&'static str, &'a Named)>,
    searches: Vec<Option<Search>>,
    #[serde(skip_serializing_if = "is_default")]
    note: &'static str,
}

#[derive(Serialize)]
struct Search {
    chosen: String,
    figures: String,
    #[serde(skip_serializing_if = "is_default")]
    remarks: Vec<String>,
    /// The cells of each depth, where its line ends, and the rest of it.
    #[serde(skip_serializing_if = "is_default")]
    depths: Vec<([String; 3], usize, String)>,
}

/// Takes positions one at a time, and keeps them compressed.
#[derive(Debug)]
pub struct PositionList {
    list: List,
    by_mistakes: bool,
    has_moves: bool,
    has_answers: bool,
    lacking_lines: usize,
}

impl PositionList {
    /// With `by_mistakes`, an attempt is right unless a reference engine calls it a mistake.
    pub fn new(game: Game, engines: &[String], by_mistakes: bool) -> Self {
        let engines: Vec<String> = engines.iter().map(|name| one_line(name)).collect();
        let columns = ["position", if by_mistakes { "reference" } else { "expected" }].map(String::from);
        let narrowing = if by_mistakes { ["No mistake by", "Mistake by"] } else { ["Solved by", "Missed by"] };
        let about = About { game, noun: "position", header: [&columns[..], &engines].concat(), engines, narrowing };
        Self { list: List::new(about), by_mistakes, has_moves: false, has_answers: false, lacking_lines: 0 }
    }

    pub fn push(&mut self, position: &ShownPosition) {
        let attempts = || position.attempts.iter().map(Option::as_ref);
        let mut chosen = attempts().filter_map(|attempt| attempt?.chosen.as_ref());
        let first = chosen.next();
        let is_disputed = chosen.any(|other| Some(other) != first);
        self.has_moves |= first.is_some();
        let outcomes: Vec<_> = attempts().map(|attempt| attempt?.is_right).collect();
        let brief = |it: Option<&Attempt>| {
            position.outcome.map(String::from).or(it.map(Attempt::brief)).unwrap_or(UNKNOWN.into())
        };
        let cells = [one_line(&position.id), position.expected.brief(self.by_mistakes)];
        let cells = cells.into_iter().chain(attempts().map(brief)).collect();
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
        let about = format!("{what}{signs} Click a row to see it on the board.");
        self.list.section("Positions", [about].into_iter().chain(limits))
    }
}

impl ShownPosition {
    fn entry(&self) -> Entry<'_> {
        let expected = &self.expected;
        let mut marks: Vec<_> = expected.right_moves().into_iter().map(|it| ("expected", it)).collect();
        let played = self.attempts.iter().flatten().filter_map(|attempt| {
            Some((if attempt.is_right == Some(false) { "wrong" } else { "played" }, attempt.chosen.as_ref()?))
        });
        let others = expected.reference.iter().map(|(best, _)| ("reference", best)).chain(played);
        for (kind, named) in others.chain(expected.avoid.iter().map(|it| ("avoid", it))) {
            if marks.iter().all(|&(_, marked)| marked != named) {
                marks.push((kind, named));
            }
        }
        let over = self.outcome.map(|outcome| ("Game over", outcome.to_owned()));
        Entry {
            title: one_line(&self.id),
            facts: [("To move", self.side_to_move.to_owned())]
                .into_iter()
                .chain(over)
                .chain(expected.facts())
                .collect(),
            nodes: &self.nodes,
            marks,
            searches: self.attempts.iter().map(|attempt| attempt.as_ref().map(Attempt::search)).collect(),
            note: if self.lacks_lines { "iterations.csv has the lines of this position." } else { "" },
        }
    }
}

impl Expected {
    /// The best moves, or else those with the most points.
    fn right_moves(&self) -> Vec<&Named> {
        let most = self.points.iter().map(|&(_, points)| points).max();
        let top = self.points.iter().filter(|&&(_, points)| Some(points) == most).map(|(named, _)| named);
        if self.best.is_empty() && self.avoid.is_empty() { top.collect() } else { self.best.iter().collect() }
    }

    /// The part that decides whether a move is right.
    fn brief(&self, by_mistakes: bool) -> String {
        match (self.right_moves(), self.mate) {
            _ if by_mistakes => names(self.reference.iter().map(|(best, _)| best), ""),
            (right, _) if !right.is_empty() => names(right, " or "),
            _ if !self.avoid.is_empty() => format!("not {}", names(&self.avoid, " or ")),
            (_, Some(moves)) if moves != 0 => format!("#{moves}"),
            _ => String::new(),
        }
    }

    fn facts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let points: Vec<_> = self.points.iter().map(|(Named(_, name), points)| format!("{name} ({points})")).collect();
        let mate = self.mate.map(|moves| match (moves.signum(), moves.unsigned_abs() as usize) {
            (0, _) => "a draw".to_owned(),
            (sign, moves) => {
                format!("a {} in {}", if sign > 0 { "win" } else { "loss" }, format::counted(moves, "move"))
            }
        });
        let reference =
            self.reference.as_ref().map(|(Named(_, name), figures)| format!("{name} ({})", figures.words()));
        let facts = [
            ("Expected", names(self.right_moves(), " or ")),
            ("To avoid", names(&self.avoid, ", ")),
            ("With best play", mate.unwrap_or_default()),
            ("Points", points.join(", ")),
            ("Reference", reference.unwrap_or_default()),
        ];
        facts.into_iter().filter(|(_, value)| !value.is_empty())
    }
}

fn names<'a>(moves: impl IntoIterator<Item = &'a Named>, between: &str) -> String {
    moves.into_iter().map(|Named(_, name)| name.as_str()).collect::<Vec<_>>().join(between)
}

impl Attempt {
    /// Its move, or else its nodes.
    fn brief(&self) -> String {
        let nodes = || Some(format::counted(self.figures.nodes? as usize, "node"));
        self.marked_move().or_else(nodes).unwrap_or_else(|| UNKNOWN.into())
    }

    fn marked_move(&self) -> Option<String> {
        let name = self.chosen.as_ref().map(|Named(_, name)| name.as_str());
        match self.is_right {
            Some(is_right) => Some(format!("{} {}", if is_right { '✓' } else { '✗' }, name.unwrap_or("no move"))),
            None => name.map(str::to_owned),
        }
    }

    fn search(&self) -> Search {
        let depth = |Depth { figures, end, rest }: &Depth| {
            let cells =
                [figures.depth.map(|it| it.to_string()), figures.score.clone(), figures.nodes.map(format::count)];
            (cells.map(|cell| cell.unwrap_or_else(|| UNKNOWN.into())), *end, rest.clone())
        };
        Search {
            chosen: self.marked_move().unwrap_or_default(),
            figures: self.figures.words(),
            remarks: self.remarks.iter().map(|remark| one_line(remark)).collect(),
            depths: self.depths.iter().map(depth).collect(),
        }
    }
}
