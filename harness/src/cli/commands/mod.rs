//! One module for each command, with its `Args` and its `execute`.

mod ablate;
mod anatomy;
mod baseline;
mod bench;
mod check;
mod cloudict;
mod compare;
mod completions;
mod engines;
mod ensemble;
mod history;
mod judge;
mod matches;
mod merge;
mod perft;
mod replay;
mod report;
mod reproduce;
mod run;
mod sprt;
mod suite;
mod sweep;
mod tree;
mod trend;
mod tune;
pub(super) mod uci;
mod why;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::experiments::{self, Summary};
use crate::runner::{RunFolder, Status};

const EXIT_STATUSES: &str =
    "Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 some jobs failed, 130 interrupted.";

/// Measure, compare and replay game-tree searches
#[derive(Parser)]
#[command(name = "plybench", version, after_help = EXIT_STATUSES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Test an article's claims on chess search, or a paper's on Connect6
    #[command(after_help = reproduce::SOURCES)]
    Reproduce(reproduce::Args),
    /// Search test positions, and report nodes, depth, branching factor and positions solved
    Run(run::Args),
    /// List the presets and their settings
    Engines(engines::Args),
    /// Rebuild a run's tables, figures and page, or rate the players of games played elsewhere
    #[command(after_help = report::EXAMPLES)]
    Report(report::Args),
    /// Join the parts of a run that was split with --shard
    Merge(merge::Args),
    /// Record engines' results, so that `check` can compare later ones with them
    Baseline(baseline::Args),
    /// Repeat a baseline's searches, and fail if the results changed
    Check(check::Args),
    /// Measure an engine commit by commit, or draw a history of checks
    #[command(after_help = trend::EXAMPLES)]
    Trend(Box<trend::Args>),
    /// Tell whether two engines, or two runs, really differ
    Compare(compare::Args),
    /// Measure an engine with every combination of some settings
    Sweep(sweep::Args),
    /// Turn each technique off in turn, to see what it saves and costs
    Ablate(ablate::Args),
    /// Have a deeper engine score the moves of games or engines, and collect the mistakes
    #[command(after_help = judge::EXAMPLES)]
    Judge(Box<judge::Args>),
    /// Count what happens at each level of a search: cutoffs, null moves, reductions and more
    Anatomy(anatomy::Args),
    /// Draw the tree of one search
    #[command(after_help = tree::EXAMPLES)]
    Tree(tree::Args),
    /// Explain why an engine misses a move, in one position or a whole suite
    #[command(after_help = why::EXAMPLES)]
    Why(Box<why::Args>),
    /// Play games between engines, to measure their Elo or test whether one is stronger
    #[command(after_help = matches::EXAMPLES)]
    Match(Box<matches::Args>),
    /// Find better values for an engine's settings by playing games (SPSA)
    #[command(after_help = tune::EXAMPLES)]
    Tune(Box<tune::Args>),
    /// Compute Elo and a sequential test from the results of games played elsewhere
    Sprt(sprt::Args),
    /// Be a chess engine for any program that speaks UCI
    Uci(uci::Args),
    /// Print the nodes and speed of a fixed set of searches, as OpenBench reads them
    Bench(bench::Args),
    /// Show what four Connect6 searchers each propose, and which proposal is played
    #[command(after_help = ensemble::EXAMPLES)]
    Ensemble(Box<ensemble::Args>),
    /// Be a Connect6 engine for the ConnectMore GUI, in Cloudict's protocol
    Cloudict(cloudict::Args),
    /// Show a file of positions or games as it was understood
    Suite(suite::Args),
    /// Check the rules, or an engine's move generator, by counting every sequence of legal moves
    Perft(perft::Args),
    /// Find how deep models of Kaissa, Belle, Deep Thought and Deep Blue search
    History(history::Args),
    /// Show what historical machines or engines would play in recorded games
    #[command(after_help = replay::EXAMPLES)]
    Replay(Box<replay::Args>),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Play games for the command that started this one with --worker
    #[command(hide = true)]
    Worker,
}

/// Reads the command line of this process, or exits with help or an error.
pub(super) fn parse() -> Cli {
    let mut program = super::help::arrange(Cli::command());
    Cli::from_arg_matches_mut(&mut program.get_matches_mut()).unwrap_or_else(|error| error.format(&mut program).exit())
}

impl Cli {
    pub(crate) fn execute(self) -> Result<Status> {
        match self.command {
            Command::Reproduce(args) => reproduce::execute(args),
            Command::Run(args) => run::execute(args),
            Command::Engines(args) => engines::execute(args),
            Command::Report(args) => report::execute(args),
            Command::Merge(args) => merge::execute(args),
            Command::Baseline(args) => baseline::execute(args),
            Command::Check(args) => check::execute(args),
            Command::Trend(args) => trend::execute(*args),
            Command::Compare(args) => compare::execute(args),
            Command::Sweep(args) => sweep::execute(args),
            Command::Ablate(args) => ablate::execute(args),
            Command::Judge(args) => judge::execute(*args),
            Command::Anatomy(args) => anatomy::execute(args),
            Command::Match(args) => matches::execute(*args),
            Command::Tree(args) => tree::execute(args),
            Command::Tune(args) => tune::execute(*args),
            Command::Why(args) => why::execute(*args),
            Command::Sprt(args) => sprt::execute(args),
            Command::Uci(args) => uci::execute(args),
            Command::Bench(args) => bench::execute(args),
            Command::Ensemble(args) => ensemble::execute(*args),
            Command::Cloudict(args) => cloudict::execute(args),
            Command::Suite(args) => suite::execute(args),
            Command::Perft(args) => perft::execute(args),
            Command::History(args) => history::execute(args),
            Command::Replay(args) => replay::execute(*args),
            Command::Completions(args) => completions::execute(args),
            Command::Worker => crate::matches::serve().map(|()| Status::Done),
        }
    }
}

/// How every command with a run folder ends: it writes the outputs, and prints their summary.
fn finish(folder: &RunFolder) -> Result<Status> {
    Ok(print(experiments::report(folder)?))
}

fn print(summary: Summary) -> Status {
    summary.lines.iter().for_each(|line| out!("{line}"));
    summary.status
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_options_clash() {
        super::Cli::command().debug_assert();
    }
}
