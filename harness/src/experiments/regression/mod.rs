//! Baselines, and checks against them.

mod advice;
mod baseline;
mod check_log;
mod destination;
mod forms;
mod judge;
mod layout;
mod outputs;
mod restore;
mod stored_position;
mod thresholds;

pub(crate) use baseline::{Baseline, Source};
pub(crate) use check_log::{CheckLog, current_commit};
pub(crate) use destination::Destination;
pub(crate) use forms::{FORMS, Form};
pub(crate) use judge::Check;

pub(crate) use thresholds::{Allowed, Thresholds, parse_threshold};
