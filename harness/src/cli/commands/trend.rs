//! `plybench trend`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use plybench_engines::{Limits, Spec, spec_text};
use plybench_positions::Suite;
use plybench_reports::paired::Quantity;

use super::finish;
use crate::cli::options::{DuelArgs, PaperArgs, SearchArgs, ShardArgs, VenueArgs};
use crate::experiments::gate::GameLength;
use crate::experiments::paired::{Margins, parse_margin};
use crate::experiments::regression::CheckLog;
use crate::experiments::trend::{Games, Selection, Walk};
use crate::runner::{RunFolder, Status, runs_folder, values};

pub(super) const EXAMPLES: &str = "\
Examples:
  plybench trend --git v1.0..main --build 'make -C src' --exe src/engine
  plybench trend --git main --tags --build make --exe engine --set Hash=16 --budget 2h
  plybench trend history.jsonl";

const DEFAULT_DEPTH: u32 = 7;
/// The options that mean nothing for a history file.
const OF_GIT: &str =
    "game first sample chess960 strict depth nodes time tc jobs retry_failed shard games game_nodes workers affinity";

#[derive(Debug, clap::Args)]
#[command(mut_arg("out", |out| out.help(
    "The folder for trend.html and trend.csv; a range resumes there [default: under runs/]"
)))]
#[command(mut_arg("games", |games| games.help(
    "Have each commit play the one before this many games, at equal nodes, in place of the default budget"
)))]
#[command(mut_arg("game_nodes", |nodes| nodes.requires(clap::builder::Resettable::Reset).help(
    "Nodes for each move of a game [default: 20k]"
)))]
#[command(mut_args(|arg| if OF_GIT.split(' ').any(|id| arg.get_id() == id) { arg.requires("git") } else { arg }))]
pub(super) struct Args {
    /// A file that `check --history` has added to; or with --git, suites [default: bundled:large]
    #[arg(value_name = "FILE", required_unless_present = "git", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Build and measure the commits of this range, such as v1.0..main or HEAD~20..
    #[arg(long, value_name = "RANGE")]
    git: Option<String>,
    /// The shell command that builds the engine, run at the top of a checkout
    #[arg(long, value_name = "CMD", requires = "git")]
    build: Option<String>,
    /// The program that it makes, from the top of the checkout
    #[arg(long, value_name = "PATH", requires = "git")]
    exe: Option<String>,
    /// The repository [default: the working directory's]
    #[arg(long, value_name = "DIR", requires = "git", value_hint = clap::ValueHint::DirPath)]
    repo: Option<String>,
    /// How long one build may take [default: 10min]
    #[arg(long, value_name = "T", requires = "git")]
    build_timeout: Option<String>,
    /// A `git:` engine or its TOML file, in place of --build, --exe, --repo and --build-timeout
    #[arg(long, short, value_name = "SPEC", requires = "git")]
    engine: Option<String>,
    /// An option of the engine, or any other key of a SPEC; repeat it for more
    #[arg(long = "set", short, visible_alias = "option", value_name = "KEY=VALUE", requires = "git")]
    settings: Vec<String>,
    /// Measure only the commits that have a tag, and draw them by year
    #[arg(long, requires = "git")]
    tags: bool,
    /// Measure only every Nth commit, and the last
    #[arg(long, value_name = "N", value_parser = values::size, requires = "git")]
    every: Option<usize>,
    /// The least change in work that counts, as for `check --significant` [default: nodes=2%,accuracy=0.5]
    #[arg(long = "margin", value_name = "MEASURE=AMOUNT", requires = "git")]
    #[arg(value_delimiter = ',', value_parser = parse_margin)]
    margins: Vec<(Quantity, f64)>,
    /// The most time to spend on games, where strength may have dropped; 0 for none [default: 20min]
    #[arg(long, value_name = "T", value_parser = values::budget, requires = "git", help_heading = "Games")]
    budget: Option<Duration>,
    #[command(flatten)]
    paper: PaperArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    games: DuelArgs,
    #[command(flatten)]
    venue: VenueArgs,
}

