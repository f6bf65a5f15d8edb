//! What every kind of report is made of. Nothing here knows of any report.

pub mod figure;
pub mod files;
pub mod format;
pub(crate) mod interval;
#[doc(hidden)]
pub mod latex;
pub mod page;
pub(crate) mod table;
