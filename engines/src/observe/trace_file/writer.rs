//! The observer that writes one of our searches as a trace file.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use super::TRACE_VARIABLE;
use super::line::{GAME_OVER, HORIZON, Line, NO_MOVE, PASSES, STAND_PAT, VERSION};
use crate::observe::Notation;
use crate::search::game::{Game, MoveCode};
use crate::search::value::Scale;
use crate::search::{Edge, Entry, Observer, Reason, Technique};
use crate::{Failure, FailureKind};

pub(crate) struct Writer<'a, N> {
    out: Output<'a>,
    root: &'a N,
    /// The moves and passes from the root.
    line: Vec<Option<MoveCode>>,
    /// For each open node, the length of that line at its parent.
    open: Vec<usize>,
    spellings: HashMap<u16, String>,
}

struct Output<'a> {
    file: BufWriter<&'a mut dyn Write>,
    /// The first failure, after which nothing is written.
    status: io::Result<()>,
}

impl Output<'_> {
    fn put(&mut self, line: Line<'_>) {
        if self.status.is_ok() {
            self.status = writeln!(self.file, "{line}");
        }
    }
}

impl<'a, N: Notation> Writer<'a, N> {
    pub(crate) fn begin(file: &'a mut dyn Write, root: &'a N) -> Self {
        let mut out = Output { file: BufWriter::with_capacity(1 << 16, file), status: Ok(()) };
        out.put(Line::Version(VERSION));
        out.put(Line::Search { mate: Scale::OURS.mate, position: &root.text() });
        Self { out, root, line: Vec::new(), open: Vec::new(), spellings: HashMap::new() }
    }

    pub(crate) fn end(mut self) -> Result<(), Failure> {
        self.out.put(Line::End);
        let fail = |error| Failure::new(FailureKind::BadTrace, format!("cannot write to {TRACE_VARIABLE}: {error}"));
        self.out.status.and_then(|()| self.out.file.flush()).map_err(fail)
    }

    /// Writes the line that `with` makes of a move of the current node.
    fn put_move(&mut self, code: MoveCode, with: impl FnOnce(&str) -> Line<'_>) {
        let spell = || self.root.at_end_of(&self.line, |place| place.spell(code).0);
        self.out.put(with(self.spellings.entry(code.into()).or_insert_with(spell)));
    }
}

impl<G: Game, N: Notation> Observer<G> for Writer<'_, N> {
    fn enter(&mut self, game: &mut G, entry: Entry) {
        match (entry.edge, entry.technique.map(Technique::key)) {
            (Edge::Move { reduction: plies, .. } | Edge::NullMove { reduction: plies }, Some(by)) => {
                self.out.put(Line::Reduce { plies, by });
            }
            (_, Some(by)) => self.out.put(Line::Probe(by)),
            (_, None) => {}
        }
        if matches!(entry.edge, Edge::Probe(..)) {
            self.out.put(Line::Expect(entry.expected));
        }
        let Entry { ply, depth, alpha, beta, .. } = entry;
        let ply = ply as i32;
        self.open.push(self.line.len());
        match entry.edge {
            Edge::Move { code, .. } | Edge::Probe(_, Some(code)) => {
                self.put_move(code, |played| Line::Enter { ply, played, depth, alpha, beta });
                self.line.push(Some(code));
            }
            Edge::NullMove { .. } => {
                self.out.put(Line::Enter { ply, played: PASSES[0], depth, alpha, beta });
                self.line.push(None);
            }
            _ => self.out.put(Line::Enter { ply, played: NO_MOVE, depth, alpha, beta }),
        }
        if !game.in_check() {
            self.out.put(Line::Eval(game.evaluate()));
        }
    }

    fn exit(&mut self, _game: &mut G, value: i32, reason: Reason) {
        self.line.truncate(self.open.pop().unwrap_or(0));
        match reason {
            Reason::GameOver => self.out.put(Line::Reason(GAME_OVER)),
            Reason::Horizon => self.out.put(Line::Reason(HORIZON)),
            Reason::StandPat => self.out.put(Line::Reason(STAND_PAT)),
            Reason::CutBy(by) => self.out.put(Line::Reason(by.key())),
            Reason::Cutoff(_) | Reason::Exhausted => {}
            // `end` closes it.
            Reason::Aborted => return,
        }
        self.out.put(Line::Return(value));
    }

    fn table_probe(&mut self, hit: bool) {
        self.out.put(Line::Table(hit));
    }

    fn evaluated(&mut self, value: i32) {
        self.out.put(Line::Eval(value));
    }

    fn shortened(&mut self, plies: i32, by: Technique) {
        self.out.put(Line::Shorten { plies, by: by.key() });
    }

    fn pruned(&mut self, _game: &mut G, code: MoveCode, why: Technique) {
        self.put_move(code, |played| Line::Skip { played, by: why.key() });
    }

    fn iteration_completed(&mut self, depth: u32) {
        self.out.put(Line::Iteration(depth as i32));
    }
}
