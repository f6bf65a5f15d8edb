//! A worker's idle engines.

use std::collections::VecDeque;

use plybench_engines::{Engine, Failure};

/// Keeps engines between jobs, since building one allocates a table or starts a process.
pub(crate) struct EnginePool {
    /// The least recently used is first.
    idle: VecDeque<(usize, Box<dyn Engine>)>,
    capacity: usize,
}

impl EnginePool {
    /// A pool that keeps at most `capacity` engines alive.
    pub(crate) fn new(capacity: usize) -> Self {
        Self { idle: VecDeque::new(), capacity }
    }

    /// The engine that the caller numbers `key`, with no memory of earlier searches. Return it with [`Self::put_back`].
    pub(crate) fn take(
        &mut self,
        key: usize,
        build: impl FnOnce() -> Result<Box<dyn Engine>, Failure>,
    ) -> Result<Box<dyn Engine>, Failure> {
        let kept = self.idle.iter().position(|(idle, _)| *idle == key).and_then(|at| self.idle.remove(at));
        // An engine that died while idle is replaced: that is not this job's failure.
        if let Some((_, mut engine)) = kept
            && engine.reset().is_ok()
        {
            return Ok(engine);
        }
        self.shrink_to(self.capacity.saturating_sub(1));
        let mut engine = build()?;
        engine.reset()?;
        Ok(engine)
    }

    pub(crate) fn put_back(&mut self, key: usize, engine: Box<dyn Engine>) {
        self.idle.push_back((key, engine));
        self.shrink_to(self.capacity);
    }

    fn shrink_to(&mut self, most: usize) {
        self.idle.drain(..self.idle.len().saturating_sub(most));
    }
}
