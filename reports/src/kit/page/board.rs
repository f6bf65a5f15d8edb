//! A board that scripts can show positions on.

use std::collections::BTreeMap;

use ttf_parser::OutlineBuilder;

use super::Page;
use crate::figure::font;

/// The side of a square in `board.js`.
const SQUARE: f32 = 1000.0;

impl Page {
    /// Gives the scripts added after it the class `Board`, which `board.js` documents:
    ///
    /// ```js
    /// const board = new Board(element, "chess");
    /// board.show(fen, { last: "e2e4", marks: [{ move: "g8f6", color: "#0072b2" }] });
    /// ```
    #[must_use]
    pub fn board(self) -> Self {
        let pieces: BTreeMap<char, String> = "KQRBNPkqrbnp".chars().zip(('♔'..='♟').map(outline)).collect();
        self.data("board-pieces", &pieces).script(include_str!("elements.js")).script(include_str!("board.js"))
    }
}

/// A piece of the bundled font as an SVG path within a square, so that the reader needs no chess font.
fn outline(piece: char) -> String {
    let font = font(false);
    let glyph = font.glyph_index(piece).unwrap_or_default();
    let scale = 1.08 * SQUARE / f32::from(font.units_per_em());
    let left = (SQUARE - scale * f32::from(font.glyph_hor_advance(glyph).unwrap_or(0))) / 2.0;
    let mut pen = Pen { path: String::new(), left, scale };
    font.outline_glyph(glyph, &mut pen);
    pen.path
}

/// Writes a glyph's curves in the coordinates of a square.
struct Pen {
    path: String,
    left: f32,
    scale: f32,
}

impl Pen {
    fn draw(&mut self, command: char, points: &[(f32, f32)]) {
        self.path.push(command);
        for (x, y) in points {
            self.path += &format!("{:.0} {:.0} ", self.left + x * self.scale, 0.9 * SQUARE - y * self.scale);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.draw('Z', &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_has_its_own_outline_inside_the_square() {
        let outlines: std::collections::HashSet<String> = ('♔'..='♟').map(outline).collect();
        assert_eq!(outlines.len(), 12);
        for number in
            outlines.iter().flat_map(|path| path.split(['M', 'L', 'Q', 'Z', ' '])).filter(|part| !part.is_empty())
        {
            assert!((0.0..=SQUARE).contains(&number.parse().unwrap()), "{number}");
        }
    }
}
