//! The cause of a miss: what the line that justifies the move suggests, and what searches without it then prove.

use std::cmp::Reverse;

use plybench_engines::search::{Deed, Technique};
use plybench_engines::{Failure, Recording, Undone, Visit};
use plybench_positions::{Move, Position};
use plybench_reports::why::{self, Action, Cause, Explanation, ReferenceScores, Suspect};

use super::Question;
use super::explain::steps;
use super::justification::Justification;
use super::searcher::{Goal, LineSearcher, found_at, score, worth};
use super::switches::Switch;
use super::walk::{End, Walk, suspect};
use crate::experiments::tree::value;

impl Question<'_> {
    /// Returns the line of the wanted move. `chosen` is the best move at `root`.
    pub(super) fn explain_miss(
        &self,
        recording: &Recording,
        root: Visit,
        chosen: Move,
        explanation: &mut Explanation,
    ) -> Result<Vec<Move>, Failure> {
        let (claim, mut switches) = (worth(root.score, 0), self.lossy_switches(recording)?);
        let as_deep =
            self.lossless(&switches).map(|spec| self.full_width_search(&spec, recording)).transpose()?.flatten();
        explanation.lossless_solves = as_deep.as_ref().map(|analysis| self.is_found_in(analysis));
        let justification = self.justification(recording, (chosen, claim), &switches, as_deep.as_ref())?;
        let mut walk = self.suggest_cause(recording, (root, chosen), &justification, explanation)?;
        let line = match &walk {
            Some(walk) if !explanation.overrates_choice => walk.line.clone(),
            _ => justification.wanted.line.clone(),
        };
        if explanation.lossless_solves == Some(false) || explanation.cause == Cause::Refuted {
            walk.iter().for_each(|walk| self.show(walk, explanation));
            if explanation.cause != Cause::Refuted {
                self.look_past_horizon(recording, &switches, explanation)?;
            }
            return Ok(line);
        }

        let (is_outside, is_known_to_solve) = (self.engine.spec.is_outside(), explanation.lossless_solves.is_some());
        let lead = (&justification, walk.as_ref().map(|walk| &walk.line[..]));
        let undone = (!is_outside).then(|| self.needed_shortcuts(recording, lead, is_known_to_solve)).transpose()?;
        let culprit = match undone.flatten() {
            Some(undone) => Some(self.name_shortcuts(recording, root, undone, &mut walk, explanation)),
            None => walk.as_ref().and_then(Walk::culprit).cloned(),
        };
        walk.iter().for_each(|walk| self.show(walk, explanation));
        let mut tested = Vec::from_iter(culprit.iter().chain(&explanation.suspects).cloned());
        self.test(&mut tested)?;
        explanation.suspects = tested[usize::from(culprit.is_some())..].to_vec();
        explanation.culprit = culprit.map(|_| tested[0].clone());
        if explanation.undone.is_empty() {
            // The likeliest first, and then the others on the line.
            switches
                .sort_by_key(|(it, _)| tested.iter().position(|met| met.technique == it.key()).unwrap_or(usize::MAX));
            if let Some(proven) = tested.iter().find(|suspect| suspect.found_without.is_some()) {
                explanation.culprit = Some(proven.clone());
            } else {
                explanation.turned_off = self.needed_switches(recording, &switches, is_known_to_solve)?;
            }
        }
        conclude(explanation, &tested, is_outside);
        Ok(line)
    }

    /// Follows the reference's line, if it justifies the move, and sets the cause as it would be without any pruning.
    fn suggest_cause(
        &self,
        recording: &Recording,
        (root, chosen): (Visit, Move),
        justification: &Justification,
        explanation: &mut Explanation,
    ) -> Result<Option<Walk>, Failure> {
        let (reference, deeper) = (&justification.candidate, self.deeper(recording));
        explanation.reference = Some(ReferenceScores {
            name: reference.name.clone(),
            score: value(score(justification.wanted.worth)),
            best_move_score: justification.worth_of_choice().map(|chosen| value(score(chosen))),
        });
        let mut itself = LineSearcher::new(&deeper.spec, deeper.limits, self.stop)?;
        explanation.found_at = found_at(&itself.search(self.position)?, self.wanted);
        let Some(goal) = justification.goal(worth(root.score, 0)) else {
            explanation.cause = match explanation.found_at {
                _ if self.reference.is_some() || justification.choice_mates() => Cause::Refuted,
                Some(_) => Cause::Horizon,
                None => Cause::Evaluation,
            };
            return Ok(None);
        };
        explanation.overrates_choice = matches!(goal, Goal::Below(_));
        let mut searcher = LineSearcher::new(&reference.spec, reference.limits, self.stop)?;
        let walk = self.follow(recording, root, (chosen, justification, goal), &mut searcher)?;
        // Whether the engine's own evaluation agrees with the reference, once it looks on from where its tree ends.
        let mut sees_it_deeper = || itself.ask(&walk.position, walk.visits.len() - 1, Some(goal)).map(|it| it.needs);
        explanation.cause = match walk.end {
            End::Untried => Cause::Untried,
            End::GameOver => Cause::Evaluation,
            _ if reference.shares_evaluation || sees_it_deeper()?.is_some() => Cause::Horizon,
            _ => Cause::Evaluation,
        };
        Ok(Some(walk))
    }

    /// Under a limit on nodes or time, a technique can also hide a move that lies deeper than the last completed iteration.
    fn look_past_horizon(
        &self,
        recording: &Recording,
        switches: &[(Technique, Option<Switch>)],
        explanation: &mut Explanation,
    ) -> Result<(), Failure> {
        let Some((turned_off, depth)) = self.switch_that_finds_it_deeper(recording, switches)? else { return Ok(()) };
        let on_line = explanation.suspects.iter().find(|suspect| suspect.technique == turned_off.technique);
        explanation.culprit = on_line.map(|it| Suspect {
            switch: Some(turned_off.switch.clone()),
            found_without: Some(depth),
            ..it.clone()
        });
        (explanation.technique, explanation.found_without) = (Some(turned_off.technique.clone()), Some(depth));
        (explanation.cause, explanation.confirmed, explanation.turned_off) = (Cause::Technique, true, vec![turned_off]);
        Ok(())
    }

    /// Follows the wanted move, or the engine's choice if it overrates that.
    pub(super) fn follow(
        &self,
        recording: &Recording,
        root: Visit,
        (chosen, justification, goal): (Move, &Justification, Goal),
        searcher: &mut LineSearcher<'_>,
    ) -> Result<Walk, Failure> {
        let first = if matches!(goal, Goal::Below(_)) { chosen } else { justification.wanted.line[0] };
        Walk::new(recording, (root, self.position), first, goal, searcher)
    }

    fn show(&self, walk: &Walk, explanation: &mut Explanation) {
        explanation.steps = steps(self.position, &walk.line, &walk.visits);
        (explanation.is_folded, explanation.suspects) = (walk.end == End::Folded, walk.suspects.clone());
    }

    /// Lists the shortcuts, and returns the chief one. If none lies on the line of `walk`, that becomes the chief one's.
    fn name_shortcuts(
        &self,
        recording: &Recording,
        root: Visit,
        mut undone: Vec<Undone>,
        walk: &mut Option<Walk>,
        explanation: &mut Explanation,
    ) -> Suspect {
        let is_on_line = |it: &Undone| walk.as_ref().is_some_and(|walk| walk.line.starts_with(&through_its_move(it)));
        undone.sort_by_key(|it| (!is_on_line(it), !it.is_wrong, Reverse(plies_taken(it)), it.line.len()));
        let chief = &undone[0];
        if !is_on_line(chief) {
            (explanation.is_side_line, explanation.overrates_choice) = (true, false);
            *walk = Some(Walk::along(recording, (root, self.position), through_its_move(chief)));
        }
        explanation.undone = undone.iter().map(|it| told(self.position, it)).collect();
        let (action, plies) = action(chief.deed);
        suspect(chief.shortcut.technique, action, chief.line.len(), plies)
    }
}

