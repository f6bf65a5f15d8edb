//! What a run folder records of an engine, so that two builds' results are never mixed.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use plybench_engines::Spec;

use crate::runner::fingerprint_file;

/// The hashes of engines' files. Each is read once, since variants share a program that may be large.
#[derive(Default)]
pub(crate) struct Hashes(HashMap<PathBuf, Option<String>>);

impl Hashes {
    /// None for a `git:` engine. That is known by its commit and build command, since two shards' builds of them need not
    /// be alike byte for byte.
    pub(crate) fn program(&mut self, spec: &Spec) -> Option<String> {
        self.of(spec.program().filter(|_| spec.commit().is_none())?)
    }

    /// Each of [`Spec::files`] by name, and the variables that a `git:` engine is built with.
    pub(crate) fn files(&mut self, spec: &Spec) -> BTreeMap<String, String> {
        let variables = spec.build_variables().map(|variables| ("build variables".to_owned(), variables.join(" ")));
        spec.files().into_iter().filter_map(|(name, path)| Some((name, self.of(path)?))).chain(variables).collect()
    }

    fn of(&mut self, path: PathBuf) -> Option<String> {
        self.0.entry(path).or_insert_with_key(|path| fingerprint_file(path)).clone()
    }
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
