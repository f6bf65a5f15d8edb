//! Any Connect6 engine that speaks the protocol of Cloudict and the ConnectMore GUI: `cloudict:PATH[,key=value...]`.

mod client;
mod reply;
#[cfg(all(test, unix))]
mod tests;

use std::path::Path;

use client::CloudictEngine;
use plybench_positions::GameKind;

use super::Invocation;
use crate::settings::{SettingGroup, declare_settings};
use crate::spec::suggestion;
use crate::{Engine, Failure, SpecError};

declare_settings! {
    /// What the protocol lets a driver choose.
    CloudictSettings {
        /// The search depth; 0 takes the depth limit, or 4 without one.
        "depth" depth: i32 = 0, 0..=9;
        /// The search of continuous threats.
        "vcf" vcf: bool = true;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CloudictSpec {
    pub(crate) invocation: Invocation,
    settings: CloudictSettings,
}

impl CloudictSpec {
    pub(crate) const PREFIX: &str = "cloudict:";

    pub(crate) fn new(program: &str, game: GameKind) -> Result<Self, SpecError> {
        if game != GameKind::Connect6 {
            return Err(SpecError::new("a `cloudict:` engine plays only Connect6; add --game connect6"));
        }
        Ok(Self { invocation: Invocation::new(Self::PREFIX, program)?, settings: CloudictSettings::default() })
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let key = key.to_ascii_lowercase();
        match self.settings.set(&key, value) {
            Some(Err(expected)) => Err(SpecError::new(format!("`{key}` must be {expected}, not `{value}`"))),
            None if !Invocation::KEYS.contains(&key.as_str()) => {
                let known = self.settings.values().into_iter().map(|(key, _)| key).chain(Invocation::KEYS);
                let hint = suggestion(&key, known.chain(["name"]));
                Err(SpecError::new(format!("a `cloudict:` engine has no setting `{key}`{hint}")))
            }
            _ => self.invocation.set(&key, value, str::eq),
        }
    }

    pub(crate) fn build(&self) -> Result<Box<dyn Engine>, Failure> {
        let mut launch = self.invocation.launch("exit")?;
        // Cloudict reads `patterns.in` from its working folder.
        if launch.folder.is_none() {
            launch.folder =
                launch.program.parent().filter(|home| home.join("patterns.in").exists()).map(Path::to_owned);
        }
        Ok(Box::new(CloudictEngine::start(launch, self.settings.clone(), self.invocation.timeout())?))
    }
}
