//! Presents a built-in problem's typed solver, oracles and mistakes to the harness, which deals in text.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp, NEVER};
use gainsay_core::format::{Case, Format, Input};
use gainsay_core::scan::{Invalid, Strictness};
use gainsay_core::statement::Statement;
use gainsay_core::text::indented;
use gainsay_harness::attempt::{Attempt, Care};
use gainsay_harness::candidate::Candidate;
use gainsay_harness::compare::Tokens;
use gainsay_harness::explain::{Explainer, Picture, RuleSet, SolveOptions, Solved};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::{Kind, Verdict};
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::{Grammar, Inputs};
use gainsay_harness::judge::BatchJudge;
use gainsay_harness::problem::{Mistake, Problem};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::reference::{Reference, Test};
use gainsay_harness::tally::Tally;
use gainsay_packages::task::{Solver, Task};
use gainsay_solvers::mistakes;

use crate::panics;
use crate::problem::{BuiltIn, CaseOf, Line, Violation};
use crate::setting::BuiltInSetting;

/// For one case. The worst known under the default rules needs a small part of this.
const SOLVER_STEPS: u64 = 2_000_000_000;
/// For one input.
const MISTAKE_STEPS: u64 = 200_000_000;
const NAIVE_ORACLE: &str = "naive oracle";

pub fn task<P: BuiltIn>(built_in: P) -> Task {
    let p = Arc::new(built_in);
    let grammar = Grammar { format: Arc::new(p.statement().clone()), generator: p.generator() };
    let mistake = |mistake: &'static mistakes::Mistake<P::Statement>| Mistake {
        name: mistake.name,
        behaviour: mistake.behaviour,
        candidate: Box::new(Mistaken(p.clone(), mistake)),
    };
    let inputs = Inputs { grammar: Some(grammar), ..Inputs::default() };
    let judge = Box::new(BatchJudge(Tokens::default()));
    let problem = Problem {
        rules: p.rules(),
        mistakes: P::MISTAKES.iter().map(mistake).collect(),
        ..Problem::new(P::NAME, inputs, Box::new(RealSolver(p.clone())), judge)
    };
    let candidate = Box::new(RealSolver(p.clone()));
    Task {
        solvers: vec![Solver {
            role: "solver".to_string(),
            version: Box::new(|| version(P::NAME)),
            candidate,
        }],
        oracle: Some(Box::new(Oracles(p.clone()))),
        setting: Some(Box::new(BuiltInSetting(p.clone()))),
        explainer: Some(Box::new(RealSolver(p))),
        ..Task::bare(problem, P::NAME, ProblemLimits::default())
    }
}

/// A solver's source is `NAME.rs` or the folder `NAME`.
fn version(name: &str) -> String {
    let sources = &gainsay_solvers::SOURCES;
    let in_folder = sources.get_dir(name).into_iter().flat_map(|dir| dir.files());
    fingerprint(in_folder.chain(sources.get_file(format!("{name}.rs"))).map(|file| file.contents()))
}

/// Reading strictly here is what holds every generated case to the validator.
fn typed<P: BuiltIn>(p: &P, input: &Input) -> Result<Vec<CaseOf<P>>, Fault> {
    let cases = p.statement().read_cases(input.text().as_bytes(), Strictness::Strict);
    cases
        .map_err(|invalid| Fault::on_input(format!("an input is invalid: {invalid}"), input.text()))
}

/// `None` if the steps ran out.
fn unless_cancelled<T>(result: Result<T, GaveUp>) -> Result<Option<T>, Fault> {
    match result {
        Err(GaveUp::Cancelled) => Err(Fault::Cancelled),
        result => Ok(result.ok()),
    }
}

