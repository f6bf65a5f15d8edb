//! Move ordering, in stages, so that a node that cuts early generates and sorts little.

use super::Node;
use super::candidate::{prepare, take_best, take_best_of_few};
use super::game::{Candidate, Game, MoveCode, Stage};
use super::history::HISTORY_LIMIT;
use super::memory::Memory;
use crate::instructions::compiled_for;

#[derive(Clone, Copy)]
pub(super) struct Picked {
    pub(super) code: MoveCode,
    pub(super) is_tactical: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    GenerateUnordered,
    Unordered,
    Hint,
    GenerateTactical,
    WinningTactical,
    FirstKiller,
    SecondKiller,
    GenerateQuiet,
    Quiet,
    LosingTactical,
}

impl Phase {
    #[inline(always)]
    fn after_hint<const CLASSIC: bool>(memory: &Memory) -> Self {
        if memory.uses::<CLASSIC>().ordering_captures { Self::GenerateTactical } else { Self::FirstKiller }
    }
}

/// Hands out a node's moves, each once. Its list is the top of the searcher's move stack.
pub(super) struct Picker<const CLASSIC: bool> {
    phase: Phase,
    ply: usize,
    /// The hint and the killers, where they were handed out before their list was generated.
    early: [MoveCode; 3],
    cursor: usize,
    /// Losing captures wait here, in places that moves already handed out have left.
    postponed: std::ops::Range<usize>,
    skips_quiet: bool,
    /// Whether the nodes below will look at the table.
    prefetches: bool,
}

impl<const CLASSIC: bool> Picker<CLASSIC> {
    #[inline(always)]
    pub(super) fn new(memory: &Memory, node: &Node, hint: Option<MoveCode>) -> Self {
        let start = memory.moves.len();
        // An excluded move counts as a hint that was handed out already.
        let (phase, hint) = match memory.uses::<CLASSIC>().ordering {
            true if node.excludes_a_move() => (Phase::after_hint::<CLASSIC>(memory), Some(node.excluded)),
            true => (Phase::Hint, hint),
            false => (Phase::GenerateUnordered, hint),
        };
        Self {
            phase,
            ply: node.ply,
            early: [hint.unwrap_or(MoveCode::NONE), MoveCode::NONE, MoveCode::NONE],
            cursor: start,
            postponed: start..start,
            skips_quiet: false,
            prefetches: memory.uses::<CLASSIC>().quiescence_tt || (memory.uses::<CLASSIC>().tt && node.depth > 1),
        }
    }

    #[inline(always)]
    fn hint(&self) -> MoveCode {
        self.early[0]
    }

    pub(super) fn skip_quiet_moves(&mut self) {
        self.skips_quiet = true;
    }

    /// Most moves come from a list that is ready. Changing the phase is rare and bulky, so it is kept out of line.
    #[inline(always)]
    pub(super) fn next<G: Game>(&mut self, memory: &mut Memory, game: &mut G) -> Option<Picked> {
        if self.phase == Phase::Quiet
            && !self.skips_quiet
            && let Some(code) = self.best_remaining(&mut memory.moves)
        {
            return Some(Picked {
                code,
                is_tactical: !memory.uses::<CLASSIC>().ordering_captures && game.is_tactical(code.unpack()),
            });
        }
        compiled_for!(memory.instructions, Self::advance, self, memory, game)
    }

