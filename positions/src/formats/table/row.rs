//! The record that a row gives.

use csv::StringRecord;

use super::{Table, cell};
use crate::diagnostic::{Log, excerpt};
use crate::formats::chess::epd::points;
use crate::formats::chess::epd::record::{self, ReadRecord};
use crate::formats::pgn;
use crate::{Move, MoveError, Position, Record};

impl Table {
    /// A row's record, or `None` if its fault is already logged.
    pub(super) fn record(&self, line: usize, row: &StringRecord, log: &mut Log) -> Result<Option<Record>, String> {
        let columns = &self.columns;
        let text = |column: Option<usize>| column.map(|column| cell(row, column)).filter(|text| !text.is_empty());
        let Some(ReadRecord { mut record, mut repairs }) =
            self.position(line, text(columns.fen), text(columns.line), log)?
        else {
            return Ok(None);
        };
        if let Some(moves) = text(columns.mate) {
            record::set_mate(&mut record, moves)?;
        }
        if columns.puzzle.is_some() {
            set_puzzle(&mut record, &record::moves_among(text(columns.puzzle)), columns.is_lichess)?;
        }
        let mut best = text(columns.best);
        if let Some(solution) = text(columns.solution) {
            let is_choice = solution.contains(',') || solution.contains(" or ");
            match played_from(&record.position, &record::moves_among([solution])) {
                Ok(moves) if moves.len() > 1 && !is_choice => (record.bm, record.pv) = (vec![moves[0]], moves),
                _ => best = Some(solution),
            }
        }
        for (cell, list, name) in [(best, &mut record.bm, "bm"), (text(columns.avoid), &mut record.am, "am")] {
            let words = record::moves_among(cell);
            if !words.is_empty() {
                record::add_moves(list, &record.position, &words, name)?;
            }
        }
        if let Some(comment) = text(columns.points).filter(|_| record.points.is_empty()) {
            record.points = points::read_pairs(&record.position, comment, &mut repairs);
        }
        record.check_answers_agree()?;
        if let Some(id) = text(columns.id).map(|id| id.replace('\n', " ")) {
            let other = record.id.replace(id).filter(|other| Some(other) != record.id.as_ref());
            repairs.extend(other.map(|other| format!("a second `id`, {}; ignored", excerpt(&other))));
        }
        if let Some(extra) = self.cell_without_column(row) {
            repairs.push(format!("the cell {} has no column in the header; ignored", excerpt(extra)));
        }
        repairs.iter().for_each(|repair| log.repair(line, repair));
        Ok(Some(record))
    }

    fn position(
        &self,
        line: usize,
        fen: Option<&str>,
        moves: Option<&str>,
        log: &mut Log,
    ) -> Result<Option<ReadRecord>, String> {
        let end = |moves, log: &mut Log| {
            Some(pgn::read_cell(self.game.dialect?, line, moves, self.request, log)?.end().clone())
        };
        let Some(fen) = fen else {
            let missing = if self.columns.fen.is_some() { "FEN" } else { "moves" };
            let moves = moves.filter(|_| self.game.dialect.is_some()).ok_or(format!("the row has no {missing}"))?;
            return Ok(end(moves, log).map(|end| ReadRecord { record: Record::new(line, end), repairs: Vec::new() }));
        };
        let mut read = (self.game.read_position)(line, fen, self.request.chess960)?;
        if let Some(moves) = moves {
            match end(moves, &mut Log::new(""))
                .filter(|end| board_and_side(end) == board_and_side(&read.record.position))
            {
                Some(end) => read.record.position = end,
                None => read.repairs.push("the moves in `pgn` do not lead to the FEN; the FEN is used".into()),
            }
        }
        Ok(Some(read))
    }

    /// A spreadsheet pads the header to the longest row, and pandas and R number the rows in a column with no name.
    fn cell_without_column<'a>(&self, row: &'a StringRecord) -> Option<&'a str> {
        let is_named =
            |place| self.header.as_ref().map_or(place < self.columns.count, |it| !cell(it, place).is_empty());
        let unnamed = (0..row.len()).filter(|&place| !is_named(place)).map(|place| (place, cell(row, place)));
        let is_row_number = |place, text: &str| place == 0 && text.parse::<u64>().is_ok();
        unnamed.filter(|&(place, text)| !text.is_empty() && !is_row_number(place, text)).map(|(_, text)| text).next()
    }
}

fn played_from(position: &Position, words: &[String]) -> Result<Vec<Move>, MoveError> {
    let mut end = position.clone();
    words.iter().map(|word| end.parse_move(word).and_then(|played| end.play(played).map(|()| played))).collect()
}

/// The opponent's move sets the puzzle, and the reply solves it.
fn set_puzzle(record: &mut Record, words: &[String], is_lichess: bool) -> Result<(), String> {
    if words.len() < 2 || (words.len() % 2 == 1 && !is_lichess) {
        return Err("`Moves` must have pairs of moves: the opponent's, then the answer".into());
    }
    record.pv = played_from(&record.position, words).map_err(|cause| format!("in `Moves`, {cause}"))?;
    record.position.play(record.pv.remove(0)).expect("it was just played");
    record.bm = vec![record.pv[0]];
    // Lichess accepts any mate in one.
    if let Some(board) = record.position.as_chess().filter(|_| mates(&record.position, record.pv[0])) {
        let others = board.legal_moves().into_iter().map(Move::Chess).filter(|&other| other != record.pv[0]);
        record.bm.extend(others.filter(|&other| mates(&record.position, other)));
    }
    Ok(())
}

fn board_and_side(position: &Position) -> Vec<String> {
    position.text().split(' ').take(2).map(str::to_owned).collect()
}

fn mates(position: &Position, played: Move) -> bool {
    let (Some(position), Move::Chess(played)) = (position.as_chess(), played) else { return false };
    let mut board = position.board().clone();
    board.play_unchecked(played);
    !board.checkers().is_empty() && !board.generate_moves(|_| true)
}
