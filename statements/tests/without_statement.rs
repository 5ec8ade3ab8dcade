//! Specs from samples alone, and from checktestdata programs.

use gainsay_core::format::Format;
use gainsay_core::scan::Strictness;
use gainsay_spec::Spec;
use gainsay_statements::{Refusal, from_checktestdata, guess};

fn accepts(spec: &Spec, input: &str) -> bool {
    spec.read(input.as_bytes(), Strictness::Strict).is_ok()
}

#[test]
fn a_guess_stays_within_the_samples_and_says_that_it_is_one() {
    let draft = guess(&["4\n3 -1 4 -7\n", "2\n-5 2\n"]).unwrap();
    assert!(
        draft.spec.source().ends_with("# Guessed from the samples: the format and every limit\n")
    );
    assert!(accepts(&draft.spec, "3\n-1 -7 -2\n"));
    for beyond in ["1\n1\n", "2\n1 5\n", "2\n1 1\n"] {
        assert!(!accepts(&draft.spec, beyond), "{beyond}");
    }
}

#[test]
fn a_guess_finds_cases_trees_grids_and_queries() {
    for (samples, line) in [
        (&["3\n2\n5 5\n1\n7\n3\n9 8 1\n"][..], "t cases: 1..3"),
        (&["3\n1 2\n3 2\n", "4\n4 1\n1 2\n1 3\n"], "repeat n-1: x y: tree"),
        (&["2 3\n#..\n.#.\n", "3 2\n..\n##\n..\n"], "a[n][m]: [#.]"),
        (&["3\n1 4 5\n2 7\n1 6 6\n", "2\n2 8\n2 9\n"], "  or 2 x: 7..9"),
    ] {
        let draft = guess(samples).unwrap();
        assert!(draft.spec.source().lines().any(|found| found == line), "{}", draft.spec.source());
    }
    assert_eq!(guess(&["1\n", "a b c\nd\n"]).unwrap_err(), Refusal::NoCommonFormat);
    assert!(guess(&["0 0 5 5\n3 2\n-1 -1\n-1 0\n"]).is_ok());
    assert_eq!(guess(&[]).unwrap_err(), Refusal::NoCommonFormat);
}

#[test]
fn a_checktestdata_program_means_the_same_as_a_spec() {
    let program = r#"# A list, then rows, then a word.
INT(1, 9, n) SPACE INT(0, n, m) NEWLINE
REPI(k, n, SPACE) INT(1, 2*n, a[k]) ASSERT(a[k] != k+1) END NEWLINE
ASSERT(UNIQUE(a))
REP(m) INT(1, n, u) SPACE REGEX("up|down") NEWLINE END
REGEX("[a-c]{1,3}", s) NEWLINE
ASSERT(STRLEN(s) <= n)
EOF"#;
    let spec = Spec::parse(&from_checktestdata(program).unwrap()).unwrap();
    let valid = "2 1\n2 4\n1 up\nab\n";
    assert!(accepts(&spec, valid));
    for (old, new) in [
        ("2 4", "1 4"),
        ("2 4", "4 4"),
        ("2 4", "2 5"),
        ("up", "left"),
        ("ab", "abc"),
        ("ab", "ad"),
    ] {
        assert!(!accepts(&spec, &valid.replace(old, new)), "{new}");
    }
}

#[test]
fn a_checktestdata_variable_carries_a_value_to_the_next_line() {
    let program =
        "INT(1, 9, n) NEWLINE SET(last = 0) REP(n) INT(last + 1, 20, x) NEWLINE SET(last = x) END";
    let spec = Spec::parse(&from_checktestdata(program).unwrap()).unwrap();
    assert!(accepts(&spec, "3\n2\n5\n6\n") && !accepts(&spec, "3\n2\n5\n5\n"));
}

#[test]
fn checktestdata_that_a_spec_cannot_say_is_refused_with_its_line() {
    for (program, rule) in [
        ("INT(1, 9, n) NEWLINE\nIF(n > 1) INT(1, 2) NEWLINE END", "can't say this IF"),
        ("INT(1, 9) NEWLINE\nREGEX(\"(ab)+\") NEWLINE", "can't say this REGEX"),
        ("INT(1, 9) NEWLINE\nINT(1, k) NEWLINE", "`k` is on no line"),
        ("INT(1, 9, n) NEWLINE\nREP(n) INT(1, 9) NEWLINE", "has no END"),
    ] {
        let invalid = from_checktestdata(program).unwrap_err();
        assert!(invalid.line == 2 && invalid.rule.contains(rule), "{invalid}");
    }
}
