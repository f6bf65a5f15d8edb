//! Plays a traced search on our own board, and shows it to an observer as if it were one of ours.
//!
//! What hooks cannot easily know is worked out here: a move's number, why it is searched again, a node's expected type,
//! and the plain reasons to return.

use std::collections::HashMap;

use super::Reader;
use super::line::{GAME_OVER, HORIZON, Line, NO_MOVE, PASSES, REST, STAND_PAT};
use crate::Failure;
use crate::observe::Notation;
use crate::search::game::{KnownGame, MoveCode, Stage, generated};
use crate::search::{Attempt, Edge, Entry, NodeType, Observer, Reason, Technique};

/// The games' boards can take back this many moves.
const MOST_OPEN_NODES: usize = 250;
/// More than any game has moves.
const MOST_SPELLINGS: usize = 1 << 18;
/// The technique of a cut, reduction or trial search that the hooks do not name.
const UNNAMED: &str = "unnamed";

/// Replays the search whose opening `reader` has just read. `game` is at `root`, and is left there unless this fails.
pub(crate) fn replay<G: KnownGame>(
    reader: &mut Reader<'_>,
    game: &mut G,
    root: &impl Notation,
    observer: &mut dyn Observer<G>,
) -> Result<(), Failure> {
    let (open, line, spellings, names, next) = Default::default();
    let mut replay =
        Replay { root_key: game.key(), game, root, observer, open, line, spellings, names, next, has_root: false };
    while reader.advance_in_search()? {
        let result = match Line::parse(&reader.text) {
            Ok(Line::End) => break,
            Ok(line) => replay.take(line, reader.number),
            Err(cause) => Err(cause),
        };
        if let Err(cause) = result {
            return Err(reader.fault_or_torn(format!("{cause}{}", replay.whereabouts())));
        }
    }
    // An engine may leave a search by a jump or an exception.
    while let Some(node) = replay.open.pop() {
        replay.leave(&node, 0, Reason::Aborted);
    }
    Ok(())
}

struct Replay<'a, G, N> {
    game: &'a mut G,
    root: &'a N,
    root_key: u64,
    observer: &'a mut dyn Observer<G>,
    open: Vec<OpenNode>,
    /// The moves and passes from the root.
    line: Vec<Option<MoveCode>>,
    /// The moves that each text has meant so far. Trying those is much faster than reading it again.
    spellings: HashMap<Box<str>, Vec<MoveCode>>,
    names: HashMap<Box<str>, Technique>,
    next: Announced,
    /// Whether a root has returned since the last iteration.
    has_root: bool,
}

/// What has been said of the next node to be entered.
#[derive(Clone, Copy, Default)]
struct Announced {
    expected: Option<NodeType>,
    probe: Option<Technique>,
    reduction: Option<(i32, Technique)>,
}

struct OpenNode {
    entry: Entry,
    line_number: u64,
    /// The last move that it searched, and the plies taken off.
    last_move: Option<(MoveCode, i32)>,
    moves: u32,
    /// The technique of its latest search, if that was a trial.
    last_probe: Option<Technique>,
    has_skipped: bool,
    has_skipped_rest: bool,
    reason: Option<Reason>,
    /// How often it was entered again as quiescence, which is still one node.
    handovers: u32,
}

