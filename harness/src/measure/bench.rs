//! Runs a plan's searches.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use plybench_engines::{Control, Failure, FailureKind, Iteration, Limits, Spec};
use plybench_positions::GameKind;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::forecast::{self, Forecast};
use super::referee::Referee;
use super::{Entrant, Hashes, Measurement, Order, Plan, PositionSet, Search};
use crate::runner::RunOptions;
use crate::runner::{EnginePool, Experiment, JobError, Results, RunFolder, Runner};

const MOST_INTERLEAVED: usize = 8;

/// An engine to measure, under limits of its own.
#[derive(Clone, Debug)]
pub struct Contender {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    pub(crate) limits: Limits,
    /// Its searches also end at a mate in this many moves; with 0, at one as short as the suite's.
    pub(crate) mate: Option<u32>,
    /// Whether it stands for the players of games, and gives their moves without a search.
    pub(crate) is_as_played: bool,
}

impl Contender {
    /// `spec`, under its own name, and under `limits` unless it has limits of its own.
    pub fn new(spec: Spec, limits: Limits) -> Self {
        Self {
            name: spec.name().to_owned(),
            limits: spec.limits_or(limits),
            spec: spec.pinned(),
            mate: None,
            is_as_played: false,
        }
    }

    /// `spec` as the judge of `judged`: under its own limits, or else `limits`, or else many more nodes than theirs.
    pub(crate) fn reference(spec: Spec, judged: &[Self], limits: Option<Limits>) -> Self {
        const LEAST_NODES: u64 = 200_000;
        let nodes = judged.iter().filter_map(|engine| Some(engine.limits.nodes?.saturating_mul(10)));
        Self::new(spec, limits.unwrap_or(Limits::nodes(nodes.fold(LEAST_NODES, u64::max))))
    }

    /// For the positions of games, whose best move is the one played.
    pub(crate) fn as_played(game: GameKind) -> Self {
        let spec = Spec::custom("as played", game, || Err(Failure::new(FailureKind::Start, "it does not search")));
        Self { is_as_played: true, ..Self::new(spec, Limits::default()) }
    }

    /// These engines, under the same limits unless they have their own.
    pub fn each(specs: impl IntoIterator<Item = Spec>, limits: Limits) -> Vec<Self> {
        specs.into_iter().map(|spec| Self::new(spec, limits)).collect()
    }

    /// Starts an outside engine, and returns the name that it gives itself. A wrong path or option is an error. The
    /// failure of one that twice gives no handshake is kept, so that each of its jobs need not wait to learn the same.
    fn try_out(&self) -> Result<Result<Option<String>, Failure>> {
        match self.spec.identify() {
            Err(failure) if matches!(failure.kind, FailureKind::Start | FailureKind::Changed) => {
                bail!("engine `{}`: {failure}", self.name)
            }
            identity => Ok(identity.or_else(|_| self.spec.identify())),
        }
    }

    /// The plan in which it alone searches `positions`. It is not started.
    pub(crate) fn plan_alone(&self, positions: &PositionSet) -> Plan {
        let engines = vec![self.entrant(None, &mut Hashes::default())];
        Plan {
            game: positions.game,
            engines,
            suites: positions.suites.clone(),
            order: Order::ByEngine,
            reference: None,
        }
    }

    fn entrant(&self, identity: Option<String>, hashes: &mut Hashes) -> Entrant {
        Entrant {
            name: self.name.clone(),
            spec: self.spec.resolved(),
            preset: self.spec.preset().map(str::to_owned),
            settings: self.spec.values(),
            program: hashes.program(&self.spec),
            files: hashes.files(&self.spec),
            identity,
            limits: self.limits,
            mate: self.mate,
        }
    }
}

/// A plan, with the engines and positions that carry it out.
pub struct Bench<'a> {
    plan: Plan,
    contenders: Vec<Contender>,
    /// For each contender, why it cannot be used at all.
    unusable: Vec<Option<Failure>>,
    positions: &'a PositionSet,
    referee: Option<Referee>,
}

/// A search that was journaled and then let go.
#[derive(Deserialize)]
#[serde(from = "Search")]
struct Saved;

impl From<Search> for Saved {
    fn from(_: Search) -> Self {
        Self
    }
}

/// What the user has been told of one engine. Once is enough.
#[derive(Default)]
struct Warned {
    of_slowness: AtomicBool,
    of_oddities: AtomicBool,
}

impl<'a> Bench<'a> {
    /// Interleaves the engines, unless there are too many for each worker to keep them all.
    pub fn new(contenders: Vec<Contender>, positions: &'a PositionSet) -> Result<Self> {
        let order = if contenders.len() <= MOST_INTERLEAVED { Order::Interleaved } else { Order::ByEngine };
        Self::in_order(contenders, positions, order)
    }

    /// Refuses two engines of one name, a wrong path or option, and a depth that could never be reached.
    pub(crate) fn in_order(contenders: Vec<Contender>, positions: &'a PositionSet, order: Order) -> Result<Self> {
        let mut names = HashSet::new();
        for Contender { name, spec, limits, .. } in &contenders {
            let is_endless = spec.has_limits() && *limits == Limits::default();
            ensure!(!is_endless, "`{name}` has no clock, so it needs a depth, nodes or time");
            ensure!(names.insert(name), "two engines are called `{name}`; tell them apart with `,name=...`");
        }
        forecast::refuse_endless(&contenders, &positions.records)?;
        let trials: Vec<_> = contenders.iter().map(Contender::try_out).collect::<Result<_>>()?;
        let mut hashes = Hashes::default();
        let identities = trials.iter().map(|trial| trial.clone().ok().flatten());
        let engines =
            contenders.iter().zip(identities).map(|(contender, id)| contender.entrant(id, &mut hashes)).collect();
        let unusable = trials.into_iter().map(Result::err).collect();
        let plan = Plan { game: positions.game, engines, suites: positions.suites.clone(), order, reference: None };
        Ok(Self { plan, contenders, unusable, positions, referee: None })
    }

