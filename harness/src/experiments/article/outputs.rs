//! What derives from the journals in a reproduction's folder.

use anyhow::Result;
use plybench_reports::article::ArticleReport;
use plybench_reports::format;

use super::evidence::Evidence;
use super::{Reproduction, claims, misses, pictures};
use crate::experiments::{Report, Summary};
use crate::measure;
use crate::runner::{RunFolder, shell_word};

impl Report for Reproduction {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let evidence = Evidence::read(folder, &self)?;
        let ladder = measure::write_tables_for_page(folder, &self.ladder)?;
        let report = ArticleReport {
            misses: if ladder.partial.is_none() { misses::find(&evidence.ladder, &evidence.settings) } else { vec![] },
            ladder,
            claims: claims::judge(&evidence),
            trees: pictures::saved(folder.path()),
            remarks: remarks(&evidence, folder),
            controls: evidence.controlled,
        };
        report.write(folder.output())?;
        Ok(Summary::new(evidence.status).line(report).page(folder.path()))
    }
}

/// What has not been measured.
fn remarks(evidence: &Evidence, folder: &RunFolder) -> Vec<String> {
    let unfinished = (!evidence.unfinished.is_empty()).then(|| {
        let (stages, path) = (format::list(&evidence.unfinished), shell_word(&folder.path().to_string_lossy()));
        format!("Unfinished: {stages}. The same command with --out {path} resumes the run.")
    });
    let left = (!evidence.is_full).then(|| "Claims 15, 16 and 19 to 21 need matches, which --full plays.".to_owned());
    [evidence.ladder.partial_note(), unfinished, left].into_iter().flatten().collect()
}
