//! The readers, through the public interface.

mod books;
mod checkers;
mod connect6;
mod epd;
mod files;
mod pgn;
mod properties;
mod silence;
mod tables;

/// A file with these contents, which is deleted when it is dropped.
fn file(contents: impl AsRef<[u8]>) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, contents).unwrap();
    path
}
