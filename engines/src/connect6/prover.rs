//! Depth-first search of continuous threats.
//!
//! Every attacking turn must force two blocks. The defender then has no stone to spare, so the few turns that block
//! are all that do not lose at once, and trying each of them makes a win a proof. A block may make a threat of its
//! own, which the next attack has to stop as well. Only the attacks are a selection, so a win can be missed.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use plybench_positions::connect6::Turn;

use super::roads::{Board, Generator, Ranked, Weights};

/// The most positions remembered, about 70 MB. The search stops there, as it would otherwise repeat itself.
pub(super) const MAX_POSITIONS: usize = 3_000_000;

/// What a search to some depth showed.
#[derive(Clone, Copy)]
pub(crate) enum ProofState {
    /// The attacker makes six within `turns` of its turns. `best` starts the win, or is the longest defence.
    Win { best: Turn, turns: u8 },
    /// No win with so many attacks, but some line was cut short.
    Open { attacks: u8 },
    /// Every line runs out of attacks.
    Refuted,
}

#[derive(Debug)]
pub(crate) struct Stopped;

/// Searches for the side to move, and remembers each position's verdict so as to expand it once.
pub(crate) struct Prover {
    generator: Generator,
    width: usize,
    verdicts: HashMap<u64, ProofState, BuildHasherDefault<KeyHasher>>,
    spare_lists: Vec<Vec<Ranked>>,
}

impl Prover {
    /// A prover that tries the best `width` attacks in each position.
    pub(crate) fn new(weights: &Weights, width: usize) -> Self {
        Self { generator: Generator::new(weights), width, verdicts: HashMap::default(), spare_lists: Vec::new() }
    }

    /// Forgets every verdict. It must be called before the other side becomes the attacker.
    pub(crate) fn clear(&mut self) {
        self.verdicts.clear();
    }

    /// Looks for a win with at most `attacks` turns before the one that makes six.
    /// `enter` is called for each position that is expanded, and may refuse.
    pub(crate) fn prove(
        &mut self,
        board: &mut Board,
        attacks: u8,
        enter: &mut impl FnMut(&Board) -> Result<(), Stopped>,
    ) -> Result<ProofState, Stopped> {
        self.visit(board, attacks, enter, Self::attack)
    }

    /// The proven win from `board`, against the longest defence, up to the turn that cannot be blocked.
    pub(crate) fn line(&self, board: &Board) -> Vec<Turn> {
        let (mut board, mut line) = (board.clone(), Vec::new());
        while let Some(&ProofState::Win { best, .. }) = self.verdicts.get(&board.key()) {
            line.push(best);
            board.play(best);
        }
        line
    }

    fn visit<E: FnMut(&Board) -> Result<(), Stopped>>(
        &mut self,
        board: &mut Board,
        attacks: u8,
        enter: &mut E,
        expand: impl FnOnce(&mut Self, &mut Board, u8, &mut E, &mut Vec<Ranked>) -> Result<ProofState, Stopped>,
    ) -> Result<ProofState, Stopped> {
        match self.verdicts.get(&board.key()) {
            Some(&ProofState::Open { attacks: tried }) if tried < attacks => {}
            Some(&known) => return Ok(known),
            None if self.verdicts.len() >= MAX_POSITIONS => return Err(Stopped),
            None => {}
        }
        enter(board)?;
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let verdict = expand(self, board, attacks, enter, &mut list)?;
        self.spare_lists.push(list);
        self.verdicts.insert(board.key(), verdict);
        Ok(verdict)
    }

    fn attack<E: FnMut(&Board) -> Result<(), Stopped>>(
        &mut self,
        board: &mut Board,
        attacks: u8,
        enter: &mut E,
        list: &mut Vec<Ranked>,
    ) -> Result<ProofState, Stopped> {
        let attacker = board.mover();
        if board.has_threat(attacker) {
            let win = board.threats(attacker).completion().map(|best| ProofState::Win { best, turns: 1 });
            return Ok(win.unwrap_or(ProofState::Refuted));
        }
        if attacks == 0 {
            return Ok(ProofState::Open { attacks });
        }
        self.generator.attacks(board, self.width, list);
        match list.first() {
            None => return Ok(ProofState::Refuted),
            Some(first) if first.is_decisive() => return Ok(ProofState::Win { best: first.turn, turns: 2 }),
            Some(_) if attacks == 1 => return Ok(ProofState::Open { attacks }),
            Some(_) => {}
        }
        let mut verdict = ProofState::Refuted;
        for &Ranked { turn, .. } in list.iter() {
            board.play(turn);
            let answer = self.visit(board, attacks - 1, enter, Self::defend);
            board.undo();
            match answer? {
                ProofState::Win { turns, .. } => return Ok(ProofState::Win { best: turn, turns: turns + 1 }),
                ProofState::Open { .. } => verdict = ProofState::Open { attacks },
                ProofState::Refuted => {}
            }
        }
        Ok(verdict)
    }

