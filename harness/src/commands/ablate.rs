//! `plybench ablate`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use plybench_engines::Limits;

use super::experiments::{announce, usual_depth};
use crate::ablation::{AblationPlan, Variants, add_elo, play_games};
use crate::measure::{Bench, Measurement, write_tables};
use crate::options::{self, SearchArgs, ShardArgs, values};
use crate::runner::RunFolder;
use crate::status::Status;

const GAME_NODES: u64 = 10_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// The engine to take apart
    #[arg(long, short, value_name = "SPEC")]
    engine: String,
    /// A technique to turn off: a switch, or KEY=VALUE for any setting or UCI option [default: each one in use]
    #[arg(long, visible_alias = "technique", value_name = "KEY[=VALUE]", value_delimiter = ',')]
    off: Vec<String>,
    /// The search that costs are measured against [default: the engine without all that may overlook a move]
    #[arg(long, value_name = "SPEC")]
    reference: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
    /// Also play the engine this many games against itself without each technique, for its Elo
    #[arg(long, value_name = "N", value_parser = values::size, conflicts_with = "shard", help_heading = "Games")]
    games: Option<usize>,
    /// Nodes for each move of those games [default: 10k]
    #[arg(long, value_name = "N", value_parser = values::count, requires = "games", help_heading = "Games")]
    game_nodes: Option<u64>,
    /// Time for each move, which also charges a technique for its speed
    #[arg(long, value_name = "T", value_parser = values::duration, requires = "games", help_heading = "Games")]
    game_time: Option<Duration>,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let (search, game) = (&args.search, args.search.game.kind());
    let reference = args.reference.map(|text| options::spec(&text, game)).transpose()?;
    let variants = Variants::new(options::spec(&args.engine, game)?, &args.off, reference)?;
    let positions = search.positions(&args.suites)?;
    let limits = search.limits.given().unwrap_or(Limits::depth(usual_depth(game)));
    let bench = Bench::new(variants.contenders(limits), &positions)?;
    let techniques = variants.without.iter().map(|(technique, _)| technique.clone()).collect();
    let plan = AblationPlan { plan: bench.plan().clone(), techniques };
    let folder = RunFolder::open(&plan, search.run.out.as_deref(), args.shard.shard)?;
    let mut status = bench.run_to_journal(&folder, &search.run)?;
    if let Some(games) = args.games.filter(|_| status != Status::Interrupted) {
        let nodes = args.game_nodes.or(args.game_time.is_none().then_some(GAME_NODES));
        let limits = Limits { nodes, time: args.game_time, ..Limits::default() };
        status = status.max(play_games(&variants, games, limits, folder.path(), &search.run)?);
    }
    Ok(status.max(rebuild(&folder)?))
}

pub(super) fn rebuild(folder: &RunFolder) -> Result<Status> {
    let plan: AblationPlan = folder.experiment()?;
    let measurement = Measurement::read(folder, plan.plan.clone())?;
    let run = write_tables(folder, &plan.plan)?;
    let mut ablation = plan.summarise(&measurement, &run)?;
    let of_games = add_elo(&mut ablation, folder.path())?;
    ablation.write(folder.path(), &run)?;
    announce(&ablation, &measurement, folder.path());
    Ok(measurement.status().max(of_games))
}
