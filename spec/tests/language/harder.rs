//! Computed indices, state, long numbers and layouts, and what is refused among them.

use gainsay_core::format::Format;
use gainsay_core::scan::Strictness::{Forgiving, Strict};

use crate::{assert_reads, assert_refused, spec};

#[test]
fn any_cell_of_a_grid_can_be_named() {
    let grid = |rule: &str| format!("d[2][2]: 0..9, {rule}");
    assert_reads(&grid("d[i][j] = d[j][i]"), &["0 1/1 5/"], &[("0 1/2 0/", "d[j][i]` must hold")]);
    assert_reads(&grid("d[i][i] = 0"), &["0 1/2 0/"], &[("0 1/2 3/", "must hold")]);
    assert_reads(&grid("d > d[i-1][j]"), &["5 1/6 2/"], &[("1 5/6 2/", "6 to 9")]);
    let triangle = "for r in 1..3: a[r]: 0..9, a >= a[r-1][i]";
    assert_reads(triangle, &["1/1 5/1 5 0/"], &[("1/1 5/1 4 9/", "5 to 9")]);
}

#[test]
fn an_index_may_look_ahead() {
    let thirds = "s: [a-z], 1..9\ncount(s[i] != s[i+|s|/3]) <= 1";
    assert_reads(thirds, &["ababac/"], &[("abcdef/", "must hold")]);
    assert_reads("p[3]: permutation, p[p[i]] = i", &["2 1 3/"], &[("2 3 1/", "must hold")]);
    let growing = "repeat 2: s: [ab], 1..3, |s[i-1]| < |s[i]|";
    assert_reads(growing, &["a/ab/"], &[("ab/ab/", "|s| must be 3 to 3")]);
}

#[test]
fn a_count_in_a_repeat_goes_through_the_whole_list() {
    let queries = "a[3]: 1..9\nrepeat 2: x: 1..9, count(a, x) >= 1";
    assert_reads(queries, &["1 2 3/3/1/"], &[("1 2 3/1/4/", "line 3")]);
}

#[test]
fn a_condition_on_an_alternative_holds_only_there() {
    let queries = "n: 1..9\n1 x: 1..9\nor 2 y: 1..9, n >= 2";
    assert_reads(queries, &["1/1 5/", "2/2 5/"], &[("1/2 5/", "`n >= 2` must hold")]);
}

#[test]
fn let_names_a_formula_or_counts_across_lines() {
    let pairs = "n: 2..4\nlet m = n*(n-1)/2\na[m]: 1..m";
    assert_reads(pairs, &["3/3 1 2/"], &[("3/4 1 2/", "1 to 3")]);
    let asks = "let asked = 0\nrepeat 2\n 1 x: 1..9\n or 2: asked += 1\nasked >= 1";
    assert_reads(asks, &["1 5/2/"], &[("1 5/1 5/", "`asked >= 1` must hold")]);
    let cases = "t cases: 1..9\nlet s = {}\na[2]: 1..9, add a to s\nx: 1..9, x not in s";
    assert_reads(cases, &["2/1 2/3/3 4/1/"], &[("1/1 2/2/", "x not in s")]);
    assert!(spec(cases).packing().counted);
    let edges = "let e = {}\nu v: 1..3, add {u, v} to e\na b: remove {a, b} from e";
    assert_reads(edges, &["1 2/2 1/"], &[("1 2/1 3/", "must hold")]);
}

#[test]
fn long_numbers_compare_as_numbers() {
    let (most, over) = (format!("1{}", "0".repeat(30)), format!("1{}1", "0".repeat(29)));
    let invalid = [
        ("10 9/", "|r| must be 2"),
        ("21 19/", "must hold"),
        ("0 5/", "must hold"),
        ("01 25/", "leading zero"),
    ];
    let range = "l r: 1 <= l <= r <= 10^30";
    assert_reads(range, &["9 10/", "19 21/", &format!("5 {most}/")], &invalid);
    assert_reads(range, &[], &[(&format!("5 {over}/"), "must hold")]);
    assert_reads(
        "x: 0..2^64-1",
        &["0/", "18446744073709551615/"],
        &[("18446744073709551616/", "must hold")],
    );
    assert_reads(
        "x: 0 <= x < 1e50",
        &[&format!("{}/", "9".repeat(50))],
        &[(&format!("{}/", "1".repeat(51)), "1 to 50")],
    );
    assert_reads("L R: digits, 1..9, L <= R", &["9 10/", "007 8/"], &[("10 9/", "must hold")]);
}

