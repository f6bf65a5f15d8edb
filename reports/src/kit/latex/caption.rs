//! The words of a float.

use super::phrase::{LEADING, Phrase};
use crate::figure::Span;

/// Notes that would make a caption longer than this many characters are left to the page.
const LONGEST: usize = 1000;
const LONGEST_TITLE: usize = 200;
/// The lines that are kept free for the float's number, a sentence that is added later, and the space around.
const SPARE_LINES: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Caption(String);

impl Caption {
    pub(super) fn new<'a>(title: &str, notes: impl IntoIterator<Item = &'a String>) -> Self {
        let mut caption = Self(String::new());
        caption.push(Phrase::new(title).shortened(LONGEST_TITLE).as_str());
        for note in notes.into_iter().map(|note| Phrase::new(note)) {
            if caption.0.len() + note.as_str().len() > LONGEST {
                caption.push("The report's page has further notes.");
                break;
            }
            caption.push(note.as_str());
        }
        caption
    }

    /// Adds sentences that must not be left out.
    pub(super) fn and<'a>(mut self, sentences: impl IntoIterator<Item = &'a String>) -> Self {
        sentences.into_iter().for_each(|sentence| self.push(sentence));
        self
    }

    /// The most that it takes, in points.
    pub(super) fn height(&self, span: Span) -> f64 {
        (Phrase::new(&self.0).lines(span.width()) + SPARE_LINES) as f64 * LEADING
    }

    pub(super) fn to_latex(&self, span: Span) -> String {
        // Another document may set its captions half as large again.
        Phrase::new(&self.0).to_latex(span.width() / 1.5)
    }

    fn push(&mut self, sentence: &str) {
        if !sentence.is_empty() {
            let stop = if sentence.ends_with(['.', '?', '!', ':']) { "" } else { "." };
            self.0 += &format!("{sentence}{stop} ");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_says_when_it_leaves_notes_out() {
        let notes = ["".to_owned(), "Short".to_owned(), "long ".repeat(300), "Last".to_owned()];
        let caption = Caption::new("Why?", &notes).and(&["Part 1 of 2.".to_owned()]);
        assert_eq!(caption.to_latex(Span::Page), "Why? Short. The report's page has further notes. Part 1 of 2.");
    }
}
