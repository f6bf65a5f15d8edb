//! What one line's operations mean.

use super::operations::{self, Opcode, Operation};
use super::{points, tokens};
use crate::chess::{self, fen, notation};
use crate::diagnostic::excerpt;
use crate::{Move, MoveError, Position, Record};

/// Far more than any record has. With the limit on a line, this bounds the work for one.
const MAX_TOKENS: usize = 20_000;

pub(crate) struct ReadRecord {
    pub(crate) record: Record,
    pub(crate) repairs: Vec<String>,
}

pub(crate) fn set_mate(record: &mut Record, text: &str) -> Result<(), String> {
    // A spreadsheet or pandas may write a whole number as `1.0` or `1,0`.
    let number = text.trim_start_matches(['#', 'M']).trim().replace(',', ".").parse::<f64>().ok();
    let moves = number.filter(|number| number.fract() == 0.0 && number.abs() <= i16::MAX.into());
    record.set_mate(moves.ok_or_else(|| format!("{} is not a number of moves to mate", excerpt(text)))? as i32)
}

/// Reads one record, or says why it must be left out.
pub(crate) fn read(line: usize, text: &str, known_chess960: bool) -> Result<ReadRecord, String> {
    let mut fen = fen::read(text, known_chess960)?;
    let tokens = tokens::split(fen.rest, &mut fen.repairs);
    if tokens.len() > MAX_TOKENS {
        return Err(format!("the record has more than the limit of {MAX_TOKENS} words"));
    }
    let operations = without_repeats(operations::group(&tokens, &mut fen.repairs), &mut fen.repairs);
    for operation in &operations {
        match operation.opcode {
            Opcode::HalfmoveClock => fen.set_halfmove_clock(&operation.text())?,
            Opcode::MoveNumber => fen.set_move_number(&operation.text())?,
            _ => {}
        }
    }
    let mut position = Position::Chess(chess::Position::new(fen.board));
    for operation in operations.iter().filter(|operation| operation.opcode == Opcode::Play) {
        play_line(&mut position, operation).map_err(|cause| format!("in `moves`, {cause}"))?;
    }
    let mut read = ReadRecord { record: Record::new(line, position), repairs: fen.repairs };
    read.apply(&operations)?;
    Ok(read)
}

impl ReadRecord {
    fn apply(&mut self, operations: &[Operation]) -> Result<(), String> {
        let mut comments = points::Comments::default();
        let mut unclear_avoid = None;
        // ChestUCI writes a mate as `bm #N`, and follows it with remarks of its own.
        let mut is_chest_record = false;
        // The list that a move with no opcode belongs to: `bm Kd5; Bd5;` or, at the start, a forgotten `bm`.
        let mut open_list = (!operations.iter().any(|op| op.opcode == Opcode::Best)).then_some(Opcode::Best);
        for operation in operations {
            let (mut opcode, words) = (operation.opcode, || move_words(operation));
            if let Some(list) = open_list.take().filter(|_| opcode == Opcode::Unknown && is_move_list(&words())) {
                let name = if list == Opcode::Best { "bm" } else { "am" };
                self.repairs.push(format!("{} has no opcode; read as `{name}`", excerpt(&operation.text())));
                opcode = list;
            }
            match opcode {
                Opcode::Best if operation.text().starts_with('#') => {
                    set_mate(&mut self.record, &operation.text())?;
                    is_chest_record = true;
                }
                Opcode::Best => {
                    add_moves(&mut self.record.bm, &self.record.position, &words(), "bm")?;
                    open_list = Some(opcode);
                }
                Opcode::Avoid => {
                    let added = add_moves(&mut self.record.am, &self.record.position, &words(), "am");
                    unclear_avoid = unclear_avoid.or(added.err());
                    open_list = Some(opcode);
                }
                Opcode::Mate => set_mate(&mut self.record, &operation.text())?,
                Opcode::Id => {
                    self.record.id = self.record.id.take().or(Some(operation.text()).filter(|id| !id.is_empty()))
                }
                Opcode::Variation => self.set_variation(operation),
                Opcode::Comment(index) => comments[index] = Some(operation.text()),
                Opcode::Perft(depth) => self.add_perft(depth, &operation.text())?,
                Opcode::Unknown => self.check_free_text(operation, is_chest_record)?,
                Opcode::Play | Opcode::HalfmoveClock | Opcode::MoveNumber | Opcode::Ignored => {}
            }
        }
        self.record.points = points::read(&self.record.position, &comments, &mut self.repairs);
        self.record.comment = comments[0].take();
        self.record.perft.sort_unstable();
        self.check_answers(unclear_avoid)
    }

    fn check_answers(&mut self, unclear_avoid: Option<String>) -> Result<(), String> {
        self.record.check_answers_agree()?;
        match unclear_avoid {
            Some(cause) if self.record.bm.is_empty() => return Err(cause),
            Some(cause) => self.repairs.push(format!("{cause}; dropped, since `bm` decides alone")),
            None => {}
        }
        Ok(())
    }

