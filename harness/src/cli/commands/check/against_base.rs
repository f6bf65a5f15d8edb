//! `plybench check --base`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use plybench_engines::{Building, Spec, TimeControl};

use super::Args;
use crate::cli::options::{GameArgs, VenueArgs};
use crate::cli::signals;
use crate::experiments::gate::{GameLength, Gate, Rivals};
use crate::matches::{Arrangement, Book};
use crate::measure::{Reading, check_out, parse_spec};
use crate::runner::{RunOptions, Status, values};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Against a base")]
#[command(mut_arg("workers", |it| it.requires("base")), mut_arg("affinity", |it| it.requires("base")))]
pub(super) struct BaseArgs {
    /// Tell whether the engine is weaker than this one; no baseline is needed. Beside a git: engine, a bare revision
    /// such as main will do
    #[arg(long, value_name = "SPEC", requires = "engines")]
    #[arg(conflicts_with_all = ["file", "thresholds", "exact", "significant", "accept"])]
    pub(super) base: Option<String>,
    /// The most time to spend on games; 0 for none. A larger one continues the check in --out [default: 10min]
    #[arg(long, value_name = "T", value_parser = values::budget, requires = "base")]
    budget: Option<Duration>,
    /// The base's nodes for each move; the engine gets as many as take it as long [default: 20k]
    #[arg(long, value_name = "N", value_parser = values::count, requires = "base", visible_alias = "nodes")]
    game_nodes: Option<u64>,
    /// Play on this clock instead, such as 10+0.1. That needs a quiet machine
    #[arg(long, value_name = "TC", requires = "base", conflicts_with = "game_nodes")]
    tc: Option<TimeControl>,
    /// The openings, in place of the bundled ones
    #[arg(long, value_name = "FILE", requires = "base", value_hint = clap::ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Shuffles the openings; another seed gives other games [default: 1]
    #[arg(long, value_name = "N", requires = "base")]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    venue: VenueArgs,
}

pub(super) fn execute(args: &Args, base: &str) -> Result<Status> {
    let (given, game, options) =
        (&args.against, args.against.game.kind(), args.against.venue.add_to(args.run.options()));
    let [engine] = &args.engines[..] else { bail!("--base compares one engine with its base; give one -e") };
    let arrangement = Arrangement { plies: None, seed: Some(given.seed.unwrap_or(Book::SEED)) };
    let book = Book::read(given.openings.as_deref(), game, &Reading::default(), arrangement)?;
    let candidate = parse_spec(engine, game)?;
    let base = base_of(engine, &candidate, base, &options).context("--base")?;
    let (history, base_commit) = (args.history(Some(&candidate))?, base.commit().map(str::to_owned));
    let length = given.tc.map(GameLength::Clock).or(given.game_nodes.map(GameLength::Nodes));
    let (length, budget) = (length.unwrap_or(GameLength::USUAL), given.budget.unwrap_or(Gate::USUAL_BUDGET));

    let folder = Rivals::new([candidate, base], length, book, &options)?.record(budget, &options)?;
    let gate: Gate = folder.experiment()?;
    let (report, summary) = gate.conclude(&folder)?;
    let Some(report) = report else {
        let status = super::super::print(summary);
        return Ok(if signals::is_interrupted() { Status::Interrupted } else { status });
    };
    args.exports.write(&report, &summary.lines.join("\n"))?;
    if let Some((history, commit)) = history {
        history.append_gate(&commit, base_commit.as_deref(), &report)?;
    }
    Ok(summary.status)
}

/// A revision of the candidate's repository is built as the candidate is, and has its options.
fn base_of(engine: &str, candidate: &Spec, text: &str, options: &RunOptions) -> Result<Spec> {
    let revision = text.strip_prefix("git:").filter(|rest| !rest.contains(',')).unwrap_or(text);
    let Ok(repository) = candidate.repository() else { return parse_spec(text, candidate.game()) };
    // By its hash, it is not warned of as a revision that leaves the user's edits out.
    let commit = repository.ask(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]).ok();
    if commit.is_none() && (text.contains([':', ',']) || Spec::parse(text, candidate.game()).is_ok()) {
        return parse_spec(text, candidate.game());
    }
    let base = Spec::parse(engine, candidate.game())?
        .with("rev", commit.as_deref().map_or(revision, str::trim))?
        .with("name", revision)?;
    check_out(base, Building::Retry, &options.stop)
}
