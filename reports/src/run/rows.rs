//! The rows of a run's CSV files. Fields are the columns, in order; `None` is an empty cell.

use serde::Serialize;

use crate::Interval;
use crate::kit::table::record;

record! {
    /// One completed iteration of one search: a row of `iterations.csv`.
    pub struct IterationRow {
        /// The engine's name.
        pub engine: String,
        /// The position's number in the run.
        pub index: usize,
        /// The position's name in its suite.
        pub id: String,
        /// The nominal depth, in plies.
        pub depth: u32,
        /// `N(d)`: the nodes from the start of the search through this iteration.
        pub nodes: Option<u64>,
        /// The search time through this iteration.
        pub time_ms: f64,
        /// Evaluation units for the side to move, or `#N` for a win in `N` moves.
        pub score: Option<String>,
        /// The first move of the principal variation.
        pub best_move: Option<String>,
        /// The deepest ply entered.
        pub seldepth: Option<u32>,
        /// Whether this iteration's move meets the suite's answer.
        pub solved: Option<bool>,
        /// The principal variation, with spaces between its moves.
        pub pv: String,
    }
}

record! {
    /// One engine's search of one position: a row of `positions.csv`.
    #[derive(Default)]
    pub struct PositionRow {
        /// The engine's name.
        pub engine: String,
        /// The position's number in the run.
        pub index: usize,
        /// The position's name in its suite.
        pub id: String,
        /// `ok`, or the kind of failure.
        pub status: String,
        /// The last completed iteration.
        pub depth: Option<u32>,
        /// All nodes, those of an unfinished last iteration included.
        pub nodes: Option<u64>,
        /// The search time.
        pub time_ms: Option<f64>,
        /// Evaluation units for the side to move, or `#N` for a win in `N` moves.
        pub score: Option<String>,
        /// The move chosen.
        pub best_move: Option<String>,
        /// Whether the search meets the suite's answer, if it has one.
        pub solved: Option<bool>,
        /// What the move earns, in a suite that gives points.
        pub points: Option<u32>,
        /// The most that a move can earn.
        pub max_points: Option<u32>,
        /// The effective branching factor.
        pub ebf: Option<f64>,
        /// `N(d)^(1/d)` at the last completed iteration.
        pub nodes_root: Option<f64>,
        /// The iteration from which the answer was right and stayed right.
        pub solved_depth: Option<u32>,
        /// The nodes through that iteration.
        pub solved_nodes: Option<u64>,
        /// The time through that iteration.
        pub solved_time_ms: Option<f64>,
        /// The suite's answer, such as `bm e2e4`.
        pub expected: String,
        /// The suite's name.
        pub suite: String,
        /// The position: FEN in chess.
        pub position: String,
        /// Why the job failed.
        pub error: Option<String>,
        /// Whether it found a mate for the right side, if the suite gives one.
        pub mate_found: Option<bool>,
        /// Whether that mate is also no longer than the suite's.
        pub best_mate: Option<bool>,
        /// Whether it announced a mate that its own line or the suite refutes.
        pub wrong_mate: bool,
        /// Whether a line of it holds an illegal move.
        pub illegal_line: bool,
    }
}

record! {
    /// One engine over all positions: a row of `summary.csv` and an entry of `summary.json`.
    #[derive(Clone, Debug, Default, Serialize)]
    pub struct SummaryRow {
        /// The engine's name.
        pub engine: String,
        /// The positions that have a row, failures included.
        pub positions: usize,
        /// The geometric mean of the positions' effective branching factors.
        pub ebf: Option<f64>,
        /// The lower end of its 95% interval.
        pub ebf_low: Option<f64>,
        /// The upper end of its 95% interval.
        pub ebf_high: Option<f64>,
        /// The mean of the last completed iterations.
        pub mean_depth: Option<f64>,
        /// The nodes of all searches.
        pub nodes: Option<u64>,
        /// Nodes a second of search time.
        pub nps: Option<u64>,
        /// The positions solved, if any position has an answer.
        pub solved: Option<usize>,
        /// The positions that have an answer.
        pub solvable: usize,
        /// The points earned, if any position gives points.
        pub points: Option<u64>,
        /// The most points that could be earned.
        pub max_points: Option<u64>,
        /// The positions searched without failure that have no EBF.
        pub left_out: usize,
        /// The jobs that failed.
        pub failed: usize,
        /// The geometric mean of `N(d)^(1/d)`.
        pub nodes_root: Option<f64>,
        /// The time of all searches.
        pub time_ms: f64,
        /// The positions for which the suite gives a mate.
        pub mate_positions: usize,
        /// The mates found, if there are such positions.
        pub mates_found: Option<usize>,
        /// Those of them that are no longer than the suite's.
        pub best_mates: Option<usize>,
        /// The searches that announced a wrong mate.
        pub wrong_mates: usize,
        /// The searches with an illegal move in a line.
        pub illegal_lines: usize,
    }
}

impl SummaryRow {
    /// The effective branching factor with its interval.
    pub fn ebf_interval(&self) -> Option<Interval> {
        self.ebf.map(|ebf| Interval::new(ebf, self.ebf_low.unwrap_or(ebf), self.ebf_high.unwrap_or(ebf)))
    }

    /// The share of the positions with an answer that were solved.
    pub(crate) fn solve_rate(&self) -> Option<f64> {
        self.solved.filter(|_| self.solvable > 0).map(|solved| solved as f64 / self.solvable as f64)
    }
}

record! {
    /// One engine at one depth, over the positions that completed it: a row of `depths.csv`.
    #[derive(Clone, Debug, Default)]
    pub struct DepthRow {
        /// The engine's name.
        pub engine: String,
        /// The nominal depth, in plies.
        pub depth: u32,
        /// The positions behind this row. Figures draw a point hollow, or not at all, when it rests on too few.
        pub positions: usize,
        /// The geometric mean of `N(d)`.
        pub nodes: Option<f64>,
        /// The geometric mean of the time to this depth.
        pub time_ms: Option<f64>,
        /// The geometric mean of `N(d) / N(d-1)`, each position against itself.
        pub ratio: Option<f64>,
        /// The lower end of the ratio's 95% interval.
        pub ratio_low: Option<f64>,
        /// The upper end of the ratio's 95% interval.
        pub ratio_high: Option<f64>,
        /// The geometric mean of `N(d)^(1/d)`.
        pub nodes_root: Option<f64>,
    }
}
