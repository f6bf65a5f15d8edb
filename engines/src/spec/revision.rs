//! What can be done only with a `git:` engine.

use std::sync::atomic::AtomicBool;

use super::{Kind, Spec};
use crate::outside::revision::toolchain;
use crate::outside::{Building, Parcel, Repository, Revision};
use crate::{Failure, SpecError};

impl Spec {
    /// A `git:` engine, tied to its commit and ready to start; any other engine as it is. Nothing else runs a build
    /// command. A build that fails is no error here: see [`Self::build_failure`].
    pub fn checked_out(mut self, building: Building, stop: &AtomicBool) -> Result<Self, SpecError> {
        if let Some(revision) = self.revision().filter(|_| !self.ranges.is_empty()) {
            let (repository, commit) = revision.locate(building).map_err(SpecError::new)?;
            let settings = self.range_settings(&[&commit], &repository)?.concat();
            self.ranges.clear();
            settings.iter().try_for_each(|(key, value)| self.set(key, value))?;
        }
        if let Kind::Outside(invocation) = &mut self.kind {
            let settings = invocation.values().to_vec();
            let revision = invocation.revision.as_mut();
            revision.map(|revision| revision.make(&settings, building, stop)).transpose().map_err(SpecError::new)?;
        }
        Ok(self)
    }

    /// Whether `key` is a `{NAME}` in the build command of a `git:` engine. With another value for it, the engine must
    /// be [checked out](Self::checked_out) again.
    pub fn has_constant(&self, key: &str) -> bool {
        self.revision().is_some_and(|revision| revision.has_constant(key))
    }

    /// The full hash of a `git:` engine's commit, once it is [checked out](Self::checked_out).
    pub fn commit(&self) -> Option<&str> {
        self.revision()?.commit()
    }

    /// Why its commit did not build, with the end of the log. Each start of the engine fails with this.
    pub fn build_failure(&self) -> Option<Failure> {
        self.commit().and(self.revision()?.built().err())
    }

    /// For a `git:` engine, the variables such as `CFLAGS` that its builds are given, as `NAME=value`.
    pub fn build_variables(&self) -> Option<Vec<String>> {
        self.revision().map(|_| toolchain::usual_variables())
    }

    /// The repository of a `git:` engine that has all that a build needs.
    pub fn repository(&self) -> Result<Repository, SpecError> {
        let revision = self.revision().ok_or_else(|| SpecError::new("it is not a `git:` engine"))?;
        if self.ranges.is_empty() {
            revision.recipe().map_err(SpecError::new)?;
        }
        revision.repository().map_err(SpecError::new)
    }

    /// Its [`resolved`](Self::resolved) SPEC, with all that another machine needs to build it.
    pub fn for_elsewhere(&self) -> String {
        self.revision().iter().fold(self.resolved(), |text, revision| format!("{text},{}", revision.timeout_setting()))
    }

    /// The files of the commit of a `git:` engine that is [checked out](Self::checked_out).
    pub fn source(&self) -> Result<Parcel, SpecError> {
        self.revision().ok_or("it is not a `git:` engine".into()).and_then(Revision::parcel).map_err(SpecError::new)
    }

    /// A `git:` engine that is built from another machine's [`source`](Self::source), which is fetched only once.
    pub fn with_source(mut self, fetch: impl FnOnce() -> Result<Parcel, String>) -> Result<Self, SpecError> {
        if let Kind::Outside(invocation) = &mut self.kind {
            invocation.revision.as_mut().map(|revision| revision.receive(fetch)).transpose().map_err(SpecError::new)?;
        }
        Ok(self)
    }

    pub(super) fn revision(&self) -> Option<&Revision> {
        self.invocation()?.revision.as_deref()
    }
}
