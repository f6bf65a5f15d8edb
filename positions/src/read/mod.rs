//! Reads files, in any game.

mod book;
mod games;
mod suite;

use std::ops::ControlFlow;
use std::path::Path;

pub use self::book::Book;
pub use self::games::{Games, parse_games};
pub use self::suite::Suite;
use crate::diagnostic::Log;
use crate::formats::{Cursor, Entry, Purpose, Request, Sink};
use crate::text::{Stream, WINDOW_BYTES};
use crate::{GameKind, GameRecord, GameSummary, Position, PositionError, ReadError, Record, Warnings, chess};

/// A file with more bad lines or games than this is of some other kind.
const MAX_SKIPPED: usize = 1_000_000;
/// How much of a file that could not be read is tried as another game's.
const HEAD_BYTES: usize = 1 << 16;

/// Makes a position that has been read, if it is called.
pub type Offer<'a> = &'a mut dyn FnMut() -> Record;

/// Reads files of any size, a position or a game at a time, and stops when the caller has enough.
///
/// A bad line or game is reported and left out; a file with nothing usable is an error.
///
/// ```no_run
/// use std::ops::ControlFlow;
/// use plybench_positions::{GameKind, Reader};
///
/// let mut first = Vec::new();
/// Reader::new(GameKind::Chess).positions("puzzles.csv.zst".as_ref(), |record| {
///     first.push(record);
///     if first.len() < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// })?;
/// # Ok::<(), plybench_positions::ReadError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Reader {
    game: GameKind,
    chess960: bool,
    seed: u64,
}

impl Reader {
    /// A reader for the files of `game`.
    pub fn new(game: GameKind) -> Self {
        Self { game, chess960: false, seed: 1 }
    }

    /// Whether `KQkq` always means the outermost rooks. Otherwise it does only where that is plain.
    #[must_use]
    pub fn chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// The seed with which the lines of a Polyglot book are drawn.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// One position and its repairs, as [`Position::parse_repairing`] gives them.
    pub fn position(self, text: &str) -> Result<(Position, Vec<String>), PositionError> {
        if self.chess960 && Position::start(self.game).as_chess().is_some() {
            let (position, repairs) = chess::Position::parse(text, true).map_err(PositionError)?;
            return Ok((Position::Chess(position), repairs));
        }
        Position::parse_repairing(self.game, text)
    }

    /// Gives `take` each position. A game gives its [`positions`](GameRecord::positions).
    pub fn positions(
        self,
        path: &Path,
        mut take: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<Warnings, ReadError> {
        self.offers(path, |make| take(make()))
    }

    /// The same for a caller that wants few of them: making a game's positions takes longer than reading it.
    pub fn offers(self, path: &Path, take: impl FnMut(Offer<'_>) -> ControlFlow<()>) -> Result<Warnings, ReadError> {
        self.offers_of(Stream::open(path)?, take)
    }

    /// Gives `take` each game.
    pub fn games(self, path: &Path, take: impl FnMut(GameRecord) -> ControlFlow<()>) -> Result<Warnings, ReadError> {
        self.games_of(Stream::open(path)?, take)
    }

    /// Gives `take` the summary of each game between two named players. Moves are not checked, so this is fast.
    pub fn summaries(self, path: &Path, take: &mut dyn FnMut(&GameSummary)) -> Result<Warnings, ReadError> {
        let log = self.scan(Stream::open(path)?, Purpose::Summaries, &mut |entry| {
            let Entry::Summary(summary) = entry else { unreachable!("only summaries were asked for") };
            take(summary);
            ControlFlow::Continue(())
        });
        log.map(Log::finish)
    }

    fn offers_of(
        self,
        text: Stream,
        mut take: impl FnMut(Offer<'_>) -> ControlFlow<()>,
    ) -> Result<Warnings, ReadError> {
        let log = self.scan(text, Purpose::Positions, &mut |entry| match entry {
            Entry::Position(record) => take(&mut || record.clone()),
            Entry::Game(game) => game.offer_positions(&mut take),
            _ => unreachable!("only positions were asked for"),
        });
        log.map(Log::finish)
    }

    fn games_of(
        self,
        text: Stream,
        mut take: impl FnMut(GameRecord) -> ControlFlow<()>,
    ) -> Result<Warnings, ReadError> {
        let log = self.scan(text, Purpose::Games, &mut |entry| match entry {
            Entry::Game(game) => take(game),
            _ => unreachable!("only games were asked for"),
        });
        log.map(Log::finish)
    }

    fn scan(
        self,
        mut text: Stream,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<Log, ReadError> {
        let mut sink = Sink { log: Log::new(&text.name), purpose, take, entries: 0, is_full: false };
        let head = text.ahead()?.as_bytes().chunks(HEAD_BYTES).next().unwrap_or_default().to_vec();
        self.fill(&mut sink, &mut text)?;
        // Any game's reader may understand a file whose games only lack names.
        let may_lack_names = purpose == Purpose::Summaries && sink.log.found.skipped > 0;
        if !may_lack_names && (sink.entries == 0 || sink.entries < sink.log.found.skipped) {
            let mut others = GameKind::ALL.iter().filter(|&&other| other != self.game);
            if let Some(other) = others.find(|&&other| Self::new(other).understands(&head)) {
                let cause = format!("a {} record or suite; give --game {other}", other.facts().title);
                return Err(ReadError::new(&text.name, cause));
            }
        }
        if sink.entries == 0 {
            return Err(sink.log.nothing_usable(if purpose.needs_games() { "game" } else { "position" }));
        }
        Ok(sink.log)
    }

    /// Whether most of what a file starts with is of this reader's game.
    fn understands(self, head: &[u8]) -> bool {
        let take = &mut |_: Entry| ControlFlow::Continue(());
        let mut sink = Sink { log: Log::new(""), purpose: Purpose::Positions, take, entries: 0, is_full: false };
        let is_read = self.fill(&mut sink, &mut Stream::new("", head)).is_ok();
        is_read && sink.entries > sink.log.found.skipped
    }

    fn fill(self, sink: &mut Sink, stream: &mut Stream) -> Result<(), ReadError> {
        let request = Request { purpose: sink.purpose, chess960: self.chess960 };
        let mut format = (self.game.facts().recognise)(stream.ahead()?, request, &mut sink.log)?;
        let mut line = 1;
        while !sink.is_full {
            let (entries, mut text) = (sink.entries, Cursor { rest: stream.ahead()?, line });
            if text.rest.is_empty() {
                break;
            }
            format.step(&mut text, sink);
            let (bytes_left, next_line) = (text.rest.len(), text.line);
            if bytes_left == 0 && !stream.is_at_end {
                let cause = format!("the next game or row does not end within the limit of {} MiB", WINDOW_BYTES >> 20);
                return Err(ReadError::new(&format!("{}:{line}", stream.name), cause));
            }
            if sink.log.found.skipped > MAX_SKIPPED {
                return Err(too_many(&stream.name, format_args!("{MAX_SKIPPED} bad lines or games")));
            }
            stream.pass(bytes_left);
            line = next_line;
            if sink.entries > entries {
                stream.idle_bytes = 0;
            }
        }
        Ok(())
    }
}

fn too_many(name: &str, limit: impl std::fmt::Display) -> ReadError {
    ReadError::new(name, format_args!("more than the limit of {limit}"))
}

fn stop_if(is_enough: bool) -> ControlFlow<()> {
    if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
