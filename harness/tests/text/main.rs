//! Shrinking and varying inputs with only a validator to ask, over many formats.

mod formats;
mod reader;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gainsay_core::choices::Choices;
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::{Failure, Finding, Verdict};
use gainsay_harness::inputs::{Inputs, Supplier, Validator, whole_file};
use gainsay_harness::shrink::{Resume, shrink};
use gainsay_harness::text::Variations;

use formats::{FORMATS, Format};
use reader::Reader;

static NEVER: AtomicBool = AtomicBool::new(false);
const MAX_RUNS: usize = 5_000;

/// `None` if the text is invalid, and otherwise whether it shows the bug.
fn shows_bug(format: &Format, text: &str) -> Option<bool> {
    let mut reader = Reader::new(text)?;
    let fails = (format.read)(&mut reader)?;
    reader.is_at_end().then_some(fails)
}

struct Strict(&'static Format, AtomicUsize);

impl Validator for Strict {
    fn objection(&self, text: &[u8], _: &AtomicBool) -> Result<Option<String>, Fault> {
        self.1.fetch_add(1, Relaxed);
        let is_valid = shows_bug(self.0, str::from_utf8(text).unwrap()).is_some();
        Ok((!is_valid).then(|| "invalid".to_string()))
    }
}

fn failing_input(format: &Format, seed: u64) -> String {
    let drawn = (0..200).map(|index| (format.make)(&mut Choices::random(seed, index)));
    let mut failing = drawn.filter(|text| shows_bug(format, text).expect(format.name));
    failing.next().expect(format.name)
}

/// The least failing input that shrinking finds, the solution's runs, and the validator's.
fn shrunk(format: &'static Format, text: String) -> (String, usize, usize) {
    let validator = Arc::new(Strict(format, AtomicUsize::new(0)));
    let inputs = Inputs { validator: Some(validator.clone()), ..Inputs::default() };
    let [detail, actual, stderr] = Default::default();
    let failure = Failure {
        kind: Verdict::Wa.into(),
        detail,
        expected: None,
        actual,
        stderr,
        dialogue: String::new(),
        is_fresh: false,
    };
    let runs = Cell::new(0);
    let probe = |input: gainsay_core::format::Input| {
        runs.set(runs.get() + 1);
        let fails = shows_bug(format, input.text()).expect("only valid inputs are run");
        Ok(fails.then(|| Finding { input, failure: failure.clone() }))
    };
    let start = Finding { input: whole_file(text), failure: failure.clone() };
    let deadline = Instant::now() + Duration::from_secs(3600);
    let mut steps = shrink(&inputs, start, &probe, Resume::default(), deadline, &NEVER).steps;
    (steps.pop().unwrap().input.text().to_string(), runs.get(), validator.1.load(Relaxed))
}

#[test]
fn every_format_shrinks_to_twice_the_least_size_in_5000_runs() {
    let seeds = std::env::var("SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let tokens = |text: &str| text.split_whitespace().count();
    let mut misses = Vec::new();
    for format in FORMATS {
        let least = (format.least)();
        assert_eq!(shows_bug(format, &least), Some(true), "{}", format.name);
        for seed in 0..seeds {
            let (start, begun) = (failing_input(format, seed), Instant::now());
            let (text, runs, checks) = shrunk(format, start.clone());
            let (from, to, best) = (start.len(), text.len(), least.len());
            let shown: String = text.chars().take(70).collect();
            let line = format!(
                "{}: {from} -> {to} bytes (least {best}), {runs} runs, {checks} checks, {:.1?}: {shown:?}",
                format.name,
                begun.elapsed()
            );
            println!("{line}");
            if to > 2 * best || tokens(&text) > 2 * tokens(&least) || runs > MAX_RUNS {
                misses.push(line);
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn variations_are_valid_varied_and_mostly_small() {
    for format in FORMATS {
        let test = failing_input(format, 0);
        let validator = Arc::new(Strict(format, AtomicUsize::new(0)));
        let variations = Variations::new(vec![test.clone(), (format.least)()], validator);
        let supply = |index| variations.supply(7, index, &NEVER).unwrap();
        let texts: BTreeSet<String> = (0..100).filter_map(supply).collect();
        assert!(texts.iter().all(|text| shows_bug(format, text).is_some()), "{}", format.name);
        let small = texts.iter().filter(|text| text.len() <= 600).count();
        println!("{}: {} distinct, {small} small", format.name, texts.len());
        assert!(
            small >= if format.varies_freely { 25 } else { 1 },
            "{}: {small} small ones",
            format.name
        );
        assert_eq!(supply(42), supply(42));
    }
}
