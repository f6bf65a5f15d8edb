//! How fast one engine is beside another. They take turns, and CPU time is counted, so other load hardly matters.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use plybench_engines::{Control, Engine, Failure, Limits, Spec, cpu};
use plybench_positions::{Position, Record};
use plybench_reports::check::Verdict;
use plybench_reports::{Interval, format};
use serde::{Deserialize, Serialize};

use super::{GameLength, verdict_of_lead};
use crate::experiments::{Report, Summary};
use crate::measure::{Contender, Search};
use crate::runner::{Experiment, JobError, JobResult, RunFolder, RunOptions, Runner, Unit};
use crate::stats::{quantile, student_interval};

/// Two builds of the same code differ in speed by up to about this factor, from where their parts lie in memory.
const MARGIN: f64 = 1.03;
/// The rounds are looked at one by one, so a verdict needs more than 95%.
const CONFIDENCE: f64 = 0.998;
const FEWEST_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 64;
const SEARCHES_A_ROUND: usize = 16;
/// Rounds that leave the first engine possibly slower than this have not shown its speed to be unchanged.
const SLOWEST_UNCHANGED: f64 = 0.95;
const ROUNDS: Unit = Unit { plural: "rounds", per_job: 1 };

pub(crate) type Task<'a> = (&'a Position, Limits);

/// What to time on a position that both have searched: one allowance of nodes, or else a depth that both have reached. A
/// mate ends a search too soon.
pub(crate) fn task<'a>(record: &'a Record, [one, other]: [&Search; 2], length: GameLength) -> Option<Task<'a>> {
    let limits = length.nodes().map(Limits::nodes).or(one.depth().min(other.depth()).map(Limits::depth))?;
    (!one.found_mate() && !other.found_mate()).then_some((&record.position, limits))
}

/// In each round, two new processes search some positions in turns. Its result is the logarithm of the first engine's
/// speed over the second's. A process can be lucky in its memory, so rounds, not searches, are the independent unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SpeedRounds {
    rounds: usize,
}

impl Experiment for SpeedRounds {
    const KIND: &'static str = "speed";

    fn job_count(&self) -> usize {
        self.rounds
    }
}

impl Report for SpeedRounds {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let (results, speed) = (folder.results::<f64>()?, Speed::read(folder)?);
        let line = speed.ratio().map(|ratio| format!("The ratio of the speeds is {}.", format::interval(ratio, 3)));
        Ok(Summary::new(results.status()).lines(line).lines(results.partial_note_in(ROUNDS)))
    }
}

/// The rounds so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Speed(Vec<f64>);

impl Speed {
    pub(crate) fn read(folder: &RunFolder) -> Result<Self> {
        Ok(Self(folder.results::<f64>()?.successes().map(|(_, &round)| round).collect()))
    }

    /// The first engine's speed over the second's, with its 95% interval.
    pub(crate) fn ratio(&self) -> Option<Interval> {
        self.ratio_at(0.95)
    }

    /// How the first engine's speed stands to the second's, once that is clear. `Equal` is within the margin.
    pub(crate) fn shown(&self) -> Option<Ordering> {
        let Interval { low, high, .. } = self.ratio_at(CONFIDENCE)?;
        let side = |end: f64| (end > MARGIN).cmp(&(end < MARGIN.recip()));
        (side(low) == side(high)).then(|| side(low))
    }

    /// The verdict on the first engine, if both search alike.
    pub(crate) fn verdict(&self) -> Verdict {
        let (verdict, is_near) =
            (verdict_of_lead(self.shown()), self.ratio().is_some_and(|it| it.low > SLOWEST_UNCHANGED));
        if verdict == Verdict::Noise && is_near { Verdict::Unchanged } else { verdict }
    }

    /// The nodes that take each engine as long as `nodes` take the second. They are equal unless the speeds clearly differ.
    pub(crate) fn shares(&self, nodes: u64) -> [u64; 2] {
        Self::shares_after([self].into_iter(), nodes)
    }

    /// The same for the ends of a chain of engines, each measured against the one before.
    pub(crate) fn shares_after<'a>(chain: impl Iterator<Item = &'a Self>, nodes: u64) -> [u64; 2] {
        let ratio: f64 = chain.filter_map(Self::ratio).filter(|it| !it.contains(1.0)).map(|it| it.value).product();
        [((nodes as f64 * ratio).round() as u64).max(1), nodes]
    }

    fn ratio_at(&self, confidence: f64) -> Option<Interval> {
        Some(student_interval(&self.0, confidence)?.map(libm::exp))
    }
}

