//! The progress bar. It is drawn on stderr, and only if that is a terminal.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use crate::console::BARS;

/// A bar that clears itself when dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// A bar over `total` jobs, of which an earlier process did `resumed`.
    pub(crate) fn new(label: &str, resumed: usize, total: usize) -> Self {
        // Jobs differ too much in length for indicatif's estimate, which follows the last few seconds.
        let time_left = move |state: &ProgressState, text: &mut dyn Write| {
            let (done, left) = (state.pos().saturating_sub(resumed as u64), (total as u64).saturating_sub(state.pos()));
            if let Ok(time) = Duration::try_from_secs_f64(state.elapsed().as_secs_f64() * left as f64 / done as f64) {
                let _ = write!(text, ", {:#} left", HumanDuration(time));
            }
        };
        let style = ProgressStyle::with_template("{prefix} [{bar:24}] {pos}/{len} in {elapsed}{time_left} {wide_msg}")
            .expect("the template is valid")
            .with_key("time_left", time_left)
            .progress_chars("=> ");
        let bar = BARS.add(ProgressBar::new(total as u64)).with_style(style).with_prefix(label.to_owned());
        Self(bar.with_position(resumed as u64))
    }

    /// Counts a finished job.
    pub(crate) fn advance(&self) {
        self.0.inc(1);
    }

    /// Shows a running figure, such as a match's score, beside the bar.
    pub(crate) fn show(&self, message: String) {
        self.0.set_message(message);
    }

    pub(super) fn redraw(&self) {
        self.0.tick();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        BARS.remove(&self.0);
    }
}
