//! A problem that is open for work: with its limits, its tests and its right solutions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gainsay_core::files::{FileError, HEADERS, below, has_extension, read, read_text};
use gainsay_core::text::counted;
use gainsay_harness::candidate::Candidate;
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::data::{Group, Guide};
use gainsay_harness::explain::{Explainer, RuleSet};
use gainsay_harness::fixtures::{Fixture, Fixtures};
use gainsay_harness::inputs::Inputs;
use gainsay_harness::judge::BatchJudge;
use gainsay_harness::problem::{Mistake, Problem};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::reference::{NoOracle, Reference};
use gainsay_runner::Program;
use gainsay_statements::{caveats, read_spec};

use crate::read::Folder;
use crate::suite::Suite;

/// How much of a folder a command needs, so that nothing else is built. Each includes those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// What checks inputs.
    Validation,
    /// What makes them.
    Inputs,
    /// The reference and the comparison.
    Answers,
    /// The limits, which a package may leave to be derived from its submissions.
    Judging,
    /// The accepted solutions, as [`Task::solvers`].
    Solvers,
}

/// A problem, with what the commands need beyond the harness's view of it.
pub struct Task {
    pub problem: Problem,
    /// As the command line names it.
    pub argument: String,
    /// The limits for solutions, flags included.
    pub limits: ProblemLimits,
    /// What `fuzz` and `replay` test.
    pub solvers: Vec<Solver>,
    /// What they hold the solvers against, where that isn't the problem's reference.
    pub oracle: Option<Box<dyn Reference>>,
    /// The problem's own tests, which solutions meet first.
    pub tests: Vec<TestFile>,
    /// A package has its tests here instead, since not all are files.
    pub suite: Option<Arc<Suite>>,
    /// Built-in problems can explain their answers.
    pub explainer: Option<Box<dyn Explainer>>,
    /// They also know what makes their cases telling, and how they are exported.
    pub setting: Option<Box<dyn Setting>>,
    /// What the problem's folder holds, if it is one.
    pub folder: Option<Folder>,
}

/// Something that is meant to be right.
pub struct Solver {
    /// `solver`, or a solution's name within its problem's folder.
    pub role: String,
    /// A fingerprint of its source, and of whatever else its results rest on.
    pub version: Box<dyn Fn() -> String + Send + Sync>,
    pub candidate: Box<dyn Candidate>,
}

/// What a campaign fuzzes: a solver, or the mistake that stands in for it.
pub struct Target<'a> {
    pub role: &'a str,
    pub name: String,
    pub version: String,
    pub candidate: &'a dyn Candidate,
    pub reference: &'a dyn Reference,
}

impl Task {
    /// What its folder's spec leaves unchecked or only guesses, if that is a draft.
    pub fn caveats(&self) -> Result<Vec<String>, Error> {
        let spec = self.folder.as_ref().and_then(|folder| folder.spec.as_deref());
        Ok(caveats(&spec.map(read_spec).transpose()?.unwrap_or_default()))
    }

    /// A problem with nothing beyond the harness's view.
    pub fn bare(problem: Problem, argument: &str, limits: ProblemLimits) -> Task {
        Task {
            problem,
            argument: argument.to_string(),
            limits,
            solvers: Vec::new(),
            oracle: None,
            tests: Vec::new(),
            suite: None,
            explainer: None,
            setting: None,
            folder: None,
        }
    }

    /// A problem as [`Need::Inputs`] asks for it.
    pub fn of_inputs(inputs: Inputs, argument: &str, limits: ProblemLimits) -> Task {
        let judge = Box::new(BatchJudge(Tokens::default()));
        let problem = Problem::new(argument, inputs, Box::new(NoOracle), judge);
        Task::bare(problem, argument, limits)
    }

    /// A solution under its limits. A package's time limit is the same for every language.
    pub fn runnable(&self, name: String, program: Arc<Program>) -> Runnable {
        let limits = match &self.folder {
            Some(folder) if folder.is_package() => self.limits.for_any_language(),
            _ => self.limits.for_program(&program),
        };
        Runnable { name, program, limits }
    }

    /// The problem's fixtures, without those of another folder of the same name, and how many were
    /// passed over as damaged.
    pub fn fixtures(
        &self,
        store: &Fixtures,
        context: &Context,
    ) -> Result<(Vec<Fixture>, usize), Error> {
        let Problem { name, rules, .. } = &self.problem;
        let is_ours =
            |f: &Fixture| self.folder.is_none() || f.rules.as_ref().is_none_or(|r| r == rules);
        let (sound, damaged) = store.load(name)?;
        damaged.iter().for_each(|error| context.remark(format!("passing over a fixture: {error}")));
        let (ours, others): (Vec<_>, Vec<_>) = sound.into_iter().partition(is_ours);
        if !others.is_empty() {
            let (dir, count) = (store.dir.join(name), counted(others.len() as u64, "fixture"));
            context.remark(format!(
                "{}: leaving out {count} of another folder of this name",
                dir.display()
            ));
        }
        Ok((ours, damaged.len()))
    }

