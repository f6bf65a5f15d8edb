//! Asking Git about a repository, whose files, index and branches are only ever read.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::snapshot;
use crate::TRACE_VARIABLE;

/// Git sets these for hooks and for `rebase --exec`. They would aim a command in our checkout at the user's own.
const LOCAL_VARIABLES: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
];

/// A Git repository. Errors are sentences for the user.
#[derive(Clone, Debug)]
pub struct Repository {
    /// Its `.git`, or that of the linked working tree that it was opened in.
    pub(super) git_folder: PathBuf,
    /// A bare repository has none.
    pub(super) work_tree: Option<PathBuf>,
}

impl Repository {
    /// Git refuses another user's repository, since its settings can run programs. That is no danger if the user
    /// `is_building` this very folder, and so runs its code anyway.
    pub(super) fn open(folder: &Path, is_building: bool) -> Result<Self, String> {
        let Some(path) = folder.canonicalize().ok().filter(|path| path.is_dir()) else {
            return Err(format!("there is no folder {}; the repository must be on this machine", folder.display()));
        };
        let trust = is_building.then(|| ["-c".to_owned(), format!("safe.directory={}", path.display())]);
        let find = |what| text_of(command_in(folder, "git").args(trust.iter().flatten()).args(["rev-parse", what]));
        let git_folder = find("--absolute-git-dir").map_err(|cause| format!("{}: {cause}", folder.display()))?;
        Ok(Self { git_folder: git_folder.into(), work_tree: find("--show-toplevel").ok().map(PathBuf::from) })
    }

    /// The user's own copy of the submodule at `path`, if they have one.
    pub(super) fn submodule(&self, path: &str) -> Option<Self> {
        let in_place = self.work_tree.as_ref().map(|top| top.join(path)).filter(|top| top.join(".git").exists());
        let put_away = || Some(Self { git_folder: self.shared("modules").ok()?.join(path), work_tree: None });
        let found = in_place.map_or_else(put_away, |top| Self::open(&top, true).ok());
        found.filter(|submodule| submodule.git_folder.is_dir())
    }

    /// Git, for this repository and the snapshots of its working tree.
    pub(super) fn git(&self) -> Command {
        let mut git = command_in(self.work_tree.as_ref().unwrap_or(&self.git_folder), "git");
        git.args(["--no-optional-locks", "-c", "core.fsmonitor=false", "--git-dir"]).arg(&self.git_folder);
        // Without this, Git would enter the folder that a submodule had before it was removed.
        git.arg("--work-tree=.");
        if let Some(snapshots) = snapshot::objects().filter(|folder| folder.is_dir()) {
            borrow_objects(&mut git, &snapshots);
        }
        git
    }

    /// What Git prints when given these arguments.
    pub fn ask(&self, arguments: &[&str]) -> Result<String, String> {
        text_of(self.git().args(arguments))
    }

    /// Where it keeps `name`, which all its working trees share.
    pub(super) fn shared(&self, name: &str) -> Result<PathBuf, String> {
        let common = self.ask(&["rev-parse", "--git-common-dir"])?;
        Ok(self.work_tree.as_ref().unwrap_or(&self.git_folder).join(common).join(name))
    }

    /// The full hash of the commit that `name` means.
    pub fn commit(&self, name: &str) -> Result<String, String> {
        let parse = |name: &str| self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
        // In two steps, since a suffix would become part of a name such as `:/fix typo`.
        let found = parse(name).and_then(|object| parse(&format!("{object}^{{commit}}")));
        found.ok().filter(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit())).ok_or_else(|| {
            let is_shallow = self.ask(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true");
            let hint = if is_shallow { "; it is a shallow clone, which `git fetch --unshallow` completes" } else { "" };
            format!("{} has no commit `{name}`{hint}", self.git_folder.display())
        })
    }

    /// Whether the working tree is at `commit`, with edits to tracked files.
    pub(super) fn has_edits_to(&self, commit: &str) -> bool {
        self.work_tree.is_some()
            && self.commit("HEAD").is_ok_and(|head| head == commit)
            && self.ask(&["status", "--porcelain", "--untracked-files=no"]).is_ok_and(|edits| !edits.is_empty())
    }
}

/// The commit and the path of each submodule in the index that `git` uses.
pub(super) fn submodules(git: &mut Command) -> Result<Vec<(String, String)>, String> {
    let index = text_of(git.args(["ls-files", "--stage", "-z"]))?;
    let links = index.split('\0').filter_map(|entry| entry.strip_prefix("160000 ")?.split_once(" 0\t"));
    Ok(links.map(|(commit, path)| (commit.to_owned(), path.to_owned())).collect())
}

/// Lets `git` read the objects in `folder` too.
pub(super) fn borrow_objects(git: &mut Command, folder: &Path) {
    // In quotes, a colon does not divide it.
    let escaped = folder.display().to_string().replace('\\', r"\\").replace('"', "\\\"");
    git.env("GIT_ALTERNATE_OBJECT_DIRECTORIES", format!("\"{escaped}\""));
}

/// `program`, to be run in `folder` with no input and no tie to any other repository.
pub(super) fn command_in(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null()).env_remove(TRACE_VARIABLE);
    for variable in LOCAL_VARIABLES {
        command.env_remove(variable);
    }
    command
}

/// What `git` prints, or its complaint.
pub(super) fn text_of(git: &mut Command) -> Result<String, String> {
    let output = git.output().map_err(|error| format!("cannot run git: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(format!("git: {}", text(&output.stderr))) }
}
