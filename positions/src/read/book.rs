//! Opening books, which may have millions of lines.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::path::Path;

use super::{Reader, Suite, stop_if, too_many};
use crate::formats::{Entry, Purpose};
use crate::text::Stream;
use crate::{GameKind, GameRecord, GameResult, Move, Position, ReadError, Warnings};

/// The most bytes of text, and the most moves. Places in either then fit in 32 bits.
const MAX_STORED: usize = 1 << 30;
/// A drawn game that is longer than this was played out.
const MAX_OPENING_PLIES: usize = 60;
/// If this many games all have one length, they were cut, and their results mean nothing.
const LEAST_CUT_GAMES: usize = 10;

/// The distinct, unfinished openings of a file, in its order. They are kept as text until one is asked for.
#[derive(Clone, Debug)]
pub struct Book {
    /// The file, as the caller named it.
    pub name: String,
    /// What was repaired, skipped or doubted.
    pub warnings: Warnings,
    /// How many openings were left out because they are repeated or already over.
    pub left_out: usize,
    game: GameKind,
    /// Each opening's position. If moves led there from other than the start, a line with their setup follows.
    text: String,
    moves: Vec<Move>,
    /// Where each opening ends in `text` and in `moves`.
    ends: Vec<[u32; 2]>,
    /// The places in `ends` that are not repeats.
    distinct: Vec<u32>,
}

impl Reader {
    /// Reads the `first` lines or games of a book, or all, each cut after `plies` moves. With no `path`, the book is
    /// the bundled one, or for Chess960 its start positions.
    pub fn book(self, path: Option<&Path>, first: Option<usize>, plies: Option<usize>) -> Result<Book, ReadError> {
        let source = match (path, self.game.facts().shuffled_starts.filter(|_| self.chess960)) {
            (Some(path), _) => Stream::open(path)?,
            (None, Some(starts)) => Stream::new("Chess960's start positions", Cursor::new(starts())),
            (None, None) => Stream::new("bundled openings", self.game.facts().book),
        };
        let (name, game, (text, moves, ends, distinct, warnings)) =
            (source.name.clone(), self.game, Default::default());
        let mut book = Book { name: name.clone(), warnings, left_out: 0, game, text, moves, ends, distinct };
        let (mut listed, mut whole_games) = (0, WholeGames::default());
        let (start, plies) = (Position::start(self.game), plies.unwrap_or(usize::MAX));
        let mut log = self.scan(source, Purpose::Openings, &mut |entry| {
            match &entry {
                Entry::PlainOpening(text) => book.push(text, None, &[]),
                Entry::Position(record) => drop(book.add(&record.position, plies, &start)),
                Entry::Game(game) => {
                    if book.add(game.end(), plies, &start) && game.turns().len() <= plies {
                        whole_games.add(game);
                    }
                }
            }
            listed += 1;
            stop_if(Some(listed) == first || book.is_too_large())
        })?;
        if book.is_too_large() {
            return Err(too_many(&name, format_args!("{} openings, or 1 GiB of them", Suite::MAX_POSITIONS)));
        }
        book.distinct = book.without_repeats();
        if book.is_empty() {
            return Err(ReadError::new(&name, "the game is already over in every opening"));
        }
        whole_games.warning().inspect(|(line, warning)| log.repair(*line, warning));
        Ok(Book { warnings: log.finish(), left_out: listed - book.len(), ..book })
    }
}

impl Book {
    /// How many openings there are.
    pub fn len(&self) -> usize {
        self.distinct.len()
    }

