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
        format!("{}\n{}\n\n", tags(self, game, &game.setup()), movetext(self, game))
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

fn movetext(dialect: &Dialect, game: &GameRecord) -> String {
    let (mut lines, mut position) = (Lines::default(), game.setup());
    let mut interrupted = true;
    for turn in game.turns() {
        if interrupted || position.side_to_move() == dialect.first {
            lines.add([&position.turn_label()]);
        }
        lines.add([&position.move_name(turn.played)]);
        interrupted = turn.comment.is_some() && dialect.repeats_numbers;
        turn.comment.iter().for_each(|comment| lines.add_comment(comment));
        position.play(turn.played).expect("a record holds only legal moves");
    }
    // With no move to comment on, the reason for the result stands alone.
    game.tag("TerminationDetails").filter(|_| game.turns().is_empty()).inspect(|reason| lines.add_comment(reason));
    lines.add([game.result.text_for(dialect.first)]);
    lines.text
}

/// Words, wrapped.
#[derive(Default)]
struct Lines {
    text: String,
    /// Of the last line.
    width: usize,
}

impl Lines {
    /// Adds the word that these parts make.
    fn add<const N: usize>(&mut self, parts: [&str; N]) {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        // At the start of a line, readers would take these for an escape or a tag.
        let may_start_line =
            || !parts.iter().find(|part| !part.is_empty()).is_some_and(|it| it.starts_with(['%', '[']));
        if self.width + 1 + length > LINE_WIDTH && self.width > 0 && may_start_line() {
            self.text.push('\n');
            self.width = 0;
        } else if self.width > 0 {
            self.text.push(' ');
            self.width += 1;
        }
        self.text.extend(parts);
        self.width += length;
    }

    fn add_comment(&mut self, comment: &str) {
        // PGN has no way to escape a brace.
        if comment.contains(['{', '}']) {
            return self.add_comment(&comment.replace('{', "(").replace('}', ")"));
        }
        let mut words = comment.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let (mut opening, mut word) = ("{", words.next().unwrap_or_default());
        for next in words {
            self.add([opening, word]);
            (opening, word) = ("", next);
        }
        self.add([opening, word, "}"]);
    }
}
