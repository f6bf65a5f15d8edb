//! The engines of an ablation.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use plybench_engines::{Limits, Spec, spec_text};

use super::combinations;
use crate::experiments::attribution::MOST_TECHNIQUES;
use crate::measure::Contender;

/// An engine, itself without each technique, and its lossless form.
pub(crate) struct Variants {
    pub(crate) whole: Spec,
    pub(crate) without: Vec<(String, Spec)>,
    /// The key and the value that make each of those.
    changes: Vec<(String, String)>,
    lossless: Spec,
}

impl Variants {
    /// Each of `chosen` is a switch, or `KEY=VALUE` with the value that turns it off. None means every technique in use.
    pub(crate) fn new(whole: Spec, chosen: &[String], lossless: Option<Spec>) -> Result<Self> {
        let all: Vec<String> = whole.techniques().into_iter().map(str::to_owned).collect();
        let chosen = if chosen.is_empty() { &all } else { chosen };
        ensure!(
            !chosen.is_empty() || !whole.is_outside(),
            "say which options turn off the techniques of {}, as in `--off NullMove=false`",
            whole.name()
        );
        ensure!(
            !chosen.is_empty(),
            "{} uses no technique that can be turned off; name settings with --off",
            whole.name()
        );
        let mut without: Vec<(String, Spec)> = Vec::new();
        let mut changes = Vec::new();
        // What may overlook a move in an outside engine is not known, so all that was named is turned off.
        let mut bare = whole.with("name", "lossless")?;
        for text in chosen {
            let (key, value) = spec_text::read_setting(text)?.unwrap_or((text.trim(), "false".into()));
            let value = value.as_str();
            let is_taken = without.iter().any(|(label, _)| label == key);
            let label = if is_taken { format!("{key} ({value})") } else { key.to_owned() };
            let spec = whole.with(key, value).with_context(|| format!("--off {text}"))?;
            let own = |spec: &Spec| spec.limits_or(Limits::default());
            ensure!(
                own(&spec) == own(&whole),
                "--off {text}: that is a limit, not a technique; `sweep --set` varies a limit"
            );
            ensure!(spec.resolved() != whole.resolved(), "--off {text} changes nothing in {}", whole.name());
            ensure!(
                without.iter().all(|(_, other)| other.resolved() != spec.resolved()),
                "--off {text} is given twice"
            );
            without.push((label, spec.with("name", &format!("{},{}", whole.name(), spec_text::setting(key, value)))?));
            bare = bare.with(key, value)?;
            changes.push((key.to_owned(), value.to_owned()));
        }
        let lossless = match lossless {
            Some(given) => given.with("name", "lossless")?,
            None if whole.is_outside() => bare,
            None => whole.lossless(),
        };
        Ok(Self { whole, without, changes, lossless })
    }

    /// The engine without each set of two or more of the techniques.
    pub(crate) fn combinations(&self, limits: Limits) -> Result<Vec<Contender>> {
        let (count, keys) = (self.changes.len(), self.changes.iter().map(|(key, _)| key.to_lowercase()));
        ensure!(
            (2..=MOST_TECHNIQUES).contains(&count),
            "--attribution takes 2 to {MOST_TECHNIQUES} techniques, not {count}; name them, as in `--off tt,nmp,lmr`"
        );
        ensure!(keys.collect::<HashSet<_>>().len() == count, "--attribution cannot combine two values of one setting");
        let without = |set: usize| {
            let mut contender = Contender::new(self.whole.clone(), limits);
            for (_, (key, value)) in self.changes.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1) {
                contender.spec = contender.spec.with(key, value)?;
                contender.name += &format!(",{key}={value}");
            }
            Ok(contender)
        };
        combinations(count).map(without).collect()
    }

    /// In the order of an [`AblationPlan`](super::AblationPlan).
    pub(crate) fn contenders(&self, limits: Limits) -> Vec<Contender> {
        let without = self.without.iter().map(|(_, spec)| spec);
        Contender::each([&self.whole].into_iter().chain(without).chain([&self.lossless]).cloned(), limits)
    }
}
