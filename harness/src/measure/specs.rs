//! Reading a SPEC. Where it came from decides whether its build command may run.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use plybench_engines::{Building, Spec};
use plybench_positions::GameKind;

use super::Contender;
use crate::runner::indented;

/// Reads a SPEC from the command line, and builds it if it is a `git:` engine. The error quotes it, since there may be
/// several.
pub(crate) fn parse_spec(text: &str, game: GameKind) -> Result<Spec> {
    parse(text, game, Building::Retry)
}

/// Reads a SPEC from a file that may be someone else's, such as a baseline. It runs no build command that the user has
/// not had run before.
pub(crate) fn parse_stored_spec(text: &str, game: GameKind) -> Result<Spec> {
    parse(text, game, Building::IfTrusted)
}

fn parse(text: &str, game: GameKind, building: Building) -> Result<Spec> {
    let read = || check_out(Spec::parse(text, game)?, building, &AtomicBool::new(false));
    read().with_context(|| format!("engine `{text}`"))
}

/// Makes an engine ready to start, and shows the end of the log of a build that failed.
pub(crate) fn check_out(spec: Spec, building: Building, stop: &AtomicBool) -> Result<Spec> {
    let spec = spec.checked_out(building, stop)?.pinned();
    if let Some(failure) = spec.build_failure() {
        log::warn!("{}: {failure}{}", spec.name(), indented(&failure.transcript));
    }
    Ok(spec)
}

/// Builds those of `variants` in which a constant of the build has been changed.
pub(crate) fn build_variants(variants: &mut [Contender], building: Building, stop: &AtomicBool) -> Result<()> {
    for variant in variants.iter_mut().filter(|it| it.spec.is_outside() && it.spec.commit().is_none()) {
        let built = check_out(variant.spec.clone(), building, stop);
        variant.spec = built.with_context(|| format!("engine `{}`", variant.name))?;
    }
    Ok(())
}
