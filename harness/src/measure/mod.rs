//! Engines on suites: the experiment behind `run`, and behind every command that compares searches.
//!
//! ```text
//! let positions = PositionSet::load(&args.suites, game, &args.input)?;
//! let bench = Bench::new(Contender::each(specs, limits), &positions)?;
//! let folder = RunFolder::open(bench.plan(), args.run.out.as_deref(), args.shard.shard)?;
//! let measurement = bench.run(Some(&folder), &args.run)?;
//! let report = write_outputs(&folder, bench.plan())?;
//! ```
//!
//! A command with an experiment of its own holds a [`Plan`] in it, and takes its job count from that.

mod bench;
mod forecast;
mod measurement;
mod outputs;
mod plan;
mod positions;
mod rows;
mod search;
mod shared;
mod tally;

pub(crate) use bench::{Bench, Contender};
pub(crate) use forecast::refuse_endless;
pub(crate) use measurement::Measurement;
pub(crate) use outputs::{write_outputs, write_rows, write_tables};
pub(crate) use plan::{Entrant, Order, Plan, SuiteEntry};
pub(crate) use positions::{PositionSet, show_diagnostics};
pub(crate) use search::{Search, Step, Subject, milliseconds};
pub(crate) use shared::{Milestone, SharedPosition};
