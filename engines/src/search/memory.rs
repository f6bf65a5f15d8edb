//! The settings and tables of a search, kept from one position to the next.

use super::correction::Corrections;
use super::game::{Candidate, MoveCode};
use super::history::History;
use super::lines::BestLines;
use super::reductions::Reductions;
use super::switches::Switches;
use super::table::Table;
use super::value::MAX_PLY;
use crate::Failure;
use crate::instructions::Instructions;
use crate::settings::SearchSettings;

#[derive(Clone)]
pub(super) struct Memory {
    pub(super) settings: SearchSettings,
    pub(super) switches: Switches,
    /// Below this depth neither ProbCut, MultiCut nor the test of a singular move applies.
    pub(super) least_depth_for_trials: i32,
    pub(super) instructions: Instructions,
    pub(super) table: Table,
    pub(super) history: History,
    pub(super) corrections: Corrections,
    pub(super) reductions: Reductions,
    pub(super) lines: BestLines,
    pub(super) frames: [Frame; MAX_PLY + 2],
    /// The move lists of all open nodes, stacked, so that no node allocates.
    pub(super) moves: Vec<Candidate>,
    /// The history slots of the quiet moves that each open node has tried, stacked likewise.
    pub(super) tried_quiets: Vec<usize>,
}

/// What a node leaves for the nodes below and beside it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) static_value: Option<i32>,
    /// The history slot of the move being searched; `None` for a pass.
    pub(super) played_slot: Option<usize>,
    pub(super) killers: [MoveCode; 2],
}

impl Frame {
    const EMPTY: Self = Self { static_value: None, played_slot: None, killers: [MoveCode::NONE; 2] };
}

impl Memory {
    pub(super) fn new(
        settings: &SearchSettings,
        history_slots: usize,
        instructions: Instructions,
    ) -> Result<Self, Failure> {
        let mut settings = settings.clone();
        // Narrow windows mean nothing to a search that never cuts.
        settings.pvs &= settings.alphabeta;
        settings.aspiration &= settings.alphabeta;
        settings.quiescence_tt &= settings.tt;
        settings.singular &= settings.tt && settings.ordering;
        settings.history &= settings.ordering;
        settings.continuation &= settings.history;
        let trial_depths = [
            settings.probcut.then_some(settings.probcut_min_depth),
            settings.multicut.then_some(settings.multicut_min_depth),
            settings.singular.then_some(settings.singular_min_depth),
        ];
        Ok(Self {
            least_depth_for_trials: trial_depths.into_iter().flatten().min().unwrap_or(i32::MAX),
            switches: Switches::of(&settings),
            instructions,
            table: Table::new(if settings.tt { settings.tt_entries as usize } else { 1 }, settings.tt_replacement)?,
            history: History::new(history_slots, settings.continuation),
            corrections: Corrections::new(settings.correction),
            reductions: Reductions::new(&settings),
            lines: BestLines::new(),
            frames: [Frame::EMPTY; MAX_PLY + 2],
            moves: Vec::with_capacity(32 * MAX_PLY),
            tried_quiets: Vec::with_capacity(32 * MAX_PLY),
            settings,
        })
    }

    #[inline(always)]
    pub(super) fn uses<const CLASSIC: bool>(&self) -> &Switches {
        if CLASSIC { &Switches::CLASSIC } else { &self.switches }
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
        self.corrections.clear();
    }

    pub(super) fn begin_search(&mut self) {
        self.table.begin_search();
        self.lines.forget();
        self.frames.fill(Frame::EMPTY);
    }
}
