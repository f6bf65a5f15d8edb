//! SGF, with a turn in a node as on Little Golem, or a stone in a node.

use std::fmt::Write;

use super::recorder::{Fault, Recorder};
use crate::connect6::Turn;
use crate::diagnostic::{Log, excerpt};
use crate::formats::{Cursor, Entry, Sink};
use crate::{GameRecord, GameResult, Move, Side};

/// SGF's properties, and the tags that they become.
const TAGS: [(&str, &str); 8] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("GN", "Name"),
    ("SO", "Source"),
];

/// The other properties of SGF: about the file, the rules, the clocks and the players, and marks on the board.
const REMARKS: &str = "AN AP AR BL BM BR BT CA CP CR DD DM DO FF FG GB GC GM GW HA HO IT KM KO LB LN MA MN N OB ON OT OW \
                       PL PM RU SL SQ ST TB TE TM TR TW UC US V VW WL WR WT";

/// The main line of the next game. A game that is broken is reported and left out.
pub(super) fn step(cursor: &mut Cursor, sink: &mut Sink) {
    super::pass_to('(', [";B[", ";W["], cursor, &mut sink.log);
    let line = cursor.line;
    if cursor.accept(&['(']) && cursor.accept(&[';']) {
        match read_game(cursor, line, &mut sink.log) {
            Ok(game) => sink.put(Entry::Game(game)),
            Err((line, cause)) => sink.log.skip(line, cause),
        }
    }
}

/// Reads to the end of the game even after a fault, so that the next game starts in the right place.
fn read_game(cursor: &mut Cursor<'_>, line: usize, log: &mut Log) -> Result<GameRecord, Fault> {
    let (mut recorder, mut outcome) = (Recorder::new(line), Ok(()));
    let (mut depth, mut is_main_line) = (1_usize, true);
    while depth > 0 {
        cursor.take_while(|c| c.is_whitespace() || c == ';');
        if cursor.rest.is_empty() || starts_game(cursor.rest) {
            outcome?;
            log.repair(line, "the game lacks its closing `)`; it may be cut short");
            return recorder.finish(log);
        } else if cursor.accept(&['(']) {
            depth += 1;
        } else if cursor.accept(&[')']) {
            (depth, is_main_line) = (depth - 1, false);
        } else {
            let (line, name) = (cursor.line, cursor.take_while(|c| !"[();".contains(c)).trim());
            if !cursor.rest.starts_with('[') || !name.chars().all(|c| c.is_ascii_alphabetic()) {
                outcome = outcome.and(Err((line, format!("{} is not an SGF property", excerpt(name)))));
            }
            while cursor.accept(&['[']) {
                let value = read_value(cursor).ok_or((line, format!("{} lacks its closing `]`", excerpt(name))))?;
                if is_main_line && outcome.is_ok() {
                    outcome = apply(&mut recorder, &name.to_ascii_uppercase(), value.trim(), line, log);
                }
            }
        }
    }
    outcome.and_then(|()| recorder.finish(log))
}

/// Whether `text` opens a new game, and not a variation: only a root node has these properties.
fn starts_game(text: &str) -> bool {
    let node = text.strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';')).map(str::trim_start);
    node.is_some_and(|node| ["FF[", "GM[", "CA[", "PB[", "EV["].iter().any(|root| node.starts_with(root)))
}

fn read_value(cursor: &mut Cursor<'_>) -> Option<String> {
    let (mut value, mut is_escaped) = (String::new(), false);
    cursor.take_while(|c| {
        match (std::mem::take(&mut is_escaped), c) {
            (false, ']') => return false,
            (false, '\\') => is_escaped = true,
            (true, '\n') => {}
            (_, '\n') => value.push(' '),
            _ => value.push(c),
        }
        true
    });
    cursor.accept(&[']']).then_some(value)
}

