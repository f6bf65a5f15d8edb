//! `plybench bench`.

use anyhow::Result;
use plybench_engines::Limits;
use plybench_positions::GameKind;

use crate::options::{self, GameArgs, values};
use crate::serve;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The engine [default: modern; in Connect6, alphabeta]
    #[arg(long, short, value_name = "SPEC")]
    engine: Option<String>,
    /// Search to this depth [default: until an iteration ends past 100k nodes]
    #[arg(long, value_name = "N", value_parser = values::depth, allow_negative_numbers = true)]
    depth: Option<u32>,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let game = args.game.kind();
    let usual = if game == GameKind::Chess { serve::DEFAULT_ENGINE } else { "alphabeta" };
    serve::bench(&options::spec(args.engine.as_deref().unwrap_or(usual), game)?, args.depth.map(Limits::depth))?;
    Ok(Status::Done)
}
