//! Packed files, told by their first bytes.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use rawzip::{CompressionMethod, ZipArchive};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::ReadError;
use crate::diagnostic::excerpt;

type Contents = Result<Box<dyn Read>, Box<dyn Error>>;

/// The bytes of a file, or of the one that it packs.
pub(crate) fn unpacked(path: &Path) -> Result<Box<dyn Read>, ReadError> {
    contents(path).map_err(|cause| ReadError::new(&path.display().to_string(), cause))
}

fn contents(path: &Path) -> Contents {
    if path.is_dir() {
        return Err("a folder, where a file is needed".into());
    }
    let mut file = BufReader::new(File::open(path)?);
    Ok(match file.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(Packed("gzip", Box::new(MultiGzDecoder::new(file)))),
        // Parallel zstd, which packs Lichess's files, starts with a frame to skip.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(Packed("zstd", Box::new(ZstdFrames { file, frame: FrameDecoder::new() })))
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            Box::new(Packed("zip", zip_member(file).map_err(|cause| format!("cannot unpack the zip data: {cause}"))?))
        }
        _ => Box::new(file),
    })
}

/// Names the packing in its library's errors.
struct Packed(&'static str, Box<dyn Read>);

impl Read for Packed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|cause| io::Error::other(format!("cannot unpack the {} data: {cause}", self.0)))
    }
}

/// Whether a lower-case name is a folder's, a hidden file's or a paper's. `licensed-games.pgn` is none of them.
fn is_packaging(name: &str) -> bool {
    let (stem, kind) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_paper =
        ["readme", "license", "licence", "copying"].contains(&stem.split(['-', '_', ' ', '.']).next().unwrap_or(stem));
    name.is_empty() || name.starts_with('.') || is_paper && !["epd", "fen", "pgn", "pdn", "csv", "sgf"].contains(&kind)
}

/// The one file that is meant, among folders, what macOS adds, and the papers that come with a download.
fn zip_member(mut file: BufReader<File>) -> Contents {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(file.get_ref().try_clone()?, &mut buffer)?;
    let (mut entries, mut members) = (archive.entries(&mut buffer), Vec::new());
    while let Some(entry) = entries.next_entry()? {
        let path = String::from_utf8_lossy(entry.file_path().as_ref()).into_owned();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        if ["workbook.xml", "content.xml"].contains(&name.as_str()) {
            return Err("it is a spreadsheet; save it as CSV".into());
        } else if entry.flags().is_encrypted() {
            return Err("it has a password".into());
        } else if !is_packaging(&name) {
            members.push((excerpt(&path), entry.compression_method(), entry.wayfinder()));
        }
    }
    let (method, member) = match &members[..] {
        [(_, method, place)] => (*method, archive.get_entry(*place)?),
        [] => return Err("it has no file to read".into()),
        [(first, ..), (second, ..), ..] => {
            let count = members.len();
            return Err(format!("it has {count} files, such as {first} and {second}; unpack the one to read").into());
        }
    };
    let (start, end) = member.compressed_data_range();
    file.seek(SeekFrom::Start(start))?;
    let data = file.take(end - start);
    match method {
        CompressionMethod::STORE => Ok(Box::new(member.verifying_reader(data))),
        CompressionMethod::DEFLATE => Ok(Box::new(member.verifying_reader(DeflateDecoder::new(data)))),
        other => Err(format!("its method, {other}, is not read; unpack it first").into()),
    }
}

/// Every frame of a zstd file in turn. ruzstd's own reader stops after the first, and leaves checksums to its caller.
struct ZstdFrames {
    file: BufReader<File>,
    frame: FrameDecoder,
}

impl Read for ZstdFrames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { file, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                frame.decode_blocks(&mut *file, BlockDecodingStrategy::UptoBlocks(1)).map_err(io::Error::other)?;
            } else if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum()) {
                return Err(io::Error::other("its checksum is wrong"));
            } else if file.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match frame.reset(&mut *file) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => drop(io::copy(&mut file.take(length.into()), &mut io::sink())?),
                    started => started.map_err(io::Error::other)?,
                }
            }
        }
        frame.read(buffer)
    }
}
