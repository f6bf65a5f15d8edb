//! Connect6: the road evaluation, the paper's four searchers, and the ensemble that runs them at once.

#![allow(dead_code, unused_imports)] // until the presets use it

pub mod net;
#[cfg(test)]
mod oracle;
mod prover;
mod roads;
