//! Playing one game.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use plybench_engines::{Analysis, Clock, Control, Engine, Failure, FailureKind, Limits, Score, cpu};
use plybench_positions::{GameKind, GameRecord, GameResult, Outcome, Position, Side};
use serde::{Deserialize, Serialize};

use super::Tablebases;
use super::adjudication::white_lead;
use super::effort::Effort;
use super::game_clock::GameClock;
use super::plan::{Entrant, Plan};
use crate::runner::{JobFailure, Unit, fingerprint};

/// The status of a forfeit on time. It is a way to lose a game, not a fault of the run.
pub(crate) const LOST_ON_TIME: &str = "time-forfeit";

/// PGN's `Termination` when a flag falls.
const TIME_FORFEIT: &str = "time forfeit";

/// The games of a job. The pairing's first engine has White in the first, and Black in the second.
pub(super) type Pair = [Game; 2];

pub(crate) const GAMES: Unit = Unit { plural: "games", per_job: 2 };

/// A finished game, as the journal holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Game {
    pub(super) winner: Option<Side>,
    pub(super) reason: String,
    /// What the loser did wrong, if it forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) forfeit: Option<JobFailure>,
    /// White's, then Black's.
    pub(super) effort: [Effort; 2],
    /// The first oddity that each showed, if either did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<(Side, String)>,
    /// The same for games with the same opening and moves.
    pub(super) moves_hash: String,
    /// The game in its file format.
    pub(super) record: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) host: Option<Host>,
}

/// The worker that played a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Host {
    pub(super) name: String,
    /// How many times the match's time it gave the engines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clock_factor: Option<f64>,
}

impl Game {
    /// Whether an engine forfeited by misbehaving.
    pub(super) fn has_fault(&self) -> bool {
        self.forfeit.as_ref().is_some_and(is_fault)
    }

    /// The half points that `side` won.
    pub(super) fn half_points(&self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }
}

pub(super) fn is_fault(forfeit: &JobFailure) -> bool {
    forfeit.status != LOST_ON_TIME
}

/// An engine at the board.
pub(super) struct Seat<'a> {
    entrant: &'a Entrant,
    engine: &'a mut dyn Engine,
    clock: Option<GameClock>,
    effort: Effort,
    warning: Option<String>,
}

impl<'a> Seat<'a> {
    pub(super) fn new(entrant: &'a Entrant, engine: &'a mut dyn Engine) -> Self {
        Self {
            entrant,
            engine,
            clock: entrant.allowance.time_control.map(GameClock::new),
            effort: Effort::default(),
            warning: None,
        }
    }

    fn think(&mut self, position: &Position, limits: &Limits, stop: &AtomicBool) -> Result<Analysis, Failure> {
        let mut analyse = || self.engine.analyse(position, limits, Control::default().stop_on(stop));
        // For an outside engine this thread only waits.
        let (answer, own_time) = if self.entrant.outside { (analyse(), None) } else { with_cpu_time(analyse) };
        let mut analysis = answer?;
        analysis.cpu_time = analysis.cpu_time.or(own_time);
        self.warning = self.warning.take().or(analysis.warnings.pop());
        Ok(analysis)
    }

    fn limits(&self, opponent: Option<GameClock>) -> Limits {
        let clock = self.clock.map(|own| {
            let opponent = opponent.unwrap_or(own);
            Clock {
                remaining: own.remaining,
                increment: own.control.increment(),
                opponent_remaining: opponent.remaining,
                opponent_increment: opponent.control.increment(),
                moves_to_go: own.moves_to_go,
            }
        });
        Limits { clock, ..self.entrant.allowance.limits }
    }
}

fn with_cpu_time<T>(work: impl FnOnce() -> T) -> (T, Option<Duration>) {
    let (outcome, time) = cpu::measured(work);
    (outcome, Some(time))
}

