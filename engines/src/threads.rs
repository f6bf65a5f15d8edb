//! The one rule for how many threads an engine takes.

use std::collections::BTreeMap;
use std::num::NonZero;

use crate::Spec;
use crate::connect6::ensemble_threads;
use crate::outside::arguments;

/// An option sets the threads if its name has one of these words, and otherwise only [`QUALIFIERS`].
const NOUNS: [&str; 7] = ["threads", "thread", "cores", "cpus", "cpu", "processors", "workers"];
const QUALIFIERS: [&str; 11] =
    ["number", "num", "of", "maximum", "max", "count", "core", "search", "smp", "worker", "n"];

/// The threads that an engine with these [`Spec::values`] searches on.
///
/// A job needs a core for each. With more than one, the same search cannot be counted on to give the same nodes again.
pub fn threads(settings: &BTreeMap<String, String>) -> usize {
    let words = settings.get(arguments::KEY).and_then(|text| arguments::split(text)).unwrap_or_default();
    let flags = words.iter().zip(1..).filter(|(word, _)| word.starts_with('-'));
    let flags = flags.filter_map(|(word, next)| word.split_once('=').or_else(|| Some((word, words.get(next)?))));
    let options = settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).chain(flags);
    let counts = options.filter(|(name, _)| is_thread_count(name)).map(|(_, value)| match value.parse::<u16>() {
        Ok(count @ 1..) => count.into(),
        // 0 or a word such as `auto` leaves it to the engine, which may take every core.
        _ => std::thread::available_parallelism().map_or(2, NonZero::get).max(2),
    });
    counts.chain(ensemble_threads(settings)).max().unwrap_or(1)
}

/// Whether an outside engine's option is its number of threads, as `Threads`, `Max CPUs` and `num_cores` are.
pub(crate) fn is_thread_count(option: &str) -> bool {
    let letters = option.to_lowercase().replace([' ', '_', '-'], "");
    let (mut rest, mut has_noun) = (letters.as_str(), false);
    while let Some(word) = NOUNS.iter().chain(&QUALIFIERS).find(|word| rest.starts_with(**word)) {
        (rest, has_noun) = (&rest[word.len()..], has_noun || NOUNS.contains(word));
    }
    // A lone `CPU` is a device or an instruction set.
    rest.is_empty() && has_noun && letters != "cpu"
}

impl Spec {
    /// Its [`threads`].
    pub fn threads(&self) -> usize {
        threads(&self.values())
    }

    /// The same with one thread, as far as its options say how many, so that it may repeat its searches.
    #[must_use]
    pub fn on_one_thread(&self) -> Self {
        let values = self.values();
        let counts = values.keys().filter(|&key| self.is_outside() && is_thread_count(key) && !self.has_constant(key));
        counts.fold(self.clone(), |spec, key| spec.with(key, "1").unwrap_or(spec))
    }
}

#[test]
fn threads_are_counted_under_any_name() {
    use plybench_positions::GameKind::{Chess, Connect6};

    for (spec, game, expected) in [
        ("modern", Chess, 1),
        ("uci:x,Threads=1,Hash=64,CPuct=3,ThreadPriority=5,CPU=avx2,Max Threads per Split Point=5", Chess, 1),
        ("uci:x,Cores=3", Chess, 3),
        ("uci:x,NumberOfThreads=4", Chess, 4),
        ("uci:x,Max CPUs=5", Chess, 5),
        ("uci:x,thread_count=6", Chess, 6),
        ("uci:x,args=--threads 7", Chess, 7),
        ("git:HEAD,args=-v --num-cores=8", Chess, 8),
        ("alphabeta", Connect6, 1),
        ("ensemble", Connect6, 4),
        ("ensemble,ensemble.threads=1", Connect6, 1),
        ("ensemble,ensemble.members=dfs+alphabeta", Connect6, 2),
    ] {
        assert_eq!(Spec::parse(spec, game).unwrap().threads(), expected, "{spec}");
    }
    assert!(Spec::parse("uci:x,Threads=0", Chess).unwrap().threads() > 1);
}
