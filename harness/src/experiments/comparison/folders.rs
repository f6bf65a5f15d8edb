//! A comparison of finished runs. Their searches are copied to a folder of its own, which then needs neither.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plybench_reports::format::counted;
use serde::Deserialize;

use super::Compare;
use crate::experiments::{anatomy, ensemble};
use crate::measure::{Entrant, Measurement, Order, Plan, Search, SuiteAnswer, SuiteEntry};
use crate::runner::RunOptions;
use crate::runner::{Experiment, JobError, JobFailure, RunFolder, Runner, fingerprint};

/// Any experiment that holds a plan.
#[derive(Deserialize)]
struct Holder {
    #[serde(alias = "ladder")]
    plan: Plan,
}

struct Run {
    folder: RunFolder,
    measurement: Measurement,
}

/// Joins one or two runs. `names` chooses among their engines.
pub(crate) fn join_runs(
    paths: &[PathBuf],
    names: &[String],
    time_margin: Option<f64>,
    options: &RunOptions,
) -> Result<RunFolder> {
    let (a, other) = (Run::read(&paths[0])?, paths.get(1).map(|path| Run::read(path)).transpose()?);
    let runs = [&a, other.as_ref().unwrap_or(&a)];
    let engines: Vec<usize> = choose(runs, names, other.is_none())?.into_iter().flatten().collect();
    let result =
        |engine: usize, pair: [usize; 2]| runs[engine % 2].measurement.result(engines[engine], pair[engine % 2]);
    let mut shared = shared_positions(runs);
    // A shard has a position for some of its engines and not for others.
    let has_both = |engine: usize, pair| result(engine, pair).is_some() && result(engine ^ 1, pair).is_some();
    shared.retain(|&pair| (0..engines.len()).any(|engine| has_both(engine, pair)));
    ensure!(!shared.is_empty(), "the two sides have searched no position in common");

    let copied = |engine, position: usize| result(engine, shared[position]);
    let entrant = |(at, &engine): (usize, &usize)| {
        let (run, entrant) = (runs[at % 2], &runs[at % 2].measurement.plan.engines[engine]);
        let is_ambiguous = entrant.name == runs[(at + 1) % 2].measurement.plan.engines[engines[at ^ 1]].name;
        let place = if paths.first() == paths.last() { ["A", "B"][at % 2].to_owned() } else { run.name() };
        let name = if is_ambiguous { format!("{} ({place})", entrant.name) } else { entrant.name.clone() };
        Entrant { name, ..entrant.clone() }
    };
    // The hash is of the results, so that a folder is never resumed from other runs than it began with.
    let every_result = (0..engines.len()).flat_map(|engine| (0..shared.len()).map(move |at| copied(engine, at)));
    let hash = fingerprint(every_result.map(|result| serde_json::json!(result).to_string()));
    let name = a.measurement.plan.describe_suites();
    let suite = SuiteEntry { name, positions: shared.len(), hash, skipped: 0, skips: Vec::new(), repairs: Vec::new() };
    let plan = Plan {
        game: a.measurement.plan.game,
        engines: engines.iter().enumerate().map(entrant).collect(),
        suites: vec![suite],
        order: Order::ByEngine,
        // Losses compare only where one reference scored both sides.
        reference: a
            .measurement
            .plan
            .reference
            .clone()
            .filter(|ours| runs[1].measurement.plan.reference.as_ref() == Some(ours)),
    };
    let was_interleaved = other.is_none() && a.measurement.plan.order == Order::Interleaved;
    let time_margin = time_margin.or(was_interleaved.then_some(super::TIME_MARGIN));
    let notes = caveats(runs, &plan, time_margin.is_some());
    let compare = Compare { plan, repeats: 1, time_margin, notes };

    let folder = RunFolder::open(&compare, options)?;
    let copy = |_: &mut (), job, _: &_| {
        let (engine, position) = compare.plan.pair(job);
        copied(engine, position)
            .expect("only finished jobs are copied")
            .cloned()
            .map_err(|failure: &JobFailure| JobError::Failed(failure.clone()))
    };
    let subject = |job| serde_json::json!(a.measurement.subject(shared[compare.plan.pair(job).1][0]));
    let is_finished = |job| {
        let (engine, position) = compare.plan.pair(job);
        has_both(engine, shared[position])
    };
    Runner::<Search>::new(&folder, options)
        .label("copying")
        .only(is_finished)
        .describe_jobs(subject)
        .run(|| (), copy)?;
    Ok(folder)
}

