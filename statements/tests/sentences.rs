//! Single sentences under Constraints: each is honoured, or else quoted and guessed at.

mod common;

use common::{EDGES, LIST, pictured};

/// The spec's lines after the first `skipped`.
fn after(skipped: usize, found: String) -> String {
    found.split(" / ").skip(skipped).collect::<Vec<_>>().join(" / ")
}

#[test]
fn what_is_said_of_a_string_becomes_its_constraint() {
    let six = "$S$ is a string of length $6$ consisting of `a` and `b`; ";
    for (before, sentence, sample, expected) in [
        (
            "",
            "$S$ is a string that is a permutation of `atcoder`.",
            "catredo",
            "S[7]: [acdeort], distinct",
        ),
        (
            "",
            "$S$ is a rearrangement of `aab`.",
            "aba",
            "S[3]: [ab], count(S, 'a') = 2, count(S, 'b') = 1",
        ),
        ("", "$S$ is a length-$3$ string consisting of digits.", "012", "S[3]: [0-9]"),
        (
            "",
            "$S$ is a $3$-character string consisting of lowercase letters `a` and `b`.",
            "aba",
            "S[3]: [ab]",
        ),
        (
            "",
            "$S$ consists of $2$ `a`s and one `b`; $|S| = 3$",
            "aba",
            "S[3]: [ab], count(S, 'a') = 2, count(S, 'b') = 1",
        ),
        (
            "$S$ is a string of length $3$ consisting of uppercase English letters; ",
            "$S$ contains one `R`, one `M`, and one `S`.",
            "RSM",
            "S[3]: [A-Z], count(S, 'R') = 1, count(S, 'M') = 1, count(S, 'S') = 1",
        ),
        (
            six,
            "Each of `a` and `b` appears at least twice in $S$.",
            "aabbab",
            "S[6]: [ab], 2 <= count(S, 'a'); 2 <= count(S, 'b')",
        ),
        (
            six,
            "No two adjacent characters of $S$ are equal.",
            "ababab",
            "S[6]: [ab], S[i] != S[i+1]",
        ),
        (six, "The first two characters are `ba`.", "baabab", "S[6]: [ab], S[1] = 'b', S[2] = 'a'"),
        (
            six,
            "$S$ ends with `ab`.",
            "baabab",
            "S[6]: [ab], 2 <= |S| and S[|S|-1] = 'a' and S[|S|] = 'b'",
        ),
    ] {
        assert_eq!(pictured("", &format!("{before}{sentence}"), "$S$", sample), expected);
    }
    let both = r"$S$ consists of digits; $1 \le |S| \le 9$; $T$ is a subsequence of $S$.";
    assert_eq!(after(1, pictured("", both, "$S$ / $T$", "012 / 02")), "T: [0-9], subsequence of S");
}

#[test]
fn counts_and_denials_become_constraints() {
    for (sentence, expected) in [
        ("$A_i$ are distinct, and none of them is $0$.", "distinct, A != 0"),
        ("$A_i$ is neither a multiple of $4$ nor a multiple of $5$.", "A%4 != 0, A%5 != 0"),
        (r"$A_i + N \equiv 0 \pmod{1}$", "(A+N)%1 = 0"),
        (r"$\frac{A_i}{1}$ is an integer.", "A%1 = 0"),
        (r"There is no $i$ such that $A_i > 5$.", "count(A > 5) = 0"),
        (
            r"For each $1 \le k \le N$, there is an $i$ such that $A_i = k$.",
            "every value of A appears",
        ),
        (
            r"Each of $1, 2, \dots, N$ appears at most twice in $A$.",
            "every value of A appears at most 2 times",
        ),
        ("The list is nice. That is, $A_1 = 1$.", "A[1] = 1"),
    ] {
        let constraints = format!(r"$1 \le N \le 9$; $1 \le A_i \le N$; {sentence}");
        let found = after(1, pictured("", &constraints, LIST, "3 / 1 2 3"));
        assert_eq!(found, format!("A[N]: 1..N, {expected}"));
    }
}

