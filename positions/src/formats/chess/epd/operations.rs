//! Groups tokens into operations, whether or not their semicolons are there.

use super::tokens::Token;
use crate::chess::{fen, notation};

/// Opcodes that are in use but say nothing that a benchmark needs.
const IGNORED: [&str; 13] =
    ["acd", "acn", "acs", "ce", "eco", "nic", "noop", "pm", "rc", "sm", "sv", "tcgs", "draw_offer"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opcode {
    Best,
    Avoid,
    Mate,
    Id,
    Variation,
    /// `moves`, as in a UCI command.
    Play,
    HalfmoveClock,
    MoveNumber,
    Comment(usize),
    Perft(u32),
    Ignored,
    /// Free text. Its first word is among the operands.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub(super) opcode: Opcode,
    pub(super) operands: &'a [Token<'a>],
}

impl Operation<'_> {
    pub(super) fn text(&self) -> String {
        let words: Vec<_> = self.operands.iter().map(|token| token.text()).collect();
        words.join(" ").replace("\\\"", "\"").trim().to_owned()
    }
}

/// The depth in `D5`.
pub(super) fn perft_depth(word: &str) -> Option<u32> {
    word.strip_prefix(['D', 'd']).filter(|depth| fen::is_number(depth))?.parse().ok()
}

fn opcode(tokens: &[Token]) -> Option<Opcode> {
    let [Token::Word(word), operands @ ..] = tokens else { return None };
    let name = word.trim_end_matches(':').to_ascii_lowercase();
    // `c4` and `d4` are also moves, which is what they are when nothing follows.
    let first = operands.first().filter(|&&token| token != Token::End).map(|token| token.text());
    Some(match name.as_bytes() {
        b"bm" => Opcode::Best,
        b"am" => Opcode::Avoid,
        b"dm" => Opcode::Mate,
        b"id" => Opcode::Id,
        b"pv" => Opcode::Variation,
        b"moves" if first.is_none_or(notation::resembles_move) => Opcode::Play,
        b"hmvc" => Opcode::HalfmoveClock,
        b"fmvn" => Opcode::MoveNumber,
        &[b'c', digit @ b'0'..=b'9'] if first.is_some() => Opcode::Comment(usize::from(digit - b'0')),
        [b'd', ..] if word.starts_with('D') || first.is_some_and(fen::is_number) => Opcode::Perft(perft_depth(&name)?),
        _ if IGNORED.contains(&name.as_str()) => Opcode::Ignored,
        _ => return None,
    })
}

/// Whether `tokens` begin with an opcode and an operand that fits it, and so cannot be mere prose.
pub(super) fn starts_operation(tokens: &[Token]) -> bool {
    let (Some(opcode), Some(&operand)) = (opcode(tokens), tokens.get(1)) else { return false };
    let word = operand.text().trim_end_matches(',');
    let is_integer = word.trim_start_matches('#').parse::<i64>().is_ok();
    match opcode {
        Opcode::Best | Opcode::Avoid => notation::resembles_move(word) || (word.starts_with('#') && is_integer),
        Opcode::Variation => notation::resembles_move(word),
        Opcode::Mate | Opcode::HalfmoveClock | Opcode::MoveNumber | Opcode::Perft(_) => is_integer,
        Opcode::Id | Opcode::Comment(_) => matches!(operand, Token::Quoted(_)),
        Opcode::Play | Opcode::Ignored | Opcode::Unknown => false,
    }
}

/// Whether `tokens`, met among the operands of `current`, are really the next operation.
fn interrupts(current: Opcode, previous: Token, tokens: &[Token]) -> bool {
    let Some(next) = opcode(tokens) else { return false };
    let in_prose = matches!(current, Opcode::Id | Opcode::Comment(_) | Opcode::Unknown);
    if matches!(previous, Token::Quoted(_)) {
        true
    } else if in_prose {
        starts_operation(tokens) || (current == Opcode::Id && next == Opcode::Comment(0))
    } else {
        // Among moves, `c4` is a move unless a string follows it.
        starts_operation(tokens) || !notation::resembles_move(tokens[0].text())
    }
}

pub(super) fn group<'a>(tokens: &'a [Token<'a>], repairs: &mut Vec<String>) -> Vec<Operation<'a>> {
    let mut operations = Vec::new();
    for mut rest in tokens.split(|&token| token == Token::End) {
        while let [first, after @ ..] = rest {
            if first.text().chars().all(|c| "-,".contains(c)) {
                rest = after;
                continue;
            }
            let opcode = opcode(rest).unwrap_or(Opcode::Unknown);
            let start = usize::from(opcode != Opcode::Unknown);
            let next = (start + 1..rest.len()).find(|&at| interrupts(opcode, rest[at - 1], &rest[at..]));
            let end = next.unwrap_or(rest.len());
            operations.push(Operation { opcode, operands: &rest[start..end] });
            rest = &rest[end..];
            if let Some(next) = rest.first() {
                repairs.push(format!("no `;` before `{}`; read as a new operation", next.text()));
            }
        }
    }
    operations
}