#[test]
fn what_touches_in_the_spec_touches_in_the_input() {
    let date = spec("y\"/\"m: y in 1..9999, m in 1..12");
    assert_eq!(date.read(b"2020/7\n", Strict).unwrap().text(), "2020/7\n");
    assert!(date.read(b"2020 / 7\n", Strict).is_err());
    let time = "h\":\"m: h in 0..23, m in 0..59, 2 digits";
    assert_reads(
        time,
        &["07:05/"],
        &[("7:05/", "h must be 00 to 23"), ("07:60/", "00 to 59"), ("07-05/", "expected `:`")],
    );
    assert_eq!(spec(time).read(b"7:5", Forgiving).unwrap().text(), "07:05\n");
    let note = "note~octave: note in {C, C#}, octave in 0..8";
    assert_reads(note, &["C#4/", "C0/"], &[("D4/", "one of {C, C#}"), ("C#/", "expected octave")]);
    assert_reads(
        "\"Case #\"x\":\" s~k: x, k in 1..99, s in [ab], |s| <= 3",
        &["Case #12: ab7/"],
        &[],
    );
}

#[test]
fn a_repeat_may_stand_on_one_line() {
    let words = "n: 0..2\nrepeat n on one line: w: [ab], 1..2, distinct";
    assert_reads(
        words,
        &["2/a ab/", "0//"],
        &[("2/a/ab/", "a single space"), ("2/a a/", "distinct")],
    );
    let pairs = "repeat 2\n k: 0..2\n repeat k on the same line: a b: 1..9";
    assert_reads(pairs, &["2 1 2 3 4/0/"], &[("1/1 2/0/", "a single space")]);
    let sentences = "repeat 2: repeat 1..3 until EOL: w: [ab], 1..2";
    assert_reads(sentences, &["a b ab/b/"], &[("a b a b/b/", "1 to 3, not 4")]);
    assert_eq!(spec(sentences).read(b"a  b \r\n\r\n ab", Forgiving).unwrap().text(), "a b\nab\n");
    assert_reads("repeat 0..3 until 0 on one line: x: 1..9", &["4 5 0/", "0/"], &[]);
}

#[test]
fn what_could_be_misread_is_refused() {
    assert_refused("n: 1 ≤ n ≤ 2⋅105", "write `10^5`");
    assert_refused("n: 1..2*105", "write `10^5`");
    assert_refused("n: 1 ≤ n ≤ 1018", "write `10^18`");
    assert_reads("n: 1 ≤ n ≤ 105e0\nm: 1..105", &["105/105/"], &[]);
    assert_refused("a[3]: 1..9, a[i] <= a[j]", "not any two places");
    assert_refused("a[3]: 1..9\nb[3]: 1..9, a_i != b_j", "not any two places");
    assert_refused("repeat 2: s: [ab], 1..3, s_i != s_j", "not any two places");
    assert_refused("a[3]: 1..9\nrepeat 2: x: 1..9, count(a <= x) > 0", "`a` has many values");
    assert_refused("a[3]: 1..9, count(a, a) <= 2", "every value appears");
    assert_refused("s[3]: [a-z], s != 1", "no number");
    assert_refused("op: {add, del}, op < \"del\"", "words have no order");
    assert_refused("n: 1..10^30, n % 2 = 0", "too long a number");
    assert_refused("a[3]: 1..9, a[1] is distinct", "by its name alone");
    assert_refused("repeat 3\n 1 x: 1..9, x > x[i-1]\n or 2", "not every line has one");
    assert_refused("x~y: 1..99", "nothing tells where `x` ends");
    assert_refused("n: 1..9, n += 1", "let n = 0");
    assert_refused("let s = {}\nx y: 1..9, add (x, y) to s, x in s", "isn't shaped");
    assert_refused("s: [ab], 1..3\nt: [ab], 1..3, t in s", "a whole string can't be a member");
    assert_refused("repeat 0..3 until EOL: x: 1..9", "can't be empty");
    assert_refused("t x: t in 1..2, x >= 1, if t = 1 then x <= 9", "`x` needs an upper bound");
}
