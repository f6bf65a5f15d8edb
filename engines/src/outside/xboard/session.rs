//! The conversation with one process, up to the start of a search.

use std::time::{Duration, Instant};

use cozy_chess::{Board, BoardBuilder, Color, Move};
use plybench_positions::{Position, chess};

use super::Settings;
use super::features::{Features, MEMORY};
use super::habits::Habits;
use super::handshake::{self, Ending};
use super::reply::{Reply, is_refusal, mentions};
use super::setup::{edit_commands, editable};
use crate::outside::Process;
use crate::outside::watch::TIMEOUT;
use crate::{Clock, Failure, FailureKind, Limits};

/// The clock of a search that is to end at its depth or nodes.
const AMPLE_TIME: Duration = Duration::from_secs(600 * 60);
/// In megabytes, for an engine that has no table until it is told the size.
const USUAL_MEMORY: u32 = 16;
const CHESS960: &str = "fischerandom";

pub(super) struct Session {
    pub(super) features: Features,
    pub(super) handshake: Ending,
    /// The game as the engine has it, and the limits that it was begun under.
    game: Option<(chess::Position, Limits)>,
    /// The moves that it was last sent, any of which it may refuse.
    sent_moves: Vec<String>,
    /// Whether it has been told its colour in this game.
    has_colour: bool,
    pings: u64,
    timeout: Duration,
}

impl Session {
    pub(super) fn greet(process: &mut Process, settings: &Settings, habits: Habits) -> Result<Self, Failure> {
        let (features, answers, handshake) = handshake::run(process, settings.timeout, habits.handshake)?;
        let timeout = settings.timeout.unwrap_or(TIMEOUT);
        let options =
            features.option_commands(&settings.options).map_err(|cause| Failure::new(FailureKind::Start, cause))?;
        let memory = habits.needs_memory.then(|| format!("{MEMORY} {USUAL_MEMORY}"));
        answers.into_iter().chain(memory).chain(options).try_for_each(|command| process.send(&command))?;
        let mut session =
            Self { features, handshake, game: None, sent_moves: Vec::new(), has_colour: false, pings: 0, timeout };
        session.synchronise(process, |_| ())?;
        Ok(session)
    }

    /// Shows `look` what the engine has printed: all that our commands so far will cause, if it has `ping`.
    pub(super) fn synchronise(&mut self, process: &mut Process, mut look: impl FnMut(&str)) -> Result<(), Failure> {
        if !self.features.has("ping") {
            let now = Instant::now();
            while let Some(line) = process.read(now)? {
                look(&line.text);
                if line.at > now {
                    break;
                }
            }
            return Ok(());
        }
        self.pings += 1;
        let pong = format!("pong {}", self.pings);
        process.send(&format!("ping {}", self.pings))?;
        process.wait_for("pong", self.timeout, |line| {
            look(line);
            line.ends_with(&pong).then_some(())
        })
    }

    pub(super) fn forget_game(&mut self) {
        self.game = None;
    }