#[test]
fn values_of_two_lists_are_kept_apart() {
    let format = r"$N$ / $A_1$ $\ldots$ $A_N$ / $B_1$ $\ldots$ $B_N$";
    for sentence in [r"$A_i \ne B_j$", r"$A_i \notin \{B_1, \dots, B_N\}$"] {
        let constraints = format!(r"$1 \le N, A_i, B_i \le 9$; {sentence}");
        assert_eq!(
            after(2, pictured("", &constraints, format, "2 / 1 1 / 2 3")),
            "B[N]: 1..9, B not in A"
        );
    }
}

#[test]
fn no_clause_hides_behind_another() {
    for sentence in [
        "A is a sequence that is bitonic",
        "A_i ≤ 9 (a square each)",
        "A is bitonic and may contain equal values",
        "A is bitonic, not necessarily strictly",
        "A_1 × A_2 is an integer",
    ] {
        let found = pictured("", &format!(r"$1 \le N, A_i \le 9$; {sentence}"), LIST, "2 / 1 4");
        assert!(found.contains(&format!("# Unchecked: {sentence}")), "{found}");
    }
    let allowed = r"$1 \le N, A_i \le 9$; $A_i$ are not necessarily distinct.";
    assert_eq!(pictured("", allowed, LIST, "2 / 1 4"), "N: 1..9 / A[N]: 1..9");
}

#[test]
fn each_kind_of_query_that_must_occur_is_counted() {
    let story = "- `1 x`: Sing.\n- `2 x`: Dance.";
    let constraints = r"$1 \le Q, x \le 9$; There is at least one query of type 1.; There is at least one query of type 2.";
    let found = pictured(story, constraints, QUERIES, "2 / 1 3 / 2 5");
    assert!(found.ends_with("asked_1 >= 1 / asked_2 >= 1"), "{found}");
}

const QUERIES: &str = r"$Q$ / $\text{query}_1$ / $\vdots$ / $\text{query}_Q$";

#[test]
fn a_draft_errs_on_the_tight_side_where_the_samples_agree() {
    let story = "- `1 x`: Write $x$ on the board.\n- `2 x`: Erase $x$ from the board.";
    let constraints = r"$1 \le Q, x \le 9$; When a query 2 is given, $x$ is written on the board.";
    let found = pictured(story, constraints, QUERIES, "2 / 1 3 / 2 3");
    let kinds =
        "repeat Q /   1 x: 1..9, add x to held /   or 2 x: 1..9, remove x from held / # Unchecked";
    assert!(found.contains(kinds), "{found}");
    assert!(!pictured(story, constraints, QUERIES, "2 / 1 3 / 2 4").contains("held"));

    let constraints = r"$2 \le N, M \le 9$; $1 \le u_i, v_i \le N$; Snow never stops a traveller from reaching a town.";
    assert_eq!(
        after(1, pictured("", constraints, EDGES, "3 2 / 1 2 / 3 2")),
        "repeat M: u v: 1..N, connected graph / # Unchecked: Snow never stops a traveller from reaching a town / # Guessed from the words above: `connected graph`"
    );

    let grid = r"$H$ $W$ / $S_1$ / $\vdots$ / $S_H$";
    let constraints = r"$1 \le H, W \le 9$; $S_i$ is a string of length $W$ consisting of `#` and `.`.; Square $(1, 1)$ is empty.";
    let found = pictured("", constraints, grid, "2 2 / .# / #.");
    assert!(found.contains("S[H][W]: [#.], S[1][1] = '.' / # Unchecked"), "{found}");
}

#[test]
fn a_story_can_hint_at_the_graph_in_its_own_words() {
    let constraints = r"$2 \le N, M \le 9$; $1 \le u_i, v_i \le N$";
    let story = "One can get from any town to any other town. There is one way to win.";
    let found = pictured(story, constraints, EDGES, "3 2 / 1 2 / 3 2");
    assert_eq!(after(1, found), "repeat M: u v: 1..N, connected graph");
    let roads = r"$N$ / $u_1$ $v_1$ / $\vdots$ / $u_{N-1}$ $v_{N-1}$";
    assert_eq!(
        after(1, pictured("", r"$2 \le N \le 9$; $1 \le u_i, v_i \le N$", roads, "3 / 1 2 / 3 2")),
        "repeat N-1: u v: 1..N, tree / # Guessed from the samples: `tree`"
    );
}
