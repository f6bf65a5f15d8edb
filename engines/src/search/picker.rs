//! Move ordering, in stages, so that a node that cuts early generates and sorts little.

use super::game::{Candidate, Game, MoveCode, Stage};
use super::history::HISTORY_LIMIT;
use super::{Node, Searcher};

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
    Killer(usize),
    GenerateQuiet,
    Quiet,
    LosingTactical,
}

/// Hands out a node's moves, each once. Its list is the top of the searcher's move stack.
pub(super) struct Picker {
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

impl Picker {
    #[inline(always)]
    pub(super) fn new(memory: &Searcher, node: &Node, hint: Option<MoveCode>) -> Self {
        let start = memory.moves.len();
        Self {
            phase: if memory.settings.ordering { Phase::Hint } else { Phase::GenerateUnordered },
            ply: node.ply,
            early: [hint.unwrap_or(MoveCode::NONE), MoveCode::NONE, MoveCode::NONE],
            cursor: start,
            postponed: start..start,
            skips_quiet: false,
            prefetches: memory.settings.quiescence_tt || (memory.settings.tt && node.depth > 1),
        }
    }

    pub(super) fn skip_quiet_moves(&mut self) {
        self.skips_quiet = true;
    }

    #[inline(always)]
    pub(super) fn next<G: Game>(&mut self, memory: &mut Searcher, game: &mut G) -> Option<Picked> {
        let classified = |game: &G, code| Picked { code, is_tactical: game.is_tactical(code) };
        let captures_first = memory.settings.ordering_captures;
        loop {
            match self.phase {
                Phase::GenerateUnordered => {
                    game.generate(Stage::All, &mut memory.moves);
                    self.phase = Phase::Unordered;
                }
                Phase::Unordered => {
                    self.cursor += 1;
                    return memory.moves.get(self.cursor - 1).map(|candidate| classified(game, candidate.code));
                }
                Phase::Hint => {
                    self.phase = if captures_first { Phase::GenerateTactical } else { Phase::Killer(0) };
                    let hint = self.early[0];
                    if hint != MoveCode::NONE && game.is_legal(hint) {
                        return Some(classified(game, hint));
                    }
                }
                Phase::GenerateTactical => {
                    game.generate(Stage::Tactical, &mut memory.moves);
                    self.prefetch(memory, game, Stage::Tactical);
                    self.phase = Phase::WinningTactical;
                }
                Phase::WinningTactical => match self.best_remaining(&mut memory.moves) {
                    Some(code) if memory.settings.ordering_exchange && !game.exchange_at_least(code, 0) => {
                        memory.moves[self.postponed.end].code = code;
                        self.postponed.end += 1;
                    }
                    Some(code) => return Some(Picked { code, is_tactical: true }),
                    None => self.phase = Phase::Killer(0),
                },
                Phase::Killer(_) | Phase::GenerateQuiet | Phase::Quiet if self.skips_quiet && captures_first => {
                    self.phase = Phase::LosingTactical;
                }
                Phase::Killer(index) if index < memory.settings.killers as usize => {
                    self.phase = Phase::Killer(index + 1);
                    let code = memory.frames[self.ply].killers[index];
                    if code != MoveCode::NONE
                        && !self.early.contains(&code)
                        && game.is_legal(code)
                        && !game.is_tactical(code)
                    {
                        self.early[index + 1] = code;
                        return Some(Picked { code, is_tactical: false });
                    }
                }
                Phase::Killer(_) => self.phase = Phase::GenerateQuiet,
                Phase::GenerateQuiet => {
                    self.generate_quiet(memory, game);
                    self.prefetch(memory, game, Stage::Quiet);
                    self.phase = Phase::Quiet;
                }
                Phase::Quiet => match self.best_remaining(&mut memory.moves) {
                    Some(code) if captures_first => return Some(Picked { code, is_tactical: false }),
                    Some(code) => return Some(classified(game, code)),
                    None => self.phase = Phase::LosingTactical,
                },
                Phase::LosingTactical => {
                    return self.postponed.next().map(|at| Picked { code: memory.moves[at].code, is_tactical: true });
                }
            }
        }
    }

    /// Asks for the table entries of a whole list at once, so that their waits for memory overlap.
    #[inline(always)]
    fn prefetch<G: Game>(&self, memory: &Searcher, game: &G, stage: Stage) {
        if self.prefetches {
            let keys =
                memory.moves[self.cursor..].iter().filter_map(|candidate| game.likely_key_after(candidate.code, stage));
            keys.for_each(|key| memory.table.prefetch(key));
        }
    }

    /// Where captures get no stage of their own, they are ranked like quiet moves.
    #[inline(always)]
    fn generate_quiet<G: Game>(&self, memory: &mut Searcher, game: &mut G) {
        if memory.settings.ordering_captures {
            game.generate(Stage::Quiet, &mut memory.moves);
        } else {
            game.generate(Stage::All, &mut memory.moves);
            memory.moves[self.cursor..].iter_mut().for_each(|candidate| candidate.rank = 0);
        }
        if memory.settings.history {
            let context = memory.context(self.ply);
            for candidate in &mut memory.moves[self.cursor..] {
                let merit = memory.history.merit(context, game.history_slot(candidate.code));
                candidate.rank = candidate.rank.saturating_add(merit);
            }
        }
        if memory.settings.ordering_checks {
            for candidate in memory.moves[self.cursor..].iter_mut().filter(|candidate| game.gives_check(candidate.code))
            {
                candidate.rank = candidate.rank.saturating_add(HISTORY_LIMIT);
            }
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

/// Moves the first of the highest-ranked candidates to the front, and returns it.
#[inline(always)]
pub(super) fn take_best(candidates: &mut [Candidate]) -> MoveCode {
    // Rank and place in one number make this a plain maximum, with no branch to mispredict.
    let keys = candidates.iter().zip(0u32..).map(|(candidate, at)| i64::from(candidate.rank) << 32 | i64::from(!at));
    let best = !(keys.fold(i64::MIN, i64::max) as u32);
    candidates.swap(0, best as usize);
    candidates[0].code
}