    /// Runs through the phases in order, from the current one, until one gives a move.
    #[inline(always)]
    fn advance<G: Game>(&mut self, memory: &mut Memory, game: &mut G) -> Option<Picked> {
        let classified = |game: &G, code| Picked { code, is_tactical: game.is_tactical(code.unpack()) };
        let captures_first = memory.uses::<CLASSIC>().ordering_captures;
        if self.phase == Phase::GenerateUnordered {
            game.generate(Stage::All, &mut memory.moves);
            self.phase = Phase::Unordered;
        }
        if self.phase == Phase::Unordered {
            self.cursor += 1;
            return memory.moves.get(self.cursor - 1).map(|candidate| classified(game, candidate.code()));
        }
        if self.phase == Phase::Hint {
            self.phase = Phase::after_hint::<CLASSIC>(memory);
            let hint = self.hint();
            if hint != MoveCode::NONE && game.is_legal(hint.unpack()) {
                return Some(classified(game, hint));
            }
        }
        if self.phase == Phase::GenerateTactical {
            game.generate(Stage::Tactical, &mut memory.moves);
            self.prefetch(memory, game, Stage::Tactical);
            self.phase = Phase::WinningTactical;
        }
        if self.phase == Phase::WinningTactical {
            while self.cursor < memory.moves.len() {
                let code = take_best_of_few(&mut memory.moves[self.cursor..]);
                self.cursor += 1;
                if code == self.hint() {
                    continue;
                }
                if !memory.settings.ordering_exchange || game.exchange_at_least(code.unpack(), 0) {
                    return Some(Picked { code, is_tactical: true });
                }
                memory.moves[self.postponed.end] = Candidate::new(code, 0);
                self.postponed.end += 1;
            }
            self.phase = Phase::FirstKiller;
        }
        if self.skips_quiet && captures_first {
            self.phase = Phase::LosingTactical;
        }
        if self.phase == Phase::FirstKiller {
            self.phase = Phase::SecondKiller;
            if let killer @ Some(_) = self.killer(memory, game, 0) {
                return killer;
            }
        }
        if self.phase == Phase::SecondKiller {
            self.phase = Phase::GenerateQuiet;
            if let killer @ Some(_) = self.killer(memory, game, 1) {
                return killer;
            }
        }
        if self.phase == Phase::GenerateQuiet {
            self.generate_quiet(memory, game);
            self.prefetch(memory, game, Stage::Quiet);
            self.phase = Phase::Quiet;
        }
        if self.phase == Phase::Quiet {
            if let Some(code) = self.best_remaining(&mut memory.moves) {
                return Some(Picked { code, is_tactical: !captures_first && game.is_tactical(code.unpack()) });
            }
            self.phase = Phase::LosingTactical;
        }
        self.postponed.next().map(|at| Picked { code: memory.moves[at].code(), is_tactical: true })
    }

    #[inline(always)]
    fn killer<G: Game>(&mut self, memory: &Memory, game: &mut G, index: usize) -> Option<Picked> {
        let code = memory.frames[self.ply].killers[index];
        let is_new = index < memory.settings.killers as usize && code != MoveCode::NONE && !self.early.contains(&code);
        (is_new && game.is_legal(code.unpack()) && !game.is_tactical(code.unpack())).then(|| {
            self.early[index + 1] = code;
            Picked { code, is_tactical: false }
        })
    }

    /// Asks for the table entries of a whole list at once, so that their waits for memory overlap.
    #[inline(always)]
    fn prefetch<G: Game>(&self, memory: &Memory, game: &G, stage: Stage) {
        if self.prefetches {
            let keys = memory.moves[self.cursor..]
                .iter()
                .filter_map(|candidate| game.likely_key_after(candidate.code().unpack(), stage));
            keys.for_each(|key| memory.table.prefetch(key));
        }
    }

    /// Where captures get no stage of their own, they are ranked like quiet moves.
    #[inline(always)]
    fn generate_quiet<G: Game>(&self, memory: &mut Memory, game: &mut G) {
        if memory.uses::<CLASSIC>().ordering_captures {
            game.generate(Stage::Quiet, &mut memory.moves);
        } else {
            game.generate(Stage::All, &mut memory.moves);
            memory.moves[self.cursor..]
                .iter_mut()
                .for_each(|candidate| *candidate = Candidate::new(candidate.code(), 0));
        }
        let context = memory.context::<CLASSIC>(self.ply);
        let ranks_checks = memory.uses::<CLASSIC>().ordering_checks;
        let (list, history) = (&mut memory.moves[self.cursor..], &memory.history);
        // The history stays at zero while it is off.
        if ranks_checks {
            prepare(
                list,
                #[inline(always)]
                |code| {
                    history.merit::<CLASSIC>(context, game.history_slot(code.unpack()))
                        + HISTORY_LIMIT * i32::from(game.gives_check(code.unpack()))
                },
            );
        } else {
            prepare(
                list,
                #[inline(always)]
                |code| history.merit::<CLASSIC>(context, game.history_slot(code.unpack())),
            );
        }
    }

    #[inline(always)]
    fn best_remaining(&mut self, moves: &mut [Candidate]) -> Option<MoveCode> {
        while self.cursor < moves.len() {
            let code = take_best(&mut moves[self.cursor..]);
            self.cursor += 1;
            if !self.early.contains(&code) {
                return Some(code);
            }
        }
        None
    }
}
