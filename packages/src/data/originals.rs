//! Accepted solutions, prepared for making mutants of them.

use std::path::Path;
use std::sync::Arc;

use gainsay_core::text::decode;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::programs::Runnable;
use gainsay_mutants::{Language, Original};
use gainsay_runner::{BuildError, Limits, Recipe};

use super::programs::gather;
use crate::read::{Folder, Purpose};
use crate::write::{Program, in_temporary_folder};

/// Of a program of several files, the longest is mutated. `None`, with a remark, if none can be.
pub fn of<'a>(
    name: &str,
    path: &Path,
    folder: Option<&'a Folder>,
    limits: Limits,
    context: &'a Context,
) -> Result<Option<Original<'a>>, Error> {
    let program = gather(folder, path, Purpose::Solution, context)?;
    let sources = program.files().iter().enumerate();
    let sources = sources.filter_map(|(place, file)| {
        Some((file.bytes.len(), place, Language::of(Path::new(&file.name))?))
    });
    let Some((_, main, language)) = sources.max_by_key(|&(length, ..)| length) else {
        context
            .remark(format!("{name} gives no mutants: it isn't in C, C++, Java, Python or Rust"));
        return Ok(None);
    };
    let text = decode(&program.files()[main].bytes);
    let name = match path.is_dir() {
        true => format!("{name}/{}", program.files()[main].name),
        false => name.to_string(),
    };
    let (runner, own_name) = (context.runner()?, name.clone());
    let build = move |text: &str| {
        let mut changed: Program = program.clone();
        changed.files_mut()[main].bytes = text.into();
        let unusable = |error: crate::write::WriteError| BuildError::Unusable {
            path: own_name.clone().into(),
            reason: error.to_string(),
        };
        let scratch = in_temporary_folder(&changed.below("solution")).map_err(unusable)?;
        let recipe = Recipe {
            graders: folder.map(|folder| folder.graders.clone()).unwrap_or_default(),
            fixed_addresses: true,
            ..Recipe::from(&scratch.path().join("solution").join(changed.name()))
        };
        let program = Arc::new(runner.build(recipe, context.cancel)?);
        Ok(Runnable { name: own_name.clone(), program, limits })
    };
    let original = Original::new(&name, language, &text, Box::new(build))?;
    if original.is_none() {
        context.remark(format!("{name} gives no mutants: it doesn't build with probes in it"));
    }
    Ok(original)
}
