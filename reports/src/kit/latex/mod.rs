//! A page's figures and tables as files for a paper, and a two-column document that includes them all.

mod caption;
mod float;
mod phrase;
mod tabular;

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;

use float::Float;
use phrase::Phrase;

use crate::figure::{Figure, Span};
use crate::files::{self, WriteError};
use crate::{Table, format};

/// The folder of the figures and tables.
const FOLDER: &str = "paper";
const LONGEST_NAME: usize = 60;
/// LaTeX gives up when about 50 floats wait for a page.
const MOST_WAITING: usize = 40;

thread_local! {
    /// The documents so far, during [`gather`]. Each kind of report builds and writes its pages in one private step.
    static GATHERED: RefCell<Option<Vec<Document>>> = const { RefCell::new(None) };
}

/// The result of `write_pages`, and a document for each page that it wrote on this thread, the topmost first.
pub fn gather<T>(write_pages: impl FnOnce() -> T) -> (T, Vec<Document>) {
    GATHERED.set(Some(Vec::new()));
    let result = write_pages();
    let mut documents = GATHERED.take().unwrap_or_default();
    documents.sort_by_key(|document| document.folder.components().count());
    (result, documents)
}

/// Adds the document of a page, if documents are being gathered.
pub(crate) fn offer(document: impl FnOnce() -> Document) {
    GATHERED.with_borrow_mut(|gathered| gathered.as_mut().map(|documents| documents.push(document())));
}

/// What a page has for a paper.
#[derive(Debug)]
pub struct Document {
    /// The folder of the page.
    pub(crate) folder: PathBuf,
    pub(crate) title: String,
    pub(crate) paragraphs: Vec<String>,
    pub(crate) exhibits: Vec<Exhibit>,
}

#[derive(Debug)]
pub(crate) enum Exhibit {
    Figure(Figure),
    Table(CaptionedTable),
}

#[derive(Debug)]
pub(crate) struct CaptionedTable {
    /// The words to name its file after.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) notes: Vec<String>,
    pub(crate) table: Table,
}

/// What [`Document::write`] has done.
#[derive(Debug)]
pub struct Written {
    /// Where the files are, in a sentence.
    pub summary: String,
    /// One for each figure that is too large for a page.
    pub warnings: Vec<String>,
}

impl Document {
    /// Writes, beside the page, each figure and table in `paper/`, and `paper.tex`, which has their captions.
    pub fn write(&self) -> Result<Written, WriteError> {
        let mut shelf = Shelf { folder: self.folder.join(FOLDER), taken: HashSet::new() };
        let mut floats = Vec::new();
        for exhibit in &self.exhibits {
            floats.extend(exhibit.write(&mut shelf)?);
        }
        floats.sort_by_key(|float| !float.is_figure());
        let path = shelf.folder.with_extension("tex");
        files::write(&path, self.to_latex(&floats))?;

        let figures = floats.iter().filter(|float| float.is_figure()).count();
        let (figures, tables) = (format::counted(figures, "figure"), format::counted(floats.len() - figures, "table"));
        let (folder, path) = (shelf.folder.display(), path.display());
        Ok(Written {
            summary: format!("For a paper: {figures} and {tables} in {folder}, with their captions in {path}"),
            warnings: floats.iter().filter_map(|float| float.warning(&shelf.folder)).collect(),
        })
    }

    fn to_latex(&self, floats: &[Float]) -> String {
        // The title's letters are up to twice as wide as a table's, and those of the text half as wide again.
        let set = |text: &str, enlarged: f64| Phrase::new(text).to_latex(Span::Column.width() / enlarged);
        let mut latex = format!("{}\\section*{{{}}}\n\n", include_str!("opening.tex"), set(&self.title, 2.0));
        latex.extend(self.paragraphs.iter().map(|text| set(text, 1.5) + "\n\n"));
        for batch in floats.chunk_by(|a, b| a.is_figure() == b.is_figure()).flat_map(|group| group.chunks(MOST_WAITING))
        {
            latex.extend(batch.iter().map(Float::to_string));
            latex += "\\clearpage\n\n";
        }
        latex + "\\end{document}\n"
    }
}

/// The folder of the figures and tables, where no two get the same name.
struct Shelf {
    folder: PathBuf,
    taken: HashSet<String>,
}

impl Shelf {
    /// Writes a file that is named after the first clause of `words`, and returns its name without the extension.
    fn put(&mut self, words: &str, extension: &str, content: impl AsRef<[u8]>) -> Result<String, WriteError> {
        let words = deunicode::deunicode(words.split(", ").next().unwrap_or(words)).to_lowercase().replace('\'', "");
        let words = words.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-");
        stem.truncate(LONGEST_NAME);
        let stem = if stem.is_empty() { "untitled" } else { stem.trim_end_matches('-') };
        let (mut name, mut number) = (stem.to_owned(), 1);
        while !self.taken.insert(format!("{name}.{extension}")) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        files::write(&self.folder.join(format!("{name}.{extension}")), content)?;
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::figure::{Canvas, Heading, Text};
    use crate::page::{Page, Section};
    use crate::row;

    fn page(figure_width: f64) -> Page {
        let mut canvas = Canvas::new(figure_width, 20.0);
        canvas.text((0.0, 10.0), Text::new("text"));
        let figure = Figure::new("plot", Heading::new("A & B").subtitle("50% of it"), &[], canvas);
        let table = || Table::new(["engine"]).rows([row!["a_b"]]);
        let section = Section::new("The engine's Итог").figure(figure).prose("Before.").table(table()).note("After.");
        Page::new("Title").notice("Partial run.").section(section.table(table()))
    }

    #[test]
    fn each_page_that_is_written_gets_its_figures_and_tables_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &str| page(100.0).write(&folder.path().join(file)).unwrap();
        write("earlier/report.html");
        let (_, documents) = gather(|| ["pair-1/report.html", "report.html"].map(write));
        let folders: Vec<_> = documents.iter().map(|it| it.folder.strip_prefix(folder.path()).unwrap()).collect();
        assert_eq!(folders, ["", "pair-1"].map(std::path::Path::new));
        let written = documents[0].write().unwrap();
        assert!(written.summary.contains("1 figure and 2 tables") && written.warnings.is_empty(), "{written:?}");

        let files = fs::read_dir(folder.path().join("paper")).unwrap();
        let mut files: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
        files.sort();
        assert_eq!(files, ["plot.pdf", "the-engines-itog-2.tex", "the-engines-itog.tex"]);
        let text = fs::read_to_string(folder.path().join("paper.tex")).unwrap();
        for caption in [r"A \& B. 50\% of it.", "The engine's Itog. Partial run. Before. After."] {
            assert!(text.contains(&format!("\\caption{{{caption}}}")), "{caption} is not in {text}");
        }
    }

    #[test]
    fn a_drawing_too_large_for_a_page_is_shrunk_with_a_warning() {
        let folder = tempfile::tempdir().unwrap();
        let (_, documents) = gather(|| page(2000.0).write(&folder.path().join("report.html")).unwrap());
        assert!(documents[0].write().unwrap().warnings[0].contains("plot.pdf is too large"));
        assert!(fs::read_to_string(folder.path().join("paper.tex")).unwrap().contains("keepaspectratio"));
    }
}
