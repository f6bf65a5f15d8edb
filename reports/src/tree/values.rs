//! A node's window and score as numbers that can be compared and negated, and as text.

use serde::Serialize;
use serde_json::Value;

use super::{Ending, NodeKind, SearchTree, TreeNode};
use crate::format;

/// A win `n` plies below the root is `WIN - n`, which is beyond every other score.
pub(super) const WIN: f64 = 1e10;
/// No search has a longer line.
const LONGEST_LINE: usize = 256;

/// In JSON an open end of the window is null.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Values {
    pub(super) alpha: f64,
    pub(super) beta: f64,
    pub(super) score: f64,
    /// 1 if the true score may be higher, -1 if it may be lower, and 0 if it is exact.
    doubt: i8,
}

impl SearchTree {
    /// The values of a node for its side to move.
    pub(super) fn values(&self, node: &TreeNode) -> Values {
        // `#0` has lost its sign, which the rest of the node gives back.
        let score = number(&node.score, node.ply, self.is_winning(node)).unwrap_or_default();
        let alpha =
            number(&node.alpha, node.ply, node.kind == NodeKind::All && score > -WIN).unwrap_or(f64::NEG_INFINITY);
        let beta = number(&node.beta, node.ply, node.kind != NodeKind::Cut || score >= WIN).unwrap_or(f64::INFINITY);
        let (alpha, beta) = if alpha == beta && is_mate(alpha) { null_window(alpha) } else { (alpha, beta) };
        let (score, doubt) = match node.kind {
            NodeKind::Pv => (score, 0),
            NodeKind::Cut => (score.max(beta), 1),
            NodeKind::All => (score.min(alpha), -1),
        };
        // A leaf's value is exact even outside the window, unless its engine returned an end of the window instead.
        let is_exact = matches!(node.ending, Ending::Horizon | Ending::GameOver) && score != alpha && score != beta;
        Values { alpha, beta, score, doubt: if is_exact { 0 } else { doubt } }
    }

    /// For a node whose score is a mate, whether its side to move gives it.
    fn is_winning(&self, node: &TreeNode) -> bool {
        let line = std::iter::successors(Some(node), |above| self.nodes.get(above.best?));
        let (plies, end) = line.take(LONGEST_LINE).enumerate().last().unwrap_or((0, node));
        (end.kind == NodeKind::Cut && end.ending != Ending::GameOver) == plies.is_multiple_of(2)
    }
}

impl Values {
    /// The same for the other side.
    pub(super) fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, score: -self.score, doubt: -self.doubt }
    }

    /// `35`, `≥ 35` or `≤ 35`, at a node of this ply.
    pub(super) fn score_text(self, ply: usize) -> String {
        let relation = match self.doubt {
            0 => "",
            1.. => "≥ ",
            _ => "≤ ",
        };
        format!("{relation}{}", text(self.score, ply))
    }
}

/// A value as seen from a node of this ply, with a mate counted from there.
pub(super) fn text(value: f64, ply: usize) -> String {
    let moves = ((WIN - value.abs() - ply as f64) / 2.0).ceil();
    match is_mate(value) {
        false => format::fixed(value, 0),
        true if moves > 0.0 => format!("#{}", moves.copysign(value)),
        true => if value > 0.0 { "won" } else { "lost" }.into(),
    }
}

/// The same for a score in JSON, whose mates are counted from the root. `zero_wins` gives `#0` its sign.
pub(crate) fn from_node(value: &Value, ply: usize, zero_wins: bool) -> String {
    number(value, ply, zero_wins).map_or(format::UNKNOWN.into(), |value| text(value, ply))
}

fn is_mate(value: f64) -> bool {
    value.is_finite() && value.abs() > WIN / 2.0
}

/// Reads a number, or a mate in moves from the root.
fn number(value: &Value, ply: usize, zero_wins: bool) -> Option<f64> {
    let Some(mate) = value.as_str() else { return value.as_f64() };
    let moves: f64 = mate.strip_prefix('#')?.parse().ok()?;
    let wins = if moves == 0.0 { zero_wins } else { moves > 0.0 };
    // The side that moves at the root mates at odd plies.
    let plies = (2.0 * moves.abs() - f64::from(wins == ply.is_multiple_of(2))).max(0.0);
    Some(if wins { WIN - plies } else { plies - WIN })
}

/// Both ends of a null window can be a mate in as many moves. One of them then lies at a ply where its winner cannot
/// mate, and means the same as the next mate beyond it.
fn null_window(end: f64) -> (f64, f64) {
    let is_odd = (WIN - end.abs()) % 2.0 == 1.0;
    let other = end.signum() * (end.abs() + if is_odd { -2.0 } else { 2.0 });
    (end.min(other), end.max(other))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn shown(ply: usize, kind: NodeKind, [alpha, beta, score]: [Value; 3]) -> [String; 3] {
        let values = SearchTree::default().values(&TreeNode { ply, kind, alpha, beta, score, ..TreeNode::default() });
        [text(values.alpha, ply), text(values.beta, ply), values.score_text(ply)]
    }

    #[test]
    fn a_mate_is_counted_from_the_node() {
        let exact = |ply, score: &str| shown(ply, NodeKind::Pv, [Value::Null, Value::Null, json!(score)])[2].clone();
        assert_eq!([exact(0, "#2"), exact(1, "#-2"), exact(2, "#2"), exact(3, "#-2")], ["#2", "#-1", "#1", "lost"]);
        assert_eq!([exact(0, "#-2"), exact(1, "#2"), exact(3, "#2"), exact(4, "#-2")], ["#-2", "#2", "#1", "lost"]);
    }

    #[test]
    fn a_null_window_at_a_mate_has_two_ends() {
        // The root's side can mate at ply 5, and asks for better. Then the other side can at ply 4.
        assert_eq!(shown(2, NodeKind::All, [json!("#3"), json!("#2"), json!(7)]), ["#2", "#1", "≤ 7"]);
        assert_eq!(shown(1, NodeKind::All, [json!("#2"), json!("#2"), json!(7)]), ["#2", "#1", "≤ 7"]);
        assert_eq!(shown(1, NodeKind::Cut, [json!("#-2"), json!("#-2"), json!(7)]), ["#-1", "#-2", "≥ 7"]);
        assert_eq!(shown(1, NodeKind::Cut, [json!("#0"), json!("#-1"), json!(7)]), ["lost", "lost", "≥ 7"]);
    }
}
