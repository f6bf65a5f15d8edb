//! A reference engine's searches, each made once and kept between runs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use plybench_engines::{SOURCE_HASH, Score, cache_folder};
use plybench_positions::{GameKind, Position};
use plybench_reports::format::counted;
use serde::{Deserialize, Serialize};

use super::Entrant;
use crate::runner::fingerprint;

/// Hexadecimal digits of a hash, enough that no two positions share them.
const KEY_LENGTH: usize = 32;

/// What the reference found in one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Opinion {
    pub(super) best_move: Option<String>,
    pub(super) score: Option<Score>,
    pub(super) depth: Option<u32>,
    /// It starts with the best move, or is empty.
    pub(super) line: String,
}

/// A worker holds this while it searches, so that another with the same position waits for the answer.
type Slot = Arc<Mutex<Option<Opinion>>>;

/// The default keeps them in memory only.
#[derive(Default)]
pub(super) struct Opinions {
    known: Mutex<HashMap<String, Slot>>,
    /// A JSON line for each. Runs may add to it at once, and a damaged line costs only its search.
    file: Option<File>,
    searches: AtomicUsize,
}

impl Opinions {
    /// Those of `reference` in the user's cache. Any change to its program, settings or limits gives another file.
    pub(super) fn cached(reference: &Entrant, game: GameKind) -> Result<Self> {
        let Entrant { settings, program, files, identity, limits, preset, spec, .. } = reference;
        let build = preset.as_ref().map(|_| SOURCE_HASH);
        let key = fingerprint([
            serde_json::json!([game, spec, settings, program, files, identity, limits, build]).to_string()
        ]);
        let folder = cache_folder().context("there is no home folder; set PLYBENCH_CACHE")?.join("references");
        let path = folder.join(format!("{}.jsonl", &key[..KEY_LENGTH]));
        let file =
            fs::create_dir_all(&folder).and_then(|()| File::options().read(true).append(true).create(true).open(&path));
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        let lines = BufReader::new(&file).split(b'\n').map_while(Result::ok);
        let entries = lines.filter_map(|line| serde_json::from_slice::<(String, Opinion)>(&line).ok());
        let known = entries.map(|(key, opinion)| (key, Arc::new(Mutex::new(Some(opinion))))).collect();
        Ok(Self { known: Mutex::new(known), file: Some(file), ..Self::default() })
    }

    /// The known opinion of `position`, or else that of `search`. The moves that led there count, since they decide
    /// what is a repetition.
    pub(super) fn of<E>(&self, position: &Position, search: impl FnOnce() -> Result<Opinion, E>) -> Result<Opinion, E> {
        let moves = position.moves().into_iter().map(|played| position.move_text(played));
        let key = fingerprint([position.setup().text()].into_iter().chain(moves))[..KEY_LENGTH].to_owned();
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
