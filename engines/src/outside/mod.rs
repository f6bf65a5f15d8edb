//! Engines that are other programs.
//!
//! [`Supervisor`] and [`Process`] know no protocol. They keep a program's faults from reaching plybench: no wait is
//! unbounded, no output can fill memory, and no process is left behind.

mod family;
mod launch;
mod process;
mod streams;
mod supervisor;
mod uci;

pub(crate) use launch::{Launch, find_program};
pub(crate) use process::Process;
pub(crate) use supervisor::Supervisor;
pub(crate) use uci::UciSpec;
