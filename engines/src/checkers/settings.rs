//! The presets of checkers, and the settings that only it has.

use crate::Preset;
use crate::settings::declare_settings;

declare_settings! {
    /// The guard of null move, and the evaluation's weights in thousandths of a man.
    CheckersSettings {
        /// With `nmp.pawn_guard`: never pass with fewer safe steps than this. A step is safe if the piece cannot then be taken.
        "nmp.safe_steps" safe_steps: i32 = 3, 0..=12;
        /// Count more than the men and kings.
        "eval.positional" positional: bool = true;
        /// A king, in thousandths of a man, as are the weights below.
        "eval.king" king: i32 = 1899, 1000..=2000;
        /// Having the move.
        "eval.turn" turn: i32 = 26, -200..=200;
        /// Each man on its first row, while the opponent has men to crown.
        "eval.back_row" back_row: i32 = 208, -400..=400;
        /// More for the two that guard that row best: 1 and 3, or 30 and 32.
        "eval.bridge" bridge: i32 = 238, -400..=400;
        /// Each row that a man has advanced, on a full board.
        "eval.advance_early" advance_early: i32 = -91, -100..=100;
        /// The same on an empty board.
        "eval.advance_late" advance_late: i32 = 47, -100..=100;
        /// Each man on the eight central squares.
        "eval.centre" centre: i32 = 6, -200..=200;
        /// Each man with a piece of its side behind it.
        "eval.support" support: i32 = 62, -200..=200;
        /// Each man with a short, free path to the last row.
        "eval.runaway" runaway: i32 = 323, -600..=600;
        /// Each safe step.
        "eval.mobility" mobility: i32 = 48, -200..=200;
        /// Each man that one wing has more than the other.
        "eval.lopsided" lopsided: i32 = -66, -200..=200;
        /// Each king on the eight central squares.
        "eval.king_centre" king_centre: i32 = 147, -400..=400;
        /// Each piece of a lead, on an empty board, so that the leader exchanges.
        "eval.exchange" exchange: i32 = 990, -1000..=1000;
        /// Each step from a king of the leader to the nearest enemy.
        "eval.distance" distance: i32 = -67, -200..=200;
    }
}

pub(super) const PRESETS: [Preset; 7] = [
    // ProbCut is off, but has this game's fit.
    Preset::undated(
        "minimax",
        None,
        "full width, no quiescence",
        "probcut.slope=99,probcut.offset=-1,probcut.sigma=31",
    ),
    Preset::undated(
        "alphabeta",
        Some("minimax"),
        "alpha-beta in generation order, following captures and crownings at the horizon",
        "alphabeta=true,quiescence=true",
    ),
    Preset::undated(
        "ordered",
        Some("alphabeta"),
        "+ move ordering",
        "ordering=true,ordering.history=true,twofold=true,aspiration=true",
    ),
    Preset::undated(
        "tt",
        Some("ordered"),
        "+ transposition table",
        "tt=true,tt.entries=393216,pvs=true,mate_distance=true",
    ),
    Preset::undated("nmp", Some("tt"), "+ null move pruning", "nmp=true"),
    Preset::undated(
        "lmr",
        Some("nmp"),
        "+ late move reductions",
        "lmr=true,lmr.base=75,lmr.growth=50,lmr.full_moves=2",
    ),
    Preset::undated(
        "modern",
        Some("lmr"),
        "+ pruning by the static value",
        "rfp=true,rfp.margin=30,futility=true,futility.margin=30",
    ),
];
