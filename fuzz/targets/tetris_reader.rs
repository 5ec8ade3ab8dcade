//! Raw bytes into the Tetris reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gainsay_builtin::fuzz_targets::reader(
    &gainsay_fuzz::TETRIS,
    bytes
));
