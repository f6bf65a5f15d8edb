//! Any Connect6 engine that speaks the protocol of Cloudict and the ConnectMore GUI: `cloudict:PATH[,key=value...]`.

mod client;
mod reply;
#[cfg(all(test, unix))]
mod tests;

use std::path::Path;

use client::CloudictEngine;

use super::{Invocation, Launch};
use crate::settings::{SettingGroup, assign, declare_settings, suggestion};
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

pub(super) fn set(invocation: &mut Invocation, key: &str, value: &str) -> Result<(), SpecError> {
    let (key, mut settings) = (key.to_ascii_lowercase(), CloudictSettings::default());
    let known: Vec<_> = settings.values().into_iter().map(|(key, _)| key).collect();
    if known.contains(&key.as_str()) {
        assign(&mut [&mut settings], &key, value)?;
    } else if !Invocation::KEYS.contains(&key.as_str()) {
        let hint = suggestion(&key, known.into_iter().chain(Invocation::KEYS).chain(["name", "nodes", "time", "tc"]));
        return Err(SpecError::new(format!("a `cloudict:` engine has no setting `{key}`{hint}")));
    }
    invocation.store(&key, value, str::eq)
}

pub(super) fn start(invocation: &Invocation, mut launch: Launch) -> Result<Box<dyn Engine>, Failure> {
    let mut settings = CloudictSettings::default();
    // Cloudict reads `patterns.in` from its working folder.
    if launch.folder.is_none() {
        launch.folder = launch.program.parent().filter(|home| home.join("patterns.in").exists()).map(Path::to_owned);
    }
    for (key, value) in invocation.values() {
        settings.set(key, value);
    }
    Ok(Box::new(CloudictEngine::start(launch, settings, invocation.timeout())?))
}
