//! The Pawns solver against its oracles, on cases that libFuzzer's bytes choose.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gainsay_fuzz::differential(&gainsay_fuzz::PAWNS, bytes));
