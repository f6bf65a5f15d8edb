//! Any UCI chess engine as an [`Engine`](crate::Engine).

mod client;
mod cut;
mod info;
mod iterations;
mod options;
mod perft;
mod search;
mod spec;
mod told;

pub(crate) use spec::start;
