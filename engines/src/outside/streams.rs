//! A child's output as lines.

use std::collections::VecDeque;
use std::io::{self, PipeReader};
use std::process::ChildStdin;
use std::time::Instant;

use super::pipes::Pipes;

/// The longest line accepted, in bytes. A principal variation of 250 moves takes under 2 KiB.
pub(super) const MAX_LINE: usize = 64 << 10;

/// A line of a program's output, without the white space around it.
#[derive(Debug)]
pub(crate) struct OutputLine {
    pub(crate) text: String,
    /// When it was read from the pipe.
    pub(crate) at: Instant,
}

pub(super) enum Event {
    Output(OutputLine),
    /// A line of standard error, which is only kept for the transcript.
    Remark(OutputLine),
    EndlessLine,
    /// Standard output has ended.
    Closed,
}

pub(super) struct Streams {
    pipes: Pipes,
    /// The start of the next line of standard output, and of standard error; `None` after its end.
    unfinished: [Option<Vec<u8>>; 2],
    events: VecDeque<Event>,
}

impl Streams {
    /// `outputs` are standard output and standard error.
    pub(super) fn new(input: Option<ChildStdin>, outputs: [PipeReader; 2]) -> io::Result<Self> {
        let unfinished = [Some(Vec::new()), Some(Vec::new())];
        Ok(Self { pipes: Pipes::new(input, outputs)?, unfinished, events: VecDeque::new() })
    }

    /// It never blocks, and never fails: a program that has gone shows that by its output.
    pub(super) fn write(&mut self, text: &str) {
        self.pipes.write(text.as_bytes());
    }

    /// Whether both outputs have been read to their end.
    pub(super) fn have_ended(&self) -> bool {
        self.events.is_empty() && self.unfinished.iter().all(Option::is_none)
    }

    /// Drops what is waiting, or else what comes next by `deadline`.
    pub(super) fn discard(&mut self, deadline: Instant) {
        self.next(deadline);
        self.events.clear();
    }

    /// What is waiting, or else what comes by `deadline`.
    pub(super) fn next(&mut self, deadline: Instant) -> Option<Event> {
        while self.events.is_empty() && !self.have_ended() {
            let Self { pipes, unfinished, events } = self;
            let wait = deadline.saturating_duration_since(Instant::now());
            pipes.read(wait, |number, bytes| split(number, bytes, &mut unfinished[number], events));
            if wait.is_zero() {
                break;
            }
        }
        self.events.pop_front()
    }
}

/// Turns the next bytes of an output into events. No bytes are its end.
fn split(number: usize, bytes: &[u8], unfinished: &mut Option<Vec<u8>>, events: &mut VecDeque<Event>) {
    let (Some(line), at, is_output) = (unfinished.as_mut(), Instant::now(), number == 0) else { return };
    let mut finish = |line: &mut Vec<u8>| {
        let wrap = if is_output { Event::Output } else { Event::Remark };
        events.push_back(if line.len() > MAX_LINE {
            Event::EndlessLine
        } else {
            wrap(OutputLine { at, text: decode(line) })
        });
        line.clear();
    };
    for part in bytes.split_inclusive(|&byte| byte == b'\n') {
        line.extend_from_slice(part);
        if part.ends_with(b"\n") || line.len() > MAX_LINE {
            finish(line);
        }
    }
    if bytes.is_empty() {
        unfinished.take().filter(|last| !last.is_empty()).iter_mut().for_each(finish);
        events.extend(is_output.then_some(Event::Closed));
    }
}

/// Whether `text` is all printable ASCII, as nearly every line is. With no early exit, many bytes are tested at once.
pub(super) fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
}

/// Colour codes are dropped and other control characters become spaces, so that none reaches a terminal.
fn decode(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes.trim_ascii());
    if is_plain(text.as_bytes()) {
        return text.into_owned();
    }
    let text = if text.contains('\x1b') { anstream::adapter::strip_str(&text).to_string().into() } else { text };
    text.replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_become_one_clean_line() {
        assert_eq!(decode(b"id author \xe9quipe\r\n"), "id author \u{fffd}quipe");
        assert_eq!(decode("\u{feff}id\tauthor équipe\0\n".as_bytes()), "id author équipe");
        assert_eq!(decode(b"\x1b[2Juciok"), "uciok");
        assert_eq!(decode(b"\x1b[01;31m\x1b[Kerror:\x1b[m\x1b[K no `;`"), "error: no `;`");
    }
}
