//! A chess position under search: a stack of boards, each copied from the one before.

use std::ops::RangeInclusive;

use cozy_chess::{Color, Piece, Rank};
use plybench_positions::Move;
use plybench_positions::chess::Position;

use super::board::{Board, FIFTY_MOVES, Tables};
use super::evaluation::{self, Evaluator, Weights};
use super::moves::Packed;
use super::{exchange, generation, threats};
use crate::instructions::{Instructions, compiled_for};
use crate::search::game::{Candidate, Game, GameEnd, KnownGame, MoveCode, Stage, generated};
use crate::search::value::MAX_PLY;
use crate::settings::SearchSettings;

/// Room for the longest line, and a power of two so that indexing needs no bounds check.
const STACK: usize = (MAX_PLY + 2).next_power_of_two();

#[derive(Clone, Copy)]
#[repr(align(32))]
struct State {
    board: Board,
    /// Plies since the last capture, pawn move or pass: no position before that can come again.
    reversible_plies: u32,
}

pub(crate) struct ChessGame<'w> {
    current: State,
    /// The states that `undo` goes back to.
    earlier: [State; STACK],
    ply: usize,
    /// The keys of the game's positions before the root.
    keys_before_root: Vec<u64>,
    twofold_is_draw: bool,
    evaluator: Evaluator<'w>,
    instructions: Instructions,
    tables: Tables,
}

impl ChessGame<'static> {
    pub(crate) fn new(position: &Position, settings: &SearchSettings) -> Self {
        Self::with(position, settings, &evaluation::FITTED, Instructions::detect())
    }
}

impl<'w> ChessGame<'w> {
    pub(super) fn with(
        position: &Position,
        settings: &SearchSettings,
        weights: &'w Weights,
        instructions: Instructions,
    ) -> Self {
        let tables = Tables::new(weights);
        let board = Board::new(position.board(), &tables);
        let keys_before_root = position.earlier_keys().to_vec();
        let reversible_plies = (board.halfmove_clock() as usize).min(keys_before_root.len()) as u32;
        let root = State { board, reversible_plies };
        Self {
            current: root,
            earlier: [root; STACK],
            ply: 0,
            keys_before_root,
            twofold_is_draw: settings.twofold,
            evaluator: Evaluator::new(weights, instructions),
            instructions,
            tables,
        }
    }

    #[inline(always)]
    pub(super) fn board(&self) -> &Board {
        &self.current.board
    }

    /// Keeps the current state for `undo`.
    #[inline(always)]
    fn push(&mut self) {
        self.earlier[self.ply % STACK] = self.current;
        self.ply += 1;
    }

    /// The static value, cached under `key`. A key that was never used makes it be counted.
    #[inline(always)]
    pub(crate) fn evaluate_under_key(&mut self, key: u64) -> i32 {
        self.evaluator.evaluate(&self.current.board, key)
    }

    /// The same for either side to move, so that the evaluation after a pass is found in its cache.
    #[inline(always)]
    fn placement_key(&self) -> u64 {
        self.key() ^ if self.board().side_to_move() == Color::White { 0 } else { self.tables.keys.turn() }
    }

    #[inline(always)]
    fn key_before(&self, plies: usize) -> u64 {
        match self.ply.checked_sub(plies) {
            Some(ply) => self.earlier[ply % STACK].board.key(),
            None => self.keys_before_root[self.keys_before_root.len() + self.ply - plies],
        }
    }

    /// A position that came back once inside the search can be forced back again, so one repeat may do.
    #[inline(always)]
    fn is_repetition(&self) -> bool {
        let state = &self.current;
        let (mut distance, mut repeats) = (4, 0);
        while distance <= state.reversible_plies as usize {
            if self.key_before(distance) == state.board.key() {
                repeats += 1;
                if repeats == 2 || (self.twofold_is_draw && distance < self.ply) {
                    return true;
                }
            }
            distance += 2;
        }
        false
    }
}

impl KnownGame for ChessGame<'_> {
    fn export(code: MoveCode) -> Option<Move> {
        Some(Move::Chess(Packed::from(code).unpack()))
    }
}

