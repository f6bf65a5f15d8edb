//! The command that starts a worker, and its streams.

use std::ffi::OsStr;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use plybench_reports::format::one_line;

pub(super) const PROGRAM: &str = "plybench";
/// In place of a command, a worker on this machine.
const LOCAL: &str = "local";
const LONGEST_LINE: u64 = 16 << 20;
const BACKLOG: usize = 64;
/// How long it has to end by itself, and then after it has been asked to.
const PARTING: Duration = Duration::from_secs(2);

/// The value of a `--worker`.
#[derive(Clone, Debug)]
pub(crate) struct Prefix {
    typed: String,
    words: Vec<String>,
}

impl FromStr for Prefix {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = shell_words::split(text).map_err(|error| error.to_string())?;
        if words.is_empty() {
            return Err(format!("expected a command such as `ssh box` or `srun -N1 -n1`, or `{LOCAL}`"));
        }
        Ok(Self { typed: one_line(text.trim()), words: if words == [LOCAL] { Vec::new() } else { words } })
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.typed)
    }
}

impl Prefix {
    /// Whether it ends in the path of a plybench.
    pub(super) fn names_program(&self) -> bool {
        self.words.len() > 1
            && self.words.last().is_some_and(|last| Path::new(last).ends_with(PROGRAM) && last.contains('/'))
    }
}

pub(super) enum Heard {
    Output(String),
    Remark(String),
    Closed,
}

pub(super) struct Process {
    child: Child,
    pub(super) heard: Receiver<Heard>,
}

impl Process {
    /// Also returns the queue for its input, which closes when the queue is dropped.
    pub(super) fn start(prefix: &Prefix, program: Option<&OsStr>) -> io::Result<(Self, Sender<String>)> {
        let mut words = prefix.words.iter().map(OsStr::new).chain(program).chain([OsStr::new("worker")]);
        let mut command = Command::new(words.next().unwrap_or_default());
        let mut child =
            command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let ((outbox, lines), (teller, heard)) = (mpsc::channel::<String>(), mpsc::sync_channel(BACKLOG));
        let (input, output, errors) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (process, remarker) = (Self { child, heard }, teller.clone());
        let ((mut input, output), errors) = input.zip(output).zip(errors).ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || lines.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || pass_on(errors, Heard::Remark, &remarker))?;
        thread::Builder::new().spawn(move || {
            pass_on(output, Heard::Output, &teller);
            teller.send(Heard::Closed).is_ok()
        })?;
        Ok((process, outbox))
    }

    /// How it has ended, if it does so soon.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < PARTING => thread::sleep(Duration::from_millis(5)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A killed `srun` would leave its job in the queue.
        #[cfg(unix)]
        if matches!(self.child.try_wait(), Ok(None)) {
            use rustix::process::{Pid, Signal, kill_process};
            let _ = kill_process(Pid::from_child(&self.child), Signal::TERM);
            self.status();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn pass_on(stream: impl Read, wrap: fn(String) -> Heard, teller: &SyncSender<Heard>) {
    let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
    while stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|count| count > 0)
        && teller.send(wrap(String::from_utf8_lossy(&line).trim().to_owned())).is_ok()
    {
        line.clear();
    }
}
