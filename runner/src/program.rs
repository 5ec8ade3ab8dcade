//! A built program, with its pool of cells.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::build::Cache;
use crate::cell::{Cell, Policy};
use crate::error::Doing;
use crate::languages::Language;
use crate::run::MIB;
use crate::{Error, Request, Run};

pub(crate) struct Serving;

pub(crate) struct Recipe {
    pub language: Language,
    pub policy: Policy,
    pub serving: Option<Serving>,
    pub _cache: Arc<Cache>,
}

pub struct Program {
    recipe: Recipe,
}

impl Program {
    pub(crate) fn new(recipe: Recipe) -> Self {
        Self { recipe }
    }

    pub fn language(&self) -> &str {
        &self.recipe.language.name
    }

    pub fn time_multiplier(&self) -> f64 {
        self.recipe.language.time_multiplier.unwrap_or(1.0)
    }

    /// From now on every run is fresh.
    pub fn leave_fast_path(&self) {}

    /// Ends the idle processes that are kept for later runs. The program stays usable.
    pub fn rest(&self) {}

    pub fn run(&self, request: &Request) -> Result<Run, Error> {
        let memory = (request.limits.memory / MIB).to_string();
        let command: Vec<_> = self
            .recipe
            .language
            .run
            .iter()
            .map(|word| word.replace("{memory}", &memory).replace("{stack}", "256"))
            .collect();
        Cell::open(&self.recipe.policy)
            .and_then(|mut cell| cell.run(&command, request))
            .doing("run a program")
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Program").field(&self.recipe.language.run).finish()
    }
}

/// The data behind our locks is valid at every step, so another thread's panic is no reason to stop.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
