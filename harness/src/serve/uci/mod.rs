//! Our engines as UCI engines, for `plybench uci` and the `plybench-engine` binary.

mod go;
mod options;
mod search;
mod session;

use anyhow::{Result, ensure};
pub(crate) use options::spsa_lines;
use plybench_engines::Spec;
use plybench_positions::GameKind;
pub(crate) use session::serve;

pub(crate) const DEFAULT_ENGINE: &str = "modern";

pub(crate) fn own_engine(text: &str) -> Result<Spec> {
    let spec = Spec::parse(text, GameKind::Chess)?;
    ensure!(!spec.is_outside(), "`{text}` is an outside engine; this command takes a preset or a TOML file");
    ensure!(spec.time_control().is_none(), "`{text}`: the interface keeps the clock, so `tc=` has no use here");
    Ok(spec)
}
