//! Where a report is written. Every file of every report goes through an [`Output`].

mod ledger;
mod pages;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ledger::Ledger;
use pages::SubPage;
use serde::Serialize;

use crate::files::{self, AtomicFile, WriteError};
use crate::page::Term;
use crate::{CsvFile, Record, Table};

/// The folder of a report, with what its page needs to know: the files and sub-pages to link to, the terms to explain,
/// and whether it is for a paper too.
///
/// It never overwrites a file that plybench did not write. Write the [`page`](Self::page) last, as that links to the rest.
#[derive(Clone, Debug)]
pub struct Output {
    folder: PathBuf,
    terms: &'static [Term],
    is_for_paper: bool,
    title: Option<String>,
    /// The report that this is a part of, and the way from its folder to this one.
    above: Option<(Box<Self>, String)>,
    contents: Arc<Mutex<Contents>>,
}

/// What has been written so far.
#[derive(Debug, Default)]
struct Contents {
    files: BTreeSet<String>,
    sub_pages: Vec<SubPage>,
    /// Where the files for a paper are, in a sentence or two.
    paper_summary: Vec<String>,
}

impl Output {
    /// The report in `folder`, whose pages explain `terms` beside the general ones. Nothing is written yet.
    pub fn new(folder: impl Into<PathBuf>, terms: &'static [Term]) -> Self {
        Self { folder: folder.into(), terms, is_for_paper: false, title: None, above: None, contents: Arc::default() }
    }

    /// Whether each page also gets its figures as PDF and its tables as LaTeX.
    #[must_use]
    pub fn for_paper(self, is_for_paper: bool) -> Self {
        Self { is_for_paper, ..self }
    }

    /// With this title in place of its page's own, for a part whose purpose only the whole report knows.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// A part of this report, in the folder `name` inside this one.
    pub fn part(&self, name: &str) -> Self {
        let above = Some((Box::new(self.clone()), format!("{name}/")));
        Self { above, ..Self::new(self.folder.join(name), self.terms).for_paper(self.is_for_paper) }
    }

    /// Declares that the whole folder was made by plybench. This matters only if the folder has no ledger yet.
    pub fn claim_folder(&self) -> Result<(), WriteError> {
        self.ledger().adopt_folder()
    }

    /// Declares that the files named after `page` are plybench's, if it wrote that page and the ledger does not know it.
    pub fn claim_page(&self, page: &str) -> Result<(), WriteError> {
        self.ledger().adopt_page(page)
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Starts the file `name`, which appears on [`OutputFile::commit`].
    pub fn create(&self, name: &str) -> Result<OutputFile, WriteError> {
        let file = AtomicFile::create(&self.folder.join(name))?;
        Ok(OutputFile { output: self.clone(), name: name.to_owned(), file, checksum: crc32fast::Hasher::new() })
    }

    /// Writes the file `name`.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let mut file = self.create(name)?;
        file.write_all(content.as_ref()).map_err(|cause| self.error(name, cause))?;
        file.commit()
    }

    /// Writes a value as indented JSON.
    pub fn json(&self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<(), WriteError> {
        self.write(name, files::to_json(value).map_err(|cause| self.error(name, cause))?)
    }

    /// Like [`json`](Self::json), for a struct that gains a first field, `format`.
    pub(crate) fn versioned_json(&self, name: &str, format: u32, value: &impl Serialize) -> Result<(), WriteError> {
        #[derive(Serialize)]
        struct Versioned<T> {
            format: u32,
            #[serde(flatten)]
            value: T,
        }
        self.json(name, &Versioned { format, value })
    }

    /// Writes a table as CSV.
    pub fn table(&self, name: &str, table: &Table) -> Result<(), WriteError> {
        self.write(name, table.to_csv())
    }

    /// Writes records as CSV.
    pub fn csv<'a, R: Record + 'a>(&self, name: &str, rows: impl IntoIterator<Item = &'a R>) -> Result<(), WriteError> {
        let mut file = CsvFile::create(self, name)?;
        rows.into_iter().try_for_each(|row| file.push(row))?;
        file.finish()
    }

    /// Removes a file that the results no longer support, if plybench wrote it.
    pub fn remove(&self, name: &str) -> Result<(), WriteError> {
        self.ledger().remove(name)
    }

    /// Has the page link to a file that something else writes, such as a journal.
    pub fn mention(&self, name: &str) {
        self.contents().files.insert(name.to_owned());
        // A part may have no page of its own.
        if let Some((above, way)) = &self.above {
            above.mention(&format!("{way}{name}"));
        }
    }

    pub(crate) fn error(&self, name: &str, cause: impl Into<io::Error>) -> WriteError {
        WriteError::new(&self.folder.join(name), cause)
    }

    fn ledger(&self) -> Ledger<'_> {
        Ledger::of(&self.folder)
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file of an [`Output`] that is being written. It is not buffered.
#[derive(Debug)]
pub struct OutputFile {
    output: Output,
    name: String,
    file: AtomicFile,
    checksum: crc32fast::Hasher,
}

impl OutputFile {
    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<(), WriteError> {
        self.output.ledger().make_way(&self.name, self.checksum.finalize())?;
        self.file.commit()?;
        self.output.mention(&self.name);
        Ok(())
    }

    /// The error for a write to it that failed.
    pub fn error(&self, cause: impl Into<io::Error>) -> WriteError {
        self.output.error(&self.name, cause)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.checksum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
