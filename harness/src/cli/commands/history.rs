//! `plybench history`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use plybench_positions::GameKind;

use super::finish;
use crate::cli::options::{InputArgs, RunArgs};
use crate::experiments::history::{self, Machines};
use crate::measure::PositionSet;
use crate::runner::Status;
use crate::runner::values;

const DEFAULT_NODES: u64 = 2_000_000;
/// Enough for Belle's whole budget.
const FULL_NODES: u64 = 18_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    #[command(flatten)]
    machines: MachineArgs,
    /// Search at most this many nodes in a position, and estimate the depth of faster machines from that [default: 2M]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// Search up to 18M nodes a position, which is all that Belle searched in three minutes
    #[arg(long, conflicts_with = "nodes")]
    full: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

/// Which machines take part.
#[derive(Debug, clap::Args)]
pub(super) struct MachineArgs {
    /// Only this machine, such as kaissa or deep-blue; repeat it for more [default: all]
    #[arg(long = "machine", short = 'm', value_name = "NAME", help_heading = "Machines")]
    pub(super) names: Vec<String>,
    /// Add the machines of a TOML file
    #[arg(long = "machines", value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = "Machines")]
    pub(super) files: Vec<PathBuf>,
    /// The time that a machine has for a move [default: 3min]
    #[arg(long, value_name = "T", value_parser = values::duration, allow_hyphen_values = true)]
    #[arg(help_heading = "Machines")]
    move_time: Option<Duration>,
}

impl MachineArgs {
    pub(super) fn load(&self, game: GameKind) -> Result<Machines> {
        Machines::load(&self.files, game)?.only(&self.names)
    }

    pub(super) fn move_time(&self) -> Duration {
        self.move_time.unwrap_or(history::MOVE_TIME)
    }
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let machines = args.machines.load(GameKind::Chess)?;
    let positions = PositionSet::load(&args.suites, GameKind::Chess, args.input.reading())?;
    let nodes = args.nodes.unwrap_or(if args.full { FULL_NODES } else { DEFAULT_NODES });
    finish(&history::search(&machines, args.machines.move_time(), nodes, &positions, &args.run.options())?)
}