    fn set_variation(&mut self, operation: &Operation) {
        let mut end = self.record.position.clone();
        if let Err(cause) = play_line(&mut end, operation) {
            self.repairs.push(format!("in `pv`, {cause}; the line is cut there"));
        }
        self.record.pv = end.moves().split_off(self.record.position.moves().len());
    }

    fn add_perft(&mut self, depth: u32, text: &str) -> Result<(), String> {
        let count = text.trim_end_matches(',').parse();
        let count = count.map_err(|_| format!("in `D{depth}`, {} is not a perft count", excerpt(text)))?;
        self.record.add_perft(depth, count)
    }

    /// Reports free text, unless it is one of the remarks that suites are known to have.
    fn check_free_text(&mut self, operation: &Operation, is_chest_record: bool) -> Result<(), String> {
        let first = operation.operands[0].text();
        if fen::is_whole_board(first) {
            return Err("a second position runs into the first".into());
        } else if ["bm", "am"].iter().any(|name| first.strip_prefix(name).is_some_and(notation::resembles_move)) {
            return Err(format!("{} lacks a space after its opcode", excerpt(first)));
        }
        let is_time = first.starts_with(|c: char| c.is_ascii_digit() || c == '-') && first.contains([':', '\'']);
        let has_move = || operation.operands.iter().any(|word| self.record.position.parse_move(word.text()).is_ok());
        let is_chest_remark = is_chest_record && (operation.operands.len() == 1 || first.starts_with("(#"));
        if !is_chest_remark && (!(is_time || first.split('=').next() == Some("eval")) || has_move()) {
            self.repairs.push(format!("{} is not a known operation; ignored", excerpt(&operation.text())));
        }
        Ok(())
    }
}

/// Leaves out the later of two operations that may stand only once.
fn without_repeats<'a>(mut operations: Vec<Operation<'a>>, repairs: &mut Vec<String>) -> Vec<Operation<'a>> {
    let mut seen: Vec<Operation> = Vec::new();
    operations.retain(|operation| {
        let name = match operation.opcode {
            Opcode::Id if operation.operands.iter().any(|word| !word.text().is_empty()) => "`id`",
            Opcode::Variation => "`pv`",
            Opcode::HalfmoveClock => "`hmvc`",
            Opcode::MoveNumber => "`fmvn`",
            // The other comments are not used.
            Opcode::Comment(0 | 7..) => "comment of that number",
            _ => return true,
        };
        let Some(first) = seen.iter().find(|first| first.opcode == operation.opcode) else {
            seen.push(*operation);
            return true;
        };
        if first.text() != operation.text() {
            repairs.push(format!("a second {name}, {}; ignored", excerpt(&operation.text())));
        }
        false
    });
    operations
}

fn is_move_list(words: &[String]) -> bool {
    !words.is_empty() && words.iter().all(|word| notation::resembles_move(word))
}

/// Adds the moves that can be read, and gives the first fault.
pub(crate) fn add_moves(
    list: &mut Vec<Move>,
    position: &Position,
    words: &[String],
    opcode: &str,
) -> Result<(), String> {
    let mut fault = words.is_empty().then(|| format!("`{opcode}` has no move"));
    for word in words {
        match position.parse_move(word) {
            Ok(listed) if list.contains(&listed) => {}
            Ok(listed) => list.push(listed),
            Err(cause) => fault = fault.or_else(|| Some(format!("in `{opcode}`, {cause}"))),
        }
    }
    fault.map_or(Ok(()), Err)
}

fn play_line(position: &mut Position, operation: &Operation) -> Result<(), MoveError> {
    move_words(operation).iter().try_for_each(|word| position.play(position.parse_move(word)?))
}

/// The operands as moves: without commas, numbers, marks and a final remark, and with `f8 = Q` in one piece.
fn move_words(operation: &Operation) -> Vec<String> {
    moves_among(operation.operands.iter().map(|token| token.text()))
}

pub(crate) fn moves_among<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let all = texts.into_iter().flat_map(|text| text.split([' ', ',']));
    let mut all = all.map(notation::without_number).filter(|word| !word.is_empty()).peekable();
    let mut words: Vec<String> = Vec::new();
    while let Some(word) = all.next() {
        let is_piece = |word: &&str| word.trim_start_matches('=').trim_end_matches(['+', '#']).len() == 1;
        let is_promotion = |word: &&str| is_piece(word) && word.contains(['Q', 'R', 'B', 'N']);
        let remark_follows = word == "#" && all.peek().is_some_and(|next| !notation::resembles_move(next));
        match words.last_mut() {
            Some(_) if remark_follows => break,
            Some(last) if is_promotion(&word) && last.trim_end_matches('=').ends_with(['1', '8']) => *last += word,
            _ if word == "or" || notation::is_annotation(word) => {}
            _ => words.push(word.to_owned()),
        }
    }
    words
}
