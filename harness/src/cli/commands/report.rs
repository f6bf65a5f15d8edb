//! `plybench report`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::finish;
use crate::cli::options::PaperArgs;
use crate::runner::{RunFolder, Status};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A run folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    #[command(flatten)]
    paper: PaperArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let has_page_of = |command: &&str| args.folder.join(command).with_extension("html").exists();
    if let Some(command) = ["tree", "trend"].into_iter().find(has_page_of).filter(|_| !RunFolder::is_at(&args.folder)) {
        let folder = args.folder.display();
        bail!("{folder} is not a run folder; to write it again, repeat `plybench {command}`, which also takes --paper");
    }
    finish(&RunFolder::reopen(&args.folder)?.for_paper(args.paper.paper))
}
