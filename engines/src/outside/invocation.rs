//! What the SPECs of all outside engines share: `PREFIX:PATH[,key=value...]`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Launch;
use super::launch::{expand_home, find_program, is_bare};
use crate::{Failure, FailureKind, SpecError};

const ARGUMENTS: &str = "args";
const FOLDER: &str = "dir";
const TIMEOUT: &str = "timeout";

const LONGEST_TIMEOUT: Duration = Duration::from_secs(30 * 24 * 3600);

/// An outside engine as the user described it. The program need not exist until one is built, so that results and
/// baselines can be read on any machine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invocation {
    prefix: &'static str,
    program: String,
    /// In the order given, which some engines care about.
    settings: Vec<(String, String)>,
}

impl Invocation {
    /// The keys that say how to run the program, whatever its protocol.
    pub(super) const KEYS: [&str; 3] = [ARGUMENTS, FOLDER, TIMEOUT];

    pub(super) fn new(prefix: &'static str, program: &str) -> Result<Self, SpecError> {
        match program.trim() {
            "" => Err(SpecError::new(format!("`{prefix}` needs the engine's path or name, as in `{prefix}./engine`"))),
            program if program.contains(',') => Err(SpecError::new(format!(
                "the path {program:?} cannot hold a comma; give each option a line of its own, as in `Hash = 64`"
            ))),
            program => Ok(Self { prefix, program: program.into(), settings: Vec::new() }),
        }
    }

    /// Adds a setting, or replaces the value of the one whose key `is_same`.
    pub(super) fn set(&mut self, key: &str, value: &str, is_same: fn(&str, &str) -> bool) -> Result<(), SpecError> {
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
        match self.settings.iter_mut().find(|(earlier, _)| is_same(earlier, key)) {
            Some((_, old)) => *old = value.into(),
            None => self.settings.push((key.into(), value.into())),
        }
        Ok(())
    }

    /// Makes the program's path and its folder start from `base`, where they are relative.
    pub(crate) fn rebase(&mut self, base: &Path) {
        let program = Some(&mut self.program).filter(|program| !is_bare(program));
        let folder = self.settings.iter_mut().find(|(key, _)| key == FOLDER).map(|(_, value)| value);
        for path in program.into_iter().chain(folder).filter(|path| !path.starts_with("~/")) {
            *path = base.join(&path).components().collect::<PathBuf>().display().to_string();
        }
    }

    pub(crate) fn values(&self) -> &[(String, String)] {
        &self.settings
    }

    pub(crate) fn resolved(&self) -> String {
        let head = format!("{}{}", self.prefix, self.program);
        self.settings.iter().fold(head, |text, (key, value)| format!("{text},{key}={value}"))
    }

    pub(crate) fn program(&self) -> Result<PathBuf, String> {
        find_program(&self.program)
    }

    pub(super) fn timeout(&self) -> Option<Duration> {
        self.value(TIMEOUT).and_then(parse_timeout)
    }

    /// How to start the program, which `farewell` asks to end.
    pub(super) fn launch(&self, farewell: &'static str) -> Result<Launch, Failure> {
        let refuse = |cause| Failure::new(FailureKind::Start, cause);
        let folder = self.value(FOLDER).map(expand_home);
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(refuse(format!("`{FOLDER}`: there is no folder {}", folder.display())));
        }
        let arguments = self.value(ARGUMENTS).unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        Ok(Launch { program: self.program().map_err(refuse)?, arguments, folder, farewell })
    }

    fn value(&self, wanted: &str) -> Option<&str> {
        self.settings.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str())
    }
}

fn parse_timeout(text: &str) -> Option<Duration> {
    let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("h", 3600.0)];
    let seconds =
        units.iter().find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size))?;
    Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero() && *time <= LONGEST_TIMEOUT)
}
