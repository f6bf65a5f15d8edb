//! Connect6 as the shared search sees it. A ply is a whole turn.
//!
//! Double threats stand for captures: quiescence follows them. Facing one stands for check, as both stones are forced.
//! A single threat does not, since the spare stone leaves as much choice as in any other position.

use plybench_positions::Move;
use plybench_positions::connect6::{POINTS, Point, Position, Turn};

use super::roads::{Board, Generator, Ranked, Weights, Widths};
use super::settings::Connect6Settings;
use crate::search::game::{Candidate, Game, GameEnd, KnownGame, MoveCode, Stage, generated};

/// What is known of one position on the current line. The lists are made when first asked for.
#[derive(Default)]
struct Frame {
    all: Vec<Ranked>,
    has_all: bool,
    tactical: Vec<Ranked>,
    has_tactical: bool,
    /// The stones that the mover must spend on blocking; 0 if it can win instead.
    blocks: u32,
    /// The double threats in a row that the mover, and the other side, have just made.
    runs: [usize; 2],
}

pub(crate) struct Connect6Game {
    board: Board,
    generator: Generator,
    weights: Weights,
    widths: Widths,
    longest_run: usize,
    frames: Vec<Frame>,
    ply: usize,
}

impl Connect6Game {
    pub(crate) fn new(settings: &Connect6Settings, position: &Position) -> Self {
        let weights = settings.weights();
        let mut game = Self {
            board: Board::new(position),
            generator: Generator::new(&weights),
            weights,
            widths: settings.widths(),
            longest_run: settings.quiescence_attacks as usize,
            frames: vec![Frame::default()],
            ply: 0,
        };
        game.frames[0].blocks = game.blocks();
        if position.outcome().is_some() {
            game.restrict(&[]);
            game.frames[0].blocks = if game.game_end() == Some(GameEnd::Loss) { 3 } else { 0 };
        }
        game
    }

    /// Allows only `turns`, in this order, in the current position.
    pub(super) fn restrict(&mut self, turns: &[Turn]) {
        let frame = &mut self.frames[self.ply];
        frame.all = (0..).zip(turns).map(|(index, &turn)| Ranked { turn, value: -index }).collect();
        frame.tactical.clear();
        (frame.has_all, frame.has_tactical) = (true, true);
    }

    fn blocks(&self) -> u32 {
        let mover = self.board.mover();
        if self.board.has_threat(mover) { 0 } else { self.board.blocks_needed(mover.opponent()) }
    }

    fn descend(&mut self) {
        let (blocks, [own_run, other_run]) = (self.blocks(), self.frames[self.ply].runs);
        self.ply += 1;
        if self.ply == self.frames.len() {
            self.frames.push(Frame::default());
        }
        let frame = &mut self.frames[self.ply];
        (frame.has_all, frame.has_tactical, frame.blocks) = (false, false, blocks);
        frame.runs = [other_run, if blocks >= 2 { own_run + 1 } else { 0 }];
    }

    fn list_tactical(&mut self) {
        let frame = &mut self.frames[self.ply];
        if std::mem::replace(&mut frame.has_tactical, true) {
            return;
        }
        if self.board.has_threat(self.board.mover()) {
            self.generator.turns(&mut self.board, &self.widths, &mut frame.tactical);
        } else if frame.blocks >= 2 {
            frame.tactical.clear();
        } else {
            let width = if frame.runs[0] < self.longest_run { self.widths.attacks } else { 0 };
            self.generator.attacks(&mut self.board, width, &mut frame.tactical);
        }
    }

    fn list_all(&mut self) {
        let frame = &mut self.frames[self.ply];
        if !std::mem::replace(&mut frame.has_all, true) {
            self.generator.turns(&mut self.board, &self.widths, &mut frame.all);
        }
    }
}

impl KnownGame for Connect6Game {
    fn export(code: MoveCode) -> Option<Move> {
        Some(Move::Connect6(decode(code)))
    }
}

impl Game for Connect6Game {
    type Move = MoveCode;

    const HISTORY_SLOTS: usize = 1021;

    fn key(&self) -> u64 {
        self.board.key()
    }

    fn play(&mut self, code: MoveCode) {
        self.board.play(decode(code));
        self.descend();
    }

