//! Switching an engine's techniques off.

use anyhow::{Context, Result, ensure};
use plybench_engines::search::Technique;
use plybench_engines::{Spec, spec_text};
use serde::{Deserialize, Serialize};

/// The setting that turns a technique off.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Switch {
    technique: String,
    key: String,
    value: String,
}

impl Switch {
    /// Reads `TECHNIQUE:KEY[=VALUE]`, and checks that `engine` takes the setting.
    pub(crate) fn parse(text: &str, engine: &Spec) -> Result<Self> {
        let (technique, setting) = text.split_once(':').context("write it as TECHNIQUE:KEY=VALUE")?;
        let (key, value) = spec_text::read_setting(setting)?.unwrap_or((setting.trim(), "false".into()));
        engine.with(key, &value)?.identify()?;
        let (technique, keys) = (technique.trim(), Technique::ALL.iter().map(|known| known.key()).collect::<Vec<_>>());
        // An outside engine names its own techniques, and only as it searches.
        let is_known = engine.is_outside() || keys.contains(&technique);
        ensure!(is_known, "no technique is called `{technique}` (techniques: {})", keys.join(", "));
        Ok(Self { technique: technique.to_owned(), key: key.to_owned(), value })
    }

    /// The one of `given` for the technique with this `key`; or else the engine's own switch of that name, if it has one.
    pub(super) fn of(key: &str, engine: &Spec, given: &[Self]) -> Option<Self> {
        given.iter().find(|switch| switch.technique == key).cloned().or_else(|| {
            let without = engine.with(key, "false").ok().filter(|without| without.resolved() != engine.resolved())?;
            without.identify().ok()?;
            Some(Self { technique: key.to_owned(), key: key.to_owned(), value: "false".to_owned() })
        })
    }

    pub(super) fn applied_to(&self, engine: &Spec) -> Spec {
        engine.with(&self.key, &self.value).unwrap_or_else(|_| engine.clone())
    }

    /// As it is written in a SPEC.
    pub(super) fn setting(&self) -> String {
        spec_text::setting(&self.key, &self.value)
    }
}
