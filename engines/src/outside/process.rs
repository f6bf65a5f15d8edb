//! A line-by-line conversation with a child process.

use std::collections::VecDeque;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::Launch;
use super::group::{CpuClock, ProcessGroup};
use super::saved_trace::TracePart;
use super::scratch::{Scratch, Strays};
use super::streams::{Event, MAX_LINE, OutputLine, Streams, is_plain};
use crate::{Analysis, Failure, FailureKind, TRACE_VARIABLE};

/// The output that one command may cause at once, and how much more each second allows, in bytes.
const FLOOD_BURST: f64 = (16 << 20) as f64;
const FLOOD_RATE: f64 = (256 << 10) as f64;
/// What a line counts for besides its text, so that a stream of empty lines is a flood too.
const LINE_COST: usize = 64;
const TRANSCRIPT_LINES: usize = 20;
const TRANSCRIPT_WIDTH: usize = 240;
/// How long a program has to end by itself, or to finish its last words.
const PARTING: Duration = Duration::from_millis(200);

/// Is told each line that passes between plybench and an outside engine, after a mark: `>` if it goes to the engine,
/// `<` if it comes from it, and `!` for its standard error.
pub type Listener = Arc<dyn Fn(char, &str) + Send + Sync>;

/// A running program. Dropping it sends the command to quit, then kills it and all that it started.
pub(crate) struct Process {
    // Declared before `streams`, so that it dies before its input closes: some programs loop forever on that.
    group: ProcessGroup,
    scratch: Option<Scratch>,
    /// Of the processes that ran at its first search. Behind a wrapper, the engine is not the first of them.
    searchers: Option<CpuClock>,
    streams: Streams,
    /// The lines that wait for the next one that is sent.
    queued: String,
    /// `None` once it is not to be asked.
    quit_command: Option<&'static str>,
    transcript: VecDeque<String>,
    listener: Option<Listener>,
    trace_part: Option<TracePart>,
    last_command: Instant,
    output_since_command: usize,
    found_dead: Option<Instant>,
}

impl Process {
    pub(crate) fn start(launch: &Launch) -> Result<Self, Failure> {
        Self::spawn(launch).map_err(|error| {
            Failure::new(FailureKind::Start, format!("cannot start {}: {error}", launch.program.display()))
        })
    }

    fn spawn(launch: &Launch) -> io::Result<Self> {
        let mut command = Command::new(&launch.program);
        command.args(launch.passed_arguments()).stdin(Stdio::piped());
        let trace_part =
            launch.saved_trace.as_deref().filter(|_| launch.trace.is_none()).map(TracePart::of).transpose()?;
        match launch.trace.as_deref().or(trace_part.as_ref().map(TracePart::path)) {
            Some(path) => command.env(TRACE_VARIABLE, path),
            None => command.env_remove(TRACE_VARIABLE),
        };
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let scratch = launch.is_confined.then(|| Scratch::around(&mut command)).transpose()?;
        let (mut group, outputs) = ProcessGroup::spawn(command)?;
        Ok(Self {
            streams: Streams::new(group.child.stdin.take(), outputs)?,
            group,
            scratch,
            searchers: None,
            queued: String::new(),
            quit_command: Some(launch.quit_command),
            transcript: VecDeque::new(),
            listener: launch.listener.clone(),
            trace_part,
            last_command: Instant::now(),
            output_since_command: 0,
            found_dead: None,
        })
    }

    pub(super) fn id(&self) -> u32 {
        self.group.child.id()
    }

    /// See [`Scratch::disown_strays`].
    pub(super) fn disown_strays(&self, launch: &Launch) -> Strays {
        self.scratch.as_ref().map(|scratch| scratch.disown_strays(&self.group.members(), launch)).unwrap_or_default()
    }

    /// Ends it at once, with no chance to save what it has learnt.
    pub(super) fn kill(mut self) {
        self.quit_command = None;
    }

    /// Sends one line. It never blocks: a program that does not read misses the deadline of the next [`Self::read`].
    pub(crate) fn send(&mut self, command: &str) -> Result<(), Failure> {
        self.queue(command)?;
        (self.last_command, self.output_since_command) = (Instant::now(), 0);
        self.streams.write(&self.queued);
        self.queued.clear();
        Ok(())
    }

