//! Engines on suites: the experiment behind `run`, and behind every command that compares searches.
//!
//! A [`Bench`] searches a [`PositionSet`] with each [`Contender`]. With a run folder the searches are journaled, and
//! [`write_outputs`] makes the tables, figures and page. `examples/own_engine.rs` does this for an engine of its own.

mod audit;
mod bench;
mod common;
mod engine_files;
mod forecast;
mod judgement;
mod lines;
mod measurement;
mod opinions;
mod outputs;
mod plan;
mod positions;
mod reading;
mod referee;
mod repeatability;
mod rows;
mod search;
mod specs;
mod suite_answer;
mod totals;
mod viewer;

pub use bench::{Bench, Contender};
pub(crate) use common::common_positions;
pub(crate) use engine_files::{Hashes, adopt_new_files, align_keys};
pub(crate) use forecast::refuse_endless;
pub(crate) use judgement::{Judgement, Loss};
pub(crate) use lines::{Lines, named_move, viewed_game};
pub use measurement::Measurement;
pub use outputs::write_outputs;
pub(crate) use outputs::{write_tables, write_tables_for_page};
pub use plan::Plan;
pub(crate) use plan::{Entrant, Order, searches_of_plan};
pub(crate) use plybench_reports::run::SuiteEntry;
pub use positions::PositionSet;
pub(crate) use reading::Reading;
pub(crate) use repeatability::Repeatability;
pub(crate) use search::line_texts;
pub(crate) use search::{SavedIteration, Search, Subject, milliseconds};
pub(crate) use specs::{build_variants, check_out, parse_spec, parse_stored_spec};
pub(crate) use suite_answer::SuiteAnswer;
pub(crate) use viewer::{SearchToView, ViewerBuilder};
