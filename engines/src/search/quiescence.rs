//! The horizon: what a node is worth when no depth is left.
//!
//! A static value taken in the middle of an exchange is wrong, so quiescence follows captures until none gains.
//! It assumes that the mover could also do nothing ("stand pat"), which is false in check and in zugzwang.
//! It always cuts on beta and sorts its captures, whatever the main search does; otherwise it would not end.

use std::ops::ControlFlow::{Break, Continue};

use super::candidate::take_best_of_few;
use super::game::{Game, MoveCode, Stage};
use super::node::{ABORTED, Answer, OrAnswer, Role};
use super::observer::{Attempt, Deed, Edge, Observer, Reason, Technique};
use super::value::{self, INFINITY, MAX_PLY};
use super::{Node, Search};
use crate::instructions::compiled_for;

/// How a node beyond the main search was reached.
#[derive(Clone, Copy)]
pub(super) enum Approach {
    /// By the main search's last move.
    Move,
    /// By a null move.
    Pass,
    /// By a move of quiescence itself.
    Tactic,
}

/// The value of playing no move.
#[derive(Clone, Copy)]
enum Floor {
    Known(i32),
    /// No more than this, which is no more than alpha. A recapture usually beats it, and then it is never worked out.
    AtMost(i32),
}

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    #[inline(always)]
    pub(super) fn visit_horizon(&mut self, node: &Node, approach: Approach) -> OrAnswer<Answer> {
        self.stop_if_game_is_over(node.ply)?;
        let in_check = self.game.in_check();
        if !in_check && self.game.is_stalemate() {
            return Break((0, Reason::GameOver));
        }
        if !self.uses().quiescence || node.ply >= MAX_PLY {
            return Break(self.leaf(node.ply, in_check));
        }
        let floor = if in_check { Floor::Known(value::loss_at(node.ply)) } else { self.stand_pat(node) };
        // Only now, so that the evaluation has filled the wait for the entry.
        if self.uses().quiescence_tt {
            self.consult_table(node)?;
        }
        if let Floor::Known(floor) = floor
            && floor >= node.beta
        {
            return Break((floor, if in_check { Reason::CutBy(Technique::MateDistance) } else { Reason::StandPat }));
        }
        let mark = self.memory.moves.len();
        self.game.generate(if in_check { Stage::All } else { Stage::Tactical }, &mut self.memory.moves);
        if !in_check && self.follows_checks(approach) {
            compiled_for!(self.memory.instructions, Self::add_quiet_checks, &mut *self);
        }
        let answer = match self.memory.moves.len() == mark {
            true => (self.at_least(floor, -INFINITY), if in_check { Reason::GameOver } else { Reason::Horizon }),
            false => self.follow_tactics(node, mark, floor, in_check),
        };
        self.memory.moves.truncate(mark);
        Continue(answer)
    }

    #[inline(always)]
    fn stand_pat(&mut self, node: &Node) -> Floor {
        match self.game.static_range().into_inner() {
            (least, _) if least >= node.beta => Floor::Known(least),
            // Futility needs the value itself.
            (_, most) if most <= node.alpha && !self.uses().futility => Floor::AtMost(most),
            _ => Floor::Known(self.evaluate()),
        }
    }

    #[inline(always)]
    fn at_least(&mut self, floor: Floor, value: i32) -> i32 {
        match floor {
            Floor::Known(floor) => value.max(floor),
            Floor::AtMost(most) if most <= value => value,
            Floor::AtMost(_) => value.max(self.evaluate()),
        }
    }

    /// Checks for one ply find a mate in one. They are dear, so only where a mate is likely or would be costly to miss.
    #[inline(always)]
    fn follows_checks(&self, approach: Approach) -> bool {
        let settings = &self.memory.settings;
        let is_attacking = || settings.quiescence_pressure > 0 && self.game.pressure() >= settings.quiescence_pressure;
        self.uses().quiescence_checks
            && match approach {
                Approach::Pass => true,
                Approach::Move => is_attacking(),
                Approach::Tactic => false,
            }
    }

    #[inline(always)]
    fn add_quiet_checks(&mut self) {
        let moves = &mut self.memory.moves;
        let first = moves.len();
        let mut kept = first;
        self.game.generate(Stage::Quiet, moves);
        for at in first..moves.len() {
            if self.game.gives_check(moves[at].code().unpack()) {
                moves[kept] = moves[at];
                kept += 1;
            }
        }
        moves.truncate(kept);
    }

    fn leaf(&mut self, ply: usize, in_check: bool) -> Answer {
        if in_check && self.count_moves() == 0 {
            return (value::loss_at(ply), Reason::GameOver);
        }
        (self.evaluate(), Reason::Horizon)
    }

    /// Searches the moves stacked above `mark`.
    #[inline(always)]
    fn follow_tactics(&mut self, node: &Node, mark: usize, floor: Floor, in_check: bool) -> Answer {
        let known = if let Floor::Known(floor) = floor { floor } else { -INFINITY };
        let (mut best, mut best_move, mut number) = (known, None, 0);
        let mut reason = Reason::Exhausted;
        let spares_checks = self.uses().quiescence_checks;
        for cursor in mark..self.memory.moves.len() {
            let code = take_best_of_few(&mut self.memory.moves[cursor..]);
            let alpha = node.alpha.max(best);
            if !in_check
                && let Some((least, why)) = self.least_useful_gain(known, alpha)
                && !self.game.exchange_at_least(
                    code.unpack(),
                    if spares_checks && self.game.gives_check(code.unpack()) { 0 } else { least },
                )
                && !self.is_spared(code, why)
            {
                self.observer.pruned(&mut self.game, code, why);
                continue;
            }
            number += 1;
            self.game.play(code.unpack());
            self.prefetch_table(0);
            let edge = Edge::Move { code, number, reduction: 0, attempt: Attempt::First };
            let child = node.child(0, alpha, node.beta, node.expected.of_child(number == 1));
            let value = -self.enter_as(Role::Horizon(Approach::Tactic), edge, child);
            self.game.undo();
            if self.budget.is_exhausted() {
                return ABORTED;
            }
            best = best.max(value);
            if value > alpha {
                best_move = Some(code);
            }
            if value >= node.beta {
                reason = Reason::Cutoff(number);
                break;
            }
        }
        let best = self.at_least(floor, best);
        if self.uses().quiescence_tt {
            self.remember(node, best, best_move);
        }
        (best, reason)
    }

    /// Whether a capture is searched although futility would skip it. One that loses material still is not.
    #[inline(always)]
    fn is_spared(&mut self, code: MoveCode, why: Technique) -> bool {
        why == Technique::Futility
            && self.observer.forbids(why, Deed::Skip(code))
            && (!self.memory.settings.quiescence_exchange || self.game.exchange_at_least(code.unpack(), 0))
    }

    /// The least that a capture must win to be searched, if there is such a limit.
    #[inline(always)]
    fn least_useful_gain(&self, floor: i32, alpha: i32) -> Option<(i32, Technique)> {
        let settings = &self.memory.settings;
        if self.uses().futility && floor + 2 * settings.futility_margin <= alpha {
            Some((1, Technique::Futility))
        } else {
            settings.quiescence_exchange.then_some((0, Technique::QuiescenceExchange))
        }
    }
}
