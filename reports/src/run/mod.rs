//! The results of engines on suites, and the files that show them.
//!
//! Give a [`RunWriter`] the rows, then finish it with a [`RunReport`].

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
mod writer;

pub use mates::{MateAudit, Mates};
pub(crate) use page::Preface;
pub use report::{EngineReport, FailedJob, Progress, RunReport, SuiteNote};
pub use rows::{DepthRow, IterationRow, PositionRow, SummaryRow};
pub use writer::RunWriter;

pub use crate::figure::Reference;
