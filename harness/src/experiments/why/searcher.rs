//! The reference search, which says what the positions of a line are really worth.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;

use plybench_engines::{Analysis, Control, Engine, Failure, FailureKind, Iteration, Limits, Score, Spec};
use plybench_positions::{Move, Position};

/// A score as one number, for the side that moves at the root. A mate one ply sooner is worth a pawn more.
pub(super) type Worth = i32;

const MATE: Worth = 10_000_000;
const PAWN: Worth = 100;
/// A goal that holds for this many iterations is taken as reached.
const STEADY_ITERATIONS: usize = 3;

/// The worth of a score of the position `ply` moves below the root.
pub(super) fn worth(score: Score, ply: usize) -> Worth {
    let mate_in = |plies: i32| MATE - PAWN * (ply as i32 + plies);
    let for_mover = match score {
        Score::Cp(units) => units.clamp(-MATE / 4, MATE / 4),
        Score::Mate(moves @ 1..) => mate_in(2 * moves.min(10_000) - 1),
        Score::Mate(moves) => -mate_in(-2 * moves.max(-10_000)),
    };
    if ply.is_multiple_of(2) { for_mover } else { -for_mover }
}

pub(super) fn score(worth: Worth) -> Score {
    match worth.abs() {
        size if size > MATE / 2 => Score::Mate(worth.signum() * (((MATE - size) / PAWN + 1) / 2)),
        _ => Score::Cp(worth),
    }
}

/// What a line must show to prove the engine wrong.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Above(Worth),
    Below(Worth),
}

impl Goal {
    /// Clearly past `bar`, on the side of `truth`, since a shallow search strays a little by chance.
    pub(super) fn between(bar: Worth, truth: Worth) -> Self {
        let mark = bar + ((truth - bar) / 2).clamp(-PAWN, PAWN);
        if truth > bar { Self::Above(mark) } else { Self::Below(mark) }
    }

    /// Whether the side that the engine wrongs is to move at `ply`.
    pub(super) fn is_sought_at(self, ply: usize) -> bool {
        matches!(self, Self::Above(_)) == ply.is_multiple_of(2)
    }

    fn is_met_by(self, score: Option<Score>, ply: usize) -> bool {
        score.is_some_and(|score| match self {
            Self::Above(mark) => worth(score, ply) > mark,
            Self::Below(mark) => worth(score, ply) < mark,
        })
    }
}

#[derive(Clone)]
pub(super) struct ScoredLine {
    pub(super) worth: Worth,
    pub(super) line: Vec<Move>,
    /// The depth from which it saw the goal met, if it did.
    pub(super) needs: Option<u32>,
}

pub(super) struct LineSearcher<'a> {
    engine: Box<dyn Engine>,
    limits: Limits,
    stop: &'a AtomicBool,
}

impl<'a> LineSearcher<'a> {
    pub(super) fn new(spec: &Spec, limits: Limits, stop: &'a AtomicBool) -> Result<Self, Failure> {
        Ok(Self { engine: spec.build()?, limits, stop })
    }

    /// Searches from cleared tables.
    pub(super) fn search(&mut self, position: &Position) -> Result<Analysis, Failure> {
        self.engine.reset()?;
        self.engine.analyse(position, &self.limits, Control::default().stop_on(self.stop))
    }

    /// Its opinion of the position `ply` moves below the root. It searches no further than it must to see `goal` met.
    pub(super) fn ask(&mut self, position: &Position, ply: usize, goal: Option<Goal>) -> Result<ScoredLine, Failure> {
        let is_met = |score| goal.is_some_and(|goal| goal.is_met_by(score, ply));
        if let Some(outcome) = position.outcome() {
            let score = if outcome.winner.is_some() { Score::Mate(0) } else { Score::Cp(0) };
            return Ok(ScoredLine {
                worth: worth(score, ply),
                line: Vec::new(),
                needs: is_met(Some(score)).then_some(0),
            });
        }
        let mut steady = 0;
        let mut go_on = |iteration: &Iteration| {
            steady = if is_met(iteration.score) { steady + 1 } else { 0 };
            if steady < STEADY_ITERATIONS { Continue(()) } else { Break(()) }
        };
        self.engine.reset()?;
        let control = Control::default().stop_on(self.stop).on_iteration(&mut go_on);
        let analysis = self.engine.analyse(position, &self.limits, control)?;
        let last = analysis.iterations.last();
        let Some(score) = last.and_then(|last| last.score).or(analysis.score) else {
            let cause = format!("the reference search gave no score for {}", position.text());
            return Err(Failure::new(FailureKind::Unsupported, cause));
        };
        let line = last.map(|last| last.line.clone()).filter(|line| !line.is_empty());
        Ok(ScoredLine {
            worth: worth(score, ply),
            line: line.unwrap_or_else(|| analysis.best_move.into_iter().collect()),
            needs: steady_from(&analysis, |iteration| is_met(iteration.score)),
        })
    }

