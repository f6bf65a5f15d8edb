//! Chess: cozy-chess's rules, plus the draws and notations that it lacks.

mod position;

pub use position::{Position, insufficient_material, repetition_key};
