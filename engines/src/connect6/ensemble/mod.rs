//! The design of Deng Yinying and Chang Hao: four searchers at once on one position, and a judge of their proposals.

mod judge;
mod members;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use judge::{Ruling, SearchingJudge};
use members::Member;
pub(super) use members::Members;
use plybench_positions::connect6::{self, Turn};
use plybench_positions::{Move, Position};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::searcher::{Searcher, as_connect6, best_turn, depth_of, game_over};
use super::settings::{Connect6Settings, DfsMode, Judge};
use super::tree::Tree;
use crate::settings::SearchSettings;
use crate::{Analysis, Control, Engine, Failure, FailureKind, Iteration, Limits, cpu};

/// The searchers, in the paper's order.
pub const SEARCHERS: [&str; 4] = ["dfs", "minimax", "alphabeta", "net"];

/// How often the wait for the searchers looks for the caller's request to stop.
const POLL: Duration = Duration::from_millis(5);

/// One searcher's answer.
pub struct Proposal {
    /// One of [`SEARCHERS`].
    pub searcher: &'static str,
    /// Its stones.
    pub turn: Turn,
    /// The road evaluation after them, for the side that plays them.
    pub road_score: i32,
    /// The turns in which the opponent then forces a win, if the judge looked and found one.
    pub loses_in: Option<u32>,
    /// The searcher's own account.
    pub analysis: Analysis,
    /// The processor time that it used.
    pub cpu_time: Duration,
}

/// How the ensemble came to its turn.
pub struct Deliberation {
    /// The proposals of the members that made one, in the order of [`SEARCHERS`].
    pub proposals: Vec<Proposal>,
    /// If `dfs` abstained, the processor time that it used.
    pub abstention: Option<Duration>,
    /// The judge's choice. If the proposals lose by force, the reply judge may find a turn that is none of them.
    pub turn: Turn,
    /// What the paper's judge chooses from the same proposals.
    pub paper_turn: Turn,
    /// The totals over the searchers and the judge.
    pub analysis: Analysis,
}

/// Up to four searchers and a judge. It has threads of its own, so it may be called from any thread or pool.
pub struct Ensemble {
    settings: Connect6Settings,
    /// All four, since a judge that searches uses alpha-beta even if it is no member.
    searchers: [Arc<Mutex<Searcher>>; 4],
    judge: SearchingJudge,
    pool: ThreadPool,
}

impl Ensemble {
    pub(crate) fn with_settings(search: &SearchSettings, settings: &Connect6Settings) -> Result<Self, Failure> {
        let tree = |search| Tree::new(search, settings).map(|tree| Searcher::Tree(Box::new(tree)));
        let searchers =
            [Searcher::dfs(settings, true), tree(&SearchSettings::default())?, tree(search)?, Searcher::Net];
        let pool = ThreadPoolBuilder::new().num_threads(settings.threads as usize).stack_size(16 << 20).build();
        Ok(Self {
            settings: settings.clone(),
            searchers: searchers.map(|searcher| Arc::new(Mutex::new(searcher))),
            judge: SearchingJudge::new(settings),
            pool: pool.map_err(|error| Failure::new(FailureKind::Start, format!("cannot start threads: {error}")))?,
        })
    }

    /// Chooses a turn, and tells what each searcher proposed. The game must not be over.
    pub fn deliberate(
        &mut self,
        position: &connect6::Position,
        limits: &Limits,
        control: &Control<'_>,
    ) -> Result<Deliberation, Failure> {
        if position.outcome().is_some() {
            return Err(Failure::new(FailureKind::Unsupported, "the game is over"));
        }
        let (start, limits) = (Instant::now(), limits.without_clock());
        let mut proposals = self.gather(position, &limits, control)?;
        let mut nodes: u64 = proposals.iter().filter_map(|proposal| proposal.analysis.nodes).sum();
        let cpu_time: Duration = proposals.iter().map(|proposal| proposal.cpu_time).sum();
        let abstains =
            self.settings.dfs_mode == DfsMode::Abstain && proposals.len() > 1 && judge::proof(&proposals).is_none();
        let abstention = judge::place_of(Member::Dfs, &proposals).filter(|_| abstains);
        let abstention = abstention.map(|index| proposals.remove(index).cpu_time);
        let paper = judge::by_road_score(&proposals);
        let (Ruling { turn, score, nodes: judge_nodes }, judge_time) =
            cpu::measured(|| match (self.settings.judge, &mut *lock(&self.searchers[Member::Alphabeta as usize])) {
                (Judge::Lookahead | Judge::Reply, Searcher::Tree(tree)) => {
                    let time = limits.time.map(|time| time.saturating_sub(start.elapsed()));
                    let left = Limits { time, nodes: limits.nodes.map(|most| self.judge_nodes(most, nodes)), ..limits };
                    self.judge.rule(position, &mut proposals, tree, &left, control)
                }
                _ => paper,
            });
        nodes += judge_nodes;
        let (best, time) = (Move::Connect6(turn), start.elapsed());
        let depth = depth_of(&proposals[judge::by_trust(&proposals)[0]].analysis).max(1);
        let proof = judge::proof(&proposals).and_then(|dfs| dfs.analysis.iterations.last());
        let proof = proof.filter(|last| last.score == Some(score));
        let line = proof.map(|last| last.line.clone()).filter(|line| line.first() == Some(&best));
        let (score, nodes, line) = (Some(score), Some(nodes), line.unwrap_or(vec![best]));
        let analysis = Analysis {
            best_move: Some(best),
            score,
            nodes,
            time,
            cpu_time: Some(cpu_time + judge_time),
            iterations: vec![Iteration { depth, nodes, time, score, line, ..Iteration::default() }],
            ..Analysis::default()
        };
        Ok(Deliberation { proposals, abstention, turn, paper_turn: paper.turn, analysis })
    }

