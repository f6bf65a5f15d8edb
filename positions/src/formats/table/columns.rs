//! What the columns of a table mean.

use csv::StringRecord;

use super::{Notation, cell};
use crate::chess::{fen, notation};
use crate::diagnostic::excerpt;

/// Columns that say nothing about a position or its answer: Lichess's, and those of people's own notes.
const REMARKS: &str = "category comment comments dailydate description difficulty eco gameurl index name nbplays \
                       no note notes nr number opening openingfamily openingtags openingvariation popularity rating \
                       ratingdeviation source theme themes title unnamed0 url";

#[derive(Default)]
pub(super) struct Columns {
    pub(super) count: usize,
    pub(super) fen: Option<usize>,
    /// Beside a FEN, a puzzle's moves.
    pub(super) puzzle: Option<usize>,
    /// Moves from the start position. Beside a FEN, they may lead to it.
    pub(super) line: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) best: Option<usize>,
    /// The best move, which the play after it may follow.
    pub(super) solution: Option<usize>,
    pub(super) avoid: Option<usize>,
    pub(super) mate: Option<usize>,
    /// EPD's first comment, which may give points for moves.
    pub(super) points: Option<usize>,
    pub(super) is_lichess: bool,
    /// What the user should know about the header.
    pub(super) doubts: Vec<String>,
}

impl Columns {
    /// The columns of a header, if it has one for positions. `has_moves` tells whether a column's first rows have any.
    pub(super) fn named(header: &StringRecord, game: &Notation, has_moves: &dyn Fn(usize) -> bool) -> Option<Self> {
        let plain = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let names: Vec<_> = header.iter().map(plain).collect();
        let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        let (mut fen, mut moves, record) = (find(&["fen", "epd", "position"]), find(&["moves"]), find(&["pgn", "pdn"]));
        if game.dialect.is_none() && fen.is_none() {
            fen = moves.take();
        }
        fen.or(moves).or(record).filter(|_| names.len() > 1)?;

        let mut columns = Self {
            count: names.len(),
            fen,
            id: find(&["puzzleid", "id", "name"]),
            best: find(&["bm", "bestmove", "bestmoves"]),
            avoid: find(&["am", "avoidmove", "avoidmoves", "avoid"]),
            mate: find(&["dm", "matein"]),
            points: find(&["c0"]),
            is_lichess: find(&["puzzleid"]).is_some(),
            ..Self::default()
        };
        if columns.best.is_none() && !(columns.is_lichess && moves.is_some()) {
            // These names may also head a move's number, or a score.
            let mut places = ["solution", "answer", "best", "key", "move"].into_iter().filter_map(|name| find(&[name]));
            columns.solution = places.find(|&place| has_moves(place));
        }
        let has_answer = columns.best.or(columns.solution).is_some();
        match (fen, moves) {
            (None, _) => columns.line = record.or(moves),
            (_, None) => columns.line = record.filter(|_| !has_answer && columns.mate.is_none()),
            _ => columns.puzzle = moves.filter(|_| !has_answer),
        }
        columns.add_doubts(header, &names);
        Some(columns)
    }

    fn add_doubts(&mut self, header: &StringRecord, names: &[String]) {
        if self.puzzle.is_some() && !self.is_lichess {
            let doubt = "`Moves` is read as in Lichess's puzzles, where the second is the answer";
            self.doubts.push(format!("{doubt}; for best moves, call it `bm`"));
        }
        let used =
            [self.fen, self.puzzle, self.line, self.id, self.best, self.solution, self.avoid, self.mate, self.points];
        // Lichess's openings spell their moves a second time, under `uci`.
        let is_remark = |name: &str| REMARKS.split(' ').any(|it| it == name) || (name == "uci" && self.line.is_some());
        for (place, name) in names.iter().enumerate() {
            if !used.contains(&Some(place)) && !is_remark(name) && !name.is_empty() {
                self.doubts.push(format!("the column {} is not used; ignored", excerpt(cell(header, place))));
            }
        }
    }

    /// The columns of Lichess's puzzles, if this is one: `grep` leaves them without their header.
    pub(super) fn of_bare_puzzle(row: &StringRecord, game: &Notation) -> Option<Self> {
        let (count, is_lichess) = (row.len(), true);
        let columns = Self { count, id: Some(0), fen: Some(1), puzzle: Some(2), is_lichess, ..Self::default() };
        let has_moves = cell(row, 2).split(' ').filter(|word| notation::resembles_move(word)).count() >= 2;
        (columns.fits(row, game) && has_moves && fen::is_number(cell(row, 3))).then_some(columns)
    }

    pub(super) fn fen<'a>(&self, row: &'a StringRecord) -> &'a str {
        self.fen.map_or("", |column| cell(row, column))
    }

    /// Whether a row has a position where the header says.
    pub(super) fn fits(&self, row: &StringRecord, game: &Notation) -> bool {
        let has_line = || self.line.is_some_and(|column| game.has_move(cell(row, column)));
        row.len() > 1 && ((game.has_position)(self.fen(row)) || has_line())
    }
}