impl<G: KnownGame, N: Notation> Replay<'_, G, N> {
    fn take(&mut self, line: Line<'_>, line_number: u64) -> Result<(), String> {
        match line {
            Line::Enter { ply, played, depth, alpha, beta } => {
                let (ply, expected) = (ply as usize, NodeType::Pv);
                let entry = Entry { edge: Edge::Root, technique: None, ply, depth, alpha, beta, expected };
                return self.enter(entry, played, line_number);
            }
            Line::Return(value) => return self.return_with(value),
            Line::Skip { played, by } => return self.skip(played, by),
            Line::Reduce { plies, by } => self.next.reduction = Some((plies, self.technique(by)?)),
            Line::Probe(by) => self.next.probe = Some(self.technique(by)?),
            Line::Expect(expected) => self.next.expected = Some(expected),
            Line::Eval(value) => self.current().map(drop).map(|()| self.observer.evaluated(value))?,
            Line::Table(hit) => self.current().map(drop).map(|()| self.observer.table_probe(hit))?,
            Line::Shorten { plies: 0, .. } => {}
            Line::Shorten { plies, by } => {
                let by = self.technique(by)?;
                self.current()?;
                self.observer.shortened(plies, by);
            }
            Line::Reason(name) => {
                self.current()?.reason = Some(match name {
                    GAME_OVER => Reason::GameOver,
                    STAND_PAT => Reason::StandPat,
                    HORIZON => Reason::Horizon,
                    _ => Reason::CutBy(self.technique(name)?),
                });
            }
            Line::Iteration(depth) => match self.open.last() {
                Some(node) => return Err(node.has_not_returned()),
                None if !std::mem::take(&mut self.has_root) => return Err("no root was searched in it".into()),
                None => self.observer.iteration_completed(depth as u32),
            },
            Line::Version(_) | Line::Search { .. } | Line::End => return Err("the last search has no `end`".into()),
        }
        Ok(())
    }

    fn current(&mut self) -> Result<&mut OpenNode, String> {
        self.open.last_mut().ok_or_else(|| "no node is open, so an `enter` is missing or one returned twice".into())
    }

    fn enter(&mut self, mut entry: Entry, played: &str, line_number: u64) -> Result<(), String> {
        let next = std::mem::take(&mut self.next);
        if self.open.len() == MOST_OPEN_NODES {
            return Err(format!("over {MOST_OPEN_NODES} nodes are open at once"));
        }
        match self.open.last().map(|parent| parent.entry) {
            None if entry.ply == 0 => {}
            None => return Err("no root is open: the first node must be entered at ply 0".into()),
            Some(parent) if entry.ply == parent.ply + 1 && PASSES.contains(&played) => self.pass(&mut entry, next)?,
            Some(parent) if entry.ply == parent.ply + 1 => self.play(&mut entry, played, next)?,
            Some(parent) if entry.ply > parent.ply => {
                let ply = parent.ply;
                return Err(format!("the open node is at ply {ply}, so an `enter` is missing or one returned twice"));
            }
            Some(parent) if entry.ply < parent.ply || !self.led_here(played) => {
                return Err(self.current()?.has_not_returned());
            }
            Some(parent) if parent.depth == 0 && next.probe.is_none() => {
                self.current()?.handovers += 1;
                return Ok(());
            }
            Some(parent) => {
                let by = next.probe.map_or_else(|| self.technique(UNNAMED), Ok)?;
                entry.edge = if by.is_null_move() { Edge::Verification } else { Edge::Probe(by, None) };
                (entry.technique, entry.expected) = (Some(by), parent.expected);
                self.current()?.last_probe = Some(by);
            }
        }
        entry.expected = next.expected.unwrap_or(entry.expected);
        self.open.push(OpenNode::new(entry, line_number));
        self.observer.enter(self.game, entry);
        Ok(())
    }

    /// Whether `played` can be the last move, as it is when the same position is searched again.
    fn led_here(&self, played: &str) -> bool {
        let is_spelling_of = |code| self.spellings.get(played).is_some_and(|codes| codes.contains(code));
        played == NO_MOVE
            || self.line.last().is_none_or(|last| last.as_ref().map_or(PASSES.contains(&played), is_spelling_of))
    }

    fn pass(&mut self, entry: &mut Entry, next: Announced) -> Result<(), String> {
        if self.game.in_check() || !self.game.pass() {
            return Err("a pass is not possible here".into());
        }
        self.line.push(None);
        let named = next.probe.or(next.reduction.map(|(_, by)| by)).unwrap_or(Technique::NullMove);
        let by = named.passing();
        if by != named {
            self.names.insert(by.key().into(), by);
        }
        let parent = self.current()?;
        let reduction = next.reduction.map_or((parent.entry.depth - 1 - entry.depth).max(0), |(plies, _)| plies);
        (entry.edge, entry.technique, entry.expected) = (Edge::NullMove { reduction }, Some(by), NodeType::All);
        parent.last_probe = Some(by);
        Ok(())
    }

    fn play(&mut self, entry: &mut Entry, played: &str, next: Announced) -> Result<(), String> {
        let code = self.read(played).ok_or("the move is not legal")?;
        self.game.play(code.unpack());
        self.line.push(Some(code));
        let parent = self.current()?;
        let above = parent.entry.expected;
        parent.last_probe = next.probe;
        if let Some(by) = next.probe {
            (entry.edge, entry.technique, entry.expected) = (Edge::Probe(by, Some(code)), Some(by), NodeType::All);
            return Ok(());
        }
        let (reduction, by) = next.reduction.filter(|&(plies, _)| plies > 0).unzip();
        let reduction = reduction.unwrap_or(0);
        let (attempt, expected) = match parent.last_move.replace((code, reduction)) {
            Some((last, earlier)) if last == code && reduction < earlier => {
                (Attempt::FullDepth, above.of_child(above != NodeType::Pv))
            }
            Some((last, _)) if last == code => (Attempt::FullWindow, NodeType::Pv),
            _ => {
                parent.moves = parent.moves.saturating_add(1);
                (Attempt::First, above.of_child(parent.moves == 1))
            }
        };
        entry.edge = Edge::Move { code, number: parent.moves, reduction, attempt };
        (entry.technique, entry.expected) = (by, expected);
        Ok(())
    }

    fn skip(&mut self, played: &str, by: &str) -> Result<(), String> {
        let (by, node) = (self.technique(by)?, self.current()?);
        node.has_skipped = true;
        let code = match played {
            REST => (!std::mem::replace(&mut node.has_skipped_rest, true)).then_some(MoveCode::NONE),
            _ if !N::could_be_move(played) => return Err(format!("`{played}` is not the text of a move")),
            // Many engines prune a move before they test whether it is legal.
            _ => self.read(played),
        };
        code.into_iter().for_each(|code| self.observer.pruned(self.game, code, by));
        Ok(())
    }

    fn return_with(&mut self, value: i32) -> Result<(), String> {
        self.next = Announced::default();
        let node = self.current()?;
        if node.handovers > 0 {
            node.handovers -= 1;
            return Ok(());
        }
        let Some(node) = self.open.pop() else { return Ok(()) };
        let reason = node.reason.map_or_else(|| self.plain_reason(&node, value), Ok)?;
        self.leave(&node, value, reason);
        self.has_root |= self.open.is_empty();
        Ok(())
    }

    /// Why a node returned, where the hooks do not say.
    fn plain_reason(&mut self, node: &OpenNode, value: i32) -> Result<Reason, String> {
        let (fails_high, is_leaf) = (value >= node.entry.beta, node.entry.depth == 0);
        let is_trial = matches!(node.entry.edge, Edge::Probe(_, None));
        Ok(match node.last_probe {
            Some(by) if fails_high || (node.moves == 0 && !node.has_skipped) => Reason::CutBy(by),
            _ if node.moves > 0 && fails_high => Reason::Cutoff(node.moves),
            _ if node.moves > 0 || node.has_skipped => Reason::Exhausted,
            _ if self.game_is_over(is_leaf) => Reason::GameOver,
            _ if is_leaf && fails_high => Reason::StandPat,
            _ if is_leaf => Reason::Horizon,
            // A test of singularity leaves one move out, which may be the only one.
            _ if is_trial && !fails_high && generated(self.game, Stage::All).len() == 1 => Reason::Exhausted,
            _ => Reason::CutBy(self.technique(UNNAMED)?),
        })
    }

    fn game_is_over(&mut self, is_leaf: bool) -> bool {
        let may_lack_moves = !is_leaf || self.game.in_check();
        // Unlike ours, many engines take the first return to the root for a draw.
        let repeats_root = !self.line.is_empty() && self.game.key() == self.root_key;
        repeats_root
            || self.game.game_end().is_some()
            || (may_lack_moves && generated(self.game, Stage::All).is_empty())
    }

    fn leave(&mut self, node: &OpenNode, value: i32, reason: Reason) {
        self.observer.exit(self.game, value, reason);
        if self.open.last().is_some_and(|parent| parent.entry.ply < node.entry.ply) {
            self.game.undo();
            self.line.pop();
        }
    }

    fn read(&mut self, text: &str) -> Option<MoveCode> {
        let mut known = self.spellings.get(text).into_iter().flatten();
        if let Some(&code) = known.find(|code| self.game.is_legal(code.unpack())) {
            return Some(code);
        }
        let code = self.root.at_end_of(&self.line, |place| place.read(self.game, text))?;
        if self.spellings.len() < MOST_SPELLINGS {
            let codes = self.spellings.entry(text.into()).or_default();
            codes.retain(|&other| other != code);
            codes.push(code);
        }
        Some(code)
    }

    fn technique(&mut self, name: &str) -> Result<Technique, String> {
        if let Some(&known) = self.names.get(name) {
            return Ok(known);
        }
        let technique = Technique::named(name).ok_or("there are thousands of names; a name must not hold a value")?;
        self.names.insert(name.into(), technique);
        Ok(technique)
    }

    /// The line to the open node, and its position.
    fn whereabouts(&self) -> String {
        let spell = |ply: usize| match self.line[ply] {
            Some(code) => self.root.at_end_of(&self.line[..ply], |place| place.spell(code).0),
            None => PASSES[0].to_owned(),
        };
        let moves: Vec<_> = (0..self.line.len()).map(spell).collect();
        let after = if moves.is_empty() { "At the root".to_owned() } else { format!("After {}", moves.join(" ")) };
        format!(". {after}, the position is {}", self.root.at_end_of(&self.line, N::text))
    }
}

impl OpenNode {
    fn new(entry: Entry, line_number: u64) -> Self {
        let (last_move, moves, last_probe, has_skipped, has_skipped_rest, reason, handovers) = Default::default();
        Self { entry, line_number, last_move, moves, last_probe, has_skipped, has_skipped_rest, reason, handovers }
    }

    fn has_not_returned(&self) -> String {
        format!("the node that line {} entered at ply {} has no `return`", self.line_number, self.entry.ply)
    }
}
