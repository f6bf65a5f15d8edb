//! The words of an outline: in its boxes, beside them, and around the picture.

use super::selection::Branch;
use super::values::{Values, text};
use super::{Ending, Outline, TreeNode};
use crate::format;

pub(super) struct Label {
    pub(super) name: String,
    /// Its type, after its place in the order if the picture keeps that.
    pub(super) kind: String,
    pub(super) alpha: String,
    pub(super) beta: String,
    pub(super) score: String,
}

impl Label {
    /// From the top of an upright box.
    pub(super) fn lines(self) -> [String; 5] {
        [self.name, self.kind, format!("α {}", self.alpha), format!("β {}", self.beta), self.score]
    }
}

impl Outline<'_> {
    pub(super) fn label(&self, node: &TreeNode) -> Label {
        let values = self.values(node);
        let place = node.number.filter(|_| self.view.keeps_order).map(|number| ordinal(number) + ", ");
        Label {
            name: node.name.clone(),
            kind: place.unwrap_or_default() + node.kind.name(),
            alpha: text(values.alpha, node.ply),
            beta: text(values.beta, node.ply),
            score: match (node.ending, text(values.score, node.ply)) {
                (Ending::MateDistance, _) => "no quicker".into(),
                (Ending::GameOver, over) if is_over(&over) => over,
                _ => values.score_text(node.ply),
            },
        }
    }

    /// The lines that head a ply: its number, who moves, and what that side wants of one side's score.
    pub(super) fn ply_heading(&self, ply: usize) -> Vec<String> {
        let mover = self.view.sides.into_iter().flat_map(|sides| [sides[ply % 2], "to move"]);
        let aim = self.view.scores_for.map(|side| if side == ply % 2 { "(max)" } else { "(min)" });
        [format!("ply {ply}")].into_iter().chain(mover.chain(aim).map(str::to_owned)).collect()
    }

    /// The size of the search and what it found, in a sentence.
    pub fn summary(&self) -> String {
        let whose = self.view.scores_for.map(|side| format!(" for {}", self.side(side)));
        format!(
            "{} searches {} at depth {}. Its score is {}{}, with the line {}.",
            self.tree.engine,
            format::counted(self.tree.searched() as usize, "node"),
            self.tree.depth,
            self.values(self.root.node).score_text(0),
            whose.unwrap_or_default(),
            self.tree.principal_variation().join(" "),
        )
    }

    /// What the search chose, and what that took.
    pub(super) fn finding(&self) -> String {
        let (tree, line) = (self.tree, self.tree.principal_variation());
        let side = self.side(self.view.scores_for.unwrap_or(0));
        let expected = (line.len() > 1).then(|| format!(" It expects the line {}.", line.join(" ")));
        format!(
            "{} chooses {}, with a score of {} for {side}, after searching {} at depth {}.{}",
            tree.engine,
            line.first().unwrap_or(&"no move"),
            self.values(self.root.node).score_text(0),
            format::counted(tree.searched() as usize, "node"),
            tree.depth,
            expected.unwrap_or_default(),
        )
    }

    pub(super) fn reading(&self) -> String {
        let whose = match self.view.scores_for {
            Some(side) => format!("All values are for {}.", self.side(side)),
            None => "Values are for the side to move, so they change sign at each ply.".into(),
        };
        let values: Vec<_> = self.branches().flat_map(|it| self.label(it.node).lines().into_iter().skip(2)).collect();
        let marks = [
            ("#", " #2 is a win in 2 moves from that node, and #-2 a loss."),
            ("won lost", " Won and lost stand for a game that has ended at that node, or sooner in another line."),
            ("quicker", " “No quicker” ends a line that cannot win sooner than one that is known."),
        ];
        let occurs = |words: &str| words.split(' ').any(|word| values.iter().any(|value| value.contains(word)));
        let marks: String = marks.into_iter().filter(|(words, _)| occurs(words)).map(|(_, meaning)| meaning).collect();
        format!(
            "A box shows the window that its search starts with, from α to β, and the score that it returns. Only \
             scores inside the window matter, so others may be bounds (≥, ≤). {whose}{marks}"
        )
    }

    /// The side that moves at the root is 0, and the other 1.
    pub(super) fn side(&self, side: usize) -> &'static str {
        self.view.sides.unwrap_or(["the first player", "the second player"])[side]
    }

    fn values(&self, node: &TreeNode) -> Values {
        let values = self.tree.values(node);
        if self.view.scores_for.is_some_and(|side| side != node.ply % 2) { values.negated() } else { values }
    }
}

impl Branch<'_> {
    /// `R=2` for a move reduced by two plies, and `R=2↻` if it then had to be searched in full.
    pub(super) fn reduction_mark(&self) -> Option<String> {
        let again = if self.node.reduction == 0 { "↻" } else { "" };
        (self.reduction > 0).then(|| format!("R={}{again}", self.reduction))
    }

    /// The count of what is folded under it, with the word that keeps the count from being read as a score.
    pub(super) fn folded_mark(&self) -> Option<[String; 2]> {
        let below = |nodes| [format::compact(nodes as f64), if nodes == 1 { "node" } else { "nodes" }.into()];
        self.nodes_below().map(below).or((self.hidden > 0).then(|| [self.hidden.to_string(), "more".into()]))
    }
}

fn is_over(value: &str) -> bool {
    matches!(value, "won" | "lost")
}

fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}