fn apply(recorder: &mut Recorder, name: &str, value: &str, line: usize, log: &mut Log) -> Result<(), Fault> {
    match name {
        "B" | "W" => {
            let side = if name == "B" { Side::Black } else { Side::White };
            if value.eq_ignore_ascii_case("resign") {
                recorder.game.result = GameResult::Win(side.opponent());
            } else {
                let turn = value.parse::<Turn>().map_err(|error| (line, error.to_string()))?;
                turn.points().try_for_each(|point| recorder.place(side, point, line))?;
            }
        }
        "AB" | "AW" | "AE" => return Err((line, format!("stones are set up with {name}, not played"))),
        "SZ" if !["19", "19:19"].contains(&value) => {
            return Err((line, format!("the board's size is {}, not 19", excerpt(value))));
        }
        "RE" => match result(value) {
            Some(result) if ![result, GameResult::Unknown].contains(&recorder.game.result) => {
                log.repair(line, format_args!("a second result, {}; ignored", excerpt(value)));
            }
            Some(result) => recorder.game.result = result,
            None => log.repair(line, format_args!("{} is not a result; taken as unknown", excerpt(value))),
        },
        "C" if !value.is_empty() => recorder.annotate(value),
        "C" | "SZ" => {}
        _ => match TAGS.iter().find(|tag| tag.0 == name) {
            Some((_, tag)) if recorder.game.tag(tag).is_some_and(|first| first != value) => {
                log.repair(line, format_args!("a second {name}, {}; ignored", excerpt(value)));
            }
            Some((_, tag)) => recorder.game.set_tag(tag, value),
            None if REMARKS.split(' ').any(|known| known == name) => {}
            None => log.repair(line, format_args!("{} is not a known property; ignored", excerpt(name))),
        },
    }
    Ok(())
}

fn result(value: &str) -> Option<GameResult> {
    match value.split('+').next()?.trim().to_ascii_uppercase().as_str() {
        "B" => Some(GameResult::Win(Side::Black)),
        "W" => Some(GameResult::Win(Side::White)),
        "0" | "DRAW" => Some(GameResult::Draw),
        "" | "?" | "VOID" => Some(GameResult::Unknown),
        _ => None,
    }
}

/// The game on one line, with a turn in each node. Tags that SGF has no property for go in its game comment.
pub(crate) fn write(game: &GameRecord) -> String {
    let mut text = String::from("(;FF[4]GM[511]CA[UTF-8]SZ[19]");
    let mut others = Vec::new();
    for (tag, value) in &game.tags {
        match TAGS.iter().find(|known| known.1.eq_ignore_ascii_case(tag)) {
            Some(("DT", _)) => {
                let (date, is_whole) = date(value);
                if !date.is_empty() {
                    write_property(&mut text, "DT", &date);
                }
                others.extend((!is_whole).then(|| format!("{tag}: {value}")));
            }
            Some((name, _)) => write_property(&mut text, name, value),
            None => others.push(format!("{tag}: {value}")),
        }
    }
    if !others.is_empty() {
        write_property(&mut text, "GC", &others.join("; "));
    }
    text.push_str(match game.result {
        GameResult::Win(Side::Black) => "RE[B+]",
        GameResult::Win(Side::White) => "RE[W+]",
        GameResult::Draw => "RE[0]",
        GameResult::Unknown => "",
    });
    for (turn, side) in game.turns().iter().zip(['B', 'W'].into_iter().cycle()) {
        if let Move::Connect6(played) = turn.played {
            let _ = write!(text, ";{side}[{played}]");
        }
        if let Some(comment) = &turn.comment {
            write_property(&mut text, "C", comment);
        }
    }
    text + ")\n"
}

/// SGF's `YYYY-MM-DD`, as far as it is known, and whether that says all that `written` does.
fn date(written: &str) -> (String, bool) {
    let mut parts = written.trim().split(['.', '-', '/', ' ', 'T', ',']).peekable();
    let mut date = Vec::new();
    for (range, width) in [(1000..=9999, 4), (1..=12, 2), (1..=31, 2)] {
        let Some(number) = parts.peek().and_then(|part| part.parse().ok()).filter(|n| range.contains(n)) else { break };
        date.push(format!("{number:0width$}"));
        parts.next();
    }
    (date.join("-"), parts.all(|part| part.chars().all(|c| c == '?')))
}

fn write_property(text: &mut String, name: &str, value: &str) {
    let value = value.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ");
    text.extend([name, "[", &value, "]"]);
}
