//! A few searches by which a worker's copy of an engine is known to be the same engine, and by which its speed is measured.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use plybench_engines::{Analysis, Control, Engine, Failure, Limits, Spec};
use plybench_positions::{GameKind, Position, Suite};
use serde::{Deserialize, Serialize};

use crate::matches::Allowance;
use crate::matches::plan::Entrant;
use crate::runner::indented;

const POSITIONS: [usize; 2] = [2, 24];
/// About how long the searches of all engines may take, and so those that measure their speeds.
const TIME_FOR_ALL: Duration = Duration::from_millis(800);
/// A search that stands in for a move on a clock goes as deep as one of this length.
const TIME_FOR_A_DEPTH: Duration = Duration::from_millis(40);
/// A game reaches deeper than a lone search of its length, as its table is already filled.
const NODES_FACTOR: u64 = 5;
/// Shorter searches measure the pipes, and not the engine.
const SHORTEST_TIMED: Duration = Duration::from_millis(1);
const BEFORE_NODES: &str = "in ";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Signature {
    limits: Limits,
    positions: usize,
    /// What each search found, unless the engine does not repeat that.
    found: Option<Vec<String>>,
    /// The nodes in a second, on the machine of the command, if the engine plays on a clock.
    pub(super) speed: Option<f64>,
    time_for_speed: Duration,
}

impl Signature {
    /// Of one of so many `engines`. A trend asks for the same ones again and again, so they are remembered.
    pub(super) fn of(spec: &Spec, entrant: &Entrant, engines: usize, stop: &AtomicBool) -> Self {
        static KNOWN: Mutex<BTreeMap<String, Signature>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let key = format!("{} {}", entrant.spec, entrant.allowance);
        let time = TIME_FOR_ALL / engines as u32;
        let take =
            || Self::take(spec, entrant, time, stop).unwrap_or_else(|_| Self::by_time(spec, entrant, time, stop));
        let signature = known.remove(&key).unwrap_or_else(take);
        known.extend((!stop.load(Relaxed)).then(|| (key, signature.clone())));
        signature
    }

    /// It is by nodes if the games are and the engine then repeats its searches, and else by a depth.
    fn take(spec: &Spec, entrant: &Entrant, time: Duration, stop: &AtomicBool) -> Result<Self, Failure> {
        let (alone, is_timed) = (spec.on_one_thread(), entrant.allowance.is_timed());
        let under = |limits: Limits| {
            let (mut engine, start, mut found) = (alone.build()?, Instant::now(), Vec::new());
            for position in positions(spec.game(), POSITIONS[1]) {
                if found.len() < POSITIONS[0] || start.elapsed() < time {
                    found.push(in_words(&position, &search(&mut *engine, &position, &limits, stop)?));
                }
            }
            let mut signature = Self { limits, positions: found.len(), time_for_speed: time, ..Self::default() };
            signature.found = (signature.search_all(&alone, stop)? == found).then_some(found);
            Ok::<_, Failure>(signature)
        };
        let of_games = entrant.allowance.limits;
        if let Some(nodes) = of_games.nodes.filter(|_| !is_timed)
            && let Ok(by_nodes @ Self { found: Some(_), .. }) =
                under(Limits::nodes(nodes.saturating_mul(NODES_FACTOR).max(Allowance::USUAL_NODES)))
        {
            return Ok(by_nodes);
        }
        let mut engine = alone.build()?;
        let depths = positions(spec.game(), POSITIONS[0]).into_iter().map(|position| {
            search(&mut *engine, &position, &Limits::time(TIME_FOR_A_DEPTH), stop)
                .map(|it| it.shown_depth().unwrap_or(1))
        });
        let depth = depths.collect::<Result<Vec<_>, _>>()?.into_iter().min();
        let signature = under(Limits::depth(depth.max(of_games.depth).unwrap_or(1)))?;
        Ok(Self { speed: if is_timed { signature.measure_speed(spec, stop)? } else { None }, ..signature })
    }

    /// For an engine that cannot search to a depth. It gives only a speed.
    fn by_time(spec: &Spec, entrant: &Entrant, time_for_speed: Duration, stop: &AtomicBool) -> Self {
        let limits = Limits::time(TIME_FOR_A_DEPTH);
        let signature = Self { limits, positions: POSITIONS[0], time_for_speed, ..Self::default() };
        let speed = entrant.allowance.is_timed().then(|| signature.measure_speed(spec, stop)).transpose();
        if let Some(failure) = speed.as_ref().err().filter(|_| !stop.load(Relaxed)) {
            log::warn!("the speed of `{}` cannot be measured, so it scales no worker's clock: {failure}", entrant.name);
        }
        Self { speed: speed.ok().flatten().flatten(), ..signature }
    }

