//! A simple native program runs again in one process, and can't tell.
#![cfg(target_arch = "x86_64")]

use gainsay_runner::{Isolation, Program, Start};

use crate::workshop::*;

fn litter(workshop: &Workshop) -> Option<Program> {
    workshop.build("litter.cpp", include_str!("programs/litter.cpp"))
}

#[test]
fn whatever_a_run_does_the_next_finds_everything_as_new() {
    let acts = ["plain", "smash", "fail", "signal", "clock", "calls", "crash"];
    for workshop in Workshop::sandboxes() {
        let Some(program) = litter(&workshop) else { return };
        let outcome = |start, act, input: &str| {
            let run = run(&program, start, &[act], input);
            assert_eq!(run.start, start);
            (run.end, String::from_utf8(run.stdout).unwrap())
        };
        for (number, act) in acts.into_iter().enumerate() {
            let input = format!("{number} unread");
            let [plain, special] = ["plain", act].map(|act| outcome(Start::Fresh, act, &input));
            for _ in 0..3 {
                assert_eq!(outcome(Start::Fast, "plain", &input), plain, "around {act}");
                assert_eq!(outcome(Start::Fast, act, &input), special, "{act}");
            }
        }
    }
}

#[test]
fn simple_runs_share_a_process() {
    let workshop = Workshop::new();
    if workshop.runner.isolation() != Isolation::Namespaces {
        return eprintln!("skipped: only a namespace's process numbers count the forks");
    }
    let Some(program) = litter(&workshop) else { return };
    let pid = || -> u32 {
        said(run(&program, Start::Fast, &["pid"], "1")).lines().nth(1).unwrap().parse().unwrap()
    };
    let first = pid();
    for _ in 0..100 {
        said(run(&program, Start::Fast, &["plain"], "1"));
    }
    let forks = pid() - first;
    let release = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    if release.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>() < vec![5, 11] {
        return eprintln!("skipped: Linux {release} can't hand a process its own system calls");
    }
    assert!(forks < 50, "{forks} forks");
}
