//! Games between engines, and the Elo that they show.
//!
//! A job is a pair: one opening, played twice with the colours swapped. [`duel`] plays a match of two [`Player`]s.

mod adjudication;
mod effort;
mod engine_log;
mod game;
mod game_clock;
mod hall;
mod hosts;
mod import;
mod openings;
mod outputs;
mod plan;
mod play;
mod player;
mod rating;
mod remote;
mod standings;
mod tablebases;
mod venue;
mod viewer;

pub(crate) use adjudication::{Adjudication, ScoreRule};
pub(crate) use game::{GAMES, LOST_ON_TIME};
pub(crate) use hall::{Contestant, Table};
pub(crate) use import::Import;
pub(crate) use openings::{Arrangement, Book, Openings};
pub(crate) use outputs::{are_mirrored, has_faults, method, results, set_anchor, write_outputs};
pub(crate) use plan::Plan;
pub use play::{Duel, duel};
pub(crate) use play::{MAX_ENGINES, Tournament};
pub(crate) use player::Allowance;
pub use player::Player;
pub(crate) use rating::{parse_anchor, place_of};
pub(crate) use remote::{serve, workers};
pub(crate) use tablebases::Tablebases;
pub(crate) use venue::Bout;
