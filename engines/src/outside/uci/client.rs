//! The conversation with a UCI engine.

use std::time::{Duration, Instant};

use plybench_positions::{Position, chess};

use super::options::{commands, declaration};
use super::perft::{self, Manner};
use super::search;
use super::told::Told;
use crate::outside::options::{self, Options};
use crate::outside::watch::{HANDSHAKE_TIMEOUT, TIMEOUT};
use crate::outside::{Launch, Process, Supervisor};
use crate::{Analysis, Control, Engine, Failure, FailureKind, Limits, Perft};

/// The leaves in a second that even a slow engine counts.
const SLOW_PERFT: u64 = 500_000;

/// So many moves with no word out of turn show that an engine's answers need no `isready` between them.
const MOVES_ON_TRIAL: u32 = 20;

const MAX_NAME: usize = 200;
const CHESS960: &str = "UCI_Chess960";

pub(super) struct UciEngine {
    supervisor: Supervisor<Session>,
    setup: Setup,
    identity: Option<String>,
    perft: Option<Manner>,
}

struct Setup {
    chosen: Vec<(String, String)>,
    timeout: Option<Duration>,
}

/// What is known of the running program.
struct Session {
    identity: Option<String>,
    options: Options,
    in_chess960_mode: bool,
    knows_nodes: bool,
    told: Told,
    /// `None` once it has spoken out of turn.
    orderly_moves: Option<u32>,
}

impl UciEngine {
    /// Starts the program and sets its options, so that a mistake in either shows at once.
    pub(super) fn start(
        launch: Launch,
        chosen: Vec<(String, String)>,
        timeout: Option<Duration>,
    ) -> Result<Self, Failure> {
        let (mut supervisor, setup) = (Supervisor::new(launch), Setup { chosen, timeout });
        let identity = supervisor.with(|process| setup.greet(process), |_, session| Ok(session.identity.take()))?;
        Ok(Self { supervisor, setup, identity, perft: None })
    }
}

impl Setup {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(TIMEOUT)
    }

    fn greet(&self, process: &mut Process) -> Result<Session, Failure> {
        let (mut options, mut identity) = (Options::default(), None);
        process.send("uci")?;
        process.wait_for("uciok", self.timeout.unwrap_or(HANDSHAKE_TIMEOUT), |line| {
            declaration(line).into_iter().for_each(|option| options.declare(option));
            if let Some(name) = line.strip_prefix("id name ") {
                identity = Some(format!("{:.MAX_NAME$}", name.trim()));
            }
            (line == "uciok").then_some(())
        })?;
        for command in commands(&options, &self.chosen).map_err(|cause| Failure::new(FailureKind::Start, cause))? {
            process.send(&command)?;
        }
        self.synchronise(process)?;
        let is_on =
            |(key, value): &(String, String)| options::same_name(key, CHESS960) && options::is_on(value) == Some(true);
        let in_chess960_mode = self.chosen.iter().any(is_on);
        Ok(Session {
            identity,
            options,
            in_chess960_mode,
            knows_nodes: false,
            told: Told::default(),
            orderly_moves: Some(0),
        })
    }

    /// Queues the commands for a position. Returns whether it continues the game that the engine has.
    fn set_position(process: &mut Process, session: &mut Session, game: &chess::Position) -> Result<bool, Failure> {
        let needs_960 = game.is_chess960();
        if needs_960 && !session.options.has(CHESS960) {
            let message = format!("the position needs Chess960 castling, and the engine has no option {CHESS960}");
            return Err(Failure::new(FailureKind::Unsupported, message));
        }
        if needs_960 != session.in_chess960_mode {
            process.send(&format!("setoption name {CHESS960} value {needs_960}"))?;
            session.in_chess960_mode = needs_960;
        }
        let continues = session.told.follow(game);
        process.queue(&session.told.command).map(|()| continues)
    }

    /// Synchronises within a game. That doubles the cost of a fast move, so it is left out where nothing needs it: no clock
    /// would run while the engine reads the position, and no stray line is to be expected.
    fn prepare_move(&self, process: &mut Process, session: &mut Session, limits: &Limits) -> Result<(), Failure> {
        let orderly = &mut session.orderly_moves;
        if *orderly >= Some(MOVES_ON_TRIAL) && limits.time.is_none() && limits.clock.is_none() {
            if process.read(Instant::now())?.is_none() {
                return Ok(());
            }
            *orderly = None;
        }
        *orderly = orderly.map(|moves| moves.saturating_add(1));
        process.send("isready")?;
        process.wait_for("readyok", self.timeout(), |line| {
            orderly.take_if(|_| line != "readyok");
            (line == "readyok").then_some(())
        })
    }

    /// Waits until the engine has dealt with every command, and discards whatever it printed before.
    fn synchronise(&self, process: &mut Process) -> Result<(), Failure> {
        process.send("isready")?;
        process.wait_for("readyok", self.timeout(), |line| (line == "readyok").then_some(()))
    }
}

