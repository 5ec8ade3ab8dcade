//! What the targets share.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use gainsay::subject::Subject;
use gainsay_problems::rules_file::default_rules;

pub static PAWNS: LazyLock<Subject> = LazyLock::new(|| open("pawns"));
pub static TETRIS: LazyLock<Subject> = LazyLock::new(|| open("tetris"));

fn open(name: &str) -> Subject {
    gainsay::builtin::open(name, &default_rules()).expect("the problem is built in")
}

/// `GAINSAY_MISTAKE` and `GAINSAY_FIXTURES` do what `--mistake` and `--fixtures` do for `fuzz`.
pub fn differential(subject: &Subject, bytes: &[u8]) {
    static MISTAKE: LazyLock<Option<String>> = LazyLock::new(|| env::var("GAINSAY_MISTAKE").ok());
    static FIXTURES: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("GAINSAY_FIXTURES").map_or("fixtures".into(), PathBuf::from));
    gainsay::fuzz_targets::differential(subject, MISTAKE.as_deref(), bytes, &FIXTURES);
}
