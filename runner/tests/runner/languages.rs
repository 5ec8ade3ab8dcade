//! The built-in languages beyond C, C++, Rust, Python and Java, under each isolation.

use gainsay_runner::{BuildError, End, Start};

use crate::workshop::*;

/// The program reads a depth, recurses that deep and prints it. On other input it crashes.
fn reads_recurses_and_crashes(name: &str, text: &str, language: &str) {
    for workshop in Workshop::sandboxes() {
        // Each isolation must compile it for itself.
        let blank_lines = "\n".repeat(workshop.runner.isolation() as usize);
        let Some(program) =
            workshop.build(name, format!("\u{feff}{text}{blank_lines}").replace('\n', "\r\n"))
        else {
            return;
        };
        assert_eq!(program.language(), language);
        for start in STARTS {
            assert_eq!(said(run(&program, start, &[], "200000\n")), "200000");
        }
        let crash = run(&program, Start::Fast, &[], "x\n");
        assert!(matches!(crash.end, End::Exited(1..) | End::Signalled(_)), "{crash:?}");
        let refusal = workshop.try_build(name, format!("{text}\n)")).unwrap_err();
        assert!(matches!(refusal, BuildError::Compile { .. }), "{refusal}");
    }
}

#[test]
fn pypy_is_chosen_by_the_first_line() {
    let text = "#!/usr/bin/env pypy3\nimport sys, __pypy__\nsys.setrecursionlimit(10**6)
f = lambda n: n and f(n - 1) + 1\nprint(f(int(input())))";
    reads_recurses_and_crashes("a.py", text, "PyPy");
}

#[test]
fn go() {
    let text = "package main\nimport \"fmt\"\nfunc f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }
func main() { var n int; if _, e := fmt.Scan(&n); e != nil { panic(e) }; fmt.Println(f(n)) }";
    reads_recurses_and_crashes("_a_test.go", text, "Go");
}

#[test]
#[ignore = "needs kotlinc, which takes a minute here"]
fn kotlin() {
    let text = "fun f(n: Int): Int = if (n == 0) 0 else f(n - 1) + 1\nfun main() { println(f(readLine()!!.toInt())) }";
    reads_recurses_and_crashes("a b.kt", text, "Kotlin");
}

#[test]
fn c_sharp() {
    let text = "using System; class A { static System.Numerics.BigInteger F(int n) { return n == 0 ? 0 : F(n - 1) + 1; }
static void Main() { Console.WriteLine(F(int.Parse(Console.ReadLine()))); } }";
    reads_recurses_and_crashes("a.cs", text, "C#");
}

#[test]
fn javascript() {
    let text = "const f = n => n ? f(n - 1n) + 1 : 0;\nconsole.log(f(BigInt(require('fs').readFileSync('/dev/stdin', 'utf8'))));";
    reads_recurses_and_crashes("a.js", text, "JavaScript");
}

#[test]
fn haskell() {
    let text = "f :: Int -> Int\nf 0 = 0\nf n = f (n - 1) + 1\nmain = readLn >>= print . f";
    reads_recurses_and_crashes("a.hs", text, "Haskell");
}

#[test]
fn java_without_a_class_runs_or_names_the_release_that_it_needs() {
    let text = "int twice(int n) { return 2 * n; }\nvoid main() { System.out.println(twice(21)); }";
    match Workshop::new().try_build("1-a.java", text) {
        Err(error @ BuildError::MissingTool { .. }) => assert!(error.to_string().contains("javac")),
        built => assert_eq!(said(run(&built.unwrap(), Start::Fast, &[], "")), "42"),
    }
}
