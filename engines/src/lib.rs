//! One game-tree search whose techniques are settings, its presets, and adapters for outside engines.
//!
//! ```
//! use plybench_engines::{Control, Limits, Spec};
//! use plybench_positions::{GameKind, Position};
//!
//! let mut engine = Spec::parse("minimax", GameKind::Chess)?.build()?;
//! let analysis = engine.analyse(&Position::start(GameKind::Chess), &Limits::depth(3), Control::default())?;
//! assert_eq!(analysis.nodes, Some(21 + 421 + 9323));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! These keep working from release to release:
//!
//! | To | Use |
//! |---|---|
//! | make an engine from its description | [`Spec`] |
//! | search with it, or be one | [`Engine`], with [`Limits`], [`Control`], [`Analysis`] and [`Failure`] |
//! | search a game of your own | [`search::Game`] and [`search::Searcher`] |
//!
//! The other items serve plybench's own commands, scripts and benchmarks, and change with them.

mod cache;
mod checkers;
mod chess;
pub mod connect6;
pub mod cpu;
mod engine;
mod entry;
mod instructions;
mod limits;
mod observe;
mod outside;
pub mod quantity;
pub mod search;
mod settings;
mod spec;
pub mod spec_text;
mod threads;
mod time_control;
pub mod tuning;
pub mod workloads;

pub use cache::cache_folder;
pub use engine::{Analysis, Control, Engine, Failure, FailureKind, Iteration, Perft, Score};
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use observe::trace_file::TRACE_VARIABLE;
pub use observe::{
    Anatomy, Arrival, Avoided, Counts, Recording, Repeater, Shortcut, TechniqueCounts, Trace, TraceNode, Undone, Visit,
};
pub use outside::{Building, Listener, Parcel, Repository, change_spec_paths};
pub use search::{Attempt, NodeType};
pub use settings::{ArticleValue, Preset, Setting, SettingKind, SpecError};
pub use spec::{Spec, TraceFile, presets, settings};
pub use threads::threads;
pub use time_control::TimeControl;

/// A hash of the source of this crate and of the games' rules. Two builds with the same hash have the same search.
pub const SOURCE_HASH: &str = env!("SOURCE_HASH");
