//! Proving a cause, by a search without it that plays the move.

use std::cmp::Reverse;

use plybench_engines::{Analysis, Failure, Limits, Recording, Repeater, Shortcut, Undone};
use plybench_positions::Move;

use super::Question;
use super::justification::Justification;
use super::narrowing::narrow;
use super::searcher::{LineSearcher, after, worth};

/// The nodes that a search without pruning may take, and those of all the searches that narrow one set of shortcuts.
/// A large search gets as many times its own nodes instead.
const FULL_WIDTH: Allowance = Allowance { least: 25_000_000, factor: 4 };
const NARROWING: Allowance = Allowance { least: 40_000_000, factor: 100 };
/// What a search with only a little less pruning may take.
pub(super) const WIDER: Allowance = Allowance { least: 1_000_000, factor: 16 };
/// What setting a search up costs, in nodes.
const OVERHEAD: u64 = 1_000;
/// Each line that is opened lets the other side try another defence.
const MOST_LINES: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    least: u64,
    factor: u64,
}

impl Allowance {
    pub(super) fn after(self, recording: &Recording) -> u64 {
        recording.analysis.nodes.unwrap_or(0).saturating_mul(self.factor).max(self.least)
    }
}

pub(super) fn full_width_nodes(recording: &Recording) -> u64 {
    FULL_WIDTH.after(recording)
}

/// Repeats a search to its depth, within an allowance of nodes for all the repeats.
struct Repeats<'a> {
    question: &'a Question<'a>,
    repeater: Repeater,
    depth: u32,
    nodes_left: u64,
}

struct TooCostly;

impl Repeats<'_> {
    /// What was undone, if the search then plays the move.
    fn without(&mut self, shortcuts: Option<&[Shortcut]>) -> Result<Option<Vec<Undone>>, TooCostly> {
        let limits = Limits { nodes: Some(self.nodes_left.max(1)), ..Limits::depth(self.depth) };
        let (analysis, undone) = self.repeater.search(shortcuts, &limits, self.question.stop);
        self.nodes_left = self.nodes_left.saturating_sub(analysis.nodes.unwrap_or(0) + OVERHEAD);
        let reached = analysis.iterations.last().is_some_and(|last| last.depth == self.depth);
        if reached { Ok(self.question.is_found_in(&analysis).then_some(undone)) } else { Err(TooCostly) }
    }

    /// A smallest part of these shortcuts, or with `None` of all, without which the search plays the move.
    fn narrowed(&mut self, shortcuts: Option<&[Shortcut]>, allowance: [u64; 2]) -> Option<Vec<Undone>> {
        self.nodes_left = allowance[0];
        let mut undone = self.without(shortcuts).ok()??;
        undone.sort_by_key(|it| (!it.is_wrong, it.line.len(), Reverse(it.depth)));
        let suspects: Vec<_> = undone.iter().map(|it| it.shortcut).collect();
        self.nodes_left = allowance[1];
        let needed = narrow(&suspects, |part| Ok::<_, TooCostly>(self.without(Some(part))?.is_some())).ok()??;
        self.nodes_left = allowance[0];
        self.without(Some(&needed)).ok()?
    }
}

impl Question<'_> {
    pub(super) fn is_found_in(&self, analysis: &Analysis) -> bool {
        analysis.best_move.is_some_and(|chosen| self.wanted.contains(&chosen))
    }

    /// A smallest set of cuts, skips and reductions without which the built-in search plays the move at the same depth.
    /// Those on `line` are suspected first, and all of them if the lossless search `is_known_to_solve` it.
    pub(super) fn needed_shortcuts(
        &self,
        recording: &Recording,
        (justification, line): (&Justification, Option<&[Move]>),
        is_known_to_solve: bool,
    ) -> Result<Option<Vec<Undone>>, Failure> {
        let repeater = Repeater::new(&self.engine.spec, self.position)?;
        let mut repeats = Repeats { question: self, repeater, depth: recording.depth, nodes_left: 0 };
        // Undoing a cut leaves its trial search, so this is dearer than the lossless search.
        let allowance = [2 * FULL_WIDTH.after(recording), NARROWING.after(recording)];
        let on_lines = line.map(|line| self.open_lines(recording, justification, line)).transpose()?.flatten();
        let found = on_lines.and_then(|shortcuts| repeats.narrowed(Some(&shortcuts), allowance));
        Ok(found.or_else(|| is_known_to_solve.then(|| repeats.narrowed(None, allowance)).flatten()))
    }

    /// Undoes all that is done on `line`, then on the line that the new search gets wrong, and so on. Returns those
    /// shortcuts once the search plays the move.
    fn open_lines(
        &self,
        recording: &Recording,
        justification: &Justification,
        line: &[Move],
    ) -> Result<Option<Vec<Shortcut>>, Failure> {
        let limits = Limits { nodes: Some(WIDER.after(recording)), ..Limits::depth(recording.depth) };
        let (mut shortcuts, mut justification) = (Vec::new(), justification.clone());
        let mut searcher = LineSearcher::new(&justification.candidate.spec, justification.candidate.limits, self.stop)?;
        let mut line = line.to_vec();
        for _ in 0..MOST_LINES {
            let known = shortcuts.len();
            self.add_shortcuts_along(&line, &mut shortcuts)?;
            if shortcuts.len() == known {
                break;
            }
            let again = Recording::undoing(&self.engine.spec, self.position, &shortcuts, &limits, self.stop)?;
            let (Some(root), Some(chosen), true) =
                (again.root(), again.analysis.best_move, again.depth == recording.depth)
            else {
                break;
            };
            if self.wanted.contains(&chosen) {
                return Ok(Some(shortcuts));
            }
            justification.weigh_choice(self.position, chosen, &mut searcher)?;
            let Some(goal) = justification.goal(worth(root.score, 0)) else { break };
            line = self.follow(&again, root, (chosen, &justification, goal), &mut searcher)?.line;
        }
        Ok(None)
    }

    fn add_shortcuts_along(&self, line: &[Move], shortcuts: &mut Vec<Shortcut>) -> Result<(), Failure> {
        let mut position = self.position.clone();
        for next in line.iter().copied().map(Some).chain([None]) {
            for (technique, played) in self.lossy_techniques().flat_map(|it| [(it, None), (it, next)]) {
                let shortcut = Shortcut::new(&position, technique, played)?;
                if !shortcuts.contains(&shortcut) {
                    shortcuts.push(shortcut);
                }
            }
            position = next.iter().fold(position, |position, &played| after(&position, played));
        }
        Ok(())
    }
}
