//! Chess: cozy-chess's rules, plus the draws and notations that it lacks.

mod castling;
pub(crate) mod epd;
mod fen;
mod notation;
mod perft;
pub(crate) mod pgn;
mod position;

pub use perft::perft;
pub use position::{Position, insufficient_material, repetition_key};

/// A Connect6 record would otherwise read as one long comment, with no clue to the mistake.
fn refuse_connect6(name: &str, text: &str) -> Result<(), crate::ReadError> {
    if ["(;", "{[C6]"].iter().any(|start| text.trim_start().starts_with(start)) {
        return Err(crate::ReadError::new(name, "a Connect6 record, but the game chosen is chess"));
    }
    Ok(())
}
