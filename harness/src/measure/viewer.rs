//! A run's positions for the board viewer. A page cannot hold all of a huge run, so it takes the most telling.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use plybench_positions::{GameKind, Position};
use plybench_reports::format::{count, percent};
use plybench_reports::page::Section;
use plybench_reports::page::viewer::{Expected, PositionList, SearchNumbers, ShownDepth, ShownPosition, ShownSearch};

use super::lines::{Lines, MOST_MOVES, viewed_game};
use super::{Judgement, Measurement, Plan, SavedIteration, Search, Subject, SuiteAnswer};
use crate::runner::JobFailure;

/// A page lists this many positions, or fewer if that would be more searches than this.
const MOST_POSITIONS: usize = 100_000;
const MOST_SEARCHES: usize = 200_000;

#[derive(Default)]
pub(crate) struct SearchToView {
    pub(crate) subject: Subject,
    pub(crate) chosen: Option<String>,
    pub(crate) solved: Option<bool>,
    pub(crate) numbers: SearchNumbers,
    pub(crate) remarks: Vec<String>,
    pub(crate) steps: Vec<SavedIteration>,
    pub(crate) judgement: Option<Box<Judgement>>,
}

impl SearchToView {
    pub(super) fn of(result: Result<Search, &JobFailure>) -> Self {
        let search = match result {
            Ok(search) => search,
            Err(failure) => {
                let remarks = vec![format!("The search failed ({}): {}", failure.status, failure.message)];
                return Self {
                    subject: Subject::of_result(Err(failure)),
                    solved: Some(false),
                    remarks,
                    ..Self::default()
                };
            }
        };
        // A game's move comes from no search, and has no time.
        let (score, time_ms) = (search.score.map(|it| it.to_string()), Some(search.time_ms).filter(|&it| it > 0.0));
        Self {
            numbers: SearchNumbers { score, depth: search.depth(), nodes: search.nodes, time_ms },
            subject: search.subject,
            chosen: search.best_move,
            solved: search.solved,
            remarks: search.warnings,
            steps: search.iterations,
            judgement: search.judgement,
        }
    }
}

/// What the attempts on one position have in common.
#[derive(Clone, Copy, Default)]
struct Interest {
    /// The hash of the first attempt's move, once there is an attempt.
    first_move: Option<u64>,
    is_disputed: bool,
    has_right: bool,
    has_wrong: bool,
    /// In all their lines.
    moves: usize,
}

/// Chooses the positions of a page. It is told of every attempt, and then asks again for those that it shows.
pub(crate) struct ViewerBuilder {
    game: GameKind,
    engines: Vec<String>,
    by_mistakes: bool,
    interests: Vec<Interest>,
}

impl ViewerBuilder {
    pub(crate) fn new(game: GameKind, engines: Vec<String>, positions: usize) -> Self {
        Self { game, engines, by_mistakes: false, interests: vec![Interest::default(); positions] }
    }

    pub(crate) fn of_plan(plan: &Plan) -> Self {
        Self::new(plan.game, plan.engines.iter().map(|engine| engine.name.clone()).collect(), plan.positions())
    }

    /// Makes a move wrong if the reference calls it a mistake, whatever the suite says.
    pub(crate) fn by_mistakes(self, by_mistakes: bool) -> Self {
        Self { by_mistakes, ..self }
    }

    /// The section for attempts that are cheap to get twice. `attempt` takes an engine and a position.
    pub(crate) fn of(mut self, attempt: impl Fn(usize, usize) -> Option<SearchToView>) -> Result<Section> {
        for position in 0..self.interests.len() {
            (0..self.engines.len())
                .filter_map(|engine| attempt(engine, position))
                .for_each(|it| self.note(position, &it));
        }
        self.section(|engine, position| Ok(attempt(engine, position)))
    }

