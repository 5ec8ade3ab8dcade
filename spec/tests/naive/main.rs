//! Random specs against a second evaluator, which shares nothing with the crate and looks at a
//! whole input at once. A spec must be refused, or read and generate exactly what that one allows.

mod formulas;
mod queries;
mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

use gainsay_core::choices::Choices;
use gainsay_core::format::Format;
use gainsay_core::generator::{Draw, Generator};
use gainsay_core::odometer::Odometer;
use gainsay_core::scan::Strictness;
use gainsay_spec::{Spec, SpecGenerator};

/// Every input that a spec's lines and ranges allow, with whether it meets the constraints.
type Judged = Vec<(String, bool)>;

/// `GAINSAY_ROUNDS=100 cargo test` tries a hundred times as many specs.
fn rounds(usual: u64) -> u64 {
    usual * std::env::var("GAINSAY_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

/// Every list of `length` values from the range.
fn lists(length: usize, values: std::ops::RangeInclusive<i64>) -> Vec<Vec<i64>> {
    (0..length).fold(vec![Vec::new()], |lists, _| {
        let longer = |list: &Vec<i64>| {
            values.clone().map(|value| [&list[..], &[value]].concat()).collect::<Vec<_>>()
        };
        lists.iter().flat_map(longer).collect()
    })
}

fn line(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

fn assert_reads(spec: &Spec, inputs: &Judged) {
    for (input, is_valid) in inputs {
        let read = spec.read(input.as_bytes(), Strictness::Strict);
        assert_eq!(read.is_ok(), *is_valid, "{}\n---\n{input}{:?}", spec.source(), read.err());
    }
}

/// The reader, enumeration, random draws and tapes all keep to the valid inputs, and miss none.
fn assert_agrees(spec: Spec, inputs: &Judged) {
    assert_reads(&spec, inputs);
    let source = spec.source().to_string();
    let valid: BTreeSet<&str> =
        inputs.iter().filter(|input| input.1).map(|input| &*input.0).collect();
    if valid.is_empty() {
        return;
    }
    let generator =
        SpecGenerator::new(Arc::new(spec)).unwrap_or_else(|error| panic!("{source}\n{error}"));
    let (mut odometer, mut cases) = (Odometer::default(), Vec::new());
    while !odometer.is_finished(&generator) {
        cases.extend(odometer.turn(&generator));
    }
    let enumerated: BTreeSet<&str> = cases.iter().map(|case| &*case.text).collect();
    assert_eq!(enumerated.symmetric_difference(&valid).next(), None, "{source}");
    assert_eq!(cases.len(), valid.len(), "{source}");
    for (index, case) in cases.iter().enumerate().step_by(cases.len().div_ceil(10)) {
        let mut tape =
            generator.encode(case).unwrap_or_else(|| panic!("{source}\n---\n{}", case.text));
        assert_eq!(
            generator.build(&mut Choices::from_tape(&tape)).as_ref(),
            Some(case),
            "{source}"
        );
        let place = index % tape.len().max(1);
        tape.iter_mut().skip(place).take(2).for_each(|choice| *choice += 1);
        let draw = Draw { profile: index % generator.profiles().len(), size: 30, company: 1 };
        let drawn = generator.draw(draw, &mut Choices::random(1, index as u64)).ok();
        for other in drawn.into_iter().chain(generator.build(&mut Choices::from_tape(&tape))) {
            assert!(valid.contains(&*other.text), "{source}\n---\n{}", other.text);
        }
    }
}
