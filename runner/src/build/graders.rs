//! Joins a solution that is a function with the jury's files, which hold its `main`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::builder::Builder;
use crate::languages::Family;
use crate::source::read::{starters, unusable};
use crate::source::{Source, contents, folder_of, normal, without_mark};
use crate::source::{includes, java, modules};
use crate::{BuildError, Recipe};

const FIND_MISSING: [(&str, &str); 1] = [("missing.py", include_str!("missing.py"))];

impl Builder {
    pub(super) fn add_graders(
        &self,
        source: &mut Source,
        recipe: &Recipe,
        cancel: &AtomicBool,
    ) -> Result<(), BuildError> {
        let is_executable = source.units.is_empty();
        let common = self.config.graders.iter().filter(|_| !recipe.jury);
        let graders: Vec<_> = recipe.graders.iter().chain(common).cloned().collect();
        if graders.is_empty() || is_executable || recipe.jury && is_whole_program(source) {
            return Ok(());
        }
        let languages = &self.config.languages;
        let is_unit = |path: &PathBuf| source.language.claims(path);
        let (units, others): (Vec<_>, Vec<_>) = graders.into_iter().partition(is_unit);
        if units.is_empty() && others.iter().any(|path| languages.knows(path)) {
            let reason = format!("none of the graders is in {}", source.language.name);
            return Err(BuildError::Unusable { path: recipe.path.clone(), reason });
        }
        if source.language.family == Family::Java {
            source.main.clear();
        }
        let mut added = Vec::new();
        for path in units.iter().chain(others.iter().filter(|path| !languages.knows(path))) {
            let name = add_file(source, path)?;
            added.extend(units.contains(path).then_some(name));
        }
        match source.language.family {
            Family::Java => {
                // The grader's `main` comes before one that the solution has for its own tests.
                let own = std::mem::replace(&mut source.units, added);
                let main = java::arrange(source);
                source.units.extend(own);
                source.main = if main.is_empty() { java::arrange(source) } else { main };
            }
            Family::Python => self.name_module(source, added, cancel)?,
            _ => {
                // A grader that the solution includes is compiled with it already.
                let included = includes::reached(source);
                source.units.extend(added.into_iter().filter(|name| !included.contains(name)));
            }
        }
        Ok(())
    }

    /// The solution becomes the module that a grader imports and nothing else provides. If there is
    /// none, the graders are a library, and the solution is started.
    fn name_module(
        &self,
        source: &mut Source,
        graders: Vec<String>,
        cancel: &AtomicBool,
    ) -> Result<(), BuildError> {
        let (solution, own) = (source.main.clone(), source.files.clone());
        for grader in graders {
            let mut names = modules::python_imports(&source.text(&grader));
            names.retain(|name| {
                format!("{name}.py") == solution || !own.contains_key(&format!("{name}.py"))
            });
            let python = [&source.language.run[0], FIND_MISSING[0].0].map(String::from);
            let command = python.into_iter().chain(names).collect();
            let folder = self.compile_own(&source.language, command, &FIND_MISSING, cancel)?;
            let missing = folder.and_then(|folder| fs::read_to_string(folder.join("missing")).ok());
            if let Some(module) = missing.unwrap_or_default().lines().next() {
                source.rename(&solution, &format!("{module}.py"));
                source.main = grader;
                break;
            }
        }
        Ok(())
    }
}

/// Puts the file and the headers beside it next to the solution, in place of any of the same name.
fn add_file(source: &mut Source, path: &Path) -> Result<String, BuildError> {
    let text = contents(path).map_err(|error| unusable(path, error))?;
    let home = folder_of(Path::new(&source.main)).to_owned();
    let placed = |name: &str| normal(home.join(name)).to_string_lossy().into_owned();
    let name = placed(&path.file_name().unwrap_or_default().to_string_lossy());
    if source.units == [name.as_str()] {
        source.rename(&name, &placed(&format!("solution.{}", source.language.extensions[0])));
    }
    source.units.retain(|unit| *unit != name);
    if source.language.headers {
        let headers = includes::headers_beside(path).into_iter();
        source.files.extend(headers.map(|(header, text)| (placed(&header), text)));
    }
    source.files.insert(name.clone(), without_mark(&text).to_vec());
    Ok(name)
}

/// An oracle may be written either way.
fn is_whole_program(source: &Source) -> bool {
    if source.language.family != Family::Python {
        return !starters(source).is_empty();
    }
    let text = source.text(&source.main);
    ["input(", "stdin", "open(0"].iter().any(|reading| text.contains(reading))
}