/// Plays `record` to its end between White's and Black's seats.
///
/// An engine that fails forfeits. The error is for a game that cannot be played at all, or is stopped.
pub(super) fn play(
    plan: &Plan,
    tablebases: Option<&Tablebases>,
    mut record: GameRecord,
    mut seats: [Seat<'_>; 2],
    stop: &AtomicBool,
) -> Result<Game, Failure> {
    let mut leads = Vec::new();
    let mut forfeit = None;
    let (outcome, termination) = loop {
        if let Some(outcome) = record.end().outcome() {
            break (outcome, "normal");
        }
        let certain = tablebases.and_then(|tables| tables.judge(record.end()));
        if let Some(outcome) = certain.or_else(|| plan.adjudication.judge(record.end(), &leads)) {
            break (outcome, "adjudication");
        }
        let mover = record.end().side_to_move();
        let index = usize::from(mover == Side::Black);
        let limits = seats[index].limits(seats[1 - index].clock);
        let asked = Instant::now();
        let answer = seats[index].think(record.end(), &limits, stop);
        if stop.load(Ordering::Relaxed) {
            return Err(Failure::new(FailureKind::Timeout, "the game was stopped"));
        }
        let moved = match answer {
            Err(failure) if matches!(failure.kind, FailureKind::Unsupported | FailureKind::Changed) => {
                return Err(failure);
            }
            Err(failure) => {
                let is_late = matches!(failure.kind, FailureKind::Timeout | FailureKind::IgnoredLimit)
                    && limits.clock.is_some_and(|clock| asked.elapsed() > clock.remaining + plan.time_margin);
                Err(Fault::of(failure, is_late))
            }
            Ok(analysis) if analysis.resigns => {
                break (Outcome { winner: Some(mover.opponent()), reason: "resignation" }, "normal");
            }
            Ok(analysis) => make_move(plan, &mut record, &mut seats[index], &analysis).map(|()| analysis.score),
        };
        match moved {
            Ok(score) => leads.push(score.map(|score| white_lead(score, mover))),
            Err(Fault { failure, flag_fell: true, .. }) if !record.end().can_win(mover.opponent()) => {
                if failure.status != LOST_ON_TIME {
                    seats[index].warning = Some(failure.message);
                }
                break (Outcome { winner: None, reason: "out of time against insufficient material" }, TIME_FORFEIT);
            }
            Err(Fault { failure, termination, .. }) => {
                let reason = if failure.status == LOST_ON_TIME { "loss on time" } else { "forfeit" };
                forfeit = Some(*failure);
                break (Outcome { winner: Some(mover.opponent()), reason }, termination);
            }
        }
    };

    let reason =
        forfeit.as_ref().map_or(outcome.reason.to_owned(), |fault| format!("{}: {}", outcome.reason, fault.message));
    record.annotate(&format!("({reason})"));
    if record.turns().is_empty() {
        record.set_tag("TerminationDetails", reason);
    }
    record.result = outcome.winner.map_or(GameResult::Draw, GameResult::Win);
    record.set_tag("Termination", termination);
    for (colour, seat) in ["White", "Black"].into_iter().zip(&seats) {
        record.set_tag(colour, &seat.entrant.name);
        record.set_tag(&format!("{colour}Limits"), seat.entrant.allowance.to_string());
    }
    if let [Some(white), Some(black)] = seats.each_ref().map(|seat| seat.entrant.allowance.time_control)
        && white == black
    {
        record.set_tag("TimeControl", white.to_string());
    }
    let moves = record.turns().iter().scan(record.setup(), |position, turn| {
        let text = position.move_text(turn.played);
        position.play(turn.played).ok().map(|()| text)
    });
    Ok(Game {
        winner: outcome.winner,
        reason: outcome.reason.into(),
        forfeit,
        warnings: [Side::White, Side::Black]
            .into_iter()
            .zip(&seats)
            .filter_map(|(side, seat)| Some((side, seat.warning.clone()?)))
            .collect(),
        effort: seats.map(|seat| seat.effort),
        moves_hash: fingerprint(moves.chain([record.setup().text()]))[..16].into(),
        record: record.text(),
        host: None,
    })
}

/// Why a side made no move.
struct Fault {
    failure: Box<JobFailure>,
    /// PGN's word for it.
    termination: &'static str,
    flag_fell: bool,
}

impl Fault {
    fn of(failure: Failure, flag_fell: bool) -> Self {
        let is_gone = matches!(failure.kind, FailureKind::Start | FailureKind::Crash | FailureKind::Timeout);
        Self {
            failure: Box::new(failure.into()),
            termination: if is_gone { "abandoned" } else { "rules infraction" },
            flag_fell,
        }
    }
}

fn make_move(plan: &Plan, record: &mut GameRecord, seat: &mut Seat<'_>, analysis: &Analysis) -> Result<(), Fault> {
    seat.effort += Effort::of(analysis);
    if let Some(Err(overstep)) = seat.clock.as_mut().map(|clock| clock.charge(analysis.time, plan.time_margin)) {
        let message = format!("the engine overstepped its clock by {overstep:.1?}");
        return Err(Fault {
            failure: Box::new(JobFailure::new(LOST_ON_TIME, message)),
            termination: TIME_FORFEIT,
            flag_fell: true,
        });
    }
    let illegal = |message: String| Fault::of(Failure::new(FailureKind::IllegalMove, message), false);
    let chosen = analysis.best_move.ok_or_else(|| illegal("the engine chose no move".into()))?;
    record.push(chosen, Some(comment(analysis, plan.game))).map_err(|error| illegal(error.to_string()))
}

/// `+0.31/12 0.050s, n=48211`: the mover's score, depth, time and nodes, as fastchess writes them.
pub(super) fn comment(analysis: &Analysis, game: GameKind) -> String {
    let score = match analysis.score {
        Some(Score::Cp(units)) if game.facts().score_unit.is_some() => format!("{:+.2}", f64::from(units) / 100.0),
        Some(Score::Cp(units)) => format!("{units:+}"),
        // Those tools count a mate in plies.
        Some(Score::Mate(moves)) if moves > 0 => format!("+M{}", 2 * i64::from(moves) - 1),
        Some(Score::Mate(moves)) => format!("-M{}", -2 * i64::from(moves)),
        None => String::new(),
    };
    let depth = analysis.shown_depth().map(|depth| format!("/{depth}")).unwrap_or_default();
    let nodes = analysis.nodes.map(|nodes| format!(", n={nodes}")).unwrap_or_default();
    format!("{score}{depth} {:.3}s{nodes}", analysis.time.as_secs_f64()).trim_start().to_owned()
}
