//! Raw bytes into the readers of statements, samples and checktestdata. A draft must accept its samples.
#![no_main]

use gainsay_core::format::Format;
use gainsay_core::scan::Strictness;
use gainsay_core::text::decode;
use gainsay_statements::{Statement, from_checktestdata, guess};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let _ = from_checktestdata(&text);
    if let Ok(draft) = guess(&[&text]) {
        assert!(draft.spec.read(text.as_bytes(), Strictness::Forgiving).is_ok());
    }
    let Ok(Statement { draft: Ok(draft), samples, .. }) = Statement::read(&text, Vec::new()) else {
        return;
    };
    for sample in samples.iter().filter(|_| draft.is_whole()) {
        assert!(draft.spec.read(sample.input.as_bytes(), Strictness::Forgiving).is_ok());
    }
});
