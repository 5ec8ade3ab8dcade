//! A spec's constraints, as the commands see them.

use crate::Desk;

#[test]
fn a_constraint_with_a_computed_index_is_honoured() {
    let desk = Desk::new();
    desk.write("matrix.spec", "n: 2..3\nd[n][n]: 0..9, d[i][j] = d[j][i]\n")
        .write("even.in", "2\n0 1\n1 0\n")
        .write("lopsided.in", "2\n0 1\n2 0\n")
        .write("thirds.spec", "s: [a-z], 1..9\ncount(s[i] != s[i+|s|/3]) <= 1\n")
        .write("six.in", "abcdef\n");
    desk.run("validate matrix.spec even.in").exits(0);
    desk.run("validate matrix.spec lopsided.in").exits(2).says("d[i][j] = d[j][i]");
    desk.run("validate thirds.spec six.in").exits(2).says("line 2 of the spec");
}

#[test]
fn an_error_in_a_spec_shows_its_spot() {
    let desk = Desk::new();
    desk.write("in.spec", "n: 1 ≤ n ≤ 2⋅105\n");
    desk.run("generate in.spec").exits(2).warns("1 | n: 1 ≤ n ≤ 2⋅105\n  |              ^^^");
}

#[test]
fn more_cases_than_fit_in_memory_are_refused() {
    let desk = Desk::new();
    desk.write("in.spec", "t cases: 1..1e9\nx: 1..9\n");
    desk.run("generate in.spec --profile max").exits(2).warns("too many to generate");
    desk.run("generate in.spec --cases 1000000000").exits(2).warns("too many to generate");
    desk.run("generate in.spec --profile max --cases 3").exits(0).prints("3\n");
}

#[test]
fn the_report_says_how_far_a_sum_across_cases_went() {
    if !crate::has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("in.spec", "t cases: 1..9\nn: 1..3\na[n]: 0..1\nsum n <= 5\n")
        .write("echo.py", "import sys\nprint(sys.stdin.read())\n");
    let ran = desk.run("stress echo.py --oracle echo.py --spec in.spec --cases 300");
    ran.exits(0).prints("n = 3 of 3, sum(n) = 5 of 5");
}
