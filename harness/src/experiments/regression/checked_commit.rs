//! The commit that a check is filed under, and its place among the others of a history.

use std::collections::{HashMap, HashSet};
use std::process::Command;

use anyhow::{Context, Result};
use plybench_engines::Spec;
use plybench_reports::trend::TrendRow;
use serde::{Deserialize, Serialize};

/// Where GitHub, GitLab and Jenkins put the commit that is being built.
const COMMIT_VARIABLES: [&str; 3] = ["GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT"];

/// A commit's place in its repository, as far as Git knew it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Lineage {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hash: Option<String>,
    /// The first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) parent: Option<String>,
    /// The commit that it was checked against. It bridges the commits of a push that had no check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) base: Option<String>,
    /// The committer's date, in seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) committed: Option<u64>,
}

pub(crate) struct CheckedCommit {
    /// As the user gave it, which may be any label.
    pub(super) id: String,
    pub(super) subject: String,
    pub(super) lineage: Lineage,
}

impl CheckedCommit {
    /// The commit that is `given`, or else that of a `git:` engine, the one that CI is building, or Git's HEAD.
    pub(crate) fn find(given: Option<&str>, engine: Option<&Spec>) -> Result<Self> {
        let repository = engine.and_then(|engine| engine.repository().ok());
        let git = |arguments: &[&str]| match &repository {
            Some(repository) => repository.ask(arguments).ok(),
            None => git_here(arguments),
        };
        let is_on_record = |commit: &&str| {
            let holders =
                ["for-each-ref", "--count=1", "--contains", commit, "refs/heads", "refs/remotes", "refs/tags"];
            git(&holders).is_some_and(|holder| !holder.is_empty())
        };
        // The working tree's hash is no commit of the user's.
        let built = || engine?.commit().filter(is_on_record).map(str::to_owned);
        let from_ci = || COMMIT_VARIABLES.iter().find_map(|name| std::env::var(name).ok().filter(|it| !it.is_empty()));
        let id = given.map(str::to_owned).or_else(built).or_else(from_ci).or_else(|| git(&["rev-parse", "HEAD"]));
        let id = id.context("--history needs a commit, and this is no Git checkout; give one with --commit")?;

        let form = "--format=%H%x00%P%x00%ct%x00%s";
        let facts = git(&["log", "-1", form, "--no-show-signature", "--end-of-options", &id, "--"]).unwrap_or_default();
        let Ok([hash, parents, seconds, subject]) = <[&str; 4]>::try_from(facts.splitn(4, '\0').collect::<Vec<_>>())
        else {
            return Ok(Self { id, subject: String::new(), lineage: Lineage::default() });
        };
        let parent = parents.split_whitespace().next().map(str::to_owned);
        let lineage = Lineage { hash: Some(hash.into()), parent, base: None, committed: seconds.parse().ok() };
        Ok(Self { id, subject: subject.into(), lineage })
    }
}

/// What Git prints in the working directory, if it succeeds.
fn git_here(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Each commit comes after its parent and its base, and otherwise by date: a rebase gives many commits the same one.
/// A row whose commit Git did not know keeps its place.
pub(super) fn in_order_of_commits(entries: Vec<(TrendRow, Lineage)>) -> Vec<TrendRow> {
    let (rows, lineages): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let mut by_date: Vec<usize> = (0..rows.len()).filter(|&at| lineages[at].hash.is_some()).collect();
    by_date.sort_by_key(|&at| lineages[at].committed);
    let mut rows_of: HashMap<&String, Vec<usize>> = HashMap::new();
    for &at in &by_date {
        lineages[at].hash.iter().for_each(|hash| rows_of.entry(hash).or_default().push(at));
    }
    let (mut ordered, mut seen) = (Vec::new(), HashSet::new());
    for first in by_date {
        let mut waiting = Vec::from_iter(seen.insert(first).then_some(first));
        while let Some(&at) = waiting.last() {
            let earlier = [&lineages[at].base, &lineages[at].parent].into_iter().flatten();
            match earlier.filter_map(|hash| rows_of.get(hash)).flatten().find(|&&earlier| seen.insert(earlier)) {
                Some(&earlier) => waiting.push(earlier),
                None => ordered.extend(waiting.pop()),
            }
        }
    }
    let (mut rows, mut ordered): (Vec<_>, _) = (rows.into_iter().map(Some).collect(), ordered.into_iter());
    let row_at = |at: usize| rows[if lineages[at].hash.is_some() { ordered.next()? } else { at }].take();
    (0..lineages.len()).filter_map(row_at).collect()
}
