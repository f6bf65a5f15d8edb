//! The experiments. Each describes its jobs to the runner, and has one way from its journal to its outputs: [`Report`].

pub(crate) mod ablation;
pub(crate) mod anatomy;
pub(crate) mod article;
mod attribution;
mod budget;
mod claim_rule;
pub(crate) mod comparison;
mod duels;
mod engine_file;
pub(crate) mod ensemble;
pub(crate) mod field;
pub(crate) mod four_searchers;
pub(crate) mod gate;
pub(crate) mod history;
pub(crate) mod judge;
pub(crate) mod paired;
mod paths;
pub(crate) mod perft;
pub(crate) mod regression;
pub(crate) mod replay;
mod run;
mod summary;
pub(crate) mod sweep;
pub(crate) mod timeline;
mod toml_errors;
pub(crate) mod tournament;
pub(crate) mod tree;
pub(crate) mod trend;
pub(crate) mod tune;
pub(crate) mod why;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub(crate) use summary::Summary;

use crate::runner::{self, Experiment, Manifest, Reconcile, RunFolder};
use crate::{matches, measure};

/// An experiment that can be reported on. Its command, `report` and `merge` all end here.
trait Report: Experiment {
    /// Writes every file that derives from the journal in `folder`, and sums them up.
    fn report(self, folder: &RunFolder) -> Result<Summary>;
}

const KINDS: [Kind; 21] = [
    Kind::of::<ablation::AblationPlan>(),
    Kind::of::<anatomy::AnatomyPlan>(),
    Kind::of::<article::Reproduction>(),
    Kind::of::<comparison::Compare>(),
    Kind::of::<ensemble::EnsemblePlan>(),
    Kind::of::<gate::Gate>(),
    Kind::of::<gate::SpeedRounds>(),
    Kind::of::<history::HistoryPlan>(),
    Kind::of::<judge::Judge>(),
    Kind::of::<matches::Plan>(),
    Kind::of::<measure::Plan>(),
    Kind::of::<four_searchers::Reproduction>(),
    Kind::of::<regression::Check>(),
    Kind::of::<replay::Replay>(),
    Kind::of::<sweep::RacePlan>(),
    Kind::of::<sweep::SweepPlan>(),
    Kind::of::<timeline::Programs>(),
    Kind::of::<trend::Probes>(),
    Kind::of::<trend::TrendPlan>(),
    Kind::of::<tune::TunePlan>(),
    Kind::of::<why::Why>(),
];

/// What can be done with a folder whose experiment is known only by its name in `run.json`.
struct Kind {
    name: &'static str,
    report: fn(&RunFolder) -> Result<Summary>,
    reconcile: Reconcile,
}

impl Kind {
    const fn of<E: Report>() -> Self {
        let report = |folder: &RunFolder| folder.experiment::<E>()?.report(folder);
        Self { name: E::KIND, report, reconcile: Manifest::reconcile::<E> }
    }

    fn in_folder(folder: &RunFolder) -> Result<Self> {
        let (path, name) = (folder.path().display(), folder.kind());
        let known = KINDS.into_iter().find(|kind| kind.name == name);
        known.with_context(|| format!("{path} holds a run of a kind that this plybench does not know: `{name}`"))
    }
}

pub(crate) fn report(folder: &RunFolder) -> Result<Summary> {
    Ok((Kind::in_folder(folder)?.report)(folder)?.lines(folder.output().paper_summary()))
}

pub(crate) fn merge(shards: &[PathBuf], out: Option<&Path>, partial: bool) -> Result<RunFolder> {
    let first = RunFolder::read(shards.first().context("there is nothing to merge")?)?;
    runner::merge(shards, out, partial, Kind::in_folder(&first)?.reconcile)
}
