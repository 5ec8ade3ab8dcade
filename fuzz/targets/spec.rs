//! Raw bytes into the spec parser. Whatever a parsed spec generates, it must validate.
#![no_main]

use std::sync::Arc;

use gainsay_generators::choices::Choices;
use gainsay_generators::generator::{Draw, Generator};
use gainsay_generators::spec::SpecGenerator;
use gainsay_problems::format::Format;
use gainsay_problems::scan::Strictness;
use gainsay_problems::spec::Spec;
use gainsay_problems::text::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(spec) = Spec::parse(&decode(bytes)).map(Arc::new) else { return };
    let _ = spec.read(bytes, Strictness::Forgiving);
    let Ok(generator) = SpecGenerator::new(spec.clone()) else { return };
    let draw = Draw { profile: 0, size: 20, company: 1 };
    if let Ok(case) = generator.draw(draw, &mut Choices::random(1, bytes.len() as u64)) {
        let input = spec.packing().single(case);
        assert_eq!(spec.read(input.text().as_bytes(), Strictness::Strict), Ok(input));
    }
});
