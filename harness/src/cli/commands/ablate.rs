//! `plybench ablate`.

use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::{Limits, spec_text};

use super::finish;
use crate::cli::options::{DuelArgs, SearchArgs, ShardArgs};
use crate::experiments::ablation::{AblationPlan, Variants, play_games};
use crate::measure::Bench;
use crate::measure::parse_spec;
use crate::runner::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// The engine to take apart
    #[arg(long, short, value_name = "SPEC")]
    engine: String,
    /// A technique to turn off: a switch, or KEY=VALUE for any setting or UCI option [default: each one in use]
    #[arg(long, visible_alias = "technique", value_name = "KEY[=VALUE]")]
    off: Vec<String>,
    /// Also search with every combination of the techniques, and divide the nodes saved among them (Shapley shares)
    #[arg(long, visible_alias = "shapley")]
    attribution: bool,
    /// The search that costs are measured against [default: the engine without all that may overlook a move]
    #[arg(long, value_name = "SPEC")]
    reference: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    games: DuelArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let (search, game) = (&args.search, args.search.game.kind());
    let reference = args.reference.map(|text| parse_spec(&text, game)).transpose()?;
    let off: Vec<_> = args.off.iter().flat_map(|list| spec_text::items(list)).map(str::to_owned).collect();
    let variants = Variants::new(parse_spec(&args.engine, game)?, &off, reference)?;
    let positions = search.positions(&args.suites)?;
    let limits = search.limits.given().unwrap_or(Limits::depth(game.facts().usual_depth));
    let mut contenders = variants.contenders(limits);
    if args.attribution {
        contenders.extend(variants.combinations(limits)?);
    }
    let bench = Bench::new(contenders, &positions)?;
    let techniques = variants.without.iter().map(|(technique, _)| technique.clone()).collect();
    let plan = AblationPlan { plan: bench.plan().clone(), techniques, has_combinations: args.attribution };
    let options = args.shard.options(&search.run);
    let folder = bench.record(&plan, &options)?;
    if let Some((games, limits)) = args.games.wanted() {
        play_games(&variants, games, limits, folder.path(), &options)?;
    }
    finish(&folder)
}
