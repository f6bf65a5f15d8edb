//! `plybench anatomy`.

use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::Limits;

use super::finish;
use crate::cli::options::{SearchArgs, ShardArgs};
use crate::experiments::anatomy;
use crate::runner::Status;

const DEFAULT_NODES: u64 = 500_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// An engine: PRESET[,key=value...], FILE.toml, or uci:PATH if it writes a trace; repeat it for more
    #[arg(long = "engine", short, value_name = "SPEC", required_unless_present = "trace")]
    engines: Vec<String>,
    /// Count the searches in a saved trace instead
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["suites", "engines", "avoided", "LimitArgs", "InputArgs"])]
    trace: Option<PathBuf>,
    /// Also run the searches that null move skipped, to see how much it saved and how often it was wrong
    #[arg(long)]
    avoided: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    if let Some(path) = &args.trace {
        return finish(&anatomy::of_trace_file(path, args.search.game.kind(), &args.shard.options(&args.search.run))?);
    }
    let contenders = args.search.contenders(&args.engines, Limits::nodes(DEFAULT_NODES))?;
    let positions = args.search.positions(&args.suites)?;
    let engines = contenders.into_iter().map(|contender| (contender, args.avoided)).collect();
    finish(&anatomy::observe(engines, &positions, &args.shard.options(&args.search.run))?)
}
