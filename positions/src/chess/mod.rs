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
