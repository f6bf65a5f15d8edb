//! Searching unpromising moves and nodes less deeply.
//!
//! A reduction only delays a discovery to a later iteration, but it delays it most for the quiet, odd-looking
//! moves that ordering puts last.

use super::game::{Game, MoveCode};
use super::history::HISTORY_LIMIT;
use super::node::Outlook;
use super::observer::{Deed, NodeType, Observer, Technique};
use super::{Node, Search};
use crate::settings::SearchSettings;

/// Reductions are summed in hundredths of a ply.
const PLY: i32 = 100;
/// Depths and move numbers beyond this share the table's last row and column.
const SIDE: usize = 64;

/// The basic late move reduction for each depth and move number.
#[derive(Clone)]
pub(super) struct Reductions(Box<[[i16; SIDE]; SIDE]>);

impl Reductions {
    pub(super) fn new(settings: &SearchSettings) -> Self {
        // libm gives the same logarithm on every platform, and so the same node counts.
        let logs: [f64; SIDE] = std::array::from_fn(|number| libm::log(number.max(1) as f64));
        let growth = f64::from(settings.lmr_growth);
        Self(Box::new(logs.map(|depth| logs.map(|number| settings.lmr_base as i16 + (growth * depth * number) as i16))))
    }

    fn at(&self, depth: i32, number: u32) -> i32 {
        self.0[(depth as usize).min(SIDE - 1)][(number as usize).min(SIDE - 1)].into()
    }
}

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Late move reductions: the later a quiet move is ordered, the less likely it is to beat alpha.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, node: &Node, outlook: &Outlook, slot: usize, number: u32) -> i32 {
        let settings = &self.memory.settings;
        let is_late = node.depth >= settings.lmr_min_depth && number as i32 > settings.lmr_full_moves;
        if !settings.lmr || !is_late || (node.is_pv() && !settings.lmr_pv) {
            return 0;
        }
        let for_node_type = match node.expected {
            NodeType::Pv => -settings.lmr_pv_relief,
            NodeType::Cut => settings.lmr_cut_node,
            NodeType::All => 0,
        };
        let for_trend = if outlook.improving == Some(false) { PLY / 2 } else { 0 };
        let history = self.memory.history.merit::<CLASSIC>(self.memory.context::<CLASSIC>(node.ply), slot);
        let for_history = -settings.lmr_history * history / HISTORY_LIMIT;
        let reduction = self.memory.reductions.at(node.depth, number) + for_node_type + for_trend + for_history;
        // Reducing the root's few moves saves little, and hides the very move that is looked for.
        let reduction = if node.ply == 0 { reduction * settings.lmr_root / 100 } else { reduction };
        // One full-width ply always remains, so that a quiet threat is still seen.
        (reduction / PLY).min(node.depth - 2).max(0)
    }

    /// Internal iterative reduction: a node that no earlier search found a move for is seldom important.
    #[inline(always)]
    pub(super) fn internal_reduction(&mut self, node: &Node, table_move: Option<MoveCode>) -> i32 {
        let settings = &self.memory.settings;
        let applies = self.uses().iir && self.uses().tt && node.ply > 0 && node.depth >= settings.iir_min_depth;
        let applies = applies && table_move.is_none() && node.expected != NodeType::All;
        let plies = i32::from(applies && !self.observer.forbids(Technique::Iir, Deed::Shorten(1)));
        if plies > 0 {
            self.observer.shortened(plies, Technique::Iir);
        }
        plies
    }
}
