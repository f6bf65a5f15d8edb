//! Links between the pages of a folder, and to its other files.
//!
//! They are added once everything is written, so no report needs to know what stands beside, above or below it.

use std::fs;
use std::path::{Path, PathBuf};

use minijinja::{Value, context};
use serde::Serialize;

use crate::files::{self, WriteError};

/// The names that a folder's page can have.
const PAGES: [&str; 2] = ["report.html", "trend.html"];
/// How many folders down a page looks for files and sub-pages.
const DEEPEST: usize = 3;
/// What `page.html` has before and after the links, at its top and at its end. Text on a page never has a `<`.
const SLOTS: [[&str; 2]; 2] = [["<!--trail-->", "<!--/trail-->"], ["<!--links-->", "<!--/links-->"]];

/// Links the page of `folder`, and each page below it, to its files, to its sub-pages and back.
pub fn link_folder(folder: &Path) -> Result<(), WriteError> {
    Written::in_folder(folder).map_or(Ok(()), |page| page.link(page.way_back()))
}

/// Links a page in a folder that may hold anything to the files that differ from it only in their extension.
pub fn link_namesakes(path: &Path) -> Result<(), WriteError> {
    let Some(page) = Written::at(path.to_owned()) else { return Ok(()) };
    let names = entries(page.folder()).into_iter().filter(|(name, is_folder)| {
        !is_folder && *name != page.name() && Path::new(name).file_stem() == path.file_stem()
    });
    page.fill(&Links { files: names.map(|(name, _)| (name.clone(), address(&name))).collect(), ..Links::default() })
}

/// Names of files, with their addresses.
type Files = Vec<(String, String)>;

#[derive(Default, Serialize)]
struct Links {
    back: Option<PageLink>,
    pages: Vec<PageLink>,
    files: Files,
    /// The files of the folders that have no page.
    folders: Vec<(String, Files)>,
}

#[derive(Serialize)]
struct PageLink {
    address: String,
    /// As HTML.
    title: String,
    folder: String,
}

/// A page that has room for links.
struct Written {
    path: PathBuf,
    html: String,
}

impl Written {
    fn at(path: PathBuf) -> Option<Self> {
        let html = path.is_file().then(|| fs::read_to_string(&path).ok())??;
        html.contains(SLOTS[0][0]).then_some(Self { path, html })
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        PAGES.iter().find_map(|name| Self::at(folder.join(name)))
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A link to it from where `folder` leads to its own. That ends in a slash.
    fn link_through(&self, folder: &str) -> PageLink {
        let title = self.html.split_once("<title>").and_then(|(_, rest)| rest.split('<').next()).unwrap_or_default();
        PageLink { address: address(&format!("{folder}{}", self.name())), title: title.into(), folder: folder.into() }
    }

    /// The page above that links to this one, for a sub-page that was written again alone.
    fn way_back(&self) -> Option<PageLink> {
        let path = fs::canonicalize(self.folder()).ok()?.join(self.name());
        path.ancestors().skip(2).zip(1..=DEEPEST).find_map(|(folder, depth)| {
            let below: Option<Vec<_>> = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect();
            let (above, link) = (Self::in_folder(folder)?, format!("<a href=\"{}\">", address(&below?.join("/"))));
            above.html.contains(&link).then(|| above.link_through(&"../".repeat(depth)))
        })
    }

    fn link(&self, back: Option<PageLink>) -> Result<(), WriteError> {
        let mut links = Links { back, ..Links::default() };
        links.files = self.gather("", &mut links)?;
        links.files.retain(|(name, _)| *name != self.name());
        self.fill(&links)
    }

    /// The files of the folder `below`. What lies deeper goes into `links`, and its pages are linked in turn.
    fn gather(&self, below: &str, links: &mut Links) -> Result<Files, WriteError> {
        let (mut files, depth) = (Vec::new(), below.matches('/').count() + 1);
        for (name, is_folder) in entries(&self.folder().join(below)) {
            let inner = format!("{below}{name}/");
            if !is_folder {
                files.push((name.clone(), address(&format!("{below}{name}"))));
            } else if depth > DEEPEST {
                continue;
            } else if let Some(page) = Self::in_folder(&self.folder().join(&inner)) {
                page.link(Some(self.link_through(&"../".repeat(depth))))?;
                links.pages.push(page.link_through(&inner));
            } else {
                let files = self.gather(&inner, links)?;
                links.folders.extend((!files.is_empty()).then_some((inner, files)));
            }
        }
        Ok(files)
    }

    fn fill(&self, links: &Links) -> Result<(), WriteError> {
        let (mut html, mut rest) = (String::with_capacity(self.html.len()), self.html.as_str());
        for ([open, close], is_top) in SLOTS.into_iter().zip([true, false]) {
            let parts = rest.split_once(open).and_then(|(before, rest)| Some((before, rest.split_once(close)?.1)));
            let Some((before, after)) = parts else { break };
            let part = super::render(include_str!("links.html"), context! { is_top, ..Value::from_serialize(links) });
            html.extend([before, open, &part, close]);
            rest = after;
        }
        files::write(&self.path, html + rest)
    }
}

/// What a folder shows, and whether each is a folder, with `2-x` before `10-x`. Links are not followed.
fn entries(folder: &Path) -> Vec<(String, bool)> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = listed.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.file_type().ok()?)));
    let shown = named.filter(|(name, kind)| !name.starts_with('.') && (kind.is_dir() || kind.is_file()));
    let mut entries: Vec<_> = shown.map(|(name, kind)| (name, kind.is_dir())).collect();
    entries.sort_by_cached_key(|(name, _)| {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let width = |run: &[u8]| if run[0].is_ascii_digit() { run.len() } else { usize::MAX };
        runs.map(|run| (width(run), run.to_vec())).collect::<Vec<_>>()
    });
    entries
}