    /// What the engine said after its last move, if `game` goes on from there: a resignation or a claim.
    pub(super) fn last_word(
        &mut self,
        process: &mut Process,
        game: &chess::Position,
    ) -> Result<Option<Reply<'static>>, Failure> {
        let mut word = None;
        if self.game.is_some() {
            self.synchronise(process, |line| match Reply::read(line, game.side_to_move()) {
                Reply::Resignation => word = Some(Reply::Resignation),
                Reply::Claim => word = Some(Reply::Claim),
                _ => {}
            })?;
        }
        Ok(word.filter(|_| self.game.as_ref().is_some_and(|(known, _)| continues(game, known))))
    }

    /// Brings the engine to the end of `game`, in force mode.
    pub(super) fn prepare(
        &mut self,
        process: &mut Process,
        game: &chess::Position,
        limits: &Limits,
        settings: &Settings,
        habits: Habits,
    ) -> Result<(), Failure> {
        let terms = lasting_limits(limits, game);
        let mut commands = Vec::new();
        // The engine of a game under way keeps its table, and hears only the new moves.
        let (mut known, moves) = match self.game.take().filter(|(known, same)| continues(game, known) && *same == terms)
        {
            Some((known, _)) => {
                let moves = game.moves()[known.moves().len()..].to_vec();
                (known, moves)
            }
            None => {
                let (board, lead_in) = self.begin(game, habits, &mut commands)?;
                // In GNU Chess 4, `easy` is a toggle.
                let quiet =
                    if self.features.is_version_1() { &["hard", "easy", "post"][..] } else { &["easy", "post"] };
                commands.extend(quiet.iter().map(|&command| command.to_owned()));
                commands.extend(limit_commands(limits, &terms, habits).into_iter().chain(settings.init.clone()));
                (chess::Position::new(board), [&lead_in, game.moves()].concat())
            }
        };
        self.sent_moves.clear();
        for played in moves {
            self.sent_moves.push(self.spelling(&known, played));
            // It was legal when it was first played.
            let _ = known.play(played);
        }
        commands.extend(self.sent_moves.iter().map(|played| self.move_command(played)));
        commands.iter().try_for_each(|command| process.send(command))?;
        let mut refusal = None;
        self.game = Some((game.clone(), terms));
        let sent_moves = self.sent_moves.clone();
        self.synchronise(process, |line| refusal = refusal.take().or_else(|| refusal_of(line, &sent_moves)))?;
        refusal.map_or(Ok(()), |(kind, message)| Err(process.failure(kind, message)))
    }

    /// Adds the commands for a new game. Returns the board that they give, and the moves from it to the game's setup.
    fn begin(
        &mut self,
        game: &chess::Position,
        habits: Habits,
        commands: &mut Vec<String>,
    ) -> Result<(Board, Vec<Move>), Failure> {
        let unsupported = |message| Err(Failure::new(FailureKind::Unsupported, message));
        let (setup, has_setboard) = (game.setup(), self.features.has("setboard") || habits.needs_setboard);
        self.has_colour = false;
        commands.push("new".into());
        if game.is_chess960() {
            if !self.features.plays(CHESS960) || !has_setboard {
                return unsupported("the position needs Chess960 castling, and the engine has no variant fischerandom");
            }
            commands.push(format!("variant {CHESS960}"));
        }
        commands.push("force".into());
        if *setup == Board::default() {
            return Ok((setup.clone(), Vec::new()));
        }
        if has_setboard {
            // Engines count the moves to a time control from the move number.
            let first = BoardBuilder { fullmove_number: 1, ..BoardBuilder::from_board(setup) }.build();
            commands.push(format!("setboard {}", chess::Position::new(first.unwrap_or(setup.clone())).fen()));
            return Ok((setup.clone(), Vec::new()));
        }
        let Some((board, lead_in)) = editable(setup) else {
            return unsupported("the engine has no `setboard`, and `edit` cannot give this position's castling rights");
        };
        // `edit` keeps the side to move.
        if board.side_to_move() == Color::Black {
            commands.push(self.move_command(if self.features.has("san") { "a3" } else { "a2a3" }));
        }
        commands.extend(edit_commands(&board));
        Ok((board, lead_in))
    }

    fn spelling(&self, game: &chess::Position, played: Move) -> String {
        let san = game.san(played);
        match san.trim_end_matches(['+', '#']) {
            castling @ ("O-O" | "O-O-O") if game.is_chess960() => castling.into(),
            _ if self.features.has("san") => san,
            _ => game.uci(played),
        }
    }

    fn move_command(&self, played: &str) -> String {
        if self.features.has("usermove") { format!("usermove {played}") } else { played.into() }
    }

    /// The commands that start a search of the prepared `position`.
    pub(super) fn go_commands(&mut self, position: &Position, limits: &Limits) -> Vec<String> {
        let (own, other) = match (limits.clock, told_time(limits)) {
            (Some(clock), _) => (clock.remaining, clock.opponent_remaining),
            (None, time) => (time.unwrap_or(AMPLE_TIME), time.unwrap_or(AMPLE_TIME)),
        };
        let mut commands = Vec::new();
        if self.features.has("time") {
            let centiseconds = |time: Duration| (time.as_millis() / 10).max(1);
            commands.extend([format!("time {}", centiseconds(own)), format!("otim {}", centiseconds(other))]);
        }
        // In version 1 it may be the colour, and not `go`, that ends force mode.
        if self.features.has("colors")
            && (!std::mem::replace(&mut self.has_colour, true) || self.features.is_version_1())
        {
            commands.push(
                if position.side_to_move() == plybench_positions::Side::White { "white" } else { "black" }.into(),
            );
        }
        commands.push("go".into());
        commands
    }

    /// Notes the engine's move, and keeps it from thinking on the opponent's time.
    pub(super) fn note_move(&mut self, process: &mut Process, played: plybench_positions::Move) -> Result<(), Failure> {
        if let (Some((game, _)), plybench_positions::Move::Chess(played)) = (&mut self.game, played) {
            let _ = game.play(played);
        }
        process.send("force")
    }

    /// The failure that `line` tells of, if the engine is not in the position that it was given.
    pub(super) fn refusal(&self, process: &Process, line: &str) -> Option<Failure> {
        refusal_of(line, &self.sent_moves).map(|(kind, message)| process.failure(kind, message))
    }
}

