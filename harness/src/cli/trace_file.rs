//! The file that the environment names for a trace.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::TRACE_VARIABLE;
use plybench_reports::files;

/// Keeps a copy of the file unless it is an earlier trace, since the first search will replace it.
pub(super) fn spare_users_file() -> Result<()> {
    const START: &[u8; 14] = b"plybench-trace";
    let named = std::env::var_os(TRACE_VARIABLE).map(PathBuf::from);
    let Some(path) = named.filter(|path| files::has_content(path)) else { return Ok(()) };
    let mut start = [0; START.len()];
    let is_trace = File::open(&path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *START;
    if is_trace { Ok(()) } else { Ok(files::keep_copy(&path)?) }
}
