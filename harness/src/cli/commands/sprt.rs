//! `plybench sprt`.

use anyhow::{Result, anyhow};
use plybench_reports::matches::{SprtState, Strength};
use serde::Serialize;

use crate::runner::Status;
use crate::stats::{EloModel, Pentanomial, Sprt};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// In how many pairs of games the candidate scored 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "LL,LD,DD,WD,WW", allow_hyphen_values = true)]
    pentanomial: Pentanomial,
    #[command(flatten)]
    test: TestArgs,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

/// The hypotheses and error rates of a sequential test.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub(super) struct TestArgs {
    /// The gain in Elo that should fail the test (H0) [default: 0]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    elo0: Option<f64>,
    /// The gain in Elo that should pass the test (H1) [default: 5]
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    elo1: Option<f64>,
    /// The risk of passing although the gain is only --elo0 [default: 0.05]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    alpha: Option<f64>,
    /// The risk of failing although the gain is --elo1 [default: 0.05]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    beta: Option<f64>,
    /// The scale of --elo0 and --elo1 [default: normalised]
    #[arg(long, value_enum)]
    model: Option<Scale>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Scale {
    /// Normalised Elo, with which a test's length does not depend on the draw rate
    #[value(alias = "normalized")]
    Normalised,
    /// Ordinary Elo
    Logistic,
}

impl TestArgs {
    pub(super) fn is_given(&self) -> bool {
        self.elo0.or(self.elo1).or(self.alpha).or(self.beta).is_some() || self.model.is_some()
    }

    pub(super) fn test(&self) -> Result<Sprt> {
        let model = if self.model == Some(Scale::Logistic) { EloModel::Logistic } else { EloModel::Normalised };
        let gains = [self.elo0.unwrap_or(0.0), self.elo1.unwrap_or(5.0)];
        Sprt::new(gains, [self.alpha, self.beta].map(|chance| chance.unwrap_or(0.05)), model)
            .map_err(|cause| anyhow!(cause))
    }
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    sprt: SprtState,
    #[serde(flatten)]
    strength: Strength,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let (sprt, strength) = (args.test.test()?.state(args.pentanomial), args.pentanomial.strength());
    if args.json {
        out!("{}", serde_json::to_string(&Answer { sprt, strength })?);
    } else {
        out!("{strength}\n{sprt}");
    }
    Ok(Status::Done)
}
