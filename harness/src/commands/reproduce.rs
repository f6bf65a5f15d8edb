//! `plybench reproduce`.

use std::path::PathBuf;

use anyhow::Result;

use crate::measure::PositionSet;
use crate::options::{GameArgs, InputArgs, LimitArgs, RunArgs};
use crate::reproduce::{self, Effort};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A file of positions or games; repeat it for more [default: the bundled suite]
    #[arg(long = "suite", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// Search deeper, and play the matches that the claims on strength need
    #[arg(long)]
    full: bool,
    /// An engine to measure beside the presets: PRESET,key=value..., FILE.toml or uci:PATH; repeat it for more
    #[arg(long = "engine", short, value_name = "SPEC")]
    engines: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    anyhow::ensure!(args.game.game == plybench_positions::GameKind::Chess, "only chess can be reproduced");
    let guests = args.game.specs(&args.engines)?;
    let positions = PositionSet::load(&args.suites, args.game.game, &args.input)?;
    reproduce::run(guests, &positions, Effort::new(args.limits.given(), args.full), &args.run)
}
