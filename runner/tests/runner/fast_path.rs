//! The fast path behaves as a fresh process does, or steps aside.

use std::collections::HashSet;
use std::thread;

use gainsay_runner::{End, Program, Request, Start};

use crate::workshop::*;

/// Each habit runs once fresh, and twice on a server that has seen the habits before it.
fn assert_alike(name: &str, text: &str, habits: &[(&str, i32)]) {
    for workshop in Workshop::sandboxes() {
        let Some(program) = workshop.build(name, text) else { return };
        for &(habit, code) in habits {
            run(&program, Start::Fast, &[habit, "an earlier, longer argument"], "123456\n");
            let [fast, fresh] = STARTS.map(|start| run(&program, start, &[habit, "é b"], "7\n"));
            let [shown, expected] = [&fast, &fresh].map(|run| String::from_utf8_lossy(&run.stdout));
            let errors = String::from_utf8_lossy(&fast.stderr);
            assert_eq!((fast.start, fresh.start), (Start::Fast, Start::Fresh), "{habit}");
            assert_eq!(
                (fast.end, fresh.end),
                (End::Exited(code), End::Exited(code)),
                "{habit}: {errors}"
            );
            assert!(expected.contains("7 1 é b"), "{habit}: {expected}");
            assert_eq!(shown, expected, "{habit}");
            assert_eq!(
                errors.lines().next(),
                String::from_utf8_lossy(&fresh.stderr).lines().next(),
                "{habit}"
            );
        }
    }
}

#[test]
fn cpp_habits_work_on_both_paths() {
    let habits = [
        ("cin", 0),
        ("constructor", 0),
        ("mmap", 0),
        ("device", 0),
        ("thread", 0),
        ("scratch", 0),
        ("_exit", 3),
    ];
    assert_alike("habits.cpp", include_str!("programs/habits.cpp"), &habits);
}

#[test]
fn python_habits_work_on_both_paths() {
    let quiet =
        "input open device size mmap thread atexit unclosed replaced finaliser close".split(' ');
    let habits: Vec<_> =
        quiet.map(|habit| (habit, 0)).chain([("exit", 3), ("message", 1), ("raise", 1)]).collect();
    assert_alike("habits.py", include_str!("programs/habits.py"), &habits);
}

#[test]
fn pypy_habits_work_on_both_paths() {
    let quiet = "input open device size atexit unclosed replaced close".split(' ');
    let habits: Vec<_> = quiet.map(|habit| (habit, 0)).chain([("exit", 3), ("raise", 1)]).collect();
    assert_alike("habits.pypy", include_str!("programs/habits.py"), &habits);
}

#[test]
fn java_habits_work_on_both_paths() {
    let habits =
        [("close", 0), ("descriptor", 0), ("exit", 3), ("device", 0), ("thread", 0), ("raise", 1)];
    assert_alike("any name.java", include_str!("programs/Habits.java"), &habits);
}

#[test]
fn rust_gets_its_arguments_and_input_on_both_paths() {
    let text = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let worker = std::thread::Builder::new().stack_size(1 << 28).spawn(move || input.trim().to_owned());
        println!("{} 1 {}", worker.unwrap().join().unwrap(), std::env::args().nth(2).unwrap());
        assert_eq!(std::env::args().nth(1).unwrap(), "calm");
    }"#;
    assert_alike("habits.rs", text, &[("calm", 0), ("panic", 101)]);
}

#[test]
fn python_seeds_its_random_numbers_anew_for_each_run() {
    let Some(program) = Workshop::new().build("random.py", "import random\nprint(random.random())")
    else {
        return;
    };
    let outputs: HashSet<_> = (0..5).map(|_| said(run(&program, Start::Fast, &[], ""))).collect();
    assert_eq!(outputs.len(), 5);
}

