//! A package's tests in memory, byte for byte: read, or made where they aren't stored.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gainsay_core::files::{self, FileError};
use gainsay_core::text::{counted, decode};
use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::whole_file;
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::Test;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::arguments::ByArguments;
use super::build::build;
use super::calls::{Generators, MAKING};
use super::judges::{Judges, judges};
use super::run::Suite;
use super::validators::Validators;
use crate::read::{Folder, Layout, Purpose, TestCase};

/// In the folder's order. Tests that are links to the same files share one, and those whose answer
/// isn't stored are undecided.
fn inputs(
    folder: &Folder,
    generators: &Generators,
    context: &Context,
) -> Result<Vec<Arc<Test>>, Error> {
    let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let mut first_with = HashMap::new();
    let mut first = |(index, test): (usize, &TestCase)| {
        let files =
            (real(&test.input), test.answer.as_ref().map(real), test.written_answer.clone());
        *first_with.entry(files).or_insert(index)
    };
    let firsts: Vec<usize> = folder.tests.iter().enumerate().map(&mut first).collect();
    let progress = context.listener.task("loading tests", firsts.len() as u64);
    let load = |(index, test): (usize, &TestCase)| {
        let loaded = (firsts[index] == index).then(|| load(folder, test, generators, context));
        progress.advance();
        loaded.transpose().map(|test| test.map(Arc::new))
    };
    let loaded: Vec<_> = folder.tests.par_iter().with_max_len(1).enumerate().map(load).collect();
    let loaded = loaded.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(firsts.iter().filter_map(|&first| loaded[first].clone()).collect())
}

fn load(
    folder: &Folder,
    test: &TestCase,
    generators: &Generators,
    context: &Context,
) -> Result<Test, Error> {
    // Polygon stores tests for Windows, and converts them for a judge on Linux.
    let stored = |path: &Path| match folder.layout {
        Layout::Polygon => files::read(path).map(|bytes| decode(&bytes).into_bytes()),
        _ => files::read(path),
    };
    let mut answer = test.answer.as_deref().map(stored).transpose()?;
    answer = answer.or(test.written_answer.clone().map(String::into_bytes));
    let input = match (&test.written_input, &test.call) {
        (Some(text), _) => text.clone().into_bytes(),
        (None, Some(call)) if !test.input.exists() => {
            let made = generators.make(call, context.cancel).map_err(|error| match error {
                Error::Fault(fault) => fault.at(&test.name).into(),
                other => other,
            })?;
            answer = answer.or(made.answer);
            made.input
        }
        _ => stored(&test.input)?,
    };
    let text = String::from_utf8(input)
        .map_err(|e| FileError::new(&test.input, format!("not UTF-8 text: {e}")))?;
    Ok(match answer {
        Some(answer) => Test::stored(whole_file(text), answer),
        None => Test::undecided(whole_file(text)),
    })
}

/// Gives each test that lacks an answer its solution's output, as the package's own tool does.
fn answer(
    folder: &Folder,
    tests: &mut [Arc<Test>],
    judges: &ByArguments<Arc<Judges>>,
    context: &Context,
) -> Result<(), Error> {
    let usual = folder.accepted().min_by_key(|submission| !submission.is_model).map(|s| &s.path);
    let is_dialogue = folder.is_dialogue();
    let mut solutions: HashMap<&PathBuf, Runnable> = HashMap::new();
    let mut wanted = Vec::new();
    for (case, test) in
        folder.tests.iter().zip(tests.iter_mut()).filter(|(_, t)| t.expected.is_none())
    {
        if is_dialogue && folder.is_icpc() {
            *test = Arc::new(Test::stored(test.input.clone(), Vec::new()));
            continue;
        }
        let lack =
            || FileError::new(&folder.root, format!("no accepted solution answers {}", case.name));
        let path = case.solution.as_ref().or(usual).ok_or_else(lack)?;
        if !solutions.contains_key(path) {
            let built = build(folder, path, Purpose::Solution, context.runner()?, context.cancel);
            let program =
                Arc::new(built.map_err(|error| Error::of_build("solution", path, &error))?);
            let (name, limits) = (path.display().to_string(), MAKING.for_any_language());
            solutions.insert(path, Runnable { name, program, limits });
        }
        wanted.push((case, test, path));
    }
    let progress = context.listener.task("answering tests", wanted.len() as u64);
    let faults = wanted.into_par_iter().with_max_len(1).map(|(case, test, path)| {
        let (solution, input) = (solutions[path].clone(), test.input.clone());
        let judges = judges.of_text(input.text().as_bytes())[0];
        let reference = if is_dialogue { judges.reference(solution) } else { Box::new(solution) };
        let answered = reference.answer(input, Care::Thorough, context.cancel);
        let answered = answered.map_err(|fault| fault.at(&case.name))?.pop();
        let Some(Test { input, expected: Some(answer), .. }) = answered else {
            return Err(Fault::jury(format!("{}: {} breaks a limit", case.name, path.display())));
        };
        *test = Arc::new(Test::stored(input, answer));
        progress.advance();
        Ok(())
    });
    faults.find_first(Result::is_err).transpose()?;
    compare_hashes(folder, tests, context);
    Ok(())
}

/// Another compiler can draw other numbers, and then these are not the judge's own tests.
fn compare_hashes(folder: &Folder, tests: &[Arc<Test>], context: &Context) {
    let compare = |(case, test): (&TestCase, &Arc<Test>)| {
        let texts = [test.input.text().as_bytes(), test.expected.as_deref()?];
        let published = case.hashes.as_ref()?;
        Some((
            texts.map(|text| format!("{:x}", Sha256::digest(text))) == *published,
            case.name.clone(),
        ))
    };
    let compared: Vec<(bool, String)> =
        folder.tests.par_iter().zip(tests).filter_map(compare).collect();
    let differing: Vec<&str> =
        compared.iter().filter(|(is_same, _)| !is_same).map(|(_, name)| &**name).collect();
    let (root, all) = (folder.root.display(), counted(compared.len() as u64, "test"));
    match &differing[..] {
        [] if compared.is_empty() => {}
        [] => {
            context.remark(format!("{root}: made {all}, with the hashes that hash.json publishes"))
        }
        names => context.remark(format!(
            "{root}: made {all}, and these differ from hash.json: {}",
            names.join(", ")
        )),
    }
}

/// The tests and their validators, before any answer is made or any submission built.
pub struct Loaded {
    pub tests: Vec<Arc<Test>>,
    pub validators: Arc<Validators>,
    pub generators: Generators,
}

impl Loaded {
    pub fn new(folder: &Folder, context: &Context) -> Result<Self, Error> {
        let generators = Generators::build(folder, context)?;
        let tests = inputs(folder, &generators, context)?;
        let validators = Arc::new(Validators::build(folder, &tests, context)?);
        Ok(Loaded { tests, validators, generators })
    }

    pub fn into_suite(mut self, folder: &Folder, context: &Context) -> Result<Suite, Error> {
        let judges = judges(folder, &self.tests, context)?;
        answer(folder, &mut self.tests, &judges, context)?;
        Suite::new(folder, self.tests, self.validators, judges, context)
    }
}
