//! The groups of options that commands share. Each command flattens those that apply to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plybench_engines::{Limits, Spec, TimeControl};
use plybench_positions::GameKind;
use plybench_reports::Output;
use plybench_reports::check::Total;

use super::{progress, signals};
use crate::experiments::regression::{Allowed, Thresholds, parse_threshold};
use crate::matches::{self, Allowance};
use crate::measure::{Contender, PositionSet, Reading, parse_spec};
use crate::runner::workers::Prefix;
use crate::runner::{RunOptions, Shard, output_in, values};

/// What every command that searches positions takes.
#[derive(Debug, clap::Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    #[command(flatten)]
    pub(crate) input: InputArgs,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
    #[command(flatten)]
    pub(crate) run: RunArgs,
}

impl SearchArgs {
    /// The values of `--engine`, under the limits given or else the `usual` ones.
    pub(crate) fn contenders(&self, engines: &[String], usual: Limits) -> Result<Vec<Contender>> {
        Ok(Contender::each(self.game.specs(engines)?, self.limits.given().unwrap_or(usual)))
    }

    /// The positions of `suites`, or of the bundled suite if there are none.
    pub(crate) fn positions(&self, suites: &[PathBuf]) -> Result<PositionSet> {
        PositionSet::load(suites, self.game.kind(), self.input.reading())
    }
}

/// When each search ends.
#[derive(Debug, clap::Args)]
pub(crate) struct LimitArgs {
    /// Search to this depth, in plies (moves by one side)
    #[arg(long, value_name = "N", value_parser = values::depth, allow_negative_numbers = true, help_heading = "Limits")]
    pub(crate) depth: Option<u32>,
    /// Visit at most this many nodes in each search, such as 500k or 2M
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true, help_heading = "Limits")]
    pub(crate) nodes: Option<u64>,
    /// Search for at most this long, such as 100ms or 2s
    #[arg(long, value_name = "T", value_parser = values::duration, allow_hyphen_values = true, help_heading = "Limits")]
    pub(crate) time: Option<Duration>,
    /// A game clock: 10+0.1 is 10 seconds and 0.1 more for each move, 2:30+1 has minutes, 40/60 is 60 seconds for
    /// every 40 moves, and inf is none. Each position of a suite gets a full clock
    #[arg(long, value_name = "TC", value_parser = TimeControl::parse_optional, help_heading = "Limits")]
    pub(crate) tc: Option<ClockOrNone>,
}

/// Under a name of its own, so that clap takes it for a value.
type ClockOrNone = Option<TimeControl>;

impl LimitArgs {
    /// The limits, if any was given.
    pub(crate) fn given(&self) -> Option<Limits> {
        let clock = self.tc.flatten().map(TimeControl::start);
        let limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, clock };
        (limits != Limits::default()).then_some(limits)
    }
}

/// The engine that scores moves.
#[derive(Debug, clap::Args)]
pub(crate) struct ReferenceArgs {
    /// The engine that judges the moves; depth= or nodes= sets its limit [default: the game's usual preset, with 200k
    /// nodes or ten times the nodes of the engines judged]
    #[arg(long, value_name = "SPEC")]
    pub(crate) reference: Option<String>,
    /// Do not reuse the reference's searches from earlier runs, or save them for later ones
    #[arg(long)]
    no_cache: bool,
}

impl ReferenceArgs {
    /// The reference for the moves of `judged`, under its own limits, or else `limits`, or else more nodes than theirs.
    pub(crate) fn contender(&self, game: GameKind, judged: &[Contender], limits: Option<Limits>) -> Result<Contender> {
        let spec = parse_spec(self.reference.as_deref().unwrap_or(game.facts().usual_engine), game)?;
        Ok(Contender::reference(spec, judged, limits))
    }

    pub(crate) fn is_cached(&self) -> bool {
        !self.no_cache
    }
}

/// Which game is played.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct GameArgs {
    /// The game [default: chess]
    #[arg(long, ignore_case = true, value_parser = game_parser())]
    pub(crate) game: Option<GameKind>,
}

impl GameArgs {
    pub(crate) fn kind(&self) -> GameKind {
        self.game.unwrap_or_default()
    }

    /// Reads the values of `--engine`.
    pub(crate) fn specs(&self, texts: &[String]) -> Result<Vec<Spec>> {
        texts.iter().map(|text| parse_spec(text, self.kind())).collect()
    }
}

fn game_parser() -> impl TypedValueParser<Value = GameKind> {
    PossibleValuesParser::new(GameKind::ALL.iter().map(|game| game.facts().name))
        .try_map(|name| name.parse::<GameKind>())
}

/// How files of positions are read.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Use only the first N positions
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    pub(crate) first: Option<usize>,
    /// Use only N positions, drawn at random; the same files always give the same ones
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    pub(crate) sample: Option<usize>,
    /// Read positions as Chess960, where KQkq means castling with the outermost rooks
    #[arg(long)]
    pub(crate) chess960: bool,
    /// Stop with an error at any warning about the input
    #[arg(long)]
    pub(crate) strict: bool,
}

