//! One commit's files, for a machine that has no copy of its repository.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::cache::NO_HOME;
use super::repository::{Repository, command_in, text_of};
use crate::cache_folder;

/// For the repository and each submodule: where its Git folder lies in the repository's, its commit, and Git's pack of that.
pub type Parcel = Vec<(String, String, Vec<u8>)>;

impl Repository {
    /// `commit` without its history.
    pub(super) fn parcel(&self, commit: &str) -> Result<Parcel, String> {
        let objects = self.ask(&["rev-list", "--objects", "--no-walk", commit])? + "\n";
        let packed =
            self.git().args(["pack-objects", "--quiet", "--stdout"]).stdin(holding(objects.as_bytes())?).output();
        let packed = packed.ok().filter(|packed| packed.status.success());
        let mut parcel =
            vec![(String::new(), commit.to_owned(), packed.ok_or(format!("git cannot pack {commit}"))?.stdout)];
        let entries = self.ask(&["ls-tree", "-r", "-z", commit])?;
        for (commit, path) in
            entries.split('\0').filter_map(|entry| entry.strip_prefix("160000 commit ")?.split_once('\t'))
        {
            let parts = self.submodule(path).map(|submodule| submodule.parcel(commit)).transpose()?.unwrap_or_default();
            parcel.extend(
                parts.into_iter().map(|(place, commit, pack)| (format!("modules/{path}/{place}"), commit, pack)),
            );
        }
        Ok(parcel)
    }
}

/// The repository in the cache that has `commit`. If there is none yet, it is made from what `fetch` gives.
pub(super) fn unpacked(commit: &str, fetch: impl FnOnce() -> Result<Parcel, String>) -> Result<PathBuf, String> {
    let store = cache_folder().ok_or(NO_HOME)?.join("sources");
    let folder = store.join(commit);
    if !folder.exists() {
        let unwritable = |error| format!("cannot write {}: {error}; PLYBENCH_CACHE moves it", store.display());
        let draft = fs::create_dir_all(&store).and_then(|()| tempfile::tempdir_in(&store)).map_err(unwritable)?;
        fetch()?.iter().try_for_each(|(place, commit, pack)| unpack(&draft.path().join(place), commit, pack))?;
        // It appears whole, and another process may have been first.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.exists() { Ok(()) } else { Err(unwritable(error)) })?;
    }
    Ok(folder)
}

fn unpack(folder: &Path, commit: &str, pack: &[u8]) -> Result<(), String> {
    const SHA1_DIGITS: usize = 40;
    let unwritable = |error| format!("cannot write {}: {error}", folder.display());
    fs::create_dir_all(folder).map_err(unwritable)?;
    let format = if commit.len() == SHA1_DIGITS { "sha1" } else { "sha256" };
    text_of(command_in(folder, "git").args(["init", "--quiet", "--bare", "--object-format", format]))?;
    fs::write(folder.join("shallow"), format!("{commit}\n")).map_err(unwritable)?;
    text_of(command_in(folder, "git").args(["--git-dir=.", "index-pack", "--stdin"]).stdin(holding(pack)?)).map(drop)
}

/// A file to give to a command as its input.
fn holding(bytes: &[u8]) -> Result<File, String> {
    let write = || tempfile::NamedTempFile::new().and_then(|file| fs::write(&file, bytes).and_then(|()| file.reopen()));
    write().map_err(|error| format!("cannot write a temporary file: {error}"))
}
