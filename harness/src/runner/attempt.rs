//! Doing one job, whatever befalls it.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::jobs::POLL;
use super::pauses::Pauses;
use super::{JobError, JobFailure};

/// A process that is suspended again and again must still get on.
const MOST_REPEATS: usize = 3;

/// Does `job` until the process has not been suspended during it.
pub(super) fn unsuspended<T>(pauses: &Pauses, stop: &AtomicBool, mut job: impl FnMut() -> T) -> T {
    let mut repeats = 0;
    loop {
        let before = pauses.count();
        let outcome = job();
        if pauses.count() == before || stop.load(Relaxed) {
            return outcome;
        }
        if repeats == MOST_REPEATS {
            log::warn!(
                "plybench was suspended during every attempt at a job, so its times and timeouts cannot be trusted"
            );
            return outcome;
        }
        repeats += 1;
        log::warn!("plybench was suspended while clocks ran on, so the job that was under way is done again");
    }
}

/// Does one job. A panic fails that job alone, and costs the worker its state, which may be half changed.
pub(super) fn attempt<W, R>(
    state: &mut Option<W>,
    job: impl FnOnce(&mut Option<W>) -> Result<R, JobError>,
) -> Result<R, JobError> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| job(state))).unwrap_or_else(|payload| {
        *state = None;
        Err(JobError::Failed(JobFailure::new("panic", panic_message(payload.as_ref()))))
    });
    // A signal to the whole process group can kill an outside engine just before it reaches us. That is no crash.
    if matches!(&outcome, Err(JobError::Failed(failure)) if !failure.transcript.is_empty()) {
        std::thread::sleep(POLL);
    }
    outcome
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("the job panicked")
}
