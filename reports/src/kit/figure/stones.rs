//! A Connect6 board with marked points.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::ops::Range;

use super::{Canvas, Color, Drawing, Figure, Heading, Key, Layout, Medium, Rect, Stroke, Style};

const SIZE: usize = 19;
/// Empty lines shown around the stones and marks.
const BORDER: usize = 2;
const LEAST_LINES: usize = 9;
/// The room for coordinates.
const EDGE: f64 = 22.0;
const WOOD: Color = Color(0xf3, 0xe7, 0xcb);
const LINE: Stroke = Stroke::new(Color(0xb5, 0xa2, 0x78), 1.0);
const RING: Stroke = Stroke::new(Color::INK, 2.5);

/// A column and a row, each from 0 at the bottom left.
type Place = (usize, usize);

/// Stones, and sets of marked points such as the moves that several searchers propose.
///
/// Only the part of the board that is in use is drawn. Points off the board are ignored.
#[derive(Debug, Default)]
pub(crate) struct StoneBoard {
    stones: Vec<(Place, Color)>,
    marks: BTreeMap<Place, Vec<Style>>,
    ringed: Vec<Place>,
    keys: Vec<Key>,
}

impl StoneBoard {
    /// A board with these stones, each a column and a row from 0 at the bottom left.
    pub(crate) fn new(black: impl IntoIterator<Item = Place>, white: impl IntoIterator<Item = Place>) -> Self {
        let black = black.into_iter().map(|place| (place, Color::INK));
        let stones = black.chain(white.into_iter().map(|place| (place, Color::WHITE)));
        Self { stones: stones.filter(|(place, _)| is_on_board(place)).collect(), ..Self::default() }
    }

    /// Marks points, with an entry in the legend. Marks that share a point are drawn side by side on it.
    pub(crate) fn marks(
        mut self,
        label: impl Into<String>,
        style: Style,
        places: impl IntoIterator<Item = Place>,
    ) -> Self {
        for place in places.into_iter().filter(is_on_board) {
            self.marks.entry(place).or_default().push(style);
        }
        self.keys.push(Key::marker(label, style, false));
        self
    }

    /// Rings points and their marks, such as the turn that was chosen, with an entry in the legend.
    pub(crate) fn rings(mut self, label: impl Into<String>, places: impl IntoIterator<Item = Place>) -> Self {
        self.ringed.extend(places.into_iter().filter(is_on_board));
        self.keys.push(Key::new(label, |sample, area| sample.circle(area.center(), 6.5, WOOD, Some(RING))));
        self
    }

    /// Lays the board out. `name` is the name of its files.
    pub(crate) fn figure(self, name: &str, heading: impl Into<Heading>) -> Figure {
        Figure::of(name, heading.into(), self)
    }

    fn draw(&self, side: f64, medium: Medium) -> Canvas {
        let (columns, rows) = (self.lines(|place| place.0), self.lines(|place| place.1));
        let cell = ((side - EDGE) / columns.len().max(rows.len()) as f64).floor();
        let wood = Rect::new(EDGE, 0.0, cell * columns.len() as f64, cell * rows.len() as f64);
        let x = |column: usize| wood.left + ((column - columns.start) as f64 + 0.5) * cell;
        let y = |row: usize| wood.bottom - ((row - rows.start) as f64 + 0.5) * cell;
        // A line stops at the true edge of the board, and runs on where the picture only cuts it off.
        let run_on = |goes_on: bool| if goes_on { 0.0 } else { cell / 2.0 };
        let across = [wood.left + run_on(columns.start > 0), wood.right - run_on(columns.end < SIZE)];
        let down = [wood.top + run_on(rows.end < SIZE), wood.bottom - run_on(rows.start > 0)];
        let coordinate = |name: String| medium.text(name, (cell * 0.6).min(11.5)).muted().centered();

        let mut canvas = Canvas::new(wood.right, wood.bottom + EDGE);
        canvas.rect(wood, WOOD);
        for column in columns.clone() {
            canvas.line(down.map(|end| (x(column), end)), LINE);
            canvas.text((x(column), wood.bottom + EDGE / 2.0), coordinate(char::from(b'a' + column as u8).into()));
        }
        for row in rows.clone() {
            canvas.line(across.map(|end| (end, y(row))), LINE);
            canvas.text((EDGE / 2.0, y(row)), coordinate((row + 1).to_string()));
        }
        for &((column, row), color) in &self.stones {
            canvas.circle((x(column), y(row)), cell * 0.44, color, Some(Stroke::new(Color::INK, 1.0)));
        }
        for &(column, row) in &self.ringed {
            canvas.circle((x(column), y(row)), cell * 0.48, WOOD, Some(RING));
        }
        for (&(column, row), styles) in &self.marks {
            draw_marks(&mut canvas, (x(column), y(row)), cell, styles);
        }
        canvas
    }

    /// The columns or rows to show.
    fn lines(&self, of: fn(&Place) -> usize) -> Range<usize> {
        let used = || self.stones.iter().map(|(place, _)| place).chain(self.marks.keys()).chain(&self.ringed).map(of);
        let (least, most) = (used().min().unwrap_or(SIZE / 2), used().max().unwrap_or(SIZE / 2));
        let count = (most - least + 1 + 2 * BORDER).clamp(LEAST_LINES, SIZE);
        let start = (least + most + 1).saturating_sub(count).div_euclid(2).min(SIZE - count);
        start..start + count
    }
}

impl Layout for StoneBoard {
    fn lay_out(&self, medium: Medium) -> Drawing {
        Drawing::new(self.draw(medium.pick(560.0, medium.width().min(340.0)), medium), self.keys.clone())
    }
}

fn is_on_board(&(column, row): &Place) -> bool {
    column < SIZE && row < SIZE
}

fn draw_marks(canvas: &mut Canvas, (x, y): (f64, f64), cell: f64, styles: &[Style]) {
    let (spread, radius) = if styles.len() == 1 { (0.0, 0.25) } else { (0.24, 0.15) };
    for (at, &style) in styles.iter().enumerate() {
        let (sine, cosine) = (TAU * at as f64 / styles.len() as f64).sin_cos();
        canvas.marker((x - cosine * spread * cell, y - sine * spread * cell), radius * cell, style, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_part_shown_holds_every_stone_wherever_they_lie() {
        for (one, other) in (0..SIZE).flat_map(|one| (0..SIZE).map(move |other| (one, other))) {
            let shown = StoneBoard::new([(one, 0)], [(other, 1)]).lines(|place| place.0);
            assert!(shown.contains(&one) && shown.contains(&other) && shown.end <= SIZE, "{one} {other}");
        }
        let corners = StoneBoard::new([(0, 0)], [(18, 18)]).marks("off", Style::nth(0), [(19, 40)]);
        corners.figure("board", "title").assert_legible();
    }

    #[test]
    fn marks_are_named_in_the_legend() {
        let board = StoneBoard::new([(9, 9)], [(8, 8), (10, 8)]).marks("alpha-beta", Style::nth(0), [(9, 8), (9, 7)]);
        assert!(board.figure("proposals", "Black to move").to_svg().contains("alpha-beta"));
    }
}
