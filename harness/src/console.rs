//! Printing. Results go to stdout through `out!`; `note!` and `warn!` go to stderr.
//!
//! `println!` panics when its reader has gone, as in `plybench run | head -1`. These do not, so the run's files still
//! get written and its exit status still means what it says.

use std::fmt::Arguments;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Result, bail};
use indicatif::MultiProgress;

/// Prints a line of results.
macro_rules! out {
    () => { out!("") };
    ($($text:tt)*) => { $crate::console::write_result(format_args!($($text)*)) };
}

/// Prints a line that is not a result.
macro_rules! note {
    ($($text:tt)*) => { $crate::console::write_note(format_args!($($text)*)) };
}

/// Prints a warning.
macro_rules! warn {
    ($($text:tt)*) => { note!("warning: {}", format_args!($($text)*)) };
}

/// The progress bars, which must be lifted off the terminal while a line is printed.
pub(crate) static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

static STDOUT_FAULT: OnceLock<io::Error> = OnceLock::new();

pub(crate) fn write_result(line: Arguments<'_>) {
    if STDOUT_FAULT.get().is_none()
        && let Err(fault) = BARS.suspend(|| writeln!(io::stdout().lock(), "{line}"))
    {
        STDOUT_FAULT.get_or_init(|| fault);
    }
}

pub(crate) fn write_note(line: Arguments<'_>) {
    // Notes quote files and outside engines, whose control characters must not steer the terminal.
    let line = line.to_string().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}");
    // There is nowhere left to report a failure of stderr.
    let _ = BARS.suspend(|| writeln!(io::stderr().lock(), "{line}"));
}

/// Says what the next progress bar is for, if there will be one.
pub(crate) fn announce_stage(title: &str) {
    if io::stderr().is_terminal() {
        note!("{title}");
    }
}

/// Ends a command's results with where its page is.
pub(crate) fn point_to_report(folder: &Path) {
    out!("Report: {}", folder.join("report.html").display());
}

/// An engine's transcript, to follow the line that tells of its failure.
pub(crate) fn indented(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["\n    ", line]).collect()
}

/// Whether results can no longer be written.
pub(crate) fn is_closed() -> bool {
    STDOUT_FAULT.get().is_some()
}

/// Fails if results were lost for any reason but that their reader had had enough.
pub(crate) fn finish() -> Result<()> {
    match STDOUT_FAULT.get() {
        Some(fault) if fault.kind() != ErrorKind::BrokenPipe => bail!("cannot write to standard output: {fault}"),
        _ => Ok(()),
    }
}
