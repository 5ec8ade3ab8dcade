//! What the PROBLEM on a command line stands for.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, bail};
use gainsay_core::format::Input;
use gainsay_harness::compare::Tokens;
use gainsay_harness::fault::Fault;
use gainsay_harness::fixtures::{Fixture, Fixtures};
use gainsay_harness::inputs::Inputs;
use gainsay_harness::judge::BatchJudge;
use gainsay_harness::problem::{Candidate, Care, Mistake, Problem, Reference, Test};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_packages::read::{Folder, Purpose};
use gainsay_problems::tetris::Rules;
use gainsay_runner::{BuildError, Program, Runner};

use crate::builtin::{self, Setting, Tutor};
use crate::files::TestFile;
use crate::folder;
use crate::options::{ProblemArgs, interrupt};
use crate::terminal::{counted, note};

/// How much of a folder a command needs, so that nothing else is built. Each includes those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// What makes and checks inputs.
    Inputs,
    /// The reference and the comparison.
    Answers,
    /// The limits, which a package may leave to be derived from its submissions.
    Judging,
    /// The accepted solutions, as [`Subject::solvers`].
    Solvers,
}

/// A problem, with what the commands need beyond the harness's view of it.
pub struct Subject {
    pub problem: Problem,
    /// As the command line names it.
    pub argument: String,
    /// The limits for solutions, flags included.
    pub limits: ProblemLimits,
    /// What `fuzz` and `replay` put on trial.
    pub solvers: Vec<Solver>,
    /// What they hold the solvers against, where that isn't the problem's reference.
    pub oracle: Option<Box<dyn Reference>>,
    /// The problem's own tests, which solutions meet first.
    pub tests: Vec<TestFile>,
    /// Built-in problems can explain their answers.
    pub tutor: Option<Box<dyn Tutor>>,
    /// They also know what makes their cases telling, and how they are exported.
    pub setting: Option<Box<dyn Setting>>,
    /// The rules in force, for Tetris.
    pub tetris_rules: Option<Rules>,
    /// What the problem's folder holds, if it is one.
    pub folder: Option<Folder>,
}

/// The reference of a problem that was opened for its inputs alone.
struct Unbuilt;

impl Reference for Unbuilt {
    fn answer(&self, _: Input, _: Care, _: &AtomicBool) -> Result<Vec<Test>, Fault> {
        Err(Fault::jury("the problem was opened without its oracle"))
    }
}

/// Something that is meant to be right.
pub struct Solver {
    /// `solver`, or a solution's name within its problem's folder.
    pub role: String,
    /// A fingerprint of its source, and of whatever else its results rest on.
    pub version: Box<dyn Fn() -> String + Send + Sync>,
    pub candidate: Box<dyn Candidate>,
}

/// A solver, or the mistake that stands in for it.
pub struct Accused<'a> {
    pub role: &'a str,
    pub name: String,
    pub version: String,
    pub candidate: &'a dyn Candidate,
    pub reference: &'a dyn Reference,
}

impl Subject {
    /// A problem with nothing beyond the harness's view.
    pub fn bare(problem: Problem, argument: &str, limits: ProblemLimits) -> Subject {
        Subject {
            problem,
            argument: argument.to_string(),
            limits,
            solvers: Vec::new(),
            oracle: None,
            tests: Vec::new(),
            tutor: None,
            setting: None,
            tetris_rules: None,
            folder: None,
        }
    }

    /// A problem as [`Need::Inputs`] asks for it.
    pub fn of_inputs(inputs: Inputs, argument: &str, limits: ProblemLimits) -> Subject {
        let problem = Problem {
            name: argument.to_string(),
            rules: String::new(),
            inputs,
            reference: Box::new(Unbuilt),
            judge: Box::new(BatchJudge(Tokens::default())),
            mistakes: Vec::new(),
        };
        Subject::bare(problem, argument, limits)
    }

    /// A problem that is ready to judge solutions.
    pub fn open(argument: &str, args: &ProblemArgs) -> Result<Subject> {
        Subject::open_for(Need::Judging, argument, args)
    }

