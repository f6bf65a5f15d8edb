//! `run.json`: what a folder's results are results of.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::Shard;
use crate::{calendar, formats, options};

/// The version of `run.json` and of the journal beside it.
const FORMAT: u64 = 1;
/// Each job has a slot in memory.
const MAX_JOBS: usize = 20_000_000;
const DIFFERENCES_SHOWN: usize = 8;
/// A suite's warnings. They move with its comments and blank lines, and decide no result.
const REMARKS: [&str; 3] = ["skipped", "skips", "repairs"];

/// Changes whenever the source of the built-in engines does.
const BUILD: &str = plybench_engines::SOURCE_HASH;

/// Everything that decides a run's results, and nothing else: two runs resume or merge only if theirs are equal.
/// So it holds full settings and the [`fingerprint`] of each input, but not `--jobs` or absolute paths.
pub(crate) trait Experiment: Serialize + DeserializeOwned {
    /// The `kind` in `run.json`, by which `report` and `merge` find the code that rebuilds the outputs.
    const KIND: &'static str;

    /// Jobs are numbered from 0 and started in that order.
    fn job_count(&self) -> usize;
}

/// The contents of `run.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u64,
    pub(crate) kind: String,
    /// The version of plybench.
    pub(crate) version: String,
    pub(crate) build: String,
    pub(crate) created: String,
    /// The arguments of the command that began the run.
    pub(crate) command: Vec<String>,
    pub(crate) machine: Machine,
    pub(crate) shard: Shard,
    /// The jobs of all shards together.
    pub(crate) jobs: usize,
    pub(crate) experiment: Value,
}

impl Manifest {
    pub(super) fn new<E: Experiment>(experiment: &E, shard: Shard) -> Result<Self> {
        let jobs = experiment.job_count();
        ensure!(jobs <= MAX_JOBS, "this experiment has {jobs} jobs, and the limit is {MAX_JOBS}; split it up");
        Ok(Self {
            format: FORMAT,
            kind: E::KIND.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            build: BUILD.into(),
            created: calendar::now(),
            command: std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect(),
            machine: Machine::this(),
            shard,
            jobs,
            experiment: serde_json::to_value(experiment)?,
        })
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let damaged = || format!("{} is damaged, or is not plybench's", path.display());
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let json: Value = serde_json::from_slice(&bytes).with_context(damaged)?;
        formats::refuse_newer(path.display(), json["format"].as_u64(), FORMAT)?;
        let manifest: Self = serde_json::from_value(json).with_context(damaged)?;
        ensure!(manifest.jobs <= MAX_JOBS, damaged());
        Ok(manifest)
    }

    /// The command that began the run, as it must be typed in a shell.
    pub(crate) fn command_line(&self) -> String {
        self.command.iter().fold("plybench".into(), |line, word| line + " " + &shell_word(word))
    }

    /// How the run was made, as names and values for a report.
    pub(crate) fn method(&self) -> Vec<(String, String)> {
        vec![
            ("Command".into(), self.command_line()),
            ("Program".into(), format!("plybench {}, search build {}", self.version, self.build)),
            ("Machine".into(), self.machine.to_string()),
            ("Started".into(), self.created.clone()),
        ]
    }

    /// Why results under `self` and `other` cannot be mixed, a line for each reason, or `None` if they can.
    pub(super) fn mismatch(&self, other: &Self) -> Option<String> {
        let mut found = Vec::new();
        if self.kind == other.kind {
            differences("", &self.experiment, &other.experiment, &mut found);
        }
        let header = |m: &Self| serde_json::json!({ "kind": m.kind, "version": m.version, "build": m.build });
        differences("", &header(self), &header(other), &mut found);
        if found.is_empty() && self.jobs != other.jobs {
            found.push(format!("jobs: {} against {}", self.jobs, other.jobs));
        }
        if found.len() > DIFFERENCES_SHOWN {
            let more = found.split_off(DIFFERENCES_SHOWN).len();
            found.push(format!("and {more} more"));
        }
        (!found.is_empty()).then(|| format!("  {}", found.join("\n  ")))
    }
}

/// `word` as it must be typed in a shell.
pub(crate) fn shell_word(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-.,/:=+@%".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn differences(path: &str, left: &Value, right: &Value, found: &mut Vec<String>) {
    match (left, right) {
        _ if left == right => {}
        (Value::Object(left_fields), Value::Object(right_fields)) => {
            for key in left_fields.keys().chain(right_fields.keys()).collect::<BTreeSet<_>>() {
                // An outside engine that failed its handshake has no name yet, and must still resume and merge.
                let is_unknown = key == "identity" && (left[key].is_null() || right[key].is_null());
                if is_unknown || REMARKS.contains(&key.as_str()) {
                    continue;
                }
                differences(format!("{path}.{key}").trim_start_matches('.'), &left[key], &right[key], found);
            }
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            for (index, (left, right)) in left.iter().zip(right).enumerate() {
                differences(&format!("{path}[{index}]"), left, right, found);
            }
        }
        _ => found.push(format!("{path}: {} against {}", brief(left), brief(right))),
    }
}

fn brief(value: &Value) -> String {
    const WIDTH: usize = 70;
    let text = match value {
        Value::Null => "none".into(),
        Value::Array(items) => format!("a list of {}", items.len()),
        other => other.to_string(),
    };
    text.char_indices().nth(WIDTH).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// What the times were measured on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) os: String,
    pub(crate) arch: String,
    pub(crate) cpu: Option<String>,
    pub(crate) cores: usize,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let linux_cpu = fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
            let (_, model) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
            Some(model.trim().to_owned())
        });
        let cpu = linux_cpu.or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok());
        Self { os: std::env::consts::OS.into(), arch: std::env::consts::ARCH.into(), cpu, cores: options::cores() }
    }

    /// Whether times from the two can be compared.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (&self.os, &self.arch, &self.cpu) == (&other.os, &other.arch, &other.cpu)
    }
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let cores = if self.cores == 1 { "core" } else { "cores" };
        write!(f, "{}, {} {cores}, {}", self.cpu.as_ref().unwrap_or(&self.arch), self.cores, self.os)
    }
}

/// The SHA-256 of a sequence of parts, in hexadecimal.
pub(crate) fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{:x}", hasher.finalize())
}

/// The SHA-256 of a file, as `sha256sum` prints it, if the file can be read.
pub(crate) fn fingerprint_file(path: &Path) -> Option<String> {
    let mut hasher = Sha256::new();
    std::io::copy(&mut fs::File::open(path).ok()?, &mut hasher).ok()?;
    Some(format!("{:x}", hasher.finalize()))
}
