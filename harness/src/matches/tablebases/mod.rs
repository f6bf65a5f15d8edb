//! Syzygy tablebases: the true result of every position with few pieces.

mod checksum;
mod files;
#[cfg_attr(not(all(unix, any(target_arch = "x86_64", target_vendor = "apple"))), path = "no_prober.rs")]
mod prober;

use std::cmp::Ordering;

use anyhow::{Context, Result};
use plybench_positions::{Outcome, Position};

pub(super) use files::TableSet;
use prober::Prober;

/// The plies without a capture or pawn move after which a game is drawn.
const MOST_QUIET_PLIES: u32 = 100;

/// Tables that have been checked. A process can have one set open at a time.
pub(crate) struct Tablebases {
    /// As the user gave them.
    pub(super) folders: String,
    pub(super) set: TableSet,
    prober: Prober,
}

impl Tablebases {
    /// Opens the tables in some folders, which are divided as in PATH.
    pub(crate) fn open(folders: &str) -> Result<Self> {
        // An empty name would make the prober panic.
        let folders = &folders.split(':').filter(|folder| !folder.is_empty()).collect::<Vec<_>>().join(":");
        let open = || Ok::<_, anyhow::Error>((files::check(folders)?, Prober::open(folders)?));
        let (set, prober) = open().with_context(|| format!("--tb {folders}"))?;
        Ok(Self { folders: folders.to_owned(), set, prober })
    }

    /// The result of an unfinished game under the fifty-move rule, if the tables leave no doubt of it.
    pub(super) fn judge(&self, position: &Position) -> Option<Outcome> {
        let board = position.as_chess()?.board();
        let may_castle = |color| board.castle_rights(color).short.or(board.castle_rights(color).long).is_some();
        if board.occupied().len() as usize > self.set.pieces || cozy_chess::Color::ALL.into_iter().any(may_castle) {
            return None;
        }
        let (mut result, quiet) = (self.prober.result(board)?, u32::from(board.halfmove_clock()));
        if result.is_ne() && quiet > 0 {
            // A probe of distances that are not there makes the prober forget the results too.
            let has_distances = board.occupied().len() as usize <= self.set.pieces_with_distances;
            // The tables may count one ply too few.
            match quiet + has_distances.then(|| self.prober.plies_to_progress(board))?? {
                MOST_QUIET_PLIES => return None,
                plies if plies > MOST_QUIET_PLIES => result = Ordering::Equal,
                _ => {}
            }
        }
        let mover = position.side_to_move();
        Some(match result {
            Ordering::Equal => Outcome { winner: None, reason: "tablebase draw" },
            _ => {
                Outcome { winner: Some(if result.is_gt() { mover } else { mover.opponent() }), reason: "tablebase win" }
            }
        })
    }
}