    /// Its opinion of a move of the root, whose line starts with that move.
    pub(super) fn judge(&mut self, root: &Position, played: Move) -> Result<ScoredLine, Failure> {
        let mut opinion = self.ask(&after(root, played), 1, None)?;
        opinion.line.insert(0, played);
        Ok(opinion)
    }
}

/// A search to `depth`, unless it takes more than about `most_nodes`. It is given up as soon as that is plain.
pub(super) fn search_to_depth(
    spec: &Spec,
    position: &Position,
    (depth, most_nodes): (u32, u64),
    stop: &AtomicBool,
) -> Result<Option<Analysis>, Failure> {
    /// Below this, a search's growth is no guide and its cost no matter.
    const FEW_NODES: f64 = 100_000.0;
    /// It errs low, so that no search that would fit is given up.
    const MOST_GROWTH: f64 = 2.5;
    let mut costs = Vec::new();
    let mut go_on = |iteration: &Iteration| {
        // An engine that counts no nodes is taken to search a million a second.
        let cost = iteration.nodes.map_or(iteration.time.as_micros() as f64, |nodes| nodes as f64);
        costs.push(cost.max(1.0));
        let growth = (cost / costs[costs.len().saturating_sub(3)]).sqrt().clamp(1.0, MOST_GROWTH);
        let foreseen = cost * growth.powi(depth.saturating_sub(iteration.depth) as i32);
        if cost > FEW_NODES && foreseen > most_nodes as f64 { Break(()) } else { Continue(()) }
    };
    // An outside engine need not obey a limit on nodes.
    let limits = Limits { nodes: (!spec.is_outside()).then_some(most_nodes), ..Limits::depth(depth) };
    let analysis =
        spec.build()?.analyse(position, &limits, Control::default().stop_on(stop).on_iteration(&mut go_on))?;
    Ok(analysis.iterations.last().is_some_and(|last| last.depth >= depth).then_some(analysis))
}

/// The depth from which a search chooses one of `wanted`, if it ends on one.
pub(super) fn found_at(analysis: &Analysis, wanted: &[Move]) -> Option<u32> {
    analysis.best_move.filter(|chosen| wanted.contains(chosen))?;
    // An engine that prints no line is known to have chosen the move only by its last depth.
    let at_the_end = analysis.iterations.last().map_or(1, |last| last.depth + u32::from(!last.line.is_empty()));
    Some(steady_from(analysis, |it| it.line.first().is_some_and(|first| wanted.contains(first))).unwrap_or(at_the_end))
}

/// The depth from which every iteration `holds`.
fn steady_from(analysis: &Analysis, holds: impl Fn(&Iteration) -> bool) -> Option<u32> {
    analysis.iterations.iter().rev().take_while(|&iteration| holds(iteration)).last().map(|first| first.depth)
}

/// The position after a move that is known to be legal.
pub(super) fn after(position: &Position, played: Move) -> Position {
    let mut next = position.clone();
    let _ = next.play(played);
    next
}

#[cfg(test)]
mod tests {
    use plybench_engines::Score::{Cp, Mate};

    use super::*;

    #[test]
    fn a_score_from_any_ply_is_told_from_the_root() {
        for (below, ply, at_root) in [
            (Cp(30), 1, Cp(-30)),
            (Mate(0), 1, Mate(1)),
            (Mate(-2), 1, Mate(3)),
            (Mate(1), 1, Mate(-1)),
            (Mate(2), 2, Mate(3)),
            (Mate(0), 2, Mate(-1)),
        ] {
            assert_eq!(score(worth(below, ply)), at_root);
        }
        assert!(
            [Mate(-1), Mate(-2), Cp(i32::MIN), Cp(i32::MAX), Mate(2), Mate(1)].is_sorted_by_key(|&it| worth(it, 0))
        );
    }
}
