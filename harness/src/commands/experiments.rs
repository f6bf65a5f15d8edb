//! What `compare`, `sweep` and `ablate` share.

use std::fmt::Display;
use std::path::Path;

use plybench_positions::GameKind;

use crate::console::point_to_report;
use crate::measure::Measurement;

/// The depth without a limit: deep enough for pruning to show, and quick without it.
pub(super) fn usual_depth(game: GameKind) -> u32 {
    if game == GameKind::Chess { 6 } else { 3 }
}

/// Prints a result, whether it is partial, and where its page is.
pub(super) fn announce(result: &impl Display, measurement: &Measurement, folder: &Path) {
    let plan = &measurement.plan;
    let setup = format!("On {}, {}", plan.describe_suites(), plan.describe_limits());
    out!("{}\n\n{result}\n", plybench_reports::format::one_line(&setup));
    if let Some(note) = measurement.partial_note() {
        out!("{note}");
    }
    point_to_report(folder);
}
