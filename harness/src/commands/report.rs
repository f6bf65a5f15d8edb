//! `plybench report`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::measure::Plan;
use crate::runner::{Experiment, RunFolder};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A run folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    rebuild(&RunFolder::reopen(&args.folder)?)
}

/// Writes and prints all that derives from a folder's journal. Each kind of experiment has an arm here.
pub(super) fn rebuild(folder: &RunFolder) -> Result<Status> {
    match folder.kind() {
        crate::reproduce::Reproduction::KIND => crate::reproduce::rebuild(folder),
        crate::paper::Reproduction::KIND => crate::paper::rebuild(folder),
        crate::anatomy::Study::KIND => super::anatomy::rebuild(folder),
        crate::ensemble::Study::KIND => super::ensemble::rebuild(folder),
        Plan::KIND => super::run::rebuild(folder),
        crate::history::Study::KIND => super::history::rebuild(folder),
        crate::replay::Replay::KIND => super::replay::rebuild(folder),
        crate::matches::Plan::KIND => super::matches::rebuild(folder),
        crate::regression::Check::KIND => super::check::rebuild(folder),
        crate::comparison::Compare::KIND => super::compare::rebuild(folder),
        crate::sweep::SweepPlan::KIND => super::sweep::rebuild(folder),
        crate::ablation::AblationPlan::KIND => super::ablate::rebuild(folder),
        other => bail!("{} holds a run of a kind that this plybench does not know: `{other}`", folder.path().display()),
    }
}