    pub(super) fn note(&mut self, position: usize, attempt: &SearchToView) {
        let (is_right, mut hasher) = (self.is_right(attempt), DefaultHasher::new());
        attempt.chosen.hash(&mut hasher);
        let interest = &mut self.interests[position];
        interest.is_disputed |= *interest.first_move.get_or_insert(hasher.finish()) != hasher.finish();
        interest.has_right |= is_right == Some(true);
        interest.has_wrong |= is_right == Some(false);
        interest.moves += attempt.steps.iter().map(|step| step.pv.split(' ').count()).sum::<usize>();
    }

    pub(super) fn section(
        self,
        mut attempt: impl FnMut(usize, usize) -> Result<Option<SearchToView>>,
    ) -> Result<Section> {
        let mut list = PositionList::new(viewed_game(self.game), &self.engines, self.by_mistakes);
        let most = (MOST_SEARCHES / self.engines.len().max(1)).min(MOST_POSITIONS);
        for (position, has_lines) in chosen(&self.interests, most, MOST_MOVES) {
            let attempts = (0..self.engines.len()).map(|engine| attempt(engine, position)).collect::<Result<_>>()?;
            self.shown(position, attempts, has_lines).iter().for_each(|shown| list.push(shown));
        }
        Ok(list.section(self.interests.iter().filter(|it| it.first_move.is_some()).count()))
    }

    fn is_right(&self, attempt: &SearchToView) -> Option<bool> {
        let judged = attempt.judgement.as_ref().filter(|_| self.by_mistakes);
        judged.map(|it| !it.is_mistake(self.game)).or(attempt.solved)
    }

    /// Nothing if the journal has no legal position for it.
    fn shown(&self, position: usize, attempts: Vec<Option<SearchToView>>, has_lines: bool) -> Option<ShownPosition> {
        let subject = attempts.iter().flatten().map(|it| &it.subject).find(|&it| *it != Subject::default())?;
        let (root, _) = Position::parse_repairing(self.game, &subject.position).ok()?;
        let side_to_move = root.side_to_move().name();
        let outcome = root.outcome().filter(|_| attempts.iter().flatten().all(|it| it.chosen.is_none()));
        let (outcome, mut lines) = (outcome.map(|end| end.reason), Lines::new(root));
        let judgements = attempts.iter().flatten().filter_map(|it| it.judgement.as_deref());
        let reference = judgements.max_by_key(|it| it.best_line.len()).map(|it| reference(it, &mut lines, has_lines));
        let (id, expected) = (subject.label(), expected(&subject.expected, &lines));
        let searches = attempts.into_iter().map(|it| Some(self.shown_search(it?, &mut lines, has_lines))).collect();
        let (number, lacks_lines) = (position + 1, !has_lines);
        Some(ShownPosition {
            number,
            id,
            side_to_move,
            outcome,
            expected,
            nodes: lines.nodes,
            searches,
            reference,
            lacks_lines,
        })
    }

    fn shown_search(&self, attempt: SearchToView, lines: &mut Lines, has_lines: bool) -> ShownSearch {
        let is_right = self.is_right(&attempt);
        let SearchToView { chosen, mut numbers, mut remarks, steps, judgement, .. } = attempt;
        let last_move = steps.last().and_then(SavedIteration::best_move);
        let has_turned = last_move.zip(chosen.as_deref()).is_some_and(|(last, chosen)| last != chosen);
        if has_turned {
            numbers.score = None;
            remarks.push("It turned to this move after its last full iteration, and gave it no score.".into());
        }
        remarks.extend(judgement.as_ref().and_then(|judgement| self.loss(judgement)));
        // The last line is the one that opens, so it must start with the move that is shown.
        let needs_line = has_turned || (judgement.is_some() && (last_move.is_none() || !has_lines));
        let depth = |step: SavedIteration| {
            let ((end, rest), score) = (lines.add(&step.pv), step.score.map(|score| score.to_string()));
            ShownDepth { depth: Some(step.depth), score, nodes: step.nodes, end, rest }
        };
        let mut depths: Vec<_> = steps.into_iter().filter(|_| has_lines).map(depth).collect();
        let own_line = chosen.as_deref().filter(|_| needs_line).map(|chosen| lines.add(chosen));
        depths.extend(own_line.map(|(end, rest)| ShownDepth { end, rest, ..ShownDepth::default() }));
        ShownSearch { chosen: chosen.map(|text| lines.named(&text)), is_right, numbers, remarks, depths }
    }

