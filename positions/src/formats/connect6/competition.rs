//! The records of Chinese competitions: `{[C6][black][white][result][time place][event];B(J,10)MARK[1];W(H,10)}`.

use super::recorder::{Fault, Recorder};
use crate::connect6::Point;
use crate::diagnostic::{Log, excerpt};
use crate::formats::{Cursor, Entry, Sink};
use crate::{GameRecord, GameResult, Side};

/// Chinese keyboards give the wide forms.
const SEPARATORS: &[char] = &[';', '；'];

pub(super) fn step(cursor: &mut Cursor, sink: &mut Sink) {
    super::pass_to('{', [";B(", ";W("], cursor, &mut sink.log);
    if cursor.accept(&['{']) {
        match read_game(cursor, &mut sink.log) {
            Ok(game) => sink.put(Entry::Game(game)),
            Err((line, cause)) => {
                sink.log.skip(line, cause);
                cursor.take_while(|c| c != '{');
            }
        }
    }
}

fn read_game(cursor: &mut Cursor<'_>, log: &mut Log) -> Result<GameRecord, Fault> {
    let line = cursor.line;
    let mut recorder = Recorder::new(line);
    read_header(cursor, &mut recorder.game, log)?;
    while !cursor.accept(&['}']) {
        if cursor.rest.is_empty() || cursor.rest.starts_with('{') {
            log.repair(line, "the game lacks its closing `}`; it may be cut short");
            break;
        }
        if !cursor.accept(SEPARATORS) {
            let (line, entry) = (cursor.line, cursor.take_while(|c| !SEPARATORS.contains(&c) && !"{}".contains(c)));
            let fault = || (line, format!("{} is not a stone such as B(J,10)", excerpt(entry.trim())));
            let (side, point) = stone(entry).ok_or_else(fault)?;
            recorder.place(side, point, line)?;
        }
    }
    recorder.finish(log)
}

fn read_header(cursor: &mut Cursor<'_>, game: &mut GameRecord, log: &mut Log) -> Result<(), Fault> {
    let (line, mut fields) = (cursor.line, Vec::new());
    while cursor.accept(&['[']) {
        fields.push(cursor.take_while(|c| !"]\n".contains(c)).trim());
        if !cursor.accept(&[']']) {
            return Err((line, "a field of the header lacks its closing `]`".into()));
        }
    }
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    if !field(0).eq_ignore_ascii_case("C6") {
        return Err((line, format!("the record is of the game {}, not of C6", excerpt(field(0)))));
    }
    if let Some(extra) = fields.get(6) {
        log.repair(line, format_args!("{} is past the header's six fields; ignored", excerpt(extra)));
    }
    let when_and_where = field(4);
    let is_time = |c: char| c.is_ascii_digit() || " .:-/".contains(c);
    let (date, site) = when_and_where.split_at(when_and_where.find(|c| !is_time(c)).unwrap_or(when_and_where.len()));
    let tags = [("Event", field(5)), ("Site", site), ("Date", date.trim()), ("Black", field(1)), ("White", field(2))];
    tags.iter().filter(|(_, value)| !value.is_empty()).for_each(|&(name, value)| game.set_tag(name, value));
    game.result = match field(3) {
        "先手胜" | "先手勝" | "黑胜" | "黑方胜" => GameResult::Win(Side::Black),
        "后手胜" | "後手勝" | "白胜" | "白方胜" => GameResult::Win(Side::White),
        "平局" | "和棋" | "和局" => GameResult::Draw,
        "" => GameResult::Unknown,
        other => {
            log.repair(line, format_args!("{} is not a result; taken as unknown", excerpt(other)));
            GameResult::Unknown
        }
    };
    Ok(())
}

/// Reads `B(J,10)`, with or without a `MARK[..]`.
fn stone(entry: &str) -> Option<(Side, Point)> {
    let entry = entry.replace(char::is_whitespace, "").replace('，', ",").to_ascii_uppercase();
    let (side, rest) = entry.split_once(['(', '（'])?;
    let (point, mark) = rest.split_once([')', '）'])?;
    let side = [("B", Side::Black), ("W", Side::White)].iter().find(|known| known.0 == side)?.1;
    let is_mark =
        mark.strip_prefix("MARK[").and_then(|mark| mark.split_once(']')).is_some_and(|(_, end)| end.is_empty());
    let (point, rest) = Point::split_off(point)?;
    (rest.is_empty() && (mark.is_empty() || is_mark)).then_some((side, point))
}
