//! Running a build command, which may hang, print without end, or leave processes behind.

use std::collections::VecDeque;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::repository::command_in;
use crate::outside::group::ProcessGroup;
use crate::outside::streams::{Event, Streams};

const STOPPED: &str = "the build was stopped at its time limit of";
const LINES_KEPT: usize = 1000;
const POLL: Duration = Duration::from_millis(20);
/// How long the last lines may take, if a process that the build left behind keeps its output open.
const PARTING: Duration = Duration::from_millis(500);

/// How a build command ended.
pub(super) struct Attempt {
    /// Why it failed, if it did.
    pub(super) fault: Option<String>,
    /// The end of its output.
    pub(super) log: VecDeque<String>,
}

/// Runs `command` in the system's shell. An error is no fault of the commit's.
pub(super) fn run(command: &str, checkout: &Path, timeout: Duration, stop: &AtomicBool) -> Result<Attempt, String> {
    follow(command, checkout, timeout, stop).map_err(|error| format!("cannot run the build: {error}"))
}

/// Whether the build that failed with `message` was stopped by another time limit than `timeout`.
pub(super) fn had_other_limit(message: &str, timeout: Duration) -> bool {
    message.strip_prefix(STOPPED).is_some_and(|limit| !limit.starts_with(&format!(" {timeout:?};")))
}

#[cfg(not(windows))]
fn shell(command: &str, checkout: &Path) -> Command {
    let mut shell = command_in(checkout, "sh");
    // One stream keeps the errors in their place among the other lines.
    shell.args(["-c", "exec sh -c \"$0\" 2>&1", command]);
    shell
}

#[cfg(windows)]
fn shell(command: &str, checkout: &Path) -> Command {
    use std::os::windows::process::CommandExt;

    let mut shell = command_in(checkout, "cmd");
    // `cmd` knows no escapes. With /S it takes off the outer quotes, and leaves the rest as it was typed.
    shell.raw_arg(format!("/D /S /C \"{command}\""));
    shell
}

fn follow(command: &str, checkout: &Path, timeout: Duration, stop: &AtomicBool) -> io::Result<Attempt> {
    let (mut group, outputs) = ProcessGroup::spawn(shell(command, checkout))?;
    let mut streams = Streams::new(None, outputs)?;
    let (start, mut log, mut ended) = (Instant::now(), VecDeque::new(), None);
    let status = loop {
        if stop.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let status = group.child.try_wait()?;
        match streams.next(Instant::now() + POLL) {
            Some(Event::Output(line) | Event::Remark(line)) => log.push_back(line.text),
            None if streams.have_ended() && status.is_some() => break status,
            None if streams.have_ended() => thread::sleep(POLL),
            _ => {}
        }
        log.drain(..log.len().saturating_sub(LINES_KEPT));
        let is_late = match status {
            Some(_) => ended.get_or_insert_with(Instant::now).elapsed() > PARTING,
            None => start.elapsed() > timeout,
        };
        if is_late {
            break status;
        }
    };
    let fault = match status {
        Some(status) => (!status.success()).then(|| format!("the build failed ({status})")),
        None => Some(format!("{STOPPED} {timeout:?}")),
    };
    Ok(Attempt { fault, log })
}
