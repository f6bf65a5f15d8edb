//! Where an observer's events come from.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;

use super::Notation;
use super::trace_file::{self, Reader};
use crate::search::game::{KnownGame, MoveCode};
use crate::search::value::Scale;
use crate::search::{Deed, Entry, Observer, Reason, Searcher, Technique};
use crate::settings::SearchSettings;
use crate::{Analysis, Control, Failure, Iteration, Limits};

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) settings: &'a SearchSettings,
    pub(crate) limits: &'a Limits,
    pub(crate) stop: &'a AtomicBool,
}

pub(crate) enum Source<'a, 'r> {
    Ours(Job<'a>),
    /// The search whose opening this reader has just read.
    File(&'a mut Reader<'r>),
}

impl Source<'_, '_> {
    pub(super) fn scale(&self) -> Scale {
        match self {
            Self::Ours(_) => Scale::OURS,
            Self::File(reader) => reader.scale,
        }
    }

    /// Whether the game's own evaluation is the engine's. If not, only [`Observer::evaluated`] tells static values.
    pub(super) fn is_ours(&self) -> bool {
        matches!(self, Self::Ours(_))
    }

    /// Shows `observer` the search of `game`, which is at `root`. One of ours ends after an iteration if `is_over`.
    ///
    /// A file holds no analysis, so that is then empty.
    pub(super) fn show<G: KnownGame>(
        self,
        game: &mut G,
        root: &impl Notation,
        observer: &mut dyn Observer<G>,
        is_over: &dyn Fn() -> bool,
    ) -> Result<Analysis, Failure> {
        match self {
            Self::Ours(Job { settings, limits, stop }) => {
                let mut go_on = |_: &Iteration| if is_over() { Break(()) } else { Continue(()) };
                let control = Control::default().stop_on(stop).on_iteration(&mut go_on);
                Ok(search(&mut Searcher::for_game::<G>(settings)?, game, limits, control, observer))
            }
            Self::File(reader) => trace_file::replay(reader, game, root, observer).map(|()| Analysis::default()),
        }
    }
}

/// The one observed copy of a game's search. A copy for each observer would be slow to compile.
pub(super) fn search<G: KnownGame>(
    searcher: &mut Searcher,
    game: &mut G,
    limits: &Limits,
    control: Control<'_>,
    observer: &mut dyn Observer<G>,
) -> Analysis {
    searcher.analyse(game, limits, control, &mut AnyObserver(observer))
}

struct AnyObserver<'a, G>(&'a mut dyn Observer<G>);

#[deny(clippy::missing_trait_methods)]
impl<G> Observer<&mut G> for AnyObserver<'_, G> {
    fn enter(&mut self, game: &mut &mut G, entry: Entry) {
        self.0.enter(game, entry);
    }

    fn exit(&mut self, game: &mut &mut G, value: i32, reason: Reason) {
        self.0.exit(game, value, reason);
    }

    fn table_probe(&mut self, hit: bool) {
        self.0.table_probe(hit);
    }

    fn evaluated(&mut self, value: i32) {
        self.0.evaluated(value);
    }

    fn shortened(&mut self, plies: i32, by: Technique) {
        self.0.shortened(plies, by);
    }

    fn pruned(&mut self, game: &mut &mut G, code: MoveCode, why: Technique) {
        self.0.pruned(game, code, why);
    }

    fn iteration_completed(&mut self, depth: u32) {
        self.0.iteration_completed(depth);
    }

    fn forbids(&mut self, by: Technique, deed: Deed) -> bool {
        self.0.forbids(by, deed)
    }
}

/// The technique among a node's `skips` that accounts for a move that was not searched.
pub(super) fn skipped_by(
    skips: &[(MoveCode, Technique)],
    wanted: Option<MoveCode>,
    ending: Reason,
) -> Option<Technique> {
    // A file skips all that is left as `MoveCode::NONE`. Our move count does so without saying.
    let takes_the_rest = |&&(code, by): &&(MoveCode, Technique)| {
        ending == Reason::Exhausted && (code == MoveCode::NONE || by == Technique::MoveCount)
    };
    let alone = skips.iter().find(|(code, _)| Some(*code) == wanted);
    alone.or_else(|| skips.iter().find(takes_the_rest)).map(|&(_, by)| by)
}
