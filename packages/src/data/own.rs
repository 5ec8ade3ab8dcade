//! The setter's own tests: those that are stored, and the generator calls of `gainsay.toml`.

use gainsay_core::files::{self, FileError};
use gainsay_core::scan::Strictness;
use gainsay_harness::check::ensure_agreement;
use gainsay_harness::context::Error;
use gainsay_harness::data::{GivenFile, OwnTest, Setter};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::Supplier;
use gainsay_harness::reference::Test;
use gainsay_harness::scripts::{GeneratorProgram, Script};

use super::setup::Setup;
use crate::read::PlannedTest;
use crate::suite::calls::MAKING;
use crate::write::legal_name;

/// The folder's stored tests, under their names within it. A package's may have been generated.
pub fn stored(setup: &Setup) -> Result<Vec<GivenFile>, FileError> {
    let cases = setup.folder().map_or(&[][..], |folder| &folder.tests);
    let given = |(index, case): (usize, &crate::read::TestCase)| {
        let (input, answer) = match &setup.task.suite {
            Some(suite) => {
                (suite.tests[index].input.text().into(), suite.tests[index].expected.clone())
            }
            None => {
                (files::read(&case.input)?, case.answer.as_deref().map(files::read).transpose()?)
            }
        };
        Ok(GivenFile { name: case.name.clone(), input, answer })
    };
    cases.iter().enumerate().map(given).collect()
}

/// Each is valid, in its group too, and has an answer that the solver agrees with.
pub fn tests(setup: &Setup, setter: &Setter) -> Result<Vec<OwnTest>, Error> {
    let mut tests = Vec::new();
    let cases = setup.folder().map_or(&[][..], |folder| &folder.tests);
    for (file, case) in stored(setup)?.into_iter().zip(cases) {
        let (place, is_sample) =
            (case.input.display().to_string(), file.name.to_lowercase().contains("sample"));
        let group =
            (!is_sample).then(|| setter.group_of(&file.name).unwrap_or(setup.groups.len() - 1));
        let purpose =
            if is_sample { "an example for the statement" } else { "a test of the setter's" };
        let name =
            if is_sample { "sample" } else { file.name.rsplit('/').next().unwrap_or_default() };
        let answer_place = case.answer.as_ref().unwrap_or(&case.input).display().to_string();
        let test = answered(setup, setter, &file, group, [&place, &answer_place])?;
        tests.push(OwnTest { name: legal_name(name), group, purpose: purpose.to_string(), test });
    }
    for planned in setup.folder().iter().flat_map(|folder| &folder.planned) {
        let named = |name: &String| {
            setup.groups.iter().position(|group| group.name.eq_ignore_ascii_case(name))
        };
        let group = Some(planned.group.as_ref().and_then(named).unwrap_or(setup.groups.len() - 1));
        let place = format!("the test `{}` of gainsay.toml", planned.name);
        let file = GivenFile {
            name: planned.name.clone(),
            input: generated(setup, planned, &place)?,
            answer: None,
        };
        let purpose = format!("the generator with the arguments `{}`", planned.args.join(" "));
        let test = answered(setup, setter, &file, group, [&place; 2])?;
        tests.push(OwnTest { name: legal_name(&planned.name), group, purpose, test });
    }
    Ok(tests)
}

fn generated(setup: &Setup, planned: &PlannedTest, place: &str) -> Result<Vec<u8>, Error> {
    let program = setup.context.build_for_jury("generator", &planned.generator)?;
    let script = Script::new(
        planned.generator.display().to_string(),
        program,
        planned.args.clone(),
        MAKING.time,
    );
    let text = GeneratorProgram::new(script).supply(setup.options.seed, 0, setup.context.cancel);
    Ok(text.map_err(|fault| fault.at(place))?.unwrap_or_default().into_bytes())
}

fn answered(
    setup: &Setup,
    setter: &Setter,
    file: &GivenFile,
    group: Option<usize>,
    [place, answer_place]: [&str; 2],
) -> Result<Test, Error> {
    let (problem, cancel) = (&setup.task.problem, setup.context.cancel);
    let invalid = |rule: String| Error::Invalid(format!("{place}: {rule}"));
    let reading = match problem.inputs.read(&file.input, Strictness::Strict, cancel)? {
        Err(_) => problem.inputs.read(&file.input, Strictness::Forgiving, cancel)?,
        valid => valid,
    };
    let input = reading.map_err(invalid)?;
    let computed = setter.answer(input.clone(), cancel).map_err(|fault| fault.at(place))?;
    let test = match (file.answer.as_deref().map(gainsay_core::text::decode), computed) {
        (Some(stored), computed) => {
            if let Some(computed) =
                computed.and_then(|test| test.expected).filter(|_| setup.task.suite.is_none())
            {
                ensure_agreement(problem, &input, &stored, &computed, cancel)
                    .map_err(|fault| fault.at(answer_place))?;
            }
            Test::stored(input, stored.into_bytes())
        }
        (None, Some(test)) => test,
        (None, None) => Err(Fault::jury(format!("{place}: {} can't answer it", setup.answerer())))?,
    };
    let answer = test.expected.as_deref().unwrap_or_default();
    for group in group.iter().map(|&group| &setup.groups[group]) {
        if let Some(rule) = group.objection(&test.input, answer, cancel)? {
            return Err(invalid(format!("it isn't in the group {}: {rule}", group.name)));
        }
    }
    Ok(test)
}