impl Game for ChessGame<'_> {
    type Move = MoveCode;

    const HISTORY_SLOTS: usize = 2 * Piece::NUM * 64;

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board().key()
    }

    #[inline(always)]
    fn likely_key_after(&self, code: MoveCode, stage: Stage) -> Option<u64> {
        // Wrong for promotions, and where castling or en passant is involved.
        let (board, packed, tables) = (self.board(), Packed::from(code), &self.tables);
        let (us, piece, to) = (board.side_to_move(), packed.piece(), packed.target());
        let victim = if stage == Stage::Quiet { None } else { board.piece_on(to) };
        let taken = victim.map_or(0, |victim| tables.placed(!us, victim, to).key);
        let moved = tables.placed(us, piece, packed.origin()).key ^ tables.placed(us, piece, to).key;
        Some(board.key() ^ tables.keys.turn() ^ moved ^ taken)
    }

    #[inline(always)]
    fn play(&mut self, code: MoveCode) {
        self.push();
        let next = &mut self.current;
        next.board.play(code.into(), &self.tables);
        next.reversible_plies = (next.reversible_plies + 1).min(next.board.halfmove_clock());
    }

    #[inline(always)]
    fn pass(&mut self) -> bool {
        self.push();
        self.current.board.pass(&self.tables);
        self.current.reversible_plies = 0;
        true
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.ply -= 1;
        self.current = self.earlier[self.ply % STACK];
    }

    #[inline(always)]
    fn game_end(&self) -> Option<GameEnd> {
        let board = self.board();
        if board.halfmove_clock() >= FIFTY_MOVES {
            // Mate on the hundredth ply stands.
            return Some(if self.in_check() && !generation::has_move(board) { GameEnd::Loss } else { GameEnd::Draw });
        }
        (board.lacks_material() || self.is_repetition()).then_some(GameEnd::Draw)
    }

    #[inline(always)]
    fn evaluate(&mut self) -> i32 {
        self.evaluate_under_key(self.placement_key())
    }

    #[inline(always)]
    fn static_range(&self) -> RangeInclusive<i32> {
        evaluation::range(self.board())
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        !self.board().checkers().is_empty()
    }

    #[inline(always)]
    fn generate(&mut self, stage: Stage, list: &mut Vec<Candidate>) {
        let board = self.board();
        // Each closure has a type of its own, so each stage gets a function that never tests the stage.
        match stage {
            Stage::All => compiled_for!(self.instructions, generate_into, board, || Stage::All, list),
            Stage::Tactical => compiled_for!(self.instructions, generate_into, board, || Stage::Tactical, list),
            Stage::Quiet => compiled_for!(self.instructions, generate_into, board, || Stage::Quiet, list),
        }
    }

    #[inline(always)]
    fn is_legal(&mut self, code: MoveCode) -> bool {
        compiled_for!(self.instructions, generation::is_legal, self.board(), code.into())
    }

    #[inline(always)]
    fn is_tactical(&self, code: MoveCode) -> bool {
        Packed::from(code).is_tactical(self.board())
    }

    #[inline(always)]
    fn history_slot(&self, code: MoveCode) -> usize {
        let packed = Packed::from(code);
        (self.board().side_to_move() as usize * Piece::NUM + packed.piece() as usize) * 64 + packed.target() as usize
    }

    fn moves(&mut self) -> Vec<MoveCode> {
        generated(self, Stage::All)
    }

    #[inline(always)]
    fn exchange_at_least(&self, code: MoveCode, threshold: i32) -> bool {
        exchange::at_least(self.board(), code.into(), threshold, self.instructions)
    }

    #[inline(always)]
    fn gives_check(&self, code: MoveCode) -> bool {
        threats::checks_directly(self.board(), code.into())
    }

    #[inline(always)]
    fn danger(&self) -> i32 {
        compiled_for!(self.instructions, threats::around_king, self.board(), self.board().side_to_move())
    }

    #[inline(always)]
    fn pressure(&self) -> i32 {
        compiled_for!(self.instructions, threats::around_king, self.board(), !self.board().side_to_move())
    }

    #[inline(always)]
    fn is_advance(&self, code: MoveCode) -> bool {
        let packed = Packed::from(code);
        packed.piece() == Piece::Pawn && packed.target().rank().relative_to(self.board().side_to_move()) >= Rank::Sixth
    }

    #[inline(always)]
    fn structure_keys(&self) -> Option<[u64; 3]> {
        let (board, mover) = (self.board(), self.board().side_to_move() as u64);
        let (pawns, [white, black]) = (board.pieces(Piece::Pawn), Color::ALL.map(|color| board.colors(color)));
        let parts = [(pawns & white).0 ^ (pawns & black).0.rotate_left(29), (white - pawns).0, (black - pawns).0];
        // Multiplying by an odd constant gathers all the bits at the top.
        let mixed = |part: u64| (part ^ part >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ mover << 63;
        Some(parts.map(mixed))
    }

    #[inline(always)]
    fn zugzwang_is_likely(&self) -> bool {
        let board = self.board();
        board.colors(board.side_to_move()).is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King))
    }

    #[inline(always)]
    fn is_stalemate(&self) -> bool {
        !generation::has_move(self.board())
    }
}

#[inline(always)]
fn generate_into(board: &Board, stage: impl FnOnce() -> Stage, list: &mut Vec<Candidate>) {
    generation::generate(
        board,
        stage(),
        #[inline(always)]
        |candidate| list.push(candidate),
    );
}
