//! A solution's verdict, points and counterexample in each of a problem's test groups.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_core::threads::lock;
use gainsay_harness::attempt::Care;
use gainsay_harness::candidate::Candidate;
use gainsay_harness::check::{Judgement, Known, Settings, Stored, Tester};
use gainsay_harness::context::Context;
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::judge::{Evaluation, Judge, Score};
use gainsay_harness::minimise::Counterexample;
use gainsay_harness::parallel::Workers;
use gainsay_harness::problem::Problem;
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::Test;
use gainsay_harness::table::Cell;

use super::results::{GroupResult, Points, SolutionResult};
use crate::open::{Scope, Subtask};
use crate::read::Folder;
use crate::suite::{Entrant, GroupGrade, Suite};
use crate::task::Task;

pub(super) struct Groups<'a> {
    pub task: &'a Task,
    pub subtasks: Vec<Subtask>,
    /// The tests and fixtures, of which each group meets its own first.
    pub given: Vec<&'a Input>,
    pub settings: Settings,
    pub workers: &'a Workers,
    pub context: &'a Context,
}

impl Groups<'_> {
    /// Follows the search on the whole problem, and adds to its judgement what it missed.
    pub fn judge(&self, program: &Runnable, solution: &mut SolutionResult) {
        if solution.judgement.verdict() == Verdict::Error {
            return;
        }
        let judged = match self.task.folder.as_ref().zip(self.task.suite.as_deref()) {
            Some((folder, suite)) => self.by_tests(folder, suite, program, solution),
            None => self.by_search(program, solution),
        };
        let judgement = &mut solution.judgement;
        for shown in solution.groups.iter().filter_map(|group| group.counterexample.as_ref()) {
            if judgement.failures.iter().all(|f| f.finding.verdict() != shown.finding.verdict()) {
                judgement.failures.push(shown.clone());
            }
        }
        judgement.failures.sort_by_key(|failure| failure.finding.verdict());
        judgement.fault = judgement.fault.take().or(judged.err());
    }

    fn by_search(&self, program: &Runnable, solution: &mut SolutionResult) -> Result<(), Fault> {
        let mut fault = None;
        let found = self.counterexamples(program, &solution.judgement, |_| self.given.clone());
        for (subtask, found) in self.subtasks.iter().zip(found) {
            let mut group = GroupResult::new(&subtask.name, subtask.max_points);
            match found {
                Ok(shown) => group.conclude(shown),
                Err(cause) => fault = fault.or(Some(cause.at(&format!("group {}", subtask.name)))),
            }
            let required =
                solution.groups.iter().filter(|other| subtask.requires.contains(&other.name));
            let is_open = required.clone().any(|other| other.points.is_none());
            let has_failed = |other: &&GroupResult| {
                other.points.is_some() && (!other.has_passed() || other.blocked_by.is_some())
            };
            group.blocked_by = required.filter(has_failed).map(|other| other.name.clone()).next();
            group.points = match (subtask.max_points, group.verdict) {
                (None, _) | (_, Verdict::Error) => None,
                _ if group.blocked_by.is_some() => Some(0.0),
                _ if is_open => None,
                (Some(most), _) if group.has_passed() => Some(most),
                (Some(most), _) => Some(self.partial_points(subtask, most, program, &group)?),
            };
            solution.groups.push(group);
        }
        let sum = |part: fn(&GroupResult) -> Option<f64>| solution.groups.iter().map(part).sum();
        let (points, best): (Option<f64>, _) =
            (sum(|group| group.points), sum(|group| group.max_points));
        solution.score = points.map(|points| Points { points, best, graded_as: None });
        fault.map_or(Ok(()), Err)
    }

    /// The points are those of the package's tests, unless a search breaks a group that they pass.
    fn by_tests(
        &self,
        folder: &Folder,
        suite: &Suite,
        program: &Runnable,
        solution: &mut SolutionResult,
    ) -> Result<(), Fault> {
        let mut cells = vec![Cell::Pending; suite.tests.len()];
        let entrant = Entrant { program, cells: &mut cells, may_stop: true };
        self.workers.install(|| suite.run(&mut [entrant], self.context))?;
        suite.grade(&cells, self.context)?;
        let failed_test = |subtask: &Subtask| suite.shortest_failure(&subtask.tests, &cells);
        let known =
            |s: &Subtask| Vec::from_iter(failed_test(s).map(|test| &suite.tests[test].input));
        let found = self.counterexamples(program, &solution.judgement, known);
        let mut shown = Vec::new();
        for (subtask, found) in self.subtasks.iter().zip(found) {
            let failed = suite.shortest_failure(&subtask.tests, &cells);
            let found = match found {
                Err(Fault::Unproven(_)) => None,
                found => found?,
            };
            if let (None, Some(found), Cell::Judged(outcome)) =
                (failed, &found, &mut cells[subtask.tests[0]])
            {
                outcome.failure = Some(found.finding.failure.clone());
            }
            shown.push(found);
        }
        let grade = suite.grade(&cells, self.context)?;
        grade.iter().for_each(|grade| record(folder, suite, &cells, grade, solution));
        for (group, shown) in
            solution.groups.iter_mut().zip(shown).filter(|(_, shown)| shown.is_some())
        {
            group.conclude(shown);
        }
        Ok(())
    }

    /// One for each group that fails. `known` gives the inputs that a group meets first.
    fn counterexamples<'i>(
        &self,
        program: &Runnable,
        whole: &Judgement,
        known: impl Fn(&Subtask) -> Vec<&'i Input>,
    ) -> Vec<Result<Option<Counterexample>, Fault>> {
        let search = |subtask| self.counterexample(subtask, program, whole, &known(subtask));
        let mut found: Vec<_> = self.subtasks.iter().map(search).collect();
        // What one group's search found also fails every other group that it belongs to.
        let is_failure = |shown: &&Counterexample| shown.finding.verdict() != Verdict::Ub;
        let failures = found.iter().flatten().flatten().filter(is_failure);
        let failures: Vec<Counterexample> = failures.cloned().collect();
        for (subtask, found) in self.subtasks.iter().zip(&mut found) {
            let has_failed = found.iter().flatten().any(|shown| is_failure(&shown));
            let problem = subtask.scope.problem(&self.task.problem).filter(|_| !has_failed);
            let Some(problem) = problem else { continue };
            let belongs = |shown: &&Counterexample| {
                self.read(problem, &shown.finding.input).is_ok_and(|input| input.is_some())
            };
            if let Some(shown) = failures.iter().find(belongs) {
                let again = self.search(problem, program, [&shown.finding.input].into_iter());
                *found = again
                    .map(|again| again.failures.iter().find(is_failure).or(Some(shown)).cloned());
            }
        }
        found
    }

    fn counterexample(
        &self,
        subtask: &Subtask,
        program: &Runnable,
        whole: &Judgement,
        known: &[&Input],
    ) -> Result<Option<Counterexample>, Fault> {
        let has_passed = matches!(whole.verdict(), Verdict::Ac | Verdict::Ub);
        let problem = match &subtask.scope {
            Scope::Whole => return Ok(whole.failures.first().cloned()),
            Scope::Unknown => return Ok(None),
            Scope::Filtered(_) if has_passed => return Ok(None),
            Scope::Filtered(problem) | Scope::Drawn(problem) => problem,
        };
        // What is minimal among all inputs is minimal in any group that it belongs to.
        let first = whole.failures.first().filter(|shown| shown.finding.verdict() != Verdict::Ub);
        if let Some(shown) = first
            && self.read(problem, &shown.finding.input)?.is_some()
        {
            return Ok(Some(shown.clone()));
        }
        let failed = whole.failures.iter().map(|failure| &failure.finding.input);
        let judgement = self.search(problem, program, failed.chain(known.iter().copied()))?;
        match (judgement.failures.into_iter().next(), judgement.fault) {
            (None, Some(fault)) => Err(fault),
            (None, None) if judgement.tally.cases == 0 => {
                Err(Fault::Unproven("no case was decided".into()))
            }
            (shown, _) => Ok(shown),
        }
    }

    fn read(&self, problem: &Problem, input: &Input) -> Result<Option<Input>, Fault> {
        let text = input.text().as_bytes();
        Ok(problem.inputs.read(text, Strictness::Strict, self.context.cancel)?.ok())
    }

    /// The groups share as much time and as many cases as the whole problem had.
    fn search<'i>(
        &self,
        problem: &Problem,
        program: &Runnable,
        known: impl Iterator<Item = &'i Input>,
    ) -> Result<Judgement, Fault> {
        let (mut settings, parts) = (self.settings, self.subtasks.len() as u32);
        settings.allowance.time = settings.allowance.time.map(|time| time / parts);
        settings.allowance.cases =
            settings.allowance.cases.map(|cases| cases.div_ceil(parts.into()));
        settings.shrink_time /= parts;
        settings.profile =
            settings.profile.filter(|_| problem.inputs.drawing_generator().is_some());
        let mut tester = Tester::new(problem, self.workers, settings, 1);
        for input in known {
            if let Some(input) = self.read(problem, input)? {
                tester.add_known(Known::default(), input, Stored::Nothing)?;
            }
        }
        Ok(tester.judge(program, &|_| ()))
    }

    /// A failed group still earns the least that the checker awards on any of its inputs.
    fn partial_points(
        &self,
        subtask: &Subtask,
        most: f64,
        program: &Runnable,
        group: &GroupResult,
    ) -> Result<f64, Fault> {
        let problem = subtask.scope.problem(&self.task.problem).unwrap_or(&self.task.problem);
        let Some(shown) = group.counterexample.as_ref().filter(|_| group.verdict == Verdict::Wa)
        else {
            return Ok(0.0);
        };
        let judge =
            Arc::new(Lenient { judge: problem.judge.clone(), most, least: Mutex::new(most) });
        let lenient = Problem { judge: judge.clone(), ..problem.clone() };
        let known = [&shown.finding.input].into_iter().chain(self.given.iter().copied());
        let has_checker =
            self.task.folder.iter().any(|f| !f.checkers.is_empty() || f.interactor.is_some());
        let passes = has_checker
            && matches!(
                self.search(&lenient, program, known)?.verdict(),
                Verdict::Ac | Verdict::Ub
            );
        let least = *lock(&judge.least);
        // A flaky solution may pass the second search outright.
        Ok(if passes && least < most { least } else { 0.0 })
    }
}

