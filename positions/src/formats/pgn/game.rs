//! One game, as its tokens arrive.

use std::borrow::Cow;

use super::main_line::MainLine;
use super::tokens::{Lexer, Token};
use super::{Dialect, Fault, summary};
use crate::chess::{fen, notation};
use crate::diagnostic::{Log, excerpt};
use crate::formats::{Purpose, Request, Sink};
use crate::game_summary::SummaryTags;
use crate::{GameRecord, GameResult, Side};

const MAX_NESTING: usize = 1_000;
const MAX_TAGS: usize = 1_000;
/// How many of the tags after a repeated one show whether they are another game's.
const TAGS_AHEAD: usize = 20;

pub(super) struct Draft<'a> {
    line: usize,
    dialect: &'static Dialect,
    request: Request,
    tags: Vec<(&'a str, Cow<'a, str>)>,
    fen_line: usize,
    /// The text after its last tag.
    pub(super) movetext: &'a str,
    in_movetext: bool,
    /// Whether a null move or a setup has ended the moves that count. For a summary, none do.
    is_cut: bool,
    game: Option<MainLine>,
    /// The line of each variation that is still open.
    variations: Vec<usize>,
    /// The written move numbers less the true ones, which a lost or repeated pair of moves changes.
    number_offset: Option<i64>,
    result: Option<(usize, GameResult)>,
    repairs: Vec<Fault>,
    broken: Option<Fault>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(line: usize, dialect: &'static Dialect, request: Request) -> Self {
        let (tags, fen_line, movetext, in_movetext, game, variations, number_offset, result, repairs, broken) =
            Default::default();
        Self {
            line,
            dialect,
            request,
            tags,
            fen_line,
            movetext,
            in_movetext,
            is_cut: request.purpose == Purpose::Summaries,
            game,
            variations,
            number_offset,
            result,
            repairs,
            broken,
        }
    }

    /// Whether `token` belongs to the next game, although no result has ended this one.
    pub(super) fn is_over_before(&self, token: &Token, lexer: &Lexer) -> bool {
        match token {
            Token::Tag { name, .. } => self.in_movetext || self.starts_tags_again(name, lexer),
            // A list of openings: one to a line, with no tags.
            Token::Word(word) => {
                let is_reply = || word.starts_with("1..") || lexer.place().0.rest.trim_start().starts_with("..");
                let is_first_move = word.starts_with("1.") && !is_reply();
                lexer.began_line() && is_first_move && self.tags.is_empty() && self.variations.is_empty()
            }
            _ => false,
        }
    }

    /// A game may be tags alone. Its first tag may also just be written twice, and then no other comes again.
    fn starts_tags_again(&self, name: &str, lexer: &Lexer) -> bool {
        let is_first = name == "Event" || self.tags.first().is_some_and(|(first, _)| *first == name);
        let others_repeat = || {
            let name_of = |(_, token)| if let Token::Tag { name, .. } = token { Some(name) } else { None };
            lexer.clone().take(TAGS_AHEAD).map_while(name_of).any(|other| other != name && self.tag(other).is_some())
        };
        is_first && self.tag(name).is_some() && (lexer.followed_blank_line() || others_repeat())
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    fn repair(&mut self, line: usize, cause: impl Into<String>) {
        if self.repairs.len() < MAX_TAGS {
            self.repairs.push((line, cause.into()));
        }
    }

    /// Takes the next token, and says whether it ended the game.
    pub(super) fn take(&mut self, line: usize, token: Token<'a>) -> bool {
        let taken = match token {
            Token::Tag { name, value, whole } => self.add_tag(line, name, value, whole),
            Token::Setup(fen) => {
                self.in_movetext = true;
                if self.variations.is_empty() && !self.is_cut { self.add_setup(line, fen) } else { Ok(()) }
            }
            Token::Comment { text, is_braced } => {
                if is_braced && text.contains('{') {
                    self.repair(line, "a comment holds a `{`, so it may lack its `}` and take in moves; kept");
                }
                let is_kept = self.request.purpose == Purpose::Games && !self.is_cut && self.variations.is_empty();
                if let Some(game) = self.game.as_mut().filter(|_| is_kept) {
                    game.annotate(&text.split_whitespace().collect::<Vec<_>>().join(" "));
                }
                Ok(())
            }
            Token::UnclosedComment => {
                self.in_movetext = true;
                Err((line, "a comment opens here and is never closed".into()))
            }
            Token::Open if self.variations.len() == MAX_NESTING => {
                Err((line, format!("variations are nested deeper than the limit of {MAX_NESTING}")))
            }
            Token::Open => {
                self.variations.push(line);
                Ok(())
            }
            Token::Close => self.variations.pop().map(drop).ok_or_else(|| (line, "a `)` closes no variation".into())),
            Token::Word(word) => {
                self.in_movetext = true;
                if self.variations.is_empty() { self.add_word(line, word) } else { Ok(()) }
            }
        };
        if let Err(fault) = taken {
            self.broken.get_or_insert(fault);
        }
        self.result.is_some()
    }

    pub(super) fn finish(mut self, log: &mut Log) -> Option<GameRecord> {
        let game = match self.take_fault() {
            Some(fault) => Err(fault),
            None => self.game.take().map_or_else(|| self.set_up(), Ok).and_then(|game| game.finish(&mut self.repairs)),
        };
        let start = self.line;
        let mut game = game
            .map_err(|(line, cause)| log.skip(line, format_args!("{cause}, in the game that starts on line {start}")))
            .ok()?;
        game.result = self.settle_result();
        if self.result.is_none() {
            if let Some(last) = game.turns().last().filter(|_| !self.tags.is_empty()) {
                self.repairs.push((last.line, "no result ends the game, so it may be cut off; kept".into()));
            } else if !self.in_movetext && self.tag("FEN").is_none() {
                self.repair(self.line, "a game of tags alone, with neither moves nor a result; kept");
            }
        }
        game.line = self.line;
        if self.request.purpose != Purpose::Openings {
            game.tags = self.tags.into_iter().map(|(name, value)| (name.to_owned(), value.into_owned())).collect();
        }
        self.repairs.sort_by_key(|&(line, _)| line);
        self.repairs.iter().for_each(|(line, cause)| log.repair(*line, cause));
        Some(game)
    }

    /// A fault among the moves leaves the result as it is.
    pub(super) fn summarise(mut self, sink: &mut Sink) {
        let (result, fault) = (self.settle_result(), self.take_fault());
        self.repairs.extend(fault.map(|(line, cause)| (line, format!("{cause}; the game's result is kept"))));
        self.repairs.iter().for_each(|(line, cause)| sink.log.repair(*line, cause));
        let tags = SummaryTags::of(self.tags.iter().map(|(name, value)| (*name, value.as_ref())));
        sink.put_summary(self.line, tags.summary(result, summary::book_key(self.dialect, self.movetext)));
    }

    fn take_fault(&mut self) -> Option<Fault> {
        let unclosed = self.variations.first().map(|&line| (line, "a variation opens here and is never closed".into()));
        self.broken.take().or(unclosed)
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_ref())
    }

    fn add_tag(&mut self, line: usize, name: &'a str, value: Cow<'a, str>, whole: bool) -> Result<(), Fault> {
        if self.tags.len() + self.repairs.len() >= MAX_TAGS {
            return Err((line, format!("more than the limit of {MAX_TAGS} tags")));
        }
        if !whole {
            self.repairs.push((line, format!("the tag {} lacks a bracket or a quote; read as a tag", excerpt(name))));
        }
        let is_fen = name.eq_ignore_ascii_case("FEN");
        match self.tag(name) {
            Some(first) if first == value => {}
            Some(_) if is_fen => return Err((line, "a second, different FEN tag".into())),
            Some(_) => self.repairs.push((line, format!("a second {} tag; ignored", excerpt(name)))),
            None => self.tags.push((name, value)),
        }
        if is_fen {
            self.fen_line = line;
        }
        Ok(())
    }

    /// Before the first move, a setup is where the game starts. A record has no place for a later change of the board.
    fn add_setup(&mut self, line: usize, fen: &'a str) -> Result<(), Fault> {
        let (position, _) = (self.dialect.set_up)("", Some(fen), self.request)
            .map_err(|cause| (line, format!("in the FEN, {cause}")))?;
        match self.game.as_ref().map(MainLine::game).filter(|game| !game.turns().is_empty()) {
            Some(game) if game.end().text() == position.text() => {}
            Some(_) => {
                self.repair(line, "a setup changes the board; only the moves before it are kept");
                self.is_cut = true;
            }
            None => {
                let earlier = self.tag("FEN").and_then(|fen| (self.dialect.set_up)("", Some(fen), self.request).ok());
                if earlier.is_some_and(|(earlier, _)| earlier != position) {
                    self.repair(line, "a setup replaces the position before it; the game starts from this one");
                }
                self.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("FEN"));
                self.tags.push(("FEN", fen.into()));
                (self.game, self.fen_line) = (None, line);
            }
        }
        Ok(())
    }

    fn set_up(&mut self) -> Result<MainLine, Fault> {
        let variant = self.tag(self.dialect.variant_tag).unwrap_or_default();
        (self.dialect.check_variant)(variant).map_err(|cause| (self.line, cause))?;
        let fen = self.tag("FEN").filter(|text| !text.is_empty());
        let lacks_fen = fen.is_none() && self.tag("SetUp") == Some("1");
        let (position, repairs) = (self.dialect.set_up)(variant, fen, self.request)
            .map_err(|cause| (self.fen_line, format!("in the FEN, {cause}")))?;
        self.repairs.extend(repairs.into_iter().map(|repair| (self.fen_line, repair)));
        if lacks_fen {
            self.repair(self.line, "the SetUp tag calls for a FEN tag, and there is none; the usual start is used");
        }
        Ok(MainLine::new(position))
    }

    fn add_word(&mut self, line: usize, word: &str) -> Result<(), Fault> {
        // Nearly every word is a plain move or its number, which need none of the care below.
        if let Some(moves) = self.game.as_mut().filter(|_| !self.is_cut && self.broken.is_none()) {
            match word.as_bytes() {
                [b'A'..=b'z', start @ .., b'1'..=b'8'] if start.iter().all(u8::is_ascii_alphanumeric) => {
                    return moves.play(self.dialect, line, word);
                }
                [digits @ .., b'.'] if digits.iter().all(u8::is_ascii_digit) => {
                    self.check_number(line, word);
                    return Ok(());
                }
                _ => {}
            }
        }
        let (word, result) = split_result(self.dialect, word);
        self.result = result.map(|result| (line, result));
        if word.is_empty() || self.is_cut || self.broken.is_some() {
            return Ok(());
        }
        if self.game.is_none() {
            self.game = Some(self.set_up()?);
        }
        let text = notation::without_number(word);
        if text.len() < word.len() {
            self.check_number(line, word);
        }
        if text.is_empty() {
            return Ok(());
        }
        let Some(moves) = &mut self.game else { return Ok(()) };
        if notation::is_null_move(text) {
            let label = moves.game().end().turn_label();
            self.repair(line, format!("move {label} is a null move; only the moves before it are kept"));
            self.is_cut = true;
        } else if fen::is_number(text) {
            self.check_bare_number(line, text);
        } else if !notation::is_annotation(text) && !matches!(text, "N" | "TN" | "D") {
            moves.play(self.dialect, line, text)?;
        }
        Ok(())
    }

    fn check_number(&mut self, line: usize, word: &str) {
        let Ok(written) = word[..word.bytes().take_while(|&byte| byte != b'.').count()].parse::<u32>() else { return };
        let Some(moves) = &self.game else { return };
        let offset = i64::from(written) - moves.game().end().move_number() as i64;
        if let Some(earlier) = self.number_offset.replace(offset).filter(|&earlier| earlier != offset) {
            let due = i64::from(written) - offset + earlier;
            self.repair(line, format!("move number {written} where {due} is due; the numbers are ignored"));
        }
    }

    /// Move numbers may lack their dots, but any other number is a piece of something, such as a move.
    fn check_bare_number(&mut self, line: usize, number: &str) {
        let Some(moves) = &self.game else { return };
        let due = moves.game().end().move_number() as i64 + self.number_offset.unwrap_or(0);
        if number.parse() != Ok(due) {
            self.repair(line, format!("{} is neither a move nor its number; ignored", excerpt(number)));
        }
    }

    fn settle_result(&mut self) -> GameResult {
        let tag = self.tag("Result").filter(|text| !matches!(*text, "" | "?"));
        let tagged = tag.and_then(self.dialect.read_result);
        if let Some(text) = tag.filter(|_| tagged.is_none()) {
            self.repair(self.line, format!("the Result tag, {}, is not a result; ignored", excerpt(text)));
        }
        let tagged = tagged.unwrap_or_default();
        match self.result {
            None | Some((_, GameResult::Unknown)) => tagged,
            Some((line, written)) => {
                if tagged != written && tagged != GameResult::Unknown {
                    let (tagged, written) = (tagged.text_for(self.dialect.first), written.text_for(self.dialect.first));
                    self.repairs.push((line, format!("the Result tag says {tagged}; {written}, as here, is kept")));
                }
                written
            }
        }
    }
}

