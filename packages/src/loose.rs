//! The user's own loose files as a task, for `stress`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gainsay_core::files::{below, read, read_text};
use gainsay_core::scan::Strictness;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::Inputs;
use gainsay_harness::problem::{Care, Problem, Test};
use gainsay_harness::text::Variations;

use crate::open::Parts;
use crate::task::{self, Task};

/// Builds the jury's programs on the current rayon pool. `input` is one that the user says fails.
pub fn open(parts: &Parts, input: Option<&Path>, context: &Context) -> Result<Task, Error> {
    let mut problem = Problem { name: name(parts), ..parts.assemble(context)? };
    // Standard input can be read only once.
    if let Some(input) = input.filter(|path| path.is_file() && parts.oracle.is_some()) {
        vary_if_undecided(&mut problem, input, context)?;
    }
    let name = problem.name.clone();
    Ok(Task::bare(problem, &name, context.limits(parts.limits)))
}

/// A folder is one solution if its sources make one program, and otherwise stands for each of them.
pub fn solution_paths(arguments: &[PathBuf], context: &Context) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for argument in arguments {
        if argument.is_dir() && context.runner()?.is_one_program(argument) {
            paths.push(argument.clone());
        } else {
            paths.extend(task::solution_paths(std::slice::from_ref(argument))?);
        }
    }
    Ok(paths)
}

/// Stands for the oracle and the source of inputs, whatever their files are called.
fn name(parts: &Parts) -> String {
    let generator = parts.generator.iter();
    let mut sources: Vec<&PathBuf> =
        generator.clone().map(|g| &g.path).chain(&parts.spec).collect();
    if sources.is_empty() {
        sources.extend(parts.validators.iter().map(|validator| &validator.path));
    }
    let interactor = parts.interactor.iter().map(|interactor| &interactor.path);
    let contents = parts.oracle.iter().chain(interactor).chain(sources).map(|path| content(path));
    format!("stress-{}", fingerprint(contents.chain(generator.flat_map(|g| g.args.clone()))))
}

/// A fingerprint of a file or a folder. What can't be read is left for the build to report.
fn content(path: &Path) -> String {
    let texts = below(path).unwrap_or_default().into_iter().filter(|file| file.is_file());
    fingerprint(texts.map(|file| read_text(&file).unwrap_or_default()))
}

/// A judge's big test is often too much for a brute force, and then pieces of it are searched.
fn vary_if_undecided(problem: &mut Problem, path: &Path, context: &Context) -> Result<(), Error> {
    let Inputs { grammar: None, supplier: None, validator: Some(validator) } = &problem.inputs
    else {
        return Ok(());
    };
    let reading = problem.inputs.read(&read(path)?, Strictness::Forgiving, context.cancel)?;
    // An invalid input is refused when the given inputs are gathered.
    let Ok(input) = reading else { return Ok(()) };
    let tests = problem.reference.answer(input, Care::Quick, context.cancel);
    if let Ok([Test { input, expected: None, .. }]) = tests.as_deref() {
        let path = path.display();
        context.remark(format!(
            "gainsay: {path} is too much for the oracle, so pieces of it are tried instead"
        ));
        let variations = Variations::new(vec![input.text().to_string()], validator.clone());
        problem.inputs.supplier = Some(Arc::new(variations));
    }
    Ok(())
}