    /// Sends one line along with the next, so that the program wakes only once.
    pub(crate) fn queue(&mut self, command: &str) -> Result<(), Failure> {
        if !is_plain(command.as_bytes()) && command.contains(char::is_control) {
            return Err(self.failure(FailureKind::Unsupported, format!("{command:?} is not a single command")));
        }
        self.note('>', command);
        self.queued.extend([command, "\n"]);
        Ok(())
    }

    /// The next line of standard output, or `None` at the deadline.
    ///
    /// A line that is already waiting is returned even after the deadline, since our own delay is not the program's
    /// fault. So a loop over lines must also compare [`OutputLine::at`] with its deadline, as [`Self::wait_for`] does.
    pub(crate) fn read(&mut self, deadline: Instant) -> Result<Option<OutputLine>, Failure> {
        loop {
            let soon = Instant::now() + PARTING;
            match self.streams.next(deadline.min(soon)) {
                Some(Event::Output(line)) => return self.admit('<', &line).map(|()| Some(line)),
                Some(Event::Remark(line)) => {
                    self.admit('!', &line)?;
                    if line.at >= deadline {
                        return Ok(None);
                    }
                }
                Some(Event::EndlessLine) => {
                    let message = format!("the engine printed a line of over {} KiB", MAX_LINE >> 10);
                    return Err(self.failure(FailureKind::Flood, message));
                }
                Some(Event::Closed) => return Err(self.crash()),
                None if self.streams.have_ended() || self.is_long_dead() => return Err(self.crash()),
                None if deadline <= soon => return Ok(None),
                None => {}
            }
        }
    }

    /// Reads until `pick` accepts a line, for at most `patience`. `what` names that line in the failure.
    pub(crate) fn wait_for<T>(
        &mut self,
        what: &str,
        patience: Duration,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        let deadline = Instant::now() + patience;
        while let Some(line) = self.read(deadline)? {
            if let Some(picked) = pick(&line.text) {
                return Ok(picked);
            }
            if line.at >= deadline {
                break;
            }
        }
        Err(self.failure(FailureKind::Timeout, format!("the engine sent no `{what}` within {patience:.1?}")))
    }

    /// A failure with the end of the transcript: `>` marks our lines, `<` the program's, `!` its standard error.
    pub(crate) fn failure(&self, kind: FailureKind, message: impl Into<String>) -> Failure {
        Failure { transcript: self.transcript.iter().cloned().collect(), ..Failure::new(kind, message) }
    }

    /// Does `search`, saves its trace, and adds the processor time that the program used meanwhile, where the system tells.
    pub(crate) fn timed(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<Analysis, Failure>,
    ) -> Result<Analysis, Failure> {
        let before = self.searchers.get_or_insert_with(|| CpuClock::of(&self.group.members())).read();
        let analysis = search(self)?;
        let unsaved = |error| Failure::new(FailureKind::BadTrace, format!("cannot write to {TRACE_VARIABLE}: {error}"));
        self.trace_part.as_mut().map_or(Ok(()), TracePart::save_search).map_err(unsaved)?;
        let cpu_time = before.and_then(|before| self.searchers.as_ref()?.read()?.checked_sub(before));
        Ok(Analysis { cpu_time, ..analysis })
    }

    pub(super) fn has_searched(&self) -> bool {
        self.searchers.is_some()
    }

    fn admit(&mut self, mark: char, line: &OutputLine) -> Result<(), Failure> {
        self.note(mark, &line.text);
        self.output_since_command += line.text.len() + LINE_COST;
        let elapsed = line.at.saturating_duration_since(self.last_command);
        if self.output_since_command as f64 > FLOOD_BURST + FLOOD_RATE * elapsed.as_secs_f64() {
            return Err(self.failure(FailureKind::Flood, "the engine printed without end"));
        }
        Ok(())
    }

    fn note(&mut self, mark: char, text: &str) {
        self.listener.iter().for_each(|listener| listener(mark, text));
        let oldest = (self.transcript.len() == TRANSCRIPT_LINES).then(|| self.transcript.pop_front());
        let mut entry = oldest.flatten().unwrap_or_default();
        let end = (TRANSCRIPT_WIDTH..text.len()).find(|&end| text.is_char_boundary(end));
        entry.clear();
        entry.extend([mark, ' ']);
        entry.extend(end.map_or([text, ""], |end| [&text[..end], "..."]));
        self.transcript.push_back(entry);
    }

