//! A line of a parameter file, as OpenBench or fishtest has it, or as a spreadsheet saves it.

use anyhow::{Result, bail, ensure};

use super::parameters::number;

const EXPECTED: &str =
    "expected `name, int, start, min, max, c_end, r_end`, as in `Margin, int, 80, 0, 200, 10, 0.002`";

#[derive(Debug, PartialEq)]
pub(super) struct Line {
    pub(super) name: String,
    /// fishtest's lines do not say.
    pub(super) is_whole: Option<bool>,
    /// The start, the least and the greatest value, `c_end` and `r_end`.
    pub(super) numbers: [f64; 5],
}

/// What a header may call each of a line's cells, in OpenBench's order.
const HEADINGS: [&[&str]; 7] = [
    &["name", "parameter", "option"],
    &["type"],
    &["start", "value", "default"],
    &["min", "minimum"],
    &["max", "maximum"],
    &["c_end", "cend", "c", "step"],
    &["r_end", "rend", "r"],
];

/// For each column of a file, its place in [`HEADINGS`], or `None` for notes. It is empty if there is no header.
#[derive(Default)]
pub(super) struct Header(Vec<Option<usize>>);

impl Header {
    fn read(cells: &[String]) -> Result<Option<Self>> {
        let names: Vec<_> = cells.iter().map(|cell| cell.to_lowercase().replace([' ', '-'], "_")).collect();
        let places: Vec<_> = names.iter().map(|name| HEADINGS.iter().position(|it| it.contains(&&**name))).collect();
        if places.iter().flatten().count() < 3 {
            return Ok(None);
        }
        for ((cell, name), place) in cells.iter().zip(&names).zip(&places) {
            let is_notes = ["note", "comment"].contains(&name.trim_end_matches('s'));
            ensure!(place.is_some() || is_notes, "the column `{cell:.40}` is not known; {EXPECTED}");
        }
        for (place, names) in HEADINGS.iter().enumerate() {
            let count = places.iter().filter(|&&it| it == Some(place)).count();
            ensure!(
                count == 1 || (count == 0 && names[0] == "type"),
                "the header has {count} columns for `{}`",
                names[0]
            );
        }
        Ok(Some(Self(places)))
    }

    fn in_usual_order(&self, cells: Vec<String>) -> Result<Vec<String>> {
        if self.0.is_empty() {
            return Ok(cells);
        }
        ensure!(cells.len() <= self.0.len(), "there are more cells than the header has columns");
        let cell =
            |place| Some(cells.get(self.0.iter().position(|&it| it == Some(place))?).cloned().unwrap_or_default());
        Ok((0..HEADINGS.len()).filter_map(cell).collect())
    }
}

impl Line {
    /// `None` for a comment, an empty row, or a header, which then replaces `header`.
    pub(super) fn read(text: &str, header: &mut Header) -> Result<Option<Self>> {
        // Where commas divide decimals, something else divides the cells, so those are tried first.
        let [by_tab, by_semicolon, by_comma] = [b'\t', b';', b','].map(|delimiter| cells(text, delimiter));
        let is_divided = |cells: &Vec<String>| cells.len() > 1 && !cells[0].contains(',');
        let mut cells = [by_tab, by_semicolon].into_iter().find(is_divided).unwrap_or(by_comma);
        // A spreadsheet that was not told the delimiter holds the line in one cell.
        if let [whole] = &cells[..] {
            cells = self::cells(whole.trim_end_matches(';'), b',');
        }
        if cells.first().is_none_or(|first| first.starts_with('#') || first.starts_with("sep=")) {
            return Ok(None);
        }
        if let Some(found) = Header::read(&cells)? {
            *header = found;
            return Ok(None);
        }
        let cells = header.in_usual_order(cells)?;
        let (name, kind, numbers) = match &cells[..] {
            [name, kind, start, min, max, c, r] => (name, Some(kind.to_ascii_lowercase()), [start, min, max, c, r]),
            [name, start, min, max, c, r] if !start.starts_with(char::is_alphabetic) => {
                (name, None, [start, min, max, c, r])
            }
            _ => bail!(EXPECTED),
        };
        if let Some(kind) = &kind {
            ensure!(kind == "int" || kind == "float", "the type must be `int` or `float`, not `{kind:.40}`");
        }
        let [start, min, max, c_end, r_end] = numbers.map(|cell| decimal(cell));
        let numbers = [start?, min?, max?, c_end?, r_end?];
        Ok(Some(Self { name: name.clone(), is_whole: kind.map(|kind| kind == "int"), numbers }))
    }
}

/// Without the empty cells at either end.
fn cells(text: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
    let row = reader.records().flatten().next().unwrap_or_default();
    let cells = row.iter().map(|cell| cell.trim().trim_matches('"').to_owned());
    let mut cells: Vec<_> = cells.skip_while(String::is_empty).collect();
    while cells.pop_if(|last| last.is_empty()).is_some() {}
    cells
}

fn decimal(cell: &str) -> Result<f64> {
    let Some((whole, rest)) = cell.split_once(',') else { return number(cell) };
    let may_be_thousands = rest.len() == 3 && !whole.trim_start_matches('-').starts_with('0');
    ensure!(!may_be_thousands, "`{cell:.40}` may be {whole}{rest} or {whole}.{rest}; write it in one of those ways");
    number(&format!("{whole}.{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last line of a file.
    fn read(text: &str) -> Result<Option<Line>> {
        let mut header = Header::default();
        text.lines().try_fold(None, |_, line| Line::read(line, &mut header))
    }

    #[test]
    fn a_line_reads_the_same_however_it_was_saved() {
        let line = Line { name: "a b".into(), is_whole: Some(true), numbers: [75.0, 0.0, 200.0, 2.5, 0.002] };
        for text in [
            "a b, int, 75, 0, 200, 2.5, 0.002,",
            "a b\tint\t75\t0\t200\t2.5\t0.002",
            "a b,\tint,\t75,\t0,\t200,\t2.5,\t0.002",
            "R end,c_end,Notes,min,max,Value,type,name\n0.002,2.5,wide,0,200,75,int,a b",
            "a b;INT;75;0;200;2,5;2,00E-03;;",
            "a b\tint\t75\t0\t200\t2,5\t0,002",
            r#""a b","int","75","0","200","2,5","0.002""#,
            r#""a b, int, 75, 0, 200, 2.5, 0.002",,"#,
        ] {
            assert_eq!(read(text).unwrap().as_ref(), Some(&line), "{text}");
        }
        for text in ["", ",,,", ";;", "# a, b", "\"# a, b\",,", "sep=;", "Name,Type,Start,Min,Max,C_end,R_end"] {
            assert_eq!(read(text).unwrap(), None, "{text}");
        }
    }

    #[test]
    fn no_cell_is_dropped_or_guessed() {
        for (text, why) in [
            ("a, int, 75, 0, 200, 10, 0.002, 9", "expected `name"),
            ("a, int, 75, 0, 200, 10, 0,002", "expected `name"),
            ("a, int, 75, , 200, 10, 0.002", "not a number"),
            ("a;int;75;0;1,000;10;0,002", "may be 1000 or 1.000"),
            ("name,type,min,max,start,c_end,r_end,gain", "`gain` is not known"),
            ("name,type,min,max,start,c_end", "0 columns for `r_end`"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(why), "{text}");
        }
    }
}
