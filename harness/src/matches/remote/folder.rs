//! Where a worker looks for the files that a command names by relative paths.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use plybench_engines::{Spec, change_spec_paths};

pub(super) fn relative_paths(specs: &[Spec], tablebases: Option<&str>) -> Vec<String> {
    let of_tables = tablebases.iter().flat_map(std::env::split_paths).map(|path| path.display().to_string());
    let paths = RefCell::new(Vec::from_iter(of_tables));
    for spec in specs.iter().filter(|spec| spec.is_outside() && spec.commit().is_none()) {
        change_spec_paths(&spec.resolved(), |path| {
            paths.borrow_mut().push(path.to_owned());
            path.to_owned()
        });
        paths.borrow_mut().extend(spec.files().into_iter().map(|(name, _)| name));
    }
    let mut paths = paths.into_inner();
    paths.retain(|path| Path::new(path).is_relative() && Path::new(path).exists());
    paths
}

/// Works in the folder in which the worker started if that has all of `paths`, and else in the command's if that has.
pub(super) fn enter(of_command: &Path, paths: &[String]) -> Result<()> {
    static OWN: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let has_all = |folder: &&Path| paths.iter().all(|path| folder.join(path).exists());
    Ok(std::env::set_current_dir([&OWN, of_command].into_iter().find(has_all).unwrap_or(&OWN))?)
}
