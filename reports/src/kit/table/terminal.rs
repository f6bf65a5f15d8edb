//! A table within the width of a terminal. Text wraps, and columns that still find no room follow in further bands.

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use unicode_width::UnicodeWidthStr;

use super::{Cell, Table};
use crate::format;

const GAP: usize = 2;
/// Text wraps to a third of its length, but is left at least this much room, and claims at most this much.
const TEXT_ROOM: (usize, usize) = (16, 28);

const USUAL_WIDTH: usize = 100;
static TERMINAL_WIDTH: AtomicUsize = AtomicUsize::new(USUAL_WIDTH);

impl Table {
    /// Sets the width within which `Display` keeps every table. It is 100 columns otherwise.
    pub fn set_terminal_width(columns: usize) {
        TERMINAL_WIDTH.store(columns, Ordering::Relaxed);
    }

    /// Prose that goes with a table, wrapped to the same width unless that is too wide to read.
    pub(crate) fn paragraph(text: &str) -> String {
        let lines = wrapped(&format::one_line(text), TERMINAL_WIDTH.load(Ordering::Relaxed).min(USUAL_WIDTH));
        Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
    }

    fn within(&self, width: usize) -> String {
        let mut columns: Vec<_> = (0..self.header.len()).map(|at| Column::of(self, at)).collect();
        if least_width(&columns) <= width {
            return band(&columns, width);
        }
        // Each band repeats the columns that tell the rows apart. If those are too wide, the rows are numbered.
        let keys = (1..columns.len()).take_while(|&count| least_width(&columns[..count]) <= width / 2).find(|&count| {
            let key = |row: usize| Vec::from_iter(columns[..count].iter().map(|column| &column.cells[row]));
            (0..self.rows.len()).map(key).collect::<HashSet<_>>().len() == self.rows.len()
        });
        let numbers = || Column::new("row".into(), (1..=self.rows.len()).map(|row| row.to_string()).collect(), true);
        let keys = keys.map_or_else(|| vec![numbers()], |count| columns.drain(..count).collect());
        let mut bands: Vec<Vec<Column>> = Vec::new();
        for column in columns {
            match bands.last_mut().filter(|band| least_width(band) + GAP + column.least <= width) {
                Some(band) => band.push(column),
                None => bands.push([&keys[..], &[column]].concat()),
            }
        }
        bands.iter().map(|columns| band(columns, width)).collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.within(TERMINAL_WIDTH.load(Ordering::Relaxed)))
    }
}

#[derive(Clone)]
struct Column {
    name: String,
    cells: Vec<String>,
    is_numeric: bool,
    /// The width at which no cell wraps, though the name may.
    unwrapped: usize,
    /// The least width at which it reads well.
    least: usize,
}

impl Column {
    fn of(table: &Table, at: usize) -> Self {
        let cells = table.rows.iter().map(|row| Cell::shown(&row[at])).collect();
        Self::new(format::one_line(&table.header[at]), cells, table.is_numeric(at))
    }

    fn new(name: String, cells: Vec<String>, is_numeric: bool) -> Self {
        let longest_piece = |text: &String| pieces(text).map(|piece| piece.trim_end().width()).max().unwrap_or(0);
        let for_name = longest_piece(&name).max(name.width() / 3).min(TEXT_ROOM.1);
        let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        let for_text = cells.iter().map(longest_piece).fold(widest / 3, usize::max).clamp(TEXT_ROOM.0, TEXT_ROOM.1);
        let least = if is_numeric { widest } else { widest.min(for_text) }.max(for_name);
        Self { name, cells, is_numeric, unwrapped: widest.max(for_name), least }
    }
}

fn least_width(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.least + GAP).sum::<usize>().saturating_sub(GAP)
}

/// Narrows the widest column first: the names alone, then text, and numbers only if nothing else is left.
fn widths(columns: &[Column], width: usize) -> Vec<usize> {
    let mut widths: Vec<_> = columns.iter().map(|it| it.unwrapped.max(it.name.width()).min(width)).collect();
    let floors: [fn(&Column) -> usize; 4] =
        [|it| it.unwrapped, |it| it.least, |it| if it.is_numeric { it.least } else { 4 }, |_| 2];
    for floor in floors {
        while widths.iter().map(|width| width + GAP).sum::<usize>() > width + GAP
            && let Some(at) =
                (0..widths.len()).filter(|&at| widths[at] > floor(&columns[at])).max_by_key(|&at| widths[at])
        {
            widths[at] -= 1;
        }
    }
    widths
}