    fn loss(&self, judgement: &Judgement) -> Option<String> {
        let (loss, score) = (Some(judgement.loss(self.game)).filter(|loss| loss.points > 0.0)?, judgement.score?);
        let (points, share) = (count(loss.points as u64), percent(loss.expected, 1));
        Some(format!("The reference scores this move {score}: a loss of {points}, or {share} of a win."))
    }
}

fn reference(judgement: &Judgement, lines: &mut Lines, has_lines: bool) -> ShownSearch {
    let Judgement { best_move, best_line, best_score, depth, .. } = judgement;
    let (end, rest) = lines.add(if has_lines && !best_line.is_empty() { best_line } else { best_move });
    let line = ShownDepth { depth: *depth, score: best_score.map(|score| score.to_string()), nodes: None, end, rest };
    ShownSearch { chosen: Some(lines.named(best_move)), depths: vec![line], ..ShownSearch::default() }
}

/// The positions that are listed, in order, and whether each has its lines.
fn chosen(interests: &[Interest], most_positions: usize, most_moves: usize) -> Vec<(usize, bool)> {
    let mut ranked: Vec<_> = interests.iter().enumerate().filter(|(_, it)| it.first_move.is_some()).collect();
    ranked.sort_by_key(|(_, it)| (!it.has_wrong, !(it.has_wrong && it.has_right), !it.is_disputed));
    let mut moves = 0;
    let with_lines = ranked.into_iter().take(most_positions).map(|(position, interest)| {
        let has_room = moves < most_moves;
        moves += interest.moves;
        (position, has_room)
    });
    let mut chosen: Vec<_> = with_lines.collect();
    chosen.sort_unstable();
    chosen
}

fn expected(answer: &SuiteAnswer, lines: &Lines) -> Expected {
    Expected {
        best: answer.best.iter().map(|it| lines.named(it)).collect(),
        avoid: answer.avoid.iter().map(|it| lines.named(it)).collect(),
        mate: answer.mate,
        points: answer.points.iter().map(|(it, points)| (lines.named(it), *points)).collect(),
    }
}

impl Measurement {
    pub(crate) fn attempt(&self, engine: usize, position: usize) -> Option<SearchToView> {
        self.result(engine, position).map(|result| SearchToView::of(result.cloned()))
    }

    /// The board viewer for some of its engines. See [`ViewerBuilder::by_mistakes`].
    pub(crate) fn viewer(&self, engines: impl IntoIterator<Item = usize>, by_mistakes: bool) -> Result<Section> {
        let engines = Vec::from_iter(engines);
        let names = engines.iter().map(|&engine| self.plan.engines[engine].name.clone()).collect();
        let viewer = ViewerBuilder::new(self.plan.game, names, self.plan.positions()).by_mistakes(by_mistakes);
        viewer.of(|engine, position| self.attempt(engines[engine], position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_without_room_keeps_disagreements_then_misses_then_different_moves() {
        let mut viewer = ViewerBuilder::new(GameKind::Chess, Vec::new(), 6);
        let answers = [[("a", true); 2], [("a", true), ("b", true)], [("a", false); 2], [("a", true), ("b", false)]];
        for (position, answers) in answers.into_iter().enumerate() {
            for (chosen, solved) in answers {
                let steps = vec![SavedIteration { pv: "a b c".into(), ..SavedIteration::default() }];
                let (chosen, solved) = (Some(chosen.into()), Some(solved));
                viewer.note(position, &SearchToView { chosen, solved, steps, ..SearchToView::default() });
            }
        }
        assert_eq!(chosen(&viewer.interests, 9, 99), [(0, true), (1, true), (2, true), (3, true)]);
        assert_eq!(chosen(&viewer.interests, 3, 6), [(1, false), (2, false), (3, true)]);
        assert_eq!(chosen(&viewer.interests, 2, 12), [(2, true), (3, true)]);
    }
}
