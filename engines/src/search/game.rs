//! What the search needs to know about a game.

use std::ops::RangeInclusive;

use plybench_positions::Move;

pub(crate) use super::candidate::Candidate;
use super::value::INFINITY;

/// A move packed into 16 bits. Each game chooses its own packing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveCode(pub(crate) u16);

impl MoveCode {
    /// No move. No game may use this code.
    pub(crate) const NONE: Self = Self(u16::MAX);
}

/// Which moves to generate. `Tactical` and `Quiet` together are exactly `All`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Every move, in the order of a search that does not sort.
    All,
    /// The moves that quiescence follows, and that are never reduced for coming late.
    Tactical,
    /// The rest.
    Quiet,
}

/// An end of the game that shows without generating moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Draw,
    /// The side to move has lost.
    Loss,
}

/// A two-player game that the search walks by playing and taking back moves.
///
/// Values are for the side to move, and stay within [`MAX_EVALUATION`](super::value::MAX_EVALUATION).
pub(crate) trait Game {
    /// The exclusive upper bound of [`history_slot`](Self::history_slot).
    const HISTORY_SLOTS: usize;

    /// A hash of the position, well mixed in all 64 bits.
    fn key(&self) -> u64;

    /// A cheap guess at the key after a move of `stage`, used only to fetch its table entry early.
    fn likely_key_after(&self, _code: MoveCode, _stage: Stage) -> Option<u64> {
        None
    }

    /// Plays a legal move.
    fn play(&mut self, code: MoveCode);

    /// Gives the turn away. Never called in check.
    fn pass(&mut self);

    /// Takes back the last [`play`](Self::play) or [`pass`](Self::pass).
    fn undo(&mut self);

    /// Asked at every node but the root. A node with no verdict and no moves is lost if in check, else drawn.
    fn verdict(&self) -> Option<Verdict>;

    /// The static value.
    fn evaluate(&mut self) -> i32;

    /// The least and the most that the static value can be, where that is much cheaper to find than the value.
    fn static_range(&self) -> RangeInclusive<i32> {
        -INFINITY..=INFINITY
    }

    /// Whether the mover must answer a threat to end the game, and so cannot stand pat or pass.
    fn in_check(&self) -> bool;

    /// Appends the moves of `stage`.
    fn generate(&mut self, stage: Stage, moves: &mut Vec<Candidate>);

    /// Whether `code`, which may come from any other position, is a move that [`Stage::All`] would give.
    fn is_legal(&mut self, code: MoveCode) -> bool;

    /// Whether a legal move belongs to [`Stage::Tactical`].
    fn is_tactical(&self, code: MoveCode) -> bool;

    /// Groups moves that count as the same move in different positions.
    fn history_slot(&self, code: MoveCode) -> usize;

    /// The move as the rest of plybench knows it; `None` in a game that only tests play.
    fn export(&self, code: MoveCode) -> Option<Move>;

    /// Whether the exchange that a move starts wins at least `threshold`.
    fn exchange_at_least(&self, _code: MoveCode, _threshold: i32) -> bool {
        true
    }

    /// Whether a move is seen to give check without playing it. It may miss some.
    fn gives_check(&self, _code: MoveCode) -> bool {
        false
    }

    /// How near the mover is to a sudden loss that the static value would understate; 0 if not at all.
    fn danger(&self) -> i32 {
        0
    }

    /// The opponent's [`danger`](Self::danger).
    fn pressure(&self) -> i32 {
        0
    }

    /// Whether a quiet move starts a threat that takes several moves to show, such as a pawn's run to promote.
    fn is_advance(&self, _code: MoveCode) -> bool {
        false
    }

    /// Whether the mover is short of harmless moves, so that passing proves nothing.
    fn zugzwang_is_likely(&self) -> bool {
        false
    }

    /// Whether a mover who is not in check has no move. Asked where the search will generate none.
    fn is_stalemate(&self) -> bool {
        false
    }
}
