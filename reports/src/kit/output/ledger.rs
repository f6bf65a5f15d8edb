//! The hidden file in which a folder lists what plybench wrote there, so that it overwrites nothing else.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::files::{self, WriteError};
use crate::kit::latex;
use crate::page::{self, PageLink};

const FILE: &str = ".plybench-files";
/// How long after a report's last page or PDF plybench may still have been writing its other files.
const WRITING: Duration = Duration::from_secs(2);
const NOT_OURS: &str =
    "plybench did not write the file that is there, and leaves it as it is. Move it, or write elsewhere";

/// A line of the ledger. Lines are only added, and each before its file is written, so a crash loses none that matters.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    /// Without a checksum, the file had been edited before it was listed.
    Written {
        file: String,
        crc32: Option<u32>,
    },
    PartOf {
        above: PageLink,
    },
}

pub(super) struct Ledger<'a> {
    folder: &'a Path,
}

/// Whose the file at a place is.
enum Owner {
    Nobody,
    Plybench,
    /// plybench wrote it, and it has been changed since.
    Editor,
    Stranger,
}

impl<'a> Ledger<'a> {
    pub(super) fn of(folder: &'a Path) -> Self {
        Self { folder }
    }

    /// Readies the place of the file `name` for content with this checksum.
    pub(super) fn make_way(&self, name: &str, crc32: u32) -> Result<(), WriteError> {
        self.clear(name)?;
        self.add([Entry::Written { file: name.to_owned(), crc32: Some(crc32) }])
    }

    /// Refuses a stranger's file, and otherwise says whether the file has been edited.
    pub(super) fn inspect(&self, name: &str) -> Result<bool, WriteError> {
        let path = self.folder.join(name);
        match self.owner(name).map_err(|cause| WriteError::new(&path, cause))? {
            Owner::Nobody | Owner::Plybench => Ok(false),
            Owner::Editor => Ok(true),
            Owner::Stranger => Err(WriteError::new(&path, io::Error::new(io::ErrorKind::AlreadyExists, NOT_OURS))),
        }
    }

    /// Also keeps an edited file under another name.
    fn clear(&self, name: &str) -> Result<(), WriteError> {
        if self.inspect(name)? { files::keep_copy(&self.folder.join(name)) } else { Ok(()) }
    }

    pub(super) fn remove(&self, name: &str) -> Result<(), WriteError> {
        let path = self.folder.join(name);
        if matches!(self.owner(name), Ok(Owner::Plybench | Owner::Editor)) {
            self.clear(name)?;
            fs::remove_file(&path).map_err(|cause| WriteError::new(&path, cause))?;
        }
        Ok(())
    }

    /// The page that last linked to this folder's, if it is still there.
    pub(super) fn page_above(&self) -> Option<PageLink> {
        let link = self.entries().into_iter().rev().find_map(|entry| match entry {
            Entry::PartOf { above } => Some(above),
            Entry::Written { .. } => None,
        });
        link.filter(|link| self.folder.join(&link.path).is_file())
    }

    pub(super) fn note_page_above(&self, above: PageLink) -> Result<(), WriteError> {
        self.add([Entry::PartOf { above }])
    }

    /// A folder has no ledger if it is new, is of an earlier release, or was copied without its hidden files.
    pub(super) fn adopt_folder(&self) -> Result<(), WriteError> {
        if self.folder.join(FILE).exists() { Ok(()) } else { self.adopt(self.files_in(""), true) }
    }

    pub(super) fn adopt_page(&self, page: &str) -> Result<(), WriteError> {
        let is_unlisted = matches!(self.owner(page), Ok(Owner::Stranger));
        if !is_unlisted || !fs::read_to_string(self.folder.join(page)).is_ok_and(|html| page::is_ours(&html)) {
            return Ok(());
        }
        let is_namesake = |name: &String| Path::new(name).file_stem() == Path::new(page).file_stem();
        self.adopt(self.files_in("").into_iter().filter(is_namesake).collect(), false)
    }

    /// Lists `names` as plybench's, with the figures and the files for a paper that it has evidently made.
    fn adopt(&self, mut names: Vec<String>, has_all_figures: bool) -> Result<(), WriteError> {
        names.retain(|name| name != latex::DOCUMENT);
        let pages = names.iter().filter(|name| name.ends_with(".html") && !has_all_figures);
        let html: String = pages.filter_map(|name| fs::read_to_string(self.folder.join(name)).ok()).collect();
        let figures = self.files_in(page::FIGURES).into_iter();
        names.extend(figures.filter(|name| has_all_figures || html.contains(name)));
        if let Some(document) = latex::our_document(self.folder) {
            names.push(latex::DOCUMENT.to_owned());
            names.extend(self.files_in(latex::FOLDER).into_iter().filter(|name| document.contains(name)));
        }
        // With no checksum to go by, only its time tells that a file was edited.
        let time = |name: &String| fs::metadata(self.folder.join(name)).ok()?.modified().ok();
        let is_late_work =
            |name: &&String| name.ends_with(".html") || name.starts_with(latex::FOLDER) && name.ends_with(".pdf");
        let finished = names.iter().filter(is_late_work).filter_map(time).max();
        let entry = |file: String| {
            let is_edited = finished.is_some_and(|finished| time(&file) > Some(finished + WRITING));
            let crc32 = checksum(&self.folder.join(&file)).ok()?;
            Some(Entry::Written { crc32: (!is_edited).then_some(crc32), file })
        };
        self.add(names.into_iter().filter_map(entry))
    }

    /// The files directly in `inner`, which is empty or ends in a slash.
    fn files_in(&self, inner: &str) -> Vec<String> {
        let entries = fs::read_dir(self.folder.join(inner)).into_iter().flatten().flatten();
        let names = entries.filter(|entry| entry.path().is_file()).filter_map(|it| it.file_name().into_string().ok());
        names.filter(|name| !name.starts_with('.')).map(|name| format!("{inner}{name}")).collect()
    }

    fn owner(&self, name: &str) -> io::Result<Owner> {
        let path = self.folder.join(name);
        if !files::has_content(&path) {
            return Ok(Owner::Nobody);
        }
        let written = self.entries().into_iter().filter_map(|entry| match entry {
            Entry::Written { file, crc32 } if file == name => Some(crc32),
            _ => None,
        });
        let written: Vec<_> = written.collect();
        // A document without plybench's first line is no edit of it, but the user's own in its place.
        Ok(if written.is_empty() || (name == latex::DOCUMENT && latex::our_document(self.folder).is_none()) {
            Owner::Stranger
        } else if written.contains(&Some(checksum(&path)?)) {
            Owner::Plybench
        } else {
            Owner::Editor
        })
    }

    /// A line that a crash has torn is passed over.
    fn entries(&self) -> Vec<Entry> {
        let bytes = fs::read(self.folder.join(FILE)).unwrap_or_default();
        bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
    }

    fn add(&self, entries: impl IntoIterator<Item = Entry>) -> Result<(), WriteError> {
        let (path, known) = (self.folder.join(FILE), self.entries());
        let new = entries.into_iter().filter(|entry| !known.contains(entry));
        // The newline comes first, to end a torn line.
        let lines: String = new.map(|entry| format!("\n{}", serde_json::json!(entry))).collect();
        let append = || {
            fs::create_dir_all(self.folder)?;
            let mut file = File::options().create(true).append(true).open(&path)?;
            file.write_all(lines.as_bytes())?;
            if lines.is_empty() { Ok(()) } else { file.sync_data() }
        };
        append().map_err(|cause| WriteError::new(&path, cause))
    }
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Ok(hasher.finalize())
}
