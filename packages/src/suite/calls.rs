//! A package's generator calls: they make its tests, and with other seeds new inputs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::choices::Choices;
use gainsay_core::files::FileError;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::{Supplier, Validator};
use gainsay_harness::programs::{MIB, ProblemLimits, Runnable};
use gainsay_harness::scripts::SEED;
use gainsay_runner::{End, Request};
use rayon::prelude::*;

use super::build::build;
use crate::read::{Folder, GeneratorCall, Purpose};

/// For a program that makes a test or its answer. Setters' own tools set no limit, or a minute.
pub const MAKING: ProblemLimits =
    ProblemLimits { time: Duration::from_secs(60), memory: 4096 * MIB, output: 256 * MIB };
/// A generator may loop on a seed that it wasn't written for.
const RESEEDED_TIME: Duration = Duration::from_secs(2);
/// One input in this many is a generator's. Variations are smaller, and most faults show in those.
const CALL_SHARE: u64 = 4;
/// Generators read their seed into an `int`.
const MOST_SEED: i64 = i32::MAX as i64;
/// Starting a program costs about as much as reading this many bytes.
const START_BYTES: usize = 4096;

/// What a call gave.
pub struct Generated {
    pub input: Vec<u8>,
    /// BAPCtools' generators may write it beside the input.
    pub answer: Option<Vec<u8>>,
}

/// By their sources.
pub struct Generators(BTreeMap<Vec<PathBuf>, Result<Runnable, Error>>);

impl Generators {
    /// One that can't be built is an error only where a test is missing without it.
    pub fn build(folder: &Folder, context: &Context) -> Result<Self, Error> {
        let calls = folder.tests.iter().filter_map(|test| Some(&test.call.as_ref()?.sources));
        let mut distinct: Vec<&Vec<PathBuf>> = calls.collect();
        distinct.sort();
        distinct.dedup();
        let progress = context.listener.task("building generators", distinct.len() as u64);
        let built = distinct.into_par_iter().with_max_len(1).map(|sources| {
            let generator = generator(folder, sources, context);
            progress.advance();
            (sources.clone(), generator)
        });
        Ok(Generators(built.collect()))
    }

    /// The call's own test.
    pub fn make(&self, call: &GeneratorCall, cancel: &AtomicBool) -> Result<Generated, Error> {
        let generator = self.0[&call.sources].as_ref().map_err(Error::clone)?;
        let mut runs =
            call.seeds.clone().map(|seed| run(generator, call, seed, Care::Thorough, cancel));
        let first = runs.next().expect("a call has a seed");
        Ok(first.or_else(|fault| runs.find(Result::is_ok).unwrap_or(Err(fault)))?)
    }
}

fn generator(folder: &Folder, sources: &[PathBuf], context: &Context) -> Result<Runnable, Error> {
    let (main, runner) = (&sources[0], context.runner()?);
    // The files of one generator are built as a folder, from the first.
    let scratch = tempfile::tempdir().map_err(Fault::jury)?;
    for source in sources.iter().filter(|_| sources.len() > 1) {
        let copy = scratch.path().join(source.file_name().unwrap_or_default());
        std::fs::copy(source, copy).map_err(|error| FileError::new(source, error))?;
    }
    let path = if sources.len() > 1 { scratch.path() } else { main };
    let built = build(folder, path, Purpose::Validator, runner, context.cancel);
    let program = built.map_err(|error| Error::of_build("generator", main, &error))?;
    let (name, limits) = (main.display().to_string(), MAKING.for_any_language());
    Ok(Runnable { name, program: Arc::new(program), limits })
}

fn args(call: &GeneratorCall, seed: u64) -> Vec<String> {
    call.args.iter().map(|arg| arg.replace(SEED, &seed.to_string())).collect()
}

