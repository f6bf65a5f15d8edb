//! A job's result as rows of `positions.csv` and `iterations.csv`.

use plybench_reports::run::{IterationRow, PositionRow};

use super::search::MateAudit;
use super::{SavedIteration, Search, Subject};
use crate::runner::JobFailure;

/// The row of the position numbered `position`. Rows count positions from 1.
pub(super) fn position_row(
    engine: &str,
    position: usize,
    suite: &str,
    result: Result<&Search, &JobFailure>,
) -> PositionRow {
    let subject = Subject::of_result(result);
    let MateAudit { mate_found, best_mate, wrong_mate, illegal_line } = MateAudit::of_result(result);
    let known = PositionRow {
        engine: engine.to_owned(),
        index: position + 1,
        id: subject.id,
        max_points: subject.max_points,
        expected: subject.expected.to_string(),
        suite: suite.to_owned(),
        position: subject.position,
        mate_found,
        best_mate,
        wrong_mate,
        illegal_line,
        ..PositionRow::default()
    };
    let search = match result {
        Ok(search) => search,
        Err(failure) => {
            return PositionRow { status: failure.status.clone(), error: Some(failure.message.clone()), ..known };
        }
    };
    let solution = search.solution();
    PositionRow {
        status: "ok".into(),
        depth: search.depth(),
        nodes: search.nodes,
        time_ms: Some(search.time_ms),
        score: search.score.map(|score| score.to_string()),
        best_move: search.best_move.clone(),
        solved: search.solved,
        points: search.points,
        ebf: search.ebf(),
        nodes_root: search.iterations.last().and_then(SavedIteration::nodes_root),
        solved_depth: solution.and_then(|solution| solution.depth),
        solved_nodes: solution.and_then(|solution| solution.nodes),
        solved_time_ms: solution.map(|solution| solution.time_ms),
        ..known
    }
}

pub(super) fn iteration_row(position: &PositionRow, step: &SavedIteration) -> IterationRow {
    IterationRow {
        engine: position.engine.clone(),
        index: position.index,
        id: position.id.clone(),
        depth: step.depth,
        nodes: step.nodes,
        time_ms: step.time_ms,
        score: step.score.map(|score| score.to_string()),
        best_move: step.best_move().map(str::to_owned),
        seldepth: step.seldepth,
        solved: step.solved,
        pv: step.pv.clone(),
    }
}
