//! `plybench check`.

mod against_base;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plybench_engines::Spec;
use plybench_reports::check::CheckForms;
use plybench_reports::paired::Quantity;

use super::baseline::{make_repeatable, measure, record};
use crate::cli::options::{RunArgs, ThresholdArgs};
use crate::experiments::paired::{Margins, parse_margin};
use crate::experiments::regression::{Baseline, Check, CheckLog, CheckedCommit, Destination, FORMS, Form, Thresholds};
use crate::measure::Bench;
use crate::runner::Status;
use crate::runner::{RunFolder, shell_word};

#[derive(Debug, clap::Args)]
#[command(mut_arg("out", |out| out.help("Keep a run folder here, with the check in every form [default with --base: under runs/]")))]
#[command(mut_arg("game", |game| game.requires("base")))]
pub(super) struct Args {
    /// The baseline, which holds the positions, limits and engines
    #[arg(long, short, value_name = "FILE", default_value = "baseline.json", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The engine to check. Without --base, it takes the place of the recorded engine with the same `name=`
    #[arg(long = "engine", short, value_name = "SPEC")]
    engines: Vec<String>,
    #[command(flatten)]
    thresholds: ThresholdArgs,
    /// Fail on any change, whatever thresholds the baseline has
    #[arg(long)]
    exact: bool,
    /// Fail only when nodes or accuracy are worse by more than chance explains, whatever thresholds the baseline has.
    /// This needs many positions, such as those of bundled:large
    #[arg(long, conflicts_with = "exact")]
    significant: bool,
    /// The least change that counts: its whole 95% interval must lie beyond this. Accuracy is in percentage points
    /// [default: nodes=2%,accuracy=0.5]
    #[arg(long = "margin", value_name = "MEASURE=AMOUNT", requires = "significant")]
    #[arg(value_delimiter = ',', value_parser = parse_margin)]
    margins: Vec<(Quantity, f64)>,
    /// Show what changed, then make the new results the baseline
    #[arg(long, visible_alias = "update")]
    accept: bool,
    #[command(flatten)]
    against: against_base::BaseArgs,
    #[command(flatten)]
    exports: Exports,
    /// Add the result to this file, which `plybench trend` draws
    #[arg(long, value_name = "FILE", help_heading = "History", value_hint = clap::ValueHint::FilePath)]
    history: Option<PathBuf>,
    /// The commit to record it for [default: with --base, a git: engine's; else the one that CI builds, or Git's HEAD]
    #[arg(long, value_name = "ID", requires = "history", help_heading = "History")]
    commit: Option<String>,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Outputs (FILE may be - for standard output)")]
struct Exports {
    /// Markdown, for a job summary or a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// The whole check as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Nodes, EBF and time for github-action-benchmark's customSmallerIsBetter
    #[arg(long, value_name = "FILE")]
    github_smaller: Option<PathBuf>,
    /// Depth, solved and points for its customBiggerIsBetter
    #[arg(long, value_name = "FILE")]
    github_bigger: Option<PathBuf>,
    /// Bencher Metric Format
    #[arg(long, value_name = "FILE")]
    bencher: Option<PathBuf>,
}

impl Exports {
    fn chosen(&self) -> impl Iterator<Item = (&Path, &Form)> {
        // In the order of `FORMS`.
        let paths = [&self.markdown, &self.junit, &self.json, &self.github_smaller, &self.github_bigger, &self.bencher];
        paths.into_iter().zip(&FORMS).filter_map(|(path, form)| Some((path.as_deref()?, form)))
    }

