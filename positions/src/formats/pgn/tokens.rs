//! The tags, comments, brackets and words of a PGN file.

use std::borrow::Cow;

use memchr::memchr3_iter;

use super::Dialect;
use crate::formats::Cursor;

/// The text is tidy, so all its white space is ASCII.
static ENDS_WORD: [bool; 256] = {
    let (mut ends, mut byte) = ([false; 256], 0);
    while byte < ends.len() {
        ends[byte] = matches!(byte as u8, 0..=b' ' | b'{' | b'}' | b'(' | b')' | b';' | b'[' | b'$');
        byte += 1;
    }
    ends
};

pub(super) enum Token<'a> {
    /// `whole` is false if a bracket or a quote was missing.
    Tag {
        name: &'a str,
        value: Cow<'a, str>,
        whole: bool,
    },
    /// The position of PDN's `/FEN "..."/`.
    Setup(&'a str),
    Comment {
        text: &'a str,
        is_braced: bool,
    },
    UnclosedComment,
    Open,
    Close,
    Word(&'a str),
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    last_line: usize,
    /// How many lines after that the latest token began.
    lines_down: usize,
    has_pdn_tokens: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(dialect: &Dialect, text: Cursor<'a>, last_line: usize) -> Self {
        Self { rest: text.rest, line: text.line, last_line, lines_down: 1, has_pdn_tokens: dialect.has_pdn_tokens }
    }

    /// What [`new`](Self::new) needs to go on from here.
    pub(super) fn place(&self) -> (Cursor<'a>, usize) {
        (Cursor { rest: self.rest, line: self.line }, self.last_line)
    }

    pub(super) fn began_line(&self) -> bool {
        self.lines_down > 0
    }

    pub(super) fn followed_blank_line(&self) -> bool {
        self.lines_down > 1
    }

    pub(super) fn skip_line(&mut self) -> &'a str {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }

    /// A comment that is never closed must not swallow the games after it, so it stops at their first tag.
    fn brace_comment(&mut self) -> Token<'a> {
        let mut next_game = None;
        for at in memchr3_iter(b'{', b'}', b'\n', self.rest.as_bytes()).skip(1) {
            match self.rest.as_bytes()[at] {
                b'}' => return Token::Comment { text: &self.advance(at + 1)[1..at], is_braced: true },
                b'{' if next_game.is_some() => break,
                b'\n' if next_game.is_none() && starts_with_tag(&self.rest[at + 1..]) => next_game = Some(at),
                _ => {}
            }
        }
        self.advance(next_game.unwrap_or(self.rest.len()));
        Token::UnclosedComment
    }

    /// Whether the rest of the line is to be left unread.
    fn is_at_escape(&self) -> bool {
        let starts_escape = || self.rest.starts_with(['%', '#']) || self.rest.starts_with("//");
        (self.began_line() && starts_escape()) || (self.has_pdn_tokens && self.rest.starts_with('%'))
    }

    fn token(&mut self) -> Token<'a> {
        if self.has_pdn_tokens
            && let Some((fen, length)) = setup(self.rest)
        {
            self.advance(length);
            return Token::Setup(fen);
        }
        if (self.began_line() || self.rest.starts_with('['))
            && let Some((tag, length)) = tag(self.rest)
        {
            self.advance(length);
            return tag;
        }
        match self.rest.as_bytes()[0] {
            b'{' => self.brace_comment(),
            b';' => Token::Comment { text: &self.skip_line()[1..], is_braced: false },
            bracket @ (b'(' | b')') => {
                self.advance(1);
                if bracket == b'(' { Token::Open } else { Token::Close }
            }
            _ => {
                let ends = |byte| ENDS_WORD[usize::from(byte)];
                let end_after = |at: usize| {
                    self.rest.as_bytes()[at..].iter().copied().position(ends).map_or(self.rest.len(), |it| at + it)
                };
                let mut end = end_after(1);
                while self.has_pdn_tokens
                    && let Some(gap) = gap_in_move(&self.rest[..end], &self.rest[end..])
                {
                    end = end_after(end + gap);
                }
                // Brackets that are not a variation.
                if self.rest[end..].starts_with('(') {
                    let mut suffixes = ["(Q)", "(R)", "(B)", "(N)", "(ep)"].into_iter();
                    end += suffixes.find(|suffix| self.rest[end..].starts_with(suffix)).map_or(0, str::len);
                }
                if self.has_pdn_tokens {
                    return Token::Word(self.advance(end));
                }
                let word;
                (word, self.rest) = self.rest.split_at(end);
                Token::Word(word)
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    /// A token and the line on which it starts.
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let blanks = self.rest.bytes().take_while(u8::is_ascii_whitespace);
            self.rest = &self.rest[blanks.inspect(|&blank| self.line += usize::from(blank == b'\n')).count()..];
            self.lines_down = self.line - self.last_line;
            if self.rest.is_empty() {
                return None;
            } else if self.is_at_escape() {
                self.skip_line();
            } else {
                let (line, token) = (self.line, self.token());
                self.last_line = self.line;
                return Some((line, token));
            }
        }
    }
}