    /// A searcher's part of the limits. Nodes are split in advance, so that timing never changes a result.
    fn share(&self, member: Member, limits: &Limits) -> Limits {
        let Connect6Settings { judge, judge_share, members, threads, dfs_mode, .. } = self.settings;
        let percent = if judge == Judge::Paper { 100 } else { 100 - judge_share as u32 };
        // The network needs one node and next to no time, so the others share the limits and the threads.
        let parts = members.in_starting_order().filter(|&member| member != Member::Net).count().max(1) as u32;
        let nodes =
            |most: u64| (u128::from(most.saturating_sub(1)) * u128::from(percent) / u128::from(100 * parts)) as u64;
        // The last to start has whatever time the others leave.
        let own_parts = if member == self.last_member() { parts } else { parts.min(threads as u32) };
        let is_full_width = member == Member::Minimax || (member == Member::Dfs && dfs_mode == DfsMode::Plain);
        Limits {
            // Full width pays for a depth what alpha-beta pays for twice that depth.
            depth: limits.depth.map(|depth| if is_full_width { depth.div_ceil(2) } else { depth }),
            nodes: limits.nodes.map(|most| nodes(most).max(1)),
            time: limits.time.map(|time| time / (100 * parts) * percent * own_parts),
            clock: None,
        }
    }

    /// The reply judge also has what the searchers left. The look ahead does not, so that ensembles of different
    /// members can be given the same judge.
    fn judge_nodes(&self, most: u64, used: u64) -> u64 {
        let share = (u128::from(most) * self.settings.judge_share as u128 / 100) as u64;
        most.saturating_sub(used).min(if self.settings.judge == Judge::Reply { most } else { share })
    }

    fn last_member(&self) -> Member {
        self.settings.members.in_starting_order().last().unwrap_or(Member::Alphabeta)
    }

    /// Runs the searchers. The caller waits on a channel, not on rayon, which would hand it other jobs meanwhile.
    fn gather(
        &self,
        position: &connect6::Position,
        limits: &Limits,
        control: &Control<'_>,
    ) -> Result<Vec<Proposal>, Failure> {
        let (start, stop) = (Instant::now(), Arc::new(AtomicBool::new(control.is_stopped())));
        let (sender, receiver) = mpsc::channel();
        for member in self.settings.members.in_starting_order() {
            let (searcher, position) = (Arc::clone(&self.searchers[member as usize]), position.clone());
            let (limits, stop, sender) = (self.share(member, limits), Arc::clone(&stop), sender.clone());
            self.pool.spawn_fifo(move || {
                let search = || lock(&searcher).search(&position, &limits, Control::default().stop_on(&stop));
                if let Ok((analysis, cpu_time)) = panic::catch_unwind(AssertUnwindSafe(|| cpu::measured(search))) {
                    let _ = sender.send((member, analysis, cpu_time));
                }
            });
        }
        drop(sender);

        let time_for_all = self.share(self.last_member(), limits).time;
        let (mut answers, mut is_won) = (Vec::new(), false);
        loop {
            let left = time_for_all.map(|time| time.saturating_sub(start.elapsed()));
            if control.is_stopped() || left.is_some_and(|left| left.is_zero() || is_won) {
                stop.store(true, Ordering::Relaxed);
            }
            match receiver.recv_timeout(left.filter(|left| !left.is_zero()).map_or(POLL, |left| left.min(POLL))) {
                Ok(answer) => {
                    is_won |=
                        answer.0 == Member::Dfs && answer.1.score.is_some() && self.settings.judge != Judge::Paper;
                    answers.push(answer);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }

        answers.sort_by_key(|answer| answer.0);
        let propose = |(member, analysis, cpu_time): (Member, Analysis, Duration)| {
            let turn = best_turn(&analysis)?;
            let road_score = judge::road_score(&self.settings.weights(), position, turn);
            Some(Proposal { searcher: member.name(), turn, road_score, loses_in: None, analysis, cpu_time })
        };
        let proposals: Vec<_> = answers.into_iter().filter_map(propose).collect();
        if proposals.len() < self.settings.members.in_starting_order().count() {
            return Err(Failure::new(FailureKind::Crash, "one of the ensemble's searchers gave no move"));
        }
        Ok(proposals)
    }
}

impl Engine for Ensemble {
    fn reset(&mut self) -> Result<(), Failure> {
        self.searchers.iter().try_for_each(|searcher| lock(searcher).reset())
    }

    fn analyse(&mut self, position: &Position, limits: &Limits, mut control: Control<'_>) -> Result<Analysis, Failure> {
        let position = as_connect6(position)?;
        if let Some(analysis) = game_over(position) {
            return Ok(analysis);
        }
        let analysis = self.deliberate(position, limits, &control)?.analysis;
        let _ = analysis.iterations.iter().try_for_each(|iteration| control.report(iteration));
        Ok(analysis)
    }
}

/// The threads that its searchers keep busy, if these are the settings of an ensemble.
pub(crate) fn ensemble_threads(settings: &BTreeMap<String, String>) -> Option<usize> {
    settings.get("searcher").filter(|&searcher| searcher == "ensemble")?;
    let members = settings.get("ensemble.members").map_or(SEARCHERS.len(), |members| members.split('+').count());
    Some(members.min(settings.get("ensemble.threads")?.parse().ok()?))
}

/// Every search starts from its own board, so a searcher is still usable after a panic.
fn lock(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}
