//! Atomic file writes: a reader sees the old file or the whole new one, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
#[non_exhaustive]
pub struct WriteError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: io::Error,
}

impl WriteError {
    pub(crate) fn new(path: &Path, cause: impl Into<io::Error>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

/// Replaces the file at `path`, and makes its folder if need be.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(content.as_ref()).map_err(|cause| WriteError::new(path, cause))?;
    file.commit()
}

/// A value as indented JSON, with a newline at its end.
pub fn to_json(value: &(impl Serialize + ?Sized)) -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Whether replacing `path` would lose anything. Writing to a device, a pipe or a standard stream would not.
pub fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0) && standard_stream(path).is_none()
}

/// Copies a file that is about to be replaced, and whose content is not plybench's, to a free name beside it.
pub fn keep_copy(path: &Path) -> Result<(), WriteError> {
    let extension = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let mut places = (1_u32..).map(|number| path.with_extension(format!("kept-{number}{extension}")));
    let place = places.find(|place| !place.exists()).expect("a folder holds fewer files than there are numbers");
    fs::copy(path, &place).map_err(|cause| WriteError::new(&place, cause))?;
    log::warn!("{} is not as plybench wrote it, so a copy is kept as {}", path.display(), place.display());
    Ok(())
}

/// A file that is written beside its place and moved there by [`commit`](Self::commit). It is not buffered.
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    target: Target,
}

#[derive(Debug)]
enum Target {
    Replaced(AtomicWriteFile),
    /// A pipe, a device or a redirected stream has to be written to, not replaced.
    Stream(File),
}

impl AtomicFile {
    /// Starts a file, and makes its folder if need be.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let target = Target::open(path).map_err(|cause| WriteError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), target })
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<(), WriteError> {
        let Target::Replaced(file) = self.target else { return Ok(()) };
        file.commit().map_err(|cause| WriteError::new(&self.path, cause))
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        if let Some(file) = standard_stream(path) {
            return Ok(Self::Stream(file));
        }
        // The system refuses a folder, and makes the target of a link that leads nowhere yet.
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if is_folder || fs::metadata(path).map_or(path.is_symlink(), |found| !found.is_file()) {
            return File::create(path).map(Self::Stream);
        }
        // Following a link keeps it a link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        AtomicWriteFile::open(path).map(Self::Replaced)
    }
}

#[cfg(unix)]
fn standard_stream(path: &Path) -> Option<File> {
    open_stream(path, &[io::stdout().as_fd(), io::stderr().as_fd()])
}

#[cfg(not(unix))]
fn standard_stream(_: &Path) -> Option<File> {
    None
}

/// The one of `streams` that leads to `path`. After `>> log`, replacing `/dev/stdout` would lose the whole log.
#[cfg(unix)]
fn open_stream(path: &Path, streams: &[BorrowedFd<'_>]) -> Option<File> {
    use std::os::unix::fs::MetadataExt;

    let wanted = fs::metadata(path).ok()?;
    let mut files = streams.iter().filter_map(|stream| stream.try_clone_to_owned().ok()).map(File::from);
    files.find(|file| file.metadata().is_ok_and(|found| (found.dev(), found.ino()) == (wanted.dev(), wanted.ino())))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.target {
            Target::Replaced(file) => file.write(bytes),
            Target::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_dangling_link_is_followed_and_a_folder_s_name_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("target", folder.path().join("link")).unwrap();
        write(&folder.path().join("link"), "text").unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), "text");
        assert!(write(&folder.path().join("new/"), "text").is_err());
    }

    #[test]
    fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.txt");
        write(&path, "old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_redirected_stream_is_written_on_from_where_it_stands() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let mut stream = File::create(&path).unwrap();
        stream.write_all(b"before ").unwrap();
        open_stream(&path, &[stream.as_fd()]).unwrap().write_all(b"report ").unwrap();
        stream.write_all(b"after").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "before report after");
        assert!(open_stream(folder.path(), &[stream.as_fd()]).is_none());
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == "new");
    }

    #[test]
    fn an_error_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        write(&folder.path().join("plain"), "").unwrap();
        let message = write(&folder.path().join("plain/a.txt"), "").unwrap_err().to_string();
        assert!(message.starts_with("cannot write") && message.contains("a.txt"), "{message}");
    }
}
