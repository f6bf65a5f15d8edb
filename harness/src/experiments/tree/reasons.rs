//! Why a node returned, and why each of its moves was cut.
//!
//! Our own sentences name the sides and not the ends of the window, so they hold whichever side the scores are for.

use plybench_engines::search::{Reason, Technique};
use plybench_engines::{Arrival, NodeType, TraceNode};
use plybench_positions::Position;
use plybench_reports::tree::{CutMoves, Ending};

use super::commentary::{outcome, sides_at};

pub(super) fn ending(node: &TraceNode, all: &[TraceNode], root: &Position) -> (Ending, String) {
    let best = match node.best_child.map(|best| &all[best].arrival) {
        Some(Arrival::Move { name, .. }) => Some(name.as_str()),
        _ => None,
    };
    let [mover, other] = sides_at(node, root);
    let declared = || match node.reason {
        Reason::CutBy(technique) => format!("Cut by {}. {}", technique.name(), technique.sentence()).trim_end().into(),
        _ => String::new(),
    };
    let avoided = || format!("so good for {mover} that {other} will avoid this position");
    match node.reason {
        Reason::Cutoff(number) => {
            let refutation = best.map_or(format!("Move {number}"), |name| format!("{name}, tried as move {number},"));
            (Ending::Cutoff, format!("{refutation} is {}. No other move here can matter.", avoided()))
        }
        Reason::Exhausted | Reason::Aborted => (Ending::Exhausted, exhausted(node, best, mover)),
        Reason::CutBy(technique) if technique.is_null_move() => (Ending::NullMove, declared()),
        Reason::CutBy(Technique::Table) => (Ending::Table, declared()),
        Reason::CutBy(Technique::ReverseFutility) => (Ending::ReverseFutility, declared()),
        Reason::CutBy(Technique::MateDistance) if outcome(node, root).is_some() => {
            (Ending::MateDistance, format!("{} {}", game_over(node, root, mover), declared()))
        }
        Reason::CutBy(Technique::MateDistance) => (Ending::MateDistance, declared()),
        Reason::CutBy(_) => (Ending::Technique, declared()),
        Reason::StandPat => {
            (Ending::StandPat, format!("No depth is left, and the position as it stands is {}.", avoided()))
        }
        Reason::Horizon => (Ending::Horizon, format!("No depth is left, so {AS_IT_STANDS}.")),
        Reason::GameOver => (Ending::GameOver, game_over(node, root, mover)),
    }
}

const AS_IT_STANDS: &str = "the position is scored as it stands";

fn exhausted(node: &TraceNode, best: Option<&str>, mover: &str) -> String {
    let has_tried = node.children.len() + node.folded > 0;
    match (node.actual, best) {
        _ if !has_tried && node.depth <= 0 => {
            format!("No depth is left, and no forcing move is worth a search, so {AS_IT_STANDS}.")
        }
        _ if !has_tried => "Every move was skipped, so nothing was searched here.".into(),
        (NodeType::Pv, Some(name)) if node.depth <= 0 => {
            format!("Of the moves that quiescence tries, {name} is the best for {mover}.")
        }
        (NodeType::Pv, Some(name)) => format!("{name} is the best move for {mover}."),
        (NodeType::Pv, None) if node.depth <= 0 => format!("No forcing move helps {mover}, so {AS_IT_STANDS}."),
        (NodeType::All, _) => format!("No move that was searched here beats what {mover} already has elsewhere."),
        _ => "No move is left to search.".into(),
    }
}

fn game_over(node: &TraceNode, root: &Position, mover: &str) -> String {
    match outcome(node, root) {
        Some(end) if end.winner.is_some() => format!("{mover} has lost: {}.", end.reason),
        Some(end) => format!("The game is drawn: {}.", end.reason),
        // A position's text has no past, and an outside engine may have rules of its own.
        None => match node.score.mate() {
            Some(1..) => format!("{mover} has won."),
            Some(_) => format!("{mover} has lost."),
            None => "The engine counts this as a draw, as it does when a position repeats.".into(),
        },
    }
}

pub(super) fn cut_moves(node: &TraceNode) -> Vec<CutMoves> {
    let mut groups: Vec<CutMoves> = Vec::new();
    let otherwise = match node.reason {
        Reason::CutBy(technique) => technique.name(),
        Reason::StandPat => "standing pat",
        _ => "alpha-beta",
    };
    for (name, technique) in &node.unsearched {
        let by = technique.map_or(otherwise, |technique| technique.name());
        match groups.iter_mut().find(|group| group.by == by) {
            Some(group) => group.moves.push(name.clone()),
            None => groups.push(CutMoves { by: by.into(), moves: vec![name.clone()] }),
        }
    }
    groups
}
