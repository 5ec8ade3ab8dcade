//! What library code gets from whoever calls it: a runner, limits, a way to stop, and a listener.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gainsay_core::files::FileError;
use gainsay_runner::{BuildError, Config, Languages, Program, Recipe, Runner};

use crate::fault::Fault;
use crate::programs::ProblemLimits;

/// Why a job couldn't be done.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A file or a setting that the user must mend.
    #[error("{0}")]
    Invalid(String),
    /// The jury's side or the machine failed.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    pub fn invalid(message: impl ToString) -> Self {
        Error::Invalid(message.to_string())
    }

    /// One of the jury's programs, in the `role` of oracle or checker, couldn't be built.
    pub fn of_build(role: &str, path: &Path, error: &BuildError) -> Self {
        let path = path.display();
        match error {
            BuildError::Unusable { .. } => Error::Invalid(format!("the {role} {error}")),
            BuildError::Cancelled => Fault::Cancelled.into(),
            BuildError::Compile { messages } => {
                Fault::jury(format!("the {role} {path} doesn't compile:\n{messages}")).into()
            }
            _ => Fault::jury(format!("the {role} {path}: {error}")).into(),
        }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Error::invalid(error)
    }
}

/// Hears what libraries have to say while they work, since they print nothing themselves.
pub trait Listener: Send + Sync {
    fn remark(&self, text: &str);

    /// A task of so many steps begins. It has ended when the result is dropped.
    fn task(&self, name: &str, steps: u64) -> Box<dyn Progress>;
}

pub trait Progress: Send + Sync {
    fn advance(&self);

    /// Says what the task is busy with.
    fn describe(&self, text: &str);
}

/// Limits that replace a problem's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitOverrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

#[derive(Clone)]
pub struct Context {
    pub overrides: LimitOverrides,
    /// All work stops soon after it is set.
    pub cancel: &'static AtomicBool,
    pub listener: Arc<dyn Listener>,
    config: Config,
    runner: Arc<OnceLock<Result<Runner, Fault>>>,
}

impl Context {
    pub fn new(
        config: Config,
        overrides: LimitOverrides,
        cancel: &'static AtomicBool,
        listener: Arc<dyn Listener>,
    ) -> Self {
        Context { overrides, cancel, listener, config, runner: Arc::default() }
    }

    /// Set up on first use, since most work on a built-in problem runs no program.
    pub fn runner(&self) -> Result<&Runner, Fault> {
        let runner = self.runner.get_or_init(|| Ok(Runner::new(self.config.clone())?));
        runner.as_ref().map_err(Fault::clone)
    }

    /// The problem's own limits, unless they are overridden.
    pub fn limits(&self, own: ProblemLimits) -> ProblemLimits {
        let LimitOverrides { time, memory } = self.overrides;
        ProblemLimits {
            time: time.unwrap_or(own.time),
            memory: memory.unwrap_or(own.memory),
            ..own
        }
    }

    pub fn languages(&self) -> &Languages {
        &self.config.languages
    }

    pub fn remark(&self, text: impl ToString) {
        self.listener.remark(&text.to_string());
    }

    /// Builds one of the jury's programs, such as the oracle. Its failure is nobody's verdict.
    pub fn build_for_jury(&self, role: &str, path: &Path) -> Result<Arc<Program>, Error> {
        // An oracle may be a function for the graders, as a solution is.
        let oracle = role == "oracle";
        let graders = if oracle { self.config.graders.clone() } else { Vec::new() };
        let recipe = Recipe { graders, jury: true, oracle, ..path.into() };
        let built = self.runner()?.build(recipe, self.cancel);
        built.map(Arc::new).map_err(|error| Error::of_build(role, path, &error))
    }
}
