//! Turns a recipe into a build: reads its sources, compiles them in a cell, and caches the result.

mod builder;
mod cache;
mod compile;
mod conventions;
mod early;
mod fast;
mod finished;
mod graders;
mod link;
mod precompiled;
mod tools;
mod variants;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::diagnostics::hints;
use crate::languages::Family;
use crate::source::{Files, Source, includes, modules, read};
use crate::{BuildError, Config, Recipe};
pub(crate) use builder::Builder;
use builder::resolve;
use compile::first_that_compiles;
pub(crate) use finished::Build;
use finished::Plain;

impl Builder {
    pub fn build(
        self: &Arc<Self>,
        recipe: &Recipe,
        cancel: &AtomicBool,
    ) -> Result<Build, BuildError> {
        let (source, built, early) = first_that_compiles(self.gather(recipe)?, |mut source| {
            self.add_graders(&mut source, recipe, cancel)?;
            self.adapt(&mut source, recipe)?;
            let early = self.start_checked(&source, recipe);
            let compile = |source: &Source| self.compile_with_server(source, cancel);
            match compile(&source) {
                Err(BuildError::Compile { messages }) => {
                    conventions::second_attempt(&source, &messages)
                        .and_then(|other| compile(&other).ok().map(|built| (other, built, None)))
                        .ok_or_else(|| {
                            let messages = hints::for_refusal(source.with_shown_names(&messages));
                            BuildError::Compile { messages }
                        })
                }
                result => result.map(|built| (source, built, early)),
            }
        })?;
        if source.main.is_empty() && source.language.family == Family::Java {
            let messages = "no class has a `main` method".to_owned();
            return Err(BuildError::Compile { messages });
        }
        let (recipe, folder) = (recipe.clone(), built.folder.clone());
        let plain =
            Arc::new(Plain { recipe, source, folder, builder: self.clone(), _early: early });
        self.finish(&plain.source, built, plain.clone())
    }

    pub fn sources(&self, recipe: &Recipe) -> Result<Files, BuildError> {
        let mut source = self.gather(recipe)?.swap_remove(0);
        if source.language.headers && !recipe.path.is_dir() {
            let include = source.include.clone();
            includes::add_named(&mut source, &recipe.path, &include, |_| false);
            let reached = includes::reached(&source);
            source.files.retain(|name, _| reached.contains(name));
        }
        Ok(source.files)
    }

    /// Each reading of the program, with the headers and modules that it may see.
    fn gather(&self, recipe: &Recipe) -> Result<Vec<Source>, BuildError> {
        let Config { languages, include, own_programs, .. } = &self.config;
        let mut sources = read::read(recipe, languages)?;
        for source in &mut sources {
            source.include = [include.clone(), resolve(&recipe.include)?].concat();
            match resolve(recipe.root.as_slice())?.pop() {
                _ if !source.language.headers => modules::add(source, &recipe.path, *own_programs),
                Some(root) => includes::add_below(source, &recipe.path, &root),
                None if *own_programs => includes::add_own(source, &recipe.path),
                None => {}
            }
        }
        Ok(sources)
    }
}