    /// The rules in force, if the problem lets a user choose them.
    pub fn variant(&self) -> Option<RuleSet> {
        self.explainer.as_ref()?.variant()
    }

    pub fn has_default_rules(&self) -> bool {
        self.variant().is_none_or(|variant| variant.is_default)
    }

    /// The index of the profile with this name.
    pub fn profile(&self, name: &str) -> Result<usize, Error> {
        let inputs = &self.problem.inputs;
        let Some(generator) = inputs.drawing_generator() else {
            return Err(Error::invalid("--profile needs a built-in problem or a spec"));
        };
        inputs.profile(name).ok_or_else(|| {
            let names: Vec<&str> = generator.profiles().iter().map(|p| p.name).collect();
            Error::Invalid(format!(
                "there is no profile `{name}`; choose from {}",
                names.join(", ")
            ))
        })
    }

    pub fn mistake(&self, name: &str) -> Result<&Mistake, Error> {
        let found = self.problem.mistakes.iter().find(|m| m.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            Error::Invalid(format!(
                "{} has no mistake `{name}`; `gainsay list` names them",
                self.argument
            ))
        })
    }

    /// What `fuzz` and `replay` test.
    pub fn targets(&self, mistake: Option<&str>) -> Result<Vec<Target<'_>>, Error> {
        let mistake = mistake.map(|name| self.mistake(name)).transpose()?;
        if self.solvers.is_empty() {
            let oracle =
                self.problem.reference.runnable().map_or("its oracle", |oracle| &oracle.name);
            return Err(Error::Invalid(format!(
                "{} has no accepted solution to hold against {oracle}",
                self.argument
            )));
        }
        let reference = &*self.problem.reference;
        let targets =
            self.solvers.iter().map(|Solver { role, version, candidate }| match mistake {
                Some(mistake) => Target {
                    role,
                    name: format!("mistake {}", mistake.name),
                    version: format!("{} {}", version(), mistake.name),
                    candidate: &*mistake.candidate,
                    reference,
                },
                None => Target {
                    role,
                    name: role.clone(),
                    version: version(),
                    candidate: &**candidate,
                    reference: self.oracle.as_deref().unwrap_or(reference),
                },
            });
        Ok(targets.collect())
    }
}

/// What a built-in problem's package holds besides its tests.
pub struct Export {
    pub title: &'static str,
    /// In Markdown, without the title.
    pub statement: String,
    /// Single Rust files.
    pub solution: String,
    pub validator: String,
}

/// What a built-in problem adds to its judge data and its package.
pub trait Setting: Guide {
    /// None, unless the problem has test groups.
    fn groups(&self) -> Vec<Group>;
    fn export(&self) -> Export;
}

/// An existing test: `NAME.in`, and `NAME.ans` or `NAME.out` if there is one.
#[derive(Clone, Debug)]
pub struct TestFile {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// A test in memory, whose input has yet to be validated.
#[derive(Clone, Debug)]
pub struct RawTest {
    /// Where it came from.
    pub path: PathBuf,
    pub input: Vec<u8>,
    /// With the file that holds it.
    pub answer: Option<(PathBuf, String)>,
}

impl RawTest {
    pub fn read(test: &TestFile) -> Result<RawTest, FileError> {
        let answer = test.answer.as_ref().map(|path| Ok((path.clone(), read_text(path)?)));
        let input = read(&test.input)?;
        Ok(RawTest { path: test.input.clone(), input, answer: answer.transpose()? })
    }
}

impl TestFile {
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.input].into_iter().chain(&self.answer).cloned().collect()
    }

    pub fn of(input: PathBuf) -> TestFile {
        let beside = ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension));
        TestFile { answer: beside.into_iter().find(|path| path.is_file() && *path != input), input }
    }
}

pub fn tests_below(dir: &Path) -> Result<Vec<TestFile>, Error> {
    let inputs = below(dir)?.into_iter().filter(|path| has_extension(path, &["in"]));
    let tests: Vec<TestFile> = inputs.map(TestFile::of).collect();
    if tests.is_empty() {
        return Err(Error::Invalid(format!("{} holds no .in files", dir.display())));
    }
    Ok(tests)
}

/// The files that SOLUTION arguments stand for. A folder stands for all below it but headers,
/// unless it is a Cargo project.
pub fn solution_paths(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for argument in arguments {
        if argument.is_dir() && !argument.join("Cargo.toml").is_file() {
            let mut below = below(argument)?;
            below.retain(|path| !has_extension(path, &HEADERS));
            if below.is_empty() {
                return Err(Error::Invalid(format!("{} holds no solutions", argument.display())));
            }
            paths.extend(below);
        } else {
            paths.push(argument.clone());
        }
    }
    Ok(paths)
}
