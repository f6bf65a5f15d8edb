//! From the question about one position to its explanation.

use plybench_engines::{Failure, FailureKind, Limits, Recording, Visit};
use plybench_positions::{Move, Position};
use plybench_reports::why::{Cause, Explanation, LinePosition, SearchedNode};

use super::Question;
use super::searcher::{after, found_at};
use crate::experiments::tree::value;

impl Question<'_> {
    pub(super) fn explain(&self) -> Result<Explanation, Failure> {
        let recording = self.record()?;
        let (Some(chosen), Some(root)) = (recording.analysis.best_move, recording.root()) else {
            let cause = "the search ended within its first iteration; allow more --nodes or --time";
            return Err(Failure::new(FailureKind::Unsupported, cause));
        };
        let mut explanation = Explanation {
            position: self.position.text(),
            best_move: self.position.move_text(chosen),
            best_move_name: self.position.move_name(chosen),
            depth: recording.depth,
            score: value(root.score),
            ..Explanation::default()
        };

        let own_line = |first: Move| {
            let last = recording.analysis.iterations.last().filter(|last| last.line.first() == Some(&first));
            last.map_or(vec![first], |last| last.line.clone())
        };
        let completed_with = recording.best(&root).map_or(chosen, |(best, _)| best);
        explanation.completed_with = (completed_with != chosen).then(|| self.position.move_name(completed_with));
        let line = if self.wanted.contains(&chosen) {
            (explanation.cause, explanation.found_at) = (Cause::Plays, found_at(&recording.analysis, self.wanted));
            own_line(chosen)
        } else if self.wanted.contains(&completed_with) {
            explanation.cause = Cause::Unfinished;
            own_line(completed_with)
        } else {
            self.explain_miss(&recording, root, completed_with, &mut explanation)?
        };
        if explanation.steps.is_empty() {
            explanation.steps = steps(self.position, &line, &[]);
        }
        let spelt = steps(self.position, &line, &[]).into_iter().skip(1);
        (explanation.line, explanation.line_names) = spelt.map(|step| (step.played, step.name)).unzip();
        (explanation.wanted, explanation.wanted_name) =
            (self.position.move_text(line[0]), self.position.move_name(line[0]));
        Ok(explanation)
    }

    /// The engine's search. If it dropped a wanted move only in an unfinished iteration, that is run to its end.
    fn record(&self) -> Result<Recording, Failure> {
        let record = |limits| Recording::of(&self.engine.spec, self.position, &limits, self.stop);
        let completed_with = |recording: &Recording| Some(recording.best(&recording.root()?)?.0);
        let is_wanted = |played: Option<Move>| played.is_some_and(|played| self.wanted.contains(&played));
        let recording = record(self.engine.limits)?;
        let chosen = recording.analysis.best_move;
        if is_wanted(chosen) || !is_wanted(completed_with(&recording)) {
            return Ok(recording);
        }
        let finished = record(Limits { depth: Some(recording.depth + 1), ..self.deeper(&recording).limits })?;
        let keeps_choice = [completed_with(&finished), finished.analysis.best_move] == [chosen; 2];
        Ok(if keeps_choice { finished } else { recording })
    }
}

/// The root, and the position after each move of `line`.
pub(super) fn steps(root: &Position, line: &[Move], visits: &[(Visit, bool)]) -> Vec<LinePosition> {
    let mut steps = vec![LinePosition::default(); line.len() + 1];
    let mut position = root.clone();
    steps[0].position = position.text();
    for (ply, (step, &played)) in steps[1..].iter_mut().zip(line).enumerate() {
        let number = Some(position.turn_label()).filter(|number| ply == 0 || !number.ends_with("..."));
        (step.played, step.name) =
            (position.move_text(played), number.unwrap_or_default() + &position.move_name(played));
        position = after(&position, played);
        step.position = position.text();
    }
    for (step, &(visit, is_from_table)) in steps.iter_mut().zip(visits) {
        step.node = Some(SearchedNode {
            depth_left: visit.depth,
            alpha: visit.alpha.map(value),
            beta: visit.beta.map(value),
            static_value: visit.static_value,
            score: value(visit.score),
            is_from_table,
        });
    }
    steps
}
