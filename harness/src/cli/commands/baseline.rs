//! `plybench baseline`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use plybench_engines::Limits;
use plybench_reports::format::counted;
use plybench_reports::run::RunReport;

use crate::cli::options::{SearchArgs, ThresholdArgs};
use crate::experiments::regression::{Baseline, Destination, Source, Thresholds};
use crate::measure::{Bench, Contender, Measurement, PositionSet, Repeatability, write_outputs};
use crate::runner::Status;
use crate::runner::{RunFolder, RunOptions};

/// Quick enough for every commit, with any engine.
const DEFAULT_NODES: u64 = 200_000;

#[derive(Debug, clap::Args)]
#[command(mut_arg("out", |out| out.help("Also keep a run folder here")))]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// An engine to record; repeat it for more
    #[arg(long = "engine", short, value_name = "SPEC", required = true)]
    engines: Vec<String>,
    /// The baseline to write
    #[arg(long, short, value_name = "FILE", default_value = "baseline.json", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    thresholds: ThresholdArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let limits = args.search.limits.given().unwrap_or(Limits::nodes(DEFAULT_NODES));
    let thresholds = args.thresholds.over(Thresholds::new());
    let destination = Destination::new(&args.file);
    Baseline::ensure_replaceable(&args.file)?;
    let mut contenders = args.search.contenders(&args.engines, limits)?;
    Baseline::ensure_repeatable(&contenders, &thresholds)?;
    let positions = args.search.positions(&args.suites)?;
    let options = args.search.run.options();
    make_repeatable(&mut contenders, &positions, &options)?;
    let measurement = measure(contenders, &positions, &options)?;
    let source = Source::new(&args.suites, &args.search.input.reading(), &args.file);
    record(&destination, &measurement, &positions, source, thresholds)
}

/// Restarts the engines that need it, and says so. Returns the numbers of those that do not simply repeat.
pub(super) fn make_repeatable(
    contenders: &mut [Contender],
    positions: &PositionSet,
    options: &RunOptions,
) -> Result<BTreeMap<usize, Repeatability>> {
    let mut unsteady = BTreeMap::new();
    for (number, contender) in contenders.iter_mut().enumerate() {
        let found = contender.make_repeatable(positions, &options.stop)?;
        if let Some(note) = found.note(&contender.name) {
            warn!("{note}");
            unsteady.insert(number, found);
        }
    }
    Ok(unsteady)
}

/// Searches, in a run folder only if one was asked for, and prints the summary.
pub(super) fn measure(
    contenders: Vec<Contender>,
    positions: &PositionSet,
    options: &RunOptions,
) -> Result<Measurement> {
    let bench = Bench::new(contenders, positions)?;
    let folder = options.out.is_some().then(|| RunFolder::open_unfinished(bench.plan(), options, false)).transpose()?;
    let measurement = bench.run(folder.as_ref(), options)?;
    if let Some(folder) = folder {
        write_outputs(&folder, bench.plan())?;
    }
    let engines = (0..bench.plan().engines.len()).map(|engine| measurement.engine_report(engine)).collect();
    out!("{}\n", RunReport { engines, ..RunReport::default() }.summary_table());
    Ok(measurement)
}

/// Writes the baseline, unless a search failed or is missing.
pub(super) fn record(
    destination: &Destination,
    measurement: &Measurement,
    positions: &PositionSet,
    source: Source,
    thresholds: Thresholds,
) -> Result<Status> {
    let file = destination.path();
    if measurement.status() != Status::Done {
        note!("{} was not written: a baseline needs a result for every position.", file.display());
        return Ok(measurement.status());
    }
    Baseline::record(destination, measurement, positions, source, thresholds)?;
    let plan = &measurement.plan;
    let (engines, positions) = (counted(plan.engines.len(), "engine"), counted(plan.positions(), "position"));
    note!("Recorded {engines} on {positions} ({}) in {}.", plan.describe_limits(), file.display());
    Ok(Status::Done)
}
