//! `git:WORKTREE`: the working tree as a commit, whose hash changes only with its content.
//!
//! The commit is made with an index of its own, and its objects go to the cache, so the repository is left as it was.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::repository::{Repository, borrow_objects, command_in, submodules, text_of};
use crate::cache_folder;

pub(super) const NAME: &str = "WORKTREE";
/// The author, by whom a snapshot is known.
const AUTHOR: &str = "plybench-snapshot";
/// A folder with this file holds results. They would change the snapshot with every run.
const RUN_FOLDER_MARK: &str = "/run.json";

/// Where the snapshots' objects are kept.
pub(super) fn objects() -> Option<PathBuf> {
    Some(cache_folder()?.join("snapshots/objects"))
}

impl Repository {
    /// The commit that holds the tracked files as they are, and the new ones that are not ignored: HEAD, if it does.
    /// `program` is left out unless it is tracked, so that it is always built.
    pub(super) fn snapshot(&self, program: Option<&str>) -> Result<String, String> {
        let no_tree = || format!("{} has no working tree", self.git_folder.display());
        let (top, store) = (self.work_tree.as_ref().ok_or_else(no_tree)?, objects().ok_or(super::cache::NO_HOME)?);
        let unwritable = |error| format!("cannot write {}: {error}; PLYBENCH_CACHE moves it", store.display());
        let scratch = fs::create_dir_all(&store).and_then(|()| tempfile::tempdir_in(&store)).map_err(unwritable)?;
        let (own_objects, list) = (self.shared("objects")?, scratch.path().join("list"));
        let git = || {
            let mut git = self.git();
            git.env("GIT_INDEX_FILE", scratch.path().join("index")).env("GIT_OBJECT_DIRECTORY", &store);
            borrow_objects(&mut git, &own_objects);
            for role in ["GIT_AUTHOR", "GIT_COMMITTER"] {
                git.envs(["NAME", "EMAIL"].map(|field| (format!("{role}_{field}"), AUTHOR)));
                git.env(format!("{role}_DATE"), "2000-01-01T00:00:00Z");
            }
            // Git LFS looks beside borrowed objects for its own.
            git.arg("-c").arg(format!("lfs.storage={}", store.with_file_name("lfs").display()));
            git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.safecrlf=false"]);
            git
        };
        let given_list =
            |arguments: &[&str]| text_of(git().args(arguments).stdin(File::open(&list).map_err(unwritable)?));

        // The entries without their times and flags, so that every file is read.
        text_of(self.git().args(["ls-files", "--stage", "-z"]).stdout(File::create(&list).map_err(unwritable)?))?;
        given_list(&["update-index", "-z", "--index-info"])?;
        text_of(git().args(["add", "--update"]))?;
        fs::write(&list, self.new_files(top, program)?).map_err(unwritable)?;
        given_list(&["update-index", "--add", "-z", "--stdin"])?;
        for (_, path) in submodules(&mut git())? {
            if let Some(submodule) = self.submodule(&path).filter(|submodule| submodule.work_tree.is_some()) {
                text_of(git().args(["update-index", "--cacheinfo", "160000", &submodule.snapshot(None)?, &path]))?;
            }
        }

        let tree = text_of(git().arg("write-tree"))?;
        match self.commit("HEAD").ok() {
            Some(head) if self.ask(&["rev-parse", "HEAD^{tree}"])? == tree => Ok(head),
            head => {
                let parent = head.iter().flat_map(|head| ["-p", head]);
                text_of(git().args(["commit-tree", "--no-gpg-sign", "-m", NAME, &tree]).args(parent))
            }
        }
    }

    /// The files that are neither tracked, ignored nor plybench's own, each followed by a zero byte.
    fn new_files(&self, top: &Path, program: Option<&str>) -> Result<String, String> {
        let listed = self.ask(&["ls-files", "--others", "--exclude-standard", "-z"])?;
        let files = || listed.split_terminator('\0');
        let runs = files().filter_map(|file| file.strip_suffix(RUN_FOLDER_MARK)).map(|folder| top.join(folder));
        let runs = runs.filter(|folder| folder.join("journal.jsonl").exists());
        let cache = cache_folder().and_then(|cache| cache.canonicalize().ok());
        let ours: Vec<_> = runs.chain(program.map(|program| top.join(program))).chain(cache).collect();
        let theirs = files().filter(|file| !ours.iter().any(|path| top.join(file).starts_with(path)));
        // A repository inside this one is listed as a folder.
        Ok(theirs.flat_map(|file| [file.trim_end_matches('/'), "\0"]).collect())
    }

    /// If `checkout` is at a snapshot, turns that back into edits, which is what a build that asks Git should see.
    pub(super) fn uncommit_snapshot(&self, checkout: &Path) -> Result<(), String> {
        let git = |arguments: &[&str]| text_of(command_in(checkout, "git").args(arguments));
        let about = git(&["log", "-1", "--no-show-signature", "--format=%an %P"])?;
        let Some((AUTHOR, parent)) = about.split_once(' ') else { return Ok(()) };
        git(&["reset", "--quiet", "--no-recurse-submodules", parent])?;
        // A new file may be left from an earlier build. With its own time, `make` sees that it is out of date.
        for file in git(&["ls-files", "--others", "-z"])?.split_terminator('\0') {
            let time = self.work_tree.as_ref().and_then(|top| fs::metadata(top.join(file)).ok()?.modified().ok());
            if let Some(time) = time.filter(|_| !checkout.join(file).is_symlink()) {
                let _ = File::options().write(true).open(checkout.join(file)).and_then(|file| file.set_modified(time));
            }
        }
        Ok(())
    }
}
