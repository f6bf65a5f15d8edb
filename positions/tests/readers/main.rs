//! The chess readers, through the public interface.

mod epd;
mod pgn;
mod properties;
