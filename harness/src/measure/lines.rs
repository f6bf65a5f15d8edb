//! Lines of play for the board viewer, which knows no rules and is given every position.

use plybench_positions::{GameKind, Move, Position};
use plybench_reports::page::viewer::{GameNotation, LineNode, NamedMove};

/// A page holds about this many moves of lines. That takes some 5 MB.
pub(super) const MOST_MOVES: usize = 200_000;

pub(crate) fn viewed_game(game: GameKind) -> GameNotation {
    GameNotation {
        name: game.facts().name,
        notation: if game.facts().writes_position_as_moves { "turns" } else { "FEN" },
    }
}

pub(crate) fn named_move(position: &Position, played: Move) -> NamedMove {
    NamedMove { text: position.move_text(played), name: position.move_name(played) }
}

/// The lines from one position, as a tree: they share most of their moves.
pub(crate) struct Lines {
    pub(crate) nodes: Vec<LineNode>,
    /// Of each node.
    positions: Vec<Position>,
}

impl Lines {
    pub(crate) fn new(root: Position) -> Self {
        Self { nodes: vec![LineNode { position: root.text(), ..LineNode::default() }], positions: vec![root] }
    }

    /// A move from the root. One that is not legal keeps its spelling.
    pub(super) fn named(&self, text: &str) -> NamedMove {
        let root = &self.positions[0];
        let name = root.parse_move(text).map_or_else(|_| text.to_owned(), |played| root.move_name(played));
        NamedMove { text: text.to_owned(), name }
    }

    /// Adds the node that `played` leads to from `parent`, unless the move is illegal.
    pub(crate) fn play(&mut self, parent: usize, played: Move) -> Option<usize> {
        let before = &self.positions[parent];
        let mut after = before.clone();
        after.play(played).ok()?;
        let played = named_move(before, played);
        self.nodes.push(LineNode { parent, label: before.turn_label(), played, position: after.text() });
        self.positions.push(after);
        Some(self.nodes.len() - 1)
    }

    /// Adds a line with spaces between its moves. Returns its last node, and what of it cannot be played.
    pub(super) fn add(&mut self, line: &str) -> (usize, String) {
        let (mut end, moves) = (0, line.split_whitespace());
        for (at, text) in moves.clone().enumerate() {
            let known = (end + 1..self.nodes.len())
                .find(|&it| self.nodes[it].parent == end && self.nodes[it].played.text == text);
            match known.or_else(|| self.play(end, self.positions[end].parse_move(text).ok()?)) {
                Some(next) => end = next,
                None => return (end, moves.skip(at).collect::<Vec<_>>().join(" ")),
            }
        }
        (end, String::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_share_their_start_and_stop_at_an_illegal_move() {
        let mut lines = Lines::new(Position::start(GameKind::Chess));
        let ends = ["e2e4 e7e5", "e2e4 c7c5 g1f3", "e2e4", "e2e4 e2e4 a7a6", ""].map(|line| lines.add(line));
        assert_eq!(ends.each_ref().map(|(end, _)| *end), [2, 4, 1, 1, 0]);
        assert_eq!(ends[3].1, "e2e4 a7a6");
        let LineNode { parent, label, played, position } = &lines.nodes[4];
        assert_eq!((*parent, label.as_str(), played.name.as_str()), (3, "2.", "Nf3"));
        assert_eq!(position, "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    }
}
