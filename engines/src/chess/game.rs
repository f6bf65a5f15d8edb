//! A chess position under search: a stack of boards, each copied from the one before.

use cozy_chess::{
    BitBoard, Board, Piece, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves,
};
use plybench_positions::Move;
use plybench_positions::chess::{Position, insufficient_material, repetition_key};

use super::evaluation::{self, Evaluator, Material, Weights};
use super::exchange;
use super::keys::{KEYS, Keys};
use super::moves::{self, Packed, forward};
use crate::search::game::{Candidate, Game, MoveCode, Stage, Verdict};
use crate::search::value::MAX_PLY;
use crate::settings::SearchSettings;

/// Room for the longest line, and a power of two so that indexing needs no bounds check.
const STACK: usize = (MAX_PLY + 2).next_power_of_two();
const FIFTY_MOVES: u8 = 100;

#[derive(Clone)]
struct State {
    board: Board,
    key: u64,
    material: Material,
    /// Plies since the last capture, pawn move or pass: no position before that can come again.
    reversible_plies: u8,
}

#[derive(Clone)]
pub(crate) struct ChessGame<'w> {
    states: Box<[State; STACK]>,
    ply: usize,
    /// The keys of all positions before the current one, those of the game before the root included.
    earlier_keys: Vec<u64>,
    twofold_is_draw: bool,
    evaluator: Evaluator<'w>,
    keys: &'static Keys,
}

impl ChessGame<'static> {
    pub(crate) fn new(position: &Position, settings: &SearchSettings) -> Self {
        Self::with_weights(position, settings, &evaluation::FITTED)
    }
}

impl<'w> ChessGame<'w> {
    pub(super) fn with_weights(position: &Position, settings: &SearchSettings, weights: &'w Weights) -> Self {
        let board = position.board().clone();
        let mut earlier_keys = position.earlier_keys().to_vec();
        earlier_keys.reserve(STACK);
        let root = State {
            key: repetition_key(&board),
            material: Material::of(&board, weights),
            reversible_plies: usize::from(board.halfmove_clock()).min(earlier_keys.len()) as u8,
            board,
        };
        Self {
            states: Box::new(std::array::from_fn(|_| root.clone())),
            ply: 0,
            earlier_keys,
            twofold_is_draw: settings.twofold,
            evaluator: Evaluator::new(weights),
            keys: &KEYS,
        }
    }

    #[inline(always)]
    fn state(&self) -> &State {
        &self.states[self.ply % STACK]
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.state().board
    }

    /// Pushes a copy of the current state, to be changed into the next.
    #[inline(always)]
    fn push(&mut self) -> &mut State {
        let copy = self.state().clone();
        self.earlier_keys.push(copy.key);
        self.ply += 1;
        let next = &mut self.states[self.ply % STACK];
        *next = copy;
        next
    }

    /// A position that came back once inside the search can be forced back again, so one repeat may do.
    #[inline(always)]
    fn is_repetition(&self) -> bool {
        let state = self.state();
        let (mut distance, mut repeats) = (4, 0);
        while distance <= usize::from(state.reversible_plies) {
            if self.earlier_keys[self.earlier_keys.len() - distance] == state.key {
                repeats += 1;
                if repeats == 2 || (self.twofold_is_draw && distance < self.ply) {
                    return true;
                }
            }
            distance += 2;
        }
        false
    }

    #[inline(never)]
    fn has_move(&self) -> bool {
        self.board().generate_moves(|_| true)
    }
}

