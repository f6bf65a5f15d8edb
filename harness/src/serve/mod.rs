//! Our engines as UCI engines, for `plybench uci`, `plybench bench` and the `plybench-engine` binary.

mod bench;
mod go;
mod options;
mod search;
mod session;

use anyhow::{Result, bail, ensure};
pub(crate) use bench::bench;
pub(crate) use options::spsa_lines;
use plybench_engines::{Limits, Spec};
use plybench_positions::GameKind;
pub(crate) use session::serve;

use crate::options::values;
use crate::status::Status;

/// The engine served when none is named.
pub(crate) const DEFAULT_ENGINE: &str = "modern";

/// Reads the SPEC of one of our own chess engines.
pub(crate) fn own_engine(text: &str) -> Result<Spec> {
    let spec = Spec::parse(text, GameKind::Chess)?;
    ensure!(!spec.is_outside(), "`{text}` is an outside engine; this command takes a preset or a TOML file");
    Ok(spec)
}

/// The whole command line of `plybench-engine`.
pub(crate) fn engine_binary(arguments: &[String]) -> Result<Status> {
    let spec = own_engine(DEFAULT_ENGINE)?;
    match arguments.iter().flat_map(|argument| argument.split_whitespace()).collect::<Vec<_>>()[..] {
        [] | ["uci"] => serve(spec)?,
        ["bench"] => bench(&spec, None)?,
        ["bench", depth] => bench(&spec, Some(Limits::depth(values::depth(depth).map_err(anyhow::Error::msg)?)))?,
        ["spsa"] => spsa_lines(&spec).iter().for_each(|line| out!("{line}")),
        _ => bail!("usage: plybench-engine [bench [DEPTH] | spsa]; with no argument it speaks UCI"),
    }
    Ok(Status::Done)
}
