//! The terms and weights of the chess evaluation, for the tuner in `scripts/`.

pub use crate::chess::evaluation::tuning::{Features, POSITIONAL_LIMIT, TERMS};
use crate::{Engine, Failure, FailureKind, Spec};

/// The chess engine `spec` with other weights.
pub fn engine_with(spec: &Spec, weights: &[[i16; 2]]) -> Result<Box<dyn Engine>, Failure> {
    let refusal = || Failure::new(FailureKind::Unsupported, "an outside engine has its own evaluation");
    crate::chess::evaluation::tuning::reweighted(&spec.built_in().ok_or_else(refusal)?.search, weights)
}
