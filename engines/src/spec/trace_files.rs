//! Trace files on disk: reading any engine's, and having one of ours write them.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use plybench_positions::{GameKind, Position, text};

use super::Spec;
use super::observed::board_for_replay;
use crate::observe::trace_file::{MANUAL, Reader};
use crate::observe::{Anatomy, Source, Trace};
use crate::search::Searcher;
use crate::{Analysis, Control, Engine, Failure, FailureKind, Limits};

/// A saved file of searches, as an engine wrote it to [`TRACE_VARIABLE`](crate::TRACE_VARIABLE). It may be packed.
///
/// It is read as a stream, so its size does not matter.
#[derive(Clone, Copy)]
pub struct TraceFile<'a> {
    path: &'a Path,
    game: GameKind,
    stop: &'a AtomicBool,
}

impl<'a> TraceFile<'a> {
    /// Reads nothing yet. Once `stop` is set, reading ends as if the file did.
    pub fn new(path: &'a Path, game: GameKind, stop: &'a AtomicBool) -> Self {
        Self { path, game, stop }
    }

    /// The position and the anatomy of each search.
    pub fn anatomies(&self) -> Result<Vec<(Position, Anatomy)>, Failure> {
        self.read(|reader| {
            let mut anatomies = Vec::new();
            while let Some(position) = self.open_search(reader)? {
                let (_, anatomy) = board_for_replay(self.game, &position)?.anatomy(Source::File(reader), false)?;
                anatomies.push((position, anatomy));
            }
            if anatomies.is_empty() {
                return Err(self.too_few(0));
            }
            if anatomies.iter().all(|(_, anatomy)| anatomy.plies.is_empty()) {
                return Err(reader.fault("no search in the file has an `iteration` line"));
            }
            Ok(anatomies)
        })
    }

    /// The position and the tree of the search with this index, from 0. The tree's analysis is empty.
    pub fn tree(&self, index: usize, most_nodes: usize) -> Result<(Position, Trace), Failure> {
        self.read(|reader| {
            for passed in 0..index {
                reader.open_search()?.ok_or_else(|| self.too_few(passed))?;
                reader.skip_search()?;
            }
            let position = self.open_search(reader)?.ok_or_else(|| self.too_few(index))?;
            let tree = board_for_replay(self.game, &position)?.tree(Source::File(reader), most_nodes)?;
            Ok((position, tree))
        })
    }

    fn read<T>(&self, work: impl FnOnce(&mut Reader<'_>) -> Result<T, Failure>) -> Result<T, Failure> {
        let result = text::read_lines(self.path, |lines| {
            let mut next_line = |line: &mut String| lines.next_into(line).map_err(|error| error.to_string());
            work(&mut Reader::new(&self.path.display().to_string(), &mut next_line, self.stop))
        });
        result.map_err(|error| Failure::new(FailureKind::BadTrace, error.to_string()))?
    }

    fn open_search(&self, reader: &mut Reader<'_>) -> Result<Option<Position>, Failure> {
        let Some(text) = reader.open_search()? else { return Ok(None) };
        match Position::parse_repairing(self.game, &text) {
            _ if text.is_empty() => Err(reader.fault("it gives no position, which a saved trace needs")),
            Ok((position, _)) => Ok(Some(position)),
            Err(cause) => Err(reader.fault(format!("not a {} position: {cause}", self.game))),
        }
    }

    fn too_few(&self, searches: usize) -> Failure {
        let holds = match searches {
            0 => format!("no search (see {MANUAL})"),
            1 => "only one search".to_owned(),
            _ => format!("only {searches} searches"),
        };
        Failure::new(FailureKind::BadTrace, format!("{} holds {holds}", self.path.display()))
    }
}

impl Spec {
    /// Makes one of our tree searches as an engine that also writes each search to `file`, as a [`TraceFile`].
    pub fn build_tracing(&self, file: impl Write + Send + 'static) -> Result<Box<dyn Engine>, Failure> {
        let (game, settings) = self.observable(&Position::start(self.game))?;
        Ok(Box::new(TracingEngine { searcher: game.searcher(settings)?, spec: self.clone(), file: Box::new(file) }))
    }
}

struct TracingEngine {
    spec: Spec,
    searcher: Searcher,
    file: Box<dyn Write + Send>,
}

impl Engine for TracingEngine {
    fn reset(&mut self) -> Result<(), Failure> {
        self.searcher.clear();
        Ok(())
    }

    fn analyse(&mut self, position: &Position, limits: &Limits, control: Control<'_>) -> Result<Analysis, Failure> {
        self.spec.observable(position)?.0.write_search(&mut self.searcher, limits, control, &mut self.file)
    }
}
