//! A page's figures and tables as files for a paper, and a two-column document that includes them all.

mod caption;
mod float;
mod phrase;
mod tabular;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use float::{Float, PlacedFigure, write_table};
use phrase::Phrase;
use rayon::prelude::*;

use crate::figure::{Figure, Span};
use crate::{Output, Table, WriteError, format};

/// The folder of the figures and tables.
pub(crate) const FOLDER: &str = "paper/";
/// The document with their captions.
pub(crate) const DOCUMENT: &str = "paper.tex";
const LONGEST_NAME: usize = 60;
/// LaTeX gives up when about 50 floats wait for a page.
const MOST_WAITING: usize = 40;

/// What a page has for a paper.
#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) title: String,
    pub(crate) paragraphs: Vec<String>,
    pub(crate) exhibits: Vec<Exhibit>,
}

#[derive(Debug)]
pub(crate) enum Exhibit {
    Figure(Figure),
    Table(CaptionedTable),
}

impl Exhibit {
    fn figure(&self) -> Option<&Figure> {
        match self {
            Self::Figure(figure) => Some(figure),
            Self::Table(_) => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct CaptionedTable {
    /// The words to name its file after.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) notes: Vec<String>,
    pub(crate) table: Table,
}

/// The text of the document in `folder`, if plybench wrote it.
pub(crate) fn our_document(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join(DOCUMENT)).ok().filter(|text| text.starts_with("% Written by `plybench"))
}

impl Document {
    /// Writes each figure and table, and the document that has their captions. Returns where they are, in a sentence.
    pub(crate) fn write(&self, output: &Output) -> Result<String, WriteError> {
        let mut files = FloatFiles { output, taken: HashSet::new() };
        let placed: Vec<_> = self.exhibits.par_iter().filter_map(Exhibit::figure).map(PlacedFigure::new).collect();
        let mut floats = placed.into_iter().map(|figure| figure.write(&mut files)).collect::<Result<Vec<_>, _>>()?;
        for exhibit in &self.exhibits {
            if let Exhibit::Table(table) = exhibit {
                floats.extend(write_table(table, &mut files)?);
            }
        }
        output.write(DOCUMENT, self.to_latex(&floats))?;

        let [folder, path] = [FOLDER, DOCUMENT].map(|name| output.folder().join(name));
        floats.iter().filter_map(|float| float.warning(&folder)).for_each(|warning| log::warn!("{warning}"));
        let figures = floats.iter().filter(|float| float.is_figure()).count();
        let (figures, tables) = (format::counted(figures, "figure"), format::counted(floats.len() - figures, "table"));
        let (folder, path) = (folder.display(), path.display());
        Ok(format!("For a paper: {figures} and {tables} in {folder}, with their captions in {path}"))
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

/// The files of the figures and tables, of which no two get the same name.
struct FloatFiles<'a> {
    output: &'a Output,
    taken: HashSet<String>,
}

impl FloatFiles<'_> {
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
        self.output.write(&format!("{FOLDER}{name}.{extension}"), content)?;
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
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
        let output = Output::new(folder.path(), &[]).for_paper(true);
        for output in [&output.part("pair-1"), &output] {
            output.page("report.html", page(100.0)).unwrap();
        }
        let summary = output.paper_summary();
        assert!(summary[0].contains("1 figure and 2 tables") && summary[1].contains("1 more page"), "{summary:?}");
        assert!(folder.path().join("pair-1/paper/plot.pdf").is_file());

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
        let (output, document) = (Output::new(folder.path(), &[]), page(2000.0).document());
        let float = PlacedFigure::new(document.exhibits[0].figure().unwrap())
            .write(&mut FloatFiles { output: &output, taken: HashSet::new() })
            .unwrap();
        assert!(float.warning(folder.path()).unwrap().contains("plot.pdf is too large"));
        document.write(&output).unwrap();
        assert!(fs::read_to_string(folder.path().join("paper.tex")).unwrap().contains("keepaspectratio"));
    }
}