/// Names the technique. Pruning is not cleared, so the built-in search is not said to fail by its horizon or evaluation.
fn conclude(explanation: &mut Explanation, tested: &[Suspect], is_outside: bool) {
    if let Some(first) = explanation.turned_off.first() {
        explanation.culprit = tested.iter().find(|suspect| suspect.technique == first.technique).cloned();
    }
    let (culprit, first_switch) = (explanation.culprit.as_ref(), explanation.turned_off.first());
    explanation.technique = first_switch.map(|it| it.technique.clone()).or(culprit.map(|it| it.technique.clone()));
    explanation.found_without = culprit.and_then(|culprit| culprit.found_without);
    explanation.confirmed =
        explanation.found_without.is_some() || first_switch.is_some() || !explanation.undone.is_empty();
    explanation.cause = match explanation.cause {
        _ if explanation.technique.is_some() => Cause::Technique,
        Cause::Horizon | Cause::Evaluation if !is_outside => Cause::Unknown,
        suspected => suspected,
    };
}

fn through_its_move(undone: &Undone) -> Vec<Move> {
    undone.line.iter().copied().chain(undone.shortcut.played).collect()
}

/// A cut or a skip takes all that were left.
fn plies_taken(undone: &Undone) -> i32 {
    action(undone.deed).1.unwrap_or(undone.depth)
}

fn action(deed: Deed) -> (Action, Option<i32>) {
    match deed {
        Deed::Cut(_) => (Action::Cut, None),
        Deed::Skip(_) => (Action::Skipped, None),
        Deed::SkipRest => (Action::SkippedRest, None),
        Deed::Reduce(_, plies) => (Action::Reduced, Some(plies)),
        Deed::Shorten(plies) => (Action::Shortened, Some(plies)),
    }
}

fn told(root: &Position, undone: &Undone) -> why::Undone {
    let (technique, (action, plies)) = (undone.shortcut.technique, action(undone.deed));
    let mut spelt = steps(root, &through_its_move(undone), &[]);
    let its_move = undone.shortcut.played.and_then(|_| spelt.pop());
    why::Undone {
        technique: technique.key().to_owned(),
        name: technique.name().to_owned(),
        action,
        plies,
        depth_left: undone.depth,
        position: spelt[undone.line.len()].position.clone(),
        line: spelt[1..].iter().map(|step| step.played.clone()).collect(),
        line_names: spelt[1..].iter().map(|step| step.name.clone()).collect(),
        played: its_move.as_ref().map(|step| step.played.clone()),
        played_name: its_move.map(|step| step.name),
    }
}