fn band(columns: &[Column], width: usize) -> String {
    let widths = widths(columns, width);
    let lines_of = |text: &dyn Fn(&Column) -> &str| {
        let cells: Vec<_> = columns.iter().zip(&widths).map(|(column, &width)| wrapped(text(column), width)).collect();
        let line = |at: usize| {
            let padded = columns.iter().zip(&widths).zip(&cells).map(|((column, width), lines)| {
                let text = lines.get(at).map_or("", |line| line.trim_end());
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if column.is_numeric { padding + text } else { text.to_owned() + &padding }
            });
            padded.collect::<Vec<_>>().join(&" ".repeat(GAP)).trim_end().to_owned()
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>()
    };
    let mut lines = lines_of(&|column| &column.name);
    lines.push("─".repeat(widths.iter().map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)));
    let rows = columns.first().map_or(0, |column| column.cells.len());
    lines.extend((0..rows).flat_map(|row| lines_of(&|column| &column.cells[row])));
    lines.join("\n")
}

/// The parts that stay together: a line may end after a space, or after a comma that no digit follows.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let may_end =
        |&(at, mark): &(usize, &str)| mark == " " || !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let ends = text.match_indices([' ', ',']).filter(may_end).map(|(at, _)| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    if text.width() <= width {
        return vec![text.to_owned()];
    }
    let (mut lines, mut line) = (Vec::new(), String::new());
    for piece in pieces(text) {
        // A piece that no line can hold is split between its characters.
        let is_long = piece.trim_end().width() > width;
        for part in piece.split_inclusive(|_| is_long) {
            let end = line.len();
            line += part;
            if end > 0 && line.trim_end().width() > width {
                lines.push(line.drain(..end).collect());
            }
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_width::UnicodeWidthChar;

    use super::*;
    use crate::row;

    #[test]
    fn a_name_wraps_between_its_settings() {
        let table = Table::new(["engine", "total nodes"]).rows([row!["modern,lmp=false,nmp.reduction=12", 1_234_567]]);
        let lines = ["engine                   total", "                         nodes", &"─".repeat(30)].join("\n");
        assert_eq!(table.within(30), lines + "\nmodern,lmp=false,    1,234,567\nnmp.reduction=12");
    }

    #[test]
    fn each_band_says_whose_its_numbers_are() {
        let table = |names: [&str; 2]| {
            Table::new(["name", "a", "b"]).rows(names.map(|name| row![name, 1_000_000, 2_000_000])).within(20)
        };
        let starts = |text: String| {
            Vec::from_iter(text.lines().filter_map(|it| Some(it.strip_suffix("2,000,000")?.trim().to_owned())))
        };
        assert_eq!(starts(table(["象棋", "x"])), ["象棋", "x"]);
        assert_eq!(starts(table(["same", "same"])), ["1", "2"]);
    }

    proptest! {
        #[test]
        fn no_line_is_too_wide_and_nothing_is_lost(
            names in prop::collection::vec("[A-Z象棋😀 ,/=]{0,150}", 1..6),
            columns in 0_u64..30,
            width in 20_usize..130,
        ) {
            let number = |row: usize, column: u64| 1_000_000 * (row as u64 + 1) + column;
            let rows = names.iter().enumerate().map(|(row, name)| {
                row![name].into_iter().chain((0..columns).map(|column| number(row, column).into())).collect()
            });
            let header = ["name".to_owned()].into_iter().chain((0..columns).map(|at| "long name ".repeat(at as usize)));
            let text = Table::new(header).rows(rows).within(width);
            prop_assert!(text.lines().all(|line| line.width() <= width), "{text}");
            for (row, column) in (0..names.len()).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                prop_assert_eq!(text.matches(&format::count(number(row, column))).count(), 1, "{}", text);
            }
            let letters = |text: &str| text.replace(|c: char| !c.is_ascii_uppercase() && c.width() < Some(2), "");
            prop_assert!(letters(&text).starts_with(&letters(&names.concat())), "{text}");
        }
    }
}
