//! A package's input validators and its output validator, in wrappers where they follow other
//! conventions than the format's.

use std::path::Path;
use std::sync::Arc;

use gainsay_core::files::has_extension;
use gainsay_core::text::command_line;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::Error;
use gainsay_harness::judge::{InteractiveJudge, Judge};
use gainsay_harness::reference::Test;
use gainsay_harness::scripts::{CheckerProgram, Convention, InteractorProgram, Script};
use gainsay_spec::{Spec, validator_source};
use gainsay_statements::read_spec;

use super::programs::gather;
use super::setup::Setup;
use crate::read::{Folder, Purpose};
use crate::suite::build::build_for_jury;
use crate::write::{File, Format, Program};

const C_FAMILY: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];

/// Runs a validator that accepts with 0 or 42. Test groups' flags aren't meant for it.
const AS_INPUT_VALIDATOR: &str = "\
program
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac";
/// Runs a testlib checker, which takes the output as a file.
const AS_OUTPUT_VALIDATOR: &str = "\
cat > \"$3/output\"
program \"$1\" \"$3/output\" \"$2\" 2> \"$3/judgemessage.txt\"";
/// Runs a testlib interactor, which writes a file of its own.
const AS_INTERACTOR: &str = "program \"$1\" \"$3/output\" \"$2\" 2> \"$3/judgemessage.txt\"";
/// Either rejects with 1, 2, 4 or 8.
const TESTLIB_VERDICT: &str = "
status=$?
rm -f \"$3/output\"
case $status in 0) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac";

/// The later format builds no Rust by itself.
pub fn of_rust(source: String, format: Format) -> Result<Program, Error> {
    let program = Program::File(File::new("validate.rs", source));
    if format == Format::Legacy { Ok(program) } else { wrapped(program, "program \"$@\"") }
}

/// `has_flags` says that the folder's own validators get flags, which ours would take for a group.
pub fn for_inputs(
    setup: &Setup,
    folder: &Folder,
    has_flags: bool,
    format: Format,
) -> Result<Vec<Program>, Error> {
    let parse = |path: &Path| Spec::parse(&read_spec(path)?).map_err(Error::invalid);
    let spec = folder.spec.as_deref().map(parse).transpose()?;
    let groups = folder.groups.iter().map(|g| Ok((g.name.as_str(), parse(&g.spec)?)));
    let groups = groups.collect::<Result<Vec<_>, Error>>()?;
    let mut validators = Vec::new();
    if (spec.is_some() || !groups.is_empty()) && !has_flags {
        let groups: Vec<_> = groups.iter().map(|(name, spec)| (*name, spec)).collect();
        validators.push(of_rust(validator_source(spec.as_ref(), &groups), format)?);
    }
    for path in &folder.validators {
        let program = gather(Some(folder), path, Purpose::Validator, setup.context)?;
        let is_ready = folder.is_icpc() || has_extension(path, &["ctd"]);
        validators.push(if is_ready { program } else { wrapped(program, AS_INPUT_VALIDATOR)? });
    }
    // DOMjudge refuses a package unless the first validator's folder holds all the others.
    validators.sort_by_key(|program| matches!(program, Program::Folder(..)));
    let are_folders = matches!(validators[..], [Program::Folder(..), _, ..]);
    Ok(if are_folders && !folder.is_icpc() { vec![joined(&validators)] } else { validators })
}

/// Wrapped input validators as one.
fn joined(validators: &[Program]) -> Program {
    let names = command_line(validators.iter().map(Program::name));
    let build = format!("for each in {names}; do (cd \"$each\" && sh build) || exit 1; done");
    let run = format!(
        "text=$(cat; echo .)\nfor each in {names}; do\n  \
         printf %s \"${{text%.}}\" | sh \"$(dirname \"$0\")/$each/run\" \"$@\"\n  \
         [ $? = 42 ] || exit 43\ndone\nexit 42"
    );
    let mut files = vec![File::script("build", &build), File::script("run", &run)];
    files.extend(
        validators.iter().flat_map(|own| own.files().iter().map(|file| file.below(own.name()))),
    );
    Program::Folder("validators".to_string(), files)
}

