//! Notices a depth limit that cannot be reached, from the growth of the first iterations.

use anyhow::{Result, bail};
use plybench_engines::{Control, Iteration, Limits};
use plybench_positions::Record;
use plybench_reports::format;

use super::Contender;

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const YEAR: f64 = 365.25 * DAY;

/// One search that would take longer than this is worth a warning.
const SLOW: f64 = 10.0 * MINUTE;
/// A search of more nodes than this is refused: it is over a day's work at 10M nodes a second. Counting nodes, not
/// time, gives every machine the same verdict.
const ENDLESS_NODES: f64 = 1e12;
/// A trial search stops here.
const TRIAL_NODES: u64 = 400_000;
/// The growth of a smaller tree says little about a large one.
const LEAST_EVIDENCE: u64 = 5_000;
/// Even full-width search gets this deep in minutes.
const ALWAYS_REACHED: u32 = 6;
const TRIAL_POSITIONS: usize = 3;
/// A sweep of many engines should not wait for a trial of each.
const TRIAL_ENGINES: usize = 8;

/// Follows one search that only a depth limits.
pub(super) struct Forecast {
    target: Option<u32>,
    /// Depths and the nodes through them.
    totals: Vec<(u32, u64)>,
}

/// What reaching the target would take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    target: u32,
    growth: f64,
    nodes: f64,
    seconds: f64,
}

impl Forecast {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { target: limits.depth.filter(|_| limits.nodes.is_none() && limits.time.is_none()), totals: Vec::new() }
    }

    /// The outlook after `iteration`, if there is enough to go on.
    pub(super) fn update(&mut self, iteration: &Iteration) -> Option<Outlook> {
        let (target, nodes) = (self.target?, iteration.nodes?);
        self.totals.push((iteration.depth, nodes));
        if nodes < LEAST_EVIDENCE {
            return None;
        }
        // The slowest growth over any even window, so that one hard iteration raises no alarm.
        let growth_since = |&(depth, earlier): &(u32, u64)| {
            let plies = iteration.depth.checked_sub(depth).filter(|&plies| plies > 0 && plies % 2 == 0)?;
            Some((nodes as f64 / earlier.max(1) as f64).powf(1.0 / f64::from(plies)))
        };
        let growth = self.totals.iter().filter_map(growth_since).reduce(f64::min)?;
        let factor = growth.powf(f64::from(target.checked_sub(iteration.depth)?));
        let seconds = iteration.time.as_secs_f64() * factor;
        Some(Outlook { target, growth, nodes: nodes as f64 * factor, seconds })
    }
}

impl Outlook {
    pub(super) fn is_slow(&self) -> bool {
        self.seconds > SLOW
    }

    pub(super) fn warning(&self, engine: &str, position: &str) -> String {
        format!(
            "{engine} may need {} to reach depth {} on {position}, as its tree grows {} times a ply. \
             Ctrl-C keeps the finished jobs; --nodes or --time would cap each search",
            span(self.seconds),
            self.target,
            format::significant(self.growth, 2),
        )
    }

    /// The deepest search that would take under a minute.
    fn quick_depth(&self) -> u32 {
        let plies_too_many = ((self.seconds / MINUTE).ln() / self.growth.ln()).ceil();
        self.target.saturating_sub(plies_too_many as u32).max(1)
    }
}

/// Fails if short trials show that one of our own engines would never reach its depth.
pub(crate) fn refuse_endless(contenders: &[Contender], records: &[Record]) -> Result<()> {
    let at_risk = contenders.iter().filter(|contender| {
        !contender.spec.is_outside() && Forecast::new(&contender.limits).target > Some(ALWAYS_REACHED)
    });
    for contender in at_risk.take(TRIAL_ENGINES) {
        if let Some(outlook) = endless_outlook(contender, records) {
            bail!(
                "{} cannot finish depth {}: its tree grows about {} times a ply, so one position would take some \
                 {:.0e} nodes, or {} (extrapolated from a short trial).\n\
                 Try --depth {}, or add --nodes or --time to cap each search.",
                contender.name,
                outlook.target,
                format::significant(outlook.growth, 2),
                outlook.nodes,
                span(outlook.seconds),
                outlook.quick_depth(),
            );
        }
    }
    Ok(())
}

/// The mildest outlook on a few positions, if every one that gives an outlook is endless.
fn endless_outlook(contender: &Contender, records: &[Record]) -> Option<Outlook> {
    // Without iterations there would be no growth to see.
    let mut engine = contender.spec.with("deepening", "true").ok()?.build().ok()?;
    let limits = Limits { nodes: Some(TRIAL_NODES), ..contender.limits };
    let mut outlooks = Vec::new();
    for record in records.iter().step_by(records.len().div_ceil(TRIAL_POSITIONS).max(1)) {
        engine.reset().ok()?;
        let analysis = engine.analyse(&record.position, &limits, Control::default()).ok()?;
        let mut forecast = Forecast::new(&contender.limits);
        match analysis.iterations.iter().fold(None, |_, iteration| forecast.update(iteration)) {
            Some(outlook) if outlook.nodes < ENDLESS_NODES => return None,
            outlook => outlooks.extend(outlook),
        }
    }
    outlooks.into_iter().min_by(|a, b| a.nodes.total_cmp(&b.nodes))
}

fn span(seconds: f64) -> String {
    let units = [(YEAR, "years"), (DAY, "days"), (HOUR, "hours")];
    let (length, unit) = units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((MINUTE, "minutes"));
    match seconds / length {
        count if count < 1e6 => format!("{} {unit}", format::count(count.round() as u64)),
        count => format!("{count:.0e} {unit}"),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn outlook(limits: Limits, totals: &[u64]) -> Option<Outlook> {
        let mut forecast = Forecast::new(&limits);
        (1..).zip(totals).fold(None, |_, (depth, &nodes)| {
            let mut iteration = Iteration::default();
            (iteration.depth, iteration.nodes, iteration.time) = (depth, Some(nodes), Duration::from_micros(nodes));
            forecast.update(&iteration)
        })
    }

    #[test]
    fn steady_growth_is_carried_to_the_target() {
        let outlook = outlook(Limits::depth(10), &[10, 100, 1000, 10_000]).unwrap();
        assert!((outlook.nodes / 1e10 - 1.0).abs() < 1e-9 && outlook.is_slow());
        assert_eq!((span(outlook.seconds).as_str(), outlook.quick_depth()), ("3 hours", 7));
    }

    #[test]
    fn a_capped_search_needs_no_forecast() {
        assert!(outlook(Limits { nodes: Some(1 << 40), ..Limits::depth(10) }, &[10, 100, 1000, 10_000]).is_none());
    }
}