    fn defend<E: FnMut(&Board) -> Result<(), Stopped>>(
        &mut self,
        board: &mut Board,
        attacks: u8,
        enter: &mut E,
        list: &mut Vec<Ranked>,
    ) -> Result<ProofState, Stopped> {
        let threats = board.threats(board.mover().opponent());
        // With one block enough, the spare stone could go anywhere, and nothing would be proven.
        if board.has_threat(board.mover()) || threats.blocks_needed() != 2 {
            return Ok(ProofState::Refuted);
        }
        self.generator.double_blocks(board, &threats, list);
        let mut longest = None;
        for &Ranked { turn, .. } in list.iter() {
            board.play(turn);
            let answer = self.visit(board, attacks, enter, Self::attack);
            board.undo();
            match answer? {
                ProofState::Win { turns, .. } => longest = longest.max(Some((turns, turn))),
                held => return Ok(held),
            }
        }
        Ok(longest.map_or(ProofState::Refuted, |(turns, best)| ProofState::Win { best, turns }))
    }
}

/// The keys are random already.
#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use plybench_positions::connect6::Position;

    use super::*;
    use crate::connect6::oracle::{after, defences, gaps, scramble};

    const WEIGHTS: Weights =
        Weights { roads: [3, 17, 59, 70, 70], position: 0, mobility: 0, threat: 0, protection: 100, dynamic: 100 };

    /// Follows the prover's attacks, and answers with every legal turn that does not lose at once.
    fn assert_wins(prover: &mut Prover, position: &Position, within: u8, counter_threats: &mut u32) {
        let attacker = position.side_to_move();
        let Ok(ProofState::Win { best, turns }) = prover.prove(&mut Board::new(position), within - 1, &mut |_| Ok(()))
        else {
            panic!("the win is gone in {position}");
        };
        assert!(turns <= within, "{position}");
        *counter_threats += u32::from(!gaps(position, attacker.opponent(), 4).is_empty());
        let attacked = after(position, best);
        if let Some(outcome) = attacked.outcome() {
            return assert_eq!(outcome.winner, Some(attacker));
        }
        assert!(turns > 1 && gaps(&attacked, attacker.opponent(), 4).is_empty(), "the defender wins in {attacked}");
        for defence in defences(&attacked) {
            assert_wins(prover, &after(&attacked, defence), turns - 1, counter_threats);
        }
    }

    #[test]
    fn every_claimed_win_holds_against_all_defences() {
        let (mut long_wins, mut counter_threats) = (0, 0);
        for position in (0..250).map(scramble) {
            let mut prover = Prover::new(&WEIGHTS, 8);
            let mut verdicts =
                (0..=4).map(|attacks| prover.prove(&mut Board::new(&position), attacks, &mut |_| Ok(())));
            if let Some(Ok(ProofState::Win { turns, .. })) = verdicts.find(|v| matches!(v, Ok(ProofState::Win { .. })))
            {
                assert_wins(&mut prover, &position, turns, &mut counter_threats);
                long_wins += u32::from(turns > 2);
            }
        }
        assert!(long_wins >= 20 && counter_threats >= 20, "{long_wins} {counter_threats}");
    }

    #[test]
    fn a_pass_expands_no_position_twice() {
        let mut expanded = 0;
        for position in (0..100).map(scramble) {
            let mut keys = HashSet::new();
            let mut enter = |board: &Board| {
                assert!(keys.insert(board.key()), "{position}");
                Ok(())
            };
            Prover::new(&WEIGHTS, 8).prove(&mut Board::new(&position), 5, &mut enter).unwrap();
            expanded += keys.len();
        }
        assert!(expanded > 2000, "{expanded}");
    }
}