impl InputArgs {
    pub(crate) fn reading(&self) -> Reading {
        let Self { first, sample, chess960, strict } = *self;
        Reading { ids: Vec::new(), first, sample, chess960, strict }
    }
}

/// How jobs are run and where their results go.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct RunArgs {
    /// Searches or games to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = values::workers, allow_negative_numbers = true)]
    #[arg(visible_alias = "concurrency", help_heading = "Running")]
    pub(crate) jobs: Option<usize>,
    /// The folder for the results; repeat a command with it to resume [default: a new folder under runs/]
    #[arg(long, short, value_name = "DIR", value_hint = clap::ValueHint::DirPath, help_heading = "Running")]
    pub(crate) out: Option<PathBuf>,
    /// When resuming, repeat the searches that failed and the games that an engine lost by a fault
    #[arg(long, help_heading = "Running")]
    pub(crate) retry_failed: bool,
}

impl RunArgs {
    /// The runner's options, with a progress bar, and Ctrl-C as the way to stop.
    pub(crate) fn options(&self) -> RunOptions {
        let display = progress::Display::default();
        let mut options = RunOptions::default().on_event(move |event| display.show(event));
        (options.jobs, options.out, options.retry_failed) = (self.jobs, self.out.clone(), self.retry_failed);
        options.stop = signals::STOP.clone();
        options
    }
}

/// Where games are played.
#[derive(Debug, clap::Args)]
pub(crate) struct VenueArgs {
    /// Play the games on the machine that this command reaches, such as 'ssh box' or 'srun -N1 -n1'; repeat it for more.
    /// This machine plays only if one is `local`. --jobs then counts for each
    #[arg(long = "worker", value_name = "CMD", help_heading = "Running")]
    workers: Vec<Prefix>,
    /// Pin each game to cores of its own, for steadier clocks (Linux)
    #[arg(long, help_heading = "Running")]
    affinity: bool,
}

impl VenueArgs {
    pub(crate) fn add_to(&self, mut options: RunOptions) -> RunOptions {
        (options.workers, options.affinity) = (matches::workers(self.workers.clone(), options.jobs), self.affinity);
        options
    }

    /// Refuses workers for a command that would give them nothing to do.
    pub(crate) fn refuse_idle(&self, has_games: bool) -> Result<()> {
        ensure!(has_games || self.workers.is_empty(), "--worker plays games, and here there are none; give --budget");
        Ok(())
    }
}

/// Which part of an experiment this process runs.
#[derive(Debug, clap::Args)]
pub(crate) struct ShardArgs {
    /// Run only part I of N, counted from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    pub(crate) shard: Option<Shard>,
}

impl ShardArgs {
    /// The options of `run`, for this part.
    pub(crate) fn options(&self, run: &RunArgs) -> RunOptions {
        let mut options = run.options();
        options.shard = self.shard;
        options
    }
}

/// The games that follow a measurement.
#[derive(Debug, clap::Args)]
pub(crate) struct DuelArgs {
    /// Also measure each technique's Elo, by this many games of the engine against itself without it
    #[arg(long, value_name = "N", value_parser = values::size, conflicts_with = "shard", help_heading = "Games")]
    games: Option<usize>,
    /// Nodes for each move of the games [default: 20k]
    #[arg(long, value_name = "N", value_parser = values::count, requires = "games", help_heading = "Games")]
    pub(crate) game_nodes: Option<u64>,
    /// Time for each move, so that speed counts too
    #[arg(long, value_name = "T", value_parser = values::duration, requires = "games", help_heading = "Games")]
    game_time: Option<Duration>,
}

impl DuelArgs {
    /// The games of each match and the limits of their moves, if any were asked for.
    pub(crate) fn wanted(&self) -> Option<(usize, Limits)> {
        Some((self.games?, self.limits()))
    }

    pub(super) fn limits(&self) -> Limits {
        let nodes = self.game_nodes.or(self.game_time.is_none().then_some(Allowance::USUAL_NODES));
        Limits { nodes, time: self.game_time, ..Limits::default() }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct ThresholdArgs {
    /// Allow changes, and fail only when a total named here gets worse by more than its amount: nodes=5%, ebf=0.05,
    /// depth=0.2, solved=1, points=2%. time=20% only adds a limit on time, and allows no other change
    #[arg(long = "threshold", visible_alias = "tolerance", value_name = "MEASURE=AMOUNT")]
    #[arg(value_delimiter = ',', value_parser = parse_threshold)]
    thresholds: Vec<(Total, Allowed)>,
}

impl ThresholdArgs {
    /// `recorded`, with these added or put in their place.
    pub(crate) fn over(&self, mut recorded: Thresholds) -> Thresholds {
        recorded.extend(self.thresholds.iter().copied());
        recorded
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct PaperArgs {
    /// Also write each figure as PDF and each table as LaTeX in DIR/paper, and a document with their captions, DIR/paper.tex
    #[arg(long)]
    pub(super) paper: bool,
}

impl PaperArgs {
    /// Where to write `page`, in a folder that may hold the user's files too.
    pub(super) fn output(&self, folder: &Path, page: &str) -> Result<Output> {
        let output = output_in(folder).for_paper(self.paper);
        output.claim_page(page)?;
        Ok(output)
    }
}
