//! Searching forcing lines more deeply. Each extension makes the tree wider, so each has a limit.

use super::game::{Game, MoveCode, Stage};
use super::node::Outlook;
use super::observer::Observer;
use super::{Node, Search};

impl<G: Game, O: Observer<G>, const CLASSIC: bool> Search<'_, '_, G, O, CLASSIC> {
    /// A check has few answers, so looking past it is cheap, and it keeps a loss from hiding beyond the horizon.
    ///
    /// Most checks that give up a piece do nothing else, so far from the root they are not worth it.
    #[inline(always)]
    pub(super) fn may_extend_check(&self, node: &Node, code: MoveCode) -> bool {
        let settings = &self.memory.settings;
        self.uses().check_extension
            && ((node.ply as i32) < settings.losing_check_plies
                || !self.game.gives_check(code.unpack())
                || self.game.exchange_at_least(code.unpack(), 0))
    }

    /// A forced answer is no choice, so it costs no depth. Only near the root, or a series of checks might never end.
    #[inline(always)]
    pub(super) fn single_reply_extension(&mut self, node: &Node, outlook: &Outlook) -> i32 {
        const LAST_PLY: usize = 12;
        let applies = outlook.in_check && self.uses().single_reply && self.uses().check_extension;
        i32::from(applies && (1..=LAST_PLY).contains(&node.ply) && self.count_moves() == 1)
    }

    pub(super) fn count_moves(&mut self) -> usize {
        let mark = self.memory.moves.len();
        self.game.generate(Stage::All, &mut self.memory.moves);
        self.memory.moves.drain(mark..).len()
    }
}
