//! `plybench run`.

use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::Limits;
use plybench_reports::format::counted;

use crate::console::point_to_report;
use crate::measure::{Bench, Plan, write_outputs};
use crate::options::{SearchArgs, ShardArgs};
use crate::runner::RunFolder;
use crate::status::Status;

/// Any engine finishes this soon, and its results are the same on every machine.
const DEFAULT_NODES: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// An engine: PRESET[,key=value...], FILE.toml or uci:PATH[,Option=value...]; repeat it for more
    #[arg(long = "engine", short, value_name = "SPEC", required = true)]
    engines: Vec<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let contenders = args.search.contenders(&args.engines, Limits::nodes(DEFAULT_NODES))?;
    let positions = args.search.positions(&args.suites)?;
    let bench = Bench::new(contenders, &positions)?;
    let folder = RunFolder::open(bench.plan(), args.search.run.out.as_deref(), args.shard.shard)?;
    let status = bench.run_to_journal(&folder, &args.search.run)?;
    // The outputs come from the journal, and can use the positions' memory.
    drop(bench);
    drop(positions);
    Ok(status.max(rebuild(&folder)?))
}

pub(super) fn rebuild(folder: &RunFolder) -> Result<Status> {
    let plan: Plan = folder.experiment()?;
    let report = write_outputs(folder, &plan)?;
    let title = plybench_reports::format::one_line(&report.title);
    out!("{title}: {}{}, {}\n", counted(plan.positions(), "position"), plan.skipped_note(), report.limits);
    out!("{}\n", report.summary_table());
    if let Some(progress) = report.partial {
        out!("{}", folder.manifest().shard.partial_note(progress.done, progress.total));
    }
    point_to_report(folder.path());
    let failed = report.engines.iter().any(|engine| engine.summary.failed > 0);
    Ok(if failed { Status::JobsFailed } else { Status::Done })
}