    /// A form on standard output takes the place of the terminal's.
    fn write(&self, report: &dyn CheckForms, for_terminal: &str) -> Result<()> {
        let on_stdout = self.chosen().find(|(path, _)| *path == "-");
        out!("{}", on_stdout.map_or_else(|| for_terminal.to_owned(), |(_, form)| (form.render)(report)).trim_end());
        let mut in_files = self.chosen().filter(|(path, _)| *path != "-");
        in_files.try_for_each(|(path, form)| form.export(report, path))
    }
}

impl Args {
    /// No output may replace the baseline, the history or another output.
    fn ensure_distinct_files(&self) -> Result<()> {
        let outputs = self.exports.chosen().map(|(path, _)| path);
        let mut seen = std::collections::HashSet::new();
        for path in outputs.chain([self.file.as_path()]).chain(self.history.as_deref()) {
            let place = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            ensure!(seen.insert(place), "{} is given for two purposes; each needs its own file", path.display());
        }
        Ok(())
    }

    /// The history to add to, and the commit to file the result under. A mistake in either is told before any work.
    fn history(&self, engine: Option<&Spec>) -> Result<Option<(CheckLog<'_>, CheckedCommit)>> {
        let Some(log) = self.history.as_deref().map(CheckLog) else { return Ok(None) };
        log.ensure_appendable()?;
        Ok(Some((log, CheckedCommit::find(self.commit.as_deref(), engine)?)))
    }

    fn accept_command(&self) -> String {
        let engines: String = self.engines.iter().map(|engine| format!(" -e {}", shell_word(engine))).collect();
        format!("plybench check --file {}{engines} --accept", shell_word(&self.file.to_string_lossy()))
    }
}

pub(super) fn execute(args: Args) -> Result<Status> {
    args.ensure_distinct_files()?;
    if let Some(base) = &args.against.base {
        return against_base::execute(&args, base);
    }
    let destination = Destination::new(&args.file);
    let baseline = Baseline::read(&args.file)?;
    let (source, kept_thresholds) = (baseline.source.clone(), baseline.thresholds.clone());
    let margins = args.significant.then(|| Margins::with(&args.margins));
    let thresholds =
        args.thresholds.over(if args.exact || args.significant { Thresholds::new() } else { kept_thresholds.clone() });
    baseline.ensure_gated(&thresholds)?;
    let history = args.history(None)?;
    let mut contenders = baseline.contenders(&args.file, &args.engines)?;
    if !args.significant {
        Baseline::ensure_repeatable(&contenders, &thresholds)?;
    }

    let (accept, options) = (args.accept_command(), args.run.options());
    if let Some((positions, change)) = baseline.changed_suites(&args.file)? {
        ensure!(args.accept, "{change}.\nRestore the suite, or record it as it is now:\n    {accept}");
        if args.exports.chosen().next().is_some() || history.is_some() {
            warn!("a changed suite has nothing to be compared with, so only the baseline is written");
        }
        make_repeatable(&mut contenders, &positions, &options)?;
        return record(&destination, &measure(contenders, &positions, &options)?, &positions, source, kept_thresholds);
    }
    let positions = baseline.position_set(&args.file)?;
    let unsteady = make_repeatable(&mut contenders, &positions, &options)?;
    let bench = Bench::new(contenders, &positions)?;
    let check = Check {
        plan: bench.plan().clone(),
        file: args.file.display().to_string(),
        baseline,
        thresholds,
        margins,
        accept,
        unsteady,
    };
    let folder = options.out.is_some().then(|| RunFolder::open_unfinished(&check, &options, true)).transpose()?;
    let measurement = bench.run(folder.as_ref(), &options)?;
    let (report, summary) = check.conclude(&measurement, folder.as_ref())?;
    let Some(mut report) = report else { return Ok(super::print(summary)) };

    report.accepted = args.accept && measurement.status() == Status::Done;
    args.exports.write(&report, &report.to_string())?;
    if let Some((history, commit)) = history {
        history.append(&commit, &check, &report)?;
    }
    if args.accept {
        // Each holds every position, and recording needs as much again.
        drop((check, report, folder, summary));
        return record(&destination, &measurement, &positions, source, kept_thresholds);
    }
    Ok(summary.status)
}