impl Args {
    /// The engine, at no revision in particular.
    fn engine(&self) -> Result<Spec> {
        let mut spec = match (&self.engine, &self.build, &self.exe) {
            (Some(text), ..) => {
                let spec = Spec::parse(text, self.search.game.kind()).with_context(|| format!("engine `{text}`"))?;
                ensure!(spec.resolved().starts_with("git:"), "--git builds its engine, so -e must be a `git:` one");
                spec
            }
            (None, Some(_), Some(exe)) => Spec::parse("git:HEAD", self.search.game.kind())?.with("name", exe)?,
            _ => bail!("--git needs the build command and the program that it makes: --build make --exe engine"),
        };
        let flags =
            [("build", &self.build), ("exe", &self.exe), ("repo", &self.repo), ("build_timeout", &self.build_timeout)];
        for (key, value) in flags {
            spec = value.iter().try_fold(spec, |spec, value| spec.with(key, value))?;
        }
        for setting in &self.settings {
            let (key, value) = spec_text::read_setting(setting)?.with_context(|| format!("--set {setting}: no `=`"))?;
            spec = spec.with(key, &value)?;
        }
        Ok(spec)
    }

    /// The budget's games keep the length that the folder began with, unless `--game-nodes` is meant for them.
    fn games(&self, folder: &RunFolder) -> Result<Games> {
        let (fixed, given) = (self.games.wanted(), self.games.game_nodes.map(GameLength::Nodes));
        let length = given.filter(|_| fixed.is_none()).or(Walk::begun_length(folder)?).or(given);
        let budget = self.budget.unwrap_or(if fixed.is_some() { Duration::ZERO } else { Games::USUAL_BUDGET });
        Ok(Games { length: length.unwrap_or(GameLength::USUAL), budget, fixed })
    }
}

pub(super) fn execute(args: Args) -> Result<Status> {
    match (&args.git, &args.files[..]) {
        (Some(range), _) => measure(range, &args),
        (None, [history]) => draw(history, &args),
        (None, _) => bail!("trend draws one history file; suites need --git"),
    }
}

fn draw(history: &Path, args: &Args) -> Result<Status> {
    let trend = CheckLog(history).read()?;
    let out = args.search.run.out.clone().map_or_else(|| runs_folder().map(|runs| runs.join("trend")), Ok)?;
    let output = args.paper.output(&out, "trend.html")?;
    trend.write(&output)?;
    out!("{trend}\n\nReport: {}", out.join("trend.html").display());
    output.paper_summary().iter().for_each(|line| out!("{line}"));
    Ok(Status::Done)
}

fn measure(range: &str, args: &Args) -> Result<Status> {
    let (search, engine) = (&args.search, args.engine()?);
    let game = search.game.kind();
    let has_large = Suite::large(game).is_some();
    let suites = if args.files.is_empty() && has_large { vec![Suite::LARGE.into()] } else { args.files.clone() };
    let usual = if has_large { DEFAULT_DEPTH } else { game.facts().usual_depth };
    let (positions, limits) = (search.positions(&suites)?, search.limits.given().unwrap_or(Limits::depth(usual)));
    let selection = Selection { range: range.into(), only_tags: args.tags, every: args.every.unwrap_or(1) };
    let walk = Walk::new(engine, &selection, &positions, limits, Margins::with(&args.margins))?;
    let has_games = args.games.wanted().is_some() || args.budget != Some(Duration::ZERO);
    args.venue.refuse_idle(has_games && args.shard.shard.is_none())?;
    let options = args.venue.add_to(args.shard.options(&search.run));
    let walk = walk.continuing(&selection, options.out.as_deref())?;
    let folder = walk.record(&options)?;
    if options.shard.is_none() {
        walk.weigh(&args.games(&folder)?, &folder, &options)?;
    }
    finish(&folder.for_paper(args.paper.paper))
}
