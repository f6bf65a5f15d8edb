//! Chooses the part of a tree that fits in a picture.

use std::collections::HashSet;
use std::ptr;

use super::{Ending, NodeKind, SearchTree, TreeNode, Via};
use crate::figure::Color;
use crate::format;

/// About as many nodes as can be read side by side on a screen.
const READABLE_COLUMNS: usize = 27;
/// Past this, a picture is not drawn deeper even on request.
const MOST_COLUMNS: usize = 400;
const MOST_PLIES: usize = 40;
const USUAL_PLIES: usize = 8;

pub(super) const LINE_COLOR: Color = Color(0x00, 0x72, 0xb2);
pub(super) const NULL_COLOR: Color = Color(0x88, 0x22, 0x55);
pub(super) const REDUCED_COLOR: Color = Color(0x00, 0x85, 0x61);

/// The top of a [`SearchTree`], with a few moves at each node. At first the principal variation is on the left.
#[derive(Clone)]
pub struct Outline<'a> {
    pub(super) tree: &'a SearchTree,
    pub(super) root: Branch<'a>,
    pub(super) view: View,
    pub(super) width: usize,
    plies: usize,
}

/// How an outline is presented. Of the sides, the one that moves at the root comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct View {
    pub(super) keeps_order: bool,
    pub(super) sides: Option<[&'static str; 2]>,
    /// The side that all values are for, unless each is for its node's side to move.
    pub(super) scores_for: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Branch<'a> {
    pub(super) node: &'a TreeNode,
    pub(super) children: Vec<Branch<'a>>,
    /// The plies by which its move was reduced, in this search of it or in one before.
    pub(super) reduction: i32,
    /// Searches from it that are not shown. At the bottom of the picture there are only nodes to count.
    pub(super) hidden: usize,
    /// The cut moves to draw.
    pub(super) stubs: usize,
}

impl SearchTree {
    /// The top `plies` with `width` moves a node, or as many plies as stay readable. `None` for a tree with no root.
    pub fn outline(&self, width: usize, plies: Option<usize>) -> Option<Outline<'_>> {
        self.nodes.first()?;
        let (deepest, most_columns) = match plies {
            Some(plies) => (plies.min(MOST_PLIES), MOST_COLUMNS),
            None => ((self.depth as usize).min(USUAL_PLIES), READABLE_COLUMNS),
        };
        let outline = |plies| self.outline_exactly(width.max(1), plies);
        let deeper = (2..=deepest).map(outline).take_while(|outline| {
            outline.root.columns() <= most_columns && outline.branches().any(|shown| shown.node.ply == outline.plies)
        });
        Some(deeper.last().unwrap_or_else(|| outline(1)))
    }

    /// The tree must have a root.
    pub(super) fn outline_exactly(&self, width: usize, plies: usize) -> Outline<'_> {
        Outline { tree: self, root: self.branch(&self.nodes[0], 0, width, plies), view: View::default(), width, plies }
    }

    fn branch<'a>(&'a self, node: &'a TreeNode, reduction: i32, width: usize, plies: usize) -> Branch<'a> {
        let mut branch = Branch { node, children: Vec::new(), reduction, hidden: 0, stubs: 0 };
        if plies == 0 || node.via == Via::NullMove {
            return branch;
        }
        let chosen = self.choose(node, width);
        let moves = chosen.iter().filter(|(child, _)| child.via == Via::Move).count();
        branch.hidden = node.children.len() + node.folded - chosen.len();
        branch.stubs = width.saturating_sub(moves).clamp(1, 3).min(node.cut_moves().count());
        branch.children = chosen.into_iter().map(|(child, by)| self.branch(child, by, width, plies - 1)).collect();
        branch
    }

    /// The best move, the first reduced one, and then the earliest, each with its reduction.
    fn choose(&self, node: &TreeNode, width: usize) -> Vec<(&TreeNode, i32)> {
        let children = || node.children.iter().filter_map(|&id| Some((id, self.nodes.get(id)?)));
        let counts = |child: &TreeNode| match child.via {
            Via::NullMove => node.ending == Ending::NullMove,
            via => via == Via::Move && !child.superseded,
        };
        let reduction = |child: &TreeNode| {
            let attempts = children().filter(|(_, other)| other.via == Via::Move && other.number == child.number);
            attempts.map(|(_, attempt)| attempt.reduction).max().unwrap_or(0)
        };
        let mut chosen: Vec<_> =
            children().filter(|(_, child)| counts(child)).map(|(id, child)| (id, child, reduction(child))).collect();
        let first_reduced = chosen.iter().find(|(.., by)| *by > 0).map(|(id, ..)| *id);
        chosen.sort_by_key(|&(id, ..)| (node.best != Some(id), first_reduced != Some(id), id));
        chosen.truncate(width);
        chosen.sort_by_key(|&(id, child, _)| (!child.principal, id));
        chosen.into_iter().map(|(_, child, by)| (child, by)).collect()
    }
}

