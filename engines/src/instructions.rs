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
    /// Arguments, unlike a closure's captures, travel in registers and are known not to alias.
    #[inline(always)]
    pub(crate) fn call<A, B, C, D, T>(self, work: impl FnOnce(A, B, C, D) -> T, a: A, b: B, c: C, d: D) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<A, B, C, D, T>(work: impl FnOnce(A, B, C, D) -> T, a: A, b: B, c: C, d: D) -> T {
                work(a, b, c, d)
            }
            // SAFETY: `detect` found all five features on this processor.
            return unsafe { with_avx2(work, a, b, c, d) };
        }
        #[inline(never)]
        fn with_baseline<A, B, C, D, T>(work: impl FnOnce(A, B, C, D) -> T, a: A, b: B, c: C, d: D) -> T {
            work(a, b, c, d)
        }
        with_baseline(work, a, b, c, d)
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

/// `compiled_for!(instructions, function, arguments...)` is [`Instructions::call`] with up to four arguments.
///
/// The closure is needed: a function passed by name is called through a shim that may not be inlined.
macro_rules! compiled_for {
    ($instructions:expr, $work:expr, $a:expr) => {
        compiled_for!(@call $instructions, |a, (), (), ()| $work(a), $a, (), (), ())
    };
    ($instructions:expr, $work:expr, $a:expr, $b:expr) => {
        compiled_for!(@call $instructions, |a, b, (), ()| $work(a, b), $a, $b, (), ())
    };
    ($instructions:expr, $work:expr, $a:expr, $b:expr, $c:expr) => {
        compiled_for!(@call $instructions, |a, b, c, ()| $work(a, b, c), $a, $b, $c, ())
    };
    ($instructions:expr, $work:expr, $a:expr, $b:expr, $c:expr, $d:expr) => {
        compiled_for!(@call $instructions, |a, b, c, d| $work(a, b, c, d), $a, $b, $c, $d)
    };
    (@call $instructions:expr, $closure:expr, $($argument:expr),*) => {{
        let instructions = $instructions;
        instructions.call(#[inline(always)] $closure, $($argument),*)
    }};
}

pub(crate) use compiled_for;
