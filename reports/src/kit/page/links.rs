//! A page's links to the page above it, to its sub-pages and to its files.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PageLink {
    pub(crate) path: String,
    pub(super) title: String,
}

impl PageLink {
    pub(crate) fn new(path: String, title: &str) -> Self {
        Self { path, title: title.to_owned() }
    }
}

#[derive(Default)]
pub(crate) struct Links {
    pub(super) above: Option<PageLink>,
    pub(super) pages: Vec<PageLink>,
    /// The files of each folder. The page's own comes first, and has no name.
    pub(super) folders: Vec<(String, Vec<String>)>,
}

impl Links {
    pub(crate) fn new(
        above: Option<PageLink>,
        mut pages: Vec<PageLink>,
        files: impl IntoIterator<Item = String>,
    ) -> Self {
        pages.sort_by_cached_key(|page| natural_order(&page.path));
        let split = |mut path: String| (path.split_off(path.rfind('/').map_or(0, |slash| slash + 1)), path);
        let mut files: Vec<_> = files.into_iter().map(split).collect();
        files.sort_by_cached_key(|(name, folder)| [folder, name].map(|part| natural_order(part)));
        let folders = files.chunk_by(|a, b| a.1 == b.1);
        let folders = folders.map(|files| (files[0].1.clone(), files.iter().map(|(name, _)| name.clone()).collect()));
        Self { above, pages, folders: folders.collect() }
    }
}

/// Puts `2-x` before `10-x`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let width = |run: &[u8]| if run[0].is_ascii_digit() { run.len() } else { usize::MAX };
    runs.map(|run| (width(run), run.to_vec())).collect()
}

/// A relative path as a URL, in which no character means anything to a browser or to HTML.
pub(super) fn address(path: &str) -> String {
    let spelt = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(spelt).collect()
}
