//! Sums up one engine's searches, taking them one at a time.

use std::collections::BTreeMap;

use plybench_engines::presets;
use plybench_positions::GameKind;
use plybench_reports::run::{DepthRow, EngineReport, Reference, SummaryRow};

use super::referee;
use super::search::MateAudit;
use super::{Entrant, SavedIteration, Search, Subject};
use crate::runner::JobFailure;
use crate::stats::{Estimate, geometric_mean, geometric_mean_interval, mean};

/// A figure cannot show more points on one curve.
const CURVE_POINTS: usize = 200;

#[derive(Default)]
pub(super) struct Totals {
    /// The columns that are plain sums.
    sums: SummaryRow,
    reference_failures: usize,
    /// The time of the searches that reported their nodes.
    counted_ms: f64,
    ebfs: Vec<f64>,
    depths: Vec<f64>,
    roots: Vec<f64>,
    by_depth: BTreeMap<u32, AtDepth>,
    /// The time at which a search got deeper, and by how many plies.
    deepenings: Vec<(f64, f64)>,
    /// When each search in `deepenings` ended.
    ends: Vec<f64>,
    solution_nodes: Vec<f64>,
    solution_times: Vec<f64>,
}

#[derive(Default)]
struct AtDepth {
    positions: usize,
    nodes: Vec<f64>,
    times: Vec<f64>,
    ratios: Vec<f64>,
}

impl Totals {
    /// A failed job counts as a position that was not solved and earned nothing.
    pub(super) fn add(&mut self, result: Result<&Search, &JobFailure>) {
        let Subject { solvable, max_points, .. } = Subject::of_result(result);
        self.sums.positions += 1;
        self.sums.solvable += usize::from(solvable);
        accumulate(&mut self.sums.max_points, max_points.map(u64::from));
        self.add_audit(MateAudit::of_result(result));
        let Ok(search) = result else {
            self.sums.failed += 1;
            self.reference_failures += usize::from(result.is_err_and(referee::is_to_blame));
            return;
        };
        accumulate(&mut self.sums.points, search.points.map(u64::from));
        accumulate(&mut self.sums.nodes, search.nodes);
        self.sums.time_ms += search.time_ms;
        self.counted_ms += search.nodes.map_or(0.0, |_| search.time_ms);
        self.depths.extend(search.depth().map(f64::from));
        if let Some(solution) = search.solution() {
            self.solution_nodes.extend(solution.nodes.map(|nodes| nodes as f64));
            self.solution_times.push(solution.time_ms);
        }
        match search.ebf() {
            Some(ebf) => self.ebfs.push(ebf),
            None => self.sums.left_out += 1,
        }
        if !search.found_mate() && !search.iterations.is_empty() {
            self.add_growth(search);
        }
    }

    fn add_audit(&mut self, audit: MateAudit) {
        let count = |sum: Option<usize>, one: Option<bool>| one.map(|one| sum.unwrap_or(0) + usize::from(one)).or(sum);
        let sums = &mut self.sums;
        sums.mate_positions += usize::from(audit.mate_found.is_some());
        sums.mates_found = count(sums.mates_found, audit.mate_found);
        sums.best_mates = count(sums.best_mates, audit.best_mate);
        sums.wrong_mates += usize::from(audit.wrong_mate);
        sums.illegal_lines += usize::from(audit.illegal_line);
    }

    fn add_growth(&mut self, search: &Search) {
        let nodes = |step: &SavedIteration| step.nodes.filter(|&nodes| nodes > 0).map(|nodes| nodes as f64);
        let mut previous: Option<&SavedIteration> = None;
        for step in &search.iterations {
            let at_depth = self.by_depth.entry(step.depth).or_default();
            at_depth.positions += 1;
            at_depth.nodes.extend(nodes(step));
            at_depth.times.extend(Some(step.time_ms).filter(|&time| time > 0.0));
            let plies = step.depth.saturating_sub(previous.map_or(0, |previous| previous.depth));
            let before = previous.filter(|_| plies == 1).and_then(nodes);
            at_depth.ratios.extend(nodes(step).zip(before).map(|(now, before)| now / before));
            self.deepenings.push((step.time_ms, f64::from(plies)));
            previous = Some(step);
        }
        self.roots.extend(previous.and_then(SavedIteration::nodes_root));
        self.ends.push(search.time_ms);
    }

