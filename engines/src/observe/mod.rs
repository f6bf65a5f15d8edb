//! Observers of the search.

mod anatomy;
mod trace;

pub use anatomy::{Anatomy, Avoided, Counts};
pub use trace::{Step, Trace, TraceNode};

use plybench_positions::GameKind;

use crate::connect6::SearcherKind;
use crate::spec::BuiltIn;
use crate::{Failure, FailureKind, Spec};

/// The settings of `spec`, if it is the one search that takes an observer.
fn observable(spec: &Spec) -> Result<&BuiltIn, Failure> {
    let why = match spec.built_in() {
        None => "it is an outside engine",
        Some(built_in) if spec.game() == GameKind::Chess || built_in.connect6.searcher == SearcherKind::Tree => {
            return Ok(built_in);
        }
        Some(_) => "it does not use the shared tree search",
    };
    Err(Failure::new(FailureKind::Unsupported, format!("`{}` cannot be observed: {why}", spec.name())))
}
