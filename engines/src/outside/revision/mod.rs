//! `git:REV,build=CMD,exe=PATH[,repo=DIR]`: an engine that is built from a commit.
//!
//! Reading such a SPEC runs nothing. Only [`Revision::make`] does, and its caller says whether it may build.

mod build;
mod cache;
mod checkout;
mod constants;
mod parcel;
mod repository;
mod snapshot;
pub(crate) mod toolchain;

use std::path::{Component, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cache::Slot;
pub use parcel::Parcel;
pub use repository::Repository;

use super::invocation::parse_timeout;
use super::launch::expand_home;
use crate::{Failure, FailureKind, SpecError, spec_text};

pub(crate) const PREFIX: &str = "git:";
pub(super) const REPOSITORY: &str = "repo";
const USUAL_TIMEOUT: Duration = Duration::from_secs(600);

/// When the build command of a `git:` engine is run. A build that made its program is repeated only under
/// another toolchain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Building {
    /// Only if the user has had it run on this commit before: for a SPEC from a file that someone else may have written.
    IfTrusted,
    /// If it has not been tried on this commit, with this time limit.
    Once,
    /// Also if it has failed before, or its program is missing.
    Retry,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Revision {
    /// As the user wrote it, until it is made; then the commit's full hash.
    name: String,
    pub(super) repository: String,
    command: Option<String>,
    executable: Option<String>,
    timeout: Duration,
    /// The checkout in which it was built.
    made: Option<Result<PathBuf, Failure>>,
}

impl Revision {
    pub(super) const KEYS: [&str; 5] = ["rev", REPOSITORY, "build", "exe", "build_timeout"];

    pub(super) fn new(name: &str) -> Result<Self, SpecError> {
        if name.trim().is_empty() {
            return Err(SpecError::new(format!("`{PREFIX}` needs a commit, branch or tag, as in `{PREFIX}HEAD~1`")));
        }
        let (name, repository) = (name.trim().to_owned(), ".".to_owned());
        Ok(Self { name, repository, command: None, executable: None, timeout: USUAL_TIMEOUT, made: None })
    }

    /// `key` is one of [`Self::KEYS`].
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let refuse = |cause: &str| Err(SpecError::new(format!("`{key}` {cause}")));
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        match key {
            _ if self.made.is_some() => {
                return refuse("cannot be varied; put a {NAME} in `build=`, or give each build an -e of its own");
            }
            _ if value.trim().is_empty() => return refuse("is empty"),
            "rev" => self.name = value.into(),
            REPOSITORY => self.repository = value.into(),
            "build" => self.command = Some(value.into()),
            "exe" if Path::new(value).components().all(stays_inside) => self.executable = Some(value.into()),
            "exe" => return refuse("must be a path from the top of the repository, such as src/engine"),
            _ => match parse_timeout(value) {
                Some(timeout) => self.timeout = timeout,
                None => return refuse(&format!("must be a time such as 90s or 30min, not `{value}`")),
            },
        }
        Ok(())
    }

    /// The SPEC's start, without what changes no result.
    pub(super) fn resolved(&self) -> String {
        let settings =
            [(REPOSITORY, Some(&self.repository)), ("build", self.command.as_ref()), ("exe", self.executable.as_ref())];
        let given = settings.into_iter().filter_map(|(key, value)| Some(spec_text::setting(key, value?)));
        given.fold(format!("{PREFIX}{}", spec_text::quoted(&self.name)), |text, setting| format!("{text},{setting}"))
    }

    pub(crate) fn commit(&self) -> Option<&str> {
        self.made.is_some().then_some(&self.name)
    }

    pub(crate) fn repository(&self) -> Result<Repository, String> {
        Repository::open(&expand_home(&self.repository), true)
    }

    /// Its repository, and the commit that it is or, for the working tree, starts from.
    pub(crate) fn locate(&self, building: Building) -> Result<(Repository, String), String> {
        let repository = Repository::open(&expand_home(&self.repository), building != Building::IfTrusted)?;
        let commit = repository.commit(if self.name == snapshot::NAME { "HEAD" } else { &self.name })?;
        Ok((repository, commit))
    }

    pub(crate) fn recipe(&self) -> Result<(&str, &str), String> {
        self.command.as_deref().zip(self.executable.as_deref()).ok_or_else(|| {
            format!(
                "a `{PREFIX}` engine needs its build command and the program that this makes, as in \
                 `{PREFIX}{},build=make -C src,exe=src/engine`",
                self.name
            )
        })
    }

    /// The setting that [`Self::resolved`] leaves out.
    pub(crate) fn timeout_setting(&self) -> String {
        spec_text::setting("build_timeout", &format!("{}ms", self.timeout.as_millis().max(1)))
    }

    pub(crate) fn parcel(&self) -> Result<Parcel, String> {
        self.repository()?.parcel(&self.name)
    }

    /// Takes its commit, which it knows by its hash, from a parcel.
    pub(crate) fn receive(&mut self, fetch: impl FnOnce() -> Result<Parcel, String>) -> Result<(), String> {
        self.repository = parcel::unpacked(&self.name, fetch)?.display().to_string();
        Ok(())
    }

    /// Whether its build command has `{key}`.
    pub(crate) fn has_constant(&self, key: &str) -> bool {
        self.command.as_ref().is_some_and(|command| constants::is_in(command, key))
    }

    /// It keeps its commit, and must be made again.
    pub(super) fn forget_build(&mut self) {
        self.made = None;
    }

    /// Finds the commit, and its build in the cache. A failed build is no error here: it fails each start of the engine.
    pub(crate) fn make(
        &mut self,
        settings: &[(String, String)],
        building: Building,
        stop: &AtomicBool,
    ) -> Result<(), String> {
        let ((command, executable), is_asked) = (self.recipe()?, building != Building::IfTrusted);
        let command = &constants::fill(command, settings)?;
        let repository = Repository::open(&expand_home(&self.repository), is_asked)?;
        let commit = match self.name.as_str() {
            snapshot::NAME if is_asked => repository.snapshot(Some(executable))?,
            snapshot::NAME => return Err(format!("give `{PREFIX}{}` on the command line, with -e", self.name)),
            name => repository.commit(name)?,
        };
        if is_asked && ![&commit, snapshot::NAME].contains(&self.name.as_str()) && repository.has_edits_to(&commit) {
            let (name, whole) = (&self.name, snapshot::NAME);
            log::warn!("`{PREFIX}{name}` leaves out your uncommitted edits; `{PREFIX}{whole}` builds them too");
        }
        let slot = Slot::new(&repository, &commit, command)?;
        let has_program = |checkout: &PathBuf| which::which(checkout.join(executable)).is_ok();
        let stands = |outcome: &Result<PathBuf, Failure>| match outcome {
            Ok(checkout) => building != Building::Retry || has_program(checkout),
            Err(failure) => building != Building::Retry && !build::had_other_limit(&failure.message, self.timeout),
        };
        if !is_asked && slot.outcome().is_none_or(|outcome| outcome.is_err()) && !slot.was_asked_for() {
            return Err(format!(
                "it is not built, and a build command that stands in a file is never run unasked. \
                 If you trust `{command}`, give this engine once on the command line, with -e"
            ));
        }
        let built = slot.fill(stands, stop, |checkout| {
            repository.check_out(&commit, checkout)?;
            log::info!("Building {}: {command}", &commit[..7]);
            build::run(command, checkout, self.timeout, stop)
        })?;
        self.made = Some(built.and_then(|checkout| match has_program(&checkout) {
            true => Ok(checkout),
            false => Err(slot.failure(&format!("the build made no program `{executable}`"))),
        }));
        self.name = commit;
        Ok(())
    }

    /// The checkout, and the program in it.
    pub(crate) fn built(&self) -> Result<(&Path, PathBuf), Failure> {
        match (&self.made, &self.executable) {
            (Some(Ok(checkout)), Some(executable)) => Ok((checkout, checkout.join(executable))),
            (Some(Err(failure)), _) => Err(failure.clone()),
            _ => Err(Failure::new(FailureKind::Start, format!("`{PREFIX}{}` has not been built", self.name))),
        }
    }
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;

    use crate::{Spec, change_spec_paths};

    #[test]
    fn a_revision_is_no_path_and_reading_it_builds_nothing() {
        let text = "git:origin/main,Hash=1,exe=src/e,build=\"make A=1,2\",build_timeout=5s";
        let spec = Spec::parse(text, GameKind::Chess).unwrap();
        let moved = change_spec_paths(&spec.resolved(), |path| format!("up/{path}"));
        assert_eq!(moved, "git:origin/main,repo=up/.,build=\"make A=1,2\",exe=src/e,Hash=1");
        assert!(spec.is_outside() && spec.commit().is_none());
        assert!(spec.build().err().unwrap().message.contains("has not been built"));
        for bad in ["git:", "git:a,exe=../e", "git:a,exe=/bin/e", "git:a,build=", "git:a,build_timeout=5"] {
            assert!(Spec::parse(bad, GameKind::Chess).is_err(), "{bad}");
        }
    }
}