impl Engine for UciEngine {
    fn identity(&self) -> Option<&str> {
        self.identity.as_deref()
    }

    fn default_of(&mut self, option: &str) -> Option<String> {
        let setup = &self.setup;
        self.supervisor
            .with(|process| setup.greet(process), |_, session| Ok(session.options.default_of(option)))
            .ok()?
    }

    fn reset(&mut self) -> Result<(), Failure> {
        self.supervisor.end_if_restarting();
        let setup = &self.setup;
        self.supervisor.with(
            |process| setup.greet(process),
            |process, session| {
                session.told = Told::default();
                process.queue("ucinewgame")?;
                // Glaurung, for one, keeps its table through `ucinewgame`.
                if session.options.has("Clear Hash") {
                    process.queue("setoption name Clear Hash")?;
                }
                setup.synchronise(process)
            },
        )
    }

    fn analyse(&mut self, position: &Position, limits: &Limits, control: Control<'_>) -> Result<Analysis, Failure> {
        let Some(game) = position.as_chess() else {
            return Err(Failure::new(FailureKind::Unsupported, "a UCI engine plays only chess"));
        };
        if let Some(analysis) = Analysis::without_moves(game) {
            return Ok(analysis);
        }
        let setup = &self.setup;
        let search = |process: &mut Process, session: &mut Session| {
            if Setup::set_position(process, session, game)? {
                setup.prepare_move(process, session, limits)?;
            } else {
                setup.synchronise(process)?;
            }
            let knows_nodes = &mut session.knows_nodes;
            process.timed(|process| search::run(process, position, limits, setup.timeout(), knows_nodes, control))
        };
        self.supervisor.with(|process| setup.greet(process), search)
    }

    fn learn_perft(&mut self) -> Result<(), Failure> {
        let setup = &self.setup;
        for command in perft::COMMANDS {
            let learn = |process: &mut Process, _: &mut Session| {
                process.send(&format!("position fen {}", perft::TRIAL))?;
                setup.synchronise(process)?;
                Manner::learn(process, command, setup.timeout())
            };
            match self.supervisor.with(|process| setup.greet(process), learn) {
                Ok(manner) => {
                    self.perft = Some(manner);
                    return Ok(());
                }
                Err(failure) if matches!(failure.kind, FailureKind::Start | FailureKind::Changed) => {
                    return Err(failure);
                }
                Err(_) => {}
            }
        }
        let tried = perft::COMMANDS.join("`, `");
        let message = format!("it has no perft, or cannot count the moves of two kings; tried `{tried}`");
        Err(Failure::new(FailureKind::Unsupported, message))
    }

    fn perft(
        &mut self,
        game: &chess::Position,
        depth: u32,
        expected: u64,
        control: Control<'_>,
    ) -> Result<Perft, Failure> {
        let Self { supervisor, setup, perft: Some(manner), .. } = self else {
            self.learn_perft()?;
            return self.perft(game, depth, expected, control);
        };
        let patience = setup.timeout.unwrap_or(TIMEOUT + Duration::from_secs(expected / SLOW_PERFT));
        supervisor.with(
            |process| setup.greet(process),
            |process, session| {
                Setup::set_position(process, session, game)?;
                setup.synchronise(process)?;
                manner.count(process, (game, depth), patience, &control)
            },
        )
    }
}
