//! A tree as JSON, which can say more of a node than [`TreeNode`] has fields for.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::{SearchTree, TreeNode};

/// What is known of a tree beyond its nodes' fields.
#[derive(Clone, Debug, Default)]
pub struct Commentary {
    /// For each node.
    pub nodes: Vec<Remarks>,
    /// What the techniques that skip moves do, by their names.
    pub techniques: BTreeMap<&'static str, &'static str>,
}

/// Further keys of one node.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remarks {
    /// The key of the technique that cut it, where that has no [`Ending`](super::Ending) of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<&'static str>,
    /// Why it is reduced, searched again, or only a trial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    /// The rule that ends the game there, such as `checkmate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<&'static str>,
}

#[derive(Serialize)]
pub(super) struct Tree<'a> {
    game: &'a str,
    engine: &'a str,
    id: &'a str,
    depth: u32,
    nodes: Vec<Node<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Node<'a> {
    Plain(&'a TreeNode),
    Remarked {
        #[serde(flatten)]
        node: &'a TreeNode,
        #[serde(flatten)]
        remarks: &'a Remarks,
    },
    Named(Value),
}

impl<'a> Tree<'a> {
    pub(super) fn new(tree: &'a SearchTree, commentary: &'a Commentary) -> Self {
        let SearchTree { game, engine, id, depth, nodes } = tree;
        let nodes = nodes.iter().enumerate().map(|(at, node)| {
            let Some(remarks) = commentary.nodes.get(at) else { return Node::Plain(node) };
            let remarked = Node::Remarked { node, remarks };
            if remarks.technique.is_none() {
                return remarked;
            }
            let mut named = json!(remarked);
            named["ending"] = json!("technique");
            Node::Named(named)
        });
        Self { game, engine, id, depth: *depth, nodes: nodes.collect() }
    }
}
