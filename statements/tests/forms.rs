//! One problem in every form that people have statements in, and text that is none.

use std::time::Duration;

use gainsay_statements::{
    Judging, MAX_STATEMENT_BYTES, Refusal, Sample, Statement, from_checktestdata, guess,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FORMS: [&str; 6] = [
    include_str!("forms/pictured.md"),
    include_str!("forms/pictured.html"),
    include_str!("forms/pictured.txt"),
    include_str!("forms/prose.html"),
    include_str!("forms/prose.txt"),
    include_str!("forms/prose.tex"),
];

fn read(text: &str) -> Result<Statement, Refusal> {
    Statement::read(text, Vec::new())
}

#[test]
fn every_form_gives_the_same_spec_samples_and_limits() {
    let judging = Judging {
        time_limit: Some(Duration::from_millis(2500)),
        memory_mib: Some(1024),
        tolerance: Some(1e-6),
        ..Judging::default()
    };
    for form in FORMS {
        let padded = form.replace('\n', "  \n");
        for text in [form.to_string(), padded, format!("\u{feff}\n{}", form.replace('\n', "\r\n"))]
        {
            let statement = read(&text).unwrap();
            let spec = statement.draft.unwrap().spec;
            assert_eq!(spec.source(), "N K: 1 <= K <= N <= 2e5\nA[N]: 0 <= A < 1e9\n", "{form}");
            assert_eq!(
                statement.samples,
                [Sample { input: "3 2\n4 0 5\n".into(), answer: Some("6.0\n".into()) }]
            );
            assert_eq!(statement.judging, judging, "{form}");
        }
    }
}

#[test]
fn an_empty_answer_stays_with_its_sample() {
    let markdown = "```input1\n0\n```\n\n```output1\n\n```\n\nNo number is left.\n\n\
        ```input2\n1\n```\n\n```output2\n7\n```\n";
    let copied = "Sample Input 1\nCopy\n0\nSample Output 1\nCopy\n\nNo number is left.\n\n\
        Sample Input 2\nCopy\n1\nSample Output 2\nCopy\n7\n";
    for text in [markdown, copied] {
        let answers: Vec<_> = read(text).unwrap().samples.into_iter().map(|s| s.answer).collect();
        assert_eq!(answers, [Some(String::new()), Some("7\n".into())], "{text}");
    }
}

#[test]
fn a_copied_number_that_may_be_a_power_of_two_is_not_trusted() {
    let draft = read(&FORMS[4].replace("<109", "<230")).unwrap().draft.unwrap();
    assert!(
        draft.spec.source().contains("# Unchecked: The second line"),
        "{}",
        draft.spec.source()
    );
}

#[test]
fn what_is_no_statement_or_too_large_is_refused() {
    for text in
        ["", "int main() {}\n", "# A title\n\nSome words.\n", "<html><p>Not found</p></html>"]
    {
        assert_eq!(read(text).unwrap_err(), Refusal::NoStatement);
    }
    for size in [MAX_STATEMENT_BYTES + 1, MAX_STATEMENT_BYTES / 10] {
        assert!(matches!(read(&"x".repeat(size)), Err(Refusal::TooLarge(..))));
    }
    assert_eq!(
        read("Input\nSee the easy version.\n").unwrap().draft.unwrap_err(),
        Refusal::NoFormat
    );
}

#[test]
fn deep_nesting_overflows_no_stack() {
    for opening in [
        "(",
        "{",
        "|",
        "-",
        "\\frac",
        "2^",
        "a_{",
        "\\sum",
        "<b>",
        "each of ",
        "an array of ",
        "length of ",
    ] {
        let text = FORMS[0].replace(
            "- All input",
            &format!("- $1 \\leq N$ is {} All input", opening.repeat(3000)),
        );
        let draft = read(&text).unwrap().draft.unwrap();
        assert!(!draft.is_whole(), "{opening}");
    }
}

/// Pieces that the readers treat specially.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "$", "`", "\\", "{", "}", "(", ")", "_", "^", "|", ",", "...", "\n", "\n\n", " ", "\u{200b}", "é", "𝑁", "0", "-",
    "N", "A_i", "_{i,j}", "_{11}", " \\le ", " = ", "170141183460469231731687303715884105727", "\\vdots\n", "\\sum", "\\frac",
    " lines ", " and ", " or ", " is distinct", " is a permutation of ", " string ", "<pre>", "</", "\\verb", "\"",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 250, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damaged_text_makes_a_reader_panic(
        form in 0..=FORMS.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, prop::sample::select(PIECES)), 1..8),
    ) {
        let program = "INT(1, 9, n) NEWLINE REPI(i, n, SPACE) INT(0, n, a[i]) END NEWLINE REGEX(\"[a-z]{1,5}\", s) NEWLINE";
        let mut letters: Vec<char> = FORMS.get(form).unwrap_or(&program).chars().collect();
        for (place, removed, piece) in edits {
            let start = place.index(letters.len());
            letters.splice(start..letters.len().min(start + removed), piece.chars());
        }
        let text = String::from_iter(letters);
        let _ = (read(&text), from_checktestdata(&text), guess(&[text.lines().last().unwrap_or_default()]));
    }
}
