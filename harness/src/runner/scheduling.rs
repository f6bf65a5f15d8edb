//! How a game's thread is scheduled. The engines that it starts inherit that, which holds on Linux alone.

use std::fs::{self, File};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use plybench_reports::format::counted;

/// The cores to pin games to.
pub(crate) struct Cores {
    /// Each physical core comes once before any comes again as a hyperthread.
    order: Vec<usize>,
    each: usize,
    shared: AtomicUsize,
}

/// A thread's cores, which no other plybench takes while this is held.
pub(crate) struct Pinned {
    _locks: Vec<File>,
}

impl Cores {
    /// For `games` at once, with `each` cores.
    pub(crate) fn new(games: usize, each: usize) -> Result<Self> {
        let mut order = allowed()?;
        let (needed, cores) = (games.saturating_mul(each), counted(order.len(), "core"));
        ensure!(each <= order.len(), "--affinity needs a core for each of an engine's {each} threads, and has {cores}");
        ensure!(
            needed <= order.len(),
            "--affinity needs {needed} cores for {games} games at once, and has {cores}; lower --jobs"
        );
        order.sort_by_cached_key(|&core| {
            let siblings = fs::read_to_string(format!("{}/topology/thread_siblings_list", folder_of(core)));
            siblings.is_ok_and(|list| list.trim().split([',', '-']).next() != Some(&core.to_string()))
        });
        Ok(Self { order, each, shared: AtomicUsize::new(0) })
    }

    /// Pins the calling thread. A lock on the system's folder for a core shows others that it is taken.
    pub(crate) fn pin(&self) -> Pinned {
        let claim = |&core: &usize| Some((core, File::open(folder_of(core)).ok().filter(|it| it.try_lock().is_ok())?));
        let (mut cores, locks): (Vec<_>, Vec<_>) = self.order.iter().filter_map(claim).take(self.each).unzip();
        if cores.len() < self.each {
            let start = self.shared.fetch_add(self.each, Relaxed);
            if start == 0 {
                log::warn!("--affinity found too few cores that no other plybench has taken, so games share them");
            }
            cores = self.order.iter().copied().cycle().skip(start).take(self.each).collect();
        }
        if let Err(error) = confine_to(&cores) {
            log::warn!("--affinity cannot pin a game: {error}");
        }
        Pinned { _locks: locks }
    }
}

/// Stops the calling thread from interrupting another as it wakes, so that an engine prints all its lines before they are
/// read. At depth 1 that saves a sixth of plybench's CPU time. A line may be read a little late, so it is not for timed games.
pub(crate) fn take_turns() {
    #[cfg(target_os = "linux")]
    // SAFETY: both calls only read their arguments, and zero is a valid value for the integers of a `sched_param`.
    unsafe {
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
        }
    }
}

fn folder_of(core: usize) -> String {
    format!("/sys/devices/system/cpu/cpu{core}")
}

#[cfg(target_os = "linux")]
fn allowed() -> Result<Vec<usize>> {
    let set = rustix::thread::sched_getaffinity(None)?;
    Ok((0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| set.is_set(core)).collect())
}

#[cfg(target_os = "linux")]
fn confine_to(cores: &[usize]) -> Result<()> {
    let mut set = rustix::thread::CpuSet::new();
    cores.iter().for_each(|&core| set.set(core));
    Ok(rustix::thread::sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
fn allowed() -> Result<Vec<usize>> {
    anyhow::bail!("--affinity works only on Linux")
}

#[cfg(not(target_os = "linux"))]
fn confine_to(_: &[usize]) -> Result<()> {
    allowed().map(drop)
}