impl Game for ChessGame<'_> {
    const HISTORY_SLOTS: usize = 2 * Piece::NUM * 64;

    #[inline(always)]
    fn key(&self) -> u64 {
        self.state().key
    }

    #[inline(always)]
    fn likely_key_after(&self, code: MoveCode, stage: Stage) -> Option<u64> {
        Some(self.key() ^ self.keys.change(self.board(), code.into(), stage != Stage::Quiet))
    }

    #[inline(always)]
    fn play(&mut self, code: MoveCode) {
        let (played, weights) = (Packed::from(code), self.evaluator.weights());
        let next = self.push();
        next.material.update(&next.board, played, weights);
        next.board.play_unchecked(played.unpack());
        next.key = repetition_key(&next.board);
        next.reversible_plies = (next.reversible_plies + 1).min(next.board.halfmove_clock());
    }

    fn pass(&mut self) {
        let next = self.push();
        if let Some(passed) = next.board.null_move() {
            next.key = passed.hash();
            next.board = passed;
        }
        next.reversible_plies = 0;
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.ply -= 1;
        self.earlier_keys.pop();
    }

    #[inline(always)]
    fn verdict(&self) -> Option<Verdict> {
        let board = self.board();
        if board.halfmove_clock() >= FIFTY_MOVES {
            // Mate on the hundredth ply stands.
            return Some(if self.in_check() && !self.has_move() { Verdict::Loss } else { Verdict::Draw });
        }
        (insufficient_material(board) || self.is_repetition()).then_some(Verdict::Draw)
    }

    #[inline(always)]
    fn evaluate(&mut self) -> i32 {
        self.evaluator.evaluate(self.board(), self.state().material)
    }

    #[inline(always)]
    fn evaluate_or_exceed(&mut self, beta: i32) -> i32 {
        let least = evaluation::lower_bound(self.board(), self.state().material);
        if least >= beta { least } else { self.evaluate() }
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        !self.board().checkers().is_empty()
    }

    #[inline(always)]
    fn generate(&mut self, stage: Stage, list: &mut Vec<Candidate>) {
        moves::generate(self.board(), stage, list);
    }

    #[inline(always)]
    fn is_legal(&mut self, code: MoveCode) -> bool {
        Packed::from(code).is_legal(self.board())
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

    fn export(&self, code: MoveCode) -> Option<Move> {
        Some(Move::Chess(Packed::from(code).unpack()))
    }

    #[inline(always)]
    fn exchange_at_least(&self, code: MoveCode, threshold: i32) -> bool {
        exchange::at_least(self.board(), code.into(), threshold)
    }

    /// Sees direct checks only.
    #[inline(always)]
    fn gives_check(&self, code: MoveCode) -> bool {
        let (board, packed) = (self.board(), Packed::from(code));
        let them = !board.side_to_move();
        let (king, occupied) = (board.king(them), board.occupied());
        // All of them and a lookup, so that a loop over moves finds them once and has no branch.
        let (diagonal, straight) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
        let by_piece = [
            get_pawn_attacks(king, them),
            get_knight_moves(king),
            diagonal,
            straight,
            diagonal | straight,
            BitBoard::EMPTY,
        ];
        by_piece[packed.piece() as usize].has(packed.target())
    }

    /// The enemy pieces' attacks on the squares next to the king.
    fn danger(&self) -> i32 {
        let (board, them) = (self.board(), !self.board().side_to_move());
        let ring = get_king_moves(board.king(!them));
        let (occupied, queens) = (board.occupied(), board.colored_pieces(them, Piece::Queen));
        let knights = board.colored_pieces(them, Piece::Knight).iter().map(get_knight_moves);
        let diagonal =
            (board.colored_pieces(them, Piece::Bishop) | queens).iter().map(|from| get_bishop_moves(from, occupied));
        let straight =
            (board.colored_pieces(them, Piece::Rook) | queens).iter().map(|from| get_rook_moves(from, occupied));
        knights.chain(diagonal).chain(straight).map(|attacks| (attacks & ring).len() as i32).sum()
    }

    #[inline(always)]
    fn zugzwang_is_likely(&self) -> bool {
        let board = self.board();
        board.colors(board.side_to_move()).is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King))
    }

    #[inline(always)]
    fn is_stalemate(&self) -> bool {
        let (board, us) = (self.board(), self.board().side_to_move());
        let free_pawns = board.colored_pieces(us, Piece::Pawn) & !board.pinned();
        forward(free_pawns, us).is_subset(board.occupied()) && !self.has_move()
    }
}
