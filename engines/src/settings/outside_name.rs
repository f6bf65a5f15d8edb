//! The techniques of outside engines, which are known only by the names in their trace files.

use std::sync::{Mutex, PoisonError};

use super::Technique;

/// Far more than all engines together have. Names are kept for good, so that a [`Technique`] stays a small copy.
const MOST_NAMES: usize = 4096;

static NAMES: Mutex<Vec<&'static str>> = Mutex::new(Vec::new());

/// What an outside engine calls one of its techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutsideName {
    index: u16,
    /// Whether it was seen to pass, which makes it that engine's null move.
    passes: bool,
}

impl OutsideName {
    pub(super) fn text(self) -> &'static str {
        NAMES.lock().unwrap_or_else(PoisonError::into_inner)[usize::from(self.index)]
    }
}

impl Technique {
    /// Ours, if `name` is the key of one, and otherwise an outside engine's. `None` once there are too many names.
    pub(crate) fn named(name: &str) -> Option<Self> {
        if let Some(&ours) = Self::ALL.iter().find(|ours| ours.key() == name) {
            return Some(ours);
        }
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let index = names.iter().position(|&known| known == name).unwrap_or(names.len());
        if index == names.len() && index < MOST_NAMES {
            names.push(name.to_owned().leak());
        }
        (index < MOST_NAMES).then_some(Self::Outside(OutsideName { index: index as u16, passes: false }))
    }

    /// This technique, known to make passes.
    pub(crate) fn passing(self) -> Self {
        if let Self::Outside(name) = self { Self::Outside(OutsideName { passes: true, ..name }) } else { self }
    }

    /// Whether it is null move pruning, under any name.
    pub fn is_null_move(self) -> bool {
        matches!(self, Self::NullMove | Self::Outside(OutsideName { passes: true, .. }))
    }
}
