//! Raw bytes into the reader of Tetris rules.
#![no_main]

use gainsay_core::text::decode;
use gainsay_problems::rules_file::{read, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(rules) = read(&decode(bytes)) {
        assert_eq!(read(&write(&rules)), Ok(rules));
    }
});