    /// Whether the argument names a folder. A built-in problem's name wins, and `./` gets round that.
    pub fn is_folder(argument: &str) -> bool {
        !builtin::names().any(|name| name.eq_ignore_ascii_case(argument))
            && Path::new(argument).is_dir()
    }

    pub fn open_for(need: Need, argument: &str, args: &ProblemArgs) -> Result<Subject> {
        if Subject::is_folder(argument) {
            return folder::open(argument, args, need);
        }
        let Some(subject) = builtin::open(argument, &args.tetris_rules()?) else {
            let names = builtin::names().collect::<Vec<_>>().join(", ");
            bail!("`{argument}` is neither a built-in problem ({names}) nor a folder");
        };
        Ok(Subject { limits: args.limits(subject.limits), ..subject })
    }

    /// The named problems, or else the built-in ones. With a mistake, those that have it.
    pub fn open_all(
        arguments: &[String],
        mistake: Option<&str>,
        args: &ProblemArgs,
        need: Need,
    ) -> Result<Vec<Subject>> {
        let mut names: Vec<&str> = Vec::new();
        let given = arguments.iter().map(String::as_str);
        for name in
            given.chain(builtin::names().filter(|_| arguments.is_empty()).map(|n| n as &str))
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let subjects = names.iter().map(|name| Subject::open_for(need, name, args));
        let mut subjects = subjects.collect::<Result<Vec<_>>>()?;
        if let Some(name) = mistake.filter(|_| arguments.is_empty()) {
            subjects.retain(|subject| subject.mistake(name).is_ok());
            if subjects.is_empty() {
                bail!("no problem has a mistake `{name}`; `gainsay list` names them");
            }
        }
        Ok(subjects)
    }

    /// Builds a solution, with the files that a package includes in each.
    pub fn build(&self, path: &Path, runner: &Runner) -> Result<Program, BuildError> {
        match &self.folder {
            Some(own) => folder::build(own, path, Purpose::Solution, runner),
            None => runner.build(path, interrupt()),
        }
    }

    /// A solution under its limits. A package's time limit is the same for every language.
    pub fn named(&self, name: String, program: Arc<Program>) -> Runnable {
        let limits = match &self.folder {
            Some(folder) if folder.is_package() => self.limits.for_any_language(),
            _ => self.limits.for_program(&program),
        };
        Runnable { name, program, limits }
    }

    /// The problem's fixtures, without those of another folder of the same name.
    pub fn fixtures(&self, store: &Fixtures) -> Result<Vec<Fixture>> {
        let Problem { name, rules, .. } = &self.problem;
        let is_ours =
            |f: &Fixture| self.folder.is_none() || f.rules.as_ref().is_none_or(|r| r == rules);
        let (ours, others): (Vec<_>, Vec<_>) = store.load(name)?.into_iter().partition(is_ours);
        if !others.is_empty() {
            let (dir, count) = (store.dir.join(name), counted(others.len() as u64, "fixture"));
            note(format!("{}: leaving out {count} of another folder of this name", dir.display()));
        }
        Ok(ours)
    }

    pub fn mistake(&self, name: &str) -> Result<&Mistake> {
        let found = self.problem.mistakes.iter().find(|m| m.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            anyhow!("{} has no mistake `{name}`; `gainsay list` names them", self.argument)
        })
    }

    /// What `fuzz` and `replay` put on trial.
    pub fn accused(&self, mistake: Option<&str>) -> Result<Vec<Accused<'_>>> {
        let mistake = mistake.map(|name| self.mistake(name)).transpose()?;
        if self.solvers.is_empty() {
            let oracle = self.problem.reference.program().unwrap_or("its oracle");
            bail!("{} has no accepted solution to hold against {oracle}", self.argument);
        }
        let reference = &*self.problem.reference;
        let accused =
            self.solvers.iter().map(|Solver { role, version, candidate }| match mistake {
                Some(mistake) => Accused {
                    role,
                    name: format!("mistake {}", mistake.name),
                    version: format!("{} {}", version(), mistake.name),
                    candidate: &*mistake.candidate,
                    reference,
                },
                None => Accused {
                    role,
                    name: role.clone(),
                    version: version(),
                    candidate: &**candidate,
                    reference: self.oracle.as_deref().unwrap_or(reference),
                },
            });
        Ok(accused.collect())
    }
}
