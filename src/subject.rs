//! What the PROBLEM on a command line stands for.

use anyhow::{Result, anyhow, bail};
use gainsay_harness::problem::{Candidate, Mistake, Problem, Reference};
use gainsay_harness::programs::ProblemLimits;
use gainsay_problems::tetris::Rules;

use crate::builtin::{self, Tutor};
use crate::files::TestFile;
use crate::options::ProblemArgs;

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
    /// The rules in force, for Tetris.
    pub tetris_rules: Option<Rules>,
}

/// Something that is meant to be right.
pub struct Solver {
    /// `solver`, or a solution's name within its problem's folder.
    pub role: String,
    /// A fingerprint of its source, and of whatever else its results rest on.
    pub version: String,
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
            tetris_rules: None,
        }
    }

    pub fn open(argument: &str, args: &ProblemArgs) -> Result<Subject> {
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
        let subjects = names.iter().map(|name| Subject::open(name, args));
        let mut subjects = subjects.collect::<Result<Vec<_>>>()?;
        if let Some(name) = mistake.filter(|_| arguments.is_empty()) {
            subjects.retain(|subject| subject.mistake(name).is_ok());
            if subjects.is_empty() {
                bail!("no problem has a mistake `{name}`; `gainsay list` names them");
            }
        }
        Ok(subjects)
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
            bail!("{} has no accepted solution to hold against its oracle", self.argument);
        }
        let reference = &*self.problem.reference;
        let accused =
            self.solvers.iter().map(|Solver { role, version, candidate }| match mistake {
                Some(mistake) => Accused {
                    role,
                    name: format!("mistake {}", mistake.name),
                    version: format!("{version} {}", mistake.name),
                    candidate: &*mistake.candidate,
                    reference,
                },
                None => Accused {
                    role,
                    name: role.clone(),
                    version: version.clone(),
                    candidate: &**candidate,
                    reference: self.oracle.as_deref().unwrap_or(reference),
                },
            });
        Ok(accused.collect())
    }
}
