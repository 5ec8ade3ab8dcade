//! The specs that statements give, and what they say of the rest.

mod common;

use common::{EDGES, LIST, pictured, spec, statement};
use gainsay_statements::{Judging, Refusal, caveats};

#[test]
fn what_is_said_of_a_list_becomes_its_constraint() {
    for (constraint, expected) in [
        (r"$1 \le A_1 < A_2 < \dots < A_N \le 9$", "A[N]: 1..9, increasing"),
        (
            r"$1 \le A_i \le 9\ (1 \le i \le N)$; $A_i \ne A_j$ if $i \ne j$.",
            "A[N]: 1..9, distinct",
        ),
        (r"$A$ is a permutation of $(1, 2, \dots, N)$.", "A[N]: permutation"),
        (r"$A_i$ is $1$, $2$, or $3$.", "A[N]: {1, 2, 3}"),
        (r"$|A_i| \le 1\,000$; $A_1 + \dots + A_N \le 50$", "A[N]: |A| <= 1000; sum(A) <= 50"),
        (r"$A_i = -1$ or $1 \le A_i \le N$", "A[N]: -1..N, A = -1 or 1 <= A <= N"),
        (r"$\frac{N-1}{2} \le A_i \le \frac{3N}{2}$", "A[N]: N/2..3*N/2"),
    ] {
        let found = pictured("", &format!(r"$1 \le N \le 9$; {constraint}"), LIST, "3 / 1 2 3");
        assert_eq!(found, format!("N: 1..9 / {expected}"));
    }
}

#[test]
fn pictures_give_grids_triangles_and_rows_with_counts() {
    let grid = r"$H$ $W$ / $c_{11}$$\ldots$$c_{1W}$ / $:$ / $c_{H1}$$\ldots$$c_{HW}$";
    assert_eq!(
        pictured("", r"$1 \le H, W \le 9$; $c_{ij}$ is `#` or `.`.", grid, "2 3 / #.. / ..#"),
        "H W: 1..9 / c[H][W]: [#.]"
    );
    let triangle = r"$N$ / $D_{1,2}$ $\ldots$ $D_{1,N}$ / $\vdots$ / $D_{N-1,N}$";
    assert_eq!(
        pictured("", r"$2 \le N \le 9$; $1 \le D_{i,j} \le 5$", triangle, "3 / 1 2 / 3"),
        "N: 2..9 / for i in 1..N-1: D[N-i]: 1..5"
    );
    let rows = r"$N$ / $K_1$ $A_{1,1}$ $\ldots$ $A_{1,K_1}$ / $\vdots$ / $K_N$ $A_{N,1}$ $\ldots$ $A_{N,K_N}$";
    assert_eq!(
        pictured(
            "",
            r"$1 \le N, K_i, A_{i,j} \le 9$; $\sum_{i=1}^N K_i \le 20$",
            rows,
            "2 / 1 4 / 2 5 6"
        ),
        "N: 1..9 / repeat N: K A[K]: 1..9 / sum(K) <= 20"
    );
}

#[test]
fn each_kind_of_query_gets_its_own_constraints() {
    let format = "$Q$ / $\\text{query}_1$ / $\\vdots$ / $\\text{query}_Q$\n\nEach query is one of:\n\n> $1$ $x$ $y$\n\nand\n\n> $2$ $x$";
    let constraints = r"$1 \le Q, x, y \le 9$; For queries of the second kind, $x \ne 3$.";
    assert_eq!(
        pictured("", constraints, format, "2 / 1 3 4 / 2 5"),
        "Q: 1..9 / repeat Q /   1 x y: 1..9 /   or 2 x: 1..9, x != 3"
    );
}

#[test]
fn the_story_can_say_what_graph_it_is() {
    let constraints = r"$2 \le N \le 9$; $1 \le M \le 20$; $1 \le u_i, v_i \le N$";
    for (story, words) in [
        (
            "You are given a simple connected undirected graph with $N$ vertices.",
            "simple connected graph",
        ),
        (
            "The roads are one-way. It is guaranteed that there are no self-loops or multiple edges.",
            "simple directed graph",
        ),
    ] {
        let found = pictured(story, constraints, EDGES, "2 1 / 1 2");
        assert_eq!(found, format!("N M: 2 <= N <= 9, 1 <= M <= 20 / repeat M: u v: 1..N, {words}"));
    }
}

