//! A reference engine's searches, each made once and kept between runs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use plybench_engines::{Analysis, SOURCE_HASH, Score, cache_folder};
use plybench_positions::{GameKind, Position};
use plybench_reports::format::counted;
use serde::{Deserialize, Serialize};

use super::{Entrant, line_texts};
use crate::runner::fingerprint;

/// Part of each file's name. A change to what the lines mean needs a new one.
const FORMAT: u32 = 2;
/// The kept searches that are made again before any is trusted.
const REPEATED: usize = 4;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Opinion {
    pub(super) best_move: Option<String>,
    pub(super) score: Option<Score>,
    pub(super) depth: Option<u32>,
    /// It starts with the best move, or is empty.
    pub(super) line: String,
    /// Nearly any change to an engine shows in them.
    nodes: Option<u64>,
}

impl Opinion {
    pub(super) fn new(position: &Position, analysis: &Analysis) -> Self {
        let best_move = analysis.best_move.map(|best| position.move_text(best));
        let depth = analysis.iterations.last().map(|last| last.depth);
        let mut lines = analysis.iterations.iter().map(|iteration| &iteration.line[..]);
        let line = lines.rfind(|line| line.first() == analysis.best_move.as_ref()).unwrap_or_default();
        let line = line_texts(position, line).join(" ");
        Self { best_move, score: analysis.score, depth, line, nodes: analysis.nodes }
    }
}

/// A position with the moves that led there, since they decide what is a repetition.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Key {
    setup: String,
    moves: String,
}

impl Key {
    fn of(position: &Position) -> Self {
        let setup = position.setup();
        Self { moves: line_texts(&setup, &position.moves()).join(" "), setup: setup.text() }
    }

    fn position(&self, game: GameKind) -> Option<Position> {
        let mut position = Position::parse(game, &self.setup).ok()?;
        for text in self.moves.split_whitespace() {
            position.play(position.parse_move(text).ok()?).ok()?;
        }
        Some(position)
    }
}

/// A worker holds this while it searches, so that another with the same position waits for the answer.
type Slot = Arc<Mutex<Option<Opinion>>>;

/// The default keeps them in memory only.
#[derive(Default)]
pub(super) struct Opinions {
    known: Mutex<HashMap<Key, Slot>>,
    /// A JSON line for each. Runs may add to it at once, and a damaged line costs only its search.
    file: Option<File>,
    searches: AtomicUsize,
}

impl Opinions {
    /// Those of `reference` in the user's cache. Any change to its program, settings or limits gives another file.
    ///
    /// An engine may also read files that plybench knows nothing of. So the first, the last and a few other searches are
    /// made again with `search`, and all are dropped if one differs.
    pub(super) fn cached(
        reference: &Entrant,
        game: GameKind,
        mut search: impl FnMut(&Position) -> Option<Opinion>,
    ) -> Result<Self> {
        let Entrant { name, settings, program, files, identity, limits, spec, .. } = reference;
        let key = serde_json::json!([FORMAT, SOURCE_HASH, game, spec, settings, program, files, identity, limits]);
        let folder = cache_folder().context("there is no home folder; set PLYBENCH_CACHE")?.join("references");
        let path = folder.join(format!("{:.32}.jsonl", fingerprint([key.to_string()])));
        let lines =
            File::open(&path).into_iter().flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
        let mut kept: Vec<(Key, Opinion)> = lines.filter_map(|line| serde_json::from_slice(&line).ok()).collect();

        let repeated = REPEATED.min(kept.len());
        let mut sample = (0..repeated).map(|at| &kept[at * (kept.len() - 1) / (repeated - 1).max(1)]);
        let unwritable = || format!("cannot write {}", path.display());
        if !sample.all(|(key, opinion)| key.position(game).and_then(|it| search(&it)).as_ref() == Some(opinion)) {
            log::info!("`{name}` does not repeat the searches that were kept for it, so they are made again.");
            kept.clear();
            // A run that is still under way goes on writing to the file that was removed.
            fs::remove_file(&path)
                .or_else(|error| if path.exists() { Err(error) } else { Ok(()) })
                .with_context(unwritable)?;
        }
        let file = fs::create_dir_all(&folder).and_then(|()| File::options().append(true).create(true).open(&path));
        let known = kept.into_iter().map(|(key, opinion)| (key, Arc::new(Mutex::new(Some(opinion))))).collect();
        Ok(Self { known: Mutex::new(known), file: Some(file.with_context(unwritable)?), ..Self::default() })
    }

    pub(super) fn of<E>(&self, position: &Position, search: impl FnOnce() -> Result<Opinion, E>) -> Result<Opinion, E> {
        let key = Key::of(position);
        let slot = self.known.lock().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default().clone();
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*slot {
            return Ok(known.clone());
        }
        let opinion = search()?;
        self.searches.fetch_add(1, Relaxed);
        if let Some(mut file) = self.file.as_ref() {
            // The line break comes first, to end any line that was cut short. A full disk loses only a saving.
            let _ = file.write_all(format!("\n{}", serde_json::json!([key, opinion])).as_bytes());
        }
        Ok(slot.insert(opinion).clone())
    }

    pub(super) fn tell_of_work(&self) {
        match self.searches.load(Relaxed) {
            0 => log::info!("The reference had no new position to search."),
            searches => log::info!("The reference searched {}.", counted(searches, "new position")),
        }
    }
}
