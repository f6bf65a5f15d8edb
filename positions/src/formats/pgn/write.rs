//! PGN in the standard's export form.

use super::Dialect;
use crate::{GameRecord, Position};

const LINE_WIDTH: usize = 79;
/// The tags that every game must have, in their order, with the value for "unknown". `Result` follows them.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// Tags that are written from the game itself, so that they cannot contradict it.
const DERIVED: [&str; 3] = ["Result", "SetUp", "FEN"];

impl Dialect {
    pub(crate) fn write(&self, game: &GameRecord) -> String {
        format!("{}\n{}\n\n", tags(self, game, &game.setup()), wrap(&movetext(self, game)))
    }
}

fn tags(dialect: &Dialect, game: &GameRecord, setup: &Position) -> String {
    let mut text = String::new();
    let mut add = |name: &str, value: &str| {
        let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    };
    for (name, unknown) in ROSTER {
        add(name, game.tag(name).unwrap_or(unknown));
    }
    add("Result", game.result.text_for(dialect.first));
    let written = || ROSTER.iter().map(|(name, _)| name).chain(&DERIVED).chain([&dialect.variant_tag]);
    let is_extra = |name: &str| !name.is_empty() && !written().any(|known| known.eq_ignore_ascii_case(name));
    let safe = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let extras = game.tags.iter().filter(|(name, _)| is_extra(name));
    let mut extras: Vec<_> = extras.map(|(name, value)| (safe(name), value.clone())).collect();
    extras.extend((dialect.variant_of)(setup).map(|variant| (dialect.variant_tag.into(), variant.into())));
    if *setup != Position::start(setup.game()) {
        extras.extend([("SetUp".into(), "1".into()), ("FEN".into(), setup.text())]);
    }
    // The standard wants them in ASCII order.
    extras.sort();
    extras.iter().for_each(|(name, value)| add(name, value));
    text
}

fn movetext(dialect: &Dialect, game: &GameRecord) -> Vec<String> {
    let (mut words, mut position) = (Vec::new(), game.setup());
    let mut interrupted = true;
    for turn in game.turns() {
        if interrupted || position.side_to_move() == dialect.first {
            words.push(position.turn_label());
        }
        words.push(position.move_name(turn.played));
        interrupted = turn.comment.is_some() && dialect.repeats_numbers;
        if let Some(comment) = &turn.comment {
            words.extend(comment_words(comment));
        }
        position.play(turn.played).expect("a record holds only legal moves");
    }
    // With no move to comment on, the reason for the result stands alone.
    words
        .extend(game.tag("TerminationDetails").filter(|_| game.turns().is_empty()).into_iter().flat_map(comment_words));
    words.push(game.result.text_for(dialect.first).to_owned());
    words
}

fn comment_words(comment: &str) -> Vec<String> {
    // PGN has no way to escape a brace.
    let safe = comment.replace(char::is_control, " ").replace('{', "(").replace('}', ")");
    format!("{{{}}}", safe.trim()).split_whitespace().map(str::to_owned).collect()
}

fn wrap(words: &[String]) -> String {
    let mut text = String::new();
    let mut width = 0;
    for word in words {
        // At the start of a line, readers would take these for an escape or a tag.
        if width + 1 + word.len() > LINE_WIDTH && width > 0 && !word.starts_with(['%', '[']) {
            text.push('\n');
            width = 0;
        } else if width > 0 {
            text.push(' ');
            width += 1;
        }
        text += word;
        width += word.len();
    }
    text
}