/// A word without the result that ends it, which may be glued to the last move, as in `e5*` or `Qf7#1-0`.
fn split_result<'a>(dialect: &Dialect, word: &'a str) -> (&'a str, Option<GameResult>) {
    if !word.bytes().any(|byte| matches!(byte, b'*' | b'-' | b':' | b'/' | 0x80..)) {
        return (word, None);
    }
    let is_move = |word: &str| (dialect.resembles_move)(notation::without_number(word));
    let is_last_word = |before: &str| {
        let text = notation::without_number(before);
        // A whole move may end as a result does: `26-17-10-1`.
        notation::is_annotation(text) || notation::is_null_move(text) || (is_move(before) && !is_move(word))
    };
    let mut splits = word.char_indices().take(24).map(|(at, _)| (&word[..at], (dialect.read_result)(&word[at..])));
    splits.find(|(before, result)| result.is_some() && is_last_word(before)).unwrap_or((word, None))
}

/// A result with White's score first.
pub(crate) fn read_result(word: &str) -> Option<GameResult> {
    match word {
        "1-0" | "1–0" | "1:0" => Some(GameResult::Win(Side::White)),
        "0-1" | "0–1" | "0:1" => Some(GameResult::Win(Side::Black)),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½:½" | "0.5-0.5" => Some(GameResult::Draw),
        "*" => Some(GameResult::Unknown),
        _ => None,
    }
}
