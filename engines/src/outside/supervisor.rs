//! Restarting a program after a failure.

use super::{Launch, Process};
use crate::Failure;

/// Keeps a program running between jobs. `Greeting` is what its handshake tells about it.
pub(crate) struct Supervisor<Greeting> {
    launch: Launch,
    running: Option<(Process, Greeting)>,
}

impl<Greeting> Supervisor<Greeting> {
    /// Starts nothing yet.
    pub(crate) fn new(launch: Launch) -> Self {
        Self { launch, running: None }
    }

    /// Does `work` with the program, first starting it and doing `greet` if it is not running.
    ///
    /// Any failure kills the program, so that a late answer can never be taken for the next job's.
    pub(crate) fn with<T>(
        &mut self,
        greet: impl FnOnce(&mut Process) -> Result<Greeting, Failure>,
        work: impl FnOnce(&mut Process, &mut Greeting) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (mut process, mut greeting) = match self.running.take() {
            Some(running) => running,
            None => {
                let mut process = Process::start(&self.launch)?;
                let greeting = greet(&mut process)?;
                (process, greeting)
            }
        };
        let result = work(&mut process, &mut greeting)?;
        self.running = Some((process, greeting));
        Ok(result)
    }
}
