//! What the pages share that step through something on a board.

use super::Page;

impl Page {
    /// Gives the scripts added after it the classes `Board` and `Stepper`, and the layout of `stepping.css`.
    #[must_use]
    pub(crate) fn stepping(self) -> Self {
        self.board().style(include_str!("stepping.css")).script(include_str!("stepping.js"))
    }
}
