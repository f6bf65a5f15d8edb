//! Connect6 files: SGF, Chinese competition records, tables, and lists of positions.

mod competition;
mod recorder;
pub(crate) mod sgf;

use super::list::{self, List};
use super::table::{Notation, Table};
use super::{Cursor, Format, Request};
use crate::connect6::Turn;
use crate::diagnostic::{Log, excerpt};
use crate::{GameKind, ReadError};

static IN_TABLES: Notation = Notation {
    has_position: |text| list::has_position(GameKind::Connect6, text),
    read_position: |line, text, _| list::read_record(GameKind::Connect6, line, text),
    resembles_move: |word| word.parse::<Turn>().is_ok(),
    dialect: None,
};

/// Passes the text before the next `bracket`, and reports any. If it has one of `moves`, it was meant as a game.
fn pass_to(bracket: char, moves: [&str; 2], cursor: &mut Cursor, log: &mut Log) {
    cursor.take_while(char::is_whitespace);
    let (line, between) = (cursor.line, cursor.take_while(|c| c != bracket));
    if moves.iter().any(|mark| between.contains(mark)) {
        log.skip(line, "moves outside a game's brackets");
    } else if let Some(text) = between.lines().map(str::trim).find(|text| !list::is_blank_or_comment(text)) {
        log.repair(line, format_args!("{} is outside any game; ignored", excerpt(text)));
    }
}

pub(crate) fn recognise(text: &str, request: Request, log: &mut Log) -> Result<Box<dyn Format>, ReadError> {
    if let Some(table) = Table::recognise(text, &IN_TABLES, request, log)? {
        return Ok(Box::new(table));
    }
    let first_bracket = text.lines().find_map(|line| line.trim_start().chars().next().filter(|c| "({".contains(*c)));
    Ok(match first_bracket {
        Some('{') => Box::new(competition::step),
        Some(_) => Box::new(sgf::step),
        None => Box::new(List(GameKind::Connect6, request.purpose)),
    })
}
