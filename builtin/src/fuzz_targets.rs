//! What the cargo-fuzz targets do with libFuzzer's bytes. Each panics on a finding.

use std::path::Path;
use std::time::Duration;

use gainsay_core::budget::NEVER;
use gainsay_core::choices::Choices;
use gainsay_core::generator::Draw;
use gainsay_core::scan::Strictness;
use gainsay_core::text::decode;
use gainsay_harness::attempt::Care;
use gainsay_harness::fixtures::Fixtures;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::shrink::Resume;
use gainsay_packages::task::Task;

const SHRINK_TIME: Duration = Duration::from_secs(60);
/// Larger cases cost the oracles more than a fuzzer gains from them.
const GREATEST_SIZE: usize = 65;

/// Holds the solver, or a mistake, against the oracle on the case that the bytes choose. A
/// disagreement is minimised and saved in `fixtures` first.
pub fn differential(task: &Task, mistake: Option<&str>, bytes: &[u8], fixtures: &Path) {
    let problem = &task.problem;
    let generator = problem.inputs.generator().expect("the problem has a generator");
    let mut choices = Choices::from_bytes(bytes);
    let profile = choices.range(0, generator.profiles().len() - 1);
    let draw = Draw { profile, size: choices.range(0, GREATEST_SIZE) as u32, company: 1 };
    let Ok(case) = generator.draw(draw, &mut choices) else { return };
    let input = problem.inputs.packing().single(case);
    for target in task.targets(mistake).expect("the mistake exists") {
        let matchup = Matchup::new(problem, target.candidate).against(target.reference);
        let found =
            matchup.probe(input.clone(), Care::Quick, &NEVER).expect("the reference is sound");
        if let Some(finding) = found {
            let finding = matchup.minimise(finding, Resume::default(), SHRINK_TIME, &NEVER).finding;
            let fixtures = Fixtures { dir: fixtures.to_path_buf() };
            let saved = fixtures.save(problem, &finding, &target.name, "libFuzzer");
            panic!("{}\n{}fixture: {saved:?}", finding.failure.detail, finding.input.text());
        }
    }
}

/// Whatever the bytes, the reader doesn't panic, and what it accepts it writes back validly.
pub fn reader(task: &Task, bytes: &[u8]) {
    let format = &task.problem.inputs.grammar.as_ref().expect("the problem has a reader").format;
    let forgiven = format.read(decode(bytes).as_bytes(), Strictness::Forgiving);
    if let Ok(strict) = format.read(bytes, Strictness::Strict) {
        assert_eq!(strict.text().as_bytes(), bytes, "a strictly valid input has one layout");
        assert_eq!(forgiven.as_ref(), Ok(&strict));
    }
    if let Ok(input) = forgiven {
        assert_eq!(format.read(input.text().as_bytes(), Strictness::Strict).as_ref(), Ok(&input));
    }
}
