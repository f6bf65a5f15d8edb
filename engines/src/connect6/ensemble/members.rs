//! Which of the four searchers take part.

use std::fmt;

use super::SEARCHERS;
use crate::settings::{SettingKind, SettingValue};

/// One of the four, in the order of [`SEARCHERS`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Member {
    Dfs,
    Minimax,
    Alphabeta,
    Net,
}

impl Member {
    pub(super) fn name(self) -> &'static str {
        SEARCHERS[self as usize]
    }
}

/// At least one of [`SEARCHERS`], written as `dfs+alphabeta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Members([bool; SEARCHERS.len()]);

impl Members {
    pub(crate) const ALL: Self = Self([true; SEARCHERS.len()]);

    /// The quickest first, so that on few threads alpha-beta has whatever time the others leave.
    pub(super) fn in_starting_order(self) -> impl Iterator<Item = Member> {
        let order = [Member::Net, Member::Dfs, Member::Minimax, Member::Alphabeta];
        order.into_iter().filter(move |&member| self.0[member as usize])
    }
}

impl fmt::Display for Members {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = SEARCHERS.into_iter().zip(self.0).filter_map(|(name, is_in)| is_in.then_some(name));
        f.write_str(&names.collect::<Vec<_>>().join("+"))
    }
}

impl SettingValue for Members {
    fn kind(_: &[i64]) -> SettingKind {
        SettingKind::Subset(&SEARCHERS)
    }

    fn read(text: &str, _: &[i64]) -> Result<Self, String> {
        let mut members = [false; SEARCHERS.len()];
        for word in text.split('+') {
            let index = SEARCHERS.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
            let index = index.filter(|&index| !members[index]);
            members[index.ok_or_else(|| format!("some of {}, each once, joined by +", SEARCHERS.join(", ")))?] = true;
        }
        Ok(Self(members))
    }
}
