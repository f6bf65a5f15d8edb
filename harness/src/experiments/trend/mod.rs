//! An engine, built and measured commit by commit.
//!
//! A job is a whole commit: its build, and its search of every position. So a shard builds only its own commits, and a
//! range that has grown adds jobs at the end.
//!
//! Those searches show work, not strength. Stages inside the run folder follow, as in a gate: `probes` tell which commits
//! kept the search, and `games` measures speeds and plays the matches that `chooser` asks for. `evidence` reads the
//! stages, and `strength` concludes.

mod belief;
mod chooser;
mod commits;
mod evidence;
mod games;
mod outputs;
mod probes;
mod releases;
mod strength;
mod viewer;

use std::iter;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use plybench_engines::{Building, Control, Limits, Spec};
use rayon::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use commits::Commit;
pub(crate) use commits::Selection;
pub(crate) use games::Games;
pub(crate) use probes::Probes;

use super::paired::Margins;
use crate::measure::{Contender, Plan, PositionSet, Search, check_out};
use crate::runner::{EnginePool, Experiment, JobError, JobFailure, RunFolder, RunOptions, Runner, Unit};

const COMMITS: Unit = Unit { plural: "commits", per_job: 1 };

/// A range of commits, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TrendPlan {
    /// The searches of any one commit.
    plan: Plan,
    margins: Margins,
    /// Whether the first commit is the one before the range. It is measured only to be compared with.
    has_start: bool,
    /// Whether the commits were chosen for their tags.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_of_releases: bool,
    commits: Vec<Commit>,
}

impl Experiment for TrendPlan {
    const KIND: &'static str = "trend";

    fn job_count(&self) -> usize {
        self.commits.len()
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.plan.adopt_remarks(&other.plan);
        self.is_of_releases = other.is_of_releases;
        for (ours, theirs) in self.commits.iter_mut().zip(&other.commits) {
            ours.tags.clone_from(&theirs.tags);
        }
    }

    fn extend_to(&mut self, other: &Self) {
        self.commits.extend(other.commits.iter().skip(self.commits.len()).cloned());
    }
}

/// A commit's searches, journaled and then let go.
#[derive(Deserialize)]
#[serde(from = "IgnoredAny")]
struct Saved;

impl From<IgnoredAny> for Saved {
    fn from(_: IgnoredAny) -> Self {
        Self
    }
}

impl From<Vec<Search>> for Saved {
    fn from(_: Vec<Search>) -> Self {
        Self
    }
}

