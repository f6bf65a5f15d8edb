//! Writing a page, with its figures, its sub-pages and its links to them.

use std::mem::take;

use rayon::prelude::*;

use super::Output;
use crate::figure::Figure;
use crate::files::WriteError;
use crate::format::counted;
use crate::kit::latex;
use crate::page::{FIGURES, Links, Page, PageLink};

/// The page of a part. It waits for the page above it, whose name and title it links back to.
#[derive(Debug)]
pub(super) struct SubPage {
    output: Output,
    /// From the folder above to its own, with a slash at the end.
    way: String,
    name: &'static str,
    page: Page,
}

impl Output {
    /// Writes the page `name`, and its figures as SVG and PNG. It links to all that was written before it.
    pub fn page(&self, name: &'static str, page: Page) -> Result<(), WriteError> {
        let page = self.title.iter().fold(page, Page::titled);
        let Some((above, way)) = &self.above else { return self.write_page(name, page, self.ledger().page_above()) };
        let output = Self { above: None, ..self.clone() };
        above.contents().sub_pages.push(SubPage { output, way: way.clone(), name, page });
        Ok(())
    }

    /// Where the files for a paper are, in a sentence or two, once the page is written.
    pub fn paper_summary(&self) -> Vec<String> {
        self.contents().paper_summary.clone()
    }

    /// Writes a figure as SVG and PNG in `inner`, which is empty or ends in a slash.
    pub(crate) fn figure(&self, inner: &str, figure: &Figure) -> Result<(), WriteError> {
        let (svg, name) = (figure.to_svg(), format!("{inner}{}", figure.name()));
        let png = crate::figure::png(&svg).map_err(|cause| self.error(&format!("{name}.png"), cause))?;
        self.write(&format!("{name}.svg"), svg)?;
        self.write(&format!("{name}.png"), png)
    }

    fn write_page(&self, name: &str, page: Page, above: Option<PageLink>) -> Result<(), WriteError> {
        let (page, sub_pages) = (page.with_partial_figures(), take(&mut self.contents().sub_pages));
        if self.is_for_paper {
            self.ledger().inspect(latex::DOCUMENT)?;
            let more = format!("The same is beside {} in its subfolders.", counted(sub_pages.len(), "more page"));
            let summary = page.document().write(self)?;
            self.contents().paper_summary =
                [summary].into_iter().chain((!sub_pages.is_empty()).then_some(more)).collect();
        }
        // Drawing the PNG files is the slowest part of most reports.
        page.figures_with_files().par_iter().try_for_each(|figure| self.figure(FIGURES, figure))?;

        let mut files = self.contents().files.clone();
        files.retain(|file| file != name && !sub_pages.iter().any(|sub_page| file.starts_with(&sub_page.way)));
        let below = sub_pages.iter().map(|it| PageLink::new(format!("{}{}", it.way, it.name), it.page.title()));
        let links = Links::new(above, below.collect(), files);
        sub_pages.into_par_iter().try_for_each(|sub_page| sub_page.write(name, page.title()))?;
        self.write(name, page.html(self.terms, &links))
    }
}

impl SubPage {
    fn write(self, name_above: &str, title_above: &str) -> Result<(), WriteError> {
        let above = PageLink::new("../".repeat(self.way.matches('/').count()) + name_above, title_above);
        self.output.ledger().note_page_above(above.clone())?;
        self.output.write_page(self.name, self.page, Some(above))
    }
}
