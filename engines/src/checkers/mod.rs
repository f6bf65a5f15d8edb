//! Checkers for the search. Its rules and board are those of `plybench_positions`.

mod entry;
mod evaluation;
mod game;
mod settings;
#[cfg(test)]
mod tests;

pub(crate) use entry::ENTRY;
pub(crate) use game::CheckersGame;
pub(crate) use settings::CheckersSettings;
