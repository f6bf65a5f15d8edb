//! Exit statuses.

use std::process::ExitCode;

use crate::interrupt::Interrupted;

/// How a command ended, from best to worst: combine the statuses of several stages with `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done,
    CheckFailed,
    /// Some jobs failed; the results of the rest are kept.
    JobsFailed,
    /// Bad usage or input, or a file that cannot be written. Commands return an error instead.
    BadInput,
    Interrupted,
}

impl Status {
    /// Tells the user of the error that ended a command, and returns its status.
    pub(crate) fn of_error(error: &anyhow::Error) -> Self {
        if error.is::<Interrupted>() {
            return Self::Interrupted;
        }
        note!("error: {error:#}");
        Self::BadInput
    }

    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::CheckFailed => 1,
            Self::BadInput => 2,
            Self::JobsFailed => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}
