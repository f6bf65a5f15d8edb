//! The forms in which a check is written for other programs.

use std::fs;
use std::path::Path;

use anyhow::Result;
use plybench_reports::check::{CheckForms, Direction};
use plybench_reports::files;
use serde_json::Value;

pub(crate) struct Form {
    /// Its name in a run folder.
    pub(crate) file: &'static str,
    pub(crate) render: fn(&dyn CheckForms) -> String,
    /// Whether a text is an earlier check in this form.
    recognises: fn(&str) -> bool,
}

pub(crate) const FORMS: [Form; 6] = [
    Form { file: "check.md", render: |check| check.to_markdown(), recognises: is_markdown },
    Form { file: "junit.xml", render: |check| check.to_junit(), recognises: is_junit },
    Form { file: "check.json", render: |check| check.to_json(), recognises: is_json },
    Form {
        file: "github-smaller.json",
        render: |check| check.to_github_benchmark(Direction::Smaller),
        recognises: is_github_benchmark,
    },
    Form {
        file: "github-bigger.json",
        render: |check| check.to_github_benchmark(Direction::Bigger),
        recognises: is_github_benchmark,
    },
    Form { file: "bencher.json", render: |check| check.to_bencher(), recognises: is_bencher },
];

impl Form {
    /// Writes the check to a file that the user has named. Anything there but an earlier check is kept as a copy.
    pub(crate) fn export(&self, check: &dyn CheckForms, path: &Path) -> Result<()> {
        if files::has_content(path) && !fs::read_to_string(path).is_ok_and(|text| (self.recognises)(&text)) {
            files::keep_copy(path)?;
        }
        Ok(files::write(path, (self.render)(check))?)
    }
}

fn is_markdown(text: &str) -> bool {
    ["## ✅ ", "## ❌ "].iter().any(|start| text.starts_with(start))
}

fn is_junit(text: &str) -> bool {
    text.contains("<testsuites name=\"plybench check\"")
}

fn is_json(text: &str) -> bool {
    let check = json(text);
    check["format"].is_u64() && check["passed"].is_boolean()
}

fn is_github_benchmark(text: &str) -> bool {
    let is_ours = |entry: &Value| entry["name"].as_str().is_some_and(|name| name.contains(": "));
    json(text).as_array().is_some_and(|entries| entries.iter().all(|it| is_ours(it) && it["value"].is_number()))
}

fn is_bencher(text: &str) -> bool {
    let is_ours = |engine: &Value| ["nodes", "depth", "ebf"].iter().any(|total| engine[total]["value"].is_number());
    json(text).as_object().is_some_and(|engines| engines.values().all(is_ours))
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}
