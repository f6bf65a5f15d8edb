//! Iterative deepening, and the aspiration window around each iteration.

use std::ops::ControlFlow;
use std::time::Duration;

use super::game::{Candidate, Game, GameEnd, MoveCode, Stage};
use super::observer::{Edge, NodeType, Observer};
use super::value::{self, INFINITY};
use super::{Node, Search};
use crate::{MAX_DEPTH, Score};

/// Scores of shallower iterations swing too much for a narrow window to pay.
const FIRST_ASPIRATION_DEPTH: u32 = 4;

/// What a search found, in the game's own moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult<M> {
    /// A legal move, or `None` when the position has none.
    pub best_move: Option<M>,
    /// The last exact score.
    pub score: Option<Score>,
    /// All nodes, those of an unfinished last iteration included.
    pub nodes: u64,
    /// The time of the whole search.
    pub time: Duration,
    /// The completed iterations, shallowest first.
    pub iterations: Vec<DepthResult<M>>,
}

/// What one completed iteration found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DepthResult<M> {
    /// The nominal depth, in plies.
    pub depth: u32,
    /// The deepest ply entered.
    pub selective_depth: u32,
    /// Nodes from the start of the search through this iteration.
    pub nodes: u64,
    /// Likewise the time.
    pub time: Duration,
    /// The exact score.
    pub score: Score,
    /// The principal variation.
    pub line: Vec<M>,
}

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Each iteration orders the moves of the next, and leaves an answer in case a limit ends that one early.
    pub(super) fn deepen(
        &mut self,
        depth_limit: Option<u32>,
        report: &mut dyn FnMut(&DepthResult<G::Move>) -> ControlFlow<()>,
    ) -> SearchResult<G::Move> {
        self.memory.begin_search();
        let Some(mut best) = self.first_legal_move() else {
            let is_lost = self.game.in_check() || self.game.game_end() == Some(GameEnd::Loss);
            let score = Some(value::score(if is_lost { value::loss_at(0) } else { 0 }));
            return SearchResult { best_move: None, score, nodes: 1, time: Duration::ZERO, iterations: Vec::new() };
        };
        let last_depth = depth_limit.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let first_depth = if self.memory.settings.deepening || depth_limit.is_none() { 1 } else { last_depth };
        let mut iterations = Vec::new();
        let mut last_value = None;
        for depth in first_depth..=last_depth {
            let result = self.aspire(depth, last_value);
            // An unfinished iteration's choice counts only if it was compared with the old best move.
            if result.is_some() || self.memory.settings.ordering || iterations.is_empty() {
                best = self.memory.lines.root_move().unwrap_or(best);
            }
            let Some(value) = result else { break };
            last_value = result;
            self.observer.iteration_completed(depth);
            let iteration = self.record(depth, value);
            let is_wanted = report(&iteration).is_continue();
            iterations.push(iteration);
            let is_settled = depth_limit.is_none() && mate_is_settled(value, depth);
            let choices = iterations.iter().map(|found| found.line.first().map(|&best| -> u16 { best.into() }));
            let percent = if self.memory.settings.stability { patience(choices) } else { 100 };
            if !is_wanted || is_settled || !self.budget.allows_another_iteration(percent) {
                break;
            }
        }
        SearchResult {
            best_move: Some(best.unpack()),
            score: last_value.map(value::score),
            nodes: self.budget.nodes(),
            time: self.budget.elapsed(),
            iterations,
        }
    }

    /// Aspiration: the score rarely moves far, and a narrow window cuts more. A miss costs a repeat.
    fn aspire(&mut self, depth: u32, last_value: Option<i32>) -> Option<i32> {
        let settings = &self.memory.settings;
        let mut margin = settings.aspiration_window;
        let (mut alpha, mut beta) = match last_value {
            Some(last) if settings.aspiration && depth >= FIRST_ASPIRATION_DEPTH && !value::is_decisive(last) => {
                (last - margin, last + margin)
            }
            _ => (-INFINITY, INFINITY),
        };
        loop {
            let value = self.enter(Edge::Root, Node::new(0, depth as i32, alpha, beta, NodeType::Pv));
            if self.budget.is_exhausted() {
                return None;
            }
            margin = (margin * 2).min(2 * INFINITY);
            if value <= alpha {
                alpha = (value - margin).max(-INFINITY);
            } else if value >= beta {
                beta = (value + margin).min(INFINITY);
            } else {
                return Some(value);
            }
        }
    }

    fn first_legal_move(&mut self) -> Option<MoveCode> {
        if self.game.game_end() == Some(GameEnd::Loss) {
            return None;
        }
        self.game.generate(Stage::All, &mut self.memory.moves);
        let mut codes = self.memory.moves.drain(..).map(Candidate::code);
        codes.find(|&code| self.budget.allows_at_root(code))
    }

    fn record(&mut self, depth: u32, value: i32) -> DepthResult<G::Move> {
        DepthResult {
            depth,
            selective_depth: self.memory.lines.deepest_ply() as u32,
            nodes: self.budget.nodes(),
            time: self.budget.elapsed(),
            score: value::score(value),
            line: self.memory.lines.adopt_root_line(&mut self.game),
        }
    }
}

/// Pruning can hide a shorter mate, so the search goes well past a mate's length before it stops.
fn mate_is_settled(value: i32, depth: u32) -> bool {
    value::plies_to_end(value).is_some_and(|plies| depth as i32 >= 2 * plies + 8)
}

/// The percentage of a move's usual time to spend: more while the best move changes, and less once it has settled.
fn patience(choices: impl DoubleEndedIterator<Item = Option<u16>>) -> u32 {
    const BY_ITERATIONS_UNCHANGED: [u32; 6] = [190, 150, 120, 100, 90, 80];
    let mut choices = choices.rev();
    let latest = choices.next();
    let unchanged = choices.take_while(|&choice| Some(choice) == latest).count();
    BY_ITERATIONS_UNCHANGED[unchanged.min(BY_ITERATIONS_UNCHANGED.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::patience;

    #[test]
    fn a_new_best_move_gets_more_than_the_usual_time_and_a_settled_one_less() {
        let after = |choices: &[u16]| patience(choices.iter().copied().map(Some));
        assert!(after(&[1; 30]) < 100 && after(&[1, 1, 1, 1, 1, 2]) > 100);
        assert_eq!(after(&[2, 2, 2, 2, 1, 2]), after(&[2]));
    }
}
