//! Keeping one worker going: it is started, checked, listened to, and started again when it is lost.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::board::Shared;
use super::message::{self, GREETING, Hello, Order, Reply};
use super::process::{Heard, PROGRAM, Prefix, Process};
use super::serve::HEARTBEAT;
use crate::runner::indented;
use crate::runner::jobs::POLL;

/// A worker that misses this many heartbeats hangs, is suspended or is cut off.
const MISSED_BEATS: u32 = 15;
/// After this many starts in a row with no finished job, the run does not wait for it any more.
const FRUITLESS_STARTS: u32 = 3;
/// One that has finished a job gets about three minutes, in which a network or a machine can come back.
const FRUITLESS_STARTS_AFTER_WORK: u32 = 10;
/// The pause between starts doubles from the first to the longest, at which it is tried until the run ends.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const LAST_LINES: usize = 4;
const LINE_WIDTH: usize = 400;
/// The most that a login script may print.
const MOST_NOISE: usize = 1 << 20;
/// The status with which a shell says that it found no such program.
const NOT_FOUND: i32 = 127;

/// How a worker's life ended.
enum End {
    /// The run is over.
    Closed,
    /// It must never be used.
    Refused(String),
    Lost {
        cause: String,
        status: Option<i32>,
    },
}

struct Link<'a> {
    number: usize,
    prefix: &'a Prefix,
    version: &'a str,
    board: &'a Shared,
    has_greeted: bool,
    has_worked: bool,
    fruitless_starts: u32,
    last_lines: VecDeque<String>,
}

/// Runs until the board is closed, or the worker is given up.
pub(super) fn keep(number: usize, prefix: &Prefix, version: &str, board: &Shared) {
    let (has_greeted, has_worked, last_lines) = (false, false, VecDeque::new());
    let mut link = Link { number, prefix, version, board, has_greeted, has_worked, fruitless_starts: 0, last_lines };
    loop {
        link.fruitless_starts += 1;
        let end = link.live();
        board.lock().seats[number].is_tried = true;
        // Ctrl-C, and Slurm's end of a job, reach the workers a moment before they close the board.
        thread::park_timeout(Duration::from_millis(500));
        let mut board = board.lock();
        let (name, starts) = (board.seats[number].name.clone(), link.fruitless_starts);
        let most_starts = if link.has_worked { FRUITLESS_STARTS_AFTER_WORK } else { FRUITLESS_STARTS };
        let (despair, is_final) = match end {
            End::Refused(cause) => (format!("worker {name} is refused: {cause}"), true),
            End::Lost { .. } | End::Closed if board.is_closed && link.has_greeted => return,
            End::Closed if board.seats[number].despair.is_some() => return,
            End::Closed => return log::warn!("worker {name} had not answered when the run ended"),
            End::Lost { cause, .. } if starts < most_starts && !board.is_closed => {
                drop(board);
                if link.has_greeted && starts < FRUITLESS_STARTS {
                    log::warn!("worker {name} is started again, and its unfinished games are played anew: {cause}");
                }
                thread::park_timeout(LONGEST_PAUSE.min(FIRST_PAUSE * (1 << starts)));
                continue;
            }
            End::Lost { cause, .. } if link.has_greeted => (format!("worker {name} is lost: {cause}"), false),
            End::Lost { cause, .. } => (format!("worker {name} cannot start: {cause}"), false),
        };
        // The last one's cause is in the error that ends the run.
        let is_news = board.seats[number].despair.replace(despair.clone()).is_none();
        if is_news && (board.is_closed || board.seats.iter().any(|seat| seat.despair.is_none())) {
            log::warn!("{despair}");
        }
        if is_final || board.is_closed {
            return;
        }
        drop(board);
        thread::park_timeout(LONGEST_PAUSE);
    }
}