    /// Notices a death that did not close the output, because a grandchild holds it. Lines on their way get time.
    fn is_long_dead(&mut self) -> bool {
        matches!(self.group.child.try_wait(), Ok(Some(_)))
            && self.found_dead.get_or_insert_with(Instant::now).elapsed() >= PARTING
    }

    fn crash(&mut self) -> Failure {
        let deadline = Instant::now() + 5 * PARTING;
        while let Some(event) = self.streams.next(deadline).filter(|_| Instant::now() < deadline) {
            if let Event::Remark(line) = event {
                self.note('!', &line.text);
            }
        }
        let message = match self.exit_status(5 * PARTING) {
            Some(status) => format!("the engine ended unexpectedly ({status})"),
            None => "the engine closed its output".into(),
        };
        self.failure(FailureKind::Crash, message)
    }

    fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        const PAUSE: Duration = Duration::from_millis(1);
        let start = Instant::now();
        loop {
            match self.group.child.try_wait() {
                Ok(None) if start.elapsed() < patience && self.streams.have_ended() => thread::sleep(PAUSE),
                // It may have more to print than its pipes hold.
                Ok(None) if start.elapsed() < patience => self.streams.discard(Instant::now() + PAUSE),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.quit_command.is_some_and(|command| self.send(command).is_ok()) {
            self.exit_status(PARTING);
            let last_words = std::iter::from_fn(|| self.streams.next(Instant::now())).take(TRANSCRIPT_LINES).count();
            if last_words < TRANSCRIPT_LINES && self.streams.have_ended() {
                self.group.skip_search();
            }
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    fn shell(script: &str) -> Process {
        let arguments = vec!["-c".into(), script.into()];
        let folder = Some("/".into());
        Process::start(&Launch {
            program: "/bin/sh".into(),
            arguments,
            folder,
            quit_command: "exit",
            ..Launch::default()
        })
        .unwrap()
    }

    fn failure_of(script: &str) -> Failure {
        shell(script).wait_for("nothing", PATIENCE, |_| None::<()>).unwrap_err()
    }

    #[test]
    fn a_program_runs_in_its_folder_and_outlives_the_thread_that_started_it() {
        let mut process = thread::spawn(|| shell("read a; echo \"$a $(pwd)\"; read b")).join().unwrap();
        process.send("hello").unwrap();
        assert_eq!(process.wait_for("echo", PATIENCE, |line| Some(line.to_owned())).unwrap(), "hello /");
        assert_eq!(process.send("a\nquit").unwrap_err().kind, FailureKind::Unsupported);
    }

    #[test]
    fn a_crash_gives_the_status_and_the_last_words() {
        for script in ["echo oops >&2; exit 7", "sleep 100 & echo oops >&2; exit 7"] {
            let failure = failure_of(script);
            assert_eq!((failure.kind, failure.transcript), (FailureKind::Crash, vec!["! oops".to_owned()]));
            assert!(failure.message.contains('7'), "{}", failure.message);
        }
    }

    #[test]
    fn endless_output_is_a_flood() {
        for script in ["yes $(printf %04000d 0)", "yes $(printf %04000d 0) >&2", "cat /dev/zero"] {
            let failure = failure_of(script);
            assert_eq!(failure.kind, FailureKind::Flood, "{script}");
            assert!(failure.transcript.concat().len() < 6000);
        }
    }

    #[test]
    fn a_program_that_never_reads_cannot_block_us() {
        let mut process = shell("exec sleep 100");
        process.send(&"x".repeat(1 << 20)).unwrap();
        let failure = process.wait_for("ok", Duration::from_millis(20), |_| Some(())).unwrap_err();
        assert_eq!(failure.kind, FailureKind::Timeout);
    }

    #[test]
    fn last_words_longer_than_a_pipe_do_not_keep_a_program_from_ending() {
        let mut process = shell("head -c 300000 /dev/zero >&2; exit 7");
        assert_eq!(process.exit_status(PATIENCE).and_then(|status| status.code()), Some(7));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn grandchildren_die_with_the_process() {
        let mut process = shell("sleep 1000 & echo $!; wait");
        let stat = process.wait_for("pid", PATIENCE, |pid| Some(format!("/proc/{pid}/stat"))).unwrap();
        let is_alive = || std::fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z"));
        assert!(is_alive());
        drop(process);
        let start = Instant::now();
        while is_alive() {
            assert!(start.elapsed() < PATIENCE, "the grandchild lives on");
            thread::sleep(Duration::from_millis(5));
        }
    }
}
