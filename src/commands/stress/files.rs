//! The files of a stress test: named by flags, or found beside the solution.

use std::path::PathBuf;

use anyhow::{Result, bail};
use gainsay_core::text::path_argument;
use gainsay_packages::beside::{Beside, Role};
use gainsay_statements::Statement;

#[derive(clap::Args, Clone)]
pub struct Files {
    /// A program that is right, however slow. Without one, only what needs no answer is found
    #[arg(long, value_name = "PROGRAM")]
    pub oracle: Option<PathBuf>,
    /// A program that prints one input for the seed in its argument
    #[arg(long = "gen", value_name = "PROGRAM")]
    pub generator: Option<PathBuf>,
    /// A description of the input, in place of a generator and a validator
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// The problem's statement, for its input format, samples, limits and tolerance
    #[arg(long, value_name = "FILE")]
    pub statement: Option<PathBuf>,
    /// A program that reads an input and exits with 0 or 42 if it is valid. Lets failures be minimised
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Vec<PathBuf>,
    /// A testlib or ICPC checker, where several answers are right
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "exact", "ignore_case"])]
    pub checker: Option<PathBuf>,
    /// A testlib or ICPC interactor, for an interactive problem. It needs no oracle
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "exact", "ignore_case"])]
    pub interactor: Option<PathBuf>,
}

fn flag(role: Role) -> String {
    if role == Role::Generator { "--gen".to_string() } else { format!("--{role}") }
}

impl Files {
    pub fn by_role(&self) -> Vec<(Role, &PathBuf)> {
        let single = [
            (Role::Oracle, &self.oracle),
            (Role::Generator, &self.generator),
            (Role::Spec, &self.spec),
            (Role::Statement, &self.statement),
            (Role::Checker, &self.checker),
            (Role::Interactor, &self.interactor),
        ];
        let single = single.into_iter().filter_map(|(role, path)| Some((role, path.as_ref()?)));
        single.chain(self.validator.iter().map(|path| (Role::Validator, path))).collect()
    }

    /// Whether anything knows the answers.
    pub fn can_decide(&self) -> bool {
        self.oracle.is_some() || self.interactor.is_some()
    }

    /// The flags that name these files.
    pub fn words(&self) -> Vec<String> {
        self.by_role()
            .into_iter()
            .flat_map(|(role, path)| [flag(role), path_argument(path)])
            .collect()
    }

    /// Whether flags say where inputs come from, other than by choosing among files that all fit.
    pub fn name_inputs(&self, beside: &Beside) -> bool {
        let is_choice = |role, path: &PathBuf| {
            let (candidates, place) = (beside.candidates(role), path.canonicalize().ok());
            candidates.len() > 1 && candidates.iter().any(|file| file.canonicalize().ok() == place)
        };
        let makes_inputs = |role| matches!(role, Role::Generator | Role::Spec | Role::Statement);
        self.by_role().into_iter().any(|(role, path)| makes_inputs(role) && !is_choice(role, path))
    }

    /// These files, and for each role that they leave open the one that lies beside the solution.
    pub fn completed(&self, beside: &Beside, wants_checker: bool) -> Result<Files> {
        let find = |role: Role, given: Option<&PathBuf>| {
            let mut candidates = given.map_or_else(|| beside.candidates(role), |p| vec![p.clone()]);
            if candidates.len() > 1 {
                let names: Vec<String> =
                    candidates.iter().map(|path| path_argument(path)).collect();
                let (names, flag) = (names.join(" and "), flag(role));
                bail!("{names} could each be the {role}: choose one with {flag}");
            }
            Ok(candidates.pop())
        };
        let mut files = Files {
            oracle: find(Role::Oracle, self.oracle.as_ref())?,
            generator: find(Role::Generator, self.generator.as_ref())?,
            spec: find(Role::Spec, self.spec.as_ref())?,
            ..self.clone()
        };
        // Beside another source of inputs a statement is a help, and no cause for a question.
        files.statement = match find(Role::Statement, self.statement.as_ref()) {
            found
                if files.generator.is_none() && files.spec.is_none()
                    || self.statement.is_some() =>
            {
                found?
            }
            found => found.ok().flatten().filter(|path| Statement::open(path).is_ok()),
        };
        if files.validator.is_empty() {
            files.validator.extend(find(Role::Validator, None)?);
        }
        if wants_checker {
            files.checker = find(Role::Checker, self.checker.as_ref())?;
            files.interactor = find(Role::Interactor, self.interactor.as_ref())?;
        }
        Ok(files)
    }
}
