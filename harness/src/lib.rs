//! The `plybench` command: it plans experiments, runs them, computes their statistics and keeps their run folders.
//!
//! To search, read suites or draw figures from your own code, use `plybench-engines`, `plybench-positions` and
//! `plybench-reports`.

#[macro_use]
mod console;

mod ablation;
mod anatomy;
mod calendar;
mod cloudict;
mod commands;
mod comparison;
mod ensemble;
mod formats;
mod history;
mod input;
mod interrupt;
mod matches;
mod measure;
mod options;
mod paper;
mod paths;
mod regression;
mod replay;
mod reproduce;
mod runner;
mod serve;
mod stats;
mod status;
mod sweep;
mod tree;

use std::process::ExitCode;

use clap::Parser;

use crate::status::Status;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    exit_code(commands::Cli::parse().execute())
}

/// Runs the command line of `plybench-engine`.
pub fn engine_main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    exit_code(serve::engine_binary(&arguments))
}

fn exit_code(outcome: anyhow::Result<Status>) -> ExitCode {
    let outcome = outcome.and_then(|status| console::finish().map(|()| status));
    outcome.unwrap_or_else(|error| Status::of_error(&error)).into()
}
