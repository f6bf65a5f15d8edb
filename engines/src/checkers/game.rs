//! A checkers position under search. A capture that is due counts as check: the mover can neither stand pat nor pass.

use plybench_positions::Side;
use plybench_positions::checkers::{Board, Move, Position};

use super::evaluation::{self, View};
use super::settings::CheckersSettings;
use crate::search::{Candidate, Game, GameEnd, Stage};

#[derive(Clone, Copy)]
struct State {
    board: Board,
    must_capture: bool,
    /// Plies since the last capture, move of a man or pass: no board before that can come again.
    quiet_plies: usize,
}

impl State {
    #[inline(always)]
    fn new(board: Board, quiet_plies: usize) -> Self {
        Self { board, must_capture: board.must_capture(), quiet_plies }
    }
}

pub(crate) struct CheckersGame {
    current: State,
    /// The states that `undo` goes back to, after those before the root that can still come again.
    earlier: Vec<State>,
    before_root: usize,
    twofold_is_draw: bool,
    settings: CheckersSettings,
}

impl CheckersGame {
    pub(crate) fn new(position: &Position, twofold_is_draw: bool, settings: &CheckersSettings) -> Self {
        let earlier: Vec<_> =
            position.repeatable().iter().zip(0..).map(|(&board, plies)| State::new(board, plies)).collect();
        let current = State::new(*position.board(), earlier.len());
        Self { current, before_root: earlier.len(), earlier, twofold_is_draw, settings: settings.clone() }
    }

    #[inline(always)]
    fn go_to(&mut self, board: Board, quiet_plies: usize) {
        self.earlier.push(std::mem::replace(&mut self.current, State::new(board, quiet_plies)));
    }

    /// A board that came back once inside the search can be forced back again, so one repeat may do.
    #[inline(always)]
    fn is_repetition(&self) -> bool {
        let places = (4..self.current.quiet_plies + 1).step_by(2).map(|plies| self.earlier.len() - plies);
        let mut repeats = places.filter(|&place| self.earlier[place].board == self.current.board);
        repeats
            .next()
            .is_some_and(|place| (self.twofold_is_draw && place > self.before_root) || repeats.next().is_some())
    }

    #[inline(always)]
    fn crowns(&self, played: Move) -> bool {
        let board = &self.current.board;
        board.kings() & 1 << played.origin() == 0
            && Board::crowning_row(board.side_to_move()) & 1 << played.target() != 0
    }
}

impl Game for CheckersGame {
    type Move = Move;

    /// For each side and origin: up or down, to an odd or an even bit.
    const HISTORY_SLOTS: usize = 2 * 64 * 4;

    #[inline(always)]
    fn key(&self) -> u64 {
        let board = &self.current.board;
        let turn = u64::from(board.side_to_move() == Side::White) << 63;
        [board.pieces(Side::Black) | turn, board.pieces(Side::White), board.kings()]
            .into_iter()
            .fold(0, |key, part| mix(key ^ part))
    }

    fn moves(&mut self) -> Vec<Move> {
        self.current.board.moves()
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let State { board, quiet_plies, .. } = self.current;
        self.go_to(board.after(played), if board.is_reversible(played) { quiet_plies + 1 } else { 0 });
    }

    #[inline(always)]
    fn pass(&mut self) -> bool {
        self.go_to(self.current.board.passed(), 0);
        true
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.current = self.earlier.pop().expect("only what was played is taken back");
    }

    #[inline(always)]
    fn game_end(&self) -> Option<GameEnd> {
        if !self.current.board.can_move() {
            return Some(GameEnd::Loss);
        }
        (self.current.quiet_plies >= Position::QUIET_PLIES || self.is_repetition()).then_some(GameEnd::Draw)
    }

    #[inline(always)]
    fn evaluate(&mut self) -> i32 {
        evaluation::evaluate(&self.current.board, &self.settings)
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.current.must_capture
    }

    #[inline(always)]
    fn is_tactical(&self, played: Move) -> bool {
        played.is_capture() || self.crowns(played)
    }

    #[inline(always)]
    fn generate(&mut self, stage: Stage, list: &mut Vec<Candidate>) {
        let board = &self.current.board;
        board.for_each_move(|legal, captured| {
            if stage == Stage::All || self.is_tactical(legal) == (stage == Stage::Tactical) {
                let gain =
                    2 * captured.count_ones() + (captured & board.kings()).count_ones() + u32::from(self.crowns(legal));
                list.push(Candidate::new(legal, gain as i32));
            }
        });
    }

    #[inline(always)]
    fn is_legal(&mut self, played: Move) -> bool {
        self.current.board.is_legal(played)
    }

    #[inline(always)]
    fn history_slot(&self, played: Move) -> usize {
        let (origin, target) = (usize::from(played.origin()), usize::from(played.target()));
        let side = usize::from(self.current.board.side_to_move() == Side::White);
        ((side * 64 + origin) * 2 + usize::from(target > origin)) * 2 + target % 2
    }

    #[inline(always)]
    fn gives_check(&self, played: Move) -> bool {
        self.current.board.after(played).must_capture()
    }

    #[inline(always)]
    fn zugzwang_is_likely(&self) -> bool {
        let board = &self.current.board;
        View::of(board, board.side_to_move()).safe_steps() < self.settings.safe_steps
    }
}

/// The last step of SplitMix64, in which each bit changes about half of the result.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
