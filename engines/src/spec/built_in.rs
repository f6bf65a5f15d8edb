//! One of our own engines: a preset, and changes to its settings.

use plybench_positions::GameKind;

use super::{SpecError, suggestion};
use crate::chess::ChessEngine;
use crate::chess::evaluation::FITTED;
use crate::connect6::{self, Connect6Settings};
use crate::outside::{CloudictSpec, UciSpec};
use crate::settings::{SearchSettings, SettingGroup};
use crate::{Engine, Failure, Setting, presets};

/// The techniques that may overlook a move that full-width search would find.
const LOSSY_TECHNIQUES: [&str; 7] = ["nmp", "lmr", "futility", "rfp", "lmp", "see", "iir"];

/// Every setting that the engines of `game` have.
pub fn settings(game: GameKind) -> Vec<Setting> {
    BuiltIn::plain("", game).groups().iter().flat_map(|group| group.declarations()).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BuiltIn {
    pub(super) preset: &'static str,
    game: GameKind,
    pub(crate) search: SearchSettings,
    pub(crate) connect6: Connect6Settings,
}

impl BuiltIn {
    fn plain(preset: &'static str, game: GameKind) -> Self {
        Self { preset, game, search: SearchSettings::default(), connect6: Connect6Settings::default() }
    }

    fn groups(&self) -> Vec<&dyn SettingGroup> {
        match self.game {
            GameKind::Connect6 => vec![&self.search, &self.connect6],
            _ => vec![&self.search],
        }
    }

    fn groups_mut(&mut self) -> Vec<&mut dyn SettingGroup> {
        match self.game {
            GameKind::Connect6 => vec![&mut self.search, &mut self.connect6],
            _ => vec![&mut self.search],
        }
    }

    pub(super) fn from_preset(name: &str, game: GameKind) -> Result<Self, SpecError> {
        let presets = presets(game);
        let Some(preset) = presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<_> = presets.iter().map(|preset| preset.name).collect();
            let outside = if game == GameKind::Chess { UciSpec::PREFIX } else { CloudictSpec::PREFIX };
            return Err(SpecError::new(format!(
                "no {game} preset is called `{name}`{} (presets: {}; or give FILE.toml or {outside}PATH)",
                suggestion(name, names.iter().copied()),
                names.join(", ")
            )));
        };
        let mut built_in = match preset.base {
            Some(base) => Self { preset: preset.name, ..Self::from_preset(base, game)? },
            None => Self::plain(preset.name, game),
        };
        for (key, value) in preset.changes.split(',').filter_map(|change| change.split_once('=')) {
            built_in.set(key, value)?;
        }
        Ok(built_in)
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let key = key.to_ascii_lowercase();
        match self.groups_mut().into_iter().find_map(|group| group.set(&key, value)) {
            Some(result) => {
                result.map_err(|expected| SpecError::new(format!("`{key}` must be {expected}, not `{value}`")))
            }
            None => {
                let known = self.values().into_iter().map(|(key, _)| key).chain(["name"]);
                Err(SpecError::new(format!("there is no setting `{key}`{}", suggestion(&key, known))))
            }
        }
    }

    pub(super) fn values(&self) -> Vec<(&'static str, String)> {
        self.groups().iter().flat_map(|group| group.values()).collect()
    }

    /// The preset's name, and the settings that differ from it.
    pub(super) fn resolved(&self) -> String {
        let unchanged = Self::from_preset(self.preset, self.game).map(|preset| preset.values()).unwrap_or_default();
        let changes = self.values().into_iter().filter(|setting| !unchanged.contains(setting));
        changes.fold(self.preset.to_owned(), |text, (key, value)| format!("{text},{key}={value}"))
    }

    /// Alpha-beta and deepening are left out: the other techniques, and every measure, rest on them.
    pub(super) fn techniques(&self) -> Vec<&'static str> {
        let is_technique = |key: &str| !key.contains('.') && !["alphabeta", "deepening"].contains(&key);
        let switched_on = self.search.values().into_iter().filter(|(_, value)| value == "true");
        switched_on.map(|(key, _)| key).filter(|key| is_technique(key)).collect()
    }

    pub(super) fn drop_lossy_techniques(&mut self) {
        for technique in LOSSY_TECHNIQUES {
            self.search.set(technique, "false");
        }
    }

    pub(super) fn build(&self) -> Result<Box<dyn Engine>, Failure> {
        match self.game {
            GameKind::Connect6 => connect6::build(&self.search, &self.connect6),
            _ => Ok(Box::new(ChessEngine::new(&self.search, &FITTED)?)),
        }
    }
}