impl Run {
    fn read(path: &Path) -> Result<Self> {
        let folder = RunFolder::read(path)?;
        let holder = folder.manifest().experiment::<Holder>();
        let plan = holder.map(|holder| holder.plan).or_else(|_| folder.manifest().experiment::<Plan>()).ok();
        // These two have a plan, but their jobs give other results than searches.
        let plan =
            plan.filter(|_| ![anatomy::AnatomyPlan::KIND, ensemble::EnsemblePlan::KIND].contains(&folder.kind()));
        let plan = plan.with_context(|| {
            format!("{} holds a run of `{}`, not searches of a suite", path.display(), folder.kind())
        })?;
        Ok(Self { measurement: Measurement::read(&folder, plan)?, folder })
    }

    fn name(&self) -> String {
        self.folder.path().display().to_string()
    }

    fn engines(&self) -> Vec<&str> {
        self.measurement.plan.engines.iter().map(|engine| engine.name.as_str()).collect()
    }

    fn find(&self, name: &str) -> Result<usize> {
        let place = self.engines().iter().position(|&engine| engine == name);
        place.with_context(|| format!("{} has no engine `{name}`; it has {}", self.name(), self.engines().join("; ")))
    }

    /// Each position's number by its text, its answer, and how often those came before.
    fn positions(&self) -> Vec<((String, SuiteAnswer, usize), usize)> {
        let mut seen: HashMap<(String, SuiteAnswer), usize> = HashMap::new();
        let keyed = |position| {
            let subject = self.measurement.subject(position)?;
            let count = seen.entry((subject.position.clone(), subject.expected.clone())).or_default();
            *count += 1;
            Some(((subject.position, subject.expected, *count), position))
        };
        (0..self.measurement.plan.positions()).filter_map(keyed).collect()
    }
}

/// The engines to set against each other: those named, the only ones, or each that both runs have.
fn choose([a, b]: [&Run; 2], names: &[String], is_one_run: bool) -> Result<Vec<[usize; 2]>> {
    let chosen = match (names, a.engines().len(), b.engines().len()) {
        ([first, second], ..) => vec![[a.find(first)?, b.find(second)?]],
        ([], 2, _) if is_one_run => vec![[0, 1]],
        _ if is_one_run => Vec::new(),
        ([both], ..) => vec![[a.find(both)?, b.find(both)?]],
        ([], 1, 1) => vec![[0, 0]],
        ([], ..) => a.engines().iter().enumerate().filter_map(|(at, name)| Some([at, b.find(name).ok()?])).collect(),
        _ => Vec::new(),
    };
    if chosen.is_empty() {
        let has = |run: &Run| format!("\n  {} has {}", run.name(), run.engines().join("; "));
        bail!("choose two engines with `-e A -e B`:{}{}", has(a), if is_one_run { String::new() } else { has(b) });
    }
    Ok(chosen)
}

/// The numbers, in each run, of the positions that both have.
fn shared_positions([a, b]: [&Run; 2]) -> Vec<[usize; 2]> {
    let in_b: HashMap<_, _> = b.positions().into_iter().collect();
    a.positions().into_iter().filter_map(|(key, position)| Some([position, *in_b.get(&key)?])).collect()
}

fn caveats([a, b]: [&Run; 2], joined: &Plan, is_time_judged: bool) -> Vec<String> {
    let [plan_a, plan_b] = [a, b].map(|run| &run.measurement.plan);
    let [machine_a, machine_b] = [a, b].map(|run| &run.folder.manifest().machine);
    let shared = joined.positions();
    let notes = [
        (shared < plan_a.positions().max(plan_b.positions())).then(|| {
            format!(
                "The runs share {}, of {} and {}.",
                counted(shared, "position"),
                plan_a.positions(),
                plan_b.positions()
            )
        }),
        joined.engines.chunks(2).any(|pair| pair[0].limits != pair[1].limits).then(|| {
            format!(
                "The limits differ ({}), so only the nodes and time to the same depth can be compared fairly.",
                joined.describe_limits()
            )
        }),
        (machine_a != machine_b)
            .then(|| format!("The runs were made on different machines: {machine_a}; {machine_b}.")),
        (!is_time_judged).then(|| {
            "Time is not judged, since the two sides did not take turns and the load on the machine may have changed; \
             on a quiet machine, pass --time-margin."
                .into()
        }),
    ];
    notes.into_iter().flatten().collect()
}
