//! Baselines, and checks against them.

mod advice;
mod baseline;
mod check_log;
mod checked_commit;
mod destination;
mod forms;
mod judge;
mod layout;
mod outputs;
mod restore;
mod stored_position;
mod thresholds;

pub(crate) use baseline::{Baseline, Source};
pub(crate) use check_log::CheckLog;
pub(crate) use checked_commit::CheckedCommit;
pub(crate) use destination::Destination;
pub(crate) use forms::{FORMS, Form};
pub(crate) use judge::Check;

pub(crate) use thresholds::{Allowed, Thresholds, parse_threshold};
