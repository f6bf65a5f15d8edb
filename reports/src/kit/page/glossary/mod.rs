//! Explains the terms that a page uses, each under the heading where it first appears.

mod terms;

use std::sync::LazyLock;

static GENERAL: LazyLock<Vec<Term>> = LazyLock::new(|| {
    terms::TERMS.iter().map(|&(name, forms, meaning)| Term::new(name, forms.split(", "), meaning)).collect()
});

/// A word of the field, and what it means.
#[derive(Clone, Debug)]
pub struct Term {
    pub(super) name: String,
    pub(super) forms: Vec<String>,
    pub(super) meaning: String,
}

impl Term {
    /// `forms` are the ways in which it is written, each of which may take a capital or an `s`. One that is also an
    /// ordinary word can be given as `^word$`, and then counts only as a whole cell or label.
    pub fn new(name: &str, forms: impl IntoIterator<Item = impl Into<String>>, meaning: &str) -> Self {
        let forms = forms.into_iter().map(Into::into).flat_map(|form: String| {
            let capital: String =
                form.chars().take(1).flat_map(char::to_uppercase).chain(form.chars().skip(1)).collect();
            Some(capital).filter(|capital| *capital != form).into_iter().chain([form])
        });
        Self { name: name.to_owned(), forms: forms.collect(), meaning: meaning.trim().to_owned() }
    }

    fn is_in(&self, text: &str) -> bool {
        self.forms.iter().any(|form| match form.strip_prefix('^').and_then(|rest| rest.strip_suffix('$')) {
            Some(whole) => text.lines().any(|line| line == whole),
            None => has_phrase(text, form),
        })
    }
}

/// Whether `phrase` stands in `text`, and is not just a part of a longer word.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let is_of_a_word = |c: char| c.is_alphanumeric() || "-_".contains(c);
    text.match_indices(phrase).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + phrase.len()..]);
        let goes_on =
            phrase.ends_with(is_of_a_word) && after.strip_prefix('s').unwrap_or(after).starts_with(is_of_a_word);
        !(goes_on || before.ends_with(is_of_a_word) || before.ends_with('.'))
    })
}

/// Follows a page from its top.
pub(super) struct Glossary {
    unexplained: Vec<&'static Term>,
    /// What has been read since the last explanation.
    text: String,
}

impl Glossary {
    /// With the general terms and `more`, less those that are forms of a general one.
    pub(super) fn new(more: &'static [Term]) -> Self {
        let is_new = |term: &&Term| !GENERAL.iter().any(|general| general.forms.contains(&term.name));
        Self { unexplained: GENERAL.iter().chain(more.iter().filter(is_new)).collect(), text: String::new() }
    }

    pub(super) fn read(&mut self, text: &str) {
        self.text.extend([text, "\n"]);
    }

    /// The terms that have had their first use since the last call, the most basic first.
    pub(super) fn take_new(&mut self) -> Vec<&'static Term> {
        let text = std::mem::take(&mut self.text);
        self.unexplained.extract_if(.., |term| term.is_in(&text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_explained_once_and_only_as_a_whole_word() {
        let mut glossary = Glossary::new(&[]);
        let mut new_in = |text: &str| {
            glossary.read(text);
            glossary.take_new().into_iter().map(|term| term.name.as_str()).collect::<Vec<_>>()
        };
        assert_eq!(new_in("They multiply below a velocity, or are left out."), [""; 0]);
        assert_eq!(new_in("Nodes, over 3 plies."), ["ply", "node"]);
        assert_eq!(new_in("Of all nodes at that ply, the All nodes"), ["All node"]);
        assert_eq!(new_in("engine\nleft out"), ["left out"]);
    }

    #[test]
    fn a_key_counts_with_any_value_but_not_inside_another() {
        let texts = ["modern,see=false", "see below", "foresee=1", "other.see=1"];
        assert_eq!(texts.map(|text| has_phrase(text, "see=")), [true, false, false, false]);
    }
}
