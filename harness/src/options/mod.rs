//! The groups of options that commands share. Each command flattens those that apply to it.

pub(crate) mod values;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plybench_engines::{Limits, Spec};
use plybench_positions::GameKind;

use crate::measure::{Contender, PositionSet};
use crate::runner::Shard;

/// What every command that searches positions takes.
#[derive(Clone, Debug, clap::Args)]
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
        PositionSet::load(suites, self.game.kind(), &self.input)
    }
}

/// When each search ends.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct LimitArgs {
    /// Search to this depth, in plies
    #[arg(long, value_name = "N", value_parser = values::depth, allow_negative_numbers = true, help_heading = "Limits")]
    pub(crate) depth: Option<u32>,
    /// Search at most this many nodes, such as 500k or 2M
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true, help_heading = "Limits")]
    pub(crate) nodes: Option<u64>,
    /// Search for at most this long, such as 100ms or 2s
    #[arg(long, value_name = "T", value_parser = values::duration, allow_hyphen_values = true, help_heading = "Limits")]
    pub(crate) time: Option<Duration>,
}

impl LimitArgs {
    /// The limits, if any was given.
    pub(crate) fn given(&self) -> Option<Limits> {
        let limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, clock: None };
        (limits != Limits::default()).then_some(limits)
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
        self.game.unwrap_or(GameKind::Chess)
    }

    /// Reads the values of `--engine`.
    pub(crate) fn specs(&self, texts: &[String]) -> Result<Vec<Spec>> {
        texts.iter().map(|text| spec(text, self.kind())).collect()
    }
}

/// Reads a SPEC that the user gave. The error quotes it, since there may be several.
pub(crate) fn spec(text: &str, game: GameKind) -> Result<Spec> {
    Spec::parse(text, game).with_context(|| format!("engine `{text}`"))
}

fn game_parser() -> impl TypedValueParser<Value = GameKind> {
    PossibleValuesParser::new(["chess", "connect6"])
        .map(|name| if name.eq_ignore_ascii_case("chess") { GameKind::Chess } else { GameKind::Connect6 })
}

/// How files of positions are read.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct InputArgs {
    /// Use only the first N positions
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    pub(crate) first: Option<usize>,
    /// Make any warning about the input fatal
    #[arg(long)]
    pub(crate) strict: bool,
}

/// How jobs are run and where their results go. None of this changes the results.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct RunArgs {
    /// Jobs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = values::workers, allow_negative_numbers = true)]
    #[arg(help_heading = "Running")]
    pub(crate) jobs: Option<usize>,
    /// The run folder; the same experiment resumes there [default: a new folder under runs/]
    #[arg(long, short, value_name = "DIR", value_hint = clap::ValueHint::DirPath, help_heading = "Running")]
    pub(crate) out: Option<PathBuf>,
    /// When resuming, run the jobs that failed again
    #[arg(long, help_heading = "Running")]
    pub(crate) retry_failed: bool,
    /// For a stage of a composite command that was given no `--out`: the new folder that resumes the whole.
    #[arg(skip)]
    pub(crate) unnamed_parent: Option<PathBuf>,
}

impl RunArgs {
    pub(crate) fn workers(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    /// The same options for a stage of a composite command, whose folder is `name` inside `parent`.
    pub(crate) fn stage(&self, parent: &std::path::Path, name: &str) -> Self {
        let unnamed_parent = if self.out.is_none() { Some(parent.to_owned()) } else { self.unnamed_parent.clone() };
        Self { out: Some(parent.join(name)), unnamed_parent, ..self.clone() }
    }
}

/// The cores that this process may use.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Which part of an experiment this process runs.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct ShardArgs {
    /// Run only part I of N, counted from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    pub(crate) shard: Option<Shard>,
}
