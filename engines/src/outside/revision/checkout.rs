//! A checkout of one commit, in which a build finds what it would in the user's own.
//!
//! It is a new repository that borrows the user's objects, those of Git LFS included, and copies their tags, branches
//! and remotes. A clone would have the wrong origin for relative addresses, and none of the repository's settings.

use std::fs;
use std::path::{Path, PathBuf};

use super::repository::{Repository, command_in, submodules, text_of};
use super::snapshot;

/// The settings that decide what a checkout holds, where the rest comes from, and what `git describe` says.
const COPIED_SETTINGS: &str =
    r"^(remote\..*\.url|(submodule|filter|lfs|url|protocol)\..*|core\.(autocrlf|eol|abbrev))$";
const COPIED_FILES: [&str; 3] = ["shallow", "info/attributes", "info/exclude"];

impl Repository {
    /// Puts `commit` in the folder `checkout`, with each submodule that the user has.
    pub(super) fn check_out(&self, commit: &str, checkout: &Path) -> Result<(), String> {
        let git = |arguments: &[&str]| text_of(command_in(checkout, "git").args(arguments));
        self.fetch_files(commit);
        self.copy_to(checkout)?;
        // The user's copy of a submodule may be older than the commit.
        if self.commit(commit).is_err() {
            git(&["fetch", "--quiet", "origin", commit])?;
        }
        git(&["checkout", "--quiet", "--no-recurse-submodules", "--detach", commit])?;
        // Git reports success even if it could not read some files.
        if let Some(file) = git(&["ls-files", "--deleted"])?.lines().next() {
            let (folder, commit) = (self.git_folder.display(), &commit[..7]);
            return Err(format!(
                "{folder} lacks `{file}` of commit {commit}; a partial clone must be able to reach its remote"
            ));
        }
        if !git(&["ls-files", ":(attr:filter=lfs)"])?.is_empty() {
            // For a user who has Git LFS skip its files until asked. Without Git LFS, theirs are pointers too.
            let _ = git(&["lfs", "checkout"]);
        }
        for (commit, path) in submodules(&mut command_in(checkout, "git"))? {
            self.submodule(&path).map_or(Ok(()), |submodule| submodule.check_out(&commit, &checkout.join(path)))?;
        }
        self.uncommit_snapshot(checkout)
    }

    /// Makes a repository like this one, with no files yet.
    fn copy_to(&self, checkout: &Path) -> Result<(), String> {
        let unwritable = |error| format!("cannot write {}: {error}", checkout.display());
        let git = |arguments: &[&str]| {
            text_of(command_in(checkout, "git").env("GIT_DEFAULT_REF_FORMAT", "files").args(arguments))
        };
        let write =
            |name: &str, contents: &[u8]| fs::write(checkout.join(".git").join(name), contents).map_err(unwritable);
        fs::create_dir_all(checkout.join(".git/info")).map_err(unwritable)?;
        git(&["init", "--quiet", "--object-format", &self.ask(&["rev-parse", "--show-object-format"])?])?;

        let (shared, snapshots) = (self.shared("")?, snapshot::objects().filter(|folder| folder.is_dir()));
        let line = |folder: PathBuf| format!("{}\n", folder.display());
        let borrowed: String = [shared.join("objects")].into_iter().chain(snapshots).map(line).collect();
        write("objects/info/alternates", borrowed.as_bytes())?;
        let names = self.ask(&[
            "for-each-ref",
            "--format=%(objectname) %(refname)",
            "refs/heads",
            "refs/remotes",
            "refs/tags",
        ])?;
        write("packed-refs", names.lines().flat_map(|name| [name, "\n"]).collect::<String>().as_bytes())?;
        for name in COPIED_FILES {
            fs::read(shared.join(name)).map_or(Ok(()), |contents| write(name, &contents))?;
        }

        let settings = self.ask(&["config", "--local", "--includes", "--null", "--get-regexp", COPIED_SETTINGS]);
        let settings = settings.unwrap_or_default();
        for (key, value) in settings.split('\0').filter_map(|setting| setting.split_once('\n')) {
            git(&["config", "--add", key, value])?;
        }
        git(&["config", "--replace-all", "remote.origin.url", &self.origin()]).map(drop)
    }

    /// What the relative address of a submodule starts from: the usual remote, or else the repository itself.
    fn origin(&self) -> String {
        let top = self.work_tree.as_ref().unwrap_or(&self.git_folder);
        match self.ask(&["ls-remote", "--get-url"]) {
            Ok(address) if address.contains(':') => address,
            Ok(path) if top.join(&path).exists() => top.join(path).display().to_string(),
            _ => top.display().to_string(),
        }
    }

    /// A partial clone fetches a file when it is first read, which a repository that borrows from it cannot do.
    fn fetch_files(&self, commit: &str) {
        if self.ask(&["config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"]).is_ok()
            && let Ok(nothing) = self.ask(&["hash-object", "-t", "tree", "--stdin"])
        {
            // A failure shows in the checkout.
            let _ = self.ask(&["diff-tree", "-r", "--shortstat", &nothing, commit]);
        }
    }
}
