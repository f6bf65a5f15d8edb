//! What the readers of plybench's own file formats share.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};

/// Fails if the file or line at `place` states a format version after the `known` one.
pub(crate) fn refuse_newer(place: impl Display, stated: Option<u64>, known: u64) -> Result<()> {
    if let Some(format) = stated.filter(|&format| format > known) {
        bail!("{place} has format {format}, newer than the {known} that this plybench reads; upgrade it");
    }
    Ok(())
}

/// `file:line` of the byte at `offset` in the file's `text`.
pub(crate) fn place(file: &Path, text: &str, offset: usize) -> String {
    format!("{}:{}", file.display(), 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
}

/// A TOML error as `file:line: cause`.
pub(crate) fn toml_error(file: &Path, text: &str, error: &toml::de::Error) -> Error {
    anyhow!("{}: {}", place(file, text, error.span().map_or(0, |span| span.start)), error.message())
}
