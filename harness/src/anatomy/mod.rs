//! The anatomy of engines' trees on a suite: the experiment behind `anatomy`, and behind the article's claims 9 to 14.

pub(crate) mod figures;
mod outputs;
mod sample;

use anyhow::Result;
use plybench_engines::Anatomy;
use serde::{Deserialize, Serialize};

pub(crate) use outputs::{by_ply_table, summary_table, write_outputs};
pub(crate) use sample::Sample;

use crate::measure::{Bench, Contender, Order, Plan, PositionSet, Subject};
use crate::options::RunArgs;
use crate::runner::{Experiment, RunFolder, Runner, Shard};
use crate::status::Status;

/// Every engine is observed on every position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Study {
    pub(crate) plan: Plan,
    /// For each engine, whether the searches that null move avoided are run too.
    avoided: Vec<bool>,
}

impl Experiment for Study {
    const KIND: &'static str = "anatomy";

    fn job_count(&self) -> usize {
        self.plan.job_count()
    }
}

/// One observed search, as the journal holds it.
#[derive(Debug, Serialize, Deserialize)]
struct Observation {
    subject: Subject,
    anatomy: Anatomy,
}

/// What a study's folder holds so far.
pub(crate) struct Findings {
    pub(crate) plan: Plan,
    /// One for each engine.
    pub(crate) samples: Vec<Sample>,
    pub(crate) partial_note: Option<String>,
    pub(crate) status: Status,
}

impl Findings {
    pub(crate) fn read(folder: &RunFolder) -> Result<Self> {
        let Study { plan, .. } = folder.experiment()?;
        let mut results = folder.results::<Observation>()?;
        let (partial_note, status) = (results.partial_note(), results.status());
        let mut samples = Vec::new();
        for (engine, entrant) in plan.engines.iter().enumerate() {
            let mut sample = Sample::new(&entrant.name);
            for position in 0..plan.positions() {
                if let Some(Ok(Observation { subject, anatomy })) = results.take(plan.job(engine, position)) {
                    sample.add(position, subject.id, anatomy);
                }
            }
            samples.push(sample);
        }
        Ok(Self { plan, samples, partial_note, status })
    }
}

/// Observes each engine, with the avoided searches where its flag is set, in the folder `options.out` or a new one.
pub(crate) fn observe(
    engines: Vec<(Contender, bool)>,
    positions: &PositionSet,
    options: &RunArgs,
    shard: Option<Shard>,
) -> Result<(RunFolder, Status)> {
    let (contenders, avoided): (Vec<_>, _) = engines.into_iter().unzip();
    contenders.iter().try_for_each(|contender| Anatomy::check(&contender.spec))?;
    let study =
        Study { plan: Bench::in_order(contenders.clone(), positions, Order::ByEngine)?.plan().clone(), avoided };
    let folder = RunFolder::open(&study, options.out.as_deref(), shard)?;
    let name = |(engine, position): (usize, usize)| {
        format!("{} on {}", contenders[engine].name, positions.subject(position).label())
    };
    let results = Runner::new(&folder, options).label("observing").name_jobs(|job| name(study.plan.pair(job))).run(
        || (),
        |(), job, stop| {
            let (engine, position) = study.plan.pair(job);
            let (Contender { spec, limits, .. }, record) = (&contenders[engine], &positions.records[position]);
            let (_, anatomy) = Anatomy::of(spec, &record.position, limits, study.avoided[engine], stop)?;
            Ok(Observation { subject: Subject::of(record), anatomy })
        },
    )?;
    Ok((folder, results.status()))
}
