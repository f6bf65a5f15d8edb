//! The command line of the programs that make chess positions.

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use plybench_engines::{Engine, Spec};
use plybench_positions::GameKind;

/// Prints chess positions from self-play. The defaults make the bundled file.
#[derive(Parser)]
struct Options {
    /// Seeds the games
    #[arg(long, required = false)]
    seed: u64,
    /// How many positions to print
    #[arg(long, required = false)]
    positions: usize,
    /// The engine that plays and judges
    #[arg(long, required = false)]
    engine: String,
    /// Its name in the file's heading [default: the name that it gives itself]
    #[arg(long)]
    credit: Option<String>,
}

/// What the user asked for, with the engine started.
pub struct Generator {
    /// Seeds the games.
    pub seed: u64,
    /// How many positions to make.
    pub positions: usize,
    /// The engine that plays and judges.
    pub engine: Box<dyn Engine>,
    /// Its name in the file's heading.
    pub credit: String,
}

impl Generator {
    /// Reads the command line. `defaults` are the values of `seed`, `positions` and `engine`.
    pub fn from_arguments(defaults: [(&str, &'static str); 3]) -> Result<Self> {
        let command = defaults.into_iter().fold(Options::command(), |command, (name, value)| {
            command.mut_arg(name, |option| option.default_value(value))
        });
        let Options { seed, positions, engine, credit } = Options::from_arg_matches(&command.get_matches())?;
        let spec = Spec::parse(&engine, GameKind::Chess)?;
        let engine = spec.build()?;
        let credit = credit.unwrap_or_else(|| engine.identity().unwrap_or(spec.name()).to_owned());
        Ok(Self { seed, positions, engine, credit })
    }
}
