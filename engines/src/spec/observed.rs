//! Observing the search of a [`Spec`]: ours directly, and an outside engine's through the trace file that it writes.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use plybench_positions::{GameKind, Move, Position, Suite};

use super::Spec;
use super::games::entry;
use crate::observe::trace_file::{MANUAL, Reader, TRACE_VARIABLE};
use crate::observe::{Anatomy, Job, Observable, Recording, Repeater, Shortcut, Source, Trace};
use crate::outside::{Invocation, Launch, through_pipe};
use crate::settings::{SearchSettings, Technique};
use crate::{Analysis, Control, Failure, FailureKind, Iteration, Limits};

/// The board on which a trace file's search of `position` is played again.
pub(super) fn board_for_replay(game: GameKind, position: &Position) -> Result<Box<dyn Observable>, Failure> {
    // Nearly every engine scores the first repetition as a draw.
    let settings = SearchSettings { twofold: true, ..SearchSettings::default() };
    let board = (entry(game).settings)().observable(&settings, position);
    board.ok_or_else(|| Failure::new(FailureKind::Unsupported, format!("the position is not one of {game}")))
}

impl Spec {
    pub(super) fn observable(&self, position: &Position) -> Result<(Box<dyn Observable>, &SearchSettings), Failure> {
        let found =
            self.built_in().and_then(|it| Some((it.game_settings().observable(&it.search, position)?, &it.search)));
        let is_its_game = position.game() == self.game;
        let why = if is_its_game { "it does not use the shared tree search" } else { "it was given another game" };
        found.ok_or_else(|| self.unobservable(why))
    }

    fn unobservable(&self, why: &str) -> Failure {
        Failure::new(FailureKind::Unsupported, format!("`{}` cannot be observed: {why}", self.name()))
    }

    /// Gives `watch` a search of `position` from cleared tables. For an outside engine, also returns its analysis.
    fn observe<T>(
        &self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        watch: impl Fn(&mut dyn Observable, Source<'_, '_>) -> Result<T, Failure>,
    ) -> Result<(T, Option<Analysis>), Failure> {
        let Some(invocation) = self.invocation() else {
            let (mut game, settings) = self.observable(position)?;
            return Ok((watch(&mut *game, Source::Ours(Job { settings, limits, stop }))?, None));
        };
        let (mut game, is_faulty) = (board_for_replay(self.game, position)?, AtomicBool::new(false));
        let search = |pipe: &Path| search_writing_to(pipe, invocation, position, limits, stop, &is_faulty);
        let (analysis, watched) = through_pipe(search, |lines| {
            let (mut next_line, never) = (|line: &mut String| lines.next_into(line), AtomicBool::new(false));
            let name = format!("the trace of `{}`", self.name());
            let mut reader = Reader::new(&name, &mut next_line, &never);
            let watched = reader
                .open_search()
                .and_then(|opened| opened.map(|_| watch(&mut *game, Source::File(&mut reader))).transpose());
            is_faulty.store(watched.is_err(), Ordering::Relaxed);
            watched
        })
        .map_err(|error| Failure::new(FailureKind::Start, format!("cannot make a pipe for the trace: {error}")))?;
        // A crash explains a torn trace, so it comes first.
        let analysis = analysis?;
        let watched = match watched? {
            Some(watched) => watched,
            // The engine was not asked, since the game is over.
            None if analysis.best_move.is_none() => {
                let settings = &SearchSettings::default();
                watch(&mut *game, Source::Ours(Job { settings, limits, stop }))?
            }
            None => {
                let why = format!("it wrote no trace to {TRACE_VARIABLE}. {MANUAL} shows the few lines to add to it");
                return Err(self.unobservable(&why));
            }
        };
        Ok((watched, Some(analysis)))
    }
}

