//! What the SPECs of all outside engines share: `PREFIX:PATH[,key=value...]`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use plybench_positions::{GameKind, Position};

use super::launch::{expand_home, find_program, is_bare};
use super::options::same_name;
use super::pin::Pin;
use super::{Launch, Revision, arguments, cloudict, revision, uci, xboard};
use crate::{Control, Engine, Failure, FailureKind, Limits, SpecError, TRACE_VARIABLE, quantity, spec_text};

const ARGUMENTS: &str = arguments::KEY;
const FOLDER: &str = "dir";
const TIMEOUT: &str = "timeout";
pub(super) const RESTART: &str = "restart";
/// What the program that a `git:` engine builds speaks.
const PROTOCOL: &str = "protocol";

/// Words in the names of options whose file an engine keeps up to date between its searches.
const MEMORY_OPTIONS: [&str; 3] = ["learn", "experience", "hash"];

const LONGEST_TIMEOUT: Duration = Duration::from_secs(30 * 24 * 3600);

/// A language that outside engines speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    Xboard,
    Cloudict,
}

impl Protocol {
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Uci => "uci:",
            Self::Xboard => "xboard:",
            Self::Cloudict => "cloudict:",
        }
    }

    fn name(self) -> &'static str {
        self.prefix().trim_end_matches(':')
    }

    /// Whether a key is plybench's. Any other names one of the engine's own options.
    fn owns(self, key: &str) -> bool {
        Invocation::KEYS.contains(&key) || self == Self::Xboard && xboard::KEYS.contains(&key)
    }

    fn quit_command(self) -> &'static str {
        match self {
            Self::Uci | Self::Xboard => "quit",
            Self::Cloudict => "exit",
        }
    }
}

/// An outside engine as the user described it. The program need not exist until one is built, so that results and
/// baselines can be read on any machine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invocation {
    pub(crate) protocol: Protocol,
    program: String,
    /// Takes the place of `program` for a `git:` engine.
    pub(crate) revision: Option<Box<Revision>>,
    /// In the order given, which some engines care about.
    settings: Vec<(String, String)>,
    pub(crate) pin: Option<Pin>,
}

impl Invocation {
    /// The keys that say how to run the program, whatever its protocol.
    pub(super) const KEYS: [&str; 4] = [ARGUMENTS, FOLDER, TIMEOUT, RESTART];

    pub(crate) fn new(protocol: Protocol, program: &str) -> Result<Self, SpecError> {
        let prefix = protocol.prefix();
        match program.trim() {
            "" => Err(SpecError::new(format!("`{prefix}` needs the engine's path or name, as in `{prefix}./engine`"))),
            program => Ok(Self { protocol, program: program.into(), revision: None, settings: Vec::new(), pin: None }),
        }
    }

    pub(crate) fn of_revision(protocol: Protocol, name: &str) -> Result<Self, SpecError> {
        let revision = Some(Box::new(Revision::new(name)?));
        Ok(Self { protocol, program: String::new(), revision, settings: Vec::new(), pin: None })
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        if let Some(revision) = self.revision.as_mut().filter(|_| Revision::KEYS.contains(&key)) {
            return revision.set(key, value);
        }
        let protocol = self.protocol;
        if protocol == Protocol::Cloudict {
            return cloudict::set(self, key, value);
        }
        if key == PROTOCOL && self.revision.is_some() {
            let named = [Protocol::Uci, Protocol::Xboard].into_iter().find(|known| known.name() == value);
            self.protocol =
                named.ok_or_else(|| SpecError::new(format!("`{key}` must be uci or xboard, not `{value}`")))?;
            return Ok(());
        }
        if let Some(revision) = self.revision.as_mut().filter(|revision| revision.has_constant(key)) {
            revision.forget_build();
            self.pin = None;
        }
        self.store(key, value, |one, other| {
            if protocol.owns(one) || protocol.owns(other) { one == other } else { same_name(one, other) }
        })
    }

    /// Starts the program as `launch`, which came from [`Self::launch`], says.
    pub(crate) fn start(&self, launch: Launch) -> Result<Box<dyn Engine>, Failure> {
        match self.protocol {
            Protocol::Uci => uci::start(self, launch),
            Protocol::Xboard => xboard::start(self, launch),
            Protocol::Cloudict => cloudict::start(self, launch),
        }
    }