    fn pass(&mut self) -> bool {
        self.board.pass();
        self.descend();
        true
    }

    fn undo(&mut self) {
        self.board.undo();
        self.ply -= 1;
    }

    fn game_end(&self) -> Option<GameEnd> {
        if self.board.has_six(self.board.mover().opponent()) {
            Some(GameEnd::Loss)
        } else {
            self.board.is_full().then_some(GameEnd::Draw)
        }
    }

    fn evaluate(&mut self) -> i32 {
        self.weights.evaluate(&self.board)
    }

    fn in_check(&self) -> bool {
        self.frames[self.ply].blocks >= 2
    }

    fn generate(&mut self, stage: Stage, moves: &mut Vec<Candidate>) {
        self.list_tactical();
        if stage != Stage::Tactical {
            self.list_all();
        }
        let Frame { all, tactical, .. } = &self.frames[self.ply];
        let list = if stage == Stage::Tactical { tactical } else { all };
        let wanted = list.iter().filter(|ranked| stage != Stage::Quiet || !holds(tactical, ranked.turn));
        // Only the order counts, and small ranks leave room for the search's own bonuses.
        moves.extend((0..).zip(wanted).map(|(index, ranked)| Candidate::new(encode(ranked.turn), -index)));
    }

    fn is_legal(&mut self, code: MoveCode) -> bool {
        let turn = decode(code);
        if !turn.points().all(|point| self.board.is_free(point)) {
            return false;
        }
        self.list_tactical();
        self.list_all();
        holds(&self.frames[self.ply].all, turn)
    }

    fn is_tactical(&self, code: MoveCode) -> bool {
        let frame = &self.frames[self.ply];
        frame.has_tactical && holds(&frame.tactical, decode(code))
    }

    fn history_slot(&self, code: MoveCode) -> usize {
        (2 * usize::from(code.0) + self.board.mover() as usize) % Self::HISTORY_SLOTS
    }

    fn moves(&mut self) -> Vec<MoveCode> {
        generated(self, Stage::All)
    }

    /// A stone never harms its owner, so there is no zugzwang. But a pass in the face of a threat just loses.
    fn zugzwang_is_likely(&self) -> bool {
        self.frames[self.ply].blocks > 0
    }
}

fn holds(list: &[Ranked], turn: Turn) -> bool {
    list.iter().any(|ranked| ranked.turn == turn)
}

/// One point is at most 180 steps after the other, counting round from the last point to the first.
const STEPS: usize = POINTS / 2 + 1;

pub(super) fn encode(turn: Turn) -> MoveCode {
    let (low, high) = (turn.pair().0.index(), turn.pair().1.index());
    let (start, steps) = if high - low < STEPS { (low, high - low) } else { (high, POINTS + low - high) };
    MoveCode((start * STEPS + steps) as u16)
}

pub(super) fn decode(code: MoveCode) -> Turn {
    let (start, steps) = (usize::from(code.0) / STEPS, usize::from(code.0) % STEPS);
    let point = |index: usize| Point::from_index(index % POINTS).unwrap_or(Point::CENTRE);
    Turn::new(point(start), point(start + steps))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect6::oracle::{pairs, scramble};

    #[test]
    fn every_turn_has_a_code_of_its_own() {
        let points: Vec<_> = Point::all().collect();
        for turn in pairs(&points).chain(Point::all().map(Turn::single)) {
            assert!(decode(encode(turn)) == turn && encode(turn) != MoveCode::NONE, "{turn}");
        }
    }

    #[test]
    fn tactical_and_quiet_turns_together_are_all() {
        for position in (0..150).map(scramble) {
            let mut game = Connect6Game::new(&Connect6Settings::default(), &position);
            let mut codes = |stages: &[Stage]| {
                let mut moves = Vec::new();
                stages.iter().for_each(|&stage| game.generate(stage, &mut moves));
                let mut codes: Vec<_> = moves.iter().map(|candidate| candidate.code().0).collect();
                codes.sort_unstable();
                codes
            };
            assert_eq!(codes(&[Stage::Tactical, Stage::Quiet]), codes(&[Stage::All]), "{position}");
        }
    }
}
