//! A figure or table on the page: in one column if that can show it, and otherwise across both.

use std::path::Path;
use std::{fmt, io};

use super::caption::Caption;
use super::{CaptionedTable, FOLDER, FloatFiles, tabular};
use crate::WriteError;
use crate::figure::{Figure, Printed, Span};

/// The height of the text on a page, in points: that of LaTeX's article on US letter, which is among the lowest.
const PAGE_HEIGHT: f64 = 548.0;

/// A file of the folder with its caption. `Display` gives its LaTeX.
pub(super) struct Float {
    span: Span,
    name: String,
    caption: Caption,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Figure,
    OversizeFigure,
    Table,
}

/// A figure on its page. Making one takes far longer than writing it.
pub(super) struct PlacedFigure<'a> {
    figure: &'a Figure,
    span: Span,
    printed: Printed,
    pdf: io::Result<Vec<u8>>,
}

impl<'a> PlacedFigure<'a> {
    pub(super) fn new(figure: &'a Figure) -> Self {
        let (span, printed) = place(figure);
        Self { figure, span, pdf: printed.to_pdf(), printed }
    }

    pub(super) fn write(self, files: &mut FloatFiles<'_>) -> Result<Float, WriteError> {
        let Self { figure, span, printed, pdf } = self;
        let pdf = pdf.map_err(|cause| files.output.error(&format!("{FOLDER}{}.pdf", figure.name()), cause))?;
        let kind = if printed.fits { Kind::Figure } else { Kind::OversizeFigure };
        Ok(Float { span, name: files.put(figure.name(), "pdf", pdf)?, caption: caption(figure, &printed.notes), kind })
    }
}

fn caption(figure: &Figure, more: &[String]) -> Caption {
    let (title, notes) = figure.words();
    Caption::new(title, notes).and(more)
}

fn place(figure: &Figure) -> (Span, Printed) {
    let across = |span| {
        let print = |more: &[String]| figure.print(span, PAGE_HEIGHT - caption(figure, more).height(span));
        let first = print(&[]);
        // What it adds to its caption leaves it less room.
        (span, if first.notes.is_empty() { first } else { print(&first.notes) })
    };
    let narrow = across(Span::Column);
    if narrow.1.fits && !narrow.1.is_cut {
        return narrow;
    }
    let wide = across(Span::Page);
    let shows_more = wide.1.fits && wide.1.notes != narrow.1.notes;
    if narrow.1.fits && !shows_more { narrow } else { wide }
}

pub(super) fn write_table(table: &CaptionedTable, files: &mut FloatFiles<'_>) -> Result<Vec<Float>, WriteError> {
    let CaptionedTable { name, title, notes, table } = table;
    let whole = Caption::new(title, notes);
    let tabular::Parts { span, parts, is_cut } = tabular::split(table, |span| PAGE_HEIGHT - whole.height(span));
    let float = |(part, number): (&String, usize)| {
        let which = (parts.len() > 1).then(|| format!("Part {number} of {}.", parts.len()));
        let cut = (is_cut && number == parts.len()).then(|| "The rows after these are left out.".to_owned());
        let caption = if number == 1 { whole.clone() } else { Caption::new(title, &[]) };
        let caption = caption.and(which.iter().chain(&cut));
        Ok(Float { span, name: files.put(name, "tex", part)?, caption, kind: Kind::Table })
    };
    parts.iter().zip(1..).map(float).collect()
}

impl Float {
    pub(super) fn is_figure(&self) -> bool {
        self.kind != Kind::Table
    }

    pub(super) fn warning(&self, folder: &Path) -> Option<String> {
        let file = folder.join(format!("{}.pdf", self.name));
        let warning = || format!("{} is too large for a page, so its text may print under 7 pt", file.display());
        (self.kind == Kind::OversizeFigure).then(warning)
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, caption) = (&self.name, format!("\\caption{{{}}}", self.caption.to_latex(self.span)));
        let figure = |size: &str| {
            let graphic = format!("\\includegraphics{size}{{{FOLDER}{name}.pdf}}");
            ("figure", [graphic, caption.clone(), format!("\\label{{fig:{name}}}")])
        };
        let (environment, lines) = match self.kind {
            Kind::Figure => figure(""),
            Kind::OversizeFigure => figure("[width=\\linewidth,height=0.7\\textheight,keepaspectratio]"),
            Kind::Table => {
                let input = format!("\\input{{{FOLDER}{name}.tex}}");
                ("table", [caption.clone(), format!("\\label{{tab:{name}}}"), input])
            }
        };
        let (star, lines) = (if self.span == Span::Page { "*" } else { "" }, lines.join("\n  "));
        writeln!(f, "\\begin{{{environment}{star}}}[tp]\n  \\centering\n  {lines}\n\\end{{{environment}{star}}}\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::{Axis, Category, CategoryChart, Panel, Style};

    #[test]
    fn a_long_chart_takes_both_columns_before_it_loses_rows() {
        let bars = |rows: usize, panels: usize| {
            let row = |at| (0..panels).fold(Category::new(format!("row {at}"), Style::nth(at)), |row, _| row.mark(1.0));
            let chart = CategoryChart::new("Title", vec![Panel::bars(Axis::linear("x")); panels], (0..rows).map(row));
            let (span, printed) = place(&chart.figure("bars"));
            assert!(printed.fits);
            (span, printed.notes.concat())
        };
        assert_eq!([bars(8, 3), bars(30, 3)], [(Span::Column, String::new()), (Span::Page, String::new())]);
        assert!(bars(100, 1).1.ends_with("of 100 rows."));
    }
}