    /// Starts the engine for its name, and to see which of the files that it is given it writes.
    pub(crate) fn identify(&self, game: GameKind) -> Result<Option<String>, Failure> {
        let launch = Launch { saved_trace: None, ..self.launch()? };
        let mut engine = self.start(launch.clone())?;
        let identity = engine.identity().map(str::to_owned);
        // Only a search tells `--log=moves.txt` from `catalog.txt`.
        let says_log = |(key, value): &(String, String)| format!("{key}={value}").to_lowercase().contains("log");
        if self.settings.iter().any(says_log) && !launch.data_files().is_empty() {
            let _ = engine.analyse(&Position::start(game), &Limits::depth(1), Control::default());
        }
        drop(engine);
        self.pin.iter().for_each(|pin| pin.note_outputs(&launch));
        Ok(identity)
    }

    /// Adds a setting, or replaces the value of the one whose key `is_same`. Arguments add up.
    pub(super) fn store(
        &mut self,
        key: &str,
        value: &str,
        is_same: impl Fn(&str, &str) -> bool,
    ) -> Result<(), SpecError> {
        // A line break would smuggle in a second command.
        if key.is_empty() || key.contains([',', '"']) || [key, value].iter().any(|text| text.contains(char::is_control))
        {
            return Err(SpecError::new(format!("{key:?}={value:?} must be a name and a value on one line")));
        }
        let value = &if key == ARGUMENTS { self.arguments_and(value)? } else { value.to_owned() };
        if key == TIMEOUT && parse_timeout(value).is_none() {
            return Err(SpecError::new(format!(
                "`{TIMEOUT}` must be a time such as 500ms, 90s, 10min or 2h, not `{value}`"
            )));
        }
        if key == RESTART && value.parse::<bool>().is_err() {
            return Err(SpecError::new(format!("`{RESTART}` must be true or false, not `{value}`")));
        }
        match self.settings.iter_mut().find(|(earlier, _)| is_same(earlier, key)) {
            Some((_, old)) => *old = value.into(),
            None => self.settings.push((key.into(), value.into())),
        }
        Ok(())
    }

    fn arguments_and(&self, more: &str) -> Result<String, SpecError> {
        let words = arguments::split(more)
            .ok_or_else(|| SpecError::new(format!("the quote in `{ARGUMENTS}={more}` is never closed")))?;
        Ok(match self.value(ARGUMENTS) {
            None => arguments::written(more),
            Some(_) => arguments::join(&[self.arguments(), words].concat()),
        })
    }

