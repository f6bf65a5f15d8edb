//! Each commit's search of a few positions, as deep as games would go. Where two agree, only speed is in question.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use plybench_engines::{Building, Spec};
use serde::{Deserialize, Serialize};

use super::{COMMITS, Commit, Walk, search_all, unusable};
use crate::experiments::gate::{self, GameLength};
use crate::experiments::{Report, Summary};
use crate::measure::{Contender, PositionSet, Repeatability, Search};
use crate::runner::{Experiment, JobError, RunFolder, RunOptions, Runner, fingerprint_file};

pub(super) const FOLDER: &str = "probes";
const POSITIONS: usize = 24;

/// A job for each commit of a trend.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Probes {
    commits: usize,
    pub(super) length: GameLength,
    /// Why the games are on a clock.
    pub(super) why_on_clock: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Probe {
    /// The same for two builds that cannot differ in speed.
    pub(super) program: Option<String>,
    pub(super) repeatability: Repeatability,
    pub(super) searches: Vec<Search>,
}

impl Experiment for Probes {
    const KIND: &'static str = "probes";

    fn job_count(&self) -> usize {
        self.commits
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.why_on_clock.clone_from(&other.why_on_clock);
    }

    fn extend_to(&mut self, other: &Self) {
        self.commits = self.commits.max(other.commits);
    }
}

impl Report for Probes {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let line = "These searches belong to the trend in the folder above, whose report has what they show.";
        Ok(Summary::new(folder.results::<Probe>()?.status()).line(line))
    }
}

impl Probe {
    pub(super) fn agrees_with(&self, other: &Self, length: GameLength) -> bool {
        let mut pairs = self.searches.iter().zip(&other.searches);
        self.repeatability.max(other.repeatability) != Repeatability::Varies
            && pairs.all(|(one, other)| gate::are_alike([one, other], length.nodes().is_none()))
    }
}

impl Walk<'_> {
    pub(super) fn probed_positions(&self) -> PositionSet {
        gate::positions(self.engine.game(), POSITIONS)
    }

    /// The length of games that the folder was begun with.
    pub(crate) fn begun_length(folder: &RunFolder) -> Result<Option<GameLength>> {
        folder.stage(FOLDER)?.map(|stage| Ok(stage.experiment::<Probes>()?.length)).transpose()
    }

    /// Probes the commits that were `measured`, which are numbers of jobs.
    pub(super) fn probe(
        &self,
        measured: &[usize],
        wanted: GameLength,
        folder: &RunFolder,
        options: &RunOptions,
    ) -> Result<()> {
        let (commits, positions) = (&self.trend.commits, self.probed_positions());
        let &[first, .., last] = measured else { return Ok(()) };
        let [first, last] = [first, last].map(|job| self.engine_at(&commits[job], Building::Once, &options.stop));
        let (length, why_on_clock) = wanted.possible_for([&first?, &last?], &positions, &options.stop);
        options.go_on()?;
        let earlier = folder.stage(FOLDER)?.map(|stage| stage.experiment::<Probes>()).transpose()?;
        let why_on_clock = why_on_clock.or(earlier.and_then(|earlier| earlier.why_on_clock));

        options.announce("Comparing the searches as deep as games go");
        let options = &options.stage(folder.path(), FOLDER).sharing_cores(self.trend.plan.threads());
        let stage = RunFolder::open(&Probes { commits: commits.len(), length, why_on_clock }, options)?;
        Runner::new(&stage, options)
            .counting(COMMITS)
            .only(|job| measured.contains(&job))
            .name_jobs(|job| format!("commit {}", commits[job].short()))
            .run(|| (), |(), job, stop| self.probe_one(&commits[job], length, &positions, stop))?;
        Ok(())
    }

    fn probe_one(
        &self,
        commit: &Commit,
        length: GameLength,
        positions: &PositionSet,
        stop: &AtomicBool,
    ) -> Result<Probe, JobError> {
        let spec = self.engine_at(commit, Building::Once, stop).map_err(unusable)?;
        let mut contender = Contender::new(spec, length.trial_limits(self.engine.game()));
        let repeatability = contender.make_repeatable(positions, stop).map_err(unusable)?;
        contender.limits = contender.spec.limits_or(length.suite_limits());
        let searches = search_all(&contender, positions, stop)?;
        Ok(Probe { program: program_of(&contender.spec, commit), repeatability, searches })
    }
}

/// A script may stay the same while what it runs changes, so it is known by all of its commit's files.
fn program_of(spec: &Spec, commit: &Commit) -> Option<String> {
    let (path, mut start) = (spec.program()?, [0; 2]);
    std::io::Read::read_exact(&mut std::fs::File::open(&path).ok()?, &mut start).ok()?;
    match &start {
        b"#!" => spec.repository().ok()?.ask(&["rev-parse", &format!("{}^{{tree}}", commit.hash)]).ok(),
        _ => fingerprint_file(&path),
    }
}
