//! `plybench uci`.

use anyhow::Result;

use crate::serve;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The engine to be: a preset with settings, or a TOML file
    #[arg(long, short, value_name = "SPEC", default_value = serve::DEFAULT_ENGINE)]
    engine: String,
    /// Print the engine's tunable numbers as OpenBench's SPSA input, and exit
    #[arg(long)]
    spsa: bool,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let spec = serve::own_engine(&args.engine)?;
    if args.spsa {
        serve::spsa_lines(&spec).iter().for_each(|line| out!("{line}"));
    } else {
        serve::serve(spec)?;
    }
    Ok(Status::Done)
}
