//! A table as booktabs, wrapped and split until each part fits a page.

use std::ops::Range;

use super::phrase::{LEADING, Phrase, SIZE};
use crate::Table;
use crate::figure::Span;

/// The space between columns, in points.
const GAP: f64 = 8.0;
/// The height of the three rules with the space around them.
const RULES: f64 = 14.0;
/// The space between rows that would run together, since some have several lines.
const ROW_GAP: f64 = 2.5;
const LONGEST_CELL: usize = 300;
/// A word wider than this may be broken.
const WIDEST_WORD: f64 = 75.0;
/// No column insists on more than this, so that any two fit side by side.
const WIDEST_LEAST: f64 = 200.0;
/// A table takes both columns of the page if in one its rows would have more lines than this on average.
const MOST_MEAN_LINES: f64 = 2.0;
const MOST_PAGES_OF_ROWS: usize = 10;

pub(super) struct Parts {
    pub(super) span: Span,
    /// The LaTeX of each.
    pub(super) parts: Vec<String>,
    /// Whether rows are left out.
    pub(super) is_cut: bool,
}

/// Splits `table` into parts no higher than `height`. Each has the header and the first column.
pub(super) fn split(table: &Table, height: impl Fn(Span) -> f64) -> Parts {
    let columns: Vec<Column> = (0..table.header.len()).map(|at| Column::new(table, at)).collect();
    let (all, end) = (Vec::from_iter(&columns), table.rows.len() + 1);
    let narrow = Grid::new(&all, Span::Column);
    let is_low = (0..end).map(|row| narrow.lines(row)).sum::<usize>() as f64 <= MOST_MEAN_LINES * end as f64;
    let (span, grids) = if is_low && least_width(&all) <= Span::Column.width() {
        (Span::Column, vec![narrow])
    } else {
        (Span::Page, side_by_side(&columns).iter().map(|columns| Grid::new(columns, Span::Page)).collect())
    };

    let lines = |row: usize| grids.iter().map(|grid| grid.lines(row)).max().unwrap_or(1);
    let row_gap = (1..end).any(|row| lines(row) > 1).then_some(ROW_GAP);
    let row_height = |row: usize| lines(row) as f64 * LEADING + row_gap.unwrap_or(0.0);
    let room = height(span) - RULES - row_height(0);
    let (mut parts, mut start) = (Vec::new(), 1);
    while start < end && parts.len() < MOST_PAGES_OF_ROWS * grids.len() {
        let mut left = room;
        let fits = |&row: &usize| {
            left -= row_height(row);
            left >= 0.0
        };
        let rows = start..start + (start..end).take_while(fits).count().max(1);
        parts.extend(grids.iter().map(|grid| grid.to_latex(rows.clone(), row_gap, span)));
        start = rows.end;
    }
    Parts { span, parts, is_cut: start < end }
}

/// Groups of columns that fit across a page, each led by the first column.
fn side_by_side(columns: &[Column]) -> Vec<Vec<&Column>> {
    let mut groups: Vec<Vec<&Column>> = vec![columns.iter().take(1).collect()];
    for column in columns.iter().skip(1) {
        match groups.last_mut().filter(|group| least_width(group) + GAP + column.least <= Span::Page.width()) {
            Some(group) => group.push(column),
            None => groups.push(vec![&columns[0], column]),
        }
    }
    groups
}

fn least_width(columns: &[&Column]) -> f64 {
    columns.iter().map(|column| column.least + GAP).sum::<f64>() - GAP
}

struct Column {
    /// The header, and then the rows.
    cells: Vec<Phrase>,
    is_numeric: bool,
    /// Its width with nothing wrapped.
    natural: f64,
    /// Its width with all wrapped that can be read so.
    least: f64,
}

impl Column {
    fn new(table: &Table, at: usize) -> Self {
        let texts = [table.header[at].clone()].into_iter().chain(table.rows.iter().map(|row| row[at].shown()));
        let cells: Vec<Phrase> = texts.map(|text| Phrase::new(&text).shortened(LONGEST_CELL)).collect();
        let widest = |cells: &[Phrase], width: fn(&Phrase) -> f64| cells.iter().map(width).fold(0.0, f64::max).ceil();
        let (natural, is_numeric) = (widest(&cells, Phrase::width), table.is_numeric(at));
        // A number stays on one line with its interval, and no text becomes a tower.
        let of_rows = if is_numeric { widest(&cells[1..], Phrase::width) } else { 0.0 };
        let least = widest(&cells, Phrase::widest_word).min(WIDEST_WORD).max(of_rows).max((natural / 8.0).ceil());
        Self { cells, is_numeric, natural, least: least.min(WIDEST_LEAST) }
    }
}