/// Runs rounds in the folder of `options` until the ratio is clear, or they have taken `longest` and are enough for an interval.
pub(crate) fn measure(
    engines: &[Contender; 2],
    tasks: &[Task<'_>],
    longest: Duration,
    options: &RunOptions,
) -> Result<()> {
    let rounds = if tasks.is_empty() { 0 } else { MOST_ROUNDS };
    let mut folder = RunFolder::open(&SpeedRounds { rounds }, options)?;
    let (mut speed, start) = (Speed::default(), Instant::now());
    let watch = |_, round: &JobResult<f64>| {
        speed.0.extend(round.iter().copied());
        let is_clear = speed.0.len() >= FEWEST_ROUNDS && speed.shown().is_some();
        let is_late = start.elapsed() > longest && (speed.0.len() > 2 || round.is_err());
        if is_clear || is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let specs = engines.each_ref().map(|engine| engine.spec.clone());
    let round = |_: &mut (), number: usize, stop: &AtomicBool| {
        let tasks = tasks.iter().cycle().skip(number * SEARCHES_A_ROUND).take(SEARCHES_A_ROUND);
        // Both have the same past, so what they remember of it costs them alike. Restarts are for those that fail without.
        let unrestarted = specs.each_ref().map(|spec| spec.with("restart", "false").unwrap_or(spec.clone()));
        round(&unrestarted, tasks.clone(), stop).or_else(|_| round(&specs, tasks, stop)).map_err(JobError::from)
    };
    let results = Runner::new(&folder, options).counting(ROUNDS).watch(watch).run(|| (), round)?;
    if !options.is_stopped() {
        folder.end_early(&SpeedRounds { rounds: results.unbroken() })?;
    }
    Ok(())
}

fn round<'a>(specs: &[Spec; 2], tasks: impl Iterator<Item = &'a Task<'a>>, stop: &AtomicBool) -> Result<f64, Failure> {
    let mut engines = [specs[0].build()?, specs[1].build()?];
    let mut costs = Vec::new();
    for (turn, task) in tasks.enumerate() {
        let mut both = [Cost::default(); 2];
        for side in [turn % 2, 1 - turn % 2] {
            both[side] = Cost::of(&mut *engines[side], specs[side].is_outside(), task, stop)?;
        }
        costs.push(both);
    }
    // Next to no CPU time means that another process searches, such as one on another machine.
    let is_counted = |side: usize| {
        let total = |part: fn(&Cost) -> f64| costs.iter().map(|both| part(&both[side])).sum::<f64>();
        10.0 * total(|cost| cost.cpu) > total(|cost| cost.wall)
    };
    let is_by_cpu = is_counted(0) && is_counted(1) && specs.iter().all(|spec| spec.threads() == 1);
    let time = |cost: &Cost| if is_by_cpu { cost.cpu } else { cost.wall }.max(f64::MIN_POSITIVE);
    let mut ratios: Vec<_> = costs.iter().map(|[first, second]| libm::log(time(second) / time(first))).collect();
    ratios.sort_by(f64::total_cmp);
    Ok(quantile(&ratios, 0.5))
}

/// Seconds for a unit of work: an allowance of nodes, or under a depth, one node.
#[derive(Clone, Copy, Default)]
struct Cost {
    cpu: f64,
    wall: f64,
}

impl Cost {
    fn of(engine: &mut dyn Engine, is_outside: bool, task: &Task<'_>, stop: &AtomicBool) -> Result<Self, Failure> {
        let (position, limits) = task;
        engine.reset()?;
        let (found, own_time) = cpu::measured(|| engine.analyse(position, limits, Control::default().stop_on(stop)));
        let found = found?;
        let cpu = found.cpu_time.unwrap_or(if is_outside { Duration::ZERO } else { own_time });
        let units = found.nodes.filter(|_| limits.nodes.is_none()).unwrap_or(1).max(1) as f64;
        Ok(Self { cpu: cpu.as_secs_f64() / units, wall: found.time.as_secs_f64() / units })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rounds around `ratio` that are off by `noise` either way.
    fn speed(ratio: f64, noise: f64) -> Speed {
        Speed((0..10).map(|round| ratio.ln() + if round % 2 == 0 { noise } else { -noise }).collect())
    }

    #[test]
    fn a_speed_differs_only_beyond_the_margin_and_the_noise() {
        let shown = [(0.9, 0.02), (1.1, 0.02), (0.98, 0.002), (0.9, 0.1)].map(|(it, noise)| speed(it, noise).shown());
        assert_eq!(shown, [Some(Ordering::Less), Some(Ordering::Greater), Some(Ordering::Equal), None]);
    }

    #[test]
    fn a_slower_engine_gets_fewer_nodes() {
        assert_eq!([speed(0.8, 0.02).shares(1000), speed(0.99, 0.05).shares(1000)], [[800, 1000], [1000, 1000]]);
        assert_eq!(Speed::default().shares(1000), [1000, 1000]);
    }
}
