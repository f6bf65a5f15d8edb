//! Where reports go. Their pages explain the engines' techniques and settings, in the words of their declarations.

use std::path::Path;
use std::sync::LazyLock;

use plybench_engines::search::Technique;
use plybench_engines::{Setting, settings};
use plybench_positions::GameKind;
use plybench_reports::Output;
use plybench_reports::page::Term;

pub(crate) fn output_in(folder: &Path) -> Output {
    static TERMS: LazyLock<Vec<Term>> = LazyLock::new(terms);
    Output::new(folder, &TERMS)
}

fn terms() -> Vec<Term> {
    let mut all: Vec<Setting> = GameKind::ALL.iter().flat_map(|&game| settings(game)).collect();
    all.sort_by_key(|setting| setting.key);
    // A page does not say which game it is of, so a key must mean the same in all that have it.
    let is_unambiguous = |alike: &&[Setting]| alike.iter().all(|it| it.description == alike[0].description);
    all.chunk_by(|a, b| a.key == b.key).filter(is_unambiguous).map(|alike| term(&alike[0])).collect()
}

/// A key may be an ordinary word, such as `see`, so it counts only where it is plainly a key.
fn term(&Setting { key, description, .. }: &Setting) -> Term {
    let mut forms = vec![if key.contains(['.', '_']) { key.to_owned() } else { format!("{key}=") }];
    if let Some(technique) = Technique::ALL.iter().find(|it| it.key() == key) {
        forms.extend([format!("^{key}$"), format!("without {key}"), format!("{key}."), technique.name().to_owned()]);
    }
    Term::new(key, forms, description)
}
