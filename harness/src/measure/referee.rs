//! A reference engine that scores other engines' moves.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use plybench_engines::{Control, Failure, Score};
use plybench_positions::{Move, Position};

use super::opinions::{Opinion, Opinions};
use super::{Contender, Entrant, Judgement};
use crate::runner::{EnginePool, JobError, JobFailure, STACK_BYTES};

/// No contender has this number in a worker's pool.
const PLACE_IN_POOL: usize = usize::MAX;
const MOST_UNSCORED: usize = 4;
/// How the message of a failure starts that is the reference's, and not the judged engine's.
const OF_REFERENCE: &str = "the reference";

pub(super) struct Referee {
    engine: Contender,
    pub(super) opinions: Opinions,
}

impl Referee {
    /// With `is_cached`, the searches of `engine`, which is `reference` in the plan, are kept unless they would not repeat.
    pub(super) fn new(engine: Contender, reference: &Entrant, is_cached: bool) -> Self {
        let (mut pool, never) = (EnginePool::new(1), AtomicBool::new(false));
        // The calling thread's stack may be too small for a search.
        let again = |position: &Position| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let work = || search(&engine, position, &mut pool, &never).ok();
            thread::scope(|scope| worker.spawn_scoped(scope, work).ok()?.join().ok()?)
        };
        let cached = (is_cached && reference.repeats()).then(|| Opinions::cached(reference, engine.spec.game(), again));
        let warn = |error: &anyhow::Error| log::warn!("the reference's searches will not be kept: {error:#}");
        Self { opinions: cached.and_then(|cached| cached.inspect_err(warn).ok()).unwrap_or_default(), engine }
    }

    /// Searches the position, and the one after `played` unless that is the reference's own move. In a game, the second
    /// is the next move's first, so each move costs about one search.
    pub(super) fn judge(
        &self,
        position: &Position,
        played: Move,
        pool: &mut EnginePool,
        stop: &AtomicBool,
    ) -> Result<Judgement, JobError> {
        let lacking = |what| JobError::Failed(JobFailure::new("no-score", format!("{OF_REFERENCE} gave no {what}")));
        let Opinion { best_move, score: best_score, depth, line, .. } = self.opinion(position, pool, stop)?;
        let best = best_move.and_then(|text| position.parse_move(&text).ok()).ok_or_else(|| lacking("move"))?;
        let best_move = position.move_text(best);
        let mut judgement = Judgement { best_move, depth, best_score, score: best_score, ..Judgement::default() };
        if best == played {
            return Ok(judgement);
        }
        judgement.best_line = line;
        best_score.ok_or_else(|| lacking("score"))?;
        let mut score_of = |from: &Position, chosen| {
            self.score_of((from, chosen), MOST_UNSCORED, pool, stop)?.ok_or_else(|| lacking("score"))
        };
        let game = position.game();
        judgement.score = Some(score_of(position, played)?);
        if judgement.looks_like_mistake(game) {
            judgement.second_look = Some(score_of(position, best)?);
        }
        if judgement.is_mistake(game)
            && let Some(bare) = without_history(position)
        {
            let (score, second_look) = (Some(score_of(&bare, played)?), Some(score_of(&bare, best)?));
            let alone = Judgement { best_score: second_look, score, second_look, ..judgement.clone() };
            judgement.needs_history = !alone.is_mistake(game);
        }
        Ok(judgement)
    }

    /// The score of a legal move, for the side that makes it. Some engines give none for a forced reply, so up to
    /// `replies` of those are played.
    fn score_of(
        &self,
        (position, chosen): (&Position, Move),
        replies: usize,
        pool: &mut EnginePool,
        stop: &AtomicBool,
    ) -> Result<Option<Score>, JobError> {
        let mut next = position.clone();
        next.play(chosen).expect("engines and records give only legal moves");
        if let Some(outcome) = next.outcome() {
            let has_won = outcome.winner.map(|winner| winner == position.side_to_move());
            return Ok(Some(has_won.map_or(Score::Cp(0), |has_won| Score::Mate(has_won.into()))));
        }
        let next = next.without_distant_past();
        let Opinion { best_move, score, .. } = self.opinion(&next, pool, stop)?;
        let score = match best_move.and_then(|text| next.parse_move(&text).ok()) {
            Some(reply) if score.is_none() && replies > 0 => self.score_of((&next, reply), replies - 1, pool, stop)?,
            _ => score,
        };
        Ok(score.map(|reply| match reply {
            Score::Cp(points) => Score::Cp(points.saturating_neg()),
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1_i32.saturating_sub(moves)),
        }))
    }

    fn opinion(&self, position: &Position, pool: &mut EnginePool, stop: &AtomicBool) -> Result<Opinion, JobError> {
        let failed = |failure: Failure| {
            let mut failure = JobFailure::from(failure);
            failure.message.insert_str(0, &format!("{OF_REFERENCE}: "));
            JobError::Failed(failure)
        };
        self.opinions.of(position, || {
            let opinion = search(&self.engine, position, pool, stop).map_err(failed)?;
            // A search that was cut short must not reach the cache. The runner drops the job's result.
            if stop.load(Ordering::Relaxed) {
                return Err(JobError::Failed(JobFailure::new("stopped", "the run was stopped")));
            }
            Ok(opinion)
        })
    }
}

pub(super) fn is_to_blame(failure: &JobFailure) -> bool {
    failure.message.starts_with(OF_REFERENCE)
}

fn search(
    engine: &Contender,
    position: &Position,
    pool: &mut EnginePool,
    stop: &AtomicBool,
) -> Result<Opinion, Failure> {
    let mut searcher = pool.take(PLACE_IN_POOL, || engine.spec.build())?;
    let analysis = searcher.analyse(position, &engine.limits, Control::default().stop_on(stop));
    pool.put_back(PLACE_IN_POOL, searcher);
    Ok(Opinion::new(position, &analysis?))
}

/// The position as a suite would hold it, if that loses moves which led there.
fn without_history(position: &Position) -> Option<Position> {
    let (bare, _) = Position::parse_repairing(position.game(), &position.text()).ok()?;
    (bare.moves().len() < position.moves().len()).then_some(bare)
}
