//! Looking inside a program: other builds of its sources, and what they and the compiler report.

use std::sync::atomic::AtomicBool;

use crate::{BuildError, Instrumentation, Program, Run, UndefinedBehaviour, Warning};

impl Program {
    /// The text of its main source file. Empty for an executable.
    pub fn source_text(&self) -> &[u8] {
        self.build.source_text()
    }

    /// The same sources and settings, instrumented. `None` if the language has no such variant.
    pub fn variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Program>, BuildError> {
        let build = self.build.variant(instrumentation, cancel)?;
        Ok(build.map(|build| Program::new(build, self.pool.clone())))
    }

    /// What a checked or poisoned variant reports of one of its runs. A start that failed, an
    /// exhausted stack, a lack of memory and the program's own `assert` are no findings.
    pub fn undefined_behaviour(&self, run: &Run) -> Option<UndefinedBehaviour> {
        self.build.undefined_behaviour(run)
    }

    /// What the compiler said of the plain build that could explain a fault.
    pub fn warnings(&self) -> Vec<Warning> {
        self.build.warnings()
    }
}
