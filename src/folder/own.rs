//! A folder in gainsay's own layout, put together as `stress` puts loose files together.

use anyhow::{Result, anyhow};
use gainsay_harness::compare::Tokens;
use gainsay_harness::scripts::Convention;
use gainsay_packages::read::{self, Folder};
use gainsay_packages::task::{Need, Task};

use super::stated_limits;
use crate::files::TestFile;
use crate::options::ProblemArgs;
use crate::parts::{Part, Parts};

pub fn open(folder: &Folder, argument: &str, args: &ProblemArgs, need: Need) -> Result<Task> {
    let parts = parts(folder)?;
    let limits = args.limits(parts.limits);
    if need == Need::Inputs {
        return Ok(Task::of_inputs(parts.inputs(args)?, argument, limits));
    }
    let mut subject = Task::bare(parts.assemble(args)?, argument, limits);
    let tests = folder.tests.iter();
    subject.tests = tests
        .map(|test| TestFile { input: test.input.clone(), answer: test.answer.clone() })
        .collect();
    Ok(subject)
}

fn parts(folder: &Folder) -> Result<Parts> {
    let read::Comparison { exact, tolerance, convention } = folder.comparison;
    let gen_args = shlex::split(folder.gen_args.as_deref().unwrap_or_default());
    let args = gen_args.ok_or_else(|| {
        anyhow!("{}: gen_args has an unclosed quote", folder.root.join("gainsay.toml").display())
    })?;
    Ok(Parts {
        oracle: folder.oracle.clone().expect("our own layout has an oracle"),
        generator: folder.generator.clone().map(|path| Part { args, ..path.into() }),
        spec: folder.spec.clone(),
        validators: folder.validators.iter().cloned().map(Part::from).collect(),
        checker: folder.checkers.first().cloned().map(Part::from),
        convention: convention.map(|convention| match convention {
            read::Convention::Testlib => Convention::Testlib,
            read::Convention::Icpc => Convention::Icpc,
        }),
        tokens: if exact { Tokens::EXACT } else { Tokens::default().within(tolerance) },
        limits: stated_limits(folder),
        ..Parts::default()
    })
}
