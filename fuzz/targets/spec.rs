//! Raw bytes into the spec parser. Whatever a parsed spec generates, it must validate.
#![no_main]

use std::sync::Arc;

use gainsay_core::choices::Choices;
use gainsay_core::format::Format;
use gainsay_core::generator::{Draw, Generator};
use gainsay_core::scan::Strictness;
use gainsay_core::text::decode;
use gainsay_spec::Spec;
use gainsay_spec::SpecGenerator;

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
