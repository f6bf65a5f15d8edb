//! Games between engines, and the Elo that they show.
//!
//! A job is a pair: one opening, played twice with the colours swapped. Other commands use [`duel`].

mod adjudication;
mod game;
mod openings;
mod outputs;
mod plan;
mod play;
mod player;
mod standings;
mod stats;
mod time_control;

pub(crate) use adjudication::{Adjudication, ScoreRule};
pub(crate) use openings::Book;
pub(crate) use outputs::{rebuild, sprt_state, strength};
pub(crate) use plan::Plan;
pub(crate) use play::{Tournament, duel};
pub(crate) use player::{Allowance, Player};
pub(crate) use stats::{EloModel, Pentanomial, Sprt};
pub(crate) use time_control::TimeControl;
