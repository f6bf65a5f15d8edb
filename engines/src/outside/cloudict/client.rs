//! The conversation. Like the GUI, it sends the whole game on every turn, so the engine can be restarted at any time.

use std::time::{Duration, Instant};

use plybench_positions::connect6;
use plybench_positions::{Move, Position};

use super::{CloudictSettings, reply};
use crate::outside::{Launch, Process, Supervisor};
use crate::{Analysis, Control, Engine, Failure, FailureKind, Iteration, Limits};

const DEFAULT_DEPTH: u32 = 4;
/// Cloudict silently ignores a greater depth.
const MAX_DEPTH: u32 = 9;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
/// How often a wait looks for the caller's request to stop.
const POLL: Duration = Duration::from_millis(50);

pub(super) struct CloudictEngine {
    supervisor: Supervisor<()>,
    settings: CloudictSettings,
    /// The wait for a move, and for any other answer.
    timeout: Duration,
    patience: Duration,
}

impl CloudictEngine {
    pub(super) fn start(
        launch: Launch,
        settings: CloudictSettings,
        timeout: Option<Duration>,
    ) -> Result<Self, Failure> {
        let (timeout, patience) = (timeout.unwrap_or(DEFAULT_TIMEOUT), timeout.unwrap_or(HANDSHAKE_TIMEOUT));
        let mut engine = Self { supervisor: Supervisor::new(launch), settings, timeout, patience };
        engine.reset()?;
        Ok(engine)
    }
}

impl Engine for CloudictEngine {
    /// Every search begins with `new`, so this only makes sure that the program is running.
    fn reset(&mut self) -> Result<(), Failure> {
        self.supervisor.end_if_restarting();
        self.supervisor.with(|process| synchronise(process, self.patience), |_, ()| Ok(()))
    }

    fn analyse(&mut self, position: &Position, limits: &Limits, mut control: Control<'_>) -> Result<Analysis, Failure> {
        let unsupported = |message: &str| Failure::new(FailureKind::Unsupported, message);
        let position = position.as_connect6().ok_or_else(|| unsupported("this engine plays only Connect6"))?;
        if position.outcome().is_some() {
            return Ok(Analysis::default());
        }
        let chosen_depth = Some(self.settings.depth as u32).filter(|&depth| depth > 0).or(limits.depth);
        let depth = chosen_depth.unwrap_or(DEFAULT_DEPTH);
        if depth > MAX_DEPTH {
            return Err(unsupported(&format!("the protocol's greatest depth is {MAX_DEPTH}")));
        }
        let mut analysis = self.supervisor.with(
            |process| synchronise(process, self.patience),
            |process, ()| {
                process.send(&format!("depth {depth}"))?;
                process.send(if self.settings.vcf { "vcf" } else { "unvcf" })?;
                send_game(process, position)?;
                synchronise(process, self.patience)?;
                process.timed(|process| ask_for_move(process, position, self.timeout, &control))
            },
        )?;

        let Analysis { nodes, time, best_move, .. } = analysis;
        let iteration = Iteration { depth, nodes, time, line: best_move.into_iter().collect(), ..Iteration::default() };
        let _ = control.report(&iteration);
        analysis.iterations.push(iteration);
        if chosen_depth.is_none() {
            analysis
                .warnings
                .push(format!("the protocol has no node or time limit, so the engine searched depth {depth}"));
        }
        Ok(analysis)
    }
}

fn send_game(process: &mut Process, position: &connect6::Position) -> Result<(), Failure> {
    process.send("new xxx")?;
    for (turn, colour) in position.turns().iter().zip(["black", "white"].into_iter().cycle()) {
        // The GUI writes a lone stone twice, so that is the form that every engine knows.
        let (one, other) = turn.pair();
        process.send(&format!("{colour} {}{}", one.letters(), other.letters()))?;
    }
    Ok(())
}

/// Waits until the engine has dealt with every command.
fn synchronise(process: &mut Process, patience: Duration) -> Result<(), Failure> {
    process.send("name")?;
    let answer = |line: &str| {
        // Without its patterns Cloudict goes on, but is no longer the engine that was asked for.
        if line.contains("Can't open patterns.in") { Some(false) } else { reply::is_name(line).then_some(true) }
    };
    if process.wait_for("name", patience, answer)? {
        return Ok(());
    }
    Err(process.failure(FailureKind::Start, "the engine cannot find patterns.in; give its folder with `dir=`"))
}

fn ask_for_move(
    process: &mut Process,
    position: &connect6::Position,
    timeout: Duration,
    control: &Control<'_>,
) -> Result<Analysis, Failure> {
    let start = Instant::now();
    let (deadline, mut nodes) = (start + timeout, None);
    // Asked for `next` on an empty board, Cloudict places two stones.
    process.send(if position.turns().is_empty() { "new black" } else { "next" })?;
    loop {
        let line = process.read(deadline.min(Instant::now() + POLL))?;
        if let Some(line) = &line {
            if let Some(stones) = reply::stones(&line.text) {
                let turn = reply::legal_turn(position, stones).map_err(|cause| {
                    process.failure(FailureKind::IllegalMove, format!("the engine played {stones}: {cause}"))
                })?;
                let time = line.at.saturating_duration_since(start);
                return Ok(Analysis { best_move: Some(Move::Connect6(turn)), nodes, time, ..Analysis::default() });
            }
            nodes = reply::nodes(&line.text).map(|more| more.saturating_add(nodes.unwrap_or(0))).or(nodes);
        }
        if control.is_stopped() {
            return Err(process.failure(FailureKind::Timeout, "the protocol cannot stop a search, so it was killed"));
        }
        if line.map_or_else(Instant::now, |line| line.at) >= deadline {
            let message = format!("the engine sent no `move` within {timeout:.1?}; `timeout=` allows longer");
            return Err(process.failure(FailureKind::Timeout, message));
        }
    }
}
