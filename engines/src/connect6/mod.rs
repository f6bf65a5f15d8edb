//! Connect6: the road evaluation, the paper's four searchers, and the ensemble that runs them at once.
//!
//! ```
//! use plybench_engines::connect6::Ensemble;
//! use plybench_engines::{Control, Limits, Spec};
//! use plybench_positions::GameKind;
//!
//! let mut ensemble = Ensemble::new(&Spec::parse("ensemble", GameKind::Connect6)?)?;
//! let found = ensemble.deliberate(&"j10 i9k9".parse()?, &Limits::depth(2), &Control::default())?;
//! assert_eq!(found.proposals.len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dfs;
mod ensemble;
mod entry;
mod game;
#[cfg(test)]
mod greedy;
pub mod net;
#[cfg(test)]
mod oracle;
mod presets;
mod prover;
mod roads;
mod searcher;
mod settings;
mod traversal;
mod tree;

pub(crate) use ensemble::ensemble_threads;
pub use ensemble::{Deliberation, Ensemble, Proposal, SEARCHERS};
pub(crate) use entry::ENTRY;
pub(crate) use settings::{Connect6Settings, SearcherKind};
