//! A search tree as a figure, a Graphviz file, JSON and a page to explore.

mod graphviz;
mod label;
mod page;
mod picture;
mod selection;
mod sideways;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;

pub use selection::Outline;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use values::from_node;

use crate::figure::Heading;
use crate::{Output, WriteError};

const FORMAT: u32 = 1;

/// The tree of one iteration of a search, or as much of it as was kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SearchTree {
    /// As in `--game`.
    pub game: String,
    /// The engine's name.
    pub engine: String,
    /// The position's name.
    pub id: String,
    /// The iteration's depth.
    pub depth: u32,
    /// The root, then each node after its parent. Nodes refer to each other by their places here.
    pub nodes: Vec<TreeNode>,
    /// What the techniques that skip moves do, by their names.
    #[serde(skip)]
    pub techniques: BTreeMap<&'static str, &'static str>,
}

/// One node. Its window and score are for its side to move: numbers, or a mate such as `#3`, counted from the root.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TreeNode {
    /// How it was reached.
    pub via: Via,
    /// The move that leads here, as result files spell it.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// That move as people write it, or a word for a step that is no move.
    pub name: String,
    /// The move's place among those tried, from 1.
    pub number: Option<u32>,
    /// The plies taken off its depth.
    pub reduction: i32,
    /// Why its move is searched once more, if it is.
    pub repeat: Option<String>,
    /// Whether its move was searched again afterwards.
    pub superseded: bool,
    /// A FEN, or Connect6's turns.
    pub position: String,
    /// Its distance from the root.
    pub ply: usize,
    /// The plies left.
    pub depth: i32,
    /// The lower end of its window; null if there is none.
    pub alpha: Value,
    /// The upper end of its window; null if there is none.
    pub beta: Value,
    /// What it returned.
    pub score: Value,
    /// Its type if moves were ordered perfectly.
    pub expected: NodeKind,
    /// The type that it turned out to be.
    #[serde(rename = "type")]
    pub kind: NodeKind,
    /// Why it returned.
    pub ending: Ending,
    /// The same in a sentence.
    pub reason: String,
    /// Whether it lies on the principal variation.
    pub principal: bool,
    /// The nodes searched at and below it, kept or not.
    pub searched: u64,
    /// Its kept children, in the order searched.
    pub children: Vec<usize>,
    /// The one of them that its score comes from.
    pub best: Option<usize>,
    /// How many more children were searched, but not kept.
    pub folded: usize,
    /// The moves that it never searched.
    pub cut: Vec<CutMoves>,
    /// The key of the technique, if its ending is [`Ending::Technique`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
    /// Why it is reduced, searched again, or only a trial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    /// The rule that ends the game there, such as `checkmate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
}

/// Moves that were not searched, all for one reason.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CutMoves {
    /// The technique, such as `null move`.
    pub by: String,
    /// The moves as people write them.
    pub moves: Vec<String>,
}

/// How a node was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// It is the root.
    #[default]
    Root,
    /// By a move.
    Move,
    /// By a pass.
    NullMove,
    /// It is its parent's position, searched to confirm a null move cut.
    Verification,
}

/// The node types of Knuth and Moore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeKind {
    /// Its score lies inside its window.
    #[default]
    #[serde(rename = "PV")]
    Pv,
    /// Its score reaches beta.
    Cut,
    /// Its score does not pass alpha.
    All,
}

/// Why a node returned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// No move reached beta.
    #[default]
    Exhausted,
    /// A move reached beta.
    Cutoff,
    /// A pass held beta.
    NullMove,
    /// The table answered.
    Table,
    /// The static value was far above beta.
    ReverseFutility,
    /// A technique cut it that has no ending of its own.
    Technique,
    /// In quiescence, the static value reached beta.
    StandPat,
    /// A shorter mate is known.
    MateDistance,
    /// The static value was taken.
    Horizon,
    /// The game is over.
    GameOver,
}

impl SearchTree {
    /// The names of the moves of the principal variation.
    pub fn principal_variation(&self) -> Vec<&str> {
        self.nodes.iter().skip(1).filter(|node| node.principal).map(|node| node.name.as_str()).collect()
    }

    /// The nodes that the iteration searched.
    pub fn searched(&self) -> u64 {
        self.nodes.first().map_or(0, |root| root.searched)
    }
}

impl Outline<'_> {
    /// Writes itself as `tree.svg`, `tree.png` and `tree.dot`, and its whole tree as `tree.json` and `tree.html`.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        output.versioned_json("tree.json", FORMAT, self.tree)?;
        output.write("tree.dot", self.to_graphviz())?;

        let title = format!("The search tree of {}", self.tree.id);
        let figure = self.figure("tree", Heading::new(&title).subtitle(self.finding()));
        output.figure("", &figure)?;
        output.page("tree.html", self.page(title, figure).without_figure_files())
    }
}

impl TreeNode {
    fn cut_moves(&self) -> impl Iterator<Item = &String> {
        self.cut.iter().flat_map(|cut| &cut.moves)
    }
}