/// Passes a rejected output that earns some points, and keeps the least of them.
struct Lenient {
    judge: Arc<dyn Judge>,
    most: f64,
    least: Mutex<f64>,
}

impl Judge for Lenient {
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let mut evaluation = self.judge.evaluate(test, candidate, care, cancel)?;
        let points = evaluation.score.map(|score| match score {
            Score::Points(points) => points,
            Score::Share(share) => share * self.most,
        });
        if let Some(points) = points.filter(|points| *points > 0.0 && evaluation.failure.is_some())
        {
            evaluation.failure = None;
            let mut least = lock(&self.least);
            *least = least.min(points);
        }
        Ok(evaluation)
    }
}

/// Gives the solution the points and the groups that a package's tests give it.
pub(super) fn record(
    folder: &Folder,
    suite: &Suite,
    cells: &[Cell],
    grade: &GroupGrade,
    solution: &mut SolutionResult,
) {
    let Some(scoring) = &folder.scoring else { return };
    solution.score =
        Some(Points { points: grade.points, best: scoring.best, graded_as: Some(grade.ruling) });
    for (group, grade) in
        scoring.root.walk().into_iter().zip(grade.walk()).filter(|(g, _)| g.is_subtask())
    {
        let mut result = GroupResult::new(&group.name, group.max_points);
        let failed = suite.shortest_failure(&group.tests(), cells);
        result.conclude(failed.and_then(|test| suite.finding(test, cells)).map(Into::into));
        result.size =
            failed.map(|test| format!("test {}", folder.tests[test].name)).unwrap_or_default();
        solution.groups.push(GroupResult {
            points: Some(grade.points),
            blocked_by: grade.blocked_by.clone(),
            ..result
        });
    }
}
