//! Holds a new measurement against a baseline.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use plybench_reports::check::{ChangedPosition, CheckReport, EngineCheck, Total, TotalCheck};
use plybench_reports::format::{UNKNOWN, counted};
use serde::{Deserialize, Serialize};

use super::baseline::{totals, totals_of_outcomes};
use super::thresholds::is_exact;
use super::{Baseline, Thresholds};
use crate::experiments::paired::{Margins, Outcome, Variation};
use crate::measure::{Measurement, Plan, Repeatability, searches_of_plan};
use crate::runner::{Machine, fingerprint};

/// A check, with all that its verdict depends on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Check {
    pub(crate) plan: Plan,
    /// The baseline's file, as the user named it.
    pub(crate) file: String,
    pub(crate) baseline: Baseline,
    pub(crate) thresholds: Thresholds,
    /// With these, a change fails only if it is significant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) margins: Option<Margins>,
    /// The command that would record the new results.
    pub(crate) accept: String,
    /// The numbers of the engines that did not repeat a search as they were given.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) unsteady: BTreeMap<usize, Repeatability>,
}

searches_of_plan!(Check, "check", plan);

impl Check {
    /// Judges a measurement in which every job has ended.
    pub(crate) fn judge(&self, measurement: &Measurement) -> Result<CheckReport> {
        self.baseline.ensure_whole().context("the baseline is damaged")?;
        if self.thresholds.contains_key(&Total::Time) && self.baseline.machine != Machine::this().to_string() {
            log::warn!(
                "the baseline's times are from another machine ({}), and may not compare",
                self.baseline.machine
            );
        }
        let engines = self.baseline.engines.len().min(self.plan.engines.len());
        Ok(CheckReport {
            baseline: self.file.clone(),
            setup: self.setup(),
            engines: (0..engines).map(|engine| self.judge_engine(engine, measurement)).collect(),
            accept: self.accept.clone(),
            accepted: false,
        })
    }

    /// An engine keeps its name in the baseline, which does not say which commit took its place.
    fn setup(&self) -> String {
        let setup = format!("{}, {}", self.plan.describe_suites(), self.plan.describe_limits());
        let commit = |spec: &str| spec.strip_prefix("git:")?.get(..7).map(str::to_owned);
        self.plan.engines.iter().zip(&self.baseline.engines).fold(setup, |setup, (now, then)| {
            match (commit(&now.spec), commit(&then.spec)) {
                (Some(now), Some(then)) => format!("{setup}; commit {now} against {then}"),
                (Some(now), None) => format!("{setup}; commit {now}"),
                (None, _) => setup,
            }
        })
    }

    fn is_exact(&self) -> bool {
        self.margins.is_none() && is_exact(&self.thresholds)
    }

    /// A short name for the positions and limits.
    pub(super) fn experiment_name(&self) -> String {
        let suites = self.plan.suites.iter().map(|suite| suite.hash.clone());
        fingerprint(suites.chain([self.plan.describe_limits()]))[..12].to_owned()
    }

