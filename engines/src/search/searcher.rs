//! The handle through which everything else searches.

use std::ops::ControlFlow::Continue;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;

use super::game::{Game, KnownGame, MoveCode, Stage, generated};
use super::history::History;
use super::observer::{Entry, Observer, Unobserved};
use super::switches::Switches;
use super::{Budget, Memory, Node, Search, SearchResult};
use crate::instructions::Instructions;
use crate::settings::{LADDER, Preset, SearchSettings, SpecError, assign, for_each_change};
use crate::{Analysis, Control, Failure, Iteration, Limits};

const MEMORY_IS_HOME: &str = "the memory is away only inside `run`";

/// Searches one position after another. Its tables last, so [`clear`](Self::clear) it before another game.
#[derive(Clone)]
pub struct Searcher {
    /// Away while a [`Search`] runs.
    pub(super) memory: Option<Memory>,
}

impl Searcher {
    /// A searcher from a preset of the chess ladder and any changes to it, such as `lmr,nmp=false`.
    pub fn new(spec: &str) -> Result<Self, SpecError> {
        let ((preset, changes), mut settings) = (spec.split_once(',').unwrap_or((spec, "")), SearchSettings::default());
        Preset::apply(&LADDER, preset.trim(), &mut [&mut settings], ["preset", ""])?;
        for_each_change(changes, |key, value| assign(&mut [&mut settings], key, value))?;
        let memory = Memory::new(&settings, 0, Instructions::detect());
        Ok(Self { memory: Some(memory.map_err(|failure| SpecError::new(failure.message))?) })
    }

    /// Searches ever deeper until a limit is met. A borrowed `game` is left as it was; an owned one is faster.
    pub fn search<G: Game>(&mut self, game: G, limits: &Limits) -> SearchResult<G::Move> {
        self.observe(game, limits, &AtomicBool::new(false), &mut Unobserved)
    }

    /// The same [`search`](Self::search), shown to `observer`. It also ends soon after `stop` is set.
    pub fn observe<G: Game>(
        &mut self,
        game: G,
        limits: &Limits,
        stop: &AtomicBool,
        observer: &mut impl Observer<G>,
    ) -> SearchResult<G::Move> {
        let memory = self.memory.as_mut().expect(MEMORY_IS_HOME);
        if memory.history.slots() != G::HISTORY_SLOTS {
            memory.history = History::new(G::HISTORY_SLOTS, memory.settings.continuation);
        }
        let budget = Budget::new(limits, Control::default().stop_on(stop));
        self.run::<_, _, _, false>(game, observer, budget, |search| search.deepen(limits.depth, &mut |_| Continue(())))
    }

    /// Allocates the tables for searching games of type `G`.
    pub(crate) fn for_game<G: Game>(settings: &SearchSettings) -> Result<Self, Failure> {
        Self::with_instructions::<G>(settings, Instructions::detect())
    }

    pub(crate) fn with_instructions<G: Game>(
        settings: &SearchSettings,
        instructions: Instructions,
    ) -> Result<Self, Failure> {
        Ok(Self { memory: Some(Memory::new(settings, G::HISTORY_SLOTS, instructions)?) })
    }

    pub(crate) fn settings(&self) -> &SearchSettings {
        &self.memory.as_ref().expect(MEMORY_IS_HOME).settings
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.memory.as_mut().expect(MEMORY_IS_HOME).clear();
    }

    /// [`observe`](Self::observe) in the terms of an [`Engine`](crate::Engine).
    pub(crate) fn analyse<G: KnownGame, O: Observer<G>>(
        &mut self,
        game: G,
        limits: &Limits,
        control: Control<'_>,
        observer: &mut O,
    ) -> Analysis {
        self.analyse_as::<_, _, false>(game, limits, control, observer)
    }

    /// The same unobserved, for a game whose speed is worth compiling the search twice.
    pub(crate) fn analyse_fast<G: KnownGame>(&mut self, game: G, limits: &Limits, control: Control<'_>) -> Analysis {
        if self.memory.as_ref().expect(MEMORY_IS_HOME).switches == Switches::CLASSIC {
            self.analyse_as::<_, _, true>(game, limits, control, &mut Unobserved)
        } else {
            self.analyse(game, limits, control, &mut Unobserved)
        }
    }

    fn analyse_as<G: KnownGame, O: Observer<G>, const CLASSIC: bool>(
        &mut self,
        mut game: G,
        limits: &Limits,
        mut control: Control<'_>,
        observer: &mut O,
    ) -> Analysis {
        let mut budget = Budget::new(limits, control.stop_only());
        if !control.root_moves.is_empty() {
            let is_allowed = |&code: &MoveCode| G::export(code).is_some_and(|it| control.root_moves.contains(&it));
            budget.root_moves = Some(generated(&mut game, Stage::All).into_iter().filter(is_allowed).collect());
        }
        let (export, mut iterations) = (|played: G::Move| G::export(MoveCode(played.into())), Vec::new());
        let SearchResult { best_move, score, nodes, time, .. } =
            self.run::<_, _, _, CLASSIC>(game, observer, budget, |search| {
                search.deepen(limits.depth, &mut |found| {
                    let line = found.line.iter().copied().filter_map(export).collect();
                    let plain = Iteration::new(found.depth, found.nodes, found.time, found.score, line);
                    iterations.push(Iteration { selective_depth: Some(found.selective_depth), ..plain });
                    control.report(&iterations[iterations.len() - 1])
                })
            });
        Analysis {
            best_move: best_move.and_then(export),
            score,
            nodes: Some(nodes),
            time,
            iterations,
            ..Analysis::default()
        }
    }

    /// Searches one node as `entry` describes it, and returns its value unless a limit ended the search.
    pub(crate) fn search_node<G: Game, O: Observer<G>>(
        &mut self,
        game: G,
        entry: Entry,
        limits: &Limits,
        control: Control<'_>,
        observer: &mut O,
    ) -> Option<i32> {
        let Entry { edge, ply, depth, alpha, beta, expected, .. } = entry;
        self.run::<_, _, _, false>(game, observer, Budget::new(limits, control), |search| {
            let value = search.enter(edge, Node::new(ply, depth, alpha, beta, expected));
            (!search.budget.is_exhausted()).then_some(value)
        })
    }

    fn run<G, O, T, const CLASSIC: bool>(
        &mut self,
        game: G,
        observer: &mut O,
        budget: Budget<'_>,
        work: impl FnOnce(&mut Search<'_, '_, G, O, CLASSIC>) -> T,
    ) -> T {
        let mut search = Search { memory: self.memory.take().expect(MEMORY_IS_HOME), game, observer, budget };
        // The ensemble goes on using a searcher that has panicked, so the memory comes home even then.
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut search)));
        self.memory = Some(search.memory);
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
