//! One game-tree search whose techniques are settings, its presets, and adapters for outside engines.

pub mod connect6;
mod engine;
mod limits;
#[allow(dead_code, unused_imports)]
mod outside;

pub use engine::{Analysis, Control, Engine, Failure, FailureKind, Iteration, Score};
pub use limits::{Clock, Limits};
