//! One `go`, watched until its `bestmove`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use plybench_positions::{Position, Side};

use super::cut::{Cut, may_have_searched_on};
use super::info::Info;
use super::iterations::IterationLog;
use crate::outside::Process;
use crate::outside::watch::{Fault, GRACE, POLL, Watch};
use crate::{Analysis, Control, Failure, FailureKind, Limits, Score};

/// Engines look at their node limit now and then. Twice the limit and this many more is ignoring it.
const NODE_SLACK: u64 = 50_000;
/// A search that ends deeper than this without using its nodes has run out of things to search.
const HASTY_DEPTH: u32 = 10;

/// Searches the position that the engine has been given. `timeout` is how long it may show no progress, and
/// `knows_nodes` is whether the engine has been seen to use most of a limit on nodes.
pub(super) fn run(
    process: &mut Process,
    position: &Position,
    limits: &Limits,
    timeout: Duration,
    knows_nodes: &mut bool,
    mut control: Control<'_>,
) -> Result<Analysis, Failure> {
    let start = Instant::now();
    process.send(&go_command(limits, control.mate, position.side_to_move()))?;
    let mut watch = Watch::new(limits, timeout);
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
            watch.note_progress(info.depth, info.nodes, info.current_move, time);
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
                return Err(Fault::unanswered(fault, process, "no `bestmove` followed `stop`"));
            }
            Some(_) => {}
        }
    };

    if let Some(fault) = fault {
        return Err(fault.answered(process));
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
        watch.explain_shortfall(&mut analysis, position, knows_nodes);
    }
    Ok(analysis)
}

/// What the limits of `go` ask of an engine.
impl Watch<'_> {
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
    fn explain_shortfall(&self, analysis: &mut Analysis, position: &Position, knows_nodes: &mut bool) {
        let Some((limit, nodes)) = self.limits.nodes.zip(analysis.nodes) else { return };
        let has_reason = *self.limits != Limits::nodes(limit)
            || matches!(analysis.score, Some(Score::Mate(_)))
            || position.legal_moves().is_some_and(|moves| moves.len() == 1);
        let is_deep = analysis.iterations.last().is_some_and(|last| last.depth > HASTY_DEPTH);
        if has_reason {
            return;
        }
        *knows_nodes |= nodes >= limit / 2;
        if may_have_searched_on(analysis, limit) {
            analysis.unreported_nodes = limit.saturating_sub(nodes);
        } else if nodes < limit / 10 && !is_deep && !*knows_nodes {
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
