//! A problem's test groups, each as a narrower problem that a search can stay within.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::files::read_text;
use gainsay_core::format::Format;
use gainsay_core::scan::Strictness;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::data::GroupRule;
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::{Inputs, Validator};
use gainsay_harness::problem::Problem;
use gainsay_harness::reference::Reference;
use gainsay_harness::text::Variations;
use rayon::prelude::*;

use super::parts::grammar;
use crate::read::{Folder, TestGroup};
use crate::suite::Suite;
use crate::task::Task;

/// A group's validator is tried on this many of the other tests, to see whether it refuses any.
const PROBES: usize = 24;

pub struct Subtask {
    pub name: String,
    pub max_points: Option<f64>,
    /// In our own layout, the groups that must pass for its points.
    pub requires: Vec<String>,
    /// In a package, its tests.
    pub tests: Vec<usize>,
    pub scope: Scope,
}

/// What is known of the inputs that belong to a group.
pub enum Scope {
    /// Every valid input does.
    Whole,
    /// Those of the problem that pass a further check.
    Filtered(Problem),
    /// Those of a narrower spec, which the problem's own search may seldom draw.
    Drawn(Problem),
    /// Nothing tells which inputs do, beyond its tests.
    Unknown,
}

impl Scope {
    /// The problem whose inputs are the group's.
    pub fn problem<'a>(&'a self, whole: &'a Problem) -> Option<&'a Problem> {
        match self {
            Scope::Whole => Some(whole),
            Scope::Filtered(problem) | Scope::Drawn(problem) => Some(problem),
            Scope::Unknown => None,
        }
    }
}

/// None, unless the problem has groups. It works on the current rayon pool.
pub fn subtasks(task: &Task, context: &Context) -> Result<Vec<Subtask>, Error> {
    match (&task.folder, &task.suite) {
        (Some(folder), Some(suite)) => {
            Ok(of_package(folder, suite, &task.problem, context.cancel)?)
        }
        (Some(folder), None) => of_specs(folder, &task.problem),
        (None, _) => Ok(built_in(task)),
    }
}

fn subtask(name: &str, scope: Scope) -> Subtask {
    Subtask {
        name: name.to_string(),
        max_points: None,
        requires: Vec::new(),
        tests: Vec::new(),
        scope,
    }
}

fn of_specs(folder: &Folder, problem: &Problem) -> Result<Vec<Subtask>, Error> {
    let own = folder.spec.as_deref().map(read_text).transpose()?;
    let mut subtasks = Vec::new();
    for group in &folder.groups {
        let scope = if Some(read_text(&group.spec)?) == own {
            Scope::Whole
        } else {
            // A slip in the narrower spec must not let an invalid input accuse anyone.
            let validator = Some(Arc::new(Wider(problem.inputs.clone())) as Arc<dyn Validator>);
            let inputs = Inputs { grammar: Some(grammar(&group.spec)?), supplier: None, validator };
            Scope::Drawn(Problem { inputs, ..problem.clone() })
        };
        let (max_points, requires) = (group.points, group.requires.clone());
        subtasks.push(Subtask { max_points, requires, ..subtask(&group.name, scope) });
    }
    Ok(subtasks)
}

/// Accepts what is valid for the whole problem.
struct Wider(Inputs);

impl Validator for Wider {
    fn objection(&self, text: &[u8], cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        Ok(self.0.read(text, Strictness::Strict, cancel)?.err())
    }
}

fn built_in(task: &Task) -> Vec<Subtask> {
    let (problem, groups) =
        (&task.problem, task.setting.iter().flat_map(|setting| setting.groups()));
    let scope = |rule: Option<GroupRule>| {
        let (format, reference) =
            (problem.inputs.grammar.clone()?.format, problem.reference.clone());
        let validator: Arc<dyn Validator> = Arc::new(ByAnswer { format, reference, rule: rule? });
        let inputs = Inputs { validator: Some(validator), ..problem.inputs.clone() };
        Some(Scope::Filtered(Problem { inputs, ..problem.clone() }))
    };
    groups.map(|group| subtask(&group.name, scope(group.rule).unwrap_or(Scope::Whole))).collect()
}

/// Accepts the inputs whose right answers keep a group's rule.
struct ByAnswer {
    format: Arc<dyn Format>,
    reference: Arc<dyn Reference>,
    rule: GroupRule,
}

impl Validator for ByAnswer {
    fn objection(&self, text: &[u8], cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        let input = match self.format.read(text, Strictness::Strict) {
            Ok(input) => input,
            Err(invalid) => return Ok(Some(invalid.to_string())),
        };
        Ok(self.reference.answer(input, Care::Quick, cancel)?.iter().find_map(|test| {
            match &test.expected {
                Some(answer) => (self.rule)(&test.input, answer),
                None => Some("its answer is unknown".to_string()),
            }
        }))
    }
}

fn of_package(
    folder: &Folder,
    suite: &Suite,
    problem: &Problem,
    cancel: &AtomicBool,
) -> Result<Vec<Subtask>, Fault> {
    let mut groups: Vec<&TestGroup> = folder.scoring.iter().flat_map(|s| s.root.walk()).collect();
    groups.retain(|group| group.is_subtask());
    let can_vary = suite.validators.is_whole
        && (problem.inputs.grammar.is_some() || problem.inputs.supplier.is_some());
    let narrows =
        |group: &&TestGroup| Ok(can_vary && narrows(folder, suite, &group.tests(), cancel)?);
    let narrowed: Vec<bool> = groups.par_iter().map(narrows).collect::<Result<_, Fault>>()?;
    // Where the validators tell every other group apart, the one that is left has no limits.
    let has_widest = narrowed.iter().filter(|is_narrow| !**is_narrow).count() == 1;
    let subtask = |(group, is_narrow): (&TestGroup, bool)| {
        let tests = group.tests();
        let scope = match is_narrow {
            true => Scope::Filtered(within(suite, &tests, problem)),
            false if has_widest => Scope::Whole,
            false => Scope::Unknown,
        };
        Subtask { max_points: group.max_points, tests, ..subtask(&group.name, scope) }
    };
    Ok(groups.into_iter().zip(narrowed).map(subtask).collect())
}

/// Whether the validators hold inputs to this group's limits. Many ignore the group's arguments.
fn narrows(
    folder: &Folder,
    suite: &Suite,
    tests: &[usize],
    cancel: &AtomicBool,
) -> Result<bool, Fault> {
    let arguments = |test: &usize| &folder.tests[*test].arguments;
    if tests.iter().any(|test| arguments(test) != arguments(&tests[0])) {
        return Ok(false);
    }
    let validator = suite.validators.of_test(tests[0]);
    let others =
        (0..suite.tests.len()).rev().filter(|test| arguments(test) != arguments(&tests[0]));
    for other in others.step_by(suite.tests.len().div_ceil(PROBES)) {
        if validator.objection(suite.tests[other].input.text().as_bytes(), cancel)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Variations of a group's tests, under its arguments.
fn within(suite: &Suite, tests: &[usize], problem: &Problem) -> Problem {
    let validator: Arc<dyn Validator> = Arc::new(suite.validators.of_test(tests[0]).clone());
    let texts = tests.iter().map(|&test| suite.tests[test].input.text().to_string()).collect();
    let supplier = Arc::new(Variations::new(texts, validator.clone()));
    let inputs = Inputs { grammar: None, supplier: Some(supplier), validator: Some(validator) };
    Problem { inputs, judge: suite.judges.of_test(tests[0]).clone(), ..problem.clone() }
}
