//! Input and output through named files, and a judge's rules on files.

use gainsay_runner::{End, FileRules, Isolation, Limits, Start};

use crate::workshop::*;

const DOUBLERS: [(&str, &str); 5] = [
    (
        "built_name.cpp",
        r#"#include <cstdio>
        #include <string>
        int main() {
            std::string task = "cows";
            freopen((task + ".in").c_str(), "r", stdin);
            freopen((task + ".out").c_str(), "w", stdout);
            freopen("debug.txt", "w", stderr);
            int n = 0;
            scanf("%d", &n);
            fprintf(stderr, "n is %d", n);
            printf("%d", 2 * n);
        }"#,
    ),
    (
        "input_only.c",
        r#"#include <stdio.h>
        int main(void) { int n = 0; freopen("./INPUT.TXT", "r", stdin); scanf("%d", &n); printf("%d", 2 * n); }"#,
    ),
    (
        "chatty.py",
        "n = int(open('a.inp').read())\nprint('read', n)\nprint(2 * n, file=open('a.out', 'w'))",
    ),
    (
        "unclosed.java",
        r#"import java.io.*;
        class A { public static void main(String[] a) throws IOException {
            int n = Integer.parseInt(new BufferedReader(new FileReader("cows.in")).readLine());
            PrintWriter out = new PrintWriter("cows.out");
            out.print(2 * n);
            out.flush();
        } }"#,
    ),
    (
        "whole.rs",
        r#"fn main() {
            let n: i32 = std::fs::read_to_string("input.txt").unwrap().trim().parse().unwrap();
            std::fs::write("output.txt", (2 * n).to_string()).unwrap();
        }"#,
    ),
];

#[test]
fn named_files_work_in_every_language_and_on_both_paths() {
    for workshop in Workshop::sandboxes() {
        for (name, text) in DOUBLERS {
            let Some(program) = workshop.build(name, text) else { continue };
            // Enough to use up the open files of a resident JVM.
            let starts = [Start::Fast; 150].into_iter().chain([Start::Fresh]);
            for (number, start) in starts.enumerate() {
                let run = run(&program, start, &[], &format!("{number}\n"));
                assert_eq!((run.start, said(run)), (start, (2 * number).to_string()), "{name}");
            }
        }
    }
}

#[test]
fn a_program_that_can_do_without_its_file_is_not_given_one() {
    let text = "try: n = open('input.txt').read(); print('at home')\nexcept OSError: n = input()\nprint(n)";
    let Some(program) = Workshop::new().build("a.py", text) else { return };
    assert_eq!(STARTS.map(|start| said(run(&program, start, &[], "7\n"))), ["7"; 2]);
}

#[test]
fn a_log_is_never_taken_for_the_answer() {
    let text = "input()\nprint('hello', file=open('debug.log', 'w'))";
    let Some(program) = Workshop::new().build("a.py", text) else { return };
    assert_eq!(said(run(&program, Start::Fast, &[], "7\n")), "");
}

#[test]
fn a_named_output_has_the_output_limit() {
    let Some(program) = Workshop::new().build("a.py", "open('a.out', 'w').write('x' * 2000)")
    else {
        return;
    };
    let run = run_with(&program, Start::Fast, Limits { output: 1000, ..LIMITS }, &[], b"");
    assert_eq!((run.end, run.stdout.len()), (End::OutputLimit, 1000));
}

#[test]
fn a_judges_rules_can_forbid_files_and_count_all_output() {
    let text = "import sys\nout = open('a.out', 'w') if input() == 'file' else sys.stderr\nout.write('x' * 2000)";
    let workshop = Workshop::new();
    let end = |rules, input: &str| {
        let program = workshop.build("a.py", text)?.with_rules(rules);
        let limits = Limits { output: 1000, ..LIMITS };
        let [fast, fresh] =
            STARTS.map(|start| run_with(&program, start, limits, &[], input.as_bytes()));
        assert_eq!((fast.end, fast.stdout), (fresh.end, Vec::new()));
        Some(fast.end)
    };
    let lenient = FileRules { named_files: false, ..FileRules::default() };
    let counting = FileRules { all_output_counts: true, ..lenient };
    let Some(first) = end(lenient, "file") else { return };
    assert_eq!((first, end(lenient, "errors")), (End::Exited(0), Some(End::Exited(0))));
    assert_eq!([end(counting, "file"), end(counting, "errors")], [Some(End::OutputLimit); 2]);
    assert_eq!(end(FileRules { file_writing: false, ..lenient }, "file"), Some(End::Exited(1)));
}

#[test]
fn python_can_use_a_pool_of_processes() {
    let text = "import multiprocessing\nif __name__ == '__main__':\n  with multiprocessing.Pool(2) as pool: print(pool.map(abs, [-1, -2]))";
    let workshop = Workshop::new();
    if workshop.runner.isolation() != Isolation::Namespaces {
        return eprintln!("skipped: only a private root has a /dev/shm");
    }
    let Some(program) = workshop.build("a.py", text) else { return };
    assert_eq!(STARTS.map(|start| said(run(&program, start, &[], ""))), ["[1, 2]"; 2]);
}
