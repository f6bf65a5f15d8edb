//! EPD and FEN files: which lines are records, and which are comments, titles or the rest of the line before.

mod operations;
mod plain;
pub(crate) mod points;
pub(crate) mod record;
mod tokens;

use std::borrow::Cow;

use crate::chess::{castling, fen};
use crate::diagnostic::excerpt;
use crate::formats::{Cursor, Entry, Format, Purpose, Request, Sink};

const MAX_LINE_BYTES: usize = 1 << 20;
pub(crate) const MAX_TITLE_LINES: usize = 20;
/// How many lines show what kind of chess a file has.
const SURVEYED_LINES: usize = 10_000;
/// The most lines that one wrapped record is looked for in.
const MAX_WRAPPED_LINES: usize = 20;

/// Whether a line is meant to hold a position, even a faulty one.
pub(crate) fn has_position(line: &str) -> bool {
    let mut words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).take(4);
    words.any(|word| fen::resembles_board(word) || word.eq_ignore_ascii_case("startpos"))
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || (line.starts_with(';') && !continues_operations(line))
}

/// Whether a file with these lines is plainly Chess960, so that `K` beside a king on g1 is not a stale flag.
pub(crate) fn is_chess960<T: AsRef<str>>(lines: impl Iterator<Item = T>) -> bool {
    let variant = |line: &str| Some(fen::read(without_label(&unwrap_cell(line.trim())), false).ok()?.variant);
    castling::is_chess960_file(lines.take(SURVEYED_LINES).filter_map(|line| variant(line.as_ref())))
}

pub(super) struct Epd {
    request: Request,
    title_lines_left: usize,
    plain_text: String,
}

impl Epd {
    pub(super) fn new(text: &str, request: Request) -> Self {
        let request = Request { chess960: request.chess960 || is_chess960(text.lines()), ..request };
        Self { request, title_lines_left: MAX_TITLE_LINES, plain_text: String::new() }
    }

    /// Reads a line's record. Files that were joined without a final newline have two on a line.
    fn read_entry(&self, line: usize, mut text: &str, sink: &mut Sink) {
        loop {
            let (this, next) = tokens::split_at_next_record(text);
            match record::read(line, without_label(this), self.request.chess960) {
                Ok(read) => {
                    read.repairs.iter().for_each(|repair| sink.log.repair(line, repair));
                    sink.put(Entry::Position(read.record));
                }
                Err(cause) => sink.log.skip(line, cause),
            }
            let Some(next) = next.filter(|_| !sink.is_full) else { return };
            sink.log.repair(line, "another position follows on the same line; read as its own record");
            text = next;
        }
    }
}

impl Format for Epd {
    fn step(&mut self, text: &mut Cursor, sink: &mut Sink) {
        let (number, line) = text.take_line();
        if self.request.purpose == Purpose::Openings
            && plain::starts_with_board(text.rest)
            && plain::rewrite(line, self.request.chess960, &mut self.plain_text).is_some()
        {
            self.title_lines_left = 0;
            sink.put(Entry::PlainOpening(&self.plain_text));
        } else if line.len() > MAX_LINE_BYTES {
            sink.log.skip(number, "the line is longer than the limit of 1 MiB");
        } else if is_comment(line) || is_blank(line) {
        } else if self.title_lines_left > 0 && !has_position(line) {
            self.title_lines_left -= 1;
            sink.log.repair(number, format_args!("{} is not a position; read as a title", excerpt(line)));
        } else {
            self.title_lines_left = 0;
            let mut entry = unwrap_cell(line);
            while text.line < number + MAX_WRAPPED_LINES && continues(&entry, text.peek_line().trim()) {
                let (next, rest) = text.take_line();
                sink.log.repair(next, format_args!("no position here; read as the rest of line {number}"));
                entry.to_mut().extend([" ", rest]);
            }
            self.read_entry(number, &entry, sink);
        }
    }
}

/// An empty line, an empty row of a spreadsheet, or a rule.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| " \t,;\"-=*_".contains(c))
}

/// Whether `next` is the rest of a record that a mailer or an editor wrapped.
fn continues(entry: &str, next: &str) -> bool {
    let closes_string = || next.contains('"') && entry.matches('"').count() % 2 == 1;
    entry.len() + next.len() <= MAX_LINE_BYTES
        && !has_position(next)
        && !is_comment(next)
        && (continues_operations(next) || closes_string())
        && has_position(entry)
}

fn continues_operations(line: &str) -> bool {
    // After a semicolon, only perft counts go on: anything else is a comment, such as an answer that was struck out.
    match line.strip_prefix(';') {
        Some(rest) => rest.split_whitespace().next().is_some_and(|word| operations::perft_depth(word).is_some()),
        None => operations::starts_operation(&tokens::split(line, &mut Vec::new())),
    }
}

/// A spreadsheet saves a line as one quoted cell, with its own quotes doubled.
pub(crate) fn unwrap_cell(line: &str) -> Cow<'_, str> {
    match line.strip_prefix('"').and_then(|cell| cell.trim_end_matches([',', ';']).strip_suffix('"')) {
        Some(cell) if !cell.replace("\"\"", "").contains('"') => Cow::Owned(cell.replace("\"\"", "\"")),
        _ => Cow::Borrowed(line),
    }
}

/// Drops what may stand before a FEN: a number in a list, or the words of a UCI command.
fn without_label(mut line: &str) -> &str {
    while let Some((word, rest)) = line.split_once([' ', '\t']) {
        let word = word.trim_end_matches(['.', ')', ':']);
        if !fen::is_number(word) && !["position", "fen", "epd"].iter().any(|label| word.eq_ignore_ascii_case(label)) {
            break;
        }
        line = rest.trim_start();
    }
    line
}
