//! `--paper`, for each command that can write its pages again.

use anyhow::Result;
use plybench_reports::{format, latex};

#[derive(Debug, clap::Args)]
pub(super) struct PaperArgs {
    /// Also write each figure as PDF and each table as LaTeX in DIR/paper, and a document with their captions, DIR/paper.tex
    #[arg(long)]
    paper: bool,
}

impl PaperArgs {
    /// Runs `write_pages`, and then writes their figures and tables for a paper, if that was asked for.
    pub(super) fn after<T>(&self, write_pages: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.paper {
            return write_pages();
        }
        let (result, documents) = latex::gather(write_pages);
        let result = result?;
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
        Ok(result)
    }
}