fn refusal_of(line: &str, sent_moves: &[String]) -> Option<(FailureKind, String)> {
    if line.to_lowercase().contains("illegal position") {
        return Some((FailureKind::Unsupported, "the engine holds the position to be illegal".into()));
    }
    let refused = sent_moves.iter().find(|played| is_refusal(line) && mentions(line, played))?;
    Some((FailureKind::IllegalMove, format!("the engine refused the legal move {refused}")))
}

fn continues(game: &chess::Position, known: &chess::Position) -> bool {
    game.setup() == known.setup() && game.moves().starts_with(known.moves())
}

/// The time for `st`, which takes whole seconds. Beside a node limit there is none, lest the engine stop short of that.
pub(super) fn told_time(limits: &Limits) -> Option<Duration> {
    let time = limits.time.filter(|_| limits.clock.is_none() && limits.nodes.is_none())?;
    Some(Duration::from_secs(time.as_secs_f64().ceil() as u64))
}

/// What stays the same of `limits` from move to move, until a time control is passed. The moves to that are counted from
/// the start of the game, as the engine does.
fn lasting_limits(limits: &Limits, game: &chess::Position) -> Limits {
    let lasting = |clock: Clock| {
        let moves_to_go = clock.moves_to_go.map(|moves| moves + game.moves().len() as u32 / 2);
        Clock { increment: clock.increment, moves_to_go, ..Clock::default() }
    };
    Limits { clock: limits.clock.map(lasting), ..*limits }
}

fn limit_commands(limits: &Limits, lasting: &Limits, habits: Habits) -> Vec<String> {
    let level = |moves: u32, base: Duration, increment: Duration| {
        let seconds = base.as_secs_f64().ceil() as u64;
        let base = if seconds.is_multiple_of(60) {
            (seconds / 60).to_string()
        } else {
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        format!("level {moves} {base} {}", increment.as_secs_f64())
    };
    let time = match (limits.clock, told_time(limits)) {
        (Some(clock), _) => {
            level(lasting.clock.and_then(|clock| clock.moves_to_go).unwrap_or(0), clock.remaining, clock.increment)
        }
        (None, Some(time)) if habits.lacks_st => level(1, time, Duration::ZERO),
        (None, Some(time)) => format!("st {}", time.as_secs()),
        (None, None) => level(0, AMPLE_TIME, Duration::ZERO),
    };
    let depth = limits.depth.zip(habits.depth_command).map(|(depth, command)| format!("{command}{}", depth.max(1)));
    [time].into_iter().chain(depth.iter().flat_map(|command| command.lines().map(str::to_owned))).collect()
}
