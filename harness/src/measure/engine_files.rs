//! What a run folder records of an engine, so that two builds' results are never mixed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use plybench_engines::Spec;

/// The hash of each of [`Spec::files`] by name, and the variables that a `git:` engine is built with.
pub(crate) fn hash_files(spec: &Spec, mut hash: impl FnMut(PathBuf) -> Option<String>) -> BTreeMap<String, String> {
    let variables = spec.build_variables().map(|variables| ("build variables".to_owned(), variables.join(" ")));
    spec.files().into_iter().filter_map(|(name, path)| Some((name, hash(path)?))).chain(variables).collect()
}

/// Adds the files that only the `later` record has: a file that only a later start finds is the engine's own output,
/// and some run folders record no files. One that has gone remains a difference.
pub(crate) fn adopt_new_files(earlier: &mut BTreeMap<String, String>, later: &BTreeMap<String, String>) {
    for (name, hash) in later {
        earlier.entry(name.clone()).or_insert_with(|| hash.clone());
    }
}

/// Leaves two records of settings different only in the keys that both have, since a run folder lacks newer settings.
pub(crate) fn align_keys(ours: &mut BTreeMap<String, String>, theirs: &BTreeMap<String, String>) {
    let known = std::mem::replace(ours, theirs.clone());
    ours.extend(known.into_iter().filter(|(key, _)| theirs.contains_key(key)));
}
