//! The article's claims, each as measures of the evidence. Each one's method gives the reasons for its definition.
//!
//! The article's figures appear here only as targets to judge by.

mod alpha_beta;
mod ladder;
mod machines;
mod null_move;
mod rivals;
mod strength;
mod tree;

use std::sync::LazyLock;

use plybench_reports::claims::by_interval::{Claim, Claims};

use super::evidence::Evidence;
use crate::experiments::anatomy::Sample;
use crate::experiments::verdict;

/// In the article's order.
const CLAIMS: &[fn(&Evidence) -> Claim] = &[
    ladder::full_width,
    ladder::alpha_beta,
    ladder::ordering,
    ladder::table,
    ladder::null_move,
    ladder::reductions,
    alpha_beta::lossless,
    alpha_beta::square_root,
    tree::alternation,
    tree::early_cutoffs,
    null_move::removed_all_nodes,
    null_move::cheap_probes,
    null_move::conditions,
    tree::reductions,
    strength::elo_per_ply,
    strength::price_of_pruning,
    machines::depths,
    machines::deep_blue,
    rivals::null_move_in_checkers,
    rivals::successors,
    machines::ratings,
];

pub(super) fn judge(evidence: &Evidence) -> Claims {
    verdict::conclude("article", CLAIMS.iter().map(|claim| claim(evidence)))
}

/// An engine's trees; none, if its stage has not finished.
fn sample<'a>(samples: &'a [Sample], engine: &str) -> &'a Sample {
    static NONE: LazyLock<Sample> = LazyLock::new(Sample::default);
    samples.iter().find(|sample| sample.engine == engine).unwrap_or(&NONE)
}
