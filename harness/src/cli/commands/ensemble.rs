//! `plybench ensemble`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plybench_engines::Limits;
use plybench_positions::{GameKind, Position, Suite, connect6};

use super::finish;
use crate::cli::options::{InputArgs, LimitArgs, RunArgs};
use crate::experiments::ensemble;
use crate::measure::PositionSet;
use crate::measure::parse_spec;
use crate::runner::Status;

const DEFAULT_NODES: u64 = 100_000;

pub(super) const EXAMPLES: &str = "Examples:
  plybench ensemble --position 'j10 i9k9 k10k11' --time 1s
  plybench ensemble games.sgf --first 200 -e ensemble,judge=paper";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Connect6 games or lists of positions [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// One position, as the turns that lead to it
    #[arg(long, value_name = "TURNS", conflicts_with = "suites")]
    position: Option<connect6::Position>,
    /// The ensemble, with any settings
    #[arg(long, short, value_name = "SPEC", default_value = "ensemble")]
    engine: String,
    /// Only connect6 is allowed; this lets scripts pass --game to every command
    #[arg(long, value_parser = ["connect6"], ignore_case = true, hide = true)]
    game: Option<String>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let spec = parse_spec(&args.engine, GameKind::Connect6)?;
    let positions = match args.position.map(Position::Connect6) {
        Some(position) => {
            ensure!(position.outcome().is_none(), "the game is over in that position");
            let line = format!("{}; id \"The position given\"", position.text());
            let suite = Suite::parse("one position", line.as_bytes(), GameKind::Connect6)?;
            PositionSet::of(vec![suite], GameKind::Connect6, None)
        }
        None => PositionSet::load(&args.suites, GameKind::Connect6, args.input.reading())?,
    };
    let limits = spec.limits_or(args.limits.given().unwrap_or(Limits::nodes(DEFAULT_NODES)));
    finish(&ensemble::run(&spec, &positions, limits, &args.run.options())?)
}
