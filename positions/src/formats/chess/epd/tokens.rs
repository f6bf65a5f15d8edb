//! The words, strings and semicolons after a position.

use crate::chess::fen;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// A string's end is looked for among this many quotes, so that a line of unclosed strings takes linear time.
const MAX_INNER_QUOTES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// A string, without its quotes.
    Quoted(&'a str),
    /// A semicolon.
    End,
}

impl<'a> Token<'a> {
    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Word(text) | Self::Quoted(text) => text,
            Self::End => "",
        }
    }
}

/// A quote opens a string only at the start of a word, so the one in a time like `00'40"` is just a character.
struct Lexer<'a> {
    rest: &'a str,
    unclosed: bool,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let text = self.rest.trim_start();
        let (token, rest) = if let Some(rest) = text.strip_prefix(';') {
            (Token::End, rest)
        } else if let Some(string) = text.strip_prefix(QUOTES) {
            let end = closing_quote(string).unwrap_or_else(|| {
                self.unclosed = true;
                string.find(';').unwrap_or(string.len())
            });
            (Token::Quoted(&string[..end]), string[end..].strip_prefix(QUOTES).unwrap_or(&string[end..]))
        } else {
            let glued_string = text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("id\"") || start == "c0\"");
            let end = if glued_string { 2 } else { text.find([' ', '\t', ';']).unwrap_or(text.len()) };
            (Token::Word(&text[..end]), &text[end..])
        };
        self.rest = rest;
        (!text.is_empty()).then_some(token)
    }
}

/// Where a string ends. Writers rarely escape the quotes inside one, so those are told by what stands around them.
fn closing_quote(string: &str) -> Option<usize> {
    let mut inner = false;
    for (at, quote) in string.match_indices(QUOTES).take(MAX_INNER_QUOTES) {
        let (before, after) = (&string[..at], &string[at + quote.len()..]);
        let ends_operation = after.trim_start().is_empty() || after.trim_start().starts_with(';');
        if ends_operation {
            return Some(at);
        } else if before.ends_with('\\') {
            continue;
        } else if before.ends_with(' ') && !after.starts_with(' ') {
            // A quote that opens: a quotation inside, or the next operation's string if ours was never closed.
            if !inner && before.contains(';') {
                return None;
            }
            inner = true;
        } else if !inner {
            return Some(at);
        }
    }
    None
}

/// The tokens of `text`, up to any comment.
pub(super) fn split<'a>(text: &'a str, repairs: &mut Vec<String>) -> Vec<Token<'a>> {
    let mut lexer = Lexer { rest: text, unclosed: false };
    let mut tokens = Vec::new();
    for token in lexer.by_ref() {
        let between_operations = tokens.last().is_none_or(|last| !matches!(last, Token::Word(_)));
        match token {
            Token::Word(word) if word.starts_with("//") || (between_operations && word.starts_with('#')) => break,
            _ => tokens.push(token),
        }
    }
    if lexer.unclosed {
        repairs.push("a string lacks its closing quote; read up to the next semicolon".into());
    }
    tokens
}

/// Splits a line before a second position that follows a semicolon.
pub(super) fn split_at_next_record(line: &str) -> (&str, Option<&str>) {
    let mut lexer = Lexer { rest: line, unclosed: false };
    while let Some(token) = lexer.next() {
        if token == Token::End {
            let rest = lexer.rest.trim_start();
            if rest.split([' ', '\t', ';']).next().is_some_and(fen::is_whole_board) {
                return (&line[..line.len() - rest.len()], Some(rest));
            }
        }
    }
    (line, None)
}
