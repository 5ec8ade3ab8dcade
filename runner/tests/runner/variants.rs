//! The checked, poisoned and widened builds, and the compiler's warnings.

use gainsay_runner::{End, Instrumentation, Program, Start};

use crate::workshop::*;

const SLIPS: &str = include_str!("programs/slips.cpp");

fn variant(program: &Program, instrumentation: Instrumentation) -> Program {
    program.variant(instrumentation, &NEVER).unwrap_or_else(|error| panic!("{error}")).unwrap()
}

/// The cause, and the comment that ends the first line shown.
fn finding(program: &Program, start: Start, what: &str) -> Option<(&'static str, String)> {
    let run = run(program, start, &[], &format!("{what} 1 1"));
    assert_eq!(run.start, start);
    let found = program.undefined_behaviour(&run)?;
    assert!(!found.headline.contains("0x") && found.frames[0].file == "my slips.cpp", "{found}");
    Some((found.cause, found.frames[0].text.rsplit("// ").next().unwrap().to_owned()))
}

#[test]
fn a_checked_build_names_the_cause_and_the_line() {
    for workshop in Workshop::sandboxes() {
        let Some(plain) = workshop.build("my slips.cpp", SLIPS) else { return };
        let checked = variant(&plain, Instrumentation::Checked);
        for (what, cause) in [
            ("vector", "out-of-bounds access"),
            ("row", "out-of-bounds access"),
            ("heap", "out-of-bounds access"),
            ("overflow", "integer overflow"),
            ("shift", "shift out of range"),
            ("return", "missing return"),
            ("top", "empty container"),
            ("format", "format mismatch"),
        ] {
            for start in STARTS {
                assert_eq!(finding(&checked, start, what), Some((cause, what.to_owned())));
            }
        }
    }
}

#[test]
fn habits_and_failures_that_are_defined_are_not_reported() {
    let Some(plain) = Workshop::new().build("my slips.cpp", SLIPS) else { return };
    for instrumentation in [Instrumentation::Checked, Instrumentation::Poisoned] {
        let program = variant(&plain, instrumentation);
        assert_eq!(
            said(run(&program, Start::Fast, &[], "habits 1")),
            "3 4294967295 -4 -2147483648"
        );
        for what in ["habits", "assert", "throw", "stack", "memory"] {
            assert_eq!(finding(&program, Start::Fast, what), None, "{what}");
        }
    }
}

#[test]
fn garbage_has_both_signs_and_invalid_iterators_are_seen() {
    let Some(plain) = Workshop::new().build("my slips.cpp", SLIPS) else { return };
    let poisoned = variant(&plain, Instrumentation::Poisoned);
    assert_eq!(said(run(&poisoned, Start::Fast, &[], "garbage 1")), "-1 -1");
    let checked = variant(&plain, Instrumentation::Checked);
    assert_eq!(said(run(&checked, Start::Fast, &[], "garbage 1")), "1 1");
    assert_eq!(
        finding(&poisoned, Start::Fast, "end"),
        Some(("invalid iterator", "end".to_owned()))
    );
}

#[test]
fn only_warnings_that_bear_on_a_fault_are_kept() {
    let Some(plain) = Workshop::new().build("my slips.cpp", SLIPS) else { return };
    let warnings: Vec<_> = plain.warnings().iter().map(ToString::to_string).collect();
    for expected in ["my slips.cpp:6: control reaches", "my slips.cpp:22: format '%d'"] {
        assert!(warnings.iter().any(|warning| warning.contains(expected)), "{warnings:?}");
    }
    assert!(!warnings.iter().any(|warning| warning.contains("size_type")), "{warnings:?}");
}

#[test]
fn c_that_links_only_when_optimised_is_checked_too() {
    let text =
        "inline int twice(int n) { return n * 2; }\nint main(int n) { return twice(n << 30) / 3; }";
    let checked = variant(&Workshop::new().build("a.c", text).unwrap(), Instrumentation::Checked);
    let found = checked.undefined_behaviour(&run(&checked, Start::Fast, &[], "")).unwrap();
    assert_eq!((found.cause, found.frames[0].number), ("integer overflow", 1));
}

#[test]
fn rust_is_checked_for_overflow_and_python_has_no_variant() {
    let workshop = Workshop::new();
    let text = "fn main() {\nlet n = std::env::args().count() as i32;\nprint!(\"{}\", [i32::MAX][n as usize - 1] + n); }";
    let checked = variant(&workshop.build("a.rs", text).unwrap(), Instrumentation::Checked);
    let found = checked.undefined_behaviour(&run(&checked, Start::Fast, &[], "")).unwrap();
    assert_eq!((found.cause, found.frames[0].number), ("integer overflow", 3));
    let crash = run(&checked, Start::Fast, &["x"], "");
    assert_eq!((crash.end, checked.undefined_behaviour(&crash)), (End::Exited(101), None));
    let Some(script) = workshop.build("a.py", "pass") else { return };
    assert!(script.variant(Instrumentation::Checked, &NEVER).unwrap().is_none());
}

#[test]
fn a_widened_copy_differs_only_where_the_original_overflows() {
    let c = "#include <stdio.h>\nint main() { int n, x, sum = 0; scanf(\"%d\", &n);
        while (n--) { scanf(\"%d\", &x); long long square = 1LL * x * x; sum += square; }
        printf(\"%d\\n\", sum); }";
    let cpp = "#include <algorithm>\n#include <iostream>\n#include <numeric>\n#include <vector>
        using namespace std; int main() { int n; cin >> n; vector<long long> a(n);
        for (auto &x : a) cin >> x, x *= x;
        cout << max(accumulate(a.begin(), a.end(), 0), 'a' - 'b'); }";
    let java = include_str!("programs/Narrow.java");
    for (name, text, large) in [
        ("a.c", c, "20000000000"),
        ("a.cpp", cpp, "20000000000"),
        ("a.java", java, "20000000000 20000000000 20000000000bb"),
    ] {
        let Some(plain) = Workshop::new().build(name, text) else { continue };
        let widened = variant(&plain, Instrumentation::Widened);
        let both =
            |input| [&plain, &widened].map(|program| said(run(program, Start::Fast, &[], input)));
        let ([narrow, wide], small) = (both("2 100000 -100000"), both("2 3 -4"));
        assert!(small[0] == small[1] && narrow != wide, "{name}: {small:?} {narrow}");
        assert_eq!(wide, large);
    }
}
