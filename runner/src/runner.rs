//! The entry to the crate: it turns recipes into programs.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::build::Builder;
use crate::journal::Journal;
use crate::pool::Pool;
use crate::source::read::is_one_program;
use crate::{BuildError, Config, Error, Isolation, Languages, Program, Recipe};

/// Builds programs, from any number of threads.
pub struct Runner {
    builder: Arc<Builder>,
    pool: Arc<Pool>,
}

impl Runner {
    /// Uses the strongest isolation that the machine allows, and refuses if a sandbox is wanted and there is none.
    pub fn new(config: Config) -> Result<Self, Error> {
        let choices = if config.sandbox {
            &[Isolation::Namespaces, Isolation::Landlock][..]
        } else {
            &[Isolation::None]
        };
        Self::with_isolation(config, choices)
    }

    /// Uses the first of `choices` that works, whatever `config.sandbox` says.
    pub fn with_isolation(config: Config, choices: &[Isolation]) -> Result<Self, Error> {
        // Each idle cell holds eight descriptors. Where the limit stays low, only a machine of many cores notices.
        let _ = getrlimit(Resource::RLIMIT_NOFILE)
            .and_then(|(_, most)| setrlimit(Resource::RLIMIT_NOFILE, most, most));
        Ok(Self { builder: Arc::new(Builder::new(config, choices)?), pool: Arc::new(Pool::new()) })
    }

    /// From now on runs are written down, and those of an earlier, unfinished job of this name are
    /// not made again. Says how many those are.
    pub fn keep_journal(&self, job: &str) -> usize {
        // Without a journal the job only has to start afresh.
        let Ok((journal, runs)) = Journal::open(self.builder.journal_path(job)) else { return 0 };
        self.pool.journal.set(journal).map_or(0, |()| runs)
    }

    /// The job is over.
    pub fn discard_journal(&self) {
        self.pool.journal.get().into_iter().for_each(Journal::discard);
    }

    pub fn isolation(&self) -> Isolation {
        self.builder.isolation
    }

    pub fn languages(&self) -> &Languages {
        &self.builder.config.languages
    }

    pub fn build(
        &self,
        recipe: impl Into<Recipe>,
        cancel: &AtomicBool,
    ) -> Result<Program, BuildError> {
        Ok(Program::new(self.builder.build(&recipe.into(), cancel)?, self.pool.clone()))
    }

    /// Whether the path is a folder that holds one program, rather than a program in each file.
    pub fn is_one_program(&self, path: &Path) -> bool {
        is_one_program(path, self.languages())
    }

    /// The files that a judge would need to build the program: its sources, and the headers and
    /// modules that they name. A Java file is named after its public class.
    pub fn sources(
        &self,
        recipe: impl Into<Recipe>,
    ) -> Result<BTreeMap<String, Vec<u8>>, BuildError> {
        self.builder.sources(&recipe.into())
    }
}
