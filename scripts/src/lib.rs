//! What the programs in `examples/` share. They make the bundled data and fit the evaluation.

pub mod generator;
pub mod self_play;