    fn judge_engine(&self, engine: usize, measurement: &Measurement) -> EngineCheck {
        let (recorded, positions) = (&self.baseline.engines[engine], self.baseline.positions.len());
        let (mut moved, mut failed) = (Vec::new(), 0);
        for (position, before) in self.baseline.results_of(engine).iter().enumerate() {
            let (after, failure) = match measurement.result(engine, position) {
                Some(Ok(search)) => (Outcome::of(&before.engine, before.position.clone(), search), None),
                Some(Err(failure)) => (Outcome::default(), Some(format!("{}: {}", failure.status, failure.message))),
                None => (Outcome::default(), Some("not searched".into())),
            };
            failed += usize::from(failure.is_some());
            if !after.has_result_of(before) {
                let changed = ChangedPosition {
                    index: position + 1,
                    id: before.position.clone(),
                    nodes_before: before.nodes,
                    nodes_after: after.nodes,
                    differences: failure.map_or_else(|| differences(before, &after), |failure| vec![failure]),
                };
                moved.push((movement(before, &after), changed));
            }
        }
        moved.sort_by(|a, b| b.0.total_cmp(&a.0));
        let measures = if failed == 0 {
            self.judge_totals(&recorded.totals, &totals(measurement, engine))
        } else {
            let recorded = self.baseline.results_of(engine);
            let finished = measurement.searches(engine).filter_map(|(position, search)| {
                Some((recorded.get(position)?.clone(), Outcome::of("", String::new(), search)))
            });
            let (before, after): (Vec<_>, Vec<_>) = finished.unzip();
            self.judge_totals(&totals_of_outcomes(&before), &totals_of_outcomes(&after))
        };

        let mut faults = Vec::from_iter((failed > 0).then(|| format!("{} failed", counted(failed, "job"))));
        let significance = self.margins.map(|margins| self.significance(engine, measurement, margins));
        let assessment =
            significance.as_ref().map(|it| &it.assessment).filter(|it| failed == 0 && !it.verdict.passes());
        faults.extend(assessment.map(ToString::to_string));
        let is_exact = self.is_exact();
        if is_exact && moved.len() > failed {
            let is_threaded = Variation::of(&self.plan.engines[engine]) == Variation::Everything;
            let cause = match self.unsteady.get(&engine) {
                _ if is_threaded => ", as they may with several threads; use --significant",
                Some(Repeatability::Varies) => ", but the engine does not repeat its own searches; use --base",
                Some(Repeatability::NeedsRestart) if !recorded.spec.contains(",restart=true") => {
                    ". The engine needs restart=true, and the baseline was recorded without it, so record it again"
                }
                _ => "",
            };
            faults.push(format!("{} of {} changed{cause}", moved.len() - failed, counted(positions, "position")));
        }
        // Where any change fails, the positions have already said why the totals moved.
        let is_news = |total: &&TotalCheck| !is_exact || moved.is_empty() || total.measure == Total::Time;
        faults.extend(measures.iter().filter(|total| !total.passed).filter(is_news).map(fault));
        let changed = moved.into_iter().map(|(_, changed)| changed).collect();
        let varies = self.unsteady.get(&engine) == Some(&Repeatability::Varies);
        EngineCheck { significance, name: recorded.name.clone(), varies, positions, failed, measures, changed, faults }
    }

    fn judge_totals(&self, before: &BTreeMap<Total, f64>, after: &BTreeMap<Total, f64>) -> Vec<TotalCheck> {
        let judge = |measure: Total| {
            let (before, after) = (before.get(&measure).copied(), after.get(&measure).copied());
            let (allowed, passed) = match self.thresholds.get(&measure) {
                Some(allowed) => {
                    let is_within = |before| after.is_some_and(|after| allowed.permits(measure, before, after));
                    (Some(allowed.signed(measure)), before.is_none_or(is_within))
                }
                None if self.is_exact() && measure != Total::Time => (Some("none".into()), before == after),
                None => (None, true),
            };
            before.or(after).map(|_| TotalCheck { measure, before, after, allowed, passed })
        };
        Total::ALL.into_iter().filter_map(judge).collect()
    }
}

fn fault(total: &TotalCheck) -> String {
    let (key, allowed) = (total.measure.key(), total.allowed.as_deref().unwrap_or_default());
    match total.before.zip(total.after) {
        Some((before, after)) => format!("{key} {} (allowed: {allowed})", total.measure.show_change(before, after)),
        None => format!("{key} has a value on one side only"),
    }
}

/// Orders changes: a failure, a lost answer, a gained one, and within each the factor by which the work moved.
fn movement(before: &Outcome, after: &Outcome) -> f64 {
    let class = match (before.solved, after.solved) {
        _ if *after == Outcome::default() => 3,
        (Some(true), Some(false)) => 2,
        (Some(false), Some(true)) => 1,
        _ => 0,
    };
    let work = |outcome: &Outcome| outcome.completed_nodes.or(outcome.nodes).unwrap_or(0).max(1) as f64;
    let plies = before.depth.unwrap_or(0).abs_diff(after.depth.unwrap_or(0));
    f64::from(class) * 1e6 + f64::from(plies) + (work(after) / work(before)).ln().abs()
}

/// What differs but the nodes, in words.
fn differences(before: &Outcome, after: &Outcome) -> Vec<String> {
    fn changed<T: PartialEq + ToString>(name: &str, before: &Option<T>, after: &Option<T>) -> Option<String> {
        let show = |value: &Option<T>| value.as_ref().map_or(UNKNOWN.into(), T::to_string);
        (before != after).then(|| format!("{name} {} → {}", show(before), show(after)))
    }
    let solving = if after.solved == Some(true) { "now solved" } else { "no longer solved" };
    let completed = changed("nodes to that depth", &before.completed_nodes, &after.completed_nodes);
    let all = [
        (before.solved != after.solved).then(|| solving.to_owned()),
        changed("depth", &before.depth, &after.depth).or(completed),
        changed("move", &before.best_move, &after.best_move),
        changed("score", &before.score, &after.score),
        changed("points", &before.points, &after.points),
    ];
    all.into_iter().flatten().collect()
}
