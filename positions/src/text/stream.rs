//! A window of whole lines that moves through a file, so that its size does not matter.

use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Decoder;

use super::{tidy, unpacked};
use crate::ReadError;

const BLOCK_BYTES: usize = 1 << 20;
/// The least text in the window before its last line, and so the longest game that is sure to fit.
pub(crate) const WINDOW_BYTES: usize = 4 << 20;
/// The most that is read without finding anything, and the largest file that is read whole.
const MAX_IDLE_BYTES: usize = 256 << 20;

pub(crate) struct Stream<'a> {
    /// The file's name in messages.
    pub(crate) name: String,
    source: Box<dyn Read + 'a>,
    decoder: Option<Decoder>,
    /// Decoded text that does not yet end a line.
    unfinished: String,
    window: String,
    /// How much of the window has been passed.
    start: usize,
    last_line_start: usize,
    /// The bytes read since the reader last found something, when it sets this to 0.
    pub(crate) idle_bytes: usize,
    pub(crate) is_at_end: bool,
}

impl<'a> Stream<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        Ok(Self::new(&path.display().to_string(), unpacked(path)?))
    }

    pub(crate) fn new(name: &str, source: impl Read + 'a) -> Self {
        Self {
            name: name.to_owned(),
            source: Box::new(source),
            decoder: None,
            unfinished: String::new(),
            window: String::new(),
            start: 0,
            last_line_start: 0,
            idle_bytes: 0,
            is_at_end: false,
        }
    }

    /// The unread text: all of it, or more than [`WINDOW_BYTES`].
    pub(crate) fn ahead(&mut self) -> Result<&str, ReadError> {
        if !self.is_at_end && self.last_line_start < self.start + WINDOW_BYTES {
            self.window.drain(..self.start);
            (self.last_line_start, self.start) = (self.last_line_start.saturating_sub(self.start), 0);
            while !self.is_at_end && self.last_line_start < 2 * WINDOW_BYTES {
                self.add_block()?;
            }
        }
        Ok(&self.window[self.start..])
    }

    /// Moves on to where `bytes_left` of the window are unread.
    pub(crate) fn pass(&mut self, bytes_left: usize) {
        self.start = self.window.len() - bytes_left;
    }

    pub(super) fn read_to_end(mut self) -> Result<String, ReadError> {
        while !self.is_at_end {
            self.add_block()?;
        }
        Ok(self.window)
    }

    fn add_block(&mut self) -> Result<(), ReadError> {
        let block = self.read_block().map_err(|cause| ReadError::new(&self.name, cause))?;
        let earlier = self.unfinished.len();
        self.decode(&block);
        let fresh = &self.unfinished[earlier..];
        if earlier == 0 && self.window.is_empty() && !tidy::starts_as_text(fresh) {
            return Err(ReadError::new(&self.name, "not a text file, plain or packed with gzip, zip or zstd"));
        }
        let line_end = fresh.rfind('\n').or_else(|| fresh.rfind('\r')).map(|at| earlier + at + 1);
        let Some(end) = self.is_at_end.then_some(self.unfinished.len()).or(line_end) else { return Ok(()) };
        tidy::append(&mut self.window, &self.unfinished[..end]);
        self.unfinished.drain(..end);
        let all_but_last = self.window.strip_suffix('\n').unwrap_or(&self.window);
        self.last_line_start = all_but_last.rfind('\n').map_or(0, |at| at + 1);
        Ok(())
    }

    fn read_block(&mut self) -> Result<Vec<u8>, String> {
        let mut block = Vec::with_capacity(BLOCK_BYTES);
        self.source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block).map_err(|error| error.to_string())?;
        self.is_at_end = block.len() < BLOCK_BYTES;
        self.idle_bytes += block.len();
        if self.idle_bytes > MAX_IDLE_BYTES {
            return Err(format!("larger than the limit of {} MiB, with nothing to use in it", MAX_IDLE_BYTES >> 20));
        }
        Ok(block)
    }

    fn decode(&mut self, block: &[u8]) {
        let mut decoder = self.decoder.take();
        let chosen = decoder.is_some() || !block.is_ascii();
        let current = decoder.get_or_insert_with(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(block, self.is_at_end);
            detector.guess(None, Utf8Detection::Allow).new_decoder()
        });
        self.unfinished.reserve(current.max_utf8_buffer_length(block.len()).unwrap_or_default());
        let _ = current.decode_to_string(block, &mut self.unfinished, self.is_at_end);
        // ASCII says nothing about the encoding, so the first block with anything else decides.
        self.decoder = decoder.filter(|_| chosen);
    }
}
