//! Telling completed iterations from an engine's `info` lines.
//!
//! UCI has no word for "this iteration is complete". An iteration is certainly over once a deeper one is mentioned, and
//! its figures are then those of its last exact line. The doubt is about the last one, when a limit ends the search:
//!
//! - Engines of Fruit's school announce each depth and print every new best move at once, so a line proves nothing,
//!   and the iteration is dropped.
//! - Engines of Stockfish's school print once as an iteration ends, and once more when they are cut off, in the same
//!   words and often a little before the limit. So a line counts only if the search is seen to go on after it.

use std::time::Duration;

use plybench_positions::Position;

use super::cut::Cut;
use super::info::Info;
use crate::{Analysis, Iteration, Score};

/// More iterations than any real engine makes. It bounds our memory.
const MAX_ITERATIONS: usize = 1000;

/// What one search has printed so far.
pub(super) struct IterationLog<'a> {
    position: &'a Position,
    /// Holds the certainly completed iterations.
    analysis: Analysis,
    deepest_mention: u32,
    /// The latest report at the deepest depth, and the first that came before any limit.
    latest: Option<Iteration>,
    first_uncut: Option<Iteration>,
    /// The nodes and time of the first line after that, before any limit, with another result at the same depth.
    second_uncut: Option<(Option<u64>, Duration)>,
    prints_early: bool,
}

