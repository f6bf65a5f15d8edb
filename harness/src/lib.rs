//! The `plybench` command: it plans experiments, runs them, computes their statistics and keeps their run folders.
//!
//! To search, read suites or draw figures from your own code, use `plybench-engines`, `plybench-positions` and
//! `plybench-reports`.

#![allow(dead_code, unused_imports, unused_macros)] // Until every command has landed.

#[macro_use]
mod console;

mod calendar;
mod commands;
mod interrupt;
mod measure;
mod options;
mod runner;
mod stats;
mod status;

use std::process::ExitCode;

use clap::Parser;

use crate::status::Status;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let outcome = commands::Cli::parse().execute().and_then(|status| console::finish().map(|()| status));
    outcome.unwrap_or_else(|error| Status::of_error(&error)).into()
}
