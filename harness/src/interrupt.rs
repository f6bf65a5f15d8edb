//! Ctrl-C, and the SIGTERM with which schedulers end a task.

use std::fmt;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::status::Status;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Wrappers such as `timeout` and `cargo run` can deliver one Ctrl-C twice.
const ECHO: Duration = Duration::from_millis(500);

/// The flag that Ctrl-C sets. Until this is first called, Ctrl-C ends the process at once; a second Ctrl-C always does.
pub(crate) fn flag() -> &'static AtomicBool {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let mut first = None;
        let installed = ctrlc::set_handler(move || {
            REQUESTED.store(true, Ordering::Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(Status::Interrupted.code().into());
            }
        });
        if let Err(error) = installed {
            warn!("Ctrl-C will end this run without a partial report: {error}");
        }
    });
    &REQUESTED
}

/// Whether the user has asked to stop since [`flag`] was first called.
pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// The error with which a command unwinds after Ctrl-C. It exits with 130 and prints nothing more.
#[derive(Debug)]
pub(crate) struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}
