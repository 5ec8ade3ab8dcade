//! The user's own loose files as a task, for `stress`.

mod statement;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gainsay_core::files::{below, read, read_text};
use gainsay_core::scan::Strictness;
use gainsay_core::text::decode;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::{Grammar, Inputs};
use gainsay_harness::problem::Problem;
use gainsay_harness::reference::Test;
use gainsay_harness::text::Variations;
use gainsay_runner::Program;
use gainsay_spec::{Spec, SpecGenerator};
use gainsay_statements::{caveats, guess};

use crate::open::{Parts, build_solution};
use crate::task::{self, RawTest, Task, tests_below};

/// What the user has, named by flags or found beside the solution.
pub struct Loose<'a> {
    pub parts: Parts,
    pub statement: Option<&'a Path>,
    pub samples: Vec<RawTest>,
    /// An input that the user says fails.
    pub input: Option<&'a Path>,
    /// A folder of tests.
    pub tests: Option<&'a Path>,
}

pub struct Opened {
    pub task: Task,
    /// The statement's too.
    pub samples: Vec<RawTest>,
    /// What the spec leaves unchecked, or only guesses.
    pub caveats: Vec<String>,
    /// The first solution. Its checked build goes on for as long as this is kept.
    pub built_ahead: Option<Program>,
}

impl Loose<'_> {
    /// Builds the jury's programs on the current rayon pool, and a solution beside them, which is
    /// then found in the cache.
    pub fn open(mut self, solution: &Path, context: &Context) -> Result<Opened, Error> {
        let drafted = match self.statement {
            Some(path) => statement::apply(path, &mut self.parts, &mut self.samples)?,
            None => self.guess(context)?,
        };
        let Loose { parts, samples, input, tests, .. } = self;
        let runner = context.runner()?;
        let (built_ahead, problem) = rayon::join(
            || build_solution(None, solution, runner, context.cancel).ok(),
            || parts.assemble(context),
        );
        let mut problem = problem?;
        let written = parts.spec.as_deref().map(read_text).transpose()?;
        let source = drafted.as_ref().map(|spec| spec.source().to_string());
        let caveats = caveats(source.as_ref().or(written.as_ref()).map_or("", |text| text));
        // With nothing else to tell two problems apart, they must not meet each other's fixtures.
        let given = || {
            let files = tests.into_iter().chain(input).map(content);
            fingerprint(samples.iter().map(|sample| decode(&sample.input)).chain(files))
        };
        problem.name = name(&parts, source.filter(|_| self.statement.is_some()), given);
        if let Some(spec) = drafted.map(Arc::new) {
            let generator = Arc::new(SpecGenerator::new(spec.clone()).map_err(Error::invalid)?);
            problem.inputs.grammar = Some(Grammar { format: spec, generator });
        }
        // Standard input can be read only once.
        if let Some(input) = input.filter(|path| path.is_file() && parts.oracle.is_some()) {
            vary_if_undecided(&mut problem, input, context)?;
        }
        let name = problem.name.clone();
        Ok(Opened {
            task: Task::bare(problem, &name, context.limits(parts.limits)),
            samples,
            caveats,
            built_ahead,
        })
    }

    /// With tests alone, new inputs stay within what those show. Nothing is guessed beside a
    /// validator, which would refuse some, or without an oracle to answer them.
    fn guess(&self, context: &Context) -> Result<Option<Spec>, Error> {
        let Parts { generator: None, spec: None, oracle: Some(_), validators, .. } = &self.parts
        else {
            return Ok(None);
        };
        let tests = self.tests.map(tests_below).transpose()?.unwrap_or_default();
        let mut texts =
            tests.iter().map(|test| read_text(&test.input)).collect::<Result<Vec<_>, _>>()?;
        texts.extend(self.samples.iter().map(|sample| decode(&sample.input)));
        if texts.is_empty() || !validators.is_empty() || self.input.is_some_and(|p| !p.is_file()) {
            return Ok(None);
        }
        texts.extend(self.input.map(read_text).transpose()?);
        let draft = guess(&Vec::from_iter(texts.iter().map(String::as_str)));
        let remark =
            |why: &_| context.remark(format!("gainsay: only the tests are run, since {why}"));
        Ok(draft.inspect_err(remark).ok().map(|draft| draft.spec))
    }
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
fn name(parts: &Parts, drafted: Option<String>, given: impl FnOnce() -> String) -> String {
    let generator = parts.generator.iter();
    let mut sources: Vec<&PathBuf> =
        generator.clone().map(|g| &g.path).chain(&parts.spec).collect();
    if sources.is_empty() {
        sources.extend(parts.validators.iter().map(|validator| &validator.path));
    }
    let interactor = parts.interactor.iter().map(|interactor| &interactor.path);
    let contents = parts.oracle.iter().chain(interactor).chain(sources).map(|path| content(path));
    let mut contents: Vec<String> = contents.chain(drafted).collect();
    contents.extend(contents.is_empty().then(given));
    contents.extend(generator.flat_map(|generator| generator.args.clone()));
    format!("stress-{}", fingerprint(contents))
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
