//! A child and all that it starts, which must not outlive plybench.
//!
//! On Unix they share a process group with a watchdog: a shell that waits on a pipe from plybench, and kills the group
//! when the pipe closes. The kernel closes it however plybench ends, `kill -9` included. Linux's parent-death signal
//! would not do: it misses grandchildren, and fires when the spawning *thread* ends. The separate group also keeps the
//! terminal's Ctrl-C from the engine, where it would look like a crash.
//!
//! GNU `timeout` and `setsid` leave the group. So where there is a `/proc`, the watchdog first kills whatever writes to
//! the child's output pipes, with any group that it leads.
//!
//! Elsewhere, or without `/bin/sh`, the child alone is killed on drop, and sees its input close if plybench dies.

use std::fs;
use std::io::{self, PipeReader};
use std::process::{Child, Command};
use std::time::Duration;

/// A running child. Dropping it kills the child and its descendants.
pub(super) struct ProcessGroup {
    pub(super) child: Child,
    watchdog: Option<Watchdog>,
}

impl ProcessGroup {
    /// Also returns the child's standard output and standard error.
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, [PipeReader; 2])> {
        let [(output, stdout), (errors, stderr)] = [io::pipe()?, io::pipe()?];
        let watchdog = Watchdog::watch(&mut command, [output.try_clone()?, errors.try_clone()?]);
        Ok((Self { child: command.stdout(stdout).stderr(stderr).spawn()?, watchdog }, [output, errors]))
    }

    /// Spares the watchdog its search, once nothing writes to the child's pipes. On a large machine that search takes
    /// longer than a fast game.
    pub(super) fn skip_search(&mut self) {
        #[cfg(unix)]
        let _ = self.watchdog.as_mut().and_then(|it| it.0.stdin.as_mut()).map(|it| io::Write::write_all(it, b"\n"));
    }

    /// The child, and its descendants where the system tells them.
    pub(super) fn members(&self) -> Vec<u32> {
        let (mut members, mut next) = (vec![self.child.id()], 0);
        while let Some(parent) = members.get(next) {
            let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
            let children: String =
                threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
            members.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
            next += 1;
        }
        members
    }
}

/// Tells the processor time that all threads of some processes have used.
pub(super) struct CpuClock(#[cfg(target_os = "linux")] Vec<nix::time::ClockId>);

#[cfg(target_os = "linux")]
impl CpuClock {
    pub(super) fn of(processes: &[u32]) -> Self {
        let ids = processes.iter().map(|process| nix::unistd::Pid::from_raw(process.cast_signed()));
        Self(ids.flat_map(nix::time::clock_getcpuclockid).collect())
    }

    pub(super) fn read(&self) -> Option<Duration> {
        self.0.iter().flat_map(|clock| clock.now()).map(Duration::from).reduce(|sum, time| sum + time)
    }
}

#[cfg(not(target_os = "linux"))]
impl CpuClock {
    pub(super) fn of(_: &[u32]) -> Self {
        Self()
    }

    pub(super) fn read(&self) -> Option<Duration> {
        None
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // First, while the leaders of other groups can still be found.
        self.watchdog = None;
        // Errors mean that it is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Watchdog(#[cfg(unix)] Child);

/// Its own descriptors 1 and 2 are the reading ends of the child's pipes, held only to know them by.
#[cfg(unix)]
const WATCHDOG_SCRIPT: &str = "trap '' HUP INT TERM PIPE
read -r line || for process in /proc/[0-9]*; do
    id=${process#/proc/}
    if [ $process/fd/1 -ef /proc/self/fd/1 ] || [ $process/fd/2 -ef /proc/self/fd/2 ]; then
        [ $process -ef /proc/self ] || kill -s KILL -- -$id || kill -s KILL $id
    fi
done
kill -s KILL 0";

#[cfg(unix)]
impl Watchdog {
    /// Starts a watchdog, and makes `command` join its process group.
    fn watch(command: &mut Command, [output, errors]: [PipeReader; 2]) -> Option<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", WATCHDOG_SCRIPT, "plybench-watchdog"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(output)
            .stderr(errors)
            .process_group(0)
            .spawn()
            .ok()?;
        command.process_group(shell.id().cast_signed());
        Some(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

        const PATIENCE: Duration = Duration::from_secs(5);
        let (leader, start) = (Pid::from_child(&self.0), std::time::Instant::now());
        drop(self.0.stdin.take());
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while matches!(waitid(WaitId::Pid(leader), peek), Ok(None)) && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
        // The group is ours: its leader is a child that is not yet reaped, so the id cannot have been reused.
        let _ = kill_process_group(leader, Signal::KILL);
        let _ = self.0.wait();
    }
}

#[cfg(not(unix))]
impl Watchdog {
    fn watch(_command: &mut Command, _pipes: [PipeReader; 2]) -> Option<Self> {
        None
    }
}
