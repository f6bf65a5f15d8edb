//! A match as its run folder records it.

use std::collections::BTreeMap;
use std::time::Duration;

use plybench_positions::GameKind;
use plybench_reports::matches::Anchor;
use serde::{Deserialize, Serialize};

use super::openings::Openings;
use super::tablebases::TableSet;
use super::{Adjudication, Allowance};
use crate::measure::{adopt_new_files, align_keys};
use crate::runner::{Experiment, differ_harmlessly};
use crate::stats::Sprt;

/// Everything that decides the games of a match, round robin or gauntlet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(super) game: GameKind,
    pub(super) engines: Vec<Entrant>,
    /// Whether only the first engine meets each of the others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) gauntlet: bool,
    /// The pairs of games of each pairing: with a sequential test, the most.
    pub(super) rounds: usize,
    pub(super) openings: Openings,
    pub(super) adjudication: Adjudication,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) tablebases: Option<TableSet>,
    pub(super) time_margin: Duration,
    pub(super) sprt: Option<Sprt>,
    /// It changes only the report, so a run may be given another at any time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) anchor: Option<Anchor>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entrant {
    /// Unlike any other in the match.
    pub(super) name: String,
    pub(super) spec: String,
    pub(super) settings: BTreeMap<String, String>,
    pub(super) outside: bool,
    /// The name that an outside engine gives itself.
    pub(super) identity: Option<String>,
    /// The hash of an outside engine's executable, so that the games of two builds are never mixed.
    pub(super) program: Option<String>,
    /// The hashes of the other files that decide its play.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) files: BTreeMap<String, String>,
    #[serde(flatten)]
    pub(super) allowance: Allowance,
}

impl Plan {
    pub(crate) fn game(&self) -> GameKind {
        self.game
    }

    /// An engine's name, and its limits in words.
    pub(crate) fn player(&self, engine: usize) -> (String, String) {
        self.engines.get(engine).map(|it| (it.name.clone(), it.allowance.to_string())).unwrap_or_default()
    }

    pub(crate) fn restarts_an_engine(&self) -> bool {
        self.engines.iter().any(|engine| engine.spec.contains("restart=true"))
    }

    /// Each two engines that meet, the earlier first.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        let all = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        all.take(self.pairing_count()).collect()
    }

    /// The round and the pairing of a job. Every pairing plays a round before any plays the next, so that a stopped
    /// round robin is still balanced, and a longer one begins with the same jobs.
    pub(super) fn place_of(&self, job: usize) -> (usize, usize) {
        (job / self.pairing_count(), job % self.pairing_count())
    }

    pub(super) fn pairing_count(&self) -> usize {
        let opponents = self.engines.len().saturating_sub(1);
        if self.gauntlet { opponents } else { self.engines.len() * opponents / 2 }
    }
}

impl Experiment for Plan {
    const KIND: &'static str = "match";

    fn job_count(&self) -> usize {
        self.rounds.saturating_mul(self.pairing_count())
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.anchor.clone_from(&other.anchor);
        self.openings.warnings.clone_from(&other.openings.warnings);
        for (ours, theirs) in self.engines.iter_mut().zip(&other.engines) {
            adopt_new_files(&mut ours.files, &theirs.files);
            // A setting that one of them changes is in its SPEC too.
            align_keys(&mut ours.settings, &theirs.settings);
            let is_renamed = ours.spec == theirs.spec && differ_harmlessly(&ours.name, &theirs.name);
            if is_renamed || differ_harmlessly(&ours.spec, &theirs.spec) {
                let Entrant { name, spec, settings, .. } = theirs.clone();
                (ours.name, ours.spec, ours.settings) = (name, spec, settings);
            }
        }
    }

    fn extend_to(&mut self, other: &Self) {
        self.rounds = self.rounds.max(other.rounds);
    }
}