    fn arguments(&self) -> Vec<String> {
        self.value(ARGUMENTS).and_then(arguments::split).unwrap_or_default()
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<String> {
        let at = self.settings.iter().position(|(found, _)| found == key)?;
        Some(self.settings.remove(at).1)
    }

    /// Makes the program's path, its repository and its folder start from `base`, where they are relative.
    pub(crate) fn rebase(&mut self, base: &Path) {
        let join = |path: &str| base.join(path).components().collect::<PathBuf>().display().to_string();
        self.program = moved_program(&self.program, &join);
        if let Some(revision) = &mut self.revision {
            revision.repository = moved(&revision.repository, &join);
        }
        for (_, folder) in self.settings.iter_mut().filter(|(key, _)| key == FOLDER) {
            *folder = moved(folder, &join);
        }
    }

    pub(crate) fn values(&self) -> &[(String, String)] {
        &self.settings
    }

    /// The values that are given to the engine's own options.
    pub(super) fn options(&self) -> Vec<(String, String)> {
        self.settings.iter().filter(|(key, _)| self.is_option(key)).cloned().collect()
    }

    fn is_option(&self, key: &str) -> bool {
        !self.protocol.owns(key) && !self.revision.as_ref().is_some_and(|revision| revision.has_constant(key))
    }

    pub(crate) fn resolved(&self) -> String {
        let of_program = || format!("{}{}", self.protocol.prefix(), spec_text::quoted(&self.program));
        let of_revision = |revision: &Revision| match self.protocol {
            Protocol::Xboard => format!("{},{PROTOCOL}={}", revision.resolved(), self.protocol.name()),
            _ => revision.resolved(),
        };
        let head = self.revision.as_deref().map_or_else(of_program, of_revision);
        self.settings.iter().fold(head, |text, (key, value)| format!("{text},{}", spec_text::setting(key, value)))
    }

    pub(crate) fn program(&self) -> Result<PathBuf, String> {
        if let Some(revision) = &self.revision {
            return revision.built().map(|(_, program)| program).map_err(|failure| failure.message);
        }
        let find = || find_program(&self.program);
        self.pin.as_ref().map_or_else(find, |pin| pin.program(find))
    }

    pub(super) fn timeout(&self) -> Option<Duration> {
        self.value(TIMEOUT).and_then(parse_timeout)
    }

    /// How to start the program.
    pub(crate) fn launch(&self) -> Result<Launch, Failure> {
        let refuse = |cause| Failure::new(FailureKind::Start, cause);
        // An engine may load files from its own checkout, such as a network.
        let checkout = self.revision.as_deref().map(Revision::built).transpose()?.map(|(folder, _)| folder.to_owned());
        let folder = self.value(FOLDER).map(expand_home).or(checkout);
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(refuse(format!("`{FOLDER}`: there is no folder {}", folder.display())));
        }
        let (program, arguments) = (self.program().map_err(refuse)?, self.arguments());
        let is_input =
            |key: &str| self.is_option(key) && !MEMORY_OPTIONS.iter().any(|word| key.to_lowercase().contains(word));
        let inputs = self.settings.iter().filter(|(key, _)| is_input(key)).map(|(_, value)| value.clone()).collect();
        let saved_trace = std::env::var_os(TRACE_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
        let (quit_command, pin) = (self.protocol.quit_command(), self.pin.clone());
        let restarts = self.value(RESTART) == Some("true");
        Ok(Launch {
            program,
            arguments,
            inputs,
            folder,
            quit_command,
            restarts,
            is_confined: self.protocol == Protocol::Xboard && self.value(FOLDER).is_none(),
            pin,
            trace: None,
            saved_trace,
            listener: None,
        })
    }

    pub(super) fn value(&self, wanted: &str) -> Option<&str> {
        self.settings.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str())
    }
}

/// The text of a SPEC with its engine file, or its program, `repo` and `dir`, passed through `change`, as for a file that moves.
///
/// A bare name is left to PATH, and a path under `~/` to the home folder.
pub fn change_spec_paths(spec: &str, change: impl Fn(&str) -> String) -> String {
    let parts = spec_text::parts(spec);
    let is_revision = parts[0].trim_start().starts_with(revision::PREFIX);
    let moved_head = |head: String| {
        if is_revision {
            return Some(head);
        }
        if spec_text::is_file(&head) {
            return Some(spec_text::quoted(&change(&head)));
        }
        let (protocol, program) = head.split_once(':')?;
        let program = moved_program(&spec_text::unquoted(program).ok()?, &change);
        Some(format!("{protocol}:{}", spec_text::quoted(&program)))
    };
    let Some(head) = spec_text::unquoted(parts[0]).ok().and_then(moved_head) else { return spec.to_owned() };
    parts[1..].iter().fold(head, |text, part| match spec_text::read_setting(part) {
        Ok(Some((FOLDER, folder))) => format!("{text},{}", spec_text::setting(FOLDER, &moved(&folder, &change))),
        Ok(Some((key @ revision::REPOSITORY, folder))) if is_revision => {
            format!("{text},{}", spec_text::setting(key, &moved(&folder, &change)))
        }
        _ => format!("{text},{part}"),
    })
}

fn moved(path: &str, change: &dyn Fn(&str) -> String) -> String {
    let moved = if path.starts_with("~/") { path.to_owned() } else { change(path) };
    if moved.is_empty() { ".".to_owned() } else { moved }
}

fn moved_program(program: &str, change: &dyn Fn(&str) -> String) -> String {
    match (!is_bare(program)).then(|| moved(program, change)) {
        Some(moved) if is_bare(&moved) => format!("./{moved}"),
        moved => moved.unwrap_or_else(|| program.to_owned()),
    }
}

pub(super) fn parse_timeout(text: &str) -> Option<Duration> {
    quantity::duration(text).ok().filter(|time| !time.is_zero() && *time <= LONGEST_TIMEOUT)
}
