//! One line of a trace file.

use std::fmt;

use crate::search::NodeType;

pub(super) const VERSION: i32 = 1;
pub(super) const NO_MOVE: &str = "-";
pub(super) const PASSES: [&str; 5] = ["pass", "0000", "null", "--", "a1a1"];
/// The move of a `skip` of all that are left.
pub(super) const REST: &str = "*";
/// The reasons that are no technique.
pub(super) const GAME_OVER: &str = "game_over";
pub(super) const STAND_PAT: &str = "stand_pat";
pub(super) const HORIZON: &str = "horizon";

const NODE_TYPES: [(&str, NodeType); 3] = [("PV", NodeType::Pv), ("Cut", NodeType::Cut), ("All", NodeType::All)];
const LONGEST_NAME: usize = 40;
const MOST_PLIES: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Version(i32),
    Search { mate: i32, position: &'a str },
    Reduce { plies: i32, by: &'a str },
    Probe(&'a str),
    Expect(NodeType),
    Enter { ply: i32, played: &'a str, depth: i32, alpha: i32, beta: i32 },
    Eval(i32),
    Table(bool),
    Shorten { plies: i32, by: &'a str },
    Skip { played: &'a str, by: &'a str },
    Reason(&'a str),
    Return(i32),
    Iteration(i32),
    End,
}

impl<'a> Line<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, String> {
        let mut fields = Fields(text.trim_ascii());
        let line = match fields.word("a keyword")? {
            "enter" => Self::Enter {
                ply: fields.plies("the ply")?,
                played: fields.word("the move")?,
                depth: fields.plies("the depth")?,
                alpha: fields.number("alpha")?,
                beta: fields.number("beta")?,
            },
            "return" => Self::Return(fields.number("the score")?),
            "eval" => Self::Eval(fields.number("the value")?),
            "table" => Self::Table(fields.number("1 or 0")? != 0),
            "reason" => Self::Reason(fields.name()?),
            "skip" => Self::Skip { played: fields.word("the move")?, by: fields.name()? },
            "reduce" => Self::Reduce { plies: fields.plies("the reduction")?, by: fields.name()? },
            "shorten" => Self::Shorten { plies: fields.plies("the reduction")?, by: fields.name()? },
            "probe" => Self::Probe(fields.name()?),
            "expect" => {
                let word = fields.word("the type")?;
                let known = NODE_TYPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
                Self::Expect(known.ok_or("the type must be PV, Cut or All")?.1)
            }
            "iteration" => Self::Iteration(fields.plies("the depth")?),
            "search" => Self::Search { mate: fields.number("the score of a mate")?, position: fields.rest() },
            "end" => Self::End,
            "plybench-trace" => Self::Version(fields.number("the version")?),
            _ => return Err("no line of a trace starts so".into()),
        };
        if fields.0.is_empty() { Ok(line) } else { Err("it has too many fields".into()) }
    }
}

struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        let end = self.0.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(self.0.len());
        let (word, rest) = self.0.split_at(end);
        self.0 = rest.trim_ascii_start();
        if word.is_empty() { Err(format!("{what} is missing")) } else { Ok(word) }
    }

    /// Every value can be negated, even where an engine's infinity is the least integer.
    fn number(&mut self, what: &str) -> Result<i32, String> {
        let number: i64 = self.word(what)?.parse().map_err(|_| format!("{what} must be a whole number"))?;
        Ok(number.clamp((-i32::MAX).into(), i32::MAX.into()) as i32)
    }

    /// Quiescence may count below 0.
    fn plies(&mut self, what: &str) -> Result<i32, String> {
        let plies = self.number(what)?.max(0);
        if plies > MOST_PLIES { Err(format!("{what} is over {MOST_PLIES} plies")) } else { Ok(plies) }
    }

    fn name(&mut self) -> Result<&'a str, String> {
        let name = self.rest();
        let is_name = (1..=LONGEST_NAME).contains(&name.len()) && !name.contains(char::is_control);
        if is_name { Ok(name) } else { Err(format!("it must end in a name of 1 to {LONGEST_NAME} bytes")) }
    }

    fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Version(version) => write!(f, "plybench-trace {version}"),
            Self::Search { mate, position } => write!(f, "search {mate} {position}"),
            Self::Reduce { plies, by } => write!(f, "reduce {plies} {by}"),
            Self::Probe(by) => write!(f, "probe {by}"),
            Self::Enter { ply, played, depth, alpha, beta } => write!(f, "enter {ply} {played} {depth} {alpha} {beta}"),
            Self::Expect(expected) => {
                write!(f, "expect {}", NODE_TYPES.iter().find(|(_, it)| *it == expected).ok_or(fmt::Error)?.0)
            }
            Self::Eval(value) => write!(f, "eval {value}"),
            Self::Table(hit) => write!(f, "table {}", u8::from(hit)),
            Self::Shorten { plies, by } => write!(f, "shorten {plies} {by}"),
            Self::Skip { played, by } => write!(f, "skip {played} {by}"),
            Self::Reason(name) => write!(f, "reason {name}"),
            Self::Return(score) => write!(f, "return {score}"),
            Self::Iteration(depth) => write!(f, "iteration {depth}"),
            Self::End => f.write_str("end"),
        }
    }
}
