//! A finished build, and the variants that can be made of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::builder::Builder;
use super::compile::{self, first_that_compiles};
use super::conventions;
use super::early::EarlyBuild;
use super::fast::{Built, Serving};
use crate::cell::Policy;
use crate::diagnostics::{hints, machine, undefined, warnings};
use crate::languages::Language;
use crate::source::Source;
use crate::{BuildError, Error, Instrumentation, Limits, Recipe, Run, UndefinedBehaviour, Warning};

/// A finished build: all that it takes to start the program.
pub(crate) struct Build {
    /// With the paths in its `run` command filled in.
    pub language: Language,
    pub policy: Policy,
    pub serving: Option<Serving>,
    /// What every run finds in its working folder.
    pub working_files: Vec<(String, Vec<u8>)>,
    folder: PathBuf,
    is_variant: bool,
    plain: Arc<Plain>,
}

/// What a program's variants are made from.
pub struct Plain {
    pub recipe: Recipe,
    pub source: Source,
    pub folder: PathBuf,
    /// Also keeps a temporary cache for as long as its programs.
    pub builder: Arc<Builder>,
    pub _early: Option<EarlyBuild>,
}

impl Build {
    pub fn source_text(&self) -> &[u8] {
        let source = &self.plain.source;
        let main =
            source.files.get(&source.main).or_else(|| source.files.get(source.units.first()?));
        main.filter(|text| !text.contains(&0)).map_or(&[], Vec::as_slice)
    }

    pub fn variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Build>, BuildError> {
        let Plain { source, builder, .. } = &*self.plain;
        let sources = builder.instrument(source, &self.warnings(), instrumentation, cancel)?;
        if sources.is_empty() {
            return Ok(None);
        }
        let (source, built) = first_that_compiles(sources, |source| {
            builder.compile_with_server(&source, cancel).map(|built| (source, built))
        })?;
        let has_mismatch =
            || read_warnings(&built.folder, &source).iter().any(Warning::is_mismatch);
        if instrumentation == Instrumentation::Widened && has_mismatch() {
            return Ok(None);
        }
        builder.finish(&source, built, self.plain.clone()).map(Some)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        read_warnings(&self.plain.folder, &self.plain.source)
    }

    pub fn undefined_behaviour(&self, run: &Run) -> Option<UndefinedBehaviour> {
        undefined::find(run, &self.plain.source)
    }

    /// Words a crash in the user's terms, and makes an error of one that was the machine's doing.
    pub fn review(&self, run: &mut Run, limits: &Limits) -> Result<(), Error> {
        let Plain { recipe, source, .. } = &*self.plain;
        // An instrumented build asks more of the machine, and may fail where the program would not.
        if self.is_variant {
            return Ok(());
        }
        machine::check_run(run, limits, recipe.jury)?;
        if run.end != crate::End::Exited(0) || run.thread_crash.is_some() {
            let text = String::from_utf8_lossy(&run.stderr);
            let text = text.replace(&format!("{}/", self.folder.display()), "");
            run.stderr = hints::for_crash(source.with_shown_names(&text)).into_bytes();
        }
        Ok(())
    }
}

fn read_warnings(folder: &std::path::Path, source: &Source) -> Vec<Warning> {
    let said = std::fs::read(folder.join(compile::MESSAGES)).unwrap_or_default();
    warnings::parse(&String::from_utf8_lossy(&said), source)
}

impl Builder {
    /// Works out how to start what was made of `source`, which is the plain one or a variant of it.
    pub(super) fn finish(
        &self,
        source: &Source,
        built: Built,
        plain: Arc<Plain>,
    ) -> Result<Build, BuildError> {
        let Built { folder, mut serving } = built;
        let mut language = source.language.clone();
        let tool = self.tool(&language, &language.run[0])?;
        let fixed_addresses = plain.recipe.fixed_addresses || language.is_sanitized();
        let mut policy = Policy {
            fixed_addresses,
            traced: source.is_traced,
            ..self.policy(&language, tool.as_slice())
        };
        policy
            .readable
            .extend(serving.iter().map(|serving| &serving.home).chain([&folder]).cloned());
        for command in
            serving.iter_mut().map(|serving| &mut serving.command).chain([&mut language.run])
        {
            for word in command.iter_mut() {
                *word = word
                    .replace("{folder}", &folder.to_string_lossy())
                    .replace("{main}", &source.main);
            }
            if let Some(tool) = &tool {
                command[0] = tool.path.to_string_lossy().into_owned();
            }
        }
        let working_files = conventions::working_files(&plain.source, &plain.recipe);
        let is_variant = !std::ptr::eq(source, &plain.source);
        Ok(Build { language, policy, serving, working_files, folder, is_variant, plain })
    }
}
