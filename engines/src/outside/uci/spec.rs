//! `uci:PATH[,Option=value...]`.

use std::path::PathBuf;
use std::time::Duration;

use plybench_positions::GameKind;

use super::client::UciEngine;
use super::options::same_name;
use crate::outside::{Launch, find_program};
use crate::{Engine, Failure, FailureKind, SpecError};

/// The keys that are ours. All others name the engine's own options.
const ARGUMENTS: &str = "args";
const FOLDER: &str = "dir";
const TIMEOUT: &str = "timeout";

const LONGEST_TIMEOUT: Duration = Duration::from_secs(30 * 24 * 3600);

/// A UCI engine as the user described it. The program need not exist until one is built, so that results and baselines
/// can be read on any machine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UciSpec {
    program: String,
    /// In the order given, which some engines care about.
    settings: Vec<(String, String)>,
}

impl UciSpec {
    pub(crate) const PREFIX: &str = "uci:";

    pub(crate) fn new(program: &str, game: GameKind) -> Result<Self, SpecError> {
        if game != GameKind::Chess {
            return Err(SpecError::new(format!("a `uci:` engine plays only chess, not {game}")));
        }
        match program.trim() {
            "" => Err(SpecError::new("`uci:` needs the engine's path or name, as in `uci:stockfish`")),
            program => Ok(Self { program: program.into(), settings: Vec::new() }),
        }
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        // A line break would smuggle in a second command, and a comma would split the resolved SPEC.
        if key.is_empty() || [key, value].iter().any(|text| text.contains(|c: char| c.is_control() || c == ',')) {
            return Err(SpecError::new(format!(
                "{key:?}={value:?} must be a name and a value on one line, with no comma"
            )));
        }
        if key == TIMEOUT && parse_timeout(value).is_none() {
            return Err(SpecError::new(format!(
                "`{TIMEOUT}` must be a time such as 500ms, 90s, 10min or 2h, not `{value}`"
            )));
        }
        let is_same =
            |earlier: &str| if is_ours(key) || is_ours(earlier) { earlier == key } else { same_name(earlier, key) };
        match self.settings.iter_mut().find(|(earlier, _)| is_same(earlier)) {
            Some((_, old)) => *old = value.into(),
            None => self.settings.push((key.into(), value.into())),
        }
        Ok(())
    }

    pub(crate) fn values(&self) -> &[(String, String)] {
        &self.settings
    }

    pub(crate) fn resolved(&self) -> String {
        let head = format!("{}{}", Self::PREFIX, self.program);
        self.settings.iter().fold(head, |text, (key, value)| format!("{text},{key}={value}"))
    }

    pub(crate) fn program(&self) -> Result<PathBuf, String> {
        find_program(&self.program)
    }

    pub(crate) fn build(&self) -> Result<Box<dyn Engine>, Failure> {
        let refuse = |cause| Failure::new(FailureKind::Start, cause);
        let ours = |wanted: &str| self.settings.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str());
        let folder = ours(FOLDER).map(PathBuf::from);
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(refuse(format!("`{FOLDER}`: there is no folder {}", folder.display())));
        }
        let arguments = ours(ARGUMENTS).unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        let launch = Launch { program: self.program().map_err(refuse)?, arguments, folder, farewell: "quit" };
        let options = self.settings.iter().filter(|(key, _)| !is_ours(key)).cloned().collect();
        Ok(Box::new(UciEngine::start(launch, options, ours(TIMEOUT).and_then(parse_timeout))?))
    }
}

fn is_ours(key: &str) -> bool {
    [ARGUMENTS, FOLDER, TIMEOUT].contains(&key)
}

fn parse_timeout(text: &str) -> Option<Duration> {
    let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("h", 3600.0)];
    let seconds =
        units.iter().find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size))?;
    Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero() && *time <= LONGEST_TIMEOUT)
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;

    use crate::Spec;

    #[test]
    fn a_later_value_replaces_an_earlier_one_in_place() {
        let spec = Spec::parse("uci:./my engine,Skill Level=3,timeout=2min,name=mine", GameKind::Chess).unwrap();
        let changed = spec.with("skilllevel", "4").unwrap();
        assert_eq!(changed.resolved(), "uci:./my engine,Skill Level=4,timeout=2min");
        assert_eq!((changed.name(), changed.is_outside(), changed.preset()), ("mine", true, None));
    }

    #[test]
    fn bad_descriptions_are_refused() {
        for text in
            ["uci:", "uci:x,Hash=1\nquit", "uci:x,=1", "uci:x,timeout=5", "uci:x,timeout=-1s", "uci:x,timeout=1e30h"]
        {
            assert!(Spec::parse(text, GameKind::Chess).is_err(), "{text}");
        }
        assert!(Spec::parse("uci:x", GameKind::Connect6).is_err());
    }
}