/// Splits an input into the cases that `decide` answers and those that it doesn't.
fn tests<P: BuiltIn>(
    p: &P,
    input: Input,
    decide: impl Fn(&CaseOf<P>) -> Result<Option<(Line, &'static str)>, Fault>,
) -> Result<Vec<Test>, Fault> {
    let cases = typed(p, &input)?;
    let answers = panics::catch(|| cases.iter().map(&decide).collect::<Result<Vec<_>, Fault>>());
    let answers = answers.map_err(|panic| {
        let message = format!("the reference panicked at {}: {}", panic.place, panic.message);
        Fault::on_input(message, input.text())
    })??;
    let (mut expected, mut tally) = (String::new(), Tally::default());
    for (line, tier) in answers.iter().flatten() {
        expected.extend([line, "\n"]);
        tally.decide(tier, 1);
        *tally.answers.entry(P::kind_of_answer(line).into()).or_default() += 1;
    }
    let expected = Some(expected.into_bytes());
    if answers.iter().all(Option::is_some) {
        return Ok(vec![Test { input, expected, tally }]);
    }
    let part = |decided: bool| {
        let cases = input.cases().iter().zip(&answers).filter(|(_, a)| a.is_some() == decided);
        p.statement().packing().join(cases.map(|(case, _)| case.clone()).collect())
    };
    let decided = part(true).map(|input| Test { input, expected, tally });
    Ok(decided.into_iter().chain(part(false).map(Test::undecided)).collect())
}

/// Catches a panic, which is a failure like any other.
fn attempt(
    work: impl FnOnce() -> Result<Option<Attempt>, Fault>,
) -> Result<Option<Attempt>, Fault> {
    panics::catch(work).unwrap_or_else(|panic| {
        let detail = format!("panicked at {}: {}", panic.place, panic.message);
        let broke = Some((Kind { verdict: Verdict::Rte, cause: panic.place }, detail));
        Ok(Some(Attempt { broke, ..Attempt::default() }))
    })
}

/// The naive oracle where it reaches, and the second one beyond.
struct Oracles<P>(Arc<P>);

impl<P: BuiltIn> Reference for Oracles<P> {
    fn answer(&self, input: Input, _: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let p = &*self.0;
        tests(p, input, |case| {
            if p.is_within_reach(case)
                && let Some(line) = unless_cancelled(p.naive_oracle(case, cancel))?
            {
                return Ok(Some((line, NAIVE_ORACLE)));
            }
            Ok(unless_cancelled(p.second_oracle(case, cancel))?
                .map(|line| (line, P::SECOND_ORACLE)))
        })
    }
}

struct RealSolver<P>(Arc<P>);

impl<P: BuiltIn> Reference for RealSolver<P> {
    /// An answer that a verdict rests on is confirmed by the naive oracle, where it reaches.
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let p = &*self.0;
        let may_confirm = care == Care::Thorough && input.cases().len() <= 2;
        tests(p, input, |case| {
            let line = unless_cancelled(p.solve(case, &mut Budget::new(SOLVER_STEPS, cancel)))?;
            if may_confirm
                && p.is_within_reach(case)
                && let Some(naive) = unless_cancelled(p.naive_oracle(case, cancel))?
                && line.as_ref() != Some(&naive)
            {
                let message = "gainsay's own solver disagrees with its oracle";
                return Err(Fault::on_input(message, &p.statement().write_case(case)));
            }
            Ok(line.map(|line| (line, "solver")))
        })
    }
}

impl<P: BuiltIn> Candidate for RealSolver<P> {
    fn run(&self, input: &Input, _: Care, cancel: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        let p = &*self.0;
        let cases = typed(p, input)?;
        let budget = || Budget::new(SOLVER_STEPS, cancel);
        attempt(|| {
            let mut attempt = Attempt::default();
            for case in &cases {
                let Some(line) = unless_cancelled(p.solve(case, &mut budget()))? else {
                    attempt.broke = Some((Verdict::Tle.into(), "ran out of steps".to_string()));
                    break;
                };
                attempt.output.extend(line.bytes().chain([b'\n']));
                if !p.is_within_reach(case)
                    && let Some(Some(violation)) = unless_cancelled(p.audit(case, &mut budget()))?
                {
                    let Violation { rule, detail } = violation;
                    let kind = Kind { verdict: Verdict::Wa, cause: rule.to_string() };
                    attempt.broke = Some((kind, format!("{rule}, but {detail}")));
                }
            }
            Ok(Some(attempt))
        })
    }
}

impl<P: BuiltIn> Explainer for RealSolver<P> {
    fn explain(&self, case: &Case) -> Result<String, GaveUp> {
        let case = self.0.statement().parse_case(&case.text);
        self.0.explain(&case.expect("a case of an input is valid"))
    }

    fn picture(&self, case: &Case, cancel: &AtomicBool) -> Option<Picture> {
        self.0.picture(&self.0.statement().parse_case(&case.text).ok()?, cancel)
    }

    fn variant(&self) -> Option<RuleSet> {
        self.0.variant()
    }

    fn fitting_variant(
        &self,
        solution: &Runnable,
        counterexample: &Input,
        cancel: &AtomicBool,
    ) -> Option<RuleSet> {
        self.0.fitting_variant(solution, counterexample, cancel)
    }

    fn solve(&self, text: &str, options: SolveOptions) -> Result<Solved, Invalid> {
        let p = &*self.0;
        let mut output = String::new();
        let mut answer = |case: &CaseOf<P>| -> Result<(), GaveUp> {
            let line = if options.oracle {
                p.naive_oracle(case, &NEVER)?
            } else {
                p.solve(case, &mut Budget::unlimited())?
            };
            output.extend([&*line, "\n"]);
            if options.explain {
                output += &indented(&p.explain(case)?);
            }
            Ok(())
        };
        let cases = p.statement().read_cases(text.as_bytes(), Strictness::Forgiving)?;
        let gave_up_on = cases.iter().position(|case| answer(case).is_err()).map(|index| index + 1);
        Ok(Solved { output, gave_up_on })
    }
}

struct Mistaken<P: BuiltIn>(Arc<P>, &'static mistakes::Mistake<P::Statement>);

impl<P: BuiltIn> Candidate for Mistaken<P> {
    fn run(&self, input: &Input, _: Care, cancel: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        let Mistaken(p, mistake) = self;
        let cases = typed(&**p, input)?;
        attempt(|| {
            let lines =
                (mistake.answer)(p.statement(), &cases, &mut Budget::new(MISTAKE_STEPS, cancel));
            let Some(lines) = unless_cancelled(lines)? else { return Ok(None) };
            let output: String = lines.into_iter().map(|line| line + "\n").collect();
            Ok(Some(Attempt { output: output.into_bytes(), ..Attempt::default() }))
        })
    }
}
