//! The command line: all that knows clap, prints, handles signals or sets the exit status.

#[macro_use]
mod console;

mod budget;
mod commands;
mod exit;
mod help;
mod options;
mod position;
mod progress;
mod signals;
mod trace_file;

use std::process::ExitCode;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    console::show_warnings();
    console::fit_tables();
    let command = commands::parse();
    exit::code(trace_file::spare_users_file().and_then(|()| command.execute()))
}

/// Runs the command line of `plybench-engine`.
pub fn engine_main() -> ExitCode {
    console::show_warnings();
    let arguments: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    exit::code(trace_file::spare_users_file().and_then(|()| commands::uci::engine_binary(&arguments)))
}