#[test]
fn a_pure_python_script_finds_everything_as_new_on_each_run() {
    let text = "import random, sys
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
print(input(), depth(0) // 10, sys.argv[1:], sys.stdout.line_buffering, random.random() == random.Random(1).random())
if sys.argv[1] == 'grow': big = [0] * 5_000_000
sys.stdout.reconfigure(line_buffering=True)
sys.setrecursionlimit(5000)
random.seed(1)
sys.stdout.close()
exit(int(sys.argv.pop() == 'fail'))";
    let Some(program) = Workshop::new().build("pure.py", text) else { return };
    for (at, act) in
        ["pass", "pass", "fail", "pass", "grow", "pass", "pass"].into_iter().enumerate()
    {
        let [fast, fresh] =
            STARTS.map(|start| run(&program, start, &[act], &format!("{at}\r\nunread\n")));
        assert_eq!(
            (fast.start, fast.end, fast.peak_memory > 35 * MIB),
            (Start::Fast, fresh.end, act == "grow")
        );
        assert_eq!(String::from_utf8(fast.stdout), String::from_utf8(fresh.stdout));
    }
}

#[test]
fn python_cannot_keep_state_in_the_standard_library() {
    let workshop = Workshop::new();
    for text in [
        "import math\nprint(hasattr(math, 'x'))\nmath.x = 1",
        "import math\nprint('x' in dir(math))\nalias = math\nalias.x = 1",
        "from collections import Counter\nprint(hasattr(Counter, 'x'))\nCounter.x = 1",
        "from collections import Counter\nprint(hasattr(Counter, 'x'))\nsetattr(Counter, 'x', 1)",
        "from heapq import merge\nprint('x' in merge.__dict__)\nmerge.__dict__['x'] = 1",
        "from sys import path\nprint('x' in path)\npath.append('x')",
        "import copy\nprint(1 in copy.dispatch_table)\ncopy.dispatch_table[1] = 1",
        "import decimal\nprint(decimal.getcontext().prec == 5)\ndecimal.setcontext(decimal.Context(5))",
        "from collections import Counter\nprint(hasattr(Counter, 'x'))\ndef f(self): self.x = 1\nf(Counter)",
        "from collections import Counter\nprint(hasattr(Counter, 'x'))\nclass A:\n def f(self): self.x = 1\nA.f(Counter)",
        "from heapq import merge\nprint(hasattr(merge, 'x'))\n(lambda self: [0 for self.x in [1]])(merge)",
        "from heapq import merge\nprint(hasattr(merge, 'x'))\nmatch merge:\n case self: self.x = 1",
        "print(hasattr(__builtins__, 'x'))\n__builtins__.x = 1",
    ] {
        let Some(program) = workshop.build("a.py", text) else { return };
        assert_eq!(
            [0, 1].map(|_| said(run(&program, Start::Fast, &[], ""))),
            ["False"; 2],
            "{text}"
        );
    }
}

#[test]
fn python_sees_only_the_modules_that_it_would_alone() {
    let text =
        "import sys\nprint([name in sys.modules for name in 'ast purity mmap resource'.split()])";
    let Some(program) = Workshop::new().build("a.py", text) else { return };
    let [fast, fresh] = STARTS.map(|start| run(&program, start, &[], ""));
    assert_eq!((fast.start, said(fast)), (Start::Fast, said(fresh)));
}

#[test]
fn a_thread_that_dies_is_reported_on_both_paths() {
    let workshop = Workshop::new();
    for (name, text, exception) in [
        (
            "a.py",
            "import threading\nthreading.Thread(target=lambda: [][1]).start()",
            "IndexError: list",
        ),
        (
            "a.java",
            "class A { public static void main(String[] a) { new Thread(() -> a[1].trim()).start(); } }",
            "java.lang.ArrayIndexOutOfBoundsException",
        ),
        (
            "a.rs",
            r#"fn main() { let _ = std::thread::spawn(|| panic!("no")).join(); }"#,
            "panic: no",
        ),
    ] {
        let Some(program) = workshop.build(name, text) else { continue };
        for run in STARTS.map(|start| run(&program, start, &[], "")) {
            assert_eq!(run.end, End::Exited(0));
            assert!(run.thread_crash.as_ref().unwrap().starts_with(exception), "{run:?}");
        }
    }
}

#[test]
fn a_request_can_put_the_clock_ahead() {
    let cpp = r#"#include <chrono>
        #include <cstdio>
        #include <ctime>
        #include <sys/time.h>
        using Clock = std::chrono::system_clock;
        int main() {
            timeval day;
            gettimeofday(&day, 0);
            printf("%ld %ld %ld", time(0), day.tv_sec, Clock::to_time_t(Clock::now()));
        }"#;
    let java = "class A { public static void main(String[] a) { System.out.print(System.currentTimeMillis() / 1000); } }";
    let rust = r#"fn main() { print!("{}", std::time::UNIX_EPOCH.elapsed().unwrap().as_secs()); }"#;
    let python = "from time import *\nprint(int(time()), time_ns() // 10**9)";
    let workshop = Workshop::new();
    for (name, text) in [("a.cpp", cpp), ("a.java", java), ("a.rs", rust), ("a.py", python)] {
        let Some(program) = workshop.build(name, text) else { continue };
        for clock_shift in [1_000_000, 0] {
            let run = program.run(&Request { clock_shift, ..Request::new(b"", LIMITS, &NEVER) });
            let wanted =
                std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() + u64::from(clock_shift);
            for seen in said(run.unwrap()).split(' ') {
                assert!(wanted.abs_diff(seen.parse().unwrap()) < 200, "{name}: {seen}");
            }
        }
    }
}

#[test]
fn c_may_call_its_own_variables_after_the_clock() {
    let text = "int time = 3, gettimeofday = 4;\nint main(void) { return time + gettimeofday; }";
    let run = run(&Workshop::new().try_build("a.c", text).unwrap(), Start::Fast, &[], "");
    assert_eq!((run.start, run.end), (Start::Fast, End::Exited(7)));
}

#[test]
fn java_that_would_change_the_machine_runs_fresh() {
    let text = "class A { public static void main(String[] a) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(42))); } }";
    let Some(program) = Workshop::new().build("a.java", text) else { return };
    let run = run(&program, Start::Fast, &[], "");
    assert_eq!((run.start, said(run).as_str()), (Start::Fresh, "42"));
}

#[test]
fn a_java_thread_that_outlives_its_run_never_writes_into_the_next() {
    let text = r#"class A { public static void main(String[] a) throws Exception {
        Thread late = new Thread(() -> { try { Thread.sleep(2000); } catch (Exception e) {} System.out.println("late"); });
        late.setDaemon(true);
        if (a[0].equals("start")) late.start(); else Thread.sleep(2500);
    } }"#;
    let Some(program) = Workshop::new().build("a.java", text) else { return };
    assert_eq!(["start", "wait"].map(|act| said(run(&program, Start::Fast, &[act], ""))), ["", ""]);
}

