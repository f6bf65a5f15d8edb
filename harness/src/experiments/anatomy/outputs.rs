//! What derives from a study's journal.

use anyhow::Result;
use plybench_engines::Counts;
use plybench_reports::anatomy::AnatomyReport;
use plybench_reports::page::Section;
use plybench_reports::page::viewer::Figures;
use plybench_reports::{Cell, Output, Table, row};

use super::{Observation, Sample, Study, profile};
use crate::measure::{Attempt, Gallery, Plan};
use crate::runner::{Results, RunFolder, Status};

/// Writes every file, and returns each engine's trees, their report, and how the run ended.
pub(crate) fn write_outputs(folder: &RunFolder) -> Result<(Vec<Sample>, AnatomyReport, Status)> {
    let Study { plan, .. } = folder.experiment()?;
    let mut results = folder.results::<Observation>()?;
    let (mut samples, mut report, status) = (Vec::new(), AnatomyReport::default(), results.status());
    (report.partial_note, report.viewer) = (results.partial_note(), viewer(&plan, &results)?);
    for (engine, entrant) in plan.engines.iter().enumerate() {
        let mut sample = Sample { engine: entrant.name.clone(), ..Sample::default() };
        for position in 0..plan.positions() {
            if let Some(Ok(Observation { subject, anatomy })) = results.take(plan.job(engine, position)) {
                sample.add(position, subject.id, anatomy);
            }
        }
        sample.profile = profile::of(&sample, plan.describe_positions());
        report.engines.push(sample.profile.clone());
        samples.push(sample);
    }
    (report.suites, report.positions) = (plan.describe_suites(), plan.positions());
    (report.limits, report.method) = (plan.describe_limits(), folder.manifest().method());
    if report.limits.is_empty() {
        report.limits = "as traced".into();
    }
    (report.shares, report.definitions) = (profile::SHARES.map(|(name, _)| name).into(), profile::DEFINITIONS.into());
    report.skipped = plan.suites.iter().flat_map(|suite| suite.skips.clone()).collect();
    write_counts(&samples, folder.output())?;
    report.write(folder.output())?;
    Ok((samples, report, status))
}

/// The size of each engine's tree on each position.
fn viewer(plan: &Plan, results: &Results<Observation>) -> Result<Section> {
    Gallery::of_plan(plan).of(|engine, position| {
        let Observation { subject, anatomy } = results.get(plan.job(engine, position))?.as_ref().ok()?;
        let figures = Figures { depth: Some(anatomy.depth), nodes: Some(anatomy.total().nodes), ..Figures::default() };
        Some(Attempt { subject: subject.clone(), figures, ..Attempt::default() })
    })
}

/// The observer's own counts, whose columns only `plybench_engines` knows.
fn write_counts(samples: &[Sample], output: &Output) -> Result<()> {
    let totals = samples.iter().map(|it| (row![&it.engine, it.trees.len(), it.mean_depth()], it.total()));
    output.table("anatomy.csv", &count_table(&["engine", "positions", "mean_depth"], totals))?;
    let plies = samples.iter().flat_map(|sample| {
        sample.by_ply().into_iter().enumerate().map(|(ply, counts)| (row![&sample.engine, ply], counts))
    });
    output.table("plies.csv", &count_table(&["engine", "ply"], plies))?;
    let trees = samples.iter().flat_map(|sample| {
        sample.trees.iter().map(|it| (row![&sample.engine, it.position + 1, &it.id, it.anatomy.depth], it.total))
    });
    output.table("trees.csv", &count_table(&["engine", "index", "id", "depth"], trees))?;
    let avoided = avoided_table(samples);
    if !avoided.is_empty() {
        output.table("avoided.csv", &avoided)?;
    }
    Ok(())
}

fn count_table(labels: &[&str], rows: impl Iterator<Item = (Vec<Cell>, Counts)>) -> Table {
    let rows =
        rows.map(|(cells, counts)| cells.into_iter().chain(counts.values().into_iter().map(Cell::from)).collect());
    Table::new(labels.iter().chain(Counts::NAMES).copied()).rows(rows)
}

fn avoided_table(samples: &[Sample]) -> Table {
    let header = ["engine", "depth_left", "cuts", "wrong_cuts", "probe_nodes", "nodes", "all_nodes", "all_children"];
    let rows = samples.iter().flat_map(|sample| {
        let engine = &sample.engine;
        let by_depth = sample.avoided_by_depth().into_iter().enumerate().filter(|(_, at)| at.cuts > 0);
        by_depth.map(move |(depth, at)| {
            row![engine, depth, at.cuts, at.wrong_cuts, at.probe_nodes, at.nodes, at.all_nodes, at.all_children]
        })
    });
    Table::new(header).rows(rows)
}
