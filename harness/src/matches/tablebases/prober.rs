//! Looking positions up, through pyrrhic-rs.

use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};
use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square};
use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

/// The library allows some probes from only one thread at a time. A game needs about one, so all take turns.
pub(super) struct Prober(Mutex<TableBases<Attacks>>);

impl Prober {
    pub(super) fn open(folders: &str) -> Result<Self> {
        let tables = TableBases::new(folders).map_err(|error| anyhow!("the tables cannot be opened ({error:?})"))?;
        Ok(Self(Mutex::new(tables)))
    }

    /// How the mover fares, just after a capture or pawn move. A win that takes over fifty moves is a draw.
    pub(super) fn result(&self, board: &Board) -> Option<Ordering> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, is_white) = parts(board);
        let tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let result = tables.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, passed, is_white);
        Some(match result.ok()? {
            WdlProbeResult::Win => Ordering::Greater,
            WdlProbeResult::Loss => Ordering::Less,
            _ => Ordering::Equal,
        })
    }

    /// The plies until the winner can force a capture, a pawn move or mate.
    pub(super) fn plies_to_progress(&self, board: &Board) -> Option<u32> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, is_white) = parts(board);
        let tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = tables.probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, 0, passed, is_white);
        let DtzProbeValue::DtzResult(root) = found.ok()?.root else { return None };
        Some(root.dtz.into())
    }
}

fn parts(board: &Board) -> ([u64; 8], u32, bool) {
    let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| board.pieces(piece).0);
    let ([white, black], mover) = (Color::ALL.map(|color| board.colors(color).0), board.side_to_move());
    let passed = board.en_passant().map_or(0, |file| Square::new(file, Rank::Sixth.relative_to(mover)) as u32);
    ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, mover == Color::White)
}

#[derive(Clone)]
struct Attacks;

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, square: u64) -> u64 {
        let color = if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        cozy_chess::get_pawn_attacks(Square::index(square as usize), color).0
    }

    fn knight_attacks(square: u64) -> u64 {
        cozy_chess::get_knight_moves(Square::index(square as usize)).0
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        cozy_chess::get_bishop_moves(Square::index(square as usize), BitBoard(occupied)).0
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        cozy_chess::get_rook_moves(Square::index(square as usize), BitBoard(occupied)).0
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(square, occupied) | Self::rook_attacks(square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        cozy_chess::get_king_moves(Square::index(square as usize)).0
    }
}
