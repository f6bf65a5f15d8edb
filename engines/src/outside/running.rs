//! Which executable a process runs, where the system tells: on Linux and macOS.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// Where shells and interpreters are.
const SYSTEM_FOLDERS: [&str; 4] = ["/bin", "/usr/bin", "/usr/lib", "/System"];

pub(super) struct Executable {
    pub(super) path: PathBuf,
    /// Where to read it. On Linux that works even after it has been replaced.
    pub(super) contents: PathBuf,
}

impl Executable {
    pub(super) fn of(process: &str) -> Option<Self> {
        if cfg!(target_os = "macos") {
            let mapped = printed("/usr/sbin/lsof", &["-a", "-p", process, "-d", "txt", "-Fn"])?;
            let path = PathBuf::from(mapped.lines().find_map(|line| line.strip_prefix('n'))?);
            return Some(Self { contents: path.clone(), path });
        }
        let link = PathBuf::from(format!("/proc/{process}/exe"));
        Some(Self { path: fs::read_link(&link).ok()?, contents: link })
    }

    /// The first, of `process` or its descendants, that is no shell or interpreter of the system.
    pub(super) fn behind(process: &str) -> Option<Self> {
        let executable = Self::of(process)?;
        if !SYSTEM_FOLDERS.iter().any(|system| executable.path.starts_with(system)) {
            return Some(executable);
        }
        let children = if cfg!(target_os = "macos") {
            printed("/usr/bin/pgrep", &["-P", process])
        } else {
            fs::read_to_string(format!("/proc/{process}/task/{process}/children")).ok()
        };
        children?.split_whitespace().find_map(Self::behind)
    }
}

fn printed(program: &str, arguments: &[&str]) -> Option<String> {
    String::from_utf8(Command::new(program).args(arguments).output().ok()?.stdout).ok()
}
