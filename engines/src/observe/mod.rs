//! Observers of a search: one of ours as it runs, or any engine's as its trace file tells it.
//!
//! A [`Trace`] is a search's tree in memory, from `tree/`. The format in which engines write a search is `trace_file/`.

mod anatomy;
mod notation;
mod recording;
mod source;
pub(crate) mod trace_file;
mod tree;
mod undoing;

use std::io::Write;

pub use anatomy::{Anatomy, Avoided, Counts, TechniqueCounts};
pub(crate) use notation::Notation;
pub use recording::{Recording, Visit};
pub(crate) use source::{Job, Source};
pub use tree::{Arrival, Trace, TraceNode};
use undoing::Undoer;
pub use undoing::{Repeater, Shortcut, Undone};

use crate::search::Searcher;
use crate::search::game::KnownGame;
use crate::settings::SearchSettings;
use crate::{Analysis, Control, Failure, Limits};

/// A position of any game, ready for the observers: a pair of its [`KnownGame`] and its [`Notation`].
pub(crate) trait Observable {
    fn anatomy(&mut self, source: Source<'_, '_>, with_avoided: bool) -> Result<(Analysis, Anatomy), Failure>;

    fn tree(&mut self, source: Source<'_, '_>, most_nodes: usize) -> Result<Trace, Failure>;

    fn recording(&mut self, source: Source<'_, '_>, undone: &[Shortcut]) -> Result<Recording, Failure>;

    fn key(&self) -> u64;

    /// Searches without these shortcuts, or with `None` without any.
    fn undoing(
        &mut self,
        searcher: &mut Searcher,
        shortcuts: Option<&[Shortcut]>,
        limits: &Limits,
        control: Control<'_>,
    ) -> (Analysis, Vec<Undone>);

    fn searcher(&self, settings: &SearchSettings) -> Result<Searcher, Failure>;

    /// Searches, and writes that to `file` in the format of `trace_file`.
    fn write_search(
        &mut self,
        searcher: &mut Searcher,
        limits: &Limits,
        control: Control<'_>,
        file: &mut dyn Write,
    ) -> Result<Analysis, Failure>;
}

impl<G: KnownGame, N: Notation> Observable for (G, N) {
    fn anatomy(&mut self, source: Source<'_, '_>, with_avoided: bool) -> Result<(Analysis, Anatomy), Failure> {
        Anatomy::of_game(&mut self.0, &self.1, source, with_avoided)
    }

    fn tree(&mut self, source: Source<'_, '_>, most_nodes: usize) -> Result<Trace, Failure> {
        Trace::of_game(&mut self.0, &self.1, source, most_nodes)
    }

    fn recording(&mut self, source: Source<'_, '_>, undone: &[Shortcut]) -> Result<Recording, Failure> {
        Recording::of_game(&mut self.0, &self.1, source, undone, recording::MOST_EVENTS)
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn undoing(
        &mut self,
        searcher: &mut Searcher,
        shortcuts: Option<&[Shortcut]>,
        limits: &Limits,
        control: Control<'_>,
    ) -> (Analysis, Vec<Undone>) {
        let mut undoer = Undoer::new(shortcuts, G::export);
        (source::search(searcher, &mut self.0, limits, control, &mut undoer), undoer.undone)
    }

    fn searcher(&self, settings: &SearchSettings) -> Result<Searcher, Failure> {
        Searcher::for_game::<G>(settings)
    }

    fn write_search(
        &mut self,
        searcher: &mut Searcher,
        limits: &Limits,
        control: Control<'_>,
        file: &mut dyn Write,
    ) -> Result<Analysis, Failure> {
        let mut writer = trace_file::Writer::begin(file, &self.1);
        let analysis = source::search(searcher, &mut self.0, limits, control, &mut writer);
        writer.end().map(|()| analysis)
    }
}