/// The position of the `/FEN "..."/` that `text` starts with, and that command's length.
pub(crate) fn setup(text: &str) -> Option<(&str, usize)> {
    let (fen, rest) = text.strip_prefix('/')?.trim_start().strip_prefix("FEN")?.split_once(['/', '\n'])?;
    let length = text.len() - rest.len();
    text[..length].ends_with('/').then_some((fen.trim().trim_matches('"'), length))
}

/// How many of the spaces and signs after `word` belong to it, if more of its numbers follow, as in `8 - 11` or `5x 9`.
fn gap_in_move(word: &str, after: &str) -> Option<usize> {
    let is_sign = |c| matches!(c, '-' | '–' | '—' | 'x' | 'X' | '×' | ':');
    let (number, rest) = match word.strip_suffix(is_sign) {
        Some(number) => (number, after),
        None => (word, after.trim_ascii_start().strip_prefix(is_sign)?),
    };
    let (is_digit, rest) = (|c: char| c.is_ascii_digit(), rest.trim_ascii_start());
    (number.ends_with(is_digit) && rest.starts_with(is_digit)).then_some(after.len() - rest.len())
}

pub(crate) fn starts_with_tag(text: &str) -> bool {
    tag(text).is_some()
}

/// The tag that `text` starts with, and its length. One of its two brackets may be missing, or its quotes.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let opened = text.starts_with('[');
    let from_name = text[usize::from(opened)..].trim_start_matches([' ', '\t']);
    let name_end = from_name.find(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c))?;
    let (name, after_name) = from_name.split_at(name_end);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let from_value = after_name.trim_start_matches([' ', '\t']);
    let (value, length, whole) = match from_value.strip_prefix(['"', '“']) {
        Some(string) => {
            let (value, length, closed) = quoted_value(string);
            (opened || closed).then_some((value, from_value.len() - string.len() + length, opened && closed))?
        }
        None if opened && after_name.starts_with(' ') => {
            let end = from_value.find([']', '[', '\n']).filter(|&end| from_value[end..].starts_with(']'))?;
            (from_value[..end].trim_end_matches('"'), end + 1, false)
        }
        None => return None,
    };
    let unescape = || value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\");
    let value = if value.contains('\\') { Cow::Owned(unescape().trim().to_owned()) } else { value.trim().into() };
    Some((Token::Tag { name, value, whole }, text.len() - from_value.len() + length))
}

/// A value, the length up to the end of its tag, and whether a quote and a bracket closed it.
///
/// Quotes inside a value are often not escaped, so it ends at the first one that stands before a `]`.
fn quoted_value(string: &str) -> (&str, usize, bool) {
    let mut end = string.len();
    for (at, mark) in string.match_indices(['"', '”', '\n']) {
        if mark == "\n" {
            end = at;
            break;
        }
        if let Some(rest) = string[at + mark.len()..].trim_start_matches(' ').strip_prefix(']') {
            let escaped = string[..at].ends_with('\\') && !string[..at].ends_with("\\\\");
            if !escaped || rest.is_empty() || rest.starts_with('\n') {
                return (&string[..at], string.len() - rest.len(), true);
            }
        }
    }
    (string[..end].trim_end().trim_end_matches([']', '"']), end, false)
}
