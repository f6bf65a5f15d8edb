//! `plybench sweep`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plybench_engines::{Building, Limits};
use plybench_positions::Record;

use super::finish;
use crate::cli::budget::BudgetArgs;
use crate::cli::options::{ReferenceArgs, SearchArgs, ShardArgs};
use crate::experiments::sweep::{Choosing, Grid, Matches, SweepFile, SweepPlan, parse_base, parse_dimension};
use crate::measure::{Bench, Contender, Measurement, build_variants};
use crate::runner::Status;

/// The report holds every search in memory.
const MAX_SEARCHES: usize = 2_000_000;

#[derive(Debug, clap::Args)]
#[command(mut_arg("reference", |reference| reference.help(
    "Measure accuracy by how often the move is this engine's [default for positions without answers: the lossless \
     search]; with --judge, the engine that scores the moves"
)))]
#[command(mut_arg("games", |games| games.help(
    "Also measure each combination's Elo, by this many games against the unchanged engine"
)))]
#[command(mut_arg("budget", |budget| budget.help(
    "Play for this long, to recommend a setting and write it to best.toml; 0 for no games. A larger one continues --out"
)))]
pub(super) struct Args {
    /// Files of positions or games [default: the bundled suite]
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    suites: Vec<PathBuf>,
    /// The engine whose settings vary; repeat it to sweep several
    #[arg(long = "engine", short, value_name = "SPEC")]
    engines: Vec<String>,
    /// A setting, a UCI option or a {NAME} in `build=`, and its values: KEY=2,3,5, KEY=1..4, KEY=0..200:50 or KEY=1k..1M:x4; repeat it for a grid
    #[arg(long = "set", short, visible_aliases = ["vary", "param"], value_name = "KEY=VALUES")]
    sets: Vec<String>,
    /// Read the experiment from a TOML file; options given here take the place of its keys
    #[arg(long, short, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Measure accuracy by how much the chosen moves lose, as `judge` scores them
    #[arg(long, visible_alias = "loss")]
    judge: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    games: BudgetArgs,
}

pub(super) fn execute(mut args: Args) -> Result<Status> {
    if args.file.is_none() {
        let experiment =
            args.suites.iter().position(|path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("toml")));
        args.file = experiment.map(|at| args.suites.remove(at));
    }
    let file = args.file.as_deref().map(SweepFile::read).transpose()?.unwrap_or_default();
    let mut search = args.search;
    search.game.game = search.game.game.or(file.game);
    search.input.first = search.input.first.or(file.first);
    let game = search.game.kind();
    let has_file = args.file.is_some();
    let given = args.sets.iter().map(|text| parse_dimension(text, game)).collect::<Result<Vec<_>>>()?;
    let (bases, building) = if has_file && args.engines.is_empty() {
        (file.engines(game)?, Building::IfTrusted)
    } else {
        let swept: Vec<_> = given.iter().chain(&file.dimensions).collect();
        (args.engines.iter().map(|text| parse_base(text, game, &swept)).collect::<Result<_>>()?, Building::Retry)
    };
    let mut varied = if has_file { file.dimensions_besides(&given, &bases)? } else { Vec::new() };
    varied.extend(given);
    let limits = search
        .limits
        .given()
        .or(Some(file.limits).filter(|limits| *limits != Limits::default()))
        .unwrap_or(Limits::depth(game.facts().usual_depth));
    let (mut grid, options) =
        (Grid::new(&bases, varied, limits)?, args.games.venue.add_to(args.shard.options(&search.run)));
    let positions = search.positions(if args.suites.is_empty() { &file.suites } else { &args.suites })?;
    let budgeted = args.games.wanted(game)?;
    build_variants(&mut grid.contenders, building, &options.stop)?;
    let defaults = grid.defaults(&bases);
    let matches =
        args.games.fixed.wanted().map(|games| Matches::new(&grid, &bases[0], &defaults, games)).transpose()?;
    let default = defaults.first().copied().filter(|&place| place < grid.contenders.len() / bases.len());
    let choosing = budgeted.map(|games| Choosing::new(&grid, &bases[0], default, games)).transpose()?;
    let Grid { dimensions, mut contenders } = grid;

    let named = if args.reference.reference.is_some() {
        search.game.specs(args.reference.reference.as_slice())?.pop()
    } else {
        file.reference(game)?
    };
    let is_judged = args.judge || file.judge;
    let referee = match &named {
        _ if !is_judged => None,
        Some(spec) => Some(Contender::reference(spec.clone(), &contenders, None)),
        None => Some(args.reference.contender(game, &contenders, None)?),
    };
    let has_answers = positions.records.iter().any(Record::has_answer);
    let reference = named
        .or_else(|| (!has_answers).then(|| if bases[0].is_outside() { bases[0].clone() } else { bases[0].lossless() }))
        .filter(|_| !is_judged);
    let has_reference = reference.is_some();
    contenders.extend(reference.map(|spec| {
        let is_taken = contenders.iter().any(|other| other.name == spec.name());
        Contender { name: if is_taken { "reference" } else { spec.name() }.to_owned(), ..Contender::new(spec, limits) }
    }));
    let searches = contenders.len().saturating_mul(positions.records.len());
    ensure!(
        searches <= MAX_SEARCHES,
        "this sweep has {searches} searches, and the limit is {MAX_SEARCHES}; use --first or fewer values"
    );

    let mut bench = Bench::new(contenders, &positions)?;
    if let Some(referee) = referee {
        bench = bench.judged_by(referee, args.reference.is_cached())?;
    }
    let sweep = SweepPlan { plan: bench.plan().clone(), dimensions, has_reference, defaults };
    let folder = bench.record(&sweep, &options)?;
    matches.map(|matches| matches.play(folder.path(), &options)).transpose()?;
    if let Some(choosing) = choosing {
        options.unless_stopped(choosing.play(&Measurement::read(&folder, sweep.plan)?, &folder, &options))?;
    }
    finish(&folder)
}
