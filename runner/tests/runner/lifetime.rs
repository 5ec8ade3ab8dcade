//! Nothing is left behind, however gainsay ends. Each test watches a second copy of this executable.

use std::process::{Command, Stdio};
use std::{env, fs};

use gainsay_runner::{Config, Runner, Start};

use crate::workshop::*;

const ROLE: &str = "GAINSAY_TEST_ROLE";

fn second_copy(test: &str, role: &str) -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.args(["--exact", &format!("lifetime::{test}")]).env(ROLE, role).stdout(Stdio::null());
    command
}

fn every_workshop() -> Vec<Workshop> {
    let open = Workshop::with(Runner::new(Config { sandbox: false, ..config() }).unwrap());
    Workshop::sandboxes().into_iter().chain([open]).collect()
}

fn cell_folders(temporary: &std::path::Path) -> usize {
    let names = fs::read_dir(temporary).unwrap().flatten().map(|entry| entry.file_name());
    names.filter(|name| name.to_string_lossy().starts_with("gainsay-")).count()
}

#[test]
fn a_killed_gainsay_leaves_no_process_and_no_scratch_folder() {
    if let Ok(word) = env::var(ROLE) {
        let actors: Vec<_> = every_workshop().iter().map(Workshop::actor).collect();
        return std::thread::scope(|scope| {
            for (actor, start) in actors.iter().flat_map(|actor| STARTS.map(|start| (actor, start)))
            {
                let word = &word;
                scope.spawn(move || run(actor, start, &["linger", word], ""));
            }
        });
    }
    let (word, temporary) = (unique_word(), tempfile::tempdir().unwrap());
    let mut command =
        second_copy("a_killed_gainsay_leaves_no_process_and_no_scratch_folder", &word);
    let mut gainsay = command.env("TMPDIR", temporary.path()).spawn().unwrap();
    let expected = every_workshop().len() * STARTS.len() * 2;
    eventually(|| processes_with(&word) == expected);
    assert_ne!(cell_folders(temporary.path()), 0);
    gainsay.kill().unwrap();
    gainsay.wait().unwrap();
    eventually(|| processes_with(&word) == 0 && cell_folders(temporary.path()) == 0);
}

#[test]
fn a_dropped_program_leaves_no_process_file_or_descriptor() {
    if env::var_os(ROLE).is_none() {
        let temporary = tempfile::tempdir().unwrap();
        let mut command =
            second_copy("a_dropped_program_leaves_no_process_file_or_descriptor", "alone");
        assert!(command.env("TMPDIR", temporary.path()).status().unwrap().success());
        return assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
    let descriptors = || fs::read_dir("/proc/self/fd").unwrap().count();
    for workshop in every_workshop() {
        let before = descriptors();
        let actor = workshop.actor();
        assert_eq!(STARTS.map(|start| said(run(&actor, start, &["lock-folder"], ""))), ["done"; 2]);
        assert_eq!(run(&actor, Start::Fast, &["nothing"], "").start, Start::Fast);
        drop(actor);
        assert_eq!((descriptors(), cell_folders(&env::temp_dir())), (before, 0));
        assert_eq!(nix::sys::wait::wait(), Err(nix::errno::Errno::ECHILD));
    }
}
