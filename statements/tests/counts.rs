//! Sentences that count, compare whole lists, or promise a way through a graph.

mod common;

use common::{EDGES, LIST, pictured};

const ROWS: &str = r"$H$ $W$ / $S_1$ / $\vdots$ / $S_H$";
const CELLS: &str = r"$N$ / $A_{1,1}$ $\ldots$ $A_{1,N}$ / $\vdots$ / $A_{N,1}$ $\ldots$ $A_{N,N}$";

#[track_caller]
fn assert_ends(found: String, expected: &str) {
    assert!(found.ends_with(expected), "{found}");
}

#[test]
fn letters_are_counted_over_the_whole_grid() {
    let known =
        r"$1 \le H, W \le 9$; $S_i$ is a string of length $W$ consisting of `.`, `S` and `T`.";
    for sentence in [
        "Each of `S` and `T` exists exactly once in $S_{i,j}$.",
        "`S` and `T` each appear in the grid exactly once.",
        "There is exactly one `S` and exactly one `T`.",
        "The grid contains exactly one `S` and one `T`.",
        "There is exactly one cell $(i,j)$ such that $S_{i,j}$ is `S`.; `T` occurs exactly once.",
    ] {
        let found = pictured("", &format!("{known}; {sentence}"), ROWS, "2 2 / S. / .T");
        assert_ends(found, "S[H][W]: [ST.] / count(S, 'S') = 1 / count(S, 'T') = 1");
    }
}

#[test]
fn a_list_has_its_counts_and_is_no_excluded_list() {
    for (sentence, expected) in [
        ("$A$ contains at least one even number.", "1 <= count(A%2 = 0)"),
        ("At least one of $A_i$ is odd.", "1 <= count(A%2 != 0)"),
        (r"$k$ occurs in $A$ exactly once, for each $k=1,2,\ldots,N$.", "permutation"),
        (
            r"For each $1 \le k \le N$, $k$ appears at least once in $A$.",
            "every value of A appears",
        ),
        (r"$(A_1, \dots, A_N) \neq (1, \dots, N)$", "count(A != i) >= 1"),
        (r"$A$ is not $(1, 2, \dots, N)$.", "count(A != i) >= 1"),
    ] {
        let constraints = format!(r"$2 \le N \le 9$; $1 \le A_i \le N$; {sentence}");
        assert_ends(
            pictured("", &constraints, LIST, "3 / 1 3 2"),
            &format!("A[N]: 1..N, {expected}"),
        );
    }
}

#[test]
fn a_string_has_its_digits_and_counts() {
    for (sentence, sample, expected) in [
        ("$S$ has $N$ digits.", "102", "S[N]: [0-9], |S| = 1 or S[1] != '0'"),
        (
            "$S$ has $N$ digits in decimal representation, none of which is $0$.",
            "112",
            "S[N]: [1-9]",
        ),
        ("$S$ is a string of length $N$ consisting of `0`'s and `1`'s.", "011", "S[N]: [01]"),
        (
            "$S$ is a string of length $N+1$ formed of $N$ zeros and one `1`.",
            "0100",
            "S[N+1]: [01], count(S, '0') = N, count(S, '1') = 1",
        ),
        (
            "$S$ is a string of length $10$ containing each digit exactly once.",
            "1023456789",
            "S[10]: [0-9], every value of S appears 1 times",
        ),
        (
            "$S$ is a string of length $N$ consisting of `a`, `,`, and `\"`.; $S$ contains an even number of `\"`.",
            "\",\"",
            "S[N]: 'a\",', count(S, '\"')%2 = 0",
        ),
    ] {
        let constraints = format!(r"$1 \le N \le 9$; {sentence}");
        assert_ends(pictured("", &constraints, "$N$ / $S$", &format!("3 / {sample}")), expected);
    }
}

#[test]
fn all_cells_of_a_grid_differ_only_if_that_is_said() {
    let spec = |sentence: &str| {
        let constraints = format!(r"$1 \le N \le 9$; $1 \le A_{{i,j}} \le N^2$; {sentence}");
        pictured("", &constraints, CELLS, "2 / 1 2 / 4 3")
    };
    for sentence in [
        r"If $(i,j) \neq (i',j')$, then $A_{i,j} \neq A_{i',j'}$.",
        r"$A_{i,j} \neq A_{k,l}$ if $i \neq k$ or $j \neq l$.",
        r"$A_{i,j} \neq A_{k,l}$ $((i,j) \neq (k,l))$",
    ] {
        assert_ends(spec(sentence), "A[N][N]: 1..N^2, distinct");
    }
    let once = spec("Each integer from $1$ to $N^2$ appears exactly once in $A$.");
    assert_ends(once, "A[N][N]: 1..N^2, every value of A appears 1 times");
    let weaker = spec(r"$A_{i,j} \neq A_{k,l}$ if $i \neq k$ and $j \neq l$.");
    assert!(weaker.contains("# Unchecked"), "{weaker}");
}

#[test]
fn a_promised_way_follows_the_edges_direction() {
    let spec = |story: &str, sentence: &str| {
        let constraints = format!(r"$2 \le N, M \le 9$; $1 \le u_i < v_i \le N$; {sentence}");
        pictured(story, &constraints, EDGES, "3 2 / 1 2 / 2 3")
    };
    let path = "There is a path from vertex $1$ to vertex $N$.";
    for (sentence, end) in [
        (path, "N"),
        ("Vertex $N$ is reachable from vertex $1$.", "N"),
        ("It is possible to get from town $1$ to town $N$ using some roads.", "N"),
        ("Every vertex can be reached from vertex $1$.", "all"),
    ] {
        assert_ends(
            spec("The edges are directed.", sentence),
            &format!("directed graph, 1 reaches {end}"),
        );
    }
    assert!(spec("", path).contains("# Unchecked: There is a path"));
}

#[test]
fn a_repeat_needs_no_clause_for_its_own_length() {
    let story = r"You are given a sequence of length $N$: $A_1, A_2, \dots, A_N$.";
    let found =
        pictured(story, r"$1 \le N, A_i \le 9$", r"$N$ / $A_1$ / $\vdots$ / $A_N$", "2 / 1 / 3");
    assert_eq!(found, "N: 1..9 / repeat N: A: 1..9");
}

#[test]
fn a_numbered_count_is_the_same_in_every_row() {
    let format = r"$H_1$ $W_1$ / $A_{1,1}$ $\ldots$ $A_{1,W_1}$ / $\vdots$ / $A_{H_1,1}$ $\ldots$ $A_{H_1,W_1}$";
    let found = pictured("", r"$1 \le H_1, W_1, A_{i,j} \le 9$", format, "2 2 / 1 2 / 3 4");
    assert_eq!(found, "H_1 W_1: 1..9 / A[H_1][W_1]: 1..9");
}
