//! The switches that the hottest code tests.
//!
//! Chess's search is compiled a second time with them as constants, for the engines from `tt` to `lmr`. It is the same
//! source, so it gives the same results.

use crate::settings::{SearchSettings, Technique};

macro_rules! switches {
    ($($name:ident: $classic:literal,)*) => {
        #[derive(Clone, PartialEq, Eq)]
        pub(super) struct Switches {
            $(pub(super) $name: bool,)*
            /// Whether some technique in use reads the static value of every node.
            pub(super) static_values: bool,
            /// Whether ProbCut, MultiCut or the test of a singular move is in use.
            pub(super) trials: bool,
        }

        impl Switches {
            pub(super) const CLASSIC: Self = Self { $($name: $classic,)* static_values: false, trials: false };

            pub(super) fn of(settings: &SearchSettings) -> Self {
                Self {
                    $($name: settings.$name,)*
                    static_values: Technique::ALL.iter().any(|it| it.reads_static_value() && it.is_on(settings)),
                    trials: settings.probcut || settings.multicut || settings.singular,
                }
            }
        }
    };
}

switches! {
    alphabeta: true,
    quiescence: true,
    check_extension: true,
    pvs: true,
    tt: true,
    ordering: true,
    ordering_captures: true,
    futility: false,
    rfp: false,
    lmp: false,
    see: false,
    iir: false,
    improving: false,
    quiescence_tt: false,
    quiescence_checks: false,
    single_reply: false,
    advances: false,
    correction: false,
    lmr_forcing: false,
    razoring: false,
    continuation: false,
    ordering_checks: false,
}
