//! Settings as UCI options and as SPSA inputs.

use plybench_engines::{Setting, SettingKind, Spec, presets, settings};

/// The setting that `Hash` stands for, and how many entries fill a mebibyte.
const TABLE_SIZE: &str = "tt.entries";
const ENTRIES_PER_MIB: u64 = 98_304;
const MAX_HASH_MIB: u64 = 16_384;

/// OpenBench's usual final learning rate.
const SPSA_RATE: f64 = 0.002;

/// The engine as the interface has set it up.
pub(super) struct Options {
    pub(super) spec: Spec,
    pub(super) chess960: bool,
    /// The table size that the interface chose, which outlasts a change of preset.
    chosen_entries: Option<String>,
    /// Whether the table is still the one that the engine began with.
    has_first_table: bool,
}

impl Options {
    pub(super) fn new(spec: Spec) -> Self {
        Self { spec, chess960: false, chosen_entries: None, has_first_table: true }
    }

    pub(super) fn declarations(&self) -> Vec<String> {
        let values = self.spec.values();
        let choice = |default: &str, words: &[&str]| format!("combo default {default} var {}", words.join(" var "));
        let mut options = vec![
            ("Hash", format!("spin default {} min 1 max {MAX_HASH_MIB}", self.hash_mib())),
            ("Threads", "spin default 1 min 1 max 1".into()),
            ("Clear Hash", "button".into()),
            ("Ponder", "check default false".into()),
            ("UCI_Chess960", "check default false".into()),
        ];
        for Setting { key, kind, .. } in settings(self.spec.game()) {
            let value = &values[key];
            options.push((
                key,
                match kind {
                    SettingKind::Switch => format!("check default {value}"),
                    SettingKind::Integer { min, max } => format!("spin default {value} min {min} max {max}"),
                    SettingKind::Choice(words) => choice(value, words),
                    _ => format!("string default {value}"),
                },
            ));
        }
        // Last, because some interfaces send every option in this order, and the defaults above would undo it.
        let names: Vec<_> = presets(self.spec.game()).iter().map(|preset| preset.name).collect();
        options.push(("Preset", choice(self.spec.preset().unwrap_or_default(), &names)));
        options.into_iter().map(|(name, rest)| format!("option name {name} type {rest}")).collect()
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name.to_lowercase().as_str() {
            "hash" => {
                let mib = value.parse().ok().filter(|mib| (1..=MAX_HASH_MIB).contains(mib));
                let mib = mib.ok_or_else(|| format!("Hash must be from 1 to {MAX_HASH_MIB}, not `{value}`"))?;
                self.chosen_entries = Some((mib * ENTRIES_PER_MIB).to_string());
                // The size shown is rounded up, so an interface that echoes it must not enlarge a period's table.
                self.has_first_table &= mib == self.hash_mib();
                if !self.has_first_table {
                    self.spec = self.with_chosen_table(self.spec.clone())?;
                }
            }
            "threads" if value == "1" => {}
            "threads" => return Err("this engine searches on one thread".into()),
            "ponder" => {}
            "uci_chess960" => self.chess960 = value.eq_ignore_ascii_case("true"),
            "preset" if self.spec.preset().is_some_and(|name| name.eq_ignore_ascii_case(value)) => {}
            "preset" => {
                let known =
                    presets(self.spec.game()).into_iter().find(|preset| preset.name.eq_ignore_ascii_case(value));
                let name = known.ok_or_else(|| format!("there is no preset `{value}`"))?.name;
                let preset = Spec::parse(name, self.spec.game()).map_err(|error| error.to_string())?;
                (self.spec, self.has_first_table) = (self.with_chosen_table(preset)?, false);
            }
            key => self.spec = self.spec.with(key, value).map_err(|error| error.to_string())?,
        }
        Ok(())
    }

    fn with_chosen_table(&self, spec: Spec) -> Result<Spec, String> {
        let Some(entries) = &self.chosen_entries else { return Ok(spec) };
        spec.with(TABLE_SIZE, entries).map_err(|error| error.to_string())
    }

    fn hash_mib(&self) -> u64 {
        let entries = self.spec.values().get(TABLE_SIZE).and_then(|entries| entries.parse::<u64>().ok());
        entries.map_or(1, |entries| entries.div_ceil(ENTRIES_PER_MIB))
    }
}

/// OpenBench's `name, int, value, min, max, c_end, r_end` for each number of a technique that `spec` uses.
pub(crate) fn spsa_lines(spec: &Spec) -> Vec<String> {
    let values = spec.values();
    let is_off = |key: &str| {
        key.split_once('.').and_then(|(technique, _)| values.get(technique)).is_some_and(|on| on == "false")
    };
    let line = |Setting { key, kind, .. }| {
        let SettingKind::Integer { min, max } = kind else { return None };
        let value: f64 = values[key].parse().ok().filter(|_| key != TABLE_SIZE && !is_off(key))?;
        // A twentieth of the range is usual, but these ranges are wide. Below a half, both probes would round alike.
        let twentieth = (max - min) as f64 / 20.0;
        let step = if value == 0.0 { twentieth } else { twentieth.min(value.abs() / 5.0) }.max(0.5);
        Some(format!("{key}, int, {value}, {min}, {max}, {step}, {SPSA_RATE}"))
    };
    settings(spec.game()).into_iter().filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::super::own_engine;
    use super::*;

    #[test]
    fn a_preset_replaces_settings_but_not_the_chosen_hash() {
        let mut options = Options::new(own_engine("modern").unwrap());
        for (name, value) in [("nmp.reduction", "7"), ("HASH", "3"), ("Preset", "tt"), ("NMP", "true")] {
            options.set(name, value).unwrap();
        }
        assert_eq!(options.spec.values(), own_engine("tt,nmp=true,tt.entries=294912").unwrap().values());
        assert!(options.set("Preset", "uci:sh").is_err() && options.set("Hash", "0").is_err());
    }

    #[test]
    fn hash_holds_in_any_order_but_an_echo_keeps_a_small_table() {
        for (start, settings, entries) in [
            ("modern", &[("Hash", "16"), ("Preset", "tt")][..], 16 * ENTRIES_PER_MIB),
            ("modern", &[("Preset", "tt"), ("Hash", "1")], ENTRIES_PER_MIB),
            ("tt", &[("Hash", "1"), ("Preset", "tt")], 8192),
        ] {
            let mut options = Options::new(own_engine(start).unwrap());
            settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
            assert_eq!(options.spec.values()[TABLE_SIZE], entries.to_string(), "{settings:?}");
        }
    }

    #[test]
    fn spsa_tunes_only_what_is_in_use() {
        let lines = spsa_lines(&own_engine("nmp,nmp.reduction=2").unwrap());
        assert!(lines.contains(&"nmp.reduction, int, 2, 0, 8, 0.5, 0.002".to_owned()), "{lines:?}");
        assert!(!lines.iter().any(|line| line.starts_with("lmr.") || line.starts_with(TABLE_SIZE)));
    }
}
