//! Settings: each is declared once, and every way to read or list it derives from that.

mod declare;
mod search;

pub use declare::{Setting, SettingKind};
pub(crate) use declare::{SettingGroup, SettingValue, declare_choice, declare_settings};
pub(crate) use search::{Replacement, SearchSettings};