impl Link<'_> {
    /// The other machine has plybench where this one has it, as on a shared file system, or else on its PATH.
    fn live(&mut self) -> End {
        if self.prefix.names_program() {
            return self.live_as(None);
        }
        let own = std::env::current_exe().unwrap_or_else(|_| PROGRAM.into());
        let has_greeted = std::mem::take(&mut self.has_greeted);
        let end = match self.live_as(Some(own.as_os_str())) {
            End::Lost { cause, status } if !self.has_greeted => match self.live_as(Some(PROGRAM.as_ref())) {
                End::Lost { .. } if !self.has_greeted && status != Some(NOT_FOUND) => End::Lost { cause, status },
                end => end,
            },
            end => end,
        };
        self.has_greeted |= has_greeted;
        end
    }

    fn live_as(&mut self, program: Option<&OsStr>) -> End {
        self.last_lines.clear();
        if self.board.lock().is_closed {
            return End::Closed;
        }
        let (mut process, outbox) = match Process::start(self.prefix, program) {
            Ok(started) => started,
            Err(error) => return End::Lost { cause: error.to_string(), status: None },
        };
        let (mut outbox, mut noise, mut silence) = (Some(outbox), 0, Duration::ZERO);
        let lost = |cause: &str| End::Lost { cause: cause.to_owned(), status: None };
        loop {
            // No wait counts for more than its limit, which leaves out any time for which this process was suspended.
            let (asked, heard) = (Instant::now(), process.heard.recv_timeout(POLL));
            let has_spoken = outbox.is_some() || matches!(heard, Ok(Heard::Output(_)));
            silence = if has_spoken { Duration::ZERO } else { silence + asked.elapsed().min(POLL) };
            let end = match heard {
                Ok(Heard::Output(line)) if outbox.is_none() => self.take(&line),
                Ok(Heard::Output(line)) => match line.rsplit_once(GREETING) {
                    Some((_, hello)) => outbox.take().and_then(|outbox| self.greet(hello, outbox)),
                    None => {
                        noise += line.len() + 1;
                        (noise > MOST_NOISE).then(|| End::Refused("it prints without end, and is no plybench".into()))
                    }
                },
                Ok(Heard::Remark(line)) => {
                    self.note(&line, outbox.is_none());
                    None
                }
                Ok(Heard::Closed) | Err(RecvTimeoutError::Disconnected) => Some(self.bury(&mut process)),
                Err(RecvTimeoutError::Timeout) => None,
            };
            let end =
                end.or((silence > HEARTBEAT * MISSED_BEATS).then(|| lost(&format!("it was silent for {silence:.0?}"))));
            if self.board.lock().is_closed && end.is_none() {
                // Its input has closed, so it ends by itself, and takes its engines along.
                outbox.is_none().then(|| process.status());
                return End::Closed;
            }
            if let Some(end) = end {
                // The others must not wait while this one is ended.
                self.board.lock().release(self.number);
                return end;
            }
        }
    }

    fn greet(&mut self, hello: &str, outbox: Sender<String>) -> Option<End> {
        let Ok(Hello { version, host }) = serde_json::from_str(hello) else {
            return Some(End::Refused("its greeting cannot be read".into()));
        };
        let name = format!("{} on {host}", self.prefix);
        if version != self.version {
            self.board.lock().seats[self.number].name = name;
            return Some(End::Refused(format!(
                "it has another version of plybench, {version}; this is {}",
                self.version
            )));
        }
        self.has_greeted = true;
        self.board.lock().welcome(self.number, name, outbox);
        None
    }

    fn take(&mut self, line: &str) -> Option<End> {
        match serde_json::from_str(line) {
            Ok(Reply::Alive) => {}
            Ok(Reply::Ask { stage, question }) => {
                let desk = self.board.lock().desk(stage);
                let answer = desk.map_or(Err("the stage is over".into()), |desk| desk(&question));
                self.board.lock().seats[self.number].send(message::line(&Order::Answer(answer)));
            }
            Ok(Reply::Ready { stage, slots, remark }) => {
                let mut board = self.board.lock();
                let remark = format!("Worker {} {remark}.", board.seats[self.number].name);
                board.remark(remark);
                board.admit(self.number, stage, slots);
            }
            Ok(Reply::Unfit { stage, cause }) => return self.board.lock().desk(stage).map(|_| End::Refused(cause)),
            Ok(Reply::Done { ticket, result }) => {
                (self.has_worked, self.fruitless_starts) = (true, 0);
                self.board.lock().finish(self.number, ticket, result);
            }
            // It may have been a result, which would never come again.
            Err(_) if line.starts_with('{') || line.ends_with('}') => {
                return Some(End::Lost { cause: "a message from it was damaged".into(), status: None });
            }
            Err(_) => self.note(line, true),
        }
        None
    }

    fn note(&mut self, line: &str, is_shown: bool) {
        if line.is_empty() {
            return;
        }
        let (line, mut board) = (format!("{line:.LINE_WIDTH$}"), self.board.lock());
        if is_shown && !board.is_closed {
            let remark = format!("Worker {}: {line}", board.seats[self.number].name);
            board.remark(remark);
        }
        board.seats[self.number].last_words.clone_from(&line);
        self.last_lines.push_back(line);
        self.last_lines.drain(..self.last_lines.len().saturating_sub(LAST_LINES));
    }

    /// Why a worker whose output has ended is gone.
    fn bury(&mut self, process: &mut Process) -> End {
        self.board.lock().release(self.number);
        let status = process.status();
        for _ in 0..MOST_NOISE {
            let Ok(Heard::Remark(line)) = process.heard.recv_timeout(POLL) else { break };
            self.note(&line, false);
        }
        let words = indented(self.last_lines.make_contiguous());
        if words.contains("subcommand 'worker'") {
            return End::Refused(format!(
                "it has another version of plybench, too old to be a worker; this is {}",
                self.version
            ));
        }
        let cause = status.map_or("it closed its output".into(), |status| format!("it ended ({status})"));
        End::Lost { cause: cause + &words, status: status.and_then(|status| status.code()) }
    }
}
