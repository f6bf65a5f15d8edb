//! `plybench reproduce`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use plybench_positions::GameKind;

use crate::options::{SearchArgs, values};
use crate::paper::{self, Budget};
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
    search: SearchArgs,
    /// Games between each two of the strongest engines [default: 24; with --full, 100]
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true, help_heading = "Connect6")]
    games: Option<usize>,
    /// The time for each turn of those games [default: 10ms; with --full, 50ms]
    #[arg(long, value_name = "T", value_parser = values::duration, allow_hyphen_values = true, help_heading = "Connect6")]
    turn_time: Option<Duration>,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let search = &args.search;
    let is_connect6 = search.game.kind() == GameKind::Connect6;
    let sets_games = args.games.is_some() || args.turn_time.is_some();
    ensure!(is_connect6 || !sets_games, "--games and --turn-time need --game connect6");
    let guests = search.game.specs(&args.engines)?;
    let positions = search.positions(&args.suites)?;
    if is_connect6 {
        let usual = Budget::new(search.limits.given(), args.full);
        let (games, turn) = (args.games.unwrap_or(usual.games), args.turn_time.unwrap_or(usual.turn));
        return paper::reproduce(guests, &positions, Budget { games, turn, ..usual }, &search.run);
    }
    reproduce::run(guests, &positions, Effort::new(search.limits.given(), args.full), &search.run)
}
