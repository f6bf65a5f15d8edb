//! In place of `prober.rs` where pyrrhic-rs does not work: it takes C's `char` to be signed, and `:` to divide paths.

use std::cmp::Ordering;

use anyhow::{Result, bail};
use cozy_chess::Board;

pub(super) enum Prober {}

impl Prober {
    pub(super) fn open(_: &str) -> Result<Self> {
        bail!("tablebases are read only on macOS, and on Unix with an x86-64 processor")
    }

    pub(super) fn result(&self, _: &Board) -> Option<Ordering> {
        match *self {}
    }

    pub(super) fn plies_to_progress(&self, _: &Board) -> Option<u32> {
        match *self {}
    }
}
