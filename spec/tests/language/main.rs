//! The spec language: what it forgives, what it refuses, and what its validator says.

mod basics;
mod export;
mod harder;

use gainsay_core::format::Format;
use gainsay_core::scan::Strictness::Strict;
use gainsay_spec::Spec;

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let error = Spec::parse(text).map(drop).expect_err(text).to_string();
    assert!(error.contains(message), "{error}");
}

/// `/` in an input stands for the end of a line.
#[track_caller]
fn assert_reads(text: &str, valid: &[&str], invalid: &[(&str, &str)]) {
    let spec = spec(text);
    let read = |input: &str| spec.read(input.replace('/', "\n").as_bytes(), Strict);
    for input in valid {
        assert_eq!(
            read(input).map(|read| read.text().replace('\n', "/")).as_deref(),
            Ok(*input),
            "{text}"
        );
    }
    for (input, message) in invalid {
        let error = read(input).expect_err(input).to_string();
        assert!(error.contains(message), "{text}\n{input}: {error}");
    }
}
