//! What the targets share.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use gainsay_builtin::pawns::PawnsProblem;
use gainsay_builtin::tetris::TetrisProblem;
use gainsay_builtin::{fuzz_targets, task};
use gainsay_packages::task::Task;
use gainsay_problems::rules_file::default_rules;

pub static PAWNS: LazyLock<Task> = LazyLock::new(|| task(PawnsProblem));
pub static TETRIS: LazyLock<Task> = LazyLock::new(|| task(TetrisProblem::new(&default_rules())));

/// `GAINSAY_MISTAKE` and `GAINSAY_FIXTURES` do what `--mistake` and `--fixtures` do for `fuzz`.
pub fn differential(task: &Task, bytes: &[u8]) {
    static MISTAKE: LazyLock<Option<String>> = LazyLock::new(|| env::var("GAINSAY_MISTAKE").ok());
    static FIXTURES: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("GAINSAY_FIXTURES").map_or("fixtures".into(), PathBuf::from));
    fuzz_targets::differential(task, MISTAKE.as_deref(), bytes, &FIXTURES);
}
