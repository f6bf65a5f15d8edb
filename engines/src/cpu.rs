//! Measuring the processor time of a thread.

use std::time::{Duration, Instant};

/// Does `work`, and returns the processor time that it took: its wall time where the system does not tell.
pub fn measured<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let (wall, before) = (Instant::now(), thread_time());
    let result = work();
    (result, thread_time().zip(before).map_or_else(|| wall.elapsed(), |(now, before)| now.saturating_sub(before)))
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn thread_time() -> Option<Duration> {
    read_clock(libc::CLOCK_THREAD_CPUTIME_ID)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(crate) fn read_clock(clock: libc::clockid_t) -> Option<Duration> {
    // SAFETY: zero is a valid `timespec`, and the call only writes through a pointer to that live local.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_gettime(clock, &mut time) == 0).then_some(time)?
    };
    Some(Duration::new(time.tv_sec.try_into().ok()?, time.tv_nsec.try_into().ok()?))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn thread_time() -> Option<Duration> {
    None
}
