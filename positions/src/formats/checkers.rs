//! Checkers files: Portable Draughts Notation (PDN), tables, and lists of positions.

use super::list::{self, List, is_blank_or_comment};
use super::pgn::{self, Dialect, Pgn};
use super::table::{Notation, Table};
use super::{Format, Request};
use crate::checkers::notation::resembles_move;
use crate::diagnostic::{Log, excerpt};
use crate::{GameKind, GameResult, Move, Position, ReadError, Side};

/// PDN's number for English draughts.
const GAME_TYPE: &str = "21";

pub(crate) static PDN: Dialect = Dialect {
    first: Side::Black,
    repeats_numbers: false,
    variant_tag: "GameType",
    variant_of: |_| Some(GAME_TYPE),
    check_variant: |game_type| match game_type.split(',').next().unwrap_or_default().trim() {
        "" | "?" | GAME_TYPE => Ok(()),
        _ => Err(format!("the GameType {} is not English draughts, which is {GAME_TYPE}", excerpt(game_type))),
    },
    set_up: |_, fen, _| {
        Position::parse_repairing(GameKind::Checkers, fen.unwrap_or("start")).map_err(|error| error.to_string())
    },
    resembles_move,
    meanings: |position, word| {
        let moves = position.as_checkers().map(|position| position.board().meanings(word));
        moves.into_iter().flatten().map(Move::Checkers).collect()
    },
    has_pdn_tokens: true,
    read_result,
};

static IN_TABLES: Notation = Notation {
    has_position: |text| list::has_position(GameKind::Checkers, text),
    read_position: |line, text, _| list::read_record(GameKind::Checkers, line, text),
    resembles_move,
    dialect: Some(&PDN),
};

fn read_result(word: &str) -> Option<GameResult> {
    match word {
        _ if word.contains(' ') => read_result(&word.replace(' ', "")),
        // Two points for a win, as in international draughts.
        "2-0" => Some(GameResult::Win(Side::Black)),
        "0-2" => Some(GameResult::Win(Side::White)),
        "1-1" => Some(GameResult::Draw),
        "0-0" => Some(GameResult::Unknown),
        _ => pgn::read_result(word).map(GameResult::swapped),
    }
}

/// Unless it is a table, by whichever comes first: a tag, a setup or a numbered move, or a line that starts with a position.
pub(crate) fn recognise(text: &str, request: Request, log: &mut Log) -> Result<Box<dyn Format>, ReadError> {
    if let Some(table) = Table::recognise(text, &IN_TABLES, request, log)? {
        return Ok(Box::new(table));
    }
    let is_pdn = text.lines().map(str::trim).filter(|line| !is_blank_or_comment(line)).find_map(|line| {
        let has_tag = pgn::starts_with_tag(line) && line.contains(['"', '“']);
        // PDN would take a list's fields for a comment.
        let is_game = pgn::starts_with_first_move(&PDN, line) && !list::has_fields(line);
        if has_tag || is_game || pgn::setup(line).is_some() {
            return Some(true);
        }
        list::has_position(GameKind::Checkers, line).then_some(false)
    });
    Ok(if is_pdn == Some(true) {
        Box::new(Pgn::new(&PDN, request))
    } else {
        Box::new(List(GameKind::Checkers, request.purpose))
    })
}
