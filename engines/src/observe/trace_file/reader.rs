//! A trace file as a stream of lines, which knows where it is.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use super::MANUAL;
use super::line::{Line, VERSION};
use crate::search::value::Scale;
use crate::{Failure, FailureKind};

/// Puts the next line into an empty string, or returns false at the end.
pub(crate) type NextLine<'a> = &'a mut dyn FnMut(&mut String) -> Result<bool, String>;

pub(crate) struct Reader<'a> {
    name: &'a str,
    next_line: NextLine<'a>,
    /// Ends the reading as if the search had ended.
    stop: &'a AtomicBool,
    pub(super) text: String,
    pub(super) number: u64,
    has_version: bool,
    /// That of the current search.
    pub(crate) scale: Scale,
}

impl<'a> Reader<'a> {
    /// `name` is the file's name in errors.
    pub(crate) fn new(name: &'a str, next_line: NextLine<'a>, stop: &'a AtomicBool) -> Self {
        Self { name, next_line, stop, text: String::new(), number: 0, has_version: false, scale: Scale::OURS }
    }

    /// Reads the opening of the next search, if there is one, and returns its position. That may be empty.
    pub(crate) fn open_search(&mut self) -> Result<Option<String>, Failure> {
        while !self.is_stopped() && self.advance()? {
            let cause = match Line::parse(&self.text) {
                Ok(Line::Version(VERSION)) => {
                    self.has_version = true;
                    continue;
                }
                Ok(Line::Version(_)) => format!("this plybench reads only version {VERSION}"),
                _ if !self.has_version => format!("a trace starts with `plybench-trace {VERSION}`"),
                Ok(Line::Search { mate, position }) => match Scale::with_mate(mate) {
                    Some(scale) => {
                        self.scale = scale;
                        return Ok(Some(position.to_owned()));
                    }
                    None => format!("the score of a mate must be at least {}", Scale::LEAST_MATE),
                },
                Ok(_) => "it stands outside any search, so a `search` is missing".into(),
                Err(cause) => cause,
            };
            return Err(self.fault(cause));
        }
        Ok(None)
    }

    /// Passes over the search that was just opened.
    pub(crate) fn skip_search(&mut self) -> Result<(), Failure> {
        while self.advance_in_search()? && self.text.trim_ascii() != "end" {}
        Ok(())
    }

    /// Moves to the next line of a search, unless the reading was stopped.
    pub(super) fn advance_in_search(&mut self) -> Result<bool, Failure> {
        match self.advance()? {
            _ if self.is_stopped() => Ok(false),
            true => Ok(true),
            false => Err(self.torn()),
        }
    }

    fn advance(&mut self) -> Result<bool, Failure> {
        loop {
            self.text.clear();
            if !(self.next_line)(&mut self.text).map_err(|cause| Failure::new(FailureKind::BadTrace, cause))? {
                return Ok(false);
            }
            self.number += 1;
            if !self.text.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Failure {
        let shown: String = self.text.trim().chars().filter(|c| !c.is_control()).take(100).collect();
        let shown = if shown.is_empty() { shown } else { format!("`{shown}`: ") };
        Failure::new(FailureKind::BadTrace, format!("{}:{}: {shown}{cause} (see {MANUAL})", self.name, self.number))
    }

    /// The same, unless the line is the last, and so was most likely cut short.
    pub(super) fn fault_or_torn(&mut self, cause: impl Display) -> Failure {
        let fault = self.fault(cause);
        if self.advance() == Ok(false) { self.torn() } else { fault }
    }

    fn torn(&self) -> Failure {
        let cause = "the trace is torn: it stops inside a search. The engine died, or wrote no `end` before its move";
        Failure::new(FailureKind::BadTrace, format!("{}:{}: {cause} (see {MANUAL})", self.name, self.number))
    }
}