    /// Has `engine` score every move. With `is_cached`, its searches are kept for later runs, unless they would not
    /// repeat.
    pub(crate) fn judged_by(mut self, engine: Contender, is_cached: bool) -> Result<Self> {
        ensure!(engine.limits != Limits::default(), "the reference needs a depth, nodes or time");
        forecast::refuse_endless(std::slice::from_ref(&engine), &self.positions.records)?;
        let identity = engine.try_out()?.with_context(|| format!("the reference `{}`", engine.name))?;
        let reference = engine.entrant(identity, &mut Hashes::default());
        self.referee = Some(Referee::new(engine, &reference, is_cached));
        self.plan.reference = Some(reference);
        Ok(self)
    }

    /// The experiment to open a run folder for.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Does the searches that `folder` lacks, and returns them all. Without a folder, nothing is saved.
    pub fn run(&self, folder: Option<&RunFolder>, options: &RunOptions) -> Result<Measurement> {
        Ok(Measurement::new(self.plan.clone(), self.run_keeping(folder, options)?))
    }

    /// Starts or resumes `experiment`, which is or holds the plan. The searches are left in the folder's journal
    /// alone, so that memory does not grow with them.
    pub(crate) fn record(&self, experiment: &impl Experiment, options: &RunOptions) -> Result<RunFolder> {
        let folder = RunFolder::open(experiment, options)?;
        self.run_keeping::<Saved>(Some(&folder), options)?;
        self.referee.iter().for_each(|referee| referee.opinions.tell_of_work());
        Ok(folder)
    }

    fn run_keeping<R>(&self, folder: Option<&RunFolder>, options: &RunOptions) -> Result<Results<R>>
    where
        R: From<Search> + DeserializeOwned,
    {
        let options = &options.sharing_cores(self.plan.threads());
        let runner = match folder {
            Some(folder) => Runner::new(folder, options),
            None => Runner::unsaved(self.plan.job_count(), options),
        };
        let subject = |job| self.positions.subject(self.plan.pair(job).1);
        let kept_alive = if self.plan.order == Order::Interleaved { self.contenders.len() } else { 1 };
        let kept_alive = kept_alive + usize::from(self.referee.is_some());
        let warned: Vec<_> = self.contenders.iter().map(|_| Warned::default()).collect();
        runner
            .keeping_neighbours_apart(self.referee.is_some())
            .name_jobs(|job| format!("{} on {}", self.contenders[self.plan.pair(job).0].name, subject(job).label()))
            .describe_jobs(|job| serde_json::json!(subject(job)))
            .run_into(|| EnginePool::new(kept_alive), |pool, job, stop| self.judged_search(pool, job, stop, &warned))
    }

    fn judged_search(
        &self,
        pool: &mut EnginePool,
        job: usize,
        stop: &AtomicBool,
        warned: &[Warned],
    ) -> Result<Search, JobError> {
        let mut search = self.search(pool, job, stop, warned)?;
        let position = &self.positions.records[self.plan.pair(job).1].position;
        if let Some(referee) = &self.referee
            && let Some(chosen) = search.best_move.as_ref().and_then(|text| position.parse_move(text).ok())
        {
            search.judgement = Some(Box::new(referee.judge(position, chosen, pool, stop)?));
        }
        Ok(search)
    }

    fn search(
        &self,
        pool: &mut EnginePool,
        job: usize,
        stop: &AtomicBool,
        warned: &[Warned],
    ) -> Result<Search, JobError> {
        let (number, position) = self.plan.pair(job);
        let (contender, record) = (&self.contenders[number], &self.positions.records[position]);
        if contender.is_as_played {
            return Ok(Search::as_played(record, record.bm.first().copied()));
        }
        if let Some(failure) = &self.unusable[number] {
            let mut failure = failure.clone();
            // A build's log is journaled once, and not for every position.
            failure.transcript.retain(|_| position == 0 || failure.kind != FailureKind::Build);
            return Err(failure.into());
        }
        let mut forecast = Forecast::new(&contender.limits);
        let mut warn_if_slow = |iteration: &Iteration| {
            if let Some(outlook) = forecast.update(iteration).filter(|outlook| outlook.is_slow())
                && !warned[number].of_slowness.swap(true, Ordering::Relaxed)
            {
                log::warn!("{}", outlook.warning(&contender.name, &self.positions.subject(position).label()));
            }
            ControlFlow::Continue(())
        };
        let mut engine = pool.take(number, || contender.spec.build())?;
        let of_suite = record.dm.and_then(|moves| u32::try_from(moves).ok()).filter(|&moves| moves > 0);
        let mate = if contender.mate == Some(0) { of_suite } else { contender.mate };
        let control = Control::default().stop_on(stop).until_mate(mate).on_iteration(&mut warn_if_slow);
        let analysis = engine.analyse(&record.position, &contender.limits, control);
        pool.put_back(number, engine);
        let search = Search::new(record, analysis?);
        if !search.warnings.is_empty() && !warned[number].of_oddities.swap(true, Ordering::Relaxed) {
            log::warn!("{} on {}: {}", contender.name, search.subject.label(), search.warnings.join("; "));
        }
        Ok(search)
    }
}
