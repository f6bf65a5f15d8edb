//! The baseline file: an experiment and its results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use plybench_engines::{Clock, Limits, spec_text};
use plybench_positions::{GameKind, text};
use plybench_reports::check::Total;
use serde::{Deserialize, Serialize};

use super::stored_position::StoredPosition;
use super::thresholds::is_exact;
use super::{Destination, Thresholds};
use crate::experiments::paired::Outcome;
use crate::experiments::paths;
use crate::measure::{Contender, Measurement, PositionSet, Reading, SuiteEntry};
use crate::runner::Machine;
use crate::runner::Versioned;
use crate::runner::refuse_newer;
use crate::stats::mean;

const FORMAT: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Baseline {
    format: u64,
    /// The version that recorded it.
    plybench: String,
    /// What its times were measured on.
    pub(super) machine: String,
    pub(super) game: GameKind,
    limits: StoredLimits,
    pub(crate) thresholds: Thresholds,
    pub(crate) source: Source,
    pub(super) suites: Vec<StoredSuite>,
    pub(super) engines: Vec<RecordedEngine>,
    /// In engine order, then suite order.
    pub(super) results: Vec<Outcome>,
    pub(super) positions: Vec<StoredPosition>,
}

/// Where the positions were read from. The bundled suite has no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub(super) files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    chess960: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLimits {
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
}