/// A range, with the engine and the positions that carry it out.
pub(crate) struct Walk<'a> {
    trend: TrendPlan,
    /// A `git:` engine from the command line, at any revision.
    engine: Spec,
    limits: Limits,
    positions: &'a PositionSet,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        engine: Spec,
        selection: &Selection,
        positions: &'a PositionSet,
        limits: Limits,
        margins: Margins,
    ) -> Result<Self> {
        let (start, chosen) = selection.commits(&engine.repository()?)?;
        let plan = Contender::new(engine.clone(), limits).plan_alone(positions);
        let (limits, has_start) = (plan.engines[0].limits, start.is_some());
        anyhow::ensure!(limits != Limits::default(), "the engine has no clock, so it needs a depth, nodes or time");
        let commits = start.into_iter().chain(chosen).collect();
        let trend = TrendPlan { plan, margins, has_start, is_of_releases: selection.only_tags, commits };
        Ok(Self { trend, engine, limits, positions })
    }

    /// Goes on from the commits that the folder `out` already has, if the range has only moved on since.
    pub(crate) fn continuing(mut self, selection: &Selection, out: Option<&Path>) -> Result<Self> {
        // What is wrong with any other folder is told when it is opened.
        let earlier = out.and_then(|out| RunFolder::read(out).and_then(|folder| folder.experiment::<TrendPlan>()).ok());
        if let Some(earlier) = earlier
            && let Some(commits) =
                selection.continued(&self.engine.repository()?, &earlier.commits, &self.trend.commits)
        {
            (self.trend.commits, self.trend.has_start) = (commits, earlier.has_start);
        }
        self.note_ranges()?;
        Ok(self)
    }

    /// So that a folder does not resume under another recipe for any of its commits.
    fn note_ranges(&mut self) -> Result<()> {
        let hashes: Vec<_> = self.trend.commits.iter().map(|commit| commit.hash.as_str()).collect();
        let all = self.engine.range_settings(&hashes, &self.engine.repository()?)?;
        for (commit, settings) in self.trend.commits.iter_mut().zip(all) {
            commit.year =
                settings.iter().try_fold(self.engine.clone(), |spec, (key, value)| spec.with(key, value))?.year();
            commit.settings = settings;
        }
        Ok(())
    }

    /// Measures the commits that the run folder lacks.
    pub(crate) fn record(&self, options: &RunOptions) -> Result<RunFolder> {
        let folder = RunFolder::open(&self.trend, options)?;
        let building = if options.retry_failed { Building::Retry } else { Building::Once };
        // A build beside a search would take its time from it.
        let is_timed = self.limits.time.is_some() || self.limits.clock.is_some();
        let options = if is_timed { options.alone_by_default() } else { options.clone() };
        let options = &options.sharing_cores(self.trend.plan.threads());
        Runner::<Saved>::new(&folder, options)
            .counting(COMMITS)
            .name_jobs(|job| format!("commit {}", self.trend.commits[job].short()))
            .run_into(|| (), |(), job, stop| self.search(&self.trend.commits[job], building, stop))?;
        Ok(folder)
    }

    fn engine_at(&self, commit: &Commit, building: Building, stop: &AtomicBool) -> Result<Spec> {
        check_out(self.engine.with("rev", &commit.hash)?.with("name", commit.short())?, building, stop)
    }

    fn search(&self, commit: &Commit, building: Building, stop: &AtomicBool) -> Result<Vec<Search>, JobError> {
        let mut contender = Contender::new(self.engine_at(commit, building, stop).map_err(unusable)?, self.limits);
        contender.make_repeatable(self.positions, stop).map_err(unusable)?;
        let searches = search_all(&contender, self.positions, stop)?;
        if let Some(odd) = searches.iter().find(|search| !search.warnings.is_empty()) {
            log::warn!("commit {} on {}: {}", commit.short(), odd.subject.label(), odd.warnings.join("; "));
        }
        Ok(searches)
    }
}

fn unusable(error: anyhow::Error) -> JobError {
    JobError::Failed(JobFailure::new("start-failed", format!("{error:#}")))
}

/// The first search that fails ends it, since the verdict is then known, and a hang on every position would take hours.
///
/// Those of the runner's threads that have no commit left take a share of the positions.
fn search_all(contender: &Contender, positions: &PositionSet, stop: &AtomicBool) -> Result<Vec<Search>, JobError> {
    let (next, count) = (AtomicUsize::new(0), positions.records.len());
    let search = |pool: &mut EnginePool, at: usize| {
        let (record, mut engine) = (&positions.records[at], pool.take(0, || contender.spec.build())?);
        let analysis = engine.analyse(&record.position, &contender.limits, Control::default().stop_on(stop));
        pool.put_back(0, engine);
        analysis.map(|analysis| Search::new(record, analysis)).map_err(|mut failure| {
            failure.message += &format!(", on {}", positions.subject(at).label());
            failure
        })
    };
    let share = |_| {
        let (mut pool, next, search) = (EnginePool::new(1), &next, &search);
        iter::repeat_with(move || next.fetch_add(1, Relaxed))
            .take_while(move |&at| at < count && !stop.load(Relaxed))
            .map(move |at| (at, search(&mut pool, at).inspect_err(|_| next.store(count, Relaxed))))
    };
    let mut searches: Vec<_> = (0..rayon::current_num_threads()).into_par_iter().flat_map_iter(share).collect();
    searches.sort_unstable_by_key(|&(at, _)| at);
    searches.into_iter().map(|(_, search)| Ok(search?)).collect()
}
