//! The Connect6 ensemble on a suite: what each searcher proposes, and what running them at once gains.

mod outputs;
mod viewer;

use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use plybench_engines::connect6::{Deliberation, Ensemble, Proposal};
use plybench_engines::{Control, Engine, Limits, Score, Spec};
use plybench_positions::Record;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub(crate) use outputs::write_outputs;

use crate::experiments::{Report, Summary};
use crate::measure::{Bench, Contender, Order, Plan, PositionSet, Subject, milliseconds};
use crate::runner::{Experiment, JobError, JobFailure, RunFolder, RunOptions, Runner};

const THREADS: &str = "ensemble.threads";

/// One job for each position, in which the ensemble searches it twice: on its threads, and on one.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct EnsemblePlan(Plan);

impl Experiment for EnsemblePlan {
    const KIND: &'static str = "ensemble";

    fn job_count(&self) -> usize {
        self.0.positions()
    }

    fn adopt_remarks(&mut self, other: &Self) {
        self.0.adopt_remarks(&other.0);
    }
}

impl Report for EnsemblePlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let (report, status) = write_outputs(folder)?;
        let Some(report) = report else {
            let partial = folder.results::<IgnoredAny>()?.partial_note();
            return Ok(Summary::new(status).line("No position has a result, so there is no report.").lines(partial));
        };
        Ok(Summary::new(status).line(report).page(folder.path()))
    }
}

#[derive(Serialize, Deserialize)]
struct Decision {
    subject: Subject,
    offers: Vec<Offer>,
    /// The processor time of `dfs`, if it made no offer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    abstention_cpu_ms: Option<f64>,
    turn: String,
    paper_turn: String,
    parallel: Work,
    serial: Work,
}

#[derive(Serialize, Deserialize)]
struct Offer {
    searcher: String,
    turn: String,
    road_score: i32,
    score: Option<Score>,
    loses_in: Option<u32>,
    depth: Option<u32>,
    nodes: Option<u64>,
    time_ms: f64,
    cpu_ms: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Work {
    nodes: u64,
    time_ms: f64,
}

/// Does the searches that the run folder lacks. Unless told otherwise it does one at a time, as each is timed.
pub(crate) fn run(spec: &Spec, positions: &PositionSet, limits: Limits, options: &RunOptions) -> Result<RunFolder> {
    ensure!(Ensemble::is_described_by(spec), "`{}` is not an ensemble; try `ensemble,judge=paper`", spec.name());
    let specs = [spec.clone(), spec.with(THREADS, "1")?];
    let bench = Bench::in_order(Contender::each([spec.clone()], limits), positions, Order::ByEngine)?;
    let folder = RunFolder::open(&EnsemblePlan(bench.plan().clone()), options)?;
    let options = options.alone_by_default();
    if options.at_once() > 1 {
        log::warn!("with more than one job at once, the ensembles compete for cores and the speed-up means little");
    }
    Runner::new(&folder, &options)
        .name_jobs(|job| positions.subject(job).label())
        .describe_jobs(|job| serde_json::json!(positions.subject(job)))
        .run(
            || specs.each_ref().map(Ensemble::new),
            |ensembles, job, stop| match ensembles {
                [Ok(parallel), Ok(serial)] => decide([parallel, serial], &positions.records[job], &limits, stop),
                [Err(failure), _] | [_, Err(failure)] => Err(JobError::Fatal(failure.clone().into())),
            },
        )?;
    Ok(folder)
}

fn decide(
    [parallel, serial]: [&mut Ensemble; 2],
    record: &Record,
    limits: &Limits,
    stop: &AtomicBool,
) -> Result<Decision, JobError> {
    let other_game = || JobError::Failed(JobFailure::new("unsupported", "the ensemble plays only Connect6"));
    let position = record.position.as_connect6().ok_or_else(other_game)?;
    let deliberate = |ensemble: &mut Ensemble| {
        ensemble.reset()?;
        ensemble.deliberate(position, limits, &Control::default().stop_on(stop))
    };
    let (found, serial) = (deliberate(parallel)?, deliberate(serial)?);
    Ok(Decision {
        subject: Subject::of(record),
        offers: found.proposals.iter().map(Offer::of).collect(),
        abstention_cpu_ms: found.abstention.map(milliseconds),
        turn: found.turn.to_string(),
        paper_turn: found.paper_turn.to_string(),
        parallel: Work::of(&found),
        serial: Work::of(&serial),
    })
}

impl Offer {
    fn of(proposal: &Proposal) -> Self {
        Self {
            searcher: proposal.searcher.to_owned(),
            turn: proposal.turn.to_string(),
            road_score: proposal.road_score,
            score: proposal.analysis.score,
            loses_in: proposal.loses_in,
            depth: proposal.analysis.iterations.last().map(|iteration| iteration.depth),
            nodes: proposal.analysis.nodes,
            time_ms: milliseconds(proposal.analysis.time),
            cpu_ms: milliseconds(proposal.cpu_time),
        }
    }
}

impl Work {
    fn of(found: &Deliberation) -> Self {
        Self { nodes: found.analysis.nodes.unwrap_or(0), time_ms: milliseconds(found.analysis.time) }
    }
}
