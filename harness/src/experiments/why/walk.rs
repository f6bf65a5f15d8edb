//! Following a line through the engine's tree, to where the engine left it.
//!
//! One side is wronged: it can do better than the engine believes. That side plays the reference's moves. The other
//! plays the engine's own answers, since those are what the engine's score rests on.

use plybench_engines::search::{Reason, Technique};
use plybench_engines::{Failure, Recording, Visit};
use plybench_positions::{Move, Position};
use plybench_reports::why::{Action, Suspect};

use super::searcher::{Goal, LineSearcher, after};

/// Why the engine's tree holds no more of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// By the last of the suspects.
    Pruned,
    Horizon,
    GameOver,
    /// The move was neither searched nor said to be skipped.
    Untried,
    /// The rest was not recorded.
    Folded,
}

pub(super) struct Walk {
    /// Through the tree, and then on as the reference would play.
    pub(super) line: Vec<Move>,
    /// The engine's nodes along it, from the root, and whether each had its answer from the table.
    pub(super) visits: Vec<(Visit, bool)>,
    pub(super) suspects: Vec<Suspect>,
    pub(super) end: End,
    pub(super) position: Position,
    /// The last ply at which the engine had as much depth as the reference needs.
    deep_enough_at: usize,
}

impl Walk {
    fn at(root: Visit, position: &Position, line: Vec<Move>) -> Self {
        let (visits, position) = (vec![(root, false)], position.clone());
        Self { line, visits, suspects: Vec::new(), end: End::Horizon, position, deep_enough_at: 0 }
    }

    /// Follows a given line as far as the engine did.
    pub(super) fn along(recording: &Recording, (root, position): (Visit, &Position), line: Vec<Move>) -> Self {
        let mut walk = Self::at(root, position, Vec::new());
        for &played in &line {
            walk.line.push(played);
            let Some(visit) = walk.descend(recording) else { break };
            if let Reason::CutBy(technique) = visit.reason {
                walk.end = walk.pruned(technique, Action::Cut);
                break;
            }
        }
        Self { line, ..walk }
    }

    /// Starts with the move `first` at `root`, whose position is `position`.
    pub(super) fn new(
        recording: &Recording,
        (root, position): (Visit, &Position),
        first: Move,
        goal: Goal,
        searcher: &mut LineSearcher<'_>,
    ) -> Result<Self, Failure> {
        let mut walk = Self::at(root, position, vec![first]);
        while let Some(visit) = walk.descend(recording) {
            let ply = walk.visits.len() - 1;
            let is_wronged = goal.is_sought_at(ply);
            let answer = recording.best(&visit).filter(|_| !is_wronged);
            if let Some((played, _)) = answer {
                walk.line.push(played);
                continue;
            }
            let opinion = searcher.ask(&walk.position, ply, Some(goal))?;
            if opinion.needs.is_some_and(|needs| needs as i32 <= visit.depth) {
                walk.deep_enough_at = ply;
            }
            let goes_on = is_wronged && !opinion.line.is_empty();
            walk.line.extend(opinion.line);
            walk.end = match visit.reason {
                Reason::CutBy(technique) => walk.pruned(technique, Action::Cut),
                Reason::GameOver => End::GameOver,
                _ if visit.is_folded && visit.depth > 0 => End::Folded,
                _ if goes_on => continue,
                _ => End::Horizon,
            };
            break;
        }
        Ok(walk)
    }

    /// Goes down by the line's next move, or sets the end if the engine did not.
    fn descend(&mut self, recording: &Recording) -> Option<Visit> {
        let ply = self.visits.len() - 1;
        let ((parent, _), played) = (self.visits[ply], self.line[ply]);
        let mut reduced = |reduction: Option<(i32, Technique)>, action| {
            self.suspects.extend(reduction.map(|(plies, technique)| suspect(technique, action, ply, Some(plies))));
        };
        reduced(parent.shortening, Action::Shortened);
        let Some(child) = recording.after(&parent, played) else {
            self.end = match recording.skipper(&parent, played) {
                Some(technique) => self.pruned(technique, Action::Skipped),
                None if parent.depth > 0 => End::Untried,
                None => End::Horizon,
            };
            return None;
        };
        reduced(child.reduction, Action::Reduced);
        let origin = recording.origin(&child);
        self.line.truncate(ply + 1);
        self.position = after(&self.position, played);
        self.visits.push((origin.unwrap_or(child), origin.is_some()));
        origin.or(Some(child))
    }

    fn pruned(&mut self, technique: Technique, action: Action) -> End {
        self.suspects.push(suspect(technique, action, self.visits.len() - 1, None));
        End::Pruned
    }

    /// The suspect that lost the line, if any did.
    ///
    /// A cut or a skip is to blame if depth enough was left to see the point. If not, it is the technique that took the
    /// most plies since there last was enough, where a cut or a skip takes all that were left.
    pub(super) fn culprit(&self) -> Option<&Suspect> {
        let last = self.suspects.last().filter(|_| self.end == End::Pruned);
        let had_enough = self.deep_enough_at == self.visits.len() - 1;
        if (had_enough && last.is_some()) || matches!(self.end, End::GameOver | End::Untried) {
            return last;
        }
        let costly = || self.suspects.iter().filter(|suspect| suspect.ply >= self.deep_enough_at);
        let taken = |suspect: &Suspect| suspect.plies.unwrap_or(self.visits[suspect.ply].0.depth);
        let taken_by =
            |technique: &str| costly().filter(|suspect| suspect.technique == technique).map(taken).sum::<i32>();
        costly().max_by_key(|suspect| (taken_by(&suspect.technique), taken(suspect)))
    }
}

pub(super) fn suspect(technique: Technique, action: Action, ply: usize, plies: Option<i32>) -> Suspect {
    let (technique, name) = (technique.key().to_owned(), technique.name().to_owned());
    Suspect { technique, name, action, ply, plies, switch: None, found_without: None }
}