/// A relative path as a URL, in which no character means anything to a browser or to HTML.
fn address(path: &str) -> String {
    let spelt = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(spelt).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Page;

    fn addresses(path: &Path) -> Vec<String> {
        let html = fs::read_to_string(path).unwrap();
        let all = html.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next());
        all.filter(|address| !address.starts_with('#')).map(str::to_owned).collect()
    }

    #[test]
    fn pages_link_down_and_back_and_a_sub_page_alone_finds_its_way_back() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |name: &str| scratch.path().join(name);
        let write = |name: &str| Page::new("<b> & <!--links-->").write(&at(name)).unwrap();
        ["trend.html", "games/10-a/report.html", "games/2 #?/report.html"].into_iter().for_each(write);
        ["a:b.csv", ".lock", "steps/c.csv", "games/10-a/d.pgn"]
            .iter()
            .for_each(|it| files::write(&at(it), "").unwrap());
        link_folder(scratch.path()).unwrap();
        let expected = ["games/2%20%23%3F/report.html", "games/10-a/report.html", "a%3Ab.csv", "steps/c.csv"];
        assert_eq!(addresses(&at("trend.html")), expected);
        assert_eq!(addresses(&at("games/10-a/report.html")), ["../../trend.html", "d.pgn"]);

        let pages = || ["trend.html", "games/10-a/report.html"].map(|name| fs::read_to_string(at(name)).unwrap());
        let before = pages();
        assert!(before.iter().all(|html| !html.contains("<b>")));
        write("games/10-a/report.html");
        link_folder(&at("games/10-a")).unwrap();
        assert!(pages() == before);
        link_folder(scratch.path()).unwrap();
        assert!(pages() == before);

        write("stranger/report.html");
        link_folder(&at("stranger")).unwrap();
        assert!(addresses(&at("stranger/report.html")).is_empty());
    }

    #[test]
    fn a_page_among_other_files_links_only_to_its_own() {
        let scratch = tempfile::tempdir().unwrap();
        let page = scratch.path().join("tree.html");
        Page::new("Tree").write(&page).unwrap();
        ["tree.dot", "diary.txt", "tree/a"].iter().for_each(|it| files::write(&scratch.path().join(it), "").unwrap());
        link_namesakes(&page).unwrap();
        assert_eq!(addresses(&page), ["tree.dot"]);
    }
}
