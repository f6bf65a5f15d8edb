//! The lines that pass between an engine and a GUI or match runner.

use std::fmt::Arguments;
use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;

use anyhow::{Context, Result};

/// Twenty times the UCI command for the longest possible game.
const MAX_LINE: usize = 2 << 20;

/// Where an engine's replies go.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub(crate) write_line: fn(Arguments<'_>),
    /// Whether their reader has gone.
    pub(crate) is_closed: fn() -> bool,
}

macro_rules! reply {
    ($output:expr, $($text:tt)*) => { ($output.write_line)(format_args!($($text)*)) };
}

/// Gives `obey` each line of standard input, or why it was dropped, until `obey` breaks or the input ends.
pub(super) fn read_commands(mut obey: impl FnMut(Result<&str, String>) -> ControlFlow<()>) -> Result<()> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line).context("cannot read standard input")? > 0 {
        let flow = if line.len() == MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            obey(Err(format!("a command is longer than {} MiB", MAX_LINE >> 20)))
        } else {
            obey(Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}')))
        };
        if flow.is_break() {
            break;
        }
        line.clear();
    }
    Ok(())
}
