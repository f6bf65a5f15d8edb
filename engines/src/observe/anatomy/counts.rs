//! What is counted at each ply.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

macro_rules! declare_counts {
    ($($(#[$about:meta])* $name:ident,)*) => {
        /// The events at one ply of a tree, or summed over several.
        ///
        /// The *main tree* is what the article draws: the nodes down to the horizon, without quiescence and without
        /// null move probes and verifications. Node types are counted there; everything else, everywhere.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Counts {
            $($(#[$about])* #[serde(skip_serializing_if = "is_zero")] pub $name: u64,)*
        }

        impl Counts {
            /// The names of the fields.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            /// The fields, in the order of [`NAMES`](Self::NAMES).
            pub fn values(&self) -> Vec<u64> {
                vec![$(self.$name),*]
            }
        }

        impl AddAssign<&Self> for Counts {
            fn add_assign(&mut self, other: &Self) {
                $(self.$name += other.$name;)*
            }
        }
    };
}

declare_counts! {
    /// Nodes of every kind.
    nodes,
    /// Nodes of the main tree.
    main_nodes,
    /// Nodes beyond the horizon.
    quiescence_nodes,
    /// Nodes inside null move probes.
    probe_nodes,
    /// Nodes inside verification searches that are not themselves inside a probe.
    verification_nodes,

    /// Main-tree nodes that perfect ordering would make PV nodes.
    expected_pv,
    /// Likewise Cut nodes.
    expected_cut,
    /// Likewise All nodes.
    expected_all,
    /// Main-tree nodes whose value lay inside their window.
    pv,
    /// Main-tree nodes that failed high.
    cut,
    /// Main-tree nodes that failed low.
    all,
    /// Main-tree nodes that turned out as expected.
    as_expected,
    /// Children of the main tree's Cut and All nodes at this ply that are of the other of those two types.
    alternating_children,
    /// Those of their parent's type.
    repeating_children,

    /// Beta cutoffs before the horizon on the first move tried.
    cutoffs_move_1,
    /// On the second.
    cutoffs_move_2,
    /// On the third.
    cutoffs_move_3,
    /// On the fourth.
    cutoffs_move_4,
    /// On the fifth to the eighth.
    cutoffs_move_5_to_8,
    /// On a later one.
    cutoffs_later,

    /// Look-ups in the transposition table.
    table_probes,
    /// Those that found the position.
    table_hits,
    /// Those that answered the node.
    table_cuts,

    /// Passes.
    null_tries,
    /// Passes that answered their node.
    null_cuts,
    /// Those at expected Cut nodes.
    null_cuts_at_cut,
    /// Passes inside another pass's probe.
    null_nested,
    /// Passes straight after a pass.
    null_in_a_row,
    /// Passes with the static score below beta.
    null_below_beta,
    /// Passes by a side with only king and pawns.
    null_with_only_pawns,
    /// Verification searches.
    verifications,
    /// Those that overturned the cut.
    verifications_failed,

    /// Reduced moves at nodes that turned out to be PV nodes.
    reductions_at_pv,
    /// Likewise Cut nodes.
    reductions_at_cut,
    /// Likewise All nodes.
    reductions_at_all,
    /// Reduced moves in a branch that was already reduced.
    reductions_repeated,
    /// The plies taken off, summed.
    reduced_plies,
    /// Reduced moves searched again in full, at nodes that turned out to be PV nodes.
    researches_at_pv,
    /// Likewise Cut nodes.
    researches_at_cut,
    /// Likewise All nodes.
    researches_at_all,
    /// Moves searched again because they beat a null window.
    window_researches,

    /// Nodes answered by reverse futility.
    reverse_futility_cuts,
    /// Moves skipped as futile.
    futility_skips,
    /// Nodes whose last quiet moves were skipped.
    move_count_skips,
    /// Moves skipped for losing material.
    exchange_skips,

    /// The main tree's Cut nodes before the horizon: those that are not its leaves.
    interior_cut,
    /// Likewise All nodes.
    interior_all,
    /// Main-tree nodes that a pass answered.
    main_null_cuts,
}

impl Counts {
    /// Beta cutoffs by move number: 1, 2, 3, 4, 5 to 8, and later.
    pub fn cutoffs_by_move(&self) -> [u64; 6] {
        [
            self.cutoffs_move_1,
            self.cutoffs_move_2,
            self.cutoffs_move_3,
            self.cutoffs_move_4,
            self.cutoffs_move_5_to_8,
            self.cutoffs_later,
        ]
    }

    /// Beta cutoffs before the horizon.
    pub fn cutoffs(&self) -> u64 {
        self.cutoffs_by_move().iter().sum()
    }

    /// Reduced moves.
    pub fn reductions(&self) -> u64 {
        self.reductions_at_pv + self.reductions_at_cut + self.reductions_at_all
    }

    /// Reduced moves that were searched again in full.
    pub fn researches(&self) -> u64 {
        self.researches_at_pv + self.researches_at_cut + self.researches_at_all
    }
}

impl<'a> Sum<&'a Self> for Counts {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total += part);
        total
    }
}

pub(super) fn is_zero(count: &u64) -> bool {
    *count == 0
}
