//! Text, measured in the bundled font.
//!
//! DejaVu Sans is among the widest sans-serif fonts. So text that fits here also fits in a browser that lacks it.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::{Rect, Spot};
use crate::figure::Color;
use crate::format;

/// No label is read further than this, however long it is.
const MOST_CHARACTERS: usize = 2000;

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// One line of text with its looks.
#[derive(Clone, Debug)]
#[must_use]
pub struct Text {
    pub(crate) content: String,
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) color: Color,
    pub(super) align: Align,
    pub(super) upward: bool,
}

impl Text {
    /// Text in ink, 12 pixels high and aligned left.
    pub fn new(content: impl AsRef<str>) -> Self {
        let content = format::one_line(content.as_ref()).trim().chars().take(MOST_CHARACTERS).collect();
        Self { content, size: 12.0, bold: false, color: Color::INK, align: Align::Left, upward: false }
    }

    /// Sets the font size, in pixels.
    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Makes it grey.
    pub fn muted(self) -> Self {
        self.color(Color::MUTED)
    }

    /// Sets the alignment.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Centres it on its position.
    pub fn centered(self) -> Self {
        self.align(Align::Center)
    }

    /// Turns it to read from the bottom up.
    pub(crate) fn upward(self) -> Self {
        Self { upward: true, ..self }
    }

    /// Its length in pixels.
    pub fn width(&self) -> f64 {
        self.content.chars().map(|c| self.advance(c)).sum()
    }

    /// The text no longer than `width`. It loses its middle, since similar names tend to differ at an end.
    pub fn fitted(self, width: f64) -> Self {
        if self.width() <= width {
            return self;
        }
        let half = (width - self.advance('…')) / 2.0;
        let head = self.fitting(self.content.chars(), half);
        let tail = self.content.len() - self.fitting(self.content.chars().rev(), half);
        self.with(&format!("{}…{}", &self.content[..head], &self.content[tail..]))
    }

    /// The text as at most `most_lines` lines no longer than `width`, broken at spaces or commas if it can be.
    pub fn wrapped(&self, width: f64, most_lines: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut rest = self.content.as_str();
        while !rest.is_empty() {
            let room = self.fitting(rest.chars(), width);
            if room == rest.len() || room == 0 || lines.len() + 1 >= most_lines {
                lines.push(self.with(rest).fitted(width));
                break;
            }
            let pause = rest[..room].rfind(' ').or_else(|| rest[..room].rfind([',', '/']));
            let end = if rest[room..].starts_with(' ') { room } else { pause.map_or(room, |at| at + 1) };
            lines.push(self.with(rest[..end].trim_end()));
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// The height of a line in a paragraph.
    pub(crate) fn leading(&self) -> f64 {
        self.size * 1.4
    }

    /// What it covers when drawn at `at`.
    pub(crate) fn area(&self, (x, y): Spot) -> Rect {
        let width = self.width();
        let shift = match self.align {
            Align::Left => width / 2.0,
            Align::Center => 0.0,
            Align::Right => -width / 2.0,
        };
        if self.upward {
            Rect::around((x, y - shift), self.size, width)
        } else {
            Rect::around((x + shift, y), width, self.size)
        }
    }

    fn with(&self, content: &str) -> Self {
        Self { content: content.to_owned(), ..*self }
    }

    /// The bytes taken by as many of `characters` as fit in `width`.
    fn fitting(&self, characters: impl Iterator<Item = char>, mut width: f64) -> usize {
        let fits = |&c: &char| {
            width -= self.advance(c);
            width >= -1e-6
        };
        characters.take_while(fits).map(char::len_utf8).sum()
    }

    /// A character that the font lacks gets a full em, as a browser may find it elsewhere.
    fn advance(&self, c: char) -> f64 {
        let font = font(self.bold);
        let units = font.glyph_index(c).and_then(|glyph| font.glyph_hor_advance(glyph));
        units.map_or(1.0, |units| f64::from(units) / f64::from(font.units_per_em())) * self.size
    }
}

pub(super) fn font_file(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

pub(crate) fn font(bold: bool) -> &'static Face<'static> {
    static FONTS: LazyLock<[Face<'static>; 2]> =
        LazyLock::new(|| [false, true].map(|bold| Face::parse(font_file(bold), 0).expect("the bundled font is valid")));
    &FONTS[usize::from(bold)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(lines: Vec<Text>) -> Vec<String> {
        lines.into_iter().map(|line| line.content).collect()
    }

    #[test]
    fn long_text_breaks_at_pauses_and_keeps_both_ends() {
        let width = Text::new("lmr,nmp=false,t").width();
        assert_eq!(contents(Text::new("lmr,nmp=false,tt=false").wrapped(width, 3)), ["lmr,nmp=false,", "tt=false"]);
        let short = Text::new("lmr,nmp.reduction=3,lmr.base=75").fitted(width);
        assert!(short.content.starts_with("lmr,") && short.content.ends_with("=75") && short.width() <= width);
    }
}
