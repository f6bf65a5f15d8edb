//! Walks a recorded tree once more, to name its moves and find those that were never searched.
//!
//! Doing this after the search keeps the observer from touching the game, and spends nothing on folded nodes.

use plybench_positions::{Move, Position, chess, connect6};

use super::tracer::Visit;
use super::{Step, TraceNode};
use crate::search::game::{Game, MoveCode, Stage};
use crate::search::observer::{Edge, Exit, NodeType, Pruning};
use crate::search::value::{self, INFINITY};

/// A position that, unlike [`Position`], can follow a pass.
#[derive(Clone)]
pub(super) enum Place {
    Chess(Box<chess::Position>),
    /// The turns so far.
    Turns(Vec<String>),
}

impl Place {
    pub(super) fn of(position: &Position) -> Self {
        match position.as_chess() {
            Some(position) => Self::Chess(position.clone().into()),
            None => Self::Turns(position.moves().into_iter().map(|turn| position.move_text(turn)).collect()),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Chess(position) => position.fen(),
            Self::Turns(turns) if turns.is_empty() => connect6::Position::default().to_string(),
            Self::Turns(turns) => turns.join(" "),
        }
    }

    /// A move as result files spell it, and as people write it.
    fn spell(&self, spelt: Option<Move>) -> (String, String) {
        match (self, spelt) {
            (Self::Chess(position), Some(Move::Chess(spelt))) => (position.uci(spelt), position.san(spelt)),
            (_, Some(Move::Connect6(turn))) => (turn.to_string(), turn.to_string()),
            _ => ("pass".to_owned(), "pass".to_owned()),
        }
    }

    /// The place after a move, or after a pass.
    fn after(&self, played: Option<Move>) -> Self {
        let mut board = match self {
            Self::Chess(position) => position.board().clone(),
            Self::Turns(turns) => return Self::Turns([&turns[..], &[self.spell(played).0]].concat()),
        };
        match played {
            Some(Move::Chess(played)) => board.play_unchecked(played),
            _ => board = board.null_move().unwrap_or(board),
        }
        Self::Chess(chess::Position::new(board).into())
    }
}

pub(super) struct Namer<'a, G> {
    pub(super) game: &'a mut G,
    pub(super) nodes: Vec<TraceNode>,
}

impl<G: Game> Namer<'_, G> {
    /// Adds `visit` and all below it. The game is at `place`.
    pub(super) fn add(&mut self, visit: &Visit, step: Step, place: &Place, is_principal: bool) {
        let (id, entry) = (self.nodes.len(), visit.entry);
        let bound = |bound: i32| (bound.abs() < INFINITY).then(|| value::score(bound));
        let best = visit
            .best_child()
            .filter(|&best| visit.exit == Exit::NullMoveCut || visit.children[best].value == -visit.value);
        let unsearched = self.unsearched(visit, place);
        self.nodes.push(TraceNode {
            step,
            position: place.text(),
            ply: entry.ply,
            depth: entry.depth,
            alpha: bound(entry.alpha),
            beta: bound(entry.beta),
            score: value::score(visit.value),
            expected: entry.expected,
            actual: NodeType::of_result(visit.value, entry.alpha, entry.beta),
            exit: visit.exit,
            is_principal,
            is_superseded: visit.is_superseded,
            searched: visit.searched,
            children: Vec::new(),
            best_child: None,
            folded: visit.folded.len(),
            unsearched,
        });
        for (order, child) in visit.children.iter().enumerate() {
            let child_id = self.nodes.len();
            self.nodes[id].children.push(child_id);
            if best == Some(order) {
                self.nodes[id].best_child = Some(child_id);
            }
            self.follow(child, place, is_principal && best == Some(order));
        }
    }

    fn follow(&mut self, child: &Visit, from: &Place, is_principal: bool) {
        let (step, played) = match child.entry.edge {
            Edge::Root | Edge::Verification => return self.add(child, Step::Verification, from, false),
            Edge::NullMove { reduction } => {
                self.game.pass();
                (Step::NullMove { reduction }, None)
            }
            Edge::Move { code, number, reduction, attempt } => {
                let played = self.game.export(code);
                let (text, name) = from.spell(played);
                self.game.play(code);
                (Step::Move { text, name, number, reduction, attempt }, played)
            }
        };
        self.add(child, step, &from.after(played), is_principal);
        self.game.undo();
    }

    fn unsearched(&mut self, visit: &Visit, place: &Place) -> Vec<(String, Option<Pruning>)> {
        let stage = match visit.exit {
            Exit::GameOver | Exit::Horizon | Exit::Aborted => return Vec::new(),
            _ if visit.entry.depth <= 0 && !self.game.in_check() => Stage::Tactical,
            _ => Stage::All,
        };
        let mut moves = Vec::new();
        self.game.generate(stage, &mut moves);
        let edges = || visit.children.iter().map(|child| &child.entry.edge).chain(&visit.folded);
        moves.retain(|candidate| {
            !edges().any(|edge| matches!(edge, Edge::Move { code, .. } if *code == candidate.code()))
        });

        // After the first move that is pruned for its number, the later quiet ones go unreported.
        let ran_out = visit.exit == Exit::Exhausted && visit.pruned.iter().any(|(_, why)| *why == Pruning::MoveCount);
        let why = |code: MoveCode| {
            let reported = visit.pruned.iter().find(|(pruned, _)| *pruned == code).map(|(_, why)| *why);
            reported.or(ran_out.then_some(Pruning::MoveCount))
        };
        moves
            .iter()
            .map(|candidate| (place.spell(self.game.export(candidate.code())).1, why(candidate.code())))
            .collect()
    }
}
