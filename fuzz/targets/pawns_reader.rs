//! Raw bytes into the Pawns reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gainsay_builtin::fuzz_targets::reader(
    &gainsay_fuzz::PAWNS,
    bytes
));