#[test]
fn a_program_can_be_taken_off_the_fast_path() {
    let actor = Workshop::new().actor();
    assert_eq!(run(&actor, Start::Fast, &["nothing"], "").start, Start::Fast);
    actor.leave_fast_path();
    assert_eq!(run(&actor, Start::Fast, &["nothing"], "").start, Start::Fresh);
}

fn copier(workshop: &Workshop) -> Program {
    let text = r#"#include <stdio.h>
        int main(int count, char **names) {
            FILE *from = count > 1 ? fopen(names[1], "r") : stdin, *to = count > 1 ? fopen(names[2], "a") : stdout;
            for (int byte; (byte = getc(from)) != EOF;) putc(byte, to);
        }"#;
    workshop.try_build("copy.c", text).unwrap()
}

#[test]
fn threads_that_share_a_program_get_their_own_answers() {
    let program = &copier(&Workshop::new());
    thread::scope(|scope| {
        for worker in 0..4 {
            scope.spawn(move || {
                for case in 0..100 {
                    let input = format!("{worker}-{case};").repeat(if case == 50 {
                        300_000
                    } else {
                        case % 7
                    });
                    assert_eq!(said(run(program, Start::Fast, &[], &input)), input);
                }
            });
        }
    });
}

#[test]
fn a_checker_gets_its_files_and_leaves_its_message() {
    for workshop in Workshop::sandboxes() {
        let program = copier(&workshop);
        for (start, text) in [(Start::Fast, "one"), (Start::Fast, "two"), (Start::Fresh, "three")] {
            let request = Request {
                args: &["answer".to_owned(), "feedback/message".to_owned()],
                files: &[("answer", text.as_bytes()), ("feedback/", b"")],
                collect: &["feedback/message", "absent", "feedback"],
                start,
                ..Request::new(b"", LIMITS, &NEVER)
            };
            let run = program.run(&request).unwrap();
            assert_eq!((run.start, run.collected), (start, vec![Some(text.into()), None, None]));
        }
    }
}
