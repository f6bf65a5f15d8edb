//! Search trees, put into words for the reports.

mod commentary;
mod reasons;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};
use plybench_engines::search::{Reason, Technique};
use plybench_engines::{Arrival, Attempt, Limits, NodeType, Score, Spec, Trace, TraceFile, TraceNode};
use plybench_positions::{GameKind, Position};
use plybench_reports::tree::{Ending, NodeKind, SearchTree, TreeNode, Via};
use serde_json::Value;

pub(crate) use commentary::sides;

use crate::runner::Interrupted;

/// Searches the position called `id`, and keeps at most `most_nodes` of the last completed iteration.
pub(crate) fn of_search(
    spec: &Spec,
    position: &Position,
    id: &str,
    limits: &Limits,
    most_nodes: usize,
    stop: &AtomicBool,
) -> Result<(SearchTree, Trace)> {
    let kept = Trace::of(spec, position, limits, most_nodes, stop)?;
    match kept.analysis.best_move {
        _ if !kept.nodes.is_empty() => Ok((in_words(&kept, position, spec.name(), id), kept)),
        None => bail!("the game is over in {id}, so there is nothing to search"),
        Some(_) if stop.load(Ordering::Relaxed) => bail!(Interrupted),
        Some(_) => bail!("the search ended within its first iteration; allow more --nodes or --time"),
    }
}

/// The same for the search with this index in a saved trace file, and the position that it searched.
pub(crate) fn of_trace_file(
    path: &Path,
    game: GameKind,
    index: usize,
    most_nodes: usize,
    stop: &AtomicBool,
) -> Result<(SearchTree, Trace, Position)> {
    let read = TraceFile::new(path, game, stop).tree(index, most_nodes);
    ensure!(!stop.load(Ordering::Relaxed), Interrupted);
    let ((position, kept), name) = (read?, path.file_name().unwrap_or_default().to_string_lossy());
    ensure!(!kept.nodes.is_empty(), "search {} of {} completed no iteration", index + 1, path.display());
    Ok((in_words(&kept, &position, &name, &position.text()), kept, position))
}

fn in_words(kept: &Trace, position: &Position, engine: &str, id: &str) -> SearchTree {
    let skippers = kept.nodes.iter().flat_map(|node| {
        node.unsearched
            .iter()
            .filter_map(|&(_, by)| by)
            .filter(move |&technique| node.reason != Reason::CutBy(technique))
    });
    SearchTree {
        game: position.game().to_string(),
        engine: engine.to_owned(),
        id: id.to_owned(),
        depth: kept.depth,
        nodes: kept.nodes.iter().map(|node| describe(node, &kept.nodes, position)).collect(),
        techniques: skippers.map(|technique| (technique.name(), technique.sentence())).collect(),
    }
}

fn describe(node: &TraceNode, all: &[TraceNode], root: &Position) -> TreeNode {
    let (ending, reason) = reasons::ending(node, all, root);
    let technique = match node.reason {
        Reason::CutBy(technique) if ending == Ending::Technique => Some(technique.key().into()),
        _ => None,
    };
    let plain = TreeNode {
        superseded: node.is_superseded,
        position: node.position.clone(),
        ply: node.ply,
        depth: node.depth,
        alpha: node.alpha.map_or(Value::Null, value),
        beta: node.beta.map_or(Value::Null, value),
        score: value(node.score),
        expected: kind(node.expected),
        kind: kind(node.actual),
        ending,
        reason,
        principal: node.is_principal,
        searched: node.searched,
        children: node.children.clone(),
        best: node.best_child,
        folded: node.folded,
        cut: reasons::cut_moves(node),
        technique,
        purpose: commentary::purpose(node, root),
        outcome: commentary::outcome(node, root).map(|end| end.reason.into()),
        ..TreeNode::default()
    };
    match node.arrival.clone() {
        Arrival::Root => TreeNode { name: "root".into(), ..plain },
        Arrival::Verification => {
            TreeNode { via: Via::Verification, name: node.probe_of.map_or("verify", Technique::key).into(), ..plain }
        }
        Arrival::NullMove { reduction } => TreeNode { via: Via::NullMove, name: "pass".into(), reduction, ..plain },
        Arrival::Move { text, name, number, reduction, attempt } => {
            let repeat = match attempt {
                Attempt::First => None,
                Attempt::FullDepth => Some("at full depth".into()),
                Attempt::FullWindow => Some("with the full window".into()),
            };
            let (name, number) = match node.probe_of {
                Some(technique) => (format!("{name} ({})", technique.key()), None),
                None => (name, Some(number)),
            };
            TreeNode { via: Via::Move, played: Some(text), name, number, reduction, repeat, ..plain }
        }
    }
}

pub(super) fn value(score: Score) -> Value {
    match score {
        Score::Cp(units) => units.into(),
        Score::Mate(_) => score.to_string().into(),
    }
}

fn kind(node_type: NodeType) -> NodeKind {
    match node_type {
        NodeType::Pv => NodeKind::Pv,
        NodeType::Cut => NodeKind::Cut,
        NodeType::All => NodeKind::All,
    }
}
