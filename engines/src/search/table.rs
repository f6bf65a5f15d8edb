//! The transposition table's storage: three 10-byte slots to a 32-byte bucket.

use super::game::MoveCode;
use super::observer::NodeType;
use crate::instructions::prefetch;
use crate::settings::Replacement;
use crate::{Failure, FailureKind};

const SLOTS_PER_BUCKET: usize = 3;
/// The search count is kept in six bits.
const AGES: u8 = 64;
/// A result from an earlier search is worth this many plies less for each search since.
const PLIES_PER_AGE: i32 = 4;
/// A bound this many plies shallower than the one held for the same position does not replace it.
const DEPTH_SLACK: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stored {
    pub(crate) value: i32,
    /// A PV node's value is exact, a Cut node's a lower bound, an All node's an upper bound.
    pub(crate) found_as: NodeType,
    pub(crate) depth: i32,
    pub(crate) best_move: Option<MoveCode>,
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
struct Slot {
    /// The low half of the key; the high half chose the bucket.
    check: u32,
    best_move: u16,
    value: i16,
    depth: u8,
    /// The age, then two bits of node type, which are zero in an empty slot.
    flags: u8,
}

impl Slot {
    fn holds(&self, key: u64) -> bool {
        (self.check == key as u32) & !self.is_empty()
    }

    fn is_empty(&self) -> bool {
        self.flags & 3 == 0
    }

    fn searches_ago(&self, age: u8) -> i32 {
        (age.wrapping_sub(self.flags >> 2) % AGES).into()
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Bucket {
    slots: [Slot; SLOTS_PER_BUCKET],
    /// A bucket of another epoch than the table's is empty, so clearing the table touches no memory.
    epoch: u16,
}

impl Bucket {
    /// The slot that holds `key`, or else the first empty one, or else the first of those that are worth least.
    #[inline(always)]
    fn place_to_replace(&self, key: u64, age: u8) -> usize {
        (self.ranked(0, key, age).min(self.ranked(1, key, age)).min(self.ranked(2, key, age)) & 3) as usize
    }

    /// What a slot is worth. Its place rides in the low two bits, so that a plain minimum finds it without a branch.
    #[inline(always)]
    fn ranked(&self, at: usize, key: u64, age: u8) -> i32 {
        const WORTH_OF_EMPTY: i32 = -PLIES_PER_AGE * AGES as i32;
        let worth = match &self.slots[at] {
            slot if slot.holds(key) => WORTH_OF_EMPTY - 1,
            slot if slot.is_empty() => WORTH_OF_EMPTY,
            slot => i32::from(slot.depth) - PLIES_PER_AGE * slot.searches_ago(age),
        };
        worth << 2 | at as i32
    }
}

#[derive(Clone)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    replacement: Replacement,
    epoch: u16,
    age: u8,
}

impl Table {
    /// A table of `entries` slots, rounded up to whole buckets.
    pub(crate) fn new(entries: usize, replacement: Replacement) -> Result<Self, Failure> {
        let count = entries.div_ceil(SLOTS_PER_BUCKET);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| {
            Failure::new(FailureKind::Start, format!("there is no memory for tt.entries={entries}; choose fewer"))
        })?;
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize(count, Bucket::default());
        Ok(Self { buckets, replacement, epoch: 0, age: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.age = 0;
        self.epoch = self.epoch.wrapping_add(1);
        if self.epoch == 0 {
            self.buckets.fill(Bucket::default());
        }
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket_index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.buckets.as_ptr().wrapping_add(self.bucket_index(key)));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64) -> Option<Stored> {
        let bucket = &self.buckets[self.bucket_index(key)];
        // One bit for each slot, so that only "found or not" is a branch.
        let holders: u32 = (0..SLOTS_PER_BUCKET).map(|at| u32::from(bucket.slots[at].check == key as u32) << at).sum();
        let holders = if bucket.epoch == self.epoch { holders } else { 0 };
        let slot = bucket.slots.get(holders.trailing_zeros() as usize).filter(|slot| !slot.is_empty())?;
        Some(Stored {
            value: slot.value.into(),
            found_as: match slot.flags & 3 {
                1 => NodeType::Pv,
                2 => NodeType::Cut,
                _ => NodeType::All,
            },
            depth: slot.depth.into(),
            best_move: Some(MoveCode(slot.best_move)).filter(|&code| code != MoveCode::NONE),
        })
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, key: u64, stored: Stored) {
        let (index, age) = (self.bucket_index(key), self.age);
        let bucket = &mut self.buckets[index];
        if bucket.epoch != self.epoch {
            *bucket = Bucket { epoch: self.epoch, ..Bucket::default() };
        }
        let place = match self.replacement {
            Replacement::Always | Replacement::Depth => key as u32 as usize % SLOTS_PER_BUCKET,
            Replacement::Bucket => bucket.place_to_replace(key, age),
        };
        let slot = &mut bucket.slots[place];
        let lead = if slot.is_empty() || slot.searches_ago(age) > 0 { 0 } else { i32::from(slot.depth) - stored.depth };
        let is_kept = match self.replacement {
            Replacement::Always => false,
            Replacement::Depth => lead > 0,
            Replacement::Bucket => slot.holds(key) && lead >= DEPTH_SLACK && stored.found_as != NodeType::Pv,
        };
        if is_kept {
            return;
        }
        // An All node has no best move, so an earlier one stays as the best guess.
        let earlier_move = if slot.holds(key) { MoveCode(slot.best_move) } else { MoveCode::NONE };
        let node_type = match stored.found_as {
            NodeType::Pv => 1,
            NodeType::Cut => 2,
            NodeType::All => 3,
        };
        *slot = Slot {
            check: key as u32,
            best_move: stored.best_move.unwrap_or(earlier_move).0,
            value: stored.value as i16,
            depth: stored.depth as u8,
            flags: age << 2 | node_type,
        };
    }
}

/// With small pages, a probe of a large table also misses the processor's page cache. A refusal only costs speed.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice changes neither its contents nor its validity.
        let _ = unsafe {
            rustix::mm::madvise(start.wrapping_add(skipped).cast(), length, rustix::mm::Advice::LinuxHugepage)
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_memory: &mut [T]) {}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound(depth: i32) -> Stored {
        Stored { value: -31_990, found_as: NodeType::Cut, depth, best_move: Some(MoveCode(7)) }
    }

    #[test]
    fn a_bucket_is_half_a_cache_line() {
        assert_eq!(size_of::<Bucket>(), 32);
    }

    #[test]
    fn clearing_forgets_even_when_the_epoch_comes_round() {
        let mut table = Table::new(3, Replacement::Bucket).unwrap();
        table.store(5, bound(3));
        assert_eq!(table.probe(5), Some(bound(3)));
        for _ in 0..=u32::from(u16::MAX) {
            table.clear();
            assert_eq!(table.probe(5), None);
        }
    }

    #[test]
    fn each_replacement_scheme_keeps_what_it_says() {
        // All four keys map to one slot of one bucket.
        let survivors = |replacement| {
            let mut table = Table::new(3, replacement).unwrap();
            for (key, depth) in [(3, 9), (6, 1), (9, 5), (12, 2)] {
                table.store(key, bound(depth));
            }
            [3, 6, 9, 12].map(|key| table.probe(key).is_some())
        };
        assert_eq!(survivors(Replacement::Always), [false, false, false, true]);
        assert_eq!(survivors(Replacement::Depth), [true, false, false, false]);
        assert_eq!(survivors(Replacement::Bucket), [true, false, true, true]);
    }
}