/// Starts the engine for one search, which ends early once its trace `is_faulty`.
fn search_writing_to(
    pipe: &Path,
    invocation: &Invocation,
    position: &Position,
    limits: &Limits,
    stop: &AtomicBool,
    is_faulty: &AtomicBool,
) -> Result<Analysis, Failure> {
    let mut engine = invocation.start(Launch { trace: Some(pipe.to_owned()), ..invocation.launch()? })?;
    engine.reset()?;
    let mut go_on = |_: &Iteration| if is_faulty.load(Ordering::Relaxed) { Break(()) } else { Continue(()) };
    engine.analyse(position, limits, Control::default().stop_on(stop).on_iteration(&mut go_on))
}

impl Anatomy {
    /// Searches `position` from cleared tables, exactly as the engine would unobserved, until a limit or `stop`.
    ///
    /// With `with_avoided`, each node of the main tree that null move cuts is also searched without it. Those searches
    /// together get the node limit once more, and the anatomy is of the last iteration for which that was enough.
    /// That is not done for an outside engine.
    pub fn of(
        spec: &Spec,
        position: &Position,
        limits: &Limits,
        with_avoided: bool,
        stop: &AtomicBool,
    ) -> Result<(Analysis, Self), Failure> {
        let ((ours, anatomy), theirs) =
            spec.observe(position, limits, stop, |game, source| game.anatomy(source, with_avoided))?;
        Ok((theirs.unwrap_or(ours), anatomy))
    }

    /// Fails, saying why, for an engine that is neither the built-in tree search nor writes a sound trace file.
    pub fn check(spec: &Spec) -> Result<(), Failure> {
        if !spec.is_outside() {
            return spec.observable(&Position::start(spec.game)).map(drop);
        }
        // An engine may answer the start position from a book.
        let position = Suite::bundled(spec.game).records.swap_remove(0).position;
        let (_, anatomy) = Self::of(spec, &position, &Limits::depth(2), false, &AtomicBool::new(false))?;
        let why = format!("its trace of a search to depth 2 has no `iteration` line (see {MANUAL})");
        if anatomy.plies.is_empty() { Err(spec.unobservable(&why)) } else { Ok(()) }
    }
}

impl Trace {
    /// Searches `position` from cleared tables, exactly as the engine would unobserved, until a limit or `stop`.
    ///
    /// At most `most_nodes` are kept: the principal variation first, then the early moves near the root.
    pub fn of(
        spec: &Spec,
        position: &Position,
        limits: &Limits,
        most_nodes: usize,
        stop: &AtomicBool,
    ) -> Result<Self, Failure> {
        let (tree, theirs) = spec.observe(position, limits, stop, |game, source| game.tree(source, most_nodes))?;
        Ok(Self { analysis: theirs.unwrap_or(tree.analysis), ..tree })
    }
}

impl Recording {
    /// Searches `position` from cleared tables, exactly as the engine would unobserved, until a limit or `stop`.
    pub fn of(spec: &Spec, position: &Position, limits: &Limits, stop: &AtomicBool) -> Result<Self, Failure> {
        Self::undoing(spec, position, &[], limits, stop)
    }

    /// The same without some shortcuts. Only the built-in search can do without them.
    pub fn undoing(
        spec: &Spec,
        position: &Position,
        undone: &[Shortcut],
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Result<Self, Failure> {
        let (recording, theirs) =
            spec.observe(position, limits, stop, |game, source| game.recording(source, undone))?;
        Ok(Self { analysis: theirs.unwrap_or(recording.analysis), ..recording })
    }
}

impl Repeater {
    /// Fails for an engine that is not the built-in tree search.
    pub fn new(spec: &Spec, position: &Position) -> Result<Self, Failure> {
        let (game, settings) = spec.observable(position)?;
        Ok(Self { searcher: game.searcher(settings)?, game })
    }
}

impl Shortcut {
    /// What `technique` does to a move of `position`, or with `None` to the whole node.
    pub fn new(position: &Position, technique: Technique, played: Option<Move>) -> Result<Self, Failure> {
        Ok(Self { key: board_for_replay(position.game(), position)?.key(), technique, played })
    }
}
