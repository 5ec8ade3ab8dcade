//! Looking inside a program: other builds of its sources, and what they and the compiler report.

use std::sync::atomic::AtomicBool;

use crate::{BuildError, Instrumentation, Program};

impl Program {
    /// The same sources and settings, instrumented. `None` if the language has no such variant.
    pub fn variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Program>, BuildError> {
        let build = self.build.variant(instrumentation, cancel)?;
        Ok(build.map(|build| Program::new(build, self.pool.clone())))
    }
}
