//! One node of the search, as a list of steps.

use std::ops::ControlFlow::{self, Break, Continue};

use super::game::{Game, GameEnd, MoveCode};
use super::observer::{Attempt, Deed, Edge, Entry, NodeType, Observer, Reason, Technique};
use super::picker::{Picked, Picker};
use super::quiescence::Approach;
use super::value::{self, INFINITY, MAX_EVALUATION, MAX_PLY};
use super::{Node, Search};
use crate::instructions::{compiled_for, rarely};

/// A node's value, and why it returned.
pub(super) type Answer = (i32, Reason);

/// What a step of a node gives: `T` to go on with, or else the answer that ends the node.
pub(super) type OrAnswer<T = ()> = ControlFlow<Answer, T>;

pub(super) const ABORTED: Answer = (0, Reason::Aborted);

/// What a node knows of its position before it tries a move.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) in_check: bool,
    /// Present where some technique needs it, and only as exact as it needs it. Never in check.
    pub(super) static_value: Option<i32>,
    /// Whether the static value has risen since the mover's last turn; `None` where that is not asked.
    pub(super) improving: Option<bool>,
    /// Whether its first move is far better than the others.
    pub(super) has_singular_move: bool,
}

/// The part that a node plays in the tree.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// `may_probe` is false where a trial search would only repeat the one that led here.
    Inner {
        may_probe: bool,
    },
    Horizon(Approach),
}

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// Enters a node of the main search, or the first beyond it.
    #[inline(always)]
    pub(super) fn enter(&mut self, edge: Edge, node: Node) -> i32 {
        let follows_pass = matches!(edge, Edge::NullMove { .. });
        let role = if node.depth > 0 && node.ply < MAX_PLY {
            Role::Inner {
                may_probe: !matches!(edge, Edge::NullMove { .. } | Edge::Verification | Edge::Probe(_, None)),
            }
        } else {
            Role::Horizon(if follows_pass { Approach::Pass } else { Approach::Move })
        };
        self.enter_as(role, edge, node)
    }

    /// Counts the node, shows it to the observer, and returns its value for the side to move.
    #[inline(always)]
    pub(super) fn enter_as(&mut self, role: Role, edge: Edge, node: Node) -> i32 {
        if !self.budget.admit() {
            return 0;
        }
        let Node { ply, depth, alpha, beta, expected, .. } = node;
        let entry = Entry { edge, technique: edge.technique(), ply, depth, alpha, beta, expected };
        self.observer.enter(&mut self.game, entry);
        self.memory.lines.open(ply);
        let instructions = self.memory.instructions;
        match role {
            Role::Inner { may_probe } => compiled_for!(instructions, Self::search_inner, self, &node, may_probe),
            Role::Horizon(approach) => compiled_for!(instructions, Self::search_horizon, self, &node, approach),
        }
    }

    #[inline(always)]
    fn search_inner(&mut self, node: &Node, may_probe: bool) -> i32 {
        let answer = self.visit(node, may_probe);
        self.leave(answer)
    }

    #[inline(always)]
    fn search_horizon(&mut self, node: &Node, approach: Approach) -> i32 {
        let answer = self.visit_horizon(node, approach);
        self.leave(answer)
    }

    #[inline(always)]
    fn leave(&mut self, (Break((value, reason)) | Continue((value, reason))): OrAnswer<Answer>) -> i32 {
        self.observer.exit(&mut self.game, value, reason);
        value
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node, may_probe: bool) -> OrAnswer<Answer> {
        // Only a trial excludes a move. Saying so lets the compiler drop the tests.
        let node = &Node { excluded: if self.uses().trials { node.excluded } else { MoveCode::NONE }, ..*node };
        if node.ply > 0 {
            self.stop_if_game_is_over(node.ply)?;
            self.prune_by_mate_distance(node)?;
        }
        let table_move = if node.excludes_a_move() { Some(node.excluded) } else { self.consult_table(node)? };
        self.prefetch_early_moves(node, table_move);
        let mut outlook = self.outlook(node);
        self.prune_by_reverse_futility(node, &outlook)?;
        if may_probe {
            self.prune_by_razoring(node, &outlook)?;
            self.prune_by_null_move(node, &outlook)?;
            if self.uses().trials && node.depth >= self.memory.least_depth_for_trials {
                outlook.has_singular_move =
                    compiled_for!(self.memory.instructions, Self::run_trials, &mut *self, node, outlook, table_move)?;
            }
        }
        let change = self.single_reply_extension(node, &outlook) - self.internal_reduction(node, table_move);
        let node = Node { depth: node.depth + change, ..*node };

        let (moves_mark, quiets_mark) = (self.memory.moves.len(), self.memory.tried_quiets.len());
        let answer = self.try_moves(&node, &outlook, table_move);
        self.memory.moves.truncate(moves_mark);
        self.memory.tried_quiets.truncate(quiets_mark);
        Continue(answer)
    }

    /// The shallow searches that few nodes make, kept out of the code that all run. Says whether a move is singular.
    #[inline(always)]
    fn run_trials(&mut self, node: &Node, outlook: Outlook, table_move: Option<MoveCode>) -> OrAnswer<bool> {
        self.prune_by_probcut(node, &outlook)?;
        self.prune_by_multicut(node, &outlook, table_move)?;
        self.test_singularity(node, table_move)
    }

    /// A trial search of the current position, on which `technique` decides.
    #[inline(always)]
    pub(super) fn probe_here(&mut self, technique: Technique, probe: Node) -> OrAnswer<i32> {
        let value = self.enter(Edge::Probe(technique, None), probe);
        self.memory.lines.open(probe.ply);
        if self.budget.is_exhausted() { Break(ABORTED) } else { Continue(value) }
    }

    /// Ends the node on the guess of a technique.
    #[inline(always)]
    pub(super) fn cut_by(&mut self, technique: Technique, value: i32) -> OrAnswer {
        let is_forbidden = self.observer.forbids(technique, Deed::Cut(value));
        if is_forbidden { Continue(()) } else { Break((value, Reason::CutBy(technique))) }
    }

    #[inline(always)]
    pub(super) fn stop_if_game_is_over(&self, ply: usize) -> OrAnswer {
        match self.game.game_end() {
            Some(GameEnd::Draw) => Break((0, Reason::GameOver)),
            Some(GameEnd::Loss) => Break((value::loss_at(ply), Reason::GameOver)),
            None => Continue(()),
        }
    }

    /// A larger value would pass for a forced result, or lie outside every window.
    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> i32 {
        let value = self.game.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION);
        if !self.uses().correction {
            return value;
        }
        let corrected = self.corrected(value);
        self.observer.evaluated(corrected);
        corrected
    }

    #[inline(always)]
    fn outlook(&mut self, node: &Node) -> Outlook {
        let in_check = self.game.in_check();
        let is_needed = self.uses().static_values;
        let static_value = if in_check || !(is_needed || self.null_move_needs_value(node)) {
            None
        } else if !is_needed && *self.game.static_range().end() < node.beta {
            // To a null move, all values below beta are the same.
            Some(node.beta - 1)
        } else {
            Some(self.evaluate())
        };
        let improving = self.uses().improving.then(|| {
            let frames = &mut self.memory.frames;
            frames[node.ply].static_value = static_value;
            static_value > node.ply.checked_sub(2).and_then(|ply| frames[ply].static_value)
        });
        Outlook { in_check, static_value, improving, has_singular_move: false }
    }

    /// Alpha-beta: once a move reaches beta the opponent will avoid this node, so its other moves cannot matter.
    #[inline(always)]
    fn try_moves(&mut self, node: &Node, outlook: &Outlook, table_move: Option<MoveCode>) -> Answer {
        let mut picker = self.picker(node, table_move);
        let quiets_mark = self.memory.tried_quiets.len();
        let (mut alpha, mut best, mut best_move) = (node.alpha, -INFINITY, None);
        let (mut seen, mut tried) = (0, 0);
        while let Some(picked) = picker.next(&mut self.memory, &mut self.game) {
            if node.ply == 0 && !self.budget.allows_at_root(picked.code) {
                continue;
            }
            seen += 1;
            if let Some(why) = self.reason_to_prune(node, outlook, picked, seen, alpha, best) {
                self.observer.pruned(&mut self.game, picked.code, why);
                if why == Technique::MoveCount {
                    picker.skip_quiet_moves();
                } else if why == Technique::Futility && self.memory.settings.futility_bound {
                    best = best.max(self.futility_ceiling(node, outlook).unwrap_or(best));
                }
                continue;
            }
            tried += 1;
            let slot = self.game.history_slot(picked.code.unpack());
            let value = self.search_move(&Node { alpha, ..*node }, outlook, picked, slot, tried);
            if self.budget.is_exhausted() {
                return ABORTED;
            }
            if value > best {
                best = value;
                if value > node.alpha {
                    best_move = Some(picked.code);
                    // The node above will avoid one that cuts, and so never wants its line.
                    if value < node.beta || node.ply == 0 || !self.uses().alphabeta {
                        self.memory.lines.extend(node.ply, picked.code);
                    }
                }
            }
            if self.uses().alphabeta {
                if value >= node.beta {
                    if !picked.is_tactical {
                        self.memory.reward_quiet_cutoff::<CLASSIC>(node, picked.code, slot, quiets_mark);
                    }
                    self.remember(node, best, best_move);
                    self.learn_correction(node, outlook, best, best_move);
                    return (best, Reason::Cutoff(tried));
                }
                alpha = alpha.max(value);
            }
            if !picked.is_tactical && self.memory.settings.history {
                self.memory.tried_quiets.push(slot);
            }
        }
        if seen == 0 && node.excludes_a_move() {
            return (node.alpha, Reason::Exhausted);
        } else if seen == 0 {
            return (if outlook.in_check { value::loss_at(node.ply) } else { 0 }, Reason::GameOver);
        }
        self.remember(node, best, best_move);
        self.learn_correction(node, outlook, best, best_move);
        (best, Reason::Exhausted)
    }

    #[inline(always)]
    fn picker(&self, node: &Node, table_move: Option<MoveCode>) -> Picker<CLASSIC> {
        let line_move = if node.is_pv() { self.memory.lines.hint(node.ply, self.game.key()) } else { None };
        let first = if node.ply == 0 { line_move.or(table_move) } else { table_move.or(line_move) };
        Picker::new(&self.memory, node, first)
    }

    /// Searches one move as cheaply as its number allows, and more fully each time that it beats alpha.
    ///
    /// Principal variation search: with good ordering a later move is almost always worse than the first,
    /// and a null window proves that sooner than a full one.
    #[inline(always)]
    fn search_move(&mut self, node: &Node, outlook: &Outlook, picked: Picked, slot: usize, number: u32) -> i32 {
        let code = picked.code;
        self.memory.frames[node.ply].played_slot = Some(slot);
        let is_quiet = self.is_quiet(picked);
        let may_extend = self.may_extend_check(node, code);
        self.game.play(code.unpack());
        self.prefetch_table(node.depth - 1);
        let gives_check = self.game.in_check();
        let is_singular = outlook.has_singular_move && number == 1;
        let depth = node.depth - 1 + i32::from(is_singular || (gives_check && may_extend));
        let is_calm = is_quiet && !gives_check && !outlook.in_check;
        let mut reduction = 0;
        if is_calm || self.uses().lmr_forcing {
            reduction = (self.late_move_reduction(node, outlook, slot, number) - i32::from(!is_calm)).max(0);
        }
        if reduction > 0 && self.observer.forbids(Technique::Lmr, Deed::Reduce(code, reduction)) {
            reduction = 0;
        }
        let beta = if self.uses().pvs && number > 1 { node.alpha + 1 } else { node.beta };
        let edge = Edge::Move { code, number, reduction, attempt: Attempt::First };
        let child = node.child(depth - reduction, node.alpha, beta, node.expected.of_child(number == 1));
        let mut value = -self.enter(edge, child);
        if value > node.alpha && reduction > 0 && self.memory.settings.lmr_research && !self.budget.is_exhausted() {
            rarely();
            reduction = 0;
            let edge = Edge::Move { code, number, reduction, attempt: Attempt::FullDepth };
            value = -self.enter(edge, node.child(depth, node.alpha, beta, node.expected.of_child(!node.is_pv())));
        }
        if beta < node.beta && value > node.alpha && value < node.beta && !self.budget.is_exhausted() {
            rarely();
            let edge = Edge::Move { code, number, reduction, attempt: Attempt::FullWindow };
            value = -self.enter(edge, node.child(depth - reduction, node.alpha, node.beta, NodeType::Pv));
        }
        self.game.undo();
        value
    }
}