/// Columns with their widths.
struct Grid<'a>(Vec<(&'a Column, f64)>);

impl<'a> Grid<'a> {
    /// Wraps the widest columns, as little as lets them all fit.
    fn new(columns: &[&'a Column], span: Span) -> Self {
        let capped = |cap: usize| columns.iter().map(move |it| (*it, it.natural.min(cap as f64).max(it.least)));
        let fits = |&cap: &usize| capped(cap).map(|(_, width)| width + GAP).sum::<f64>() - GAP <= span.width();
        Self(capped((0..=span.width() as usize).rfind(fits).unwrap_or(0)).collect())
    }

    fn lines(&self, row: usize) -> usize {
        self.0.iter().map(|(column, width)| column.cells[row].lines(*width)).max().unwrap_or(1)
    }

    fn to_latex(&self, rows: Range<usize>, row_gap: Option<f64>, span: Span) -> String {
        let kind = |&(column, width): &(&Column, f64)| match () {
            () if width < column.natural => format!("p{{{width}pt}}"),
            () => if column.is_numeric { "r" } else { "l" }.to_owned(),
        };
        let line = |row: usize| {
            let cell = |&(column, width): &(&Column, f64)| {
                let ragged = if column.is_numeric { r"\raggedleft " } else { r"\raggedright " };
                if width < column.natural { ragged } else { "" }.to_owned() + &column.cells[row].to_latex(width)
            };
            // In a ragged cell, `\\` would end a line and not the row.
            let is_ragged = self.0.last().is_some_and(|(column, width)| *width < column.natural);
            let end = if is_ragged { r"\tabularnewline" } else { r"\\" };
            format!("{} {end}\n", self.0.iter().map(cell).collect::<Vec<_>>().join(" & "))
        };
        let place = if span == Span::Column { "one column" } else { "across both columns, in table*" };
        let (kinds, header) = (self.0.iter().map(kind).collect::<String>(), line(0));
        let between = row_gap.map_or(String::new(), |gap| format!("\\addlinespace[{gap}pt]\n"));
        let (body, half_gap) = (rows.map(line).collect::<Vec<_>>().join(&between), GAP / 2.0);
        format!(
            "% Needs the package booktabs. It fits {place}.\n\
             {{\\fontsize{{{SIZE}}}{{{LEADING}}}\\selectfont\\frenchspacing\\setlength{{\\tabcolsep}}{{{half_gap}pt}}\\noindent\n\
             \\begin{{tabular}}{{@{{}}{kinds}@{{}}}}\n\\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}}}%\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, row};

    fn parts(table: &Table) -> Parts {
        split(table, |_| 500.0)
    }

    #[test]
    fn a_small_table_is_plain_booktabs_in_one_column() {
        let Parts { span, parts, is_cut } = parts(&Table::new(["engine", "Elo"]).rows([row!["a_b", -12]]));
        let rules = "{@{}lr@{}}\n\\toprule\nengine & Elo \\\\\n\\midrule\na\\_b & $-$12 \\\\\n\\bottomrule\n";
        assert!(span == Span::Column && !is_cut && parts.len() == 1 && parts[0].contains(rules), "{parts:?}");
    }

    #[test]
    fn long_text_wraps_and_numbers_do_not() {
        let table = Table::new(["nodes", "cause"]).rows([row![1_234_567, "word ".repeat(50)]]);
        let Parts { span, parts, .. } = parts(&table);
        assert!(span == Span::Page && parts[0].contains("{@{}rp{") && parts[0].contains(r"word \tabularnewline"));
    }

    #[test]
    fn a_table_too_wide_and_too_long_is_split_and_loses_no_cell() {
        let cell = |row: usize, column: usize| format!("r{row}c{column}");
        let rows = (0..120).map(|row| (0..30).map(|column| Cell::from(cell(row, column))).collect());
        let Parts { parts, is_cut, .. } = parts(&Table::new((0..30).map(|column| format!("h{column}"))).rows(rows));
        assert!(!is_cut && parts.iter().all(|part| part.contains("\nh0 & ") && part.lines().count() < 60));
        let all = parts.concat();
        for (row, column) in [(0, 1), (50, 11), (51, 12), (119, 29)] {
            assert_eq!(all.matches(&format!(" {} ", cell(row, column))).count(), 1);
        }
        assert_eq!(all.matches(" & r").count(), 120 * 29);
    }

    #[test]
    fn an_endless_table_is_cut() {
        let Parts { parts, is_cut, .. } = parts(&Table::new(["n"]).rows((0..3000).map(|n| row![n])));
        assert!(is_cut && parts.len() == MOST_PAGES_OF_ROWS);
    }
}
