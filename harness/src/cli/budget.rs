//! The options for the games of `sweep` and `ablate`: so many for each variant, or as many as fit in a time.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::Resettable::Reset;
use plybench_engines::TimeControl;
use plybench_positions::GameKind;

use super::options::{DuelArgs, VenueArgs};
use crate::experiments::field::BudgetedGames;
use crate::matches::{Allowance, Arrangement, Book};
use crate::measure::Reading;
use crate::runner::values;

#[derive(Debug, clap::Args)]
#[command(group(clap::ArgGroup::new("played").args(["budget", "games"])))]
#[command(mut_arg("game_nodes", |nodes| nodes.requires(Reset).requires("played").help(
    "Nodes for each move of the games; under --budget, a variant gets as many as take it as long [default: 20k]"
)))]
#[command(mut_arg("game_time", |time| time.requires(Reset).requires("played")))]
pub(crate) struct BudgetArgs {
    /// Play for this long, to give each technique's Elo at equal time; 0 for no games. A larger one continues --out
    #[arg(long, value_name = "T", value_parser = values::budget, conflicts_with = "shard", help_heading = "Games")]
    budget: Option<Duration>,
    /// Under --budget, play on this clock instead, such as 10+0.1. That needs a quiet machine
    #[arg(long, value_name = "TC", requires = "budget", help_heading = "Games")]
    #[arg(conflicts_with_all = ["games", "game_nodes", "game_time"])]
    game_tc: Option<TimeControl>,
    /// Under --budget, the openings, in place of the bundled ones
    #[arg(long, value_name = "FILE", requires = "budget", conflicts_with = "games", help_heading = "Games")]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Shuffles those openings; another seed gives other games [default: 1]
    #[arg(long, value_name = "N", requires = "budget", conflicts_with = "games", help_heading = "Games")]
    seed: Option<u64>,
    #[command(flatten)]
    pub(crate) fixed: DuelArgs,
    #[command(flatten)]
    pub(crate) venue: VenueArgs,
}

impl BudgetArgs {
    pub(crate) fn wanted(&self, game: GameKind) -> Result<Option<BudgetedGames>> {
        self.venue.refuse_idle(self.budget.is_some() || self.fixed.wanted().is_some())?;
        let Some(budget) = self.budget.filter(|budget| !budget.is_zero()) else { return Ok(None) };
        let arrangement = Arrangement { plies: None, seed: Some(self.seed.unwrap_or(Book::SEED)) };
        let book = Book::read(self.openings.as_deref(), game, &Reading::default(), arrangement)?;
        let allowance = self.game_tc.map_or(self.fixed.limits().into(), Allowance::of_clock);
        Ok(Some(BudgetedGames { budget, allowance, book }))
    }
}