    pub(super) fn finish(self, entrant: &Entrant, game: GameKind) -> EngineReport {
        let ebf = geometric_mean_interval(&self.ebfs);
        let totals = self.sums;
        let nps = totals.nodes.filter(|_| self.counted_ms > 0.0).map(|nodes| nodes as f64 * 1e3 / self.counted_ms);
        let summary = SummaryRow {
            engine: entrant.name.clone(),
            ebf: ebf.map(|ebf| ebf.value),
            ebf_low: ebf.and_then(Estimate::low),
            ebf_high: ebf.and_then(Estimate::high),
            mean_depth: mean(self.depths),
            nps: nps.map(|nps| nps.round() as u64),
            solved: (totals.solvable > 0).then_some(self.solution_times.len()),
            points: totals.max_points.map(|_| totals.points.unwrap_or(0)),
            nodes_root: geometric_mean(self.roots),
            time_ms: (totals.time_ms * 1e3).round() / 1e3,
            ..totals
        };
        let solved_by = |costs: Vec<f64>| curve(costs.into_iter().map(|cost| (cost, 1.0)).collect(), summary.solvable);
        EngineReport {
            depths: self.by_depth.into_iter().map(|(depth, at_depth)| at_depth.row(&entrant.name, depth)).collect(),
            depth_by_time: depth_by_time(self.deepenings, self.ends),
            solved_by_nodes: solved_by(self.solution_nodes),
            solved_by_time: solved_by(self.solution_times),
            summary,
            reference_failures: self.reference_failures,
            ..introduce(entrant, game)
        }
    }
}

impl AtDepth {
    fn row(self, engine: &str, depth: u32) -> DepthRow {
        let (nodes, ratio) = (geometric_mean(self.nodes), geometric_mean_interval(&self.ratios));
        DepthRow {
            engine: engine.to_owned(),
            depth,
            positions: self.positions,
            nodes,
            time_ms: geometric_mean(self.times),
            ratio: ratio.map(|ratio| ratio.value),
            ratio_low: ratio.and_then(Estimate::low),
            ratio_high: ratio.and_then(Estimate::high),
            nodes_root: nodes.filter(|_| depth > 0).map(|nodes| libm::pow(nodes, 1.0 / f64::from(depth))),
        }
    }
}

/// What is known of an engine before it has searched. Only an unchanged preset stands for its period.
fn introduce(entrant: &Entrant, game: GameKind) -> EngineReport {
    let settings: Vec<_> = entrant.settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let presets = presets(game);
    let preset = presets.iter().find(|preset| preset.name == entrant.spec);
    let article = preset.and_then(|preset| preset.article);
    let other = entrant.identity.as_ref().unwrap_or(&entrant.spec);
    let other = if *other == entrant.name { "" } else { other };
    EngineReport {
        description: preset.map_or(other, |preset| preset.summary).to_owned(),
        era: preset.map_or("", |preset| preset.era).to_owned(),
        settings: settings.join(", "),
        article: article.map(|value| Reference { low: value.low, high: value.high, label: value.label.to_owned() }),
        ..EngineReport::default()
    }
}

fn accumulate(sum: &mut Option<u64>, value: Option<u64>) {
    if let Some(value) = value {
        *sum = Some(sum.unwrap_or(0).saturating_add(value));
    }
}

/// The mean depth completed by each time. It ends when half of the searches have, since past that it would show
/// the limit and not the engine.
fn depth_by_time(mut deepenings: Vec<(f64, f64)>, mut ends: Vec<f64>) -> Vec<(f64, f64)> {
    ends.sort_by(f64::total_cmp);
    let Some(&median_end) = ends.get(ends.len() / 2) else { return Vec::new() };
    deepenings.retain(|&(time, _)| time <= median_end);
    deepenings.push((median_end, 0.0));
    curve(deepenings, ends.len())
}

/// The running total of `gains` over `whole`, by rising cost.
fn curve(mut gains: Vec<(f64, f64)>, whole: usize) -> Vec<(f64, f64)> {
    gains.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut points, mut total) = (Vec::new(), 0.0);
    for same_cost in gains.chunk_by(|a, b| a.0 == b.0) {
        total += same_cost.iter().map(|(_, gain)| gain).sum::<f64>();
        points.push((same_cost[0].0, total / whole as f64));
    }
    if points.len() <= CURVE_POINTS {
        return points;
    }
    // Costs are drawn on a log scale, so the last point of each equal step on that scale is kept.
    let cheapest = points.iter().map(|point| point.0).find(|&cost| cost > 0.0).unwrap_or(1.0);
    let step = (points[points.len() - 1].0 / cheapest).ln() / CURVE_POINTS as f64;
    let place = |cost: f64| ((cost / cheapest).ln() / step).ceil();
    points.chunk_by(|a, b| place(a.0) == place(b.0)).map(|near| near[near.len() - 1]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_counts_up_and_a_long_one_keeps_true_points() {
        assert_eq!(curve(vec![(9.0, 1.0), (2.0, 1.0), (2.0, 1.0)], 4), [(2.0, 0.5), (9.0, 0.75)]);
        let long = curve((1..=10_000).map(|cost| (f64::from(cost), 1.0)).collect(), 10_000);
        assert!(long.len() <= CURVE_POINTS + 2 && long.iter().all(|&(cost, share)| share == cost / 1e4));
        assert_eq!((long[0].0, long[long.len() - 1].0), (1.0, 1e4));
    }
}