fn run(
    generator: &Runnable,
    call: &GeneratorCall,
    seed: u64,
    care: Care,
    cancel: &AtomicBool,
) -> Result<Generated, Fault> {
    let answer_file =
        call.file.as_ref().and_then(|file| Some(format!("{}.ans", file.strip_suffix(".in")?)));
    let collect: Vec<&str> = call.file.iter().chain(&answer_file).map(String::as_str).collect();
    let args = args(call, seed);
    let request =
        Request { args: &args, collect: &collect, ..generator.request(b"", care, cancel) };
    let run = generator.run(&request)?;
    if run.end != End::Exited(0) {
        return Err(generator.fault("generator", &run, None));
    }
    if run.collected.iter().flatten().any(|file| file.len() as u64 >= MIB) {
        let limit = "writes a file of 1 MiB or more, and only a printed input may be that large";
        return Err(Fault::jury(format!("the generator {} {limit}", generator.name)));
    }
    let mut files = run.collected.into_iter();
    Ok(Generated {
        input: files.next().flatten().unwrap_or(run.stdout),
        answer: files.next().flatten(),
    })
}

/// The calls with other seeds, in turns with another supplier. Only what is valid is kept.
pub struct Reseeded {
    /// Each with the sum of the weights up to it.
    calls: Vec<(Runnable, GeneratorCall, f64)>,
    validator: Arc<dyn Validator>,
    other: Arc<dyn Supplier>,
}

impl Reseeded {
    /// Each call comes with its test's length. Each gets an equal share of the time, not of the
    /// inputs. A testlib generator has no seed but its arguments, so it gets one more of those.
    pub fn beside<'a>(
        other: Arc<dyn Supplier>,
        calls: impl Iterator<Item = (&'a GeneratorCall, usize)>,
        is_testlib: bool,
        generators: &Generators,
        validator: Arc<dyn Validator>,
    ) -> Arc<dyn Supplier> {
        let (mut seeded, mut total) = (Vec::new(), 0.0);
        for (call, bytes) in calls {
            let mut call = call.clone();
            call.args.extend(is_testlib.then(|| SEED.to_string()));
            if let Ok(generator) = &generators.0[&call.sources]
                && call.args.iter().any(|arg| arg.contains(SEED))
            {
                let limits = ProblemLimits { time: RESEEDED_TIME, ..MAKING }.for_any_language();
                total += 1.0 / (bytes + START_BYTES) as f64;
                seeded.push((Runnable { limits, ..generator.clone() }, call, total));
            }
        }
        if seeded.is_empty() {
            other
        } else {
            Arc::new(Reseeded { calls: seeded, validator, other })
        }
    }

    /// The generator, call and seed of an input, or else its index for the other supplier.
    fn choose(&self, seed: u64, index: u64) -> Result<(&Runnable, &GeneratorCall, u64), u64> {
        let turn = index / CALL_SHARE;
        if index % CALL_SHARE != CALL_SHARE - 1 {
            return Err(index - turn);
        }
        let mut choices = Choices::random(seed, turn);
        let total = self.calls.last().map_or(0.0, |call| call.2);
        let place = total * choices.pick(0, MOST_SEED) as f64 / MOST_SEED as f64;
        let (generator, call, _) =
            &self.calls[self.calls.partition_point(|call| call.2 < place.min(total))];
        Ok((generator, call, choices.pick(0, MOST_SEED) as u64))
    }
}

impl Supplier for Reseeded {
    fn supply(&self, seed: u64, index: u64, cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        let (generator, call, seed) = match self.choose(seed, index) {
            Ok(chosen) => chosen,
            Err(index) => return self.other.supply(seed, index, cancel),
        };
        // Many generators look their seed up in a table, and fail on any other.
        let input = match run(generator, call, seed, Care::Quick, cancel) {
            Err(Fault::Jury { .. }) => return Ok(None),
            generated => generated?.input,
        };
        Ok(self.validator.accepts(&input, cancel)?.then(|| String::from_utf8(input).ok()).flatten())
    }

    fn describe(&self, seed: u64, index: u64) -> String {
        match self.choose(seed, index) {
            Ok((generator, call, seed)) => {
                format!("{} {}", generator.name, args(call, seed).join(" "))
            }
            Err(index) => self.other.describe(seed, index),
        }
    }

    fn is_validated(&self) -> bool {
        self.other.is_validated()
    }
}
