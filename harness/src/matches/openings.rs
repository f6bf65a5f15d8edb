//! The positions that games start from.

use std::path::Path;

use anyhow::Result;
use plybench_positions::{Diagnostic, GameKind, Position};
use plybench_reports::format::{self, counted};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::measure::Reading;
use crate::runner::fingerprint;

/// The largest book of version 0.1.0, whose run folders have the hash of the whole.
const LARGEST_HASHED_WHOLE: usize = 1_000_000;
/// Of a larger book, this many are hashed: enough to know the book again, in a tenth of the time.
const OPENINGS_HASHED: usize = 100_000;
const WARNINGS_KEPT: usize = 10;

/// How a book's lines become a match's openings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrangement {
    /// Where the lines are cut.
    pub(crate) plies: Option<usize>,
    /// The seed of a random order, so that a short match samples the whole of a sorted file; or `None` for the file's.
    pub(crate) seed: Option<u64>,
}

/// Distinct, unfinished positions, in the order of play.
#[derive(Clone, Debug)]
pub(crate) struct Book {
    lines: plybench_positions::Book,
    arrangement: Arrangement,
    order: Vec<u32>,
}

impl Book {
    pub(crate) const SEED: u64 = 1;

    pub(crate) fn bundled(game: GameKind) -> Result<Self> {
        Self::read(None, game, &Reading::default(), Arrangement { plies: None, seed: Some(Self::SEED) })
    }

    /// Reads a file, or else the bundled book, and logs its warnings.
    pub(crate) fn read(
        path: Option<&Path>,
        game: GameKind,
        reading: &Reading,
        mut arrangement: Arrangement,
    ) -> Result<Self> {
        let seed = arrangement.seed.unwrap_or(Self::SEED);
        let lines = reading.reader(game).seed(seed).book(path, reading.first, arrangement.plies)?;
        if lines.is_drawn {
            arrangement.seed = Some(seed);
        }
        reading.report(&lines.warnings.diagnostics, lines.warnings.count())?;
        let mut book = Self { order: (0..lines.len() as u32).collect(), lines, arrangement };
        book.left_out(&book.lines.name).inspect(|warning| log::warn!("{warning}"));
        // A shuffle would undo a draw by weights.
        if arrangement.seed.is_some() && !book.lines.is_drawn {
            book.order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        Ok(book)
    }

    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    /// Moves the last `count` openings to a book of their own, unless that would leave none.
    pub(crate) fn split_off(&mut self, count: usize) -> Option<Self> {
        let left = self.len().checked_sub(count).filter(|&left| left > 0)?;
        let order = self.order.split_off(left);
        Some(Self { lines: self.lines.clone(), arrangement: self.arrangement, order })
    }

    /// The opening of a round. The book starts again when it runs out.
    pub(super) fn opening(&self, round: usize) -> Position {
        self.lines.opening(self.order[round % self.len()] as usize)
    }

    pub(crate) fn record(&self) -> Openings {
        let name = Path::new(&self.lines.name).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (found, Arrangement { plies, seed }) = (&self.lines.warnings, self.arrangement);
        let line = |warning: &Diagnostic| format!("{name}:{}: {}", warning.line, warning.cause);
        let mut warnings: Vec<_> = found.diagnostics.iter().take(WARNINGS_KEPT).map(line).collect();
        if found.count() > WARNINGS_KEPT {
            warnings.push(format!(
                "{name}: in all, {} and {} skipped",
                counted(found.repaired, "repair"),
                found.skipped
            ));
        }
        warnings.extend(self.left_out(&name));
        let hashed = if self.len() > LARGEST_HASHED_WHOLE { OPENINGS_HASHED } else { self.len() };
        let hash = fingerprint(self.order.iter().take(hashed).map(|&index| self.lines.text(index as usize)));
        Openings { name, count: self.len(), seed, plies, hash, warnings }
    }

    fn left_out(&self, name: &str) -> Option<String> {
        let count = self.lines.left_out;
        (count > 0).then(|| format!("{name}: left out {} (repeated, or already over)", counted(count, "opening")))
    }
}

/// A book as a run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Openings {
    name: String,
    pub(crate) count: usize,
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    hash: String,
    /// What was repaired or left out. It is only for the reader.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<String>,
}

impl Openings {
    pub(super) fn describe(&self) -> String {
        let cut = self.plies.map(|plies| format!(", cut at ply {}", format::count(plies as u64))).unwrap_or_default();
        let order = self.seed.map_or("in the file's order".into(), |seed| format!("shuffled with seed {seed}"));
        format!("{} ({}{cut}, {order})", self.name, counted(self.count, "opening"))
    }
}