/// The folder's interactor, or else its checker. `test` is one to learn its convention on.
pub fn for_outputs(setup: &Setup, folder: &Folder, test: &Test) -> Result<Option<Program>, Error> {
    let Some(path) = folder.interactor.as_ref().or(folder.checkers.first()) else {
        return Ok(None);
    };
    let (context, is_interactor) = (setup.context, folder.interactor.is_some());
    let script = || {
        let program = build_for_jury(folder, "checker", path, context)?;
        Ok::<_, Error>(Script::new(
            path.display().to_string(),
            program,
            Vec::new(),
            setup.task.limits.time,
        ))
    };
    let is_icpc = match (folder.comparison.convention, setup.accepted.first()) {
        _ if folder.is_package() => folder.is_icpc(),
        (Some(convention), _) => convention == Convention::Icpc,
        (None, Some(accepted)) if is_interactor => {
            let judge = InteractiveJudge::new(
                Arc::new(InteractorProgram::new(script()?, Some(Convention::Icpc))),
                1,
            );
            let evaluation =
                judge.evaluate(test.clone(), &accepted.runnable, Care::Thorough, context.cancel);
            evaluation.is_ok_and(|evaluation| evaluation.failure.is_none())
        }
        (None, _) => {
            let answer = test.expected.as_deref().unwrap_or_default();
            CheckerProgram::new(script()?, None).follows(
                test.input.text(),
                answer,
                context.cancel,
            )? == Convention::Icpc
        }
    };
    let program = gather(Some(folder), path, Purpose::Validator, context)?;
    let call = if is_interactor { AS_INTERACTOR } else { AS_OUTPUT_VALIDATOR };
    Ok(Some(if is_icpc { program } else { wrapped(program, &[call, TESTLIB_VERDICT].concat())? }))
}

/// The program in a folder with `build` and `run` scripts. In `lines`, `program` calls it.
fn wrapped(program: Program, lines: &str) -> Result<Program, Error> {
    let name = program.name().split('.').next().unwrap_or_default().to_string();
    let mut own = program.files().to_vec();
    let sources = |extensions: &[&str]| {
        let names = own.iter().map(|file| file.name.as_str());
        let names: Vec<&str> = names.filter(|n| has_extension(Path::new(n), extensions)).collect();
        (!names.is_empty()).then(|| command_line(names))
    };
    let built = "\"$here/built\"".to_string();
    let is_one = own.len() == 1;
    let (build, call) = if let Some(cpp) = sources(&C_FAMILY[1..]) {
        (format!("c++ -O2 -std=gnu++20 -I. -o built {cpp}"), built)
    } else if let Some(c) = sources(&["c"]) {
        (format!("cc -O2 -I. -o built {c} -lm"), built)
    } else if let Some(rust) = sources(&["rs"]).filter(|_| is_one) {
        (format!("rustc -O --edition 2021 --crate-name built -o built {rust}"), built)
    } else if let Some(python) = sources(&["py", "py3"]).filter(|_| is_one) {
        ("true".to_string(), format!("python3 \"$here\"/{python}"))
    } else if let Some(java) = sources(&["java"]).filter(|_| is_one) {
        ("true".to_string(), format!("java \"$here\"/{java}"))
    } else {
        return Err(Error::Invalid(format!(
            "{name} can't go into a package: write it in C, C++, or one Rust, Python or Java file"
        )));
    };
    own.push(File::script("build", &build));
    let run = format!("here=$(dirname \"$0\")\nprogram() {{ {call} \"$@\"; }}\n{lines}");
    own.push(File::script("run", &run));
    Ok(Program::Folder(name, own))
}