    /// Never true of a book that was read.
    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }

    /// The opening at `index`, with the moves that lead to it. Panics past the end.
    pub fn opening(&self, index: usize) -> Position {
        let (text, moves) = self.stored(self.distinct[index]);
        let setup = text.split_once('\n').map(|(_, setup)| setup).or(moves.is_empty().then_some(text));
        let position = setup.map_or(Ok(Position::start(self.game)), |setup| Position::parse(self.game, setup));
        played(position.expect("a book holds only legal positions"), moves)
    }

    /// The [`text`](Position::text) of the opening at `index`, without the cost of building it.
    pub fn text(&self, index: usize) -> &str {
        self.stored_text(self.distinct[index])
    }

    fn stored_text(&self, place: u32) -> &str {
        let (text, moves) = self.stored(place);
        if moves.is_empty() { text } else { text.lines().next().unwrap_or_default() }
    }

    /// Sorting finds the few repeats in less time and memory than a set of all the openings would take.
    fn without_repeats(&self) -> Vec<u32> {
        let places = 0..self.ends.len() as u32;
        let hash = |place| BuildHasherDefault::<DefaultHasher>::new().hash_one(self.stored_text(place));
        let mut hashes: Vec<u64> = places.clone().map(hash).collect();
        hashes.sort_unstable();
        let repeated: HashSet<u64> = hashes.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        drop(hashes);
        let mut seen = HashSet::new();
        let is_unique = |place| repeated.is_empty() || !repeated.contains(&hash(place));
        places.filter(|&place| is_unique(place) || seen.insert(self.stored_text(place))).collect()
    }

    fn stored(&self, place: u32) -> (&str, &[Move]) {
        let index = place as usize;
        let start = index.checked_sub(1).map_or([0; 2], |before| self.ends[before]);
        let [text, moves] = [0, 1].map(|part| start[part] as usize..self.ends[index][part] as usize);
        (&self.text[text], &self.moves[moves])
    }

    /// Says whether the opening was kept, which it is unless the game is over.
    fn add(&mut self, end: &Position, plies: usize, start: &Position) -> bool {
        let moves = end.moves();
        if moves.len() > plies {
            return self.add(&played(end.setup(), &moves[..plies]), plies, start);
        }
        let is_kept = end.outcome().is_none();
        if is_kept {
            let setup = Some(end.setup()).filter(|setup| !moves.is_empty() && setup != start);
            self.push(&end.text(), setup, &moves);
        }
        is_kept
    }

    fn push(&mut self, text: &str, setup: Option<Position>, moves: &[Move]) {
        self.text += text;
        if let Some(setup) = setup {
            self.text.extend(["\n", &setup.text()]);
        }
        self.moves.extend(moves);
        self.ends.push([self.text.len() as u32, self.moves.len() as u32]);
    }

    fn is_too_large(&self) -> bool {
        self.ends.len() > Suite::MAX_POSITIONS || self.text.len().max(self.moves.len()) > MAX_STORED
    }
}

fn played(mut position: Position, moves: &[Move]) -> Position {
    moves.iter().for_each(|&next| position.play(next).expect("a book holds only legal moves"));
    position
}

/// Notices a file of whole games that is given as a book.
#[derive(Default)]
struct WholeGames {
    games: usize,
    lengths: HashSet<usize>,
    decided: usize,
    first_line: Option<usize>,
}

impl WholeGames {
    fn add(&mut self, game: &GameRecord) {
        let plies = game.turns().len();
        self.games += 1;
        self.lengths.insert(plies);
        // Many books mark every line as a draw.
        let is_won = matches!(game.result, GameResult::Win(_)) && plies > 0;
        if is_won || (game.result == GameResult::Draw && plies > MAX_OPENING_PLIES) {
            self.decided += 1;
            self.first_line.get_or_insert(game.line);
        }
    }

    fn warning(&self) -> Option<(usize, String)> {
        let line = self.first_line.filter(|_| self.games < LEAST_CUT_GAMES || self.lengths.len() > 1)?;
        let others = if self.decided > 1 { format!(" and {} more", self.decided - 1) } else { String::new() };
        let cause = "would start from where a whole game ended, which may be decided; cut the lines with --plies";
        Some((line, format!("this opening{others} {cause}")))
    }
}