    /// Fails unless `spec` is the same engine as the one that this is of.
    pub(super) fn verify(&self, spec: &Spec, has_same_files: bool) -> Result<()> {
        let in_full = |failure: Failure| anyhow!("{}{}", failure.message, indented(&failure.transcript));
        let Some(expected) = &self.found else {
            ensure!(
                has_same_files,
                "it does not repeat its searches and so has no signature, and its files are not the same as here"
            );
            return Ok(());
        };
        let found = self.search_all(&spec.on_one_thread(), &AtomicBool::new(false)).map_err(in_full)?;
        let Some((there, here)) = telling_difference(&found, expected, has_same_files) else { return Ok(()) };
        Err(anyhow!(
            "its signature differs, so it does not search alike: in one position it finds {there}, and here {here}"
        ))
    }

    fn search_all(&self, spec: &Spec, stop: &AtomicBool) -> Result<Vec<String>, Failure> {
        let mut engine = spec.build()?;
        let find = |position: Position| Ok(in_words(&position, &search(&mut *engine, &position, &self.limits, stop)?));
        positions(spec.game(), self.positions).into_iter().map(find).collect()
    }

    /// The nodes in a second, if the searches are long enough to tell.
    pub(super) fn measure_speed(&self, spec: &Spec, stop: &AtomicBool) -> Result<Option<f64>, Failure> {
        let (mut engine, positions, start) = (spec.build()?, positions(spec.game(), self.positions), Instant::now());
        let (mut nodes, mut time, mut searches) = (0, Duration::ZERO, 0);
        // Only whole rounds, since positions differ in speed.
        while searches == 0 || start.elapsed() < self.time_for_speed {
            for position in &positions {
                let found = search(&mut *engine, position, &self.limits, stop)?;
                (nodes, time, searches) = (nodes + found.nodes.unwrap_or(1).max(1), time + found.time, searches + 1);
            }
        }
        Ok((time > SHORTEST_TIMED * searches).then(|| nodes as f64 / time.as_secs_f64()))
    }
}

/// Some engines, such as Toga II, now and then count a few nodes more. That is excused in a copy of the very same files.
fn telling_difference<'a>(
    found: &'a [String],
    expected: &'a [String],
    has_same_files: bool,
) -> Option<(&'a str, &'a str)> {
    let pairs = found.iter().zip(expected).map(|(there, here)| (there.as_str(), here.as_str()));
    let differences: Vec<_> = pairs.filter(|(there, here)| there != here).collect();
    let may_be_chance = has_same_files && 2 * differences.len() <= expected.len();
    let result = |words: &'a str| words.split(BEFORE_NODES).next();
    differences.into_iter().find(|(there, here)| !may_be_chance || result(there) != result(here))
}

fn positions(game: GameKind, count: usize) -> Vec<Position> {
    static READ: Mutex<Vec<Position>> = Mutex::new(Vec::new());
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    if read.first().is_none_or(|first| first.game() != game) {
        let suite = Suite::large(game).unwrap_or_else(|| Suite::bundled(game));
        *read = suite.records.into_iter().take(POSITIONS[1]).map(|record| record.position).collect();
    }
    read.iter().take(count).cloned().collect()
}

fn search(
    engine: &mut dyn Engine,
    position: &Position,
    limits: &Limits,
    stop: &AtomicBool,
) -> Result<Analysis, Failure> {
    engine.reset()?;
    engine.analyse(position, limits, Control::default().stop_on(stop))
}

/// Under a limit on nodes the total tells little, so the count of the iteration before the last is added. Whether the last
/// one counts as complete can depend on the timing.
fn in_words(position: &Position, found: &Analysis) -> String {
    let last = found.last_report.as_ref().or(found.iterations.last()).map(|last| last.depth);
    let earlier = found.iterations.iter().rev().find(|iteration| Some(iteration.depth) < last);
    let parts = [
        found.best_move.map(|best| position.move_text(best)),
        found.score.map(|score| format!("with score {score}")),
        found.nodes.map(|nodes| format!("{BEFORE_NODES}{nodes} nodes")),
        earlier.and_then(|it| Some(format!("(depth {} after {})", it.depth, it.nodes?))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_few_node_counts_of_the_same_files_are_excused() {
        let words = |searches: [(i32, u64); 2]| {
            searches.map(|(score, nodes)| format!("e2e4 with score {score} in {nodes} nodes"))
        };
        let expected = words([(10, 500), (20, 600)]);
        for (found, has_same_files, is_refused) in [
            ([(10, 500), (20, 600)], false, false),
            ([(10, 500), (20, 604)], true, false),
            ([(10, 500), (20, 604)], false, true),
            ([(10, 504), (20, 604)], true, true),
            ([(10, 500), (21, 600)], true, true),
        ] {
            assert_eq!(telling_difference(&words(found), &expected, has_same_files).is_some(), is_refused, "{found:?}");
        }
    }
}
