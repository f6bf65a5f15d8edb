//! `plybench report`.

use std::path::PathBuf;

use anyhow::Result;
use plybench_reports::{format, latex};

use super::finish;
use crate::runner::RunFolder;
use crate::runner::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A run folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// Also write each figure as PDF and each table as LaTeX in DIR/paper, and a document with their captions, DIR/paper.tex
    #[arg(long)]
    paper: bool,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let folder = RunFolder::reopen(&args.folder)?;
    if !args.paper {
        return finish(&folder);
    }
    let (status, documents) = latex::gather(|| finish(&folder));
    let status = status?;
    for (at, document) in documents.iter().enumerate() {
        let written = document.write()?;
        written.warnings.iter().for_each(|warning| warn!("{warning}"));
        if at == 0 {
            out!("{}", written.summary);
        }
    }
    if documents.len() > 1 {
        out!("The same is beside {} in its subfolders.", format::counted(documents.len() - 1, "more page"));
    }
    Ok(status)
}
