//! The page that steps through a tree. `steps.js` documents the data that it is given.

use serde_json::json;

use super::Outline;
use super::values::WIN;
use crate::figure::Figure;
use crate::format;
use crate::page::{Page, Section};

impl Outline<'_> {
    pub(super) fn page(&self, title: String, figure: Figure) -> Page {
        let values: Vec<_> = self.tree.nodes.iter().map(|node| self.tree.values(node)).collect();
        let view = json!({
            "sides": [self.side(0), self.side(1)],
            "scoresFor": self.view.scores_for,
            "win": WIN,
            "values": values,
            "techniques": self.tree.techniques,
        });
        Page::new(title)
            .wide()
            .lead(self.finding())
            .section(Section::new("").markup(include_str!("explorer.html")).note(self.kept()))
            .section(guide())
            .section(Section::new("The top of the tree").figure(figure))
            .data("tree", self.tree)
            .data("tree-view", &view)
            .stepping()
            .style(include_str!("explorer.css"))
            .script(include_str!("steps.js"))
            .script(include_str!("story.js"))
            .script(include_str!("outline.js"))
            .script(include_str!("explorer.js"))
    }

    fn kept(&self) -> String {
        let kept = self.tree.nodes.len() as u64;
        match self.tree.searched().saturating_sub(kept) {
            0 => "Every node is here.".to_owned(),
            folded => format!(
                "{} nodes are here. The other {} are folded, which means that they were searched but not kept: deep \
                 ones off the expected line, and late moves. Raise --keep or lower --depth to step through more.",
                format::count(kept),
                format::count(folded)
            ),
        }
    }
}

fn guide() -> Section {
    Section::new("How to read it")
        .prose(
            "The search tries each move, each reply to it, and so on. Every position that it enters is a node, and is \
             given a window, from alpha (α) to beta (β). A score outside the window cannot change the choice of move, \
             since one side already has something better. As moves return their scores, the window narrows. Once \
             alpha reaches beta, the node's other moves cannot matter, and are cut.",
        )
        .facts([
            (
                "Scores",
                "Higher is better, and in chess a pawn is about 100. Engines score each node for its side to move, so \
                 a move negates the score and swaps the ends of the window (negamax). Textbooks often give all scores \
                 for one side, which raises alpha while the other lowers beta (minimax). The search is the same.",
            ),
            ("≥ 35, ≤ 35", "A bound. The search stopped as soon as it knew that the score lies outside the window."),
            (
                "#2, #-2, won, lost",
                "A forced win or loss in 2 moves, counted from that node. Won and lost stand for a game that has \
                 ended at the node, or sooner in another line.",
            ),
            (
                "no quicker",
                "A win is already known that is at least as quick as any from here (mate distance pruning).",
            ),
            (
                "PV, Cut, All",
                "How a node turned out for its side to move: inside the window, so good that the opponent will avoid \
                 it, or no better than what that side has elsewhere.",
            ),
        ])
}