impl Outline<'_> {
    /// Puts every node's moves in the order searched, and numbers them.
    #[must_use]
    pub fn in_search_order(mut self) -> Self {
        self.root.sort_by_number();
        self.view.keeps_order = true;
        self
    }

    /// Names the sides, first the one that moves at the root. If `scores_for` is one of them, all values are for it.
    #[must_use]
    pub fn with_sides(mut self, sides: [&'static str; 2], scores_for: Option<&str>) -> Self {
        self.view.sides = Some(sides);
        self.view.scores_for = sides.iter().position(|&side| Some(side) == scores_for);
        self
    }

    pub(super) fn viewed(self, view: View) -> Self {
        Self { view, ..if view.keeps_order { self.in_search_order() } else { self } }
    }

    /// How many plies it shows.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// How many null move cuts it shows.
    pub fn null_move_cuts(&self) -> usize {
        self.branches().filter(|branch| branch.node.ending == Ending::NullMove).count()
    }

    /// How many reduced moves it shows at nodes of this type.
    pub fn reductions_at(&self, kind: NodeKind) -> usize {
        let moves = self.branches().filter(|branch| branch.node.kind == kind).flat_map(|branch| &branch.children);
        moves.filter(|child| child.reduction > 0).count()
    }

    /// What it shows and what it folds, in a sentence.
    pub fn folding(&self) -> String {
        let shown = self.branches().count() as u64;
        format!(
            "{} of {} are drawn, to ply {} with at most {} a node. The other {} are folded: searched, but not drawn.",
            format::count(shown),
            format::counted(self.tree.searched() as usize, "node"),
            self.plies,
            format::counted(self.width, "move"),
            format::count(self.tree.searched().saturating_sub(shown)),
        )
    }

    /// The least tree that gives this outline and the same principal variation.
    pub fn to_tree(&self) -> SearchTree {
        let all = &self.tree.nodes;
        let mut needed: HashSet<*const TreeNode> = self.branches().map(|shown| ptr::from_ref(shown.node)).collect();
        needed.extend(all.iter().filter(|node| node.principal).map(ptr::from_ref));
        for branch in self.branches() {
            // Only its earlier attempt tells that a move was first reduced.
            let is_shown = |child: &&TreeNode| branch.children.iter().any(|shown| shown.node.number == child.number);
            let children = branch.node.children.iter().filter_map(|&id| all.get(id));
            needed.extend(children.filter(|child| child.superseded).filter(is_shown).map(ptr::from_ref));
        }
        let kept: Vec<usize> = (0..all.len()).filter(|&id| needed.contains(&ptr::from_ref(&all[id]))).collect();
        let renumbered = |id: &usize| kept.binary_search(id).ok();
        let nodes = kept.iter().map(|&id| {
            let node = &all[id];
            let children: Vec<usize> = node.children.iter().filter_map(renumbered).collect();
            let folded = node.folded + node.children.len() - children.len();
            let best = node.best.as_ref().and_then(renumbered);
            TreeNode { children, folded, best, purpose: None, outcome: None, ..node.clone() }
        });
        SearchTree { nodes: nodes.collect(), ..self.tree.clone() }
    }

    pub(super) fn branches(&self) -> impl Iterator<Item = &Branch<'_>> {
        let mut waiting = vec![&self.root];
        std::iter::from_fn(move || waiting.pop().inspect(|branch| waiting.extend(branch.children.iter().rev())))
    }
}

impl Branch<'_> {
    fn columns(&self) -> usize {
        self.children.iter().map(Self::columns).sum::<usize>().max(1)
    }

    /// A pass has no number, and is tried before the moves.
    fn sort_by_number(&mut self) {
        self.children.sort_by_key(|child| child.node.number);
        self.children.iter_mut().for_each(Self::sort_by_number);
    }

    /// The nodes below one whose children are all left out.
    pub(super) fn nodes_below(&self) -> Option<u64> {
        (self.children.is_empty() && self.hidden == 0 && self.node.searched > 1).then(|| self.node.searched - 1)
    }

    pub(super) fn edge(&self) -> (Color, f64) {
        match () {
            () if self.node.principal => (LINE_COLOR, 3.0),
            () if self.node.via == Via::NullMove => (NULL_COLOR, 1.8),
            () if self.reduction > 0 => (REDUCED_COLOR, 1.8),
            () => (Color::MUTED, 1.1),
        }
    }
}

impl NodeKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pv => "PV",
            Self::Cut => "Cut",
            Self::All => "All",
        }
    }

    pub(crate) fn color(self) -> Color {
        match self {
            Self::Pv => LINE_COLOR,
            Self::Cut => Color(0xf9, 0xcf, 0x9a),
            Self::All => Color(0xe1, 0xe6, 0xec),
        }
    }
}