impl From<Limits> for StoredLimits {
    fn from(Limits { depth, nodes, time, clock }: Limits) -> Self {
        Self { depth, nodes, time_ms: time.map(|time| time.as_millis() as u64), clock }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredSuite {
    pub(super) name: String,
    pub(super) positions: usize,
    pub(super) hash: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RecordedEngine {
    pub(super) name: String,
    pub(super) spec: String,
    /// Whether `spec` relies on quotes. Otherwise a quote is text like any other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) quoted: bool,
    /// Its limits, if they are not the baseline's.
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<StoredLimits>,
    pub(super) totals: BTreeMap<Total, f64>,
}

impl RecordedEngine {
    /// Its SPEC, with paths that lead from the working directory and not from the baseline `file`.
    pub(super) fn spec_from(&self, file: &Path) -> String {
        paths::anchored(&if self.quoted { self.spec.clone() } else { spec_text::from_unquoted(&self.spec) }, file)
    }
}

/// An engine's totals, rounded as the file holds them.
pub(super) fn totals(measurement: &Measurement, engine: usize) -> BTreeMap<Total, f64> {
    let summary = measurement.engine_report(engine).summary;
    let rounded = |value: f64| if value.fract() == 0.0 { value } else { (value * 1e6).round() / 1e6 };
    Total::ALL.into_iter().filter_map(|measure| Some((measure, rounded(measure.of(&summary)?)))).collect()
}

/// The totals that outcomes alone can give.
pub(super) fn totals_of_outcomes(outcomes: &[Outcome]) -> BTreeMap<Total, f64> {
    let sum = |of: fn(&Outcome) -> Option<f64>| outcomes.iter().filter_map(of).reduce(|sum, value| sum + value);
    let totals = [
        (Total::Nodes, sum(|it| Some(it.nodes? as f64))),
        (Total::Depth, mean(outcomes.iter().filter_map(|it| it.depth.map(f64::from)))),
        (Total::Solved, sum(|it| it.solved.map(f64::from))),
        (Total::Points, sum(|it| it.points.map(f64::from))),
    ];
    totals.into_iter().filter_map(|(total, value)| Some((total, value?))).collect()
}

impl Source {
    /// These suites, for the baseline `file`.
    pub(crate) fn new(suites: &[PathBuf], reading: &Reading, file: &Path) -> Self {
        // A pipe cannot be read again.
        let lasting = if suites.iter().all(|suite| suite.is_file()) { suites } else { &[] };
        let Reading { first, sample, chess960, .. } = *reading;
        Self { files: lasting.iter().map(|suite| paths::stored(suite, file)).collect(), first, sample, chess960 }
    }

    /// How the files were read.
    pub(super) fn reading(&self) -> Reading {
        Reading { first: self.first, sample: self.sample, chess960: self.chess960, ..Reading::default() }
    }
}

impl Baseline {
    /// Refuses limits under which no check could pass.
    pub(crate) fn ensure_repeatable(contenders: &[Contender], thresholds: &Thresholds) -> Result<()> {
        let is_timed = |Contender { limits, .. }: &Contender| limits.time.is_some() || limits.clock.is_some();
        ensure!(
            !contenders.iter().any(is_timed) || !is_exact(thresholds),
            "a search under --time or --tc never repeats exactly; use --depth or --nodes, or say what may vary, as in \
             --threshold solved=2"
        );
        Ok(())
    }

    /// Records a finished measurement of `positions`.
    pub(crate) fn record(
        destination: &Destination,
        measurement: &Measurement,
        positions: &PositionSet,
        source: Source,
        thresholds: Thresholds,
    ) -> Result<()> {
        let (file, plan) = (destination.path(), &measurement.plan);
        let limits = plan.engines[0].limits;
        let suite = |SuiteEntry { name, positions, hash, .. }| StoredSuite { name, positions, hash };
        let mut baseline = Self {
            format: FORMAT,
            plybench: env!("CARGO_PKG_VERSION").into(),
            machine: Machine::this().to_string(),
            game: plan.game,
            limits: limits.into(),
            thresholds,
            source,
            suites: plan.suites.iter().cloned().map(suite).collect(),
            engines: Vec::new(),
            results: Vec::new(),
            positions: positions.records.iter().map(StoredPosition::of).collect(),
        };
        for (engine, entrant) in plan.engines.iter().enumerate() {
            let spec =
                plybench_engines::change_spec_paths(&entrant.spec, |program| paths::stored(Path::new(program), file));
            baseline.engines.push(RecordedEngine {
                name: entrant.name.clone(),
                quoted: spec_text::from_unquoted(&spec) != spec,
                spec,
                limits: (entrant.limits != limits).then(|| entrant.limits.into()),
                totals: totals(measurement, engine),
            });
            for (position, search) in measurement.searches(engine) {
                baseline.results.push(Outcome::of(&entrant.name, baseline.label(position), search));
            }
        }
        baseline.ensure_gated(&baseline.thresholds)?;
        destination.replace(&baseline)
    }

    pub(crate) fn read(file: &Path) -> Result<Self> {
        let name = file.display();
        ensure!(
            file.exists(),
            "there is no baseline {name}; record one with `plybench baseline -e SPEC --file {name}`"
        );
        let text = text::read(file)?;
        ensure!(
            !text.lines().any(|line| line.starts_with("<<<<<<<")),
            "{name} has an unresolved merge conflict; keep either side, then run `plybench check --file {name} --accept`"
        );
        let damaged = || format!("{name} is damaged, or is not a plybench baseline");
        refuse_newer(&name, serde_json::from_str::<Versioned>(&text).with_context(damaged)?.format, FORMAT)?;
        let baseline: Self = serde_json::from_str(&text).with_context(damaged)?;
        baseline.ensure_whole().with_context(damaged)?;
        Ok(baseline)
    }

    /// Fails if recording in `file` would destroy something that is not a baseline.
    pub(crate) fn ensure_replaceable(file: &Path) -> Result<()> {
        ensure!(!file.is_dir(), "{} is a folder; --file takes a file such as baseline.json", file.display());
        if file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            Self::read(file).context("the file was left as it is; delete it, or choose another --file")?;
        }
        Ok(())
    }

    pub(super) fn ensure_whole(&self) -> Result<()> {
        let (engines, positions) = (self.engines.len(), self.positions.len());
        ensure!(self.format > 0, "there is no format 0");
        ensure!(engines > 0 && positions > 0, "it needs an engine and a position");
        let in_suites = self.suites.iter().fold(0_usize, |sum, suite| sum.saturating_add(suite.positions));
        ensure!(in_suites == positions, "its suites have {in_suites} positions, and it lists {positions}");
        let results = self.results.len();
        ensure!(results == engines * positions, "it has {results} results, and needs {}", engines * positions);
        ensure!(self.engines.iter().all(|engine| self.limits_of(engine) != Limits::default()), "it has no limit");
        Ok(())
    }

    /// A threshold on a total that does not exist would pass every check.
    pub(crate) fn ensure_gated(&self, thresholds: &Thresholds) -> Result<()> {
        for measure in thresholds.keys() {
            let is_measured = self.engines.iter().any(|engine| engine.totals.contains_key(measure));
            ensure!(is_measured, "`{}` cannot have a threshold: these positions and limits give none", measure.key());
        }
        Ok(())
    }

    pub(super) fn limits_of(&self, engine: &RecordedEngine) -> Limits {
        let StoredLimits { depth, nodes, time_ms, clock } = engine.limits.unwrap_or(self.limits);
        Limits { depth, nodes, time: time_ms.map(Duration::from_millis), clock }
    }

    pub(super) fn results_of(&self, engine: usize) -> &[Outcome] {
        &self.results[engine * self.positions.len()..][..self.positions.len()]
    }

    pub(super) fn label(&self, position: usize) -> String {
        self.positions[position].id.clone().unwrap_or_else(|| format!("position {}", position + 1))
    }
}
