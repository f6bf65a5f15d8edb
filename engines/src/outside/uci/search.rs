//! One `go`, watched until its `bestmove`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use plybench_positions::{Position, Side};

use super::cut::{Cut, may_have_searched_on};
use super::info::Info;
use super::iterations::IterationLog;
use crate::outside::Process;
use crate::{Analysis, Control, Failure, FailureKind, Limits, Score};

/// How often the caller's stop flag is looked at.
const POLL: Duration = Duration::from_millis(20);
/// How late an engine may be, on a busy machine, before it is told to stop, and then before it is killed.
const GRACE: Duration = Duration::from_secs(2);
/// Engines look at their node limit now and then. Twice the limit and this many more is ignoring it.
const NODE_SLACK: u64 = 50_000;
/// A search that ends deeper than this without using its nodes has run out of things to search.
const HASTY_DEPTH: u32 = 10;
/// The next iteration may take this many times as long as all before it, without a word.
const SILENT_GROWTH: u32 = 4;
/// A search without a time limit ends after this many timeouts, whatever it prints.
const MOST_TIMEOUTS: u32 = 120;

/// Searches the position that `process` has been given. `timeout` is how long it may show no progress.
pub(super) fn run(
    process: &mut Process,
    position: &Position,
    limits: &Limits,
    timeout: Duration,
    mut control: Control<'_>,
) -> Result<Analysis, Failure> {
    let start = Instant::now();
    process.send(&go_command(limits, control.mate, position.side_to_move()))?;
    let mut watch = Watch { limits, timeout, progress: Default::default(), last_progress: Duration::ZERO };
    let mut log = IterationLog::new(position);
    let mut reported = 0;
    let mut wants_stop = false;
    let mut stopped_at = None;
    let mut fault = None;

    let (answer, time) = loop {
        let line = process.read(Instant::now() + POLL)?;
        let time = line.as_ref().map_or_else(Instant::now, |line| line.at).saturating_duration_since(start);
        let text = line.as_ref().map_or("", |line| &line.text);
        let mut words = text.split_whitespace();
        if words.next() == Some("bestmove") {
            break (words.next().unwrap_or_default().to_owned(), time);
        }
        if let Some(info) = Info::parse(text) {
            watch.note_progress(&info, time);
            let after_cut = stopped_at.is_some() || watch.is_cut(info.nodes, time);
            if let Some(iteration) = log.take(&info, time, after_cut) {
                reported += 1;
                wants_stop = wants_stop || control.report(iteration).is_break();
            }
        }
        match stopped_at {
            None => {
                fault = watch.overshoot(&log).or_else(|| watch.lateness(time));
                if fault.is_some() || wants_stop || control.is_stopped() {
                    process.send("stop")?;
                    stopped_at = Some(start.elapsed());
                }
            }
            Some(stopped_at) if time > stopped_at + GRACE => {
                let (kind, message) = match fault {
                    Some(Fault::Overshoot(message)) => (FailureKind::IgnoredLimit, message),
                    Some(Fault::Late(message) | Fault::Stalled(message)) => (FailureKind::Timeout, message),
                    None => (FailureKind::Timeout, "the search was ended early".into()),
                };
                return Err(process.failure(kind, format!("{message}, and no `bestmove` followed `stop`")));
            }
            Some(_) => {}
        }
    };

    match fault {
        Some(Fault::Stalled(message)) => return Err(process.failure(FailureKind::Timeout, message)),
        Some(Fault::Overshoot(message) | Fault::Late(message)) => {
            return Err(process.failure(FailureKind::IgnoredLimit, message));
        }
        None => {}
    }
    let best_move = position.parse_move(&answer).map_err(|_| {
        let message = format!("the engine's move `{answer}` is not legal in {}", position.text());
        process.failure(FailureKind::IllegalMove, message)
    })?;
    let is_cut = stopped_at.is_some() || watch.is_cut(log.nodes(), time);
    let cut = Cut::of(limits, time, log.nodes(), log.deepest().map(|deepest| deepest.depth), is_cut);
    let mut analysis = Analysis { best_move: Some(best_move), time, ..log.finish(cut.as_ref()) };
    if let Some(last) = analysis.iterations.get(reported).filter(|_| !wants_stop) {
        let _ = control.report(last);
    }
    analysis.warnings.extend(watch.excess(&analysis));
    if stopped_at.is_none() {
        watch.explain_shortfall(&mut analysis, position);
    }
    Ok(analysis)
}

enum Fault {
    /// Far past its depth or nodes.
    Overshoot(String),
    /// Far past its time.
    Late(String),
    /// Getting nowhere.
    Stalled(String),
}

/// Judges a search against its limits.
struct Watch<'a> {
    limits: &'a Limits,
    timeout: Duration,
    /// The greatest depth and node count, and the last root move, that the engine has mentioned.
    progress: (Option<u32>, Option<u64>, String),
    last_progress: Duration,
}

