//! Any text as LaTeX that pdflatex sets with no package and with the standard fonts alone, and the room it takes.

use crate::format;

/// The size of the text that is measured, and the distance between its lines, in points.
pub(super) const SIZE: f64 = 8.0;
pub(super) const LEADING: f64 = 9.5;
/// Computer Modern is among the widest fonts of papers, and at 8 pt it is 6% wider than [`ems`] says. The rest is spare.
const WIDENING: f64 = 1.09;

/// The letters beyond ASCII that LaTeX can build in its default encoding.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž";

/// Text of only such characters as LaTeX can set. Others are transliterated: `Каисса` becomes `Kaissa`.
#[derive(Clone, Debug)]
pub(super) struct Phrase(String);

impl Phrase {
    pub(super) fn new(text: &str) -> Self {
        let is_settable = |c: char| c.is_ascii() || ACCENTED.contains(c) || command(c).is_some();
        let text = format::transliterated(&format::one_line(text), is_settable);
        let (mut settable, mut characters) = (String::new(), text.chars().peekable());
        while let Some(c) = characters.next() {
            let is_before_number = characters.peek().is_some_and(|&next| next.is_ascii_digit() || next == '∞');
            let starts_word = settable.is_empty() || settable.ends_with([' ', '(', '[', '=']);
            settable.push(match c {
                '-' if starts_word && is_before_number => '−',
                '"' if starts_word => '“',
                '"' => '”',
                _ => c,
            });
        }
        Self(settable.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// With at most `most` characters. It loses its middle, since similar names tend to differ at an end.
    pub(super) fn shortened(self, most: usize) -> Self {
        let all: Vec<char> = self.0.chars().collect();
        let kept = (most - 1) / 2;
        if all.len() <= most {
            self
        } else {
            Self([&all[..kept], &['…'], &all[all.len() - kept..]].concat().iter().collect())
        }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// The most that it takes on one line, in points.
    pub(super) fn width(&self) -> f64 {
        width(&self.0)
    }

    pub(super) fn widest_word(&self) -> f64 {
        self.0.split(' ').map(width).fold(0.0, f64::max)
    }

    /// The most lines that it takes, if they are `room` points long.
    pub(super) fn lines(&self, room: f64) -> usize {
        let (mut lines, mut used) = (1, 0.0);
        for piece in self.pieces(room) {
            if used > 0.0 && used + width(piece.trim_end()) > room + 1e-6 {
                (lines, used) = (lines + 1, 0.0);
            }
            used += width(piece);
        }
        lines
    }

    /// Its LaTeX, in which a word wider than `room` may break.
    pub(super) fn to_latex(&self, room: f64) -> String {
        let mut latex = String::new();
        for piece in self.pieces(room) {
            if !latex.is_empty() && !latex.ends_with(' ') && piece != " " {
                latex += r"\allowbreak{}";
            }
            for c in piece.chars() {
                // Two of these would join into another character.
                if "-',".contains(c) && latex.ends_with(c) {
                    latex += "{}";
                }
                latex += command(c).unwrap_or(c.encode_utf8(&mut [0; 4]));
            }
        }
        latex
    }

    /// The text cut where a line may end: at spaces, in a word that is too wide at punctuation, and else anywhere.
    fn pieces(&self, room: f64) -> Vec<&str> {
        let cuts: [fn(char) -> bool; 3] = [|c| c == ' ', |c| ",/=_-:".contains(c), |_| true];
        cuts.into_iter().fold(vec![self.as_str()], |pieces, cut| {
            let fits = |piece: &str| !piece.trim_end().contains(' ') && width(piece.trim_end()) <= room;
            pieces
                .into_iter()
                .flat_map(|it| if fits(it) { vec![it] } else { it.split_inclusive(cut).collect() })
                .collect()
        })
    }
}

/// How to write a character that cannot stand for itself. Symbols come from the fonts for mathematics, since a small
/// TeX installation has those for text as bitmaps only.
fn command(c: char) -> Option<&'static str> {
    Some(match c {
        '#' => r"\#",
        '%' => r"\%",
        '&' => r"\&",
        '_' => r"\_",
        '{' => r"\{",
        '}' => r"\}",
        '$' => r"\symbol{36}",
        '`' => r"\`{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '\\' => r"\textbackslash{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        // At the start of a row, these would be read as options of the line's end before it.
        '[' => "{[}",
        '*' => "{*}",
        '–' => r"\textendash{}",
        '—' => r"\textemdash{}",
        '“' => r"\textquotedblleft{}",
        '”' => r"\textquotedblright{}",
        '…' => r"\dots{}",
        '−' => "$-$",
        '±' => r"$\pm$",
        '×' => r"$\times$",
        '·' => r"$\cdot$",
        '≈' => r"$\approx$",
        '≠' => r"$\neq$",
        '≤' => r"$\leq$",
        '≥' => r"$\geq$",
        '∞' => r"$\infty$",
        '†' => r"$\dagger$",
        '←' => r"$\leftarrow$",
        '→' => r"$\rightarrow$",
        '↑' => r"$\uparrow$",
        '↓' => r"$\downarrow$",
        '↔' => r"$\leftrightarrow$",
        '⇒' => r"$\Rightarrow$",
        'α' => r"$\alpha$",
        'β' => r"$\beta$",
        'µ' | 'μ' => r"$\mu$",
        'σ' => r"$\sigma$",
        'Δ' => r"$\Delta$",
        _ => return None,
    })
}

fn width(text: &str) -> f64 {
    text.chars().map(ems).sum::<f64>() * SIZE * WIDENING
}

/// No less than a character's width in Computer Modern at 10 pt.
fn ems(c: char) -> f64 {
    match c {
        'i' | 'l' | '.' | ',' | ':' | ';' | '!' | '\'' | '[' | ']' => 0.28,
        ' ' | '-' | 'f' | 'j' => 0.34,
        'r' | 's' | 't' | 'I' | '(' | ')' => 0.4,
        'c' | 'e' | 'z' => 0.45,
        '0'..='9' | 'a' | 'g' | 'o' | '/' | '_' | '–' => 0.5,
        'm' | 'w' | '#' | '%' => 0.84,
        'a'..='z' => 0.56,
        '…' => 1.35,
        'M' | 'W' => 1.03,
        _ if c.is_ascii() || c.is_lowercase() || c == '−' => 0.79,
        _ => 1.03,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn latex(text: &str) -> String {
        Phrase::new(text).to_latex(f64::INFINITY)
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(latex(r"a_b 5% & #1 \x{y}"), r"a\_b 5\% \& \#1 \textbackslash{}x\{y\}");
        assert_eq!(latex("[1] --first\n\n$^^5c"), r"{[}1] -{}-first \symbol{36}\textasciicircum{}\textasciicircum{}5c");
        assert_eq!(latex("-3 (-∞ to 2) lmr-2005"), r"$-$3 ($-$$\infty$ to 2) lmr-2005");
    }

    #[test]
    fn what_pdflatex_lacks_is_transliterated_and_then_escaped() {
        assert_eq!(latex("Каисса → Réti þ"), r"Kaissa $\rightarrow$ Réti th");
        assert_eq!(latex(r#""象棋", x"#), r"\textquotedblleft{}Xiang Qi\textquotedblright{}, x");
        assert_eq!(latex("％＼"), r"\%\textbackslash{}");
    }

    #[test]
    fn only_a_word_that_is_too_wide_may_break() {
        let phrase = Phrase::new("a,b lmr,nmp=false 0123456789");
        let latex = phrase.to_latex(40.0).replace(r"\allowbreak{}", "|");
        assert_eq!(latex, "a,b lmr,|nmp=|false 0|1|2|3|4|5|6|7|8|9");
        assert_eq!([phrase.lines(phrase.width()), phrase.lines(phrase.width() - 1.0)], [1, 2]);
        assert_eq!(phrase.shortened(7).as_str(), "a,b…789");
    }
}
