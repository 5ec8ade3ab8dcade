//! Starts the checked build beside the plain one. An oracle's vouches for a counterexample and a
//! solution's explains it, so both should be ready when one is found.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::builder::Builder;
use crate::source::Source;
use crate::{Instrumentation, Recipe};

/// A build under way that only fills the cache. Dropping it stops it.
pub struct EarlyBuild {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Builder {
    pub(super) fn start_checked(
        self: &Arc<Self>,
        source: &Source,
        recipe: &Recipe,
    ) -> Option<EarlyBuild> {
        let has_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        if !(self.config.checks_early && has_cores && (recipe.oracle || !recipe.jury)) {
            return None;
        }
        let stop = Arc::new(AtomicBool::new(false));
        let (builder, source, cancel) = (self.clone(), source.clone(), stop.clone());
        let build = move || {
            let sources = builder.instrument(&source, &[], Instrumentation::Checked, &cancel);
            if let Some(checked) = sources.unwrap_or_default().first() {
                // Whoever asks for the variant meets the same error.
                let _ = builder.compile_with_server(checked, &cancel);
            }
        };
        Some(EarlyBuild { stop, thread: thread::Builder::new().spawn(build).ok() })
    }
}

impl Drop for EarlyBuild {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // Its panic has been printed, and there is no more to do about it here.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
