//! `plybench ablate`.

use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::{Building, Limits, spec_text};

use super::finish;
use crate::cli::budget::BudgetArgs;
use crate::cli::options::{SearchArgs, ShardArgs};
use crate::experiments::ablation::{AblationPlan, Variants};
use crate::experiments::field::check_opponent;
use crate::measure::{Bench, build_variants, parse_spec};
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
    games: BudgetArgs,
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
    let (options, budgeted) = (args.games.venue.add_to(args.shard.options(&search.run)), args.games.wanted(game)?);
    build_variants(&mut contenders, Building::Retry, &options.stop)?;
    budgeted.iter().try_for_each(|_| check_opponent(&contenders[0]))?;
    let bench = Bench::new(contenders.clone(), &positions)?;
    let techniques = variants.without.iter().map(|(technique, _)| technique.clone()).collect();
    let plan = AblationPlan { plan: bench.plan().clone(), techniques, has_combinations: args.attribution };
    let folder = bench.record(&plan, &options)?;
    args.games.fixed.wanted().map(|games| plan.play_matches(&contenders, games, &folder, &options)).transpose()?;
    budgeted.map(|games| options.unless_stopped(plan.spend(&contenders, games, &folder, &options))).transpose()?;
    finish(&folder)
}
