//! The log of every line to and from the outside engines.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Context, Result};
use plybench_engines::{Engine, Failure, Spec};

/// The file that all workers share. A resumed match adds to it.
pub(super) struct EngineLog {
    path: PathBuf,
    /// `None` once a write has failed.
    file: Mutex<Option<File>>,
}

impl EngineLog {
    pub(super) fn open(path: &Path) -> Result<Arc<Self>> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Arc::new(Self { path: path.to_owned(), file: Mutex::new(Some(file)) }))
    }

    /// Unbuffered, since the last lines before a hang or a kill matter most.
    fn write(&self, game: usize, engine: &str, mark: char, text: &str) {
        let Ok(mut file) = self.file.lock() else { return };
        let line =
            format!("{} game {game} {engine} {mark} {text}\n", humantime::format_rfc3339_micros(SystemTime::now()));
        if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            log::warn!("cannot write {} ({error}); the match goes on without its log", self.path.display());
            *file = None;
        }
    }
}

/// One worker's hold on the log, if there is one. Its engines outlive a game, so they share its number.
pub(super) struct WorkerLog {
    log: Option<Arc<EngineLog>>,
    game: Arc<AtomicUsize>,
}

impl WorkerLog {
    pub(super) fn new(log: Option<Arc<EngineLog>>) -> Self {
        Self { log, game: Arc::default() }
    }

    pub(super) fn begin_game(&self, number: usize) {
        self.game.store(number, Ordering::Relaxed);
    }

    /// An engine whose lines are logged under `name`.
    pub(super) fn build(&self, spec: &Spec, name: &str) -> Result<Box<dyn Engine>, Failure> {
        let Some(log) = self.log.clone() else { return spec.build() };
        let (game, name) = (self.game.clone(), name.to_owned());
        spec.build_with_listener(Arc::new(move |mark, text| log.write(game.load(Ordering::Relaxed), &name, mark, text)))
    }
}
