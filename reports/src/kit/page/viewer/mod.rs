//! The board viewer: a list of positions or games, each of which opens on a board.
//!
//! The page knows no rules, so it is given every position that it can show. They are compressed in batches, and the
//! browser unpacks only the batch that it needs.

mod games;
mod positions;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
pub use games::{GameList, ShownGame, ShownMove};
pub use positions::{Expected, PositionList, ShownDepth, ShownPosition, ShownSearch};
use serde::{Serialize, Serializer};

use super::{Page, Section};
use crate::format;

/// The entries that are compressed together.
const BATCH: usize = 200;
const COMPRESSION: Compression = Compression::new(3);

/// The game that a viewer shows.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct GameNotation {
    /// As in `--game`.
    pub name: &'static str,
    /// What its positions are written as.
    pub notation: &'static str,
}

/// A move in its two spellings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct NamedMove {
    /// As result files spell it: `e7e8`.
    pub text: String,
    /// As people write it: `Re8`.
    pub name: String,
}

/// A position in an entry's tree of lines. The first is the root, which has only its `position`.
#[derive(Default, Serialize)]
pub struct LineNode {
    /// The node before it.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: usize,
    /// The number of the move that led here: `12.` or `12...`.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    /// That move.
    #[serde(skip_serializing_if = "is_default")]
    pub played: NamedMove,
    /// As result files spell it.
    pub position: String,
}

/// What an engine said and spent. A page gets it in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchNumbers {
    /// For the side to move.
    pub score: Option<String>,
    /// The last completed iteration.
    pub depth: Option<u32>,
    /// The positions entered.
    pub nodes: Option<u64>,
    /// The time of the search.
    pub time_ms: Option<f64>,
}

impl Serialize for SearchNumbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.words())
    }
}

impl SearchNumbers {
    fn words(&self) -> String {
        let parts = [
            self.score.as_ref().map(|score| format!("score {score}")),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format::counted(nodes as usize, "node")),
            self.time_ms.map(format::millis),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What `viewer.js` must know before it unpacks anything.
#[derive(Debug, Serialize)]
struct ListLayout {
    game: GameNotation,
    /// What an entry is, and its name in the address.
    noun: &'static str,
    /// The columns after the entry's number.
    header: Vec<String>,
    engines: Vec<String>,
    /// What the lists of engines to narrow by are called: for those that did well, and those that did not.
    narrowing: [&'static str; 2],
}

/// A list of any kind, while it is being packed.
#[derive(Debug)]
struct List {
    layout: ListLayout,
    count: usize,
    rows: JsonLines,
    batch: JsonLines,
    batches: Vec<String>,
}

struct Row {
    number: usize,
    /// Whether each engine did well.
    outcomes: Vec<Option<bool>>,
    /// Whether the engines chose different moves.
    is_disputed: bool,
    cells: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Packed {
    #[serde(flatten)]
    layout: serde_json::Value,
    rows: String,
    batch_size: usize,
    batches: Vec<String>,
}

impl List {
    fn new(layout: ListLayout) -> Self {
        Self { layout, count: 0, rows: JsonLines::default(), batch: JsonLines::default(), batches: Vec::new() }
    }

    fn push(&mut self, Row { number, outcomes, is_disputed, cells }: Row, entry: &impl Serialize) {
        let sign = |outcome: &Option<bool>| outcome.map_or(' ', |is_good| if is_good { '+' } else { '-' });
        self.rows.push(&(number, outcomes.iter().map(sign).collect::<String>(), u8::from(is_disputed), cells));
        self.batch.push(entry);
        self.count += 1;
        if self.count.is_multiple_of(BATCH) {
            self.batches.push(std::mem::take(&mut self.batch).finish());
        }
    }

    /// It is empty if the list is.
    fn section(mut self, heading: &str, notes: impl IntoIterator<Item = String>) -> Section {
        if self.count == 0 {
            return Section::new(heading);
        }
        self.batches.push(self.batch.finish());
        let layout = serde_json::json!(self.layout);
        let packed = Packed { layout, rows: self.rows.finish(), batch_size: BATCH, batches: self.batches };
        let mut section = notes.into_iter().fold(Section::new(heading), Section::note);
        section.viewer = Some(packed);
        section.markup(include_str!("viewer.html"))
    }
}

impl Page {
    pub(super) fn viewer(self, packed: &Packed) -> Self {
        let page = self.board().style(include_str!("viewer.css")).data("viewer-data", packed);
        page.script(include_str!("dialog.js")).script(include_str!("viewer.js"))
    }
}

/// Lines of JSON, compressed as they come.
#[derive(Debug)]
struct JsonLines(GzEncoder<Vec<u8>>);

impl Default for JsonLines {
    fn default() -> Self {
        Self(GzEncoder::new(Vec::new(), COMPRESSION))
    }
}

impl JsonLines {
    fn push(&mut self, value: &impl Serialize) {
        let line = serde_json::to_string(value).expect("an entry has a JSON form") + "\n";
        self.0.write_all(line.as_bytes()).expect("memory takes any write");
    }

    fn finish(self) -> String {
        BASE64_STANDARD.encode(self.0.finish().expect("memory takes any write"))
    }
}
