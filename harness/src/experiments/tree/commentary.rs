//! Who moves at a node, why it is searched as it is, and how the game ends there.

use plybench_engines::search::{Reason, Technique};
use plybench_engines::{Arrival, Attempt, TraceNode};
use plybench_positions::{Outcome, Position, Side};
use plybench_reports::format::plies;

/// The side to move, and the other.
pub(crate) fn sides(position: &Position) -> [&'static str; 2] {
    [position.side_to_move(), position.side_to_move().opponent()].map(Side::name)
}

pub(super) fn sides_at(node: &TraceNode, root: &Position) -> [&'static str; 2] {
    let [first, second] = sides(root);
    if node.ply.is_multiple_of(2) { [first, second] } else { [second, first] }
}

pub(super) fn outcome(node: &TraceNode, root: &Position) -> Option<Outcome> {
    // Mate distance pruning ends a node before the search has seen whether the game is over there.
    let may_be_over = matches!(node.reason, Reason::GameOver | Reason::CutBy(Technique::MateDistance));
    may_be_over.then(|| Position::parse(root.game(), &node.position).ok()?.outcome())?
}

pub(super) fn purpose(node: &TraceNode, root: &Position) -> Option<String> {
    if let Some(technique) = node.probe_of {
        return Some(format!("This is a cheap trial search, whose result {} will act on.", technique.name()));
    }
    Some(match node.arrival {
        Arrival::Verification => "The same position is searched without a pass, to confirm the null move cut.".into(),
        Arrival::NullMove { reduction } => format!(
            "This is a null move: a trial, {} shallower than after a real move. If {} does well even without moving, \
             a real move should too.",
            plies(reduction),
            sides_at(node, root)[1],
        ),
        Arrival::Move { number, reduction: reduction @ 1.., .. } => reduced(node.reduced_by, number, reduction),
        Arrival::Move { attempt: Attempt::FullDepth, .. } => {
            "Its reduced search made the move look like the best so far, which only full depth can confirm.".into()
        }
        Arrival::Move { attempt: Attempt::FullWindow, .. } => {
            "The null window showed that the move is the best so far, but not by how much.".into()
        }
        Arrival::Move { .. } | Arrival::Root => return None,
    })
}

fn reduced(by: Option<Technique>, number: u32, reduction: i32) -> String {
    let why = match by {
        Some(Technique::Lmr) => "and moves that late are seldom best (late move reductions)".into(),
        Some(technique) => format!("and the engine gives the reason “{}”", technique.name()),
        None => "and the engine gives no reason".to_owned(),
    };
    format!("It is reduced: searched {} less deep. It is move {number} in the order, {why}.", plies(reduction))
}
