//! From the question about one position to its explanation.

use plybench_engines::{Failure, FailureKind, Limits, Recording, Visit};
use plybench_positions::{Move, Position};
use plybench_reports::why::{Cause, Explanation, LinePosition, ReferenceScores, SearchedNode, Suspect};

use super::Question;
use super::justification::Justification;
use super::searcher::{Goal, LineSearcher, after, found_at, score, worth};
use super::switches::Switch;
use super::walk::{End, Walk};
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

    /// Returns the line of the wanted move. `chosen` is the best move at `root`.
    fn explain_miss(
        &self,
        recording: &Recording,
        root: Visit,
        chosen: Move,
        explanation: &mut Explanation,
    ) -> Result<Vec<Move>, Failure> {
        let claim = worth(root.score, 0);
        let (justification, is_cleared) = self.justification(recording, chosen, claim)?;
        explanation.reference = Some(ReferenceScores {
            name: justification.candidate.name.clone(),
            score: value(score(justification.wanted.worth)),
            best_move_score: justification.chosen.map(|chosen| value(score(chosen))),
        });
        let deeper = self.deeper(recording);
        let mut itself = LineSearcher::new(&deeper.spec, deeper.limits, self.stop)?;
        explanation.found_at = found_at(&itself.search(self.position)?, self.wanted);
        let Some(goal) = justification.goal(claim) else {
            explanation.cause = match explanation.found_at {
                _ if self.reference.is_some() || justification.choice_mates() => Cause::Refuted,
                Some(_) => Cause::Horizon,
                None => Cause::Evaluation,
            };
            return Ok(justification.wanted.line);
        };

        explanation.overrates_choice = matches!(goal, Goal::Below(_));
        let first = if explanation.overrates_choice { chosen } else { justification.wanted.line[0] };
        let mut searcher = LineSearcher::new(&justification.candidate.spec, justification.candidate.limits, self.stop)?;
        let walk = Walk::new(recording, (root, self.position), first, goal, &mut searcher)?;
        let culprit = walk.culprit().filter(|_| !is_cleared);
        explanation.cause = match walk.end {
            _ if culprit.is_some() => Cause::Technique,
            End::Untried => Cause::Untried,
            End::GameOver => Cause::Evaluation,
            _ if sees_it_deeper(&justification, &walk, goal, &mut itself)? => Cause::Horizon,
            _ => Cause::Evaluation,
        };
        explanation.steps = steps(self.position, &walk.line, &walk.visits);
        explanation.is_folded = walk.end == End::Folded;
        explanation.suspects = self.tested(&walk.suspects)?;
        let named = walk.suspects.iter().position(|suspect| Some(suspect) == culprit);
        let named = named.map(|at| explanation.suspects[at].clone());
        // A move that is found at this depth once a technique is off does not lie beyond the horizon.
        let disproves_horizon = |suspect: &&Suspect| {
            explanation.cause == Cause::Horizon && suspect.found_without.is_some_and(|depth| depth <= recording.depth)
        };
        if let Some(named) = named.or_else(|| explanation.suspects.iter().find(disproves_horizon).cloned()) {
            (explanation.technique, explanation.found_without) = (Some(named.technique.clone()), named.found_without);
            (explanation.cause, explanation.culprit) = (Cause::Technique, Some(named));
        }
        Ok(if explanation.overrates_choice { justification.wanted.line } else { walk.line })
    }

    /// The suspects, each with what a search without its technique finds.
    fn tested(&self, suspects: &[Suspect]) -> Result<Vec<Suspect>, Failure> {
        let mut tested: Vec<Suspect> = Vec::new();
        for mut suspect in suspects.iter().cloned() {
            if let Some(known) = tested.iter().find(|known| known.technique == suspect.technique) {
                (suspect.switch, suspect.found_without) = (known.switch.clone(), known.found_without);
            } else if let Some(switch) = Switch::of(&suspect.technique, &self.engine.spec, self.switches) {
                let mut without =
                    LineSearcher::new(&switch.applied_to(&self.engine.spec), self.engine.limits, self.stop)?;
                suspect.found_without = found_at(&without.search(self.position)?, self.wanted);
                suspect.switch = Some(switch.setting());
            }
            tested.push(suspect);
        }
        Ok(tested)
    }
}

/// Whether the engine's own evaluation agrees with the reference, once it looks on from where its tree ends.
fn sees_it_deeper(
    justification: &Justification,
    walk: &Walk,
    goal: Goal,
    itself: &mut LineSearcher<'_>,
) -> Result<bool, Failure> {
    Ok(justification.candidate.shares_evaluation
        || itself.ask(&walk.position, walk.visits.len() - 1, Some(goal))?.needs.is_some())
}

/// The root, and the position after each move of `line`.
fn steps(root: &Position, line: &[Move], visits: &[(Visit, bool)]) -> Vec<LinePosition> {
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