impl<'a> IterationLog<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        let analysis = Analysis::default();
        Self {
            position,
            analysis,
            deepest_mention: 0,
            latest: None,
            first_uncut: None,
            second_uncut: None,
            prints_early: false,
        }
    }

    /// Takes a line that came `time` into the search, `after_cut` if a limit had been reached by then.
    /// Returns the iteration that it shows to be complete.
    pub(super) fn take(&mut self, info: &Info<'_>, time: Duration, after_cut: bool) -> Option<&Iteration> {
        self.analysis.nodes = self.analysis.nodes.max(info.nodes);
        if let Some(text) = info.bad_nodes.filter(|_| self.analysis.warnings.is_empty()) {
            self.analysis.warnings.push(format!("the engine's node count `{text}` is impossible, and was ignored"));
        }
        if info.is_side_line {
            return None;
        }
        let is_exact = info.has_result && !info.is_bound;
        if is_exact {
            self.analysis.score = info.score.or(self.analysis.score);
        }
        // A result without a depth belongs to the depth last announced.
        let depth = info.depth.or(is_exact.then_some(self.deepest_mention))?;
        if depth == 0 || depth < self.deepest_mention {
            return None;
        }
        let is_deeper = depth > self.deepest_mention;
        self.prints_early |= is_deeper && self.second_uncut.is_some();
        let has_completed = is_deeper && self.complete_latest();
        self.deepest_mention = depth;

        if let Some(first) = self.first_uncut.as_ref().filter(|_| !after_cut) {
            self.prints_early |= info.current_move.is_some() && !info.has_result;
            if info.has_result && info.nodes != first.nodes {
                self.second_uncut.get_or_insert((info.nodes, time));
            }
        }
        if is_exact {
            self.prints_early |= self.latest.is_some() && !after_cut && !is_deeper && self.is_new_best_move(info);
            let report = self.report(info, depth, time);
            if !after_cut {
                self.first_uncut.get_or_insert_with(|| report.clone());
            }
            if report.score.is_some() {
                self.analysis.last_report = Some(report.clone());
            }
            self.latest = Some(report);
        } else if !info.has_result && info.current_move.is_none() {
            self.prints_early |= is_deeper && info.nodes.is_none();
            // Fruit's school closes an iteration with its totals.
            if let Some(latest) = self.latest.as_mut().filter(|_| info.nodes.is_some()) {
                (latest.nodes, latest.time) = (info.nodes, time);
                latest.selective_depth = latest.selective_depth.max(info.selective_depth);
            }
        }
        self.analysis.iterations.last().filter(|_| has_completed)
    }

    /// The deepest iteration with a result, complete or not.
    pub(super) fn deepest(&self) -> Option<&Iteration> {
        self.latest.as_ref().or(self.analysis.iterations.last())
    }

    pub(super) fn nodes(&self) -> Option<u64> {
        self.analysis.nodes
    }

    /// Ends the log of a search that its depth ended, or that there may have been a `cut` to.
    pub(super) fn finish(mut self, cut: Option<&Cut>) -> Analysis {
        let Some(cut) = cut else {
            self.complete_latest();
            return self.analysis;
        };
        // An engine that has found a mate may stop by itself.
        let is_mate = |report: &Iteration| matches!(report.score, Some(Score::Mate(_)));
        self.prints_early |= self.second_uncut.is_some_and(|(nodes, time)| cut.went_on_after(nodes, time));
        let is_doubtful = |report: &Iteration| !is_mate(report) && cut.may_have_caused(report.nodes, report.time);
        self.latest = self.first_uncut.take().filter(|report| !self.prints_early || is_mate(report));
        self.analysis.unconfirmed_depth = self.latest.take_if(|report| is_doubtful(report)).map(|report| report.depth);
        self.complete_latest();
        // Some engines run on through their depths after the cut, with a line for each and no more nodes.
        let is_hollow = |last: &mut Iteration| !self.prints_early && last.nodes.is_some() && is_doubtful(last);
        while self.analysis.iterations.pop_if(is_hollow).is_some() {}
        self.analysis
    }

    fn complete_latest(&mut self) -> bool {
        (self.first_uncut, self.second_uncut) = (None, None);
        let completed = self.latest.take().filter(|_| self.analysis.iterations.len() < MAX_ITERATIONS);
        completed.map(|iteration| self.analysis.iterations.push(iteration)).is_some()
    }

    fn is_new_best_move(&self, info: &Info<'_>) -> bool {
        let best = info.line.first().and_then(|text| self.position.parse_move(text).ok());
        self.latest.as_ref().is_some_and(|latest| latest.line.first() != best.as_ref())
    }

    fn report(&self, info: &Info<'_>, depth: u32, time: Duration) -> Iteration {
        let mut position = self.position.clone();
        let legal = info.line.iter().map_while(|text| {
            let step = position.parse_move(text).ok()?;
            position.play(step).ok().map(|()| step)
        });
        let line: Vec<_> = legal.collect();
        // Some engines write a pass, or a remark such as `<HT>`, where their line runs out.
        let is_move =
            |text: &&&str| text.starts_with(char::is_alphabetic) && text.contains(|c: char| c.is_ascii_digit());
        let illegal_move = info.line.get(line.len()).filter(is_move).map(|text| format!("{text:.12}"));
        let Info { selective_depth, nodes, score, .. } = *info;
        Iteration { depth, selective_depth, nodes, time, score, line, illegal_move }
    }
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;

    use super::*;
    use crate::{Limits, TimeControl};

    /// The depth and nodes of each completed iteration. `@N` before a line is its time in milliseconds from then on.
    fn completed_under(lines: &str, limits: Limits) -> Vec<(u32, u64)> {
        let position = Position::start(GameKind::Chess);
        let (mut log, mut time) = (IterationLog::new(&position), Duration::ZERO);
        for line in lines.split(';') {
            let stamp = line.split_whitespace().find_map(|word| word.strip_prefix('@')?.parse().ok());
            time = stamp.map_or(time, Duration::from_millis);
            let line = format!("info {line}");
            let info = Info::parse(&line).unwrap();
            log.take(&info, time, limits.nodes.is_some() && info.nodes >= limits.nodes);
        }
        let cut = Cut::of(&limits, time, log.nodes(), log.deepest().map(|deepest| deepest.depth), false);
        log.finish(cut.as_ref()).iterations.iter().map(|done| (done.depth, done.nodes.unwrap())).collect()
    }

    /// Under a limit of 1000 nodes or none.
    fn completed(lines: &str, limited: bool) -> Vec<(u32, u64)> {
        completed_under(lines, if limited { Limits::nodes(1000) } else { Limits::default() })
    }

    #[test]
    fn a_line_counts_only_if_the_search_went_on_after_it() {
        let (time, clock) = (Limits::time(Duration::from_millis(200)), "10+0.1".parse::<TimeControl>().unwrap());
        let (clock, nodes) = (Limits { clock: Some(clock.start()), ..Limits::default() }, Limits::nodes(1000));
        let line = |depth, nodes| format!("depth {depth} score cp 1 nodes {nodes} pv e2e4");
        let (third, fourth) = (line(3, 400), line(4, 990));
        for (rest, all_limits, last) in [
            // The iteration that was begun, once or twice.
            (format!("@185 {third}"), &[time, clock][..], 2),
            (format!("@60 {third}; {}", line(3, 402)), &[time, clock], 2),
            (format!("@185 {third}"), &[Limits { depth: Some(3), ..time }, Limits { depth: Some(3), ..clock }], 2),
            (format!("{third}; {fourth}"), &[nodes], 3),
            // The last completed one again, with the nodes so far.
            (format!("@185 {}", line(2, 400)), &[time, clock], 2),
            ("@185 depth 3 score cp 1 upperbound nodes 400 pv e2e4".into(), &[time, clock], 2),
            // Depths that were run through after the cut.
            (format!("@185 {third}; {}; {}", line(4, 401), line(5, 402)), &[time, clock], 2),
            (format!("{}; {}; {}", line(3, 1000), line(4, 1001), line(5, 1002)), &[nodes], 2),
            // A line for the first move, with more work at that depth.
            (format!("{third}; depth 3 currmove d2d4; @185"), &[time, clock, nodes], 2),
            (format!("{third}; @50 {}; @185", line(3, 500)), &[time, clock], 2),
            // A silence or more nodes follow, or no limit is near.
            (format!("@90 {third}; @185"), &[time, clock, nodes], 3),
            (format!("@180 {third}; nodes 450"), &[time, clock], 3),
            (format!("{third}; {fourth}; nodes 1000"), &[nodes], 4),
            (format!("@10 {third}"), &[time, nodes, Limits { depth: Some(3), ..clock }], 3),
        ] {
            for &limits in all_limits {
                let found = completed_under(&format!("{}; {}; {rest}", line(1, 100), line(2, 200)), limits);
                assert_eq!(found, [(1, 100), (2, 200), (3, 400), (4, 990)][..last], "{rest} under {limits:?}");
            }
        }
    }

    #[test]
    fn an_announced_depth_with_one_move_searched_is_not_complete() {
        let lines = "depth 1; depth 1 score cp 1 nodes 5 pv e2e4; depth 1 nodes 21; \
                     depth 2; depth 2 score cp 2 nodes 45 pv e2e4; nodes 1000";
        assert_eq!(completed(lines, true), [(1, 21)]);
        assert_eq!(completed(lines, false), [(1, 21), (2, 45)]);
    }

    #[test]
    fn the_line_printed_at_a_cut_changes_nothing() {
        for last_depth in [2, 3] {
            let lines = format!(
                "depth 1 score cp 1 nodes 20 pv e2e4; depth 2 score cp 1 nodes 66 pv e2e4; \
                 depth {last_depth} score cp 9 nodes 1001 pv d2d4"
            );
            assert_eq!(completed(&lines, true), [(1, 20), (2, 66)]);
        }
    }

    #[test]
    fn an_engine_that_prints_each_new_best_move_is_not_trusted_at_a_cut() {
        let lines = "depth 1 score cp 1 nodes 5 pv a2a3; depth 1 score cp 9 nodes 15 pv e2e4; \
                     depth 2 score cp 5 nodes 60 pv e2e4";
        assert_eq!(completed(lines, true), [(1, 15)]);
    }

    #[test]
    fn a_result_without_a_depth_belongs_to_the_announced_one() {
        assert_eq!(completed("depth 3; score cp 1 nodes 7 pv e2e4; depth 4", false), [(3, 7)]);
    }
}
