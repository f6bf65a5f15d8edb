//! `plybench compare`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use plybench_engines::Limits;

use super::finish;
use crate::cli::options::{ReferenceArgs, SearchArgs, ShardArgs};
use crate::experiments::comparison::{Compare, TIME_MARGIN, join_runs};
use crate::measure::{Bench, Contender, Order};
use crate::runner::Status;
use plybench_positions::Suite;

const DEFAULT_NODES: u64 = 500_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]; or one or two run folders
    #[arg(value_name = "SUITE|DIR", value_hint = clap::ValueHint::AnyPath)]
    inputs: Vec<PathBuf>,
    /// Give it twice: the old engine A, then the new one B (`match` takes the new one first). With run folders, give
    /// the names that the engines have there
    #[arg(long = "engine", short, value_name = "SPEC")]
    engines: Vec<String>,
    /// Search each position this often, and keep each engine's fastest time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=10))]
    repeat: u8,
    /// The least difference in time that counts [default: 2%; between two runs, time is judged only if this is given]
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    time_margin: Option<f64>,
    /// Also compare what their moves lose, as `judge` scores them; --reference implies it
    #[arg(long, visible_alias = "loss")]
    judge: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().strip_suffix('%').and_then(|number| number.parse::<f64>().ok());
    percent
        .filter(|percent| (0.0..=1e4).contains(percent))
        .map(|percent| percent / 100.0)
        .ok_or("expected a percentage such as 5%")
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let search = &args.search;
    let is_judged = args.judge || args.reference.reference.is_some();
    if args.inputs.iter().any(|input| input.is_dir()) {
        ensure!(!is_judged, "run folders are compared as they are; those of `judge` already have their losses");
        ensure!(args.inputs.len() <= 2, "compare takes at most two run folders");
        let searches = search.limits.given().is_some()
            || search.input.first.or(search.input.sample).is_some()
            || args.shard.shard.is_some();
        ensure!(
            !searches && args.repeat == 1,
            "run folders are compared as they are: no limit, --first, --repeat or --shard applies"
        );
        return finish(&join_runs(&args.inputs, &args.engines, args.time_margin, &search.run.options())?);
    }
    if let Some(missing) = args.inputs.iter().find(|input| !input.exists() && *input != Suite::LARGE) {
        bail!("there is no suite or run folder {}", missing.display());
    }
    ensure!(args.engines.len() == 2, "compare needs two engines, `-e A -e B`, or two run folders");
    let mut sides = search.contenders(&args.engines, Limits::nodes(DEFAULT_NODES))?;
    if sides[0].name == sides[1].name {
        sides[0].name += " (A)";
        sides[1].name += " (B)";
    }
    let unlike = sides[0].limits != sides[1].limits;
    let notes = Vec::from_iter(unlike.then(|| "The two engines searched under different limits.".to_owned()));
    let mut contenders = sides.clone();
    for repeat in 2..=args.repeat {
        contenders.extend(
            sides.iter().map(|side| Contender { name: format!("{}, repeat {repeat}", side.name), ..side.clone() }),
        );
    }
    let positions = search.positions(&args.inputs)?;
    let mut bench = Bench::in_order(contenders, &positions, Order::Interleaved)?;
    if is_judged {
        bench = bench.judged_by(args.reference.contender(positions.game, &sides, None)?, args.reference.is_cached())?;
    }
    let time_margin = args.time_margin.or(Some(TIME_MARGIN));
    let compare = Compare { plan: bench.plan().clone(), repeats: args.repeat.into(), time_margin, notes };
    finish(&bench.record(&compare, &args.shard.options(&search.run))?)
}