impl Watch<'_> {
    fn note_progress(&mut self, info: &Info<'_>, time: Duration) {
        let (depth, nodes, root_move) = &self.progress;
        let root_move = info.current_move.unwrap_or(root_move).to_owned();
        let progress = (info.depth.max(*depth), info.nodes.max(*nodes), root_move);
        if progress != self.progress {
            (self.progress, self.last_progress) = (progress, time);
        }
    }

    fn is_cut(&self, nodes: Option<u64>, time: Duration) -> bool {
        // The engine is told whole milliseconds, and rounds its own.
        self.limits.time.is_some_and(|limit| time + Duration::from_millis(2) >= limit)
            || self.limits.nodes.is_some_and(|limit| nodes >= Some(limit))
    }

    fn overshoot(&self, log: &IterationLog<'_>) -> Option<Fault> {
        if let Some((limit, nodes)) = self.limits.nodes.zip(log.nodes())
            && nodes > limit.saturating_mul(2).saturating_add(NODE_SLACK)
        {
            let message = format!("the engine ignored `go nodes {limit}` and searched {nodes}");
            return Some(Fault::Overshoot(message));
        }
        let (limit, deepest) = self.limits.depth.zip(log.deepest())?;
        // Glaurung begins at depth 2, and some engines give a mate a token depth.
        let is_excused = deepest.depth <= limit.saturating_add(1) || matches!(deepest.score, Some(Score::Mate(_)));
        let message = || format!("the engine ignored `go depth {limit}` and reached {}", deepest.depth);
        (!is_excused).then(|| Fault::Overshoot(message()))
    }

    fn lateness(&self, time: Duration) -> Option<Fault> {
        let remaining = self.limits.clock.map(|clock| clock.remaining);
        if let Some(allowed) = self.limits.time.into_iter().chain(remaining).min() {
            let message = || format!("the engine had {allowed:.1?} and was still searching after {time:.1?}");
            return (time > allowed.saturating_add(GRACE)).then(|| Fault::Late(message()));
        }
        let silence = time.saturating_sub(self.last_progress);
        let cause = if silence > self.timeout + SILENT_GROWTH * self.last_progress {
            format!("showed no progress for {silence:.1?}")
        } else if time > MOST_TIMEOUTS * self.timeout {
            format!("was still searching after {time:.0?}")
        } else {
            return None;
        };
        Some(Fault::Stalled(format!("the engine {cause} (`timeout=` in its SPEC allows more)")))
    }

    /// A warning for a limit passed by too little to fail the job.
    fn excess(&self, analysis: &Analysis) -> Option<String> {
        let depth = analysis.iterations.last().map(|last| last.depth);
        if let Some((limit, depth)) = self.limits.depth.zip(depth).filter(|(limit, depth)| depth > limit) {
            return Some(format!("the engine reached depth {depth} under a limit of {limit}"));
        }
        let (limit, nodes) = self.limits.nodes.zip(analysis.nodes)?;
        (nodes.saturating_sub(limit) > limit / 4)
            .then(|| format!("the engine searched {nodes} nodes under a limit of {limit}"))
    }

    /// An engine that reports fewer nodes than its limit may report only completed iterations. Or it may not know
    /// `go nodes` and move at once, as Ethereal 12 does.
    fn explain_shortfall(&self, analysis: &mut Analysis, position: &Position) {
        let Some((limit, nodes)) = self.limits.nodes.zip(analysis.nodes) else { return };
        let has_reason = *self.limits != Limits::nodes(limit)
            || matches!(analysis.score, Some(Score::Mate(_)))
            || position.legal_moves().is_some_and(|moves| moves.len() == 1);
        let is_deep = analysis.iterations.last().is_some_and(|last| last.depth > HASTY_DEPTH);
        if has_reason {
            return;
        }
        if may_have_searched_on(analysis, limit) {
            analysis.unreported_nodes = limit.saturating_sub(nodes);
        } else if nodes < limit / 10 && !is_deep {
            analysis.warnings.push(format!(
                "the engine stopped after {nodes} of its {limit} nodes; if it lacks `go nodes`, limit its depth or time"
            ));
        }
    }
}

fn go_command(limits: &Limits, mate: Option<u32>, mover: Side) -> String {
    // Zero means "no limit" to many engines.
    let millis = |time: Duration| time.as_millis().max(1);
    let mut fields: Vec<(&str, u128)> = Vec::new();
    if let Some(clock) = limits.clock {
        let mut sides = [(clock.remaining, clock.increment), (clock.opponent_remaining, clock.opponent_increment)];
        if mover == Side::Black {
            sides.reverse();
        }
        fields.extend([("wtime", millis(sides[0].0)), ("btime", millis(sides[1].0))]);
        fields.extend([("winc", sides[0].1.as_millis()), ("binc", sides[1].1.as_millis())]);
        fields.extend(clock.moves_to_go.map(|moves| ("movestogo", moves.into())));
    }
    fields.extend(limits.depth.map(|depth| ("depth", depth.max(1).into())));
    fields.extend(limits.nodes.map(|nodes| ("nodes", nodes.max(1).into())));
    fields.extend(limits.time.map(|time| ("movetime", millis(time))));
    fields.extend(mate.map(|moves| ("mate", moves.into())));
    if fields.is_empty() {
        return "go infinite".into();
    }
    fields.iter().fold("go".to_owned(), |mut command, (name, value)| {
        let _ = write!(command, " {name} {value}");
        command
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clock;

    #[test]
    fn limits_are_spelt_from_whites_side() {
        let second = Duration::from_secs(1);
        let clock =
            Clock { remaining: 5 * second, increment: second, opponent_remaining: 7 * second, ..Clock::default() };
        let limits = Limits { clock: Some(clock), ..Limits::depth(3) };
        assert_eq!(go_command(&limits, None, Side::Black), "go wtime 7000 btime 5000 winc 0 binc 1000 depth 3");
        assert_eq!(go_command(&Limits::time(Duration::from_micros(10)), None, Side::White), "go movetime 1");
        assert_eq!(go_command(&Limits::default(), None, Side::White), "go infinite");
    }
}
