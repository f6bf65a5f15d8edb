//! Engines that are other programs.
//!
//! [`Supervisor`] and [`Process`] know no protocol. They keep a program's faults from reaching plybench: no wait is
//! unbounded, no output can fill memory, and no process is left behind.

pub(crate) mod arguments;
mod cloudict;
mod group;
mod invocation;
mod launch;
mod options;
mod pin;
mod pipes;
mod process;
pub(crate) mod revision;
mod running;
mod saved_trace;
mod scratch;
mod streams;
mod supervisor;
mod trace_pipe;
mod uci;
mod watch;
mod xboard;

pub use invocation::change_spec_paths;
pub(crate) use invocation::{Invocation, Protocol};
pub(crate) use launch::Launch;
pub use process::Listener;
pub(crate) use process::Process;
pub(crate) use revision::Revision;
pub use revision::{Building, Parcel, Repository};
pub(crate) use supervisor::Supervisor;
pub(crate) use trace_pipe::through_pipe;