#[test]
fn prose_gives_cases_trees_strings_and_sums() {
    let input = r"Each test consists of multiple test cases. The first line contains the number of test cases $t$ ($1 \le t \le 10^4$).

The first line of each test case contains a single integer $n$ ($2 \le n \le 2 \cdot 10^5$) — the number of vertices.

Each of the next $n - 1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). It is guaranteed that the edges form a tree.

The last line contains a string $s$ of length $n$. It consists only of the characters `B` and `W`.

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.";
    assert_eq!(
        spec("", input, "1 / 2 / 1 2 / BW"),
        "t cases: 1..1e4 / n: 2..2e5 / repeat n-1: u v: 1..n, tree / s[n]: [BW] / sum(n) <= 2e5"
    );
}

#[test]
fn a_constraint_that_is_not_understood_is_quoted_wherever_it_stands() {
    let ranges = r"$1 \le N, A_i \le 9$";
    let quoted = |found: String, quote: &str| {
        assert_eq!(found, format!("N: 1..9 / A[N]: 1..9 / # Unchecked: {quote}"));
    };
    for sentence in ["The answer is a square", "A_i ≤ 5 (1 ≤ i ≤ N-1)", "A_0 = 1", "A_i ≤ Z"]
    {
        quoted(pictured("", &format!("{ranges}; {sentence}"), LIST, "2 / 1 2"), sentence);
    }
    for sentence in ["It is guaranteed that a route exists", "No two ferries leave together"] {
        quoted(pictured(sentence, ranges, LIST, "2 / 1 2"), sentence);
    }
    let input = r"The first line has an integer $N$ ($1 \le N \le 9$). The next line has $N$ integers $A_i$ ($1 \le A_i \le 9$).";
    for sentence in ["No value follows its double", "It is possible to part them equally"] {
        quoted(spec("", &format!("{input} {sentence}."), "2 / 1 2"), sentence);
    }
}

#[test]
fn a_sample_that_contradicts_its_statement_is_shown_with_the_sentence() {
    let found = pictured("", r"$1 \le N \le 9$; $1 \le A_i \le 5$", LIST, "2 / 3 7");
    assert_eq!(
        caveats(&found.replace(" / ", "\n")),
        [
            "Contradicted by line 2 of sample 1, `3 7`: 1 ≤ A_i ≤ 5",
            "Guessed from the samples: the lower limit of A, the upper limit of A"
        ]
    );
    let found = pictured("", r"$1 \le N, A_i \le 9$", LIST, "2 / 3 7 1");
    assert!(
        found.contains(
            "Contradicted by line 2 of sample 1, `3 7 1`: the format, read as `N / A[N]`"
        ),
        "{found}"
    );
}

#[test]
fn the_output_section_says_how_to_judge() {
    let input = r"The only line contains an integer $n$ ($1 \le n \le 9$).";
    let judging = |output: &str| statement("", input, output, "3").judging;
    let several = "If there are multiple answers, print any of them";
    assert_eq!(judging(several).several_answers.as_deref(), Some(several));
    for witness in [
        "Print a grid that satisfies the conditions",
        "Print the number of moves $k$. In the next $k$ lines, print two integers",
        "Your output is considered correct if the list satisfies the rule",
    ] {
        assert!(judging(witness).several_answers.is_some(), "{witness}");
    }
    assert_eq!(
        judging("Print a single integer: the number of grids satisfying it."),
        Judging::default()
    );
    assert_eq!(
        judging("Print it accurate to not less than 6 decimal places.").tolerance,
        Some(1e-6)
    );
    assert_eq!(judging("If there are multiple answers, print the least."), Judging::default());
    assert_eq!(
        judging("You may print each letter in any case."),
        Judging { ignores_case: true, ..Judging::default() }
    );
    let interactive = statement("This is an interactive problem.", input, "Ask.", "3");
    assert_eq!(
        interactive.draft.unwrap_err(),
        Refusal::Interactive("This is an interactive problem".into())
    );
}
