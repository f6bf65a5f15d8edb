//! The results of engines on suites, and the files that show them.

mod figures;
mod findings;
mod mates;
mod page;
mod position_table;
mod report;
mod rows;
mod summary;
#[cfg(test)]
mod tests;

pub use page::Preface;
pub use position_table::PositionTable;
pub use report::{EngineReport, FailedJob, Progress, RunReport, SuiteEntry, failure_note};
pub use rows::{DepthRow, IterationRow, PositionRow, SummaryRow};

pub use crate::figure::Reference;
