//! Whether each of a folder's solutions gets the verdict that the folder promises.

use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::{Finding, Verdict};
use gainsay_harness::problem::{Candidate, Care};
use gainsay_harness::programs::MIB;
use gainsay_harness::table::Cell;
use gainsay_runner::BuildError;

use super::package::{Package, read_tests, remark};
use super::validators::Validators;
use crate::read::{Folder, Ruling, Submission};

const NO_BUILD: &str = "it doesn't compile";
/// A program that prints this much is taken to print without end.
const FLOOD: u64 = 256 * MIB;

/// How one of a package's submissions did on its tests.
pub struct Verified {
    pub build_error: Option<BuildError>,
    /// One for each test, or none if it wasn't built.
    pub cells: Vec<Cell>,
    /// For each verdict, the shortest test that gets it.
    pub findings: Vec<(usize, Finding)>,
    /// How its verdicts go against its promises.
    pub broken: Option<String>,
}

pub fn ensure_submissions(folder: &Folder) -> Result<(), Error> {
    let place = folder.root.join(if folder.is_package() { "submissions" } else { "solutions" });
    match folder.submissions.is_empty() {
        true => Err(Error::Invalid(format!("{} holds no solutions: name one", place.display()))),
        false => Ok(()),
    }
}

/// In our own layout a promise is about the verdict of the usual search.
pub fn broken_by_verdict(submission: &Submission, verdict: Verdict) -> Option<String> {
    let is_kept = |got| submission.promises.iter().all(|p| p.broken_by(&[("", got, "")]).is_none());
    match Ruling::of(verdict) {
        Some(got) if is_kept(got) => None,
        Some(Ruling::Ac) => Some("no input was found that breaks it".into()),
        Some(_) => Some(format!("its verdict is {verdict}")),
        None => (verdict == Verdict::Ce).then(|| NO_BUILD.to_string()),
    }
}

/// A package's promises are about its own tests. The results are in the order of its submissions.
pub fn verify(folder: &Folder, context: &Context) -> Result<Vec<Verified>, Error> {
    remark(folder, context);
    ensure_submissions(folder)?;
    let tests = read_tests(folder)?;
    Validators::build(folder, &tests, context)?.check(folder, &tests, context.cancel)?;
    let mut package = Package::new(folder, tests, context)?;
    package.settle_time_limit()?;
    let all: Vec<usize> = (0..folder.submissions.len()).collect();
    package.judge(&all, None)?;
    let mut results = Vec::new();
    for index in all {
        let (broken, findings) = (broken(&package, index)?, findings(&package, index));
        let mut cells = std::mem::take(&mut package.cells[index]);
        let build_error = package.take_build_error(index);
        cells.retain(|_| build_error.is_none());
        results.push(Verified { build_error, cells, findings, broken });
    }
    Ok(results)
}

fn findings(package: &Package, submission: usize) -> Vec<(usize, Finding)> {
    let cells = package.cells[submission].iter().enumerate();
    let failed = cells.filter_map(|(test, cell)| Some((test, cell.outcome()?.failure.as_ref()?)));
    let mut failed: Vec<_> = failed.collect();
    failed.sort_by_key(|&(test, f)| (f.kind.verdict, package.tests[test].input.text().len()));
    failed.dedup_by_key(|(_, failure)| failure.kind.verdict);
    let finding =
        |test: usize, failure| Finding { input: package.tests[test].input.clone(), failure };
    failed.into_iter().map(|(test, failure)| (test, finding(test, failure.clone()))).collect()
}

fn broken(package: &Package, index: usize) -> Result<Option<String>, Fault> {
    let (submission, cancel) = (&package.folder.submissions[index], package.context.cancel);
    let Some(runnable) = package.runnable(index) else {
        let is_compile_error = matches!(package.program(index), Err(BuildError::Compile { .. }));
        return Ok(is_compile_error.then(|| NO_BUILD.to_string()));
    };
    let mut results = Vec::new();
    for (at, (case, test)) in package.folder.tests.iter().zip(&package.tests).enumerate() {
        let verdict = package.cells[index][at].verdict();
        let Some(mut ruling) = verdict.and_then(Ruling::of) else { return Ok(None) };
        let run = |runnable| Candidate::run(runnable, &test.input, Care::Thorough, cancel);
        let mut flooding = runnable.clone();
        flooding.limits.output = FLOOD.max(2 * runnable.limits.output);
        // Judges that only cut an endless output short let the program run into the time limit.
        if verdict == Some(Verdict::Ole) && !submission.permits(&case.name, Ruling::Wa) {
            let broke = run(&flooding)?.and_then(|attempt| attempt.broke);
            if broke.is_some_and(|(kind, _)| matches!(kind.verdict, Verdict::Ole | Verdict::Tle)) {
                ruling = Ruling::Tle;
            }
        }
        let mut message = String::new();
        if submission.promises.iter().any(|promise| promise.message.is_some()) {
            let output = run(&runnable)?.unwrap_or_default().output;
            let texts = [test.expected.as_deref().unwrap_or_default(), &output];
            for checker in &package.judges.of_test(at).checkers {
                message += &checker.judge_message(&test.input, texts, cancel)?;
            }
        }
        results.push((&*case.name, ruling, message));
    }
    let results: Vec<_> = results.iter().map(|(test, got, said)| (*test, *got, &**said)).collect();
    Ok(submission.promises.iter().find_map(|promise| promise.broken_by(&results)))
}
