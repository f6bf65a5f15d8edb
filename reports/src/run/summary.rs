//! A run in one table.

use super::{EngineReport, RunReport};
use crate::{Cell, Table, format, row};

impl RunReport {
    /// One row an engine, for the terminal or a page. Columns that do not apply to this run are left out.
    pub fn summary_table(&self) -> Table {
        table(self.compared())
    }

    /// If [`summary_table`](Self::summary_table) leaves searches out: a caption, and the table that has them all.
    pub fn uneven_table(&self) -> Option<(&'static str, Table)> {
        let caption = "Each engine on all the positions that it has tried. These rows do not compare the engines.";
        self.on_common_positions.as_ref().map(|_| (caption, table(&self.engines)))
    }
}

fn table(engines: &[EngineReport]) -> Table {
    let header = [
        "engine",
        "positions",
        "EBF",
        "95% interval",
        "article's EBF",
        "left out",
        "mean depth",
        "total nodes",
        "nodes/s",
        "solved",
        "points",
        "failed",
    ];
    Table::new(header).rows(engines.iter().map(summary_row)).without_empty_columns()
}

fn summary_row(engine: &EngineReport) -> Vec<Cell> {
    let summary = &engine.summary;
    let out_of = |part: u64, whole: u64| Cell::number(part as f64, format!("{part}/{whole}"));
    let if_any = |count: usize| (count > 0).then_some(count);
    row![
        &summary.engine,
        summary.positions,
        summary.ebf.map(|ebf| Cell::fixed(ebf, 2)),
        summary.ebf_interval().and_then(|ebf| Cell::range(ebf, |end| format::fixed(end, 2))),
        engine.article.as_ref().map(|article| Cell::number(article.low, &article.label)),
        if_any(summary.left_out),
        summary.mean_depth.map(|depth| Cell::fixed(depth, 1)),
        summary.nodes.map(|nodes| Cell::compact(nodes as f64)),
        summary.nps.map(|nps| Cell::compact(nps as f64)),
        summary.solved.map(|solved| out_of(solved as u64, summary.solvable as u64)),
        summary.points.zip(summary.max_points).map(|(points, most)| out_of(points, most)),
        if_any(summary.failed),
    ]
}
