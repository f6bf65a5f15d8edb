//! `plybench anatomy`.

use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::Limits;
use plybench_reports::format::{counted, one_line};

use crate::anatomy::{self, by_ply_table, summary_table};
use crate::console::point_to_report;
use crate::options::{SearchArgs, ShardArgs};
use crate::runner::RunFolder;
use crate::status::Status;

const DEFAULT_NODES: u64 = 500_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// A built-in engine: PRESET[,key=value...] or FILE.toml; repeat it for more
    #[arg(long = "engine", short, value_name = "SPEC", required = true)]
    engines: Vec<String>,
    /// Also run the searches that null move cuts avoided, to see what they saved and how often they were wrong
    #[arg(long)]
    avoided: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let contenders = args.search.contenders(&args.engines, Limits::nodes(DEFAULT_NODES))?;
    let positions = args.search.positions(&args.suites)?;
    let engines = contenders.into_iter().map(|contender| (contender, args.avoided)).collect();
    let (folder, status) = anatomy::observe(engines, &positions, &args.search.run, args.shard.shard)?;
    Ok(status.max(rebuild(&folder)?))
}

pub(super) fn rebuild(folder: &RunFolder) -> Result<Status> {
    let findings = anatomy::write_outputs(folder)?;
    for sample in &findings.samples {
        out!("{}, by ply\n\n{}\n", one_line(&sample.engine), by_ply_table(sample));
    }
    let (positions, limits) = (counted(findings.plan.positions(), "position"), findings.plan.describe_limits());
    out!("In total: the last completed iteration on {positions}, {limits}\n\n{}\n", summary_table(&findings));
    findings.partial_note.iter().for_each(|note| out!("{note}"));
    point_to_report(folder.path());
    Ok(findings.status)
}
