//! What a reader has to say about a file.

use std::fmt;

/// A file of junk must not fill memory with complaints. Those past this many are still counted.
const MAX_DIAGNOSTICS: usize = 10_000;
const EXCERPT_CHARS: usize = 40;

/// What a reader did about a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// One meaning was plain, and the position or game was kept.
    Repaired,
    /// The position or game was left out.
    Skipped,
}

/// A fault in one line of a file. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file, as the caller named it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// Whether the entry was kept.
    pub remedy: Remedy,
    /// What is wrong, and what was done.
    pub cause: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.cause)
    }
}

/// Why nothing can be taken from a file. The message names the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

impl ReadError {
    pub(crate) fn new(file: &str, cause: impl fmt::Display) -> Self {
        Self(format!("{file}: {cause}"))
    }
}

/// What was wrong with the part of a file that was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Warnings {
    /// The first 10,000 repairs and skips, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// How many repairs were made.
    pub repaired: usize,
    /// How many lines or games were left out.
    pub skipped: usize,
}

impl Warnings {
    /// How many there are, with those that are not listed.
    pub fn count(&self) -> usize {
        self.repaired + self.skipped
    }
}

pub(crate) struct Log {
    pub(crate) file: String,
    pub(crate) found: Warnings,
}

impl Log {
    pub(crate) fn new(file: &str) -> Self {
        Self { file: file.to_owned(), found: Warnings::default() }
    }

    pub(crate) fn repair(&mut self, line: usize, cause: impl fmt::Display) {
        self.found.repaired += 1;
        self.push(line, Remedy::Repaired, cause);
    }

    pub(crate) fn skip(&mut self, line: usize, cause: impl fmt::Display) {
        self.found.skipped += 1;
        self.push(line, Remedy::Skipped, format_args!("{cause}; skipped"));
    }

    fn push(&mut self, line: usize, remedy: Remedy, cause: impl fmt::Display) {
        if self.found.diagnostics.len() < MAX_DIAGNOSTICS {
            self.found.diagnostics.push(Diagnostic { file: self.file.clone(), line, remedy, cause: cause.to_string() });
        }
    }

    /// The diagnostics in file order, which is not always the order in which a reader finds them.
    pub(crate) fn finish(mut self) -> Warnings {
        self.found.diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        self.found
    }

    /// The error for a file that gave no `wanted` thing, with the first reasons.
    pub(crate) fn nothing_usable(&self, wanted: &str) -> ReadError {
        let skips = self
            .found
            .diagnostics
            .iter()
            .filter(|diagnostic| self.found.skipped == 0 || diagnostic.remedy == Remedy::Skipped);
        let reasons: String = skips.take(5).map(|diagnostic| format!("\n{diagnostic}")).collect();
        ReadError::new(&self.file, format_args!("no usable {wanted}{reasons}"))
    }
}

/// A user's text, quoted, shortened and made safe to print in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut shown: String = text.chars().take(EXCERPT_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(EXCERPT_CHARS).is_some() {
        shown.push('…');
    }
    format!("`{shown}`")
}
