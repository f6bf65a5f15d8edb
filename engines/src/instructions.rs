//! Choosing the processor's instructions at run time.
//!
//! Baseline x86-64 can neither count bits nor compare eight numbers at once. So the hot code is compiled twice,
//! and one installed binary is fast on a recent processor and still runs on an old one.

/// The instructions that hot code may use. Both versions give the same results.
#[derive(Clone, Copy)]
pub(crate) struct Instructions {
    /// AVX2 and the bit instructions that came with it. Only [`detect`](Self::detect) may set this.
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Instructions {
    /// What every processor of the target has.
    #[cfg(test)]
    pub(crate) const BASELINE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx2: false,
    };

    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    /// Calls `work` as a function of its own. Only code that is inlined into it gains, so mark it `#[inline(always)]`.
    ///
    /// Hot code calls it again for a bulky step, which as a function of its own leaves the caller's loop small.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `detect` found all five features on this processor.
            return unsafe { with_avx2(work) };
        }
        #[inline(never)]
        fn with_baseline<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        with_baseline(work)
    }
}

/// Tells the compiler that the branch which calls it is seldom taken.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}

/// Starts loading `value` into the processor's cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint and cannot fault, and every x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// `instructions.run(|| work)`, with the closure marked as [`Instructions::run`] needs it.
macro_rules! compiled_for {
    ($instructions:expr, $work:expr) => {{
        let instructions = $instructions;
        instructions.run(
            #[inline(always)]
            || $work,
        )
    }};
}

pub(crate) use compiled_for;
