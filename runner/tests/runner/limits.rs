//! Programs that must be accepted within the limits, and programs that break them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use gainsay_runner::{End, Limits, Request, Run, Start, signal_name};

use crate::workshop::*;

const SMALL: Limits = Limits { memory: 64 * MIB, output: MIB, ..LIMITS };
const BRIEF: Duration = Duration::from_millis(100);

fn runs(limits: Limits, args: &[&str]) -> [Run; 2] {
    let actor = Workshop::new().actor();
    STARTS.map(|start| run_with(&actor, start, limits, args, b""))
}

#[track_caller]
fn assert_ends(limits: Limits, args: &[&str], end: End) {
    assert_eq!(runs(limits, args).map(|run| run.end), [end; 2], "{args:?}");
}

#[test]
fn recursion_may_go_a_million_frames_deep() {
    assert_eq!(runs(LIMITS, &["recurse", "1000000"]).map(said), ["1000000"; 2]);
}

#[test]
fn untouched_and_shared_memory_does_not_count() {
    assert_eq!(runs(SMALL, &["sparse", "900000000"]).map(said), ["1"; 2]);
    assert_ends(SMALL, &["share-with-children", "40"], End::Exited(0));
    let beyond_two_gib =
        "char a[3L << 30], b[9]; int main(int n) { a[n] = b[n] = 1; return a[1] - b[1]; }";
    assert_eq!(
        said(run(&Workshop::new().try_build("a.c", beyond_two_gib).unwrap(), Start::Fast, &[], "")),
        ""
    );
}

#[test]
fn a_tiny_program_does_not_inherit_the_peak_of_a_large_parent() {
    let ballast = std::hint::black_box(vec![1u8; 128 << 20]);
    for run in runs(SMALL, &["touch", "8"]) {
        assert!((7 * MIB..24 * MIB).contains(&run.peak_memory), "{}", run.peak_memory);
    }
    drop(ballast);
}

#[test]
fn megabytes_of_debugging_text_keep_their_start_and_end() {
    for run in runs(SMALL, &["debug"]) {
        assert!(
            run.stderr.starts_with(b"first")
                && run.stderr.ends_with(b"last")
                && run.stderr.len() < 65 << 10
        );
        assert_eq!(said(run), "done");
    }
}

#[test]
fn input_may_be_left_unread() {
    let actor = Workshop::new().actor();
    assert_eq!(
        STARTS.map(|start| said(run(&actor, start, &["nothing"], &"1 ".repeat(4 << 20)))),
        [""; 2]
    );
}

#[test]
fn looping_and_sleeping_break_the_time_limit() {
    assert_ends(Limits { cpu: BRIEF, ..LIMITS }, &["spin"], End::TimeLimit);
    assert_ends(Limits { cpu: BRIEF, ..LIMITS }, &["spin-in-child"], End::TimeLimit);
    for run in runs(Limits { wall: BRIEF, ..LIMITS }, &["sleep"]) {
        assert!(run.end == End::TimeLimit && run.cpu < BRIEF, "{run:?}");
    }
}

#[test]
fn too_much_memory_is_not_a_crash_and_is_stopped_early() {
    for run in runs(SMALL, &["touch", "2000"]) {
        assert!(run.end == End::MemoryLimit && run.peak_memory < 1500 * MIB, "{run:?}");
    }
    for args in [
        ["touch", "66"],
        ["recurse", "9000000"],
        ["touch-in-children", "30"],
        ["touch-without-main", "90"],
    ] {
        assert_ends(SMALL, &args, End::MemoryLimit);
    }
}

#[test]
fn java_fits_the_usual_limit_and_its_errors_of_memory_break_it() {
    let text = "public class Any { static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
        public static void main(String[] a) { int n = Integer.parseInt(a[1]);
        System.out.println(a[0].equals(\"deep\") ? deep(n) : new byte[n << 20].length >> 20); } }";
    let Some(program) = Workshop::new().build("solution.java", text) else { return };
    for start in STARTS {
        assert_eq!(said(run(&program, start, &["array", "200"], "")), "200");
        assert_eq!(said(run(&program, start, &["deep", "1000000"], "")), "1000000");
        assert_eq!(run(&program, start, &["array", "300"], "").end, End::MemoryLimit);
        let limits = Limits { memory: 16 * MIB, ..LIMITS };
        assert_eq!(
            run_with(&program, start, limits, &["deep", "50000000"], b"").end,
            End::MemoryLimit
        );
    }
}

#[test]
fn python_breaks_limits_as_others_do() {
    let text = "import sys\nif sys.argv[1] == 'grow': a = [0] * 30_000_000\nfor _ in range(200): print('x' * 10**6)";
    let Some(program) = Workshop::new().build("a.py", text) else { return };
    for start in STARTS {
        assert_eq!(run_with(&program, start, SMALL, &["grow"], b"").end, End::MemoryLimit);
        assert_eq!(run_with(&program, start, SMALL, &["print"], b"").end, End::OutputLimit);
    }
}

#[test]
fn endless_output_is_cut_at_the_limit() {
    for ignoring_the_signal in ["0", "1"] {
        for run in runs(SMALL, &["flood", ignoring_the_signal]) {
            assert_eq!((run.end, run.stdout.len() as u64), (End::OutputLimit, MIB));
        }
    }
}

#[test]
fn a_crash_after_the_answer_is_a_crash_and_leaves_no_core() {
    let actor = Workshop::new().actor();
    for start in STARTS {
        let args = ["abort".to_owned()];
        let crash = actor.run(&Request {
            args: &args,
            collect: &["core"],
            start,
            ..Request::new(b"", LIMITS, &NEVER)
        });
        let Run { end: End::Signalled(signal), stdout, collected, .. } = crash.unwrap() else {
            panic!("no crash")
        };
        assert_eq!(
            (signal_name(signal).as_str(), &stdout[..], collected),
            ("SIGABRT", &b"42\n"[..], vec![None])
        );
        assert_eq!(run(&actor, start, &["exit", "42"], "").end, End::Exited(42));
    }
}

#[test]
fn a_run_can_be_cancelled_and_the_program_used_again() {
    let actor = Workshop::new().actor();
    for start in STARTS {
        let (cancel, word) = (AtomicBool::new(false), unique_word());
        let args = ["linger".to_owned(), word.clone()];
        thread::scope(|scope| {
            let running = scope.spawn(|| {
                actor.run(&Request { args: &args, start, ..Request::new(b"", LIMITS, &cancel) })
            });
            eventually(|| processes_with(&word) == 2);
            cancel.store(true, Ordering::Relaxed);
            assert_eq!(running.join().unwrap().unwrap().end, End::Cancelled);
        });
        assert_eq!(processes_with(&word), 0);
        assert_eq!(run(&actor, start, &["nothing"], "").start, start);
    }
}
